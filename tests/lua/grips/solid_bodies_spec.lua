-- Chains and solid bodies.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"
local seeds = require "tests.lua.support.seeds"

local g, within, run = physics.gravity, physics.within, physics.run

local function bridge(world, options)
  local chain = world:newChain(-200, 0, 200, 0, options or { length = 420 })
  chain:pin(1)
  chain:pin(chain.links + 1)
  return chain
end

local function solid(world, x, y, options)
  options = options or {}
  options.isSolid = true
  return world:newBody(x, y, options)
end

local function chainEnergy(chain)
  local total = 0
  for i = 1, chain.links + 1 do
    local _, y, vx, vy = chain:getBead(i)
    total = total + chain:getMass(i) * ((vx ^ 2 + vy ^ 2) / 2 - g * y)
  end
  return total
end

describe("a chain between two pins", function()
  it("slows a body that jumps into it from below", function()
    local world = physics.newWorld()
    local chain, body = bridge(world, { length = 480, mass = 10 }), solid(world, 0, 160, { vy = -600 })
    local energy = chainEnergy(chain) + physics.energy(world)
    run(world, 0.5, function()
      assert.is_true(body.y > 60)
      assert.is_true(chainEnergy(chain) + physics.energy(world) < energy + 0.01 * 600 ^ 2 / 2)
    end)
  end)

  it("gets no speed from being drawn taut", function()
    local world = physics.newWorld()
    local chain = bridge(world, { length = 450, stiffness = 300 })
    solid(world, 150, -50, { radius = 20, vx = -290, vy = 800 })
    run(world, 1, function()
      for i = 1, 33 do
        assert.is_true(physics.length(select(3, chain:getBead(i))) < 1.5 * 850)
      end
    end, 240)
  end)

  it("stops a body of any speed, and is drawn round it", function()
    for _, speed in ipairs({ 3000, 1e5 }) do
      local world = physics.newWorld()
      local chain, body = bridge(world), solid(world, 50, -300, { radius = 4, vy = speed })
      run(world, 1, function()
        assert.is_true(body.y < 58)
        assert.is_true(lariat.strokeDistance(chain:getStroke(), body.x, body.y) > 4)
      end)
      assert.equal(chain, body:getContact())
    end
  end)

  it("stops a body that is moved, also before the first update", function()
    local world = physics.newWorld()
    bridge(world)
    local body = solid(world, 0, -300)
    assert.is_near(53.87, select(2, body:moveTo(0, 500)), 0.01)
  end)

  it("lifts the body on it with its pins", function()
    local world = physics.newWorld()
    local chain, body = bridge(world), solid(world, 0, 0)
    run(world, 2)
    run(world, 1, function(time)
      chain:pin(1, -200, -100 * time)
      chain:pin(33, 200, -100 * time)
    end)
    within(1e-3, -100, body.vy)
    assert.equal(chain, body:getContact())
  end)

  it("gives by its stiffness", function()
    local world = physics.newWorld()
    local chain, body = bridge(world, { stiffness = 50, mass = 0.01 }), solid(world, 0, -50, { damping = 3 })
    run(world, 6)
    local half = physics.length(200, body.y + 10)
    within(0.01, 50 * (2 * half - 400), chain:getTensions()[3])
    within(0.02, g, 2 * chain:getTensions()[3] * (body.y + 10) / half)
  end)

  for name, drop in pairs({
    ["is cut"] = function(chain) chain:cut(100, -100, 100, 100) end,
    ["is unpinned"] = function(chain) chain:unpin(1) end,
    ["is destroyed"] = function(chain) chain:destroy() end,
    ["ignores it"] = function(chain, body) chain:ignore(body) end,
    ["breaks"] = function(chain) chain.breakTension = 100 end,
  }) do
    it("drops a sleeping body when it " .. name, function()
      local world = physics.newWorld()
      local chain, body = bridge(world, { length = 420, mass = 0.01, damping = 3 }), solid(world, 0, 0)
      run(world, 5)
      drop(chain, body)
      run(world, 1)
      assert.is_true(body.y > 450)
    end)
  end

  it("carries one body while another hangs from it", function()
    local world = physics.newWorld()
    local chain = bridge(world)
    local walker, hanger = solid(world, 60, 0, { damping = 2 }), solid(world, -150, 40, { damping = 2 })
    assert(chain:newGrip(hanger))
    run(world, 6)
    assert.equal(chain, walker:getContact())
    assert.is_near(0, lariat.strokeDistance(chain:getStroke(), hanger.x, hanger.y), 1e-6)
  end)

  it("keeps its length while a small, fast body runs along it", function()
    for x = 20, 120, 10 do
      local world = physics.newWorld()
      local chain = bridge(world, { length = 480, links = 64, mass = 0.01 })
      assert(chain:newGrip(world:newBody(100, 80)))
      solid(world, -x, -150, { radius = 4, vx = 100 })
      run(world, 1.5, function()
        assert.is_true(chain.drawnLength < 1.02 * 480)
      end, 30)
    end
  end)

  it("keeps no fold from a small body that hits it fast near a pin", function()
    for x = -185, -165, 4 do
      local world = physics.newWorld()
      local chain = bridge(world, { length = 560, links = 110, radius = 1, friction = 0.5 })
      solid(world, x, -100, { radius = 6, vx = 140, vy = 2000 })
      run(world, 0.5, function()
        assert.is_true(chain.drawnLength < 1.05 * 560)
      end, 30)
    end
  end)

  it("replays from a snapshot, and from a save", function()
    local world = physics.newWorld()
    bridge(world)
    solid(world, -100, -50)
    run(world, 0.7)
    local snapshot, copy = world:snapshot(), lariat.loadWorld(world:save())
    run(world, 1)
    run(copy, 1)
    assert.equal(world:checksum(), copy:checksum())
    world:restore(snapshot)
    run(world, 1)
    assert.equal(copy:checksum(), world:checksum())
  end)
end)

