-- Bungees, rods, grips and solid bodies together, with nothing to drive them, gain no energy.
local physics = require "tests.lua.support.physics"
local seeds = require "tests.lua.support.seeds"

local between, oneOf = seeds.between, seeds.oneOf

local function newBody(world, x, y)
  local radius, mass = oneOf({ 8, 12, 20 }), oneOf({ 1, 5, 70 })
  return world:newBody(x, y, { radius = radius, mass = mass, isSolid = math.random(2) == 1 })
end

---A tightrope or a swing, that a body may grip.
local function addRope(world, y)
  local rope = world:newRope(between(50, 300), y, { friction = oneOf({ 0, 0, 0.3 }) })
  local x = between(450, 750)
  if math.random(2) == 1 then
    rope:moveHand(x, y + between(-20, 20))
    rope.maxLength = rope.tautLength * between(1.01, 1.3)
  else
    rope:attachHand(newBody(world, x, y))
    rope.maxLength = rope.tautLength
  end
  if math.random(3) > 1 then
    local body = newBody(world, rope:getPointAt(between(0.2, 0.8) * rope.tautLength))
    rope:newGrip(body, { friction = oneOf({ 0, 500, math.huge }) })
  end
  return rope
end

local function gainsNoEnergy(configure)
  return function()
    seeds.each(12, {}, function()
      local world = physics.newWorld()
      world:newBoundary({ 0, 0, 800, 0, 800, 600, 0, 600 })
      configure(addRope(world, 110))
      configure(addRope(world, 190))
      world:newBody(between(100, 700), 40, { mass = 5, isSolid = true, vx = between(-400, 400) })
      local first, mass = physics.energy(world), 0
      for _, body in ipairs(world:getBodies()) do
        mass = mass + body.mass
      end
      physics.run(world, 3, function()
        local height = (physics.energy(world) - first) / (mass * physics.gravity)
        assert(height < 10, ("it gained enough to rise %g px"):format(height))
      end, oneOf({ 30, 60, 240 }))
    end)
  end
end

describe("ropes with grips, among solid bodies,", function()
  it("gain no energy as bungees", gainsNoEnergy(function(rope)
    rope.stiffness, rope.stretchDamping = oneOf({ 300, 3000, 1e5 }), oneOf({ 0, 0, 20 })
  end))

  it("gain no energy as rods", gainsNoEnergy(function(rope)
    rope.minLength = rope.tautLength * oneOf({ 0.8, 1 })
  end))
end)

physics.atEachRate("a zip line that stretches", function(rate)
  it("keeps its energy, with one tension on both sides of the trolley", function()
    local world = physics.newWorld()
    local rope = world:newRope(0, 0, { maxLength = 520, stiffness = 100 })
    rope:moveHand(500, 50)
    local body = world:newBody(100, 10)
    assert(rope:newGrip(body, { friction = 0 }))
    local first = physics.energy(world)
    physics.run(world, 3, function()
      local spring = 100 * math.max(rope.tautLength - 520, 0) ^ 2 / 2
      assert.is_near(first, physics.energy(world) + spring, 0.03 * 100 * physics.gravity)
    end, rate)
  end)
end)
