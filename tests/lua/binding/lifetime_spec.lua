-- What keeps an object alive, what lets it go, and what a rewind brings back.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"

local function weak(values)
  return setmetatable(values, { __mode = "v" })
end

describe("lifetime", function()
  it("has a world keep its objects, with their data", function()
    local world = lariat.newWorld()
    world:newCircle(0, 0, 1).data = { name = "post" }
    world:newCircle(9, 0, 1)
    fixtures.collect()
    assert.are.equal("post", world:getObstacles()[1].data.name)
    assert.is_nil(world:getObstacles()[2].data)
  end)

  it("has any object keep its world", function()
    local solver, snapshot = select(2, fixtures.row()), fixtures.row():snapshot()
    fixtures.collect()
    fixtures.wrapRow(solver)
    assert.are.equal(3, solver.wrapCount)
    snapshot.world:restore(snapshot)
    assert.are.equal(3, #snapshot.world:getObstacles())
  end)

  it("lets a destroyed object go, and a destroyed world's objects", function()
    local world, other = fixtures.row(), fixtures.row()
    local watched = weak({ world:getObstacles()[1], other:getSolvers()[1] })
    watched[1]:destroy()
    other:destroy()
    fixtures.collect()
    assert.are.same({}, watched)
    assert.are.same({ false, true }, { world.isDestroyed, other.isDestroyed })
  end)

  it("collects a world that only its own data and callbacks refer to", function()
    local function tangle()
      local world, solver = fixtures.row()
      solver.data, world.data = world, world:snapshot()
      function solver.onWrap()
        return world
      end
      fixtures.wrapRow(solver)
      return weak({ world, solver })
    end
    local watched = tangle()
    fixtures.collect()
    assert.are.same({}, watched)
  end)

  it("gives a finalizer a working world or a destroyed one, whichever is finalized first", function()
    local outcomes = {}
    local function abandon(isFinalizerOlder)
      local solver
      local function finalize()
        outcomes[isFinalizerOlder] = { pcall(fixtures.wrapRow, solver) }
      end
      local older = isFinalizerOlder and fixtures.onCollect(finalize)
      solver = select(2, fixtures.row())
      return older or fixtures.onCollect(finalize)
    end
    abandon(true)
    abandon(false)
    fixtures.collect()
    assert.matches("destroyed with its world", outcomes[true][2])
    assert.are.same({ true, 400, 60 }, outcomes[false])
  end)

  it("collects forgotten worlds by their real size", function()
    local ring, watched, most = {}, weak({}), 0
    for i = 1, 2000 do
      ring[2 * i - 1], ring[2 * i] = 1e4 * math.cos(i * math.pi / 1000), 1e4 * math.sin(i * math.pi / 1000)
    end
    local world = lariat.newWorld()
    world:newPolygon(ring)
    for i = 1, 2000 do
      watched[i] = world:snapshot() -- a few bytes to Lua
      world:newPolygon({ 0, 0, 9, 0, 0, 9 }):destroy()
      most = i % 50 == 0 and math.max(most, #fixtures.sortedKeys(watched)) or most
    end
    assert.is_true(most < 1000, most)
  end)
end)

describe("a rewind", function()
  it("brings back the same userdata, and destroys the newer", function()
    local world, solver = fixtures.row()
    world:getObstacles()[2].data = "middle"
    local snapshot = world:snapshot()
    local watched = weak({ world:getObstacles()[2] })
    watched[1]:destroy()
    solver:destroy()
    local newer = world:newRope(0, 0)
    fixtures.collect()

    for _ = 1, 2 do
      world:restore(snapshot)
      assert.are.same({ watched[1], "middle" }, { world:getObstacles()[2], watched[1].data })
      assert.are.same({ false, true, {} }, { solver.isDestroyed, newer.isDestroyed, world:getRopes() })
      world:newRope(0, 0)
      assert.is_true(newer.isDestroyed)
    end
  end)

  it("can go forward again", function()
    local world = lariat.newWorld()
    local empty = world:snapshot()
    local first = world:newCircle(0, 0, 1)
    local withFirst = world:snapshot()
    world:restore(empty)
    local second = world:newCircle(0, 0, 2)
    local withSecond = world:snapshot()
    world:restore(withFirst)
    assert.are.same({ { first }, true }, { world:getObstacles(), second.isDestroyed })
    world:restore(withSecond)
    assert.are.same({ { second }, true }, { world:getObstacles(), first.isDestroyed })
  end)

  it("leaves data and callbacks alone, and fires none", function()
    local world, solver = fixtures.row()
    local snapshot, calls = world:snapshot(), 0
    fixtures.wrapRow(solver)
    solver.data, solver.onUnwrap = "later", error
    function solver.onWrap()
      calls = calls + 1
    end
    world:restore(snapshot)
    assert.are.same({ 0, 0, "later" }, { solver.wrapCount, calls, solver.data })
    fixtures.wrapRow(solver)
    assert.are.equal(3, calls)
  end)

  it("refuses a destroyed snapshot, and a snapshot outlives its world", function()
    local world = fixtures.row()
    local spent, orphan = world:snapshot(), world:snapshot()
    spent:destroy()
    fixtures.raises("snapshot was destroyed", world.restore, world, spent)
    world:destroy()
    fixtures.raises("this World was destroyed", world.restore, world, orphan)
    orphan:destroy()
  end)
end)