describe("a chain that hangs free", function()
  for _, rate in ipairs({ 30, 60, 240 }) do
    it(("shares a body's momentum at %d Hz"):format(rate), function()
      for _, mass in ipairs({ 0.1, 1, 10, 100 }) do
        local world = lariat.newWorld()
        local chain = world:newChain(0, -100, 0, 100, { mass = mass })
        local body = solid(world, -40, 3, { radius = 12, vx = 300 })
        run(world, 0.5, nil, rate)
        local momentum, energy = body.vx, physics.energy(world)
        for i = 1, 33 do
          local _, _, vx, vy = chain:getBead(i)
          momentum, energy = momentum + chain:getMass(i) * vx, energy + chain:getMass(i) * (vx ^ 2 + vy ^ 2) / 2
        end
        within(0.01, 300, momentum)
        assert.is_true(body.vx < 290 and energy < 300 ^ 2 / 2)
      end
    end)

    it(("gains no energy from a body that hits it, also at its pin, at %d Hz"):format(rate), function()
      local between, oneOf = seeds.between, seeds.oneOf
      seeds.each(25, {}, function()
        local world = physics.newWorld()
        local chain = world:newChain(0, 0, 0, 400, { mass = oneOf({ 0.1, 1, 10 }), links = oneOf({ 16, 32 }) })
        chain:pin(1)
        local body = solid(world, -40, between(-10, oneOf({ 20, 350 })),
          { radius = oneOf({ 4, 12 }), vx = oneOf({ 300, 1000 }), gravityScale = 0 })
        local atRest, given = chainEnergy(chain), body.vx ^ 2 / 2
        run(world, 0.7, function()
          assert.is_true(chainEnergy(chain) - atRest + physics.speed(body) ^ 2 / 2 < 1.01 * given)
          assert.is_true(chain.drawnLength < 402)
        end, rate)
      end)
    end)

    it(("knocks a body away with a wrecking ball, at %d Hz"):format(rate), function()
      local world = physics.newWorld()
      world:newRectangle(-1000, 212, 2000, 50)
      local chain, body = world:newChain(0, 0, -200, 0), solid(world, 10, 200, { radius = 12 })
      chain:pin(1)
      chain:setMass(33, 100)
      run(world, 1.3, nil, rate)
      within(0.02, math.sqrt(2 * g * 200), body.vx)
      assert.is_true(chain:getBead(33) > 150)
    end)
  end

  it("keeps its length under three balls that fall on it", function()
    local world = physics.newWorld()
    world:newTiles(350, 277, 3, 2, 16, 16):setTiles({ 0, 1, 0, 1, 1, 1 })
    local chain = world:newChain(77, 179, 488, 130, { length = 414, mass = 0.1, friction = 0.5 })
    chain:pin(1)
    solid(world, 330, 52, { mass = 5, vx = 72, vy = 800 })
    solid(world, 249, 51, { radius = 20, mass = 5, restitution = 0.5, vx = -98, vy = 800 })
    solid(world, 201, 43, { radius = 20, restitution = 0.5, vx = -156, vy = 800 })
    run(world, 1, function()
      assert.is_true(chain.drawnLength < 1.01 * 414)
    end)
  end)

  it("stops a small body with the middle of a long link", function()
    local world = physics.newWorld()
    world:newChain(0, 0, 0, 400, { links = 8, mass = 100 }):pin(1)
    local body = solid(world, -20, 125, { radius = 4, vx = 100, gravityScale = 0 })
    run(world, 0.5)
    assert.is_true(body.x < 0 and body.vx < 10)
  end)

  it("lets a body rest and walk on the floor that it lies on", function()
    for _, rate in ipairs({ 30, 240 }) do
      local world = physics.newWorld()
      local floor = world:newRectangle(-2000, 400, 4000, 50)
      world:newChain(200, 398, 500, 398, { mass = 0.2, friction = 0.5, damping = 2 })
      local body = solid(world, 333, 100, { radius = 12, friction = 0.6 })
      run(world, 2, nil, rate)
      assert.is_near(333, body.x, 0.1)
      assert.is_near(400 - 4 - 12, body.y, 0.01)
      run(world, 1, function()
        assert.equal(floor, body:getContact())
        body.vx = 100
      end, rate)
    end
  end)

  it("keeps its length when it is dragged from under a body", function()
    local world = physics.newWorld()
    world:newRectangle(-2000, 400, 4000, 50)
    local chain = world:newChain(20, 398, 320, 398, { mass = 0.2, friction = 0.5, damping = 2 })
    solid(world, 285, 370, { radius = 14, friction = 0.4 })
    run(world, 0.5)
    run(world, 2, function(time)
      chain:pin(1, 20 - 150 * time, 398)
      within(0.01, 300, chain.drawnLength)
    end)
  end)

  it("gets to the centre of a solid body that carries its pin, also after a wall has kept them apart", function()
    local world = lariat.newWorld()
    local chain, wall = world:newChain(0, 0, 0, 100, { damping = 5 }), world:newRectangle(50, -500, 10, 1000)
    chain:pin(1, solid(world, 100, 0, { mass = math.huge }))
    run(world, 0.5)
    wall:destroy()
    run(world, 0.5)
    assert.is_near(100, chain:getBead(1), 1e-6)
  end)

  it("does not fling a body with the speed of a pin that has jumped in an instant", function()
    local world = lariat.newWorld()
    local chain, body = world:newChain(0, 0, 0, 160, { links = 8 }), solid(world, 30, 80, { radius = 16 })
    chain:pin(1)
    run(world, 0.1)
    chain:pin(1, 120, 0)
    world:update(1e-9)
    run(world, 0.5, function()
      assert.is_true(physics.speed(body) < 8000)
    end)
  end)

  it("passes through a solid body that holds it, until they are clear of each other", function()
    local world = physics.newWorld()
    local chain, body = world:newChain(0, 0, 0, 300, { mass = 0.1 }), solid(world, 20, 150, { mass = math.huge })
    chain:pin(1)
    local grip = assert(chain:newGrip(body))
    run(world, 1)
    assert.is_near(0, lariat.strokeDistance(chain:getStroke(), 20, 150), 1e-6)
    grip:destroy()
    chain.damping = 5
    run(world, 3)
    run(world, 2, function(time)
      body:moveTo(20 - 35 * time, 150)
    end)
    assert.is_true(chain:getBead(20) < -50)
  end)
end)

