-- A swing is the same in a frame that travels as in one at rest.
local lariat = require "lariat"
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

describe("a swing on a path of many wraps", function()
  -- With friction the whole path is modelled, and on ice that friction does nothing.
  local function swing(friction, speed)
    local world, points = lariat.newWorld(), {}
    for i = 1, 400 do
      points[2 * i - 1], points[2 * i] = 50 * math.cos(i * math.pi / 200), 50 * math.sin(i * math.pi / 200)
    end
    world:newPolygon(points, { frictionScale = 0 })
    local rope = world:newRope(0, -60, { friction = friction })
    for step = 0, 8 do
      rope:moveHand(200 * math.cos(step * math.pi / 2), 200 * math.sin(step * math.pi / 2))
    end
    local body = world:newBody(200, 0, { vy = speed })
    assert(rope:attachHand(body))
    rope.maxLength = rope.tautLength
    physics.run(world, 0.2, nil, 10)
    return body
  end

  it("is the same when only the last are modelled, also if it unwinds past them", function()
    for _, speed in ipairs({ 300, -300, -3000 }) do
      local whole, part = swing(1, speed), swing(0, speed)
      assert.is_near(0, physics.length(whole.x - part.x, whole.y - part.y), 1e-3)
    end
  end)
end)
