-- Chains and cut ropes as Lua sees them. The solver's own figures are in tests/core/chain_*_test.c.
local lariat = require "lariat"

local function run(world, frames)
  for _ = 1, frames do
    world:update(1 / 60)
  end
end

local function assertAt(x, y, chain, bead, tolerance)
  local beadX, beadY = chain:getBead(bead)
  assert.are.near(x, beadX, tolerance or 1e-9)
  assert.are.near(y, beadY, tolerance or 1e-9)
end

describe("a chain", function()
  local world, chain
  before_each(function()
    world = lariat.newWorld(0, 980)
    chain = world:newChain(0, 0, 320, 0)
  end)

  it("has its defaults", function()
    assert.are.same({ 32, 1, 2, 320, 0 }, { chain.links, chain.mass, chain.radius, chain.length, chain.damping })
    assert.are.same({ 66, 32 }, { #chain:getBeads(), #chain:getTensions() })
    assert.are.same({ chain }, world:getChains())
    assert.are.near(100, chain:getPointAt(100), 1e-9)
    assert.are.near(70, chain:getNearest(70, 30), 1e-9)
  end)

  it("refuses bad input and names the cause", function()
    for cause, call in pairs({
      ["from 1 to 33"] = { chain.pin, chain, 34 },
      ["from 1 to 32"] = { chain.isBroken, chain, 0 },
      ["y must be a number"] = { chain.pin, chain, 1, 5 },
      ["a body or an obstacle"] = { chain.pin, chain, 1, chain },
      ["pass only one"] = { chain.pin, chain, 1, world:newBody(0, 0), 5, 5 },
      ["pin it"] = { chain.setMass, chain, 1, math.huge },
      ["links must"] = { world.newChain, world, 0, 0, 1, 1, { links = 65537 } },
      ["ends coincide"] = { world.newChain, world, 5, 5, 5, 5 },
      ["breakStretch must"] = { world.newChain, world, 0, 0, 1, 1, { breakStretch = 0.5 } },
    }) do
      local ok, message = pcall(table.unpack(call))
      assert.is_false(ok)
      assert.matches(cause, message, 1, true)
    end
    assert.is_false(chain:isPinned(1))
    assert.are.equal(1, #world:getChains())
  end)

  it("is dragged by a pin, and thrown when that lets go", function()
    for frame = 0, 10 do
      chain:pin(1, -5 * frame, 0)
      run(world, 1)
      assertAt(-5 * frame, 0, chain, 1)
    end
    chain:unpin(1)
    assert.are.near(-300, select(3, chain:getBead(1)), 1e-6)
  end)

  it("is not flung by a new pin that is far away", function()
    chain:pin(1, -500, 0)
    run(world, 1)
    assertAt(-180, 0, chain, 33, 0.5)
    assert.are.near(0, select(3, chain:getBead(33)), 5)
  end)

  it("follows a body without pulling it, until that is destroyed", function()
    local body, twin = world:newBody(0, 0, { vx = -200 }), world:newBody(0, 0, { vx = -200 })
    chain:pin(1, body)
    chain:setMass(33, 50)
    run(world, 30)
    assertAt(twin.x, twin.y, chain, 1)
    assert.are.same({ twin.x, twin.y }, { body.x, body.y })
    body:destroy()
    assert.is_false(chain:isPinned(1))
    run(world, 1)
    assert.is_false(chain:isPinned(1))
  end)

  it("goes with a body that is reset, past a wall, and is not flung", function()
    world:newRectangle(-200, -1000, 20, 2000)
    local body = world:newBody(0, 0, { mass = math.huge })
    chain:pin(1, body)
    chain:cut(105, -9, 105, 9)
    body:reset(-500, 0)
    run(world, 1)
    assertAt(-500, 0, chain, 1)
    assertAt(-400, 0, chain, 11, 0.5)
    assertAt(110, 0, chain, 12, 0.5)
    assert.are.near(0, select(3, chain:getBead(11)), 1)
  end)

  it("keeps to the side of a wall that its body is reset to", function()
    world:newCapsule(-450, -1000, -450, 1000, 0)
    local body = world:newBody(0, 0, { mass = math.huge })
    chain:pin(1, body)
    body:reset(-500, 0)
    run(world, 1)
    for bead = 1, 33 do
      assert.is_true(chain:getBead(bead) < -450)
    end
  end)

  it("stays behind a wall when its body is reset, if something else holds it too", function()
    world:newRectangle(-20, -1000, 10, 2000)
    local body = world:newBody(0, 0, { mass = math.huge })
    chain:pin(1, body)
    chain:pin(33)
    body:reset(-500, 0)
    run(world, 1)
    assertAt(-8, 0, chain, 1, 1e-6)
    assertAt(320, 0, chain, 33)
  end)

  it("of no thickness slides off a sharp corner, not into it", function()
    local room = lariat.newWorld()
    room:newBoundary({ 256, 160, 289.4979288, 289.4979288, 160, 352, 96, 224, 16, 160, 16, 16, 160, 80, 336, -16 })
    local thread = room:newChain(256, 160, 48, 190.0430825, { links = 8, radius = 0 })
    run(room, 1)
    assert.is_nil(room:rayCast(200, 160, thread:getBead(1)))
  end)

  it("is carried by an obstacle", function()
    local wheel = world:newCircle(0, -50, 10)
    chain:pin(1, wheel)
    wheel:moveTo(10, -50, -math.pi / 2)
    run(world, 1)
    assertAt(60, -50, chain, 1)
  end)

  it("is cut where a swipe of any length first crosses it", function()
    local broken = {}
    function chain.onBreak(_, link)
      broken[#broken + 1] = link
    end
    assert.is_nil(chain:cut(55, -9, 55, -1))
    assert.are.equal(6, chain:cut(55, -1e8, 55, 1e8))
    assert.are.equal(20, chain:cut(195, -1e-6, 195, 1e-6))
    assert.is_nil(chain:cut(55, -9, 55, 9))
    assert.are.same({ 6, 20 }, broken)
    assert.are.same({ false, true }, { chain:isBroken(5), chain:isBroken(6) })
    local loop = world:newChain(0, 0, 100, 0, { length = 320 })
    assert.is_true(loop:cut(500, 50, -500, 50) > 16)
    assert.is_true(loop:cut(-500, 50, 500, 50) < 16)
  end)
end)

describe("a rope", function()
  it("is cut into two chains that keep its length, its ends and its way round a peg", function()
    local world = lariat.newWorld()
    world:newCircle(100, 0, 20)
    local rope = world:newRope(0, 50)
    rope:moveHand(100, -60)
    rope:moveHand(200, 50)
    rope.deployed = 0
    local length = rope.tautLength
    assert.is_nil(rope:cut(300, 0, 300, 100))
    local anchorChain, handChain = rope:cut(170, -100, 170, 100)
    assert.is_true(rope.isDestroyed)
    assert.are.near(length, anchorChain.length + handChain.length, 0.01 * length)
    run(world, 10)
    assertAt(0, 50, anchorChain, 1)
    assertAt(200, 50, handChain, handChain.links + 1)
    assert.are.near(170, anchorChain:getBead(anchorChain.links + 1), 0.5)
    assert.are.near(-22, select(3, anchorChain:getNearest(100, -40)), 1)
  end)

  it("gives its pieces its velocity", function()
    local world = lariat.newWorld()
    local rope, body = world:newRope(0, 0, { maxLength = 200, damping = 0 }), world:newBody(200, 0, { vy = 300 })
    rope:attachHand(body)
    run(world, 2)
    local anchorChain, handChain = rope:cut(100, -100, 100, 100)
    assert.are.near(150, select(4, anchorChain:getBead(anchorChain.links + 1)), 10)
    run(world, 20)
    assertAt(body.x, body.y, handChain, handChain.links + 1)
  end)

  it("breaks above its breakTension, and only then", function()
    for _, limit in ipairs({ 970, 990 }) do
      local world, calls = lariat.newWorld(0, 980), {}
      local rope = world:newRope(0, 0, { maxLength = 100, breakTension = limit })
      rope:attachHand(world:newBody(0, 100))
      function rope.onBreak(...)
        calls[#calls + 1] = { ... }
      end
      run(world, 30)
      local chains = world:getChains()
      assert.are.equal(limit < 980, rope.isDestroyed)
      assert.are.same(limit < 980 and { { rope, chains[1], chains[2] } } or {}, calls)
    end
  end)

  it("is cut at its very ends, too", function()
    for _, x in ipairs({ 0, 1e-3, 4, 100 }) do
      local world = lariat.newWorld(0, 980)
      local rope = world:newRope(0, 0)
      rope:moveHand(100, 0)
      local anchorChain, handChain = rope:cut(x, -5, x, 5)
      assert.are.near(x, anchorChain.length, 0.02)
      run(world, 30)
      assertAt(0, 0, anchorChain, anchorChain.links + 1, x + 0.02)
      assertAt(100, 0, handChain, 1, 100.02 - x)
    end
  end)
end)
