-- Saving from Lua 5.4 and LuaJIT. tests/core/save_test.c has the reader's checks, and tests/love the rollback recipe.
local everyKind = require "tests.lua.support.every_kind"
local lariat = require "lariat"

local function read(path)
  local file = assert(io.open(path, "rb"))
  local contents = file:read("*a")
  file:close()
  return contents
end

local function playOn(world, ids, first, last)
  for frame = first, last do
    everyKind.step(world, ids, frame)
  end
  return world:checksum(), everyKind.describe(world)
end

describe("a loaded world", function()
  it("goes on as the saved one does", function()
    local world, ids = everyKind.build(50)
    local loaded = lariat.loadWorld(world:save())
    assert.equal(world:checksum(), loaded:checksum())
    assert.same({ playOn(world, ids, 51, 170) }, { playOn(loaded, ids, 51, 170) })
    assert.equal(world:save(), loaded:save())
  end)

  it("keeps a rope on its side of a door, and its slack", function()
    local world = lariat.newWorld()
    local rope = world:newRope(0, 0)
    rope:moveHand(200, 0)
    world:newRectangle(95, -100, 10, 80):moveTo(100, 30) -- more of the door is below the straight line
    rope.deployed = rope.tautLength + 50
    world:update(0.1)
    local copy = lariat.loadWorld(world:save()):getObject(rope.id)
    assert.is_true(copy:getWraps()[1].y > 60)
    assert.same(rope:getBeads(), copy:getBeads())
    assert.equal(rope.slack, copy.slack)
  end)

  it("has no data and no callbacks, and takes new ones", function()
    local world, wrapped = lariat.newWorld(), {}
    local post = world:newCircle(100, 50, 10, { data = "post" })
    local rope = world:newRope(0, 0, { onWrap = error })
    local loaded = lariat.loadWorld(world:save())
    local copy = loaded:getObject(rope.id)
    assert.same({}, { copy.onWrap, loaded:getObject(post.id).data })
    function copy.onWrap(_, obstacle)
      wrapped[#wrapped + 1] = obstacle
    end
    copy:moveHand(200, 0)
    copy:moveHand(200, 200)
    assert.equal(1, #wrapped)
    assert.equal(loaded:getObstacles()[1], wrapped[1])
  end)

  it("stands alone, and takes no snapshot of the saved one", function()
    local world, ids = everyKind.build(5)
    local snapshot, loaded = world:snapshot(), lariat.loadWorld(world:save())
    assert.error_matches(function() loaded:restore(snapshot) end, "another world")
    local expected = playOn(world, ids, 6, 10)
    world:destroy()
    collectgarbage()
    assert.equal(expected, (playOn(loaded, ids, 6, 10)))
  end)
end)

describe("a world with too many laps to load", function()
  it("is not saved", function()
    local world = lariat.newWorld()
    world:newCircle(0, 0, 1)
    local solver = world:newSolver(5, 0)
    for _ = 1, 100002 do
      solver:moveHand(-5, 5)
      solver:moveHand(-5, -5)
      solver:moveHand(5, 0)
    end
    assert.error_matches(function() world:save() end, "more than 100,000 whole laps")
    solver:reset(5, 0, 6, 0)
    assert.equal(1, lariat.loadWorld(world:save()):getSolvers()[1].tautLength)
  end)
end)

describe("a checksum", function()
  it("tells each tile from every other, also in blocks that are alike", function()
    local world, seen = lariat.newWorld(), {}
    local map = world:newTiles(0, 0, 96, 64, 8, 8)
    map:fill(0, 0, 1e4)
    local whole = world:checksum()
    for column = 1, 96, 8 do
      for row = 1, 64, 8 do
        map:setTile(column, row, false)
        assert.is_nil(seen[world:checksum()])
        seen[world:checksum()] = true
        map:setTile(column, row, true)
      end
    end
    assert.is_nil(seen[whole])
    assert.equal(lariat.loadWorld(world:save()):checksum(), world:checksum())
  end)

  it("tells an anchor on an obstacle from one that was on the last to have its slot", function()
    local function checksum(isTiedAgain)
      local world = lariat.newWorld()
      local rope, post = world:newRope(0, 0), world:newCircle(0, -10, 10)
      rope:attachAnchor(post)
      post:destroy()
      post = world:newCircle(0, -10, 10)
      if isTiedAgain then rope:attachAnchor(post) end
      return world:checksum()
    end
    assert.are_not.equal(checksum(true), checksum(false))
  end)
end)

describe("odd numbers", function()
  it("leave slack fit to be saved after an update of next to no time", function()
    local world = lariat.newWorld(0, 980)
    local rope = world:newRope(0, 0, { deployed = 100 })
    rope:moveHand(50, 0)
    world:update(1 / 60)
    world:update(1e-300)
    assert.equal(world:checksum(), lariat.loadWorld(world:save()):checksum())
  end)

  it("leave a grip that was asked for before the anchor fit to be saved", function()
    local world = lariat.newWorld()
    local rope = world:newRope(0, 0, { maxLength = 100 })
    rope:moveHand(50, 0)
    local grip = rope:newGrip(world:newBody(0, 0), { distance = -16 })
    assert.equal(0, lariat.loadWorld(world:save()):getObject(grip.id).distance)
  end)

  it("do not stall a fill of tiles that are far thinner than the rope on them", function()
    local world = lariat.newWorld()
    local map, solver = world:newTiles(100, 100, 10, 10, 1e-9, 1e-9), world:newSolver(0, 200, { radius = 30 })
    world:newCircle(100, 150, 10)
    solver:moveHand(100, 80)
    solver:moveHand(200, 200)
    map:fill(100, 100, 5e-9)
    assert.is_true(map:getTile(1, 1))
    assert.is_false(solver.isPinched)
  end)
end)

describe("the kept file", function()
  it("of format 1 opens, holds what it held and plays on", function()
    local world = lariat.loadWorld(read("tests/core/saved/world-1.lariat"))
    assert.equal(read("tests/core/saved/world-1.txt"), everyKind.describe(world))
    for _ = 1, 60 do
      world:update(1 / 60)
    end
    for _, rope in ipairs(world:getRopes()) do
      assert.is_true(rope.stiffness < math.huge or rope.tautLength < rope.maxLength + 0.01)
    end
  end)
end)

describe("an id", function()
  it("is never used again, after a destroy, a restore or a load", function()
    local world, seen = lariat.newWorld(), {}
    local function add()
      local body = world:newBody(0, 0)
      assert.is_nil(seen[body.id])
      assert.equal(body, world:getObject(body.id))
      assert.matches("^%d+$", tostring(body.id))
      seen[body.id] = true
      return body
    end
    for _ = 1, 5 do
      add():destroy()
      local snapshot = world:snapshot()
      add()
      add()
      world:restore(snapshot)
      world = lariat.loadWorld(world:save())
    end
    for id in pairs(seen) do
      assert.is_nil(world:getObject(id))
    end
  end)

  it("finds an object again when a restore revives it", function()
    local world = lariat.newWorld()
    local post = world:newCircle(0, 0, 5)
    local id, snapshot = post.id, world:snapshot()
    post:destroy()
    assert.is_nil(world:getObject(id))
    world:restore(snapshot)
    assert.equal(post, world:getObject(id))
  end)

  it("names only what a game has made", function()
    local world, found = everyKind.build(1), 0
    for id = -1, 100 do
      found = found + (world:getObject(id) and 1 or 0)
    end
    assert.equal(select(2, everyKind.describe(world):gsub("%a %d%d? ", "")), found)
    assert.is_nil(world:getObject(2 ^ 60))
    assert.error_matches(function() world:getObject(1.5) end, "whole number")
  end)
end)

describe("a checksum", function()
  it("changes with any setting or motion, and not with looking", function()
    local world = everyKind.build(20)
    local start, snapshot = world:checksum(), world:snapshot()
    local rope, body, chain = world:getRopes()[1], world:getBodies()[1], world:getChains()[1]
    everyKind.describe(world)
    for _, line in ipairs({ rope, chain, world:getRopes()[4], world:getRopes()[5] }) do
      line:getStroke()
      line:getBeads()
      line:getNearest(0, 0)
    end
    rope:peek(0, 0)
    world:queryCircle(500, 300, 900)
    world:rayCast(0, 0, 900, 600)
    rope.data, rope.onWrap, rope.onBreak, body.data, chain.onBreak = 1, print, print, 2, print
    assert.equal(start, world:checksum())
    for _, change in ipairs({
      function() body.vx = body.vx + 1e-9 end,
      function() rope.damping = 3 end,
      function() chain:unpin(1) end,
      function() world.gravityX = 1 end,
      function() world:getObstacles()[2]:setTile(1, 4, false) end,
      function() world:getObstacles()[3].frictionScale = 2 end,
      function() world:getObstacles()[4].layer = "glass" end,
      function() world:getGrips()[1].friction = 1 end,
    }) do
      change()
      assert.not_equal(start, world:checksum())
      world:restore(snapshot)
      assert.equal(start, world:checksum())
    end
  end)
end)

describe("bad bytes", function()
  local bytes = everyKind.build(1):save()
  for cause, bad in pairs({
    ["it is empty"] = "",
    ["not a saved world"] = "return { x = 1 }",
    ["binary mode"] = bytes:gsub("\n", "\r\n"),
    ["truncated"] = bytes:sub(1, -2),
    ["longer than it says"] = bytes .. "\n",
    ["checksum is wrong"] = bytes:sub(1, 99) .. "\0" .. bytes:sub(101),
    ["newer version of Lariat"] = bytes:sub(1, 8) .. "\200" .. bytes:sub(10),
    ["a string from world:save"] = 7,
  }) do
    it("are refused with '" .. cause .. "'", function()
      assert.error_matches(function() lariat.loadWorld(bad) end, cause, 1, true)
    end)
  end
end)
