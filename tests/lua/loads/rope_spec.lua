-- Friction, rods and damped bungees against closed forms, at three frame rates.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"

local g, run, within, tie = physics.gravity, physics.run, physics.within, physics.tie
local origin = { x = 0, y = 0 }

---A load on the right and a mass of 1 on the left, on a rope that goes round a post at the origin.
local function capstan(turns, friction, mass)
  local world = physics.newWorld()
  local post = world:newCircle(0, 0, 28)
  -- At a whole number of turns the load is pulled upward.
  local way = turns % 1 == 0 and -1 or 1
  local hold = world:newBody(-30, 900)
  local load = world:newBody(30 * way, 900 * way, { mass = mass, gravityScale = way })
  local rope = world:newRope(hold.x, hold.y, { friction = friction })
  rope:attachAnchor(hold)
  for step = 0, turns * 8 do
    rope:moveHand(-60 * math.cos(step * math.pi / 4), -60 * math.sin(step * math.pi / 4))
  end
  assert(rope:attachHand(load))
  rope.maxLength = rope.tautLength
  within(1e-9, turns, rope:getWinding(post))
  return world, rope, hold, load, post
end

physics.atEachRate("a capstan", function(rate)
  for _, turns in ipairs({ 0.5, 1, 2.5, 5 }) do
    local ratio = math.exp(0.3 * 2 * math.pi * turns)

    it(("of %g turns holds 0.98 e^(μθ) with no creep"):format(turns), function()
      local world, rope, hold, _, post = capstan(turns, 0.3, 0.98 * ratio)
      run(world, 2, nil, rate)
      assert.is_near(900, hold.y, 1e-6)
      within(1e-6, 0.98 * ratio * g, rope.tension)
      local wrap = rope:getWraps()[1]
      within(1e-6, 900, wrap.distance)
      within(1e-6, rope.tension, wrap.tension)
      within(1e-6, 30 * g * (0.98 * ratio - 1), select(3, post:getForce()))
    end)

    it(("of %g turns slips above it"):format(turns), function()
      local world, _, hold = capstan(turns, 0.3, 1.5 * ratio)
      run(world, 1, nil, rate)
      within(1e-3, -g * 0.5 / 2.5, hold.vy)
    end)
  end

  it("that is ice is a pulley", function()
    local world, rope, hold, _, post = capstan(0.5, 5, 3)
    post.frictionScale = 0
    run(world, 0.5, nil, rate)
    within(1e-6, -g / 4, hold.vy)
    within(1e-6, 2 * rope.tension, select(2, post:getForce()))
  end)

  it("holds nothing while its rope is slack", function()
    local world, rope, hold, load = capstan(0.5, 1, 1)
    rope.maxLength = rope.maxLength + 1000
    run(world, 0.5, nil, rate)
    within(1e-4, g / 2, hold.vy)
    within(1e-4, g / 2, load.vy)
    assert.are.equal(0, rope.tension)
  end)
end)

physics.atEachRate("a rod", function(rate)
  it("keeps its length and its energy as it goes over the top", function()
    local world = physics.newWorld()
    local bob = world:newBody(1, -100)
    local rod = tie(bob, origin)
    rod.minLength = rod.maxLength
    local energy = physics.energy(world)
    run(world, 10, function()
      within(1e-8, rod.maxLength, rod.tautLength)
      assert.is_near(energy, physics.energy(world), 0.01 * 200 * g)
    end, rate)
  end)

  it("keeps its length while it wraps, and pushes along its end legs", function()
    local world = lariat.newWorld()
    local left, right = world:newBody(-30, 200, { vy = -100 }), world:newBody(30, 200, { mass = 3 })
    local rod = physics.pulley(left, right, 30)
    rod.minLength = rod.maxLength
    run(world, 2, function()
      within(1e-8, rod.maxLength, rod.tautLength)
    end, rate)
    within(1e-6, -25, left.vy)
    within(1e-6, 25, right.vy)
  end)
end)

physics.atEachRate("a damped bungee", function(rate)
  for _, ratio in ipairs({ 0.05, 0.3 }) do
    it(("has a damping ratio of %g"):format(ratio), function()
      local world, stiffness, mass = physics.newWorld(), 40, 2
      local rest = 100 + mass * g / stiffness
      local bob = world:newBody(0, rest + 20, { mass = mass })
      local damping = 2 * ratio * math.sqrt(stiffness * mass)
      tie(bob, origin, { stiffness = stiffness, stretchDamping = damping }).maxLength = 100
      local omega = math.sqrt(stiffness / mass)
      local ringing = omega * math.sqrt(1 - ratio ^ 2)
      run(world, 3, function(time)
        local phase = math.cos(ringing * time) + ratio * omega / ringing * math.sin(ringing * time)
        assert.is_near(rest + 20 * math.exp(-ratio * omega * time) * phase, bob.y, 0.03)
      end, rate)
    end)
  end

  it("never pushes", function()
    local world = lariat.newWorld()
    local bob = world:newBody(0, 150, { vy = -500 })
    local cord = tie(bob, origin, { stiffness = 1, stretchDamping = 50 })
    cord.maxLength = 100
    run(world, 0.2, nil, rate)
    assert.are.equal(-500, bob.vy)
  end)
end)
