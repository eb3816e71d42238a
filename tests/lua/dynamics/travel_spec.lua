-- A swing is the same in a frame that travels as in one at rest.
local physics = require "tests.lua.support.physics"
local seeds = require "tests.lua.support.seeds"

local between, oneOf = seeds.between, seeds.oneOf

---Each builds a swing about the origin. Returns its rope, and the obstacles that travel with it.
local setUps = {
  function(world, body) -- a free anchor, over a floor that the swing never touches
    local rope = physics.tie(body, { x = 0, y = 0 })
    world:newRectangle(-1e4, rope.maxLength + body.radius + 2, 2e4, 20)
    return rope, {}
  end,
  function(world, body) -- a drum
    local drum = world:newCircle(0, 0, between(10, 40))
    local rope = world:newRope(0, -drum.radius - 2)
    rope:attachAnchor(drum)
    rope:moveHand(60, -60)
    assert(rope:attachHand(body))
    return rope, { drum }
  end,
  function(world, body) -- a beam, with a peg that the rope catches in each swing
    local beam, peg = world:newRectangle(-20, -22, 40, 20), world:newCircle(-8, 50, between(0, 6))
    local rope = physics.tie(body, { x = 0, y = 0 })
    rope:attachAnchor(beam)
    return rope, { beam, peg }
  end,
  function(world, body) -- a square post
    local post = world:newRectangle(-15, -15, 30, 30)
    local rope = world:newRope(0, -17)
    rope:attachAnchor(post)
    rope:moveHand(60, -60)
    assert(rope:attachHand(body))
    return rope, { post }
  end,
}

physics.atEachRate("a travelling swing", function(rate)
  it("keeps within 1% of its energy for 10 s", function()
    seeds.each(8, {}, function(seed)
      local world, setUp = physics.newWorld(), setUps[seed % #setUps + 1]
      local body = world:newBody(between(90, 150), between(130, 200))
      local rope, carried = setUp(world, body)
      local vx, vy = oneOf({ -1, 1 }) * between(60, 900), #carried > 0 and between(-300, 300) or 0
      rope.maxLength = rope.tautLength
      local lowest, energies = 0, {}
      for frame = 0, 10 * rate do
        for _, obstacle in ipairs(carried) do
          obstacle:moveTo(obstacle.x + vx / rate, obstacle.y + vy / rate)
        end
        if #carried == 0 then
          rope:moveAnchor(rope.anchorX + vx / rate, 0)
        end
        if frame == 0 then -- the first move of an end is a jump
          world:update(1e-4)
          body:reset(body.x, body.y)
          body.vx, body.vy = vx, vy
        else
          world:update(1 / rate)
          local depth = body.y - rope.anchorY
          energies[frame] = ((body.vx - vx) ^ 2 + (body.vy - vy) ^ 2) / 2 - physics.gravity * depth
          lowest = math.max(lowest, depth)
        end
      end
      local first = energies[rate // 2]
      for frame = rate // 2, #energies do
        local share = (energies[frame] - first) / (first + physics.gravity * lowest)
        assert(math.abs(share) < 0.01, ("off by %.2f%% at %.1f s"):format(100 * share, frame / rate))
      end
    end)
  end)
end)