describe("a chain that lies on a floor", function()
  local function lay()
    local world = physics.newWorld()
    world:newRectangle(-2000, 400, 4000, 50)
    return world, world:newChain(200, 398, 500, 398, { friction = 0.5, damping = 2 })
  end

  for name, remove in pairs({
    ["is drawn away"] = function(chain, time) chain:pin(1, 200 - 100 * time, 398) end,
    ["ignores it"] = function(chain, _, body) chain:ignore(body) end,
    ["is destroyed"] = function(chain) return chain.isDestroyed or chain:destroy() end,
  }) do
    it("lets a sleeping body down when it " .. name, function()
      local world, chain = lay()
      local body = solid(world, 450, 300, { radius = 12 })
      run(world, 3)
      assert.is_true(body.isAsleep)
      assert.is_near(384, body.y, 0.01)
      run(world, 1.5, function(time)
        remove(chain, time, body)
      end)
      assert.is_near(388, body.y, 1e-6)
    end)
  end

  it("is still under a body that has landed on it, and lifts it", function()
    local world, chain = lay()
    local body = solid(world, 350, 0, { radius = 12, vy = 5000 })
    run(world, 1)
    run(world, 2, function(time)
      chain:pin(1, 200 + 10 * time, 398 - 100 * time)
      chain:pin(33, 500 - 10 * time, 398 - 100 * time)
    end)
    assert.equal(chain, body:getContact())
    assert.is_true(body.y < 300)
  end)

  it("keeps its room under a body that rolls over the corner that it hangs from", function()
    for links = 8, 12 do
      local world = physics.newWorld()
      world:newRectangle(-400, 0, 400, 400)
      local chain = world:newChain(-100, -2, 100, -2, { links = links, damping = 3 })
      chain:pin(1)
      run(world, 3)
      local body = solid(world, -30, -17, { radius = 12, vx = 40 })
      run(world, 1.2, function()
        assert.is_true(body.y > 0 or physics.length(math.max(body.x, 0), body.y) > 12 + 2)
      end)
      assert.is_true(body.y > 0 and chain:getBead(links + 1) < body.x)
    end
  end)

  it("is drawn round the bodies that fall and walk on it, however it is held", function()
    local between, oneOf = seeds.between, seeds.oneOf
    seeds.each(20, {}, function()
      local world, bodies, rate = physics.newWorld(), {}, oneOf({ 30, 60, 240 })
      local tiles = world:newTiles(0, 380, 30, 2, 20, 20)
      for column = 1, 30 do
        tiles:setTile(column, 1, math.random(8) == 1)
        tiles:setTile(column, 2, true)
      end
      local x, y, length = between(30, 160), oneOf({ 370, 300 }), between(200, 400)
      local chain = world:newChain(x, y, x + 0.8 * length, y, {
        length = length, links = oneOf({ 16, 64 }), radius = oneOf({ 1, 2, 4 }), friction = oneOf({ 0, 0.5 }),
      })
      for pin = 1, math.random(0, 2) do
        chain:pin(pin == 1 and 1 or chain.links + 1)
      end
      for i = 1, 3 do
        bodies[i] = solid(world, between(x, x + length), 250 - 60 * i,
          { radius = oneOf({ 6, 12, 25 }), mass = oneOf({ 1, 20 }), vy = oneOf({ 0, 2000 }) })
      end
      run(world, 2, function(time)
        local stroke = chain:getStroke()
        for _, body in ipairs(bodies) do
          assert(lariat.strokeDistance(stroke, body.x, body.y) >= body.radius - 0.01, "the chain is in a body")
        end
        bodies[1].vx = time > 1 and 100 or bodies[1].vx
      end, rate)
    end)
  end)
end)
