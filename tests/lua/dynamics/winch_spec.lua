-- A winch gets a body over any lip.
local physics = require "tests.lua.support.physics"
local seeds = require "tests.lua.support.seeds"

local between, oneOf = seeds.between, seeds.oneOf

---Each makes ground whose top is y = 0, and ends at x = 0.
local lips = {
  function(world)
    world:newRectangle(-900, 0, 900, 400)
  end,
  function(world) -- a thin shelf
    world:newRectangle(-900, 0, 900, between(1, 20))
  end,
  function(world) -- an overhang
    world:newPolygon({ -900, 0, 0, 0, -between(20, 300), 400, -900, 400 })
  end,
  function(world)
    local radius = between(1, 30)
    world:newCapsule(-900, radius, -radius, radius, radius)
  end,
  function(world)
    local tiles = world:newTiles(-896, 0, 56, 25, 16, 16)
    tiles:fill(0, 0, 2000)
  end,
}

describe("a winch", function()
  it("gets a body over a lip for any radius, friction, speed and frame rate", function()
    seeds.each(100, { 226, 343 }, function(seed)
      local world, radius = physics.newWorld(), oneOf({ 1, 4, 8, 12, 30, between(2, 40) })
      lips[seed % #lips + 1](world)
      local body = world:newBody(radius + 2, 100, { radius = radius, friction = oneOf({ 0, 0.2, 0.5, 1, 3, 50 }) })
      local height = oneOf({ 2, radius + 2, 40 })
      local rope = world:newRope(-200, -height, { reelMin = 80, radius = oneOf({ 0, 2 }) })
      rope:moveHand(body.x + 10, -height - 10)
      assert(rope:attachHand(body))
      local speed, rate = oneOf({ 40, 100, 400, 1500 }), oneOf({ 30, 60, 144, 240 })
      rope.maxLength, rope.reelSpeed = rope.tautLength, -speed
      physics.run(world, (rope.maxLength - 80) / speed + 0.5, nil, rate)
      local scene = ("lip %d, radii %g and %g, friction %g, %g px/s"):format(
        seed % #lips + 1, radius, rope.radius, body.friction, speed)
      assert(rope.maxLength < 80.001, ("%s: it stopped at %g, %g"):format(scene, body.x, body.y))
    end)
  end)
end)

physics.atEachRate("a body that is hauled over a square ledge", function(rate)
  for _, isClimbing in ipairs({ false, true }) do
    it("is not thrown into the air by " .. (isClimbing and "its climb" or "a winch"), function()
      local world = physics.newWorld()
      lips[1](world)
      local body, rope = world:newBody(12, 100, { radius = 12 }), world:newRope(-800, -2)
      rope:moveHand(12, -2)
      if isClimbing then
        rope:moveHand(12, 300)
        assert(rope:newGrip(body, { slideSpeed = -120 }))
      else
        assert(rope:attachHand(body))
        rope.maxLength, rope.reelSpeed = rope.tautLength, -120
      end
      physics.run(world, 2, function()
        assert.is_true(body.y > -12 - (1.5 * 120) ^ 2 / (2 * physics.gravity))
      end, rate)
      assert.is_true(body.x < -100)
    end)
  end
end)
