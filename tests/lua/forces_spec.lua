-- Ropes that pull, against the closed forms.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"

local g, run, tie, within = physics.gravity, physics.run, physics.tie, physics.within
local origin = { x = 0, y = 0 }

---By the arithmetic-geometric mean, which is exact at any amplitude.
local function pendulumPeriod(length, degrees)
  local a, b = 1, math.cos(math.rad(degrees) / 2)
  for _ = 1, 8 do
    a, b = (a + b) / 2, math.sqrt(a * b)
  end
  return 2 * math.pi * math.sqrt(length / g) / a
end

describe("a pendulum", function()
  for _, rate in ipairs({ 30, 60, 240 }) do
    for _, length in ipairs({ 20, 200 }) do
      it(("of %d px keeps its period and energy at %d updates a second"):format(length, rate), function()
        local world, bob, rope = physics.pendulum(length, 60)
        local crossings, lastX = {}, bob.x
        run(world, 30, function(time)
          if lastX < 0 and bob.x >= 0 then
            crossings[#crossings + 1] = time - bob.x / (bob.x - lastX) / rate
          end
          lastX = bob.x
          within(0.005, g * length / 2, physics.energy(world) + g * length)
          assert(rope.isTaut and rope.tautLength == rope.maxLength and rope.slack == 0)
        end, rate)
        within(0.001, pendulumPeriod(length, 60), (crossings[#crossings] - crossings[1]) / (#crossings - 1))
      end)
    end
  end

  it("pulls with its weight and its centripetal force", function()
    local world, _, rope = physics.pendulum(200, 60)
    local most = 0
    run(world, 2, function()
      most = math.max(most, rope.tension)
    end)
    within(0.005, 2 * g, most)
  end)

  for _, peg in ipairs({ { y = 100, radius = 0 }, { y = 130, radius = 10 }, { y = 145, radius = 3 } }) do
    it(("regains its height round a peg at %d, and gains nothing by it"):format(peg.y), function()
      local world, bob, rope = physics.pendulum(200, 40)
      world:newCircle(peg.radius + 2, peg.y, peg.radius)
      local drop, start, wraps, highest = 200 - bob.y, physics.energy(world), 0, { math.huge, math.huge }
      rope.onWrap = function()
        wraps = wraps + 1
      end
      run(world, 20, function(time)
        assert(physics.energy(world) < start + 0.001 * g * drop)
        local side = rope.wrapCount + 1
        highest[side] = time > 15 and math.min(highest[side], bob.y) or math.huge
      end)
      assert(wraps > 5)
      within(0.01, drop, 200 - highest[1])
      within(0.01, drop, 200 - highest[2])
    end)
  end

  it("takes updates of 0, 1e-9 and 30 seconds in its stride", function()
    local world, bob = physics.pendulum(200, 60)
    local start = physics.energy(world)
    for frame = 1, 600 do
      local dt, x, y = ({ 0, 1e-9, 30, 1e-300, 2e-5 })[frame % 20] or 1 / 60, bob.x, bob.y
      world:update(dt)
      assert(physics.length(bob.x - x, bob.y - y) <= math.sqrt(g * 200) * math.min(dt, 0.25) * 1.001 + 1e-5)
      assert.is_near(start, physics.energy(world), 0.001 * g * 100)
    end
  end)

  it("keeps its velocity when it is let go", function()
    local world, bob, rope = physics.pendulum(200, 60)
    run(world, 0.5)
    local vx, vy = bob.vx, bob.vy
    rope:attachHand(nil)
    run(world, 1)
    assert.is_near(vx, bob.vx, 1e-9)
    assert.is_near(vy + g, bob.vy, 1e-9)
    assert.are.equal(0, rope.tension)
  end)
end)

describe("two masses over a pulley", function()
  for _, masses in ipairs({ { 1, 2 }, { 5, 4 }, { 1, 1000 } }) do
    local a, b = masses[1], masses[2]
    it(("accelerate as Atwood's do, at %d and %d"):format(a, b), function()
      local world = physics.newWorld()
      local left, right = world:newBody(-40, 400, { mass = a }), world:newBody(40, 400, { mass = b })
      local rope = physics.pulley(left, right, 40)
      run(world, 0.75, function(time)
        within(1e-6, 2 * a * b / (a + b) * g, rope.tension)
        within(1e-6, (b - a) / (a + b) * g * time, right.vy)
        within(1e-6, (a - b) / (a + b) * g * time ^ 2 / 2, left.y - 400)
      end)
    end)
  end
end)

describe("a pulley that moves", function()
  it("lifts and lowers its load at twice its own speed", function()
    local world = physics.newWorld()
    local load = world:newBody(40, 400)
    local rope = physics.pulley(world:newBody(-40, 400, { mass = math.huge }), load, 40)
    local pulley = world:getObstacles()[1]
    for _, speed in ipairs({ -60, 60 }) do
      for _ = 1, 60 do
        pulley:moveTo(0, pulley.y + speed / 60)
        world:update(1 / 60)
      end
      within(1e-6, 2 * speed, load.vy)
      within(1e-6, g, rope.tension)
    end
  end)
end)

describe("a hanging weight", function()
  for name, scene in pairs({
    ["one rope"] = { xs = { 0 }, share = 1 },
    ["two ropes in a V"] = { xs = { -75, 75 }, share = 0.625 },
    ["two ropes side by side"] = { xs = { 0, 0 }, share = 0.5 },
    ["two ropes that are nearly level"] = { xs = { -5000, 5000 }, share = math.sqrt(2501) / 2 },
  }) do
    it("stays still on " .. name, function()
      local world, ropes = physics.newWorld(), {}
      local weight = world:newBody(0, 100, { mass = 3 })
      for i, x in ipairs(scene.xs) do
        ropes[i] = tie(weight, { x = x, y = 0 })
      end
      run(world, 5, function()
        assert(physics.length(weight.x, weight.y - 100) < 1e-6 and physics.speed(weight) < 1e-5)
        for _, rope in ipairs(ropes) do
          within(1e-3, scene.share * 3 * g, rope.tension)
        end
      end)
    end)
  end

  for _, length in ipairs({ 15, 100 }) do
    it(("of 1,000 swings from a mass of 1 on ropes of %d px without stretching them"):format(length), function()
      local world = physics.newWorld()
      local light = world:newBody(0.6 * length, 0.8 * length)
      local heavy = world:newBody(1.2 * length, 1.6 * length, { mass = 1000 })
      local upper, lower = tie(light, origin), tie(heavy, light)
      local start = physics.energy(world)
      run(world, 10, function()
        within(1e-9, length, upper.tautLength)
        within(1e-9, length, lower.tautLength)
        assert.is_near(start, physics.energy(world), 0.01 * 1000 * g * 0.4 * length)
      end)
    end)
  end

  it("of any mass gains no energy from a light one", function()
    local world = physics.newWorld()
    local light, heavy = world:newBody(100, 0), world:newBody(200, 0, { mass = 1e15 })
    tie(light, origin)
    tie(heavy, light)
    run(world, 1, function()
      assert(physics.energy(world) < 1e-3 * 1e15 * g * 200)
    end)
  end)

  it("drags a crate over a table, against its friction", function()
    local world = physics.newWorld()
    world:newRectangle(-1000, 0, 1000, 20)
    world:newCircle(20, 2, 8)
    local crate, weight = world:newBody(-600, -8, { mass = 2, friction = 0.5 }), world:newBody(30, 50, { mass = 3 })
    local rope = world:newRope(crate.x, crate.y)
    rope:attachAnchor(crate)
    rope:moveHand(40, -10)
    rope:attachHand(weight)
    rope.maxLength = rope.tautLength
    run(world, 1)
    within(1e-6, (3 - 0.5 * 2) / 5 * g, crate.vx)
    within(1e-6, 3 * (g - crate.vx), rope.tension)
  end)

  it("loads each rope of a long string with all that is below it", function()
    local world, ropes, above = physics.newWorld(), {}, origin
    for i = 1, 50 do
      local body = world:newBody(0, 30 * i, { mass = i == 50 and 1000 or 1 })
      ropes[i], above = tie(body, above), body
    end
    run(world, 0.5)
    for i, rope in ipairs(ropes) do
      within(1e-6, (1050 - i) * g, rope.tension)
    end
    assert.is_near(1500, above.y, 1e-6)
  end)
end)

describe("a winch", function()
  it("keeps the angular momentum of a circling body", function()
    local world = lariat.newWorld()
    local body = world:newBody(200, 0, { vy = 150 })
    local rope = tie(body, origin, { reelSpeed = -50, reelMin = 100 })
    run(world, 3, function(time)
      within(1e-9, 200 * 150, body.x * body.vy - body.y * body.vx)
      within(1e-9, math.max(200 - 50 * time, 100), rope.maxLength)
    end)
    within(0.02, 300, physics.speed(body))
  end)

  it("lifts and lowers at its speed, with the load's weight as tension", function()
    local world, bob, rope = physics.pendulum(200, 0)
    for _, speed in ipairs({ -60, 60 }) do
      rope.reelSpeed = speed
      run(world, 1)
      within(1e-6, speed, bob.vy)
      within(1e-6, g, rope.tension)
      assert.are.equal(rope.maxLength, rope.deployed)
    end
    assert.is_near(200, bob.y, 1e-6)
  end)

  it("holds a load that is too heavy, and speeds up a lighter one with the force that is left", function()
    local world, bob, rope = physics.pendulum(200, 0)
    rope.reelSpeed, rope.reelForce = -500, 0.9 * g
    run(world, 1)
    assert.is_near(200, bob.y, 1e-6)
    within(1e-6, g, rope.tension)
    rope.reelForce = 1.1 * g
    run(world, 1)
    within(1e-6, -0.1 * g, bob.vy)
    within(1e-6, 1.1 * g, rope.tension)
  end)

  for _, force in ipairs({ 5000, math.huge }) do
    for _, x in ipairs({ 0, 70 }) do
      it(("stalls at a slot that is too small, with a force of %g from x = %d"):format(force, x), function()
        local world = physics.newWorld()
        world:newRectangle(-205, 50, 200, 20)
        world:newRectangle(5, 50, 200, 20)
        local body = world:newBody(0, 200)
        local rope = tie(body, origin, { maxLength = 230, reelSpeed = -150, reelForce = force })
        body:moveTo(x, 200)
        run(world, 4)
        local length = rope.maxLength
        run(world, 2, function()
          assert(physics.speed(body) < 1e-3 and rope.tension <= force * (1 + 1e-9))
          assert.is_near(70 + math.sqrt(8 ^ 2 - 5 ^ 2), body.y, 1e-6)
          assert.is_near(length, rope.maxLength, 1e-6)
          assert(rope.tautLength <= rope.maxLength)
        end)
      end)
    end
  end

  it("brings a swinging body to rest at an anchor on a ceiling", function()
    local world, bob, rope = physics.pendulum(200, 30)
    world:newRectangle(-500, -22, 1000, 20)
    rope.reelSpeed = -200
    run(world, 3)
    assert(physics.length(bob.x, bob.y - 6) < 0.01 and physics.speed(bob) < 0.1)
  end)

  it("brings a swinging body all the way to an anchor in the open", function()
    local world, bob, rope = physics.pendulum(200, 30)
    rope.reelSpeed = -150
    run(world, 3)
    assert(physics.length(bob.x, bob.y) < 1e-6 and physics.speed(bob) < 1e-3)
  end)

  for _, friction in ipairs({ 0, 1 }) do
    it(("hauls a body with a friction of %d over a ledge"):format(friction), function()
      local world = physics.newWorld()
      world:newRectangle(-400, 0, 400, 300)
      local body = world:newBody(8, 200, { friction = friction })
      local rope = world:newRope(-100, -2, { reelSpeed = -100, reelMin = 30 })
      rope:moveHand(20, -10)
      rope:attachHand(body)
      run(world, 5)
      assert(rope.maxLength == 30 and math.abs(body.y + 8) < 1e-6)
    end)
  end

  it("starts from the deployed length, draws a free hand in, and keeps to its range", function()
    local world = lariat.newWorld()
    local rope = world:newRope(0, 0, { reelMin = 40, reelMax = 90 })
    rope:moveHand(100, 0)
    rope.deployed, rope.reelSpeed = 120, -60
    run(world, 0.5)
    assert.is_near(90, rope.handX, 1e-6)
    run(world, 2)
    assert.are.same({ 40, 40 }, { rope.maxLength, rope.deployed })
    rope.reelSpeed = 60
    run(world, 2)
    assert.are.same({ 90, 90 }, { rope.maxLength, rope.deployed })
  end)
end)

describe("a bungee", function()
  for _, stiffness in ipairs({ 20, 2000, 1e6, 1e12 }) do
    it(("of stiffness %g stretches by the weight over that"):format(stiffness), function()
      local world = physics.newWorld()
      local body = world:newBody(0, 100, { mass = 2, damping = 5 })
      local rope = tie(body, origin, { stiffness = stiffness })
      run(world, 8)
      assert.is_near(2 * g / stiffness, body.y - 100, 1e-7 + 2 * g / stiffness * 1e-3)
      within(1e-3, 2 * g, rope.tension)
    end)
  end

  it("throws a jumper back up to the start", function()
    local world = physics.newWorld()
    local body = world:newBody(0, 0)
    tie(body, origin, { maxLength = 100, stiffness = 30 })
    local lowest, highest = 0, math.huge
    run(world, 20, function(time)
      lowest, highest = math.max(lowest, body.y), time > 15 and math.min(highest, body.y) or highest
    end)
    within(0.005, 100 + (g + math.sqrt(g * g + 2 * 30 * g * 100)) / 30, lowest)
    assert.is_near(0, highest, 1)
  end)
end)

describe("towing", function()
  local towers = {
    ["a moved end"] = function(_, rope)
      return function(x)
        rope:moveAnchor(x, 0)
      end
    end,
    ["an obstacle"] = function(world, rope)
      local truck = world:newCircle(0, 30, 10)
      rope:attachAnchor(truck)
      return function(x)
        truck:moveTo(x, 30)
      end
    end,
    ["an immovable body"] = function(world, rope)
      local truck = world:newBody(0, 0, { mass = math.huge })
      rope:attachAnchor(truck)
      return function(x)
        truck:moveTo(x, 0)
      end
    end,
  }
  for name, newTower in pairs(towers) do
    it("by " .. name .. " gives the load its speed, against its drag", function()
      local world = lariat.newWorld()
      local load = world:newBody(-100, 0, { mass = 3, damping = 2 })
      local rope = tie(load, origin)
      local tow = newTower(world, rope)
      for frame = 1, 60 do
        tow(2 * frame)
        assert.is_near(2 * frame - 100, load.x, 1e-6)
        world:update(1 / 60)
        assert.is_near(2 * frame - 100, load.x, 1e-6)
      end
      within(1e-6, 120, load.vx)
      within(0.01, 3 * 2 * 120, rope.tension)
    end)

    it("by " .. name .. " lowers a load smoothly", function()
      local world, bob, rope = physics.pendulum(100, -90)
      world.gravityX, world.gravityY = g, 0
      bob:moveTo(300, 0)
      rope.maxLength = 200
      bob:moveTo(300, 0)
      local tow = newTower(world, rope)
      for frame = 1, 90 do
        tow(frame)
        world:update(1 / 60)
        assert(frame < 30 or (math.abs(bob.vx - 60) < 1e-5 and math.abs(rope.tension - g) < 1e-3))
      end
    end)
  end

  it("by one jump of an end moves the load, and does not fling it", function()
    local world = lariat.newWorld()
    local load = world:newBody(-100, 0)
    tie(load, origin):moveAnchor(500, 0)
    run(world, 1)
    assert.is_near(400, load.x, 1e-6)
  end)

  it("stops at the limit when the load is blocked", function()
    local world = lariat.newWorld()
    world:newRectangle(-50, -105, 10, 100)
    world:newRectangle(-50, 5, 10, 100)
    local load = world:newBody(-100, 0)
    local rope = tie(load, origin)
    assert.is_near(50 - math.sqrt(39), rope:moveAnchor(500, 0), 1e-6)
    assert.are.equal(100, rope.tautLength)
  end)

  it("between two bodies keeps their momentum", function()
    local world = lariat.newWorld()
    local a, b = world:newBody(0, 0, { mass = 3 }), world:newBody(50, 0, { vx = 200, vy = 80 })
    tie(b, a, { maxLength = 100 })
    run(world, 5)
    assert.is_near(200, 3 * a.vx + b.vx, 1e-6)
    assert.is_near(80, 3 * a.vy + b.vy, 1e-6)
    assert.is_near(50 * 80, 3 * (a.x * a.vy - a.y * a.vx) + b.x * b.vy - b.y * b.vx, 1e-4)
  end)
end)

describe("a grapple's rope", function()
  it("follows a ray that only just misses a corner", function()
    local world = lariat.newWorld()
    local wall = world:newRectangle(400, 0, 32, 400)
    world:newRectangle(320, 200, 32, 32)
    world:newRectangle(320, 340, 32, 64)
    local player = world:newBody(160, 376.5)
    local hit, x, y = world:rayCast(player.x, player.y, 416, 184.5)
    assert.are.equal(wall, hit)
    local rope = world:newRope(x, y)
    assert.is_true(rope:attachHand(player))
    assert.are.near(300, rope.tautLength, 2)
  end)
end)
