-- A chain carries the bodies that grip it, and its picture and its tensions agree with them.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"

local g, within, length = physics.gravity, physics.within, physics.length

local function vine(world, options)
  local chain = world:newChain(0, 0, 0, 320, options)
  chain:pin(1)
  return chain
end

local function passesThrough(chain, body)
  return lariat.strokeDistance(chain:getStroke(), body.x, body.y) < 1e-6
end

describe("a grip on a chain", function()
  it("brings the chain to the body without flinging it", function()
    local world = lariat.newWorld()
    local chain, body = vine(world), world:newBody(90, 120)
    local grip = chain:newGrip(body)
    assert.are.same({ 90, 120, true }, { body.x, body.y, grip.line == chain })
    within(1e-9, 150, grip.distance)
    assert.is_true(passesThrough(chain, body))
    physics.run(world, 0.2)
    for bead = 2, 33 do
      assert.is_true(length(select(3, chain:getBead(bead))) < 5)
      assert.is_false(chain:isPinned(bead))
    end
    assert.are.same({}, world:getRopes())
  end)

  it("is nil if the chain cannot reach", function()
    local world = physics.newWorld()
    local chain = vine(world)
    world:newRectangle(20, -500, 10, 1000)
    local before = chain:getBeads()
    assert.is_nil(chain:newGrip(world:newBody(-300, 200)))
    assert.is_nil(chain:newGrip(world:newBody(0, 200), { distance = 100 }))
    assert.is_nil(chain:newGrip(world:newBody(50, 100)))
    assert.are.same(before, chain:getBeads())
    assert.are.same({}, world:getGrips())
  end)

  it("puts the weight of all that is below on each link", function()
    local world = physics.newWorld()
    local chain = vine(world, { mass = 33 })
    chain:newGrip(world:newBody(0, 100, { mass = 20 }))
    chain:newGrip(world:newBody(0, 200, { mass = 50 }))
    physics.run(world, 1)
    for link, tension in ipairs(chain:getTensions()) do
      within(0.01, g * (33 - link + (link <= 10 and 20 or 0) + (link <= 20 and 50 or 0)), tension)
    end
    assert.are.equal(20, world:getBodies()[1].mass)
  end)

  it("breaks the chain under too much, and falls with its piece", function()
    local world, broken = physics.newWorld(), {}
    local chain = vine(world, { breakTension = 10 * g })
    chain.onBreak = function(_, link)
      broken[#broken + 1] = link
    end
    local body = world:newBody(0, 205, { mass = 8 })
    local grip = chain:newGrip(body)
    physics.run(world, 0.5)
    assert.are.same({}, broken)
    body.mass = 12
    physics.run(world, 1)
    assert.are.same({ 1 }, broken)
    within(0.05, g, body.vy)
    within(1e-9, 205, grip.distance)
    assert.is_true(passesThrough(chain, body))
  end)

  it("hangs on when the chain is cut below it, and falls when it is unpinned", function()
    local world = physics.newWorld()
    local chain, body = vine(world), world:newBody(0, 102)
    local grip = chain:newGrip(body)
    chain:cut(-5, 108, 5, 108)
    physics.run(world, 1)
    within(1e-6, 100, body.y)
    grip.distance = 300
    within(1e-9, 100, grip.distance)
    chain:unpin(1)
    assert.are.same({ 0, 500 }, { body:moveTo(0, 500) })
  end)

  it("stretches an elastic chain by its share of the whole", function()
    local world = physics.newWorld()
    local chain, body = vine(world, { stiffness = 50, mass = 0.01 }), world:newBody(0, 160, { damping = 8 })
    chain:newGrip(body)
    physics.run(world, 4)
    within(0.01, g / 100, body.y - 160)
  end)

  it("follows a pin that moves, and pulls a body that the chain is pinned to", function()
    local world = physics.newWorld()
    local chain, body = vine(world), world:newBody(0, 200, { damping = 4 })
    chain:newGrip(body)
    local crane = world:newRectangle(-20, -30, 40, 20)
    chain:pin(1, crane)
    physics.run(world, 6, function(time)
      crane:moveTo(100 * math.min(time, 2), -20 - 50 * math.min(time, 2))
    end)
    assert.is_near(0, length(body.x - 200, body.y - 100), 0.1)
    local balloon = world:newBody(200, -100, { gravityScale = 0 })
    crane:destroy()
    chain:pin(1, balloon)
    physics.run(world, 1)
    assert.is_true(balloon.y > 0)
    within(1e-6, 200, length(body.x - balloon.x, body.y - balloon.y))
  end)

  it("holds a body that is moved, and hauls it when its distance is written", function()
    local world = physics.newWorld()
    local chain, body = vine(world), world:newBody(0, 200)
    local grip = chain:newGrip(body)
    within(1e-9, 200, length(body:moveTo(300, 400)))
    grip.distance = 77.7
    assert.are.equal(77.7, grip.distance)
    within(1e-6, 77.7, length(body.x, body.y))
    assert.is_true(passesThrough(chain, body))
    body:reset(77, 0)
    physics.run(world, 0.3)
    assert.are.equal(77.7, grip.distance)
    within(1e-3, 77.7, length(body.x, body.y))
  end)

  it("lets go with the body's velocity, and leaves the chain as long as it was", function()
    local world = physics.newWorld()
    local chain, body = vine(world, { damping = 3 }), world:newBody(0, 154, { vx = 200 })
    local grip = chain:newGrip(body)
    physics.run(world, 0.3)
    local vx, vy = body.vx, body.vy
    grip:destroy()
    assert.are.same({ vx, vy }, { body.vx, body.vy })
    physics.run(world, 8)
    within(1e-6, vx, body.vx)
    for bead = 1, 33 do
      assert.is_near(10 * (bead - 1), select(2, chain:getBead(bead)), 0.05)
    end
  end)

  it("reaches a body that is on it, also where a load has stretched it a little", function()
    for i = 1, 20 do
      local world = physics.newWorld()
      local chain = world:newChain(0, 0, 400 * math.sin(i), 400 * math.cos(i))
      chain:pin(1)
      chain:setMass(33, 100)
      physics.run(world, 0.7)
      local x, y = chain:getBead(33 - i % 2 * i)
      local body = world:newBody(x, y)
      assert(chain:newGrip(body, i % 3 == 0 and { distance = 12.5 * (32 - i % 2 * i) } or nil))
      physics.run(world, 1 / 60)
      assert.is_true(physics.speed(body) < 40)
    end
  end)

  it("lets go of a body that is reset out of its reach, and only then", function()
    local world = physics.newWorld()
    local chain, body = vine(world), world:newBody(0, 200)
    local grip = chain:newGrip(body)
    body:reset(100, 100)
    physics.run(world, 0.5)
    assert.is_false(grip.isDestroyed)
    body:reset(-900, 100)
    assert.same({ -900, 100, true }, { body.x, body.y, grip.isDestroyed })
  end)

  it("is not flung by climbing to the pin in mid-swing", function()
    local world = physics.newWorld()
    local chain, body = world:newChain(0, 0, 0, 300), world:newBody(0, 250, { vx = 600 })
    chain:pin(1)
    chain:newGrip(body, { slideSpeed = -250 })
    physics.run(world, 2, function()
      assert.is_true(physics.speed(body) < 3000)
    end)
    assert.is_near(0, physics.length(body.x, body.y) + physics.speed(body), 1e-3)
  end)

  it("sleeps with its body, and wakes when it starts to climb", function()
    local world = physics.newWorld()
    local chain, body = world:newChain(0, 0, 0, 300, { damping = 5 }), world:newBody(0, 250)
    chain:pin(1)
    local grip = chain:newGrip(body)
    physics.run(world, 4)
    local beads = chain:getBeads()
    physics.run(world, 1)
    assert.same(beads, chain:getBeads())
    grip.slideSpeed = -100
    physics.run(world, 1)
    assert.is_near(0, lariat.strokeDistance(chain:getStroke(), 0, 150), 1e-6)
    assert.is_near(150, body.y, 1)
  end)

  it("takes more grips than it has beads", function()
    local world = physics.newWorld()
    local chain, grips = vine(world, { links = 2 }), {}
    for i = 1, 6 do
      grips[i] = chain:newGrip(world:newBody(0, 64 * (i - 1), { vx = 20 * i }), { distance = 64 * (i - 1) })
    end
    physics.run(world, 1)
    for i = 2, 6 do
      local a, b = grips[i - 1].body, grips[i].body
      within(1e-3, 64, length(a.x - b.x, a.y - b.y))
    end
  end)

  it("goes with its chain, and replays from a snapshot", function()
    local world = physics.newWorld()
    local chain, body = vine(world), world:newBody(30, 154, { vx = 200 })
    local grip = chain:newGrip(body, { slideSpeed = -40 })
    physics.run(world, 0.3)
    local snapshot = world:snapshot()
    physics.run(world, 0.5)
    local expected = { body.x, grip.distance, chain:getBeads() }
    chain:destroy()
    assert.is_true(grip.isDestroyed)
    world:restore(snapshot)
    physics.run(world, 0.5)
    assert.are.same(expected, { body.x, grip.distance, chain:getBeads() })
  end)
end)
