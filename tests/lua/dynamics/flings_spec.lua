-- Lifts that carry anchors through ledges, and close on ropes and bodies.
local physics = require "tests.lua.support.physics"
local seeds = require "tests.lua.support.seeds"

local between, oneOf, length = seeds.between, seeds.oneOf, physics.length

local function newScene()
  local world, scene = physics.newWorld(), { lifts = {}, fastest = 0 }
  world:newBoundary({ -400, -400, 400, -400, 400, 300, -400, 300 })
  for _ = 1, math.random(2, 6) do
    world:newRectangle(math.random(-12, 8) * 16, math.random(-8, 10) * 16, 16 * math.random(6), 16 * math.random(2))
  end
  for _ = 1, math.random(2) do
    local lift = world:newRectangle(between(-150, 50), between(-100, 150), 96, 16)
    local speed, angle = oneOf({ 30, 60, 120 }), oneOf({ 0, math.pi / 2, math.pi / 2, between(0, math.pi) })
    speed = speed * oneOf({ -1, 1 })
    scene.lifts[lift] = { vx = speed * math.cos(angle), vy = speed * math.sin(angle), period = between(1, 3) }
    scene.lifts[#scene.lifts + 1] = lift
    scene.fastest = scene.fastest + math.abs(speed)
  end
  local winch, above = 0, nil
  for _ = 1, math.random(3) do
    local lift = oneOf(scene.lifts)
    local body = world:newBody(lift.x + between(-80, 80), lift.y + between(30, 120), {
      radius = oneOf({ 4, 8, 12 }),
      damping = oneOf({ 0, 0.5 }),
      friction = oneOf({ 0, 0.4, 1 }),
      isSolid = math.random(4) == 1,
    })
    local rope = world:newRope(lift.x + between(-48, 48), lift.y + 10, { reelMin = 30, radius = oneOf({ 0, 2 }) })
    rope:attachAnchor(above and math.random(2) == 1 and above or lift)
    if rope:attachHand(body) then
      rope.maxLength = rope.tautLength + oneOf({ 0, 20 })
      rope.reelSpeed = oneOf({ 0, 0, 0, -40 })
      winch = winch - rope.reelSpeed
    end
    above = body
  end
  scene.world, scene.fastest = world, scene.fastest + winch
  return scene
end

local function kineticEnergy(bodies)
  local sum = 0
  for _, body in ipairs(bodies) do
    sum = sum + physics.speed(body) ^ 2
  end
  return sum
end

describe("a body among lifts and ledges", function()
  it("gains no more speed in a frame than its movers, through a wedge, and gravity can give it", function()
    seeds.each(40, {}, function()
      local scene, rate = newScene(), oneOf({ 30, 60, 60, 240 })
      local world, bodies = scene.world, scene.world:getBodies()
      for frame = 1, 3 * rate do
        local before = math.sqrt(kineticEnergy(bodies))
        for _, lift in ipairs(scene.lifts) do
          local way = scene.lifts[lift]
          local step = (frame / rate // way.period % 2 == 0 and 1 or -1) / rate
          lift:moveTo(lift.x + way.vx * step, lift.y + way.vy * step)
        end
        world:update(1 / rate)
        local most = before + math.sqrt(#bodies) * (5 * scene.fastest + physics.gravity / rate)
        local speed = math.sqrt(kineticEnergy(bodies))
        assert(speed <= most, ("frame %d: from %.0f to %.0f px/s"):format(frame, before, speed))
      end
    end)
  end)

  it("jumps only when it is crushed, and is otherwise taken up smoothly", function()
    seeds.each(40, {}, function()
      local scene, rate = newScene(), oneOf({ 30, 60, 60, 240 })
      local world, bodies = scene.world, scene.world:getBodies()
      for frame = 1, 3 * rate do
        local places, speed = {}, math.sqrt(kineticEnergy(bodies))
        for i, body in ipairs(bodies) do
          local isAtLift = false
          for _, found in ipairs(world:queryCircle(body.x, body.y, body.radius + 2 * scene.fastest / rate)) do
            isAtLift = isAtLift or scene.lifts[found] ~= nil
          end
          places[i] = not isAtLift and { body.x, body.y }
        end
        for _, lift in ipairs(scene.lifts) do
          local way = scene.lifts[lift]
          local step = (frame / rate // way.period % 2 == 0 and 1 or -1) / rate
          lift:moveTo(lift.x + way.vx * step, lift.y + way.vy * step)
        end
        world:update(1 / rate)
        local most = (math.max(speed, math.sqrt(kineticEnergy(bodies))) + 10 * scene.fastest + 300) / rate
        for i, body in ipairs(bodies) do
          local jump = places[i] and length(body.x - places[i][1], body.y - places[i][2]) or 0
          assert(jump <= most, ("frame %d: a jump of %.1f px, past %.1f"):format(frame, jump, most))
        end
      end
    end)
  end)
end)

describe("a rope that a snag has left too long", function()
  it("reports tension, and then takes its body up at a walk", function()
    local world = physics.newWorld()
    local shelf = world:newPolygon({ -100, 100, -3, 100, -3, 110, -100, 110 })
    world:newPolygon({ 3, 100, 100, 100, 100, 110, 3, 110 })
    local body = world:newBody(0, 120)
    local rope = physics.tie(body, { x = 0, y = 0 })
    rope.maxLength = 40
    physics.run(world, 0.5)
    assert(rope.tautLength > 110 and rope.tension > physics.gravity)
    shelf:destroy()
    local y = body.y
    physics.run(world, 1, function()
      assert(y - body.y <= 150 / 60 + 1e-6 and physics.speed(body) < 150)
      y = body.y
    end)
    assert(rope.tautLength <= 40 + 1e-6)
  end)
end)
