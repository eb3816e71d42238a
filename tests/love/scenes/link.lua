-- Ropes on love.physics bodies, against closed forms. A scene reports each figure with the most that it may be.
local Rig = require "rig"
local P, G, percent, report = love.physics, Rig.G, Rig.percent, Rig.report
local abs, cos, max, pi, sin, sqrt = math.abs, math.cos, math.max, math.pi, math.sin, math.sqrt

local scenes = { seedCount = 100 }

---Swings for 30 s. Returns the period, and the energy gained over the last 3 s.
local function swing(rig, body)
  local x, first, last, count, start, gain = body:getX(), nil, nil, -1, rig:energy(), 0
  rig:run(1800, function(frame)
    if x > 0 and body:getX() <= 0 then
      last, count = (frame - 1 + x / (x - body:getX())) / 60, count + 1
      first = first or last
    end
    x, gain = body:getX(), gain + (frame > 1620 and (rig:energy() - start) / 180 or 0)
  end)
  return (last - first) / count, gain
end

function scenes.swings()
  local rig = Rig.new()
  local ball = rig:ball(200 * sin(pi / 3), 100, 8, 1)
  rig:rope({ 0, 0 }, {}, { ball })
  local a, b = 1, cos(pi / 6)
  for _ = 1, 9 do
    a, b = (a + b) / 2, sqrt(a * b)
  end
  local period, gain = swing(rig, ball)
  report("ball's period, %", percent(period, 2 * pi * sqrt(200 / G) / a), 0.5)
  report("ball's energy, %", gain / G, 2)

  -- A box on a rope is a double pendulum. This is its slower mode.
  local length, arm, gyration = 100, sqrt(30 ^ 2 + 20 ^ 2), (60 ^ 2 + 40 ^ 2) / 12
  local sum = gyration + arm * arm + length * arm
  local rate = G * (sum - sqrt(sum * sum - 4 * length * gyration * arm)) / (2 * length * gyration)
  local function hangBox(angle, tilt)
    rig = Rig.new()
    local x, y = length * sin(angle) + arm * sin(tilt), length * cos(angle) + arm * cos(tilt)
    local box = rig:box(x, y, 60, 40, 1, math.atan2(30, 20) - tilt)
    rig:rope({ 0, 0 }, {}, { box, -30, -20 })
    return swing(rig, box)
  end
  report("box's period, %", percent(hangBox(0.03, 0.03 * (G - rate * length) / (rate * arm)), 2 * pi / sqrt(rate)), 0.5)
  report("box's energy, %", select(2, hangBox(0.7, 0)) / (G * (1 - cos(0.7))), 2)
  report("box's stretch", rig.stretch, 0.5)
end

local function atwood(left, right, friction, wheelMass, radius)
  local rig = Rig.new()
  local wheel, x = rig:ball(0, 0, 40, wheelMass), 40 + (radius or 2)
  if wheelMass then
    P.newRevoluteJoint(rig.ground, wheel, 0, 0)
  end
  local a, b = rig:ball(-x, 400, 8, left), rig:ball(x, 200, 8, right)
  return rig, b, rig:rope({ a }, { -x, -60, x, -60 }, { b }, { friction = friction, radius = radius }), wheel
end

function scenes.pulleys()
  local rig, load, rope = atwood(2, 3)
  report("Atwood, %", percent(rig:acceleration(load), G / 5), 1)
  report("its tension, %", percent(rope.tension, 2.4 * G), 1)

  for _, radius in ipairs({ 0, 3 }) do
    local _, wheel
    rig, load, _, wheel = atwood(2, 3, 1, 4, radius)
    report("heavy wheel, %", percent(rig:acceleration(load), G / (5 + 2 * (40 / (40 + radius)) ^ 2)), 1)
    report("its slip, %", percent(wheel:getAngularVelocity() * (40 + radius), select(2, load:getLinearVelocity())), 0.1)
  end

  local grip = math.exp(0.3 * pi)
  rig, load = atwood(1, 4, 0.3)
  report("slipping capstan, %", percent(rig:acceleration(load), G * (4 - grip) / (4 + grip)), 1)
  rig, load = atwood(1, 0.98 * grip, 0.3)
  rig:run(300)
  report("holding capstan's creep", load:getY() - 200, 0.1)

  rig = Rig.new()
  rig:ball(0, 300, 20, 10)
  rig:ball(40, 0, 20)
  load = rig:ball(60, 100, 5, 7)
  rig:rope({ -20, 0 }, { -20, 340, 20, 340, 20, -40, 60, -40 }, { load })
  report("2:1, %", percent(rig:acceleration(load), G * 2 / 9.5), 1)

  rig = Rig.new()
  rig:add(40, 300, 20, P.newCircleShape(-40, 0, 20), P.newCircleShape(40, 0, 20))
  rig:ball(40, 0, 20)
  rig:ball(120, 0, 20)
  load = rig:ball(140, 100, 5, 7)
  rig:rope({ -20, 0 }, { -20, 340, 20, 340, 20, -40, 60, -40, 60, 340, 100, 340, 100, -40, 140, -40 }, { load })
  report("4:1, %", percent(rig:acceleration(load), G * 2 / 8.25), 1)
end

---Each hangs a load of 1000 at (0, 380) from a block of 1 at (0, 300).
local JOINTS = {
  { "revolute", function(a, b) P.newRevoluteJoint(a, b, 0, 300) end },
  { "weld", function(a, b) P.newWeldJoint(a, b, 0, 330) end },
  { "distance", function(a, b) P.newDistanceJoint(a, b, 0, 300, 0, 360) end },
  { "rope", function(a, b) P.newRopeJoint(a, b, 0, 300, 0, 360, 60) end },
  { "prismatic", function(a, b) P.newPrismaticJoint(a, b, 0, 380, 0, 1):setLimits(-10, 0) end },
  { "wheel", function(a, b) P.newWheelJoint(b, a, 0, 300, 0, 1):setSpringFrequency(100) end },
  { "friction", function(a, b) P.newFrictionJoint(a, b, 0, 300):setMaxForce(1e7) end },
  { "motor", function(a, b) P.newMotorJoint(a, b):setMaxForce(1e7) end },
  { "pulley", function(a, b) P.newPulleyJoint(a, b, 0, 600, 0, 340, 0, 300, 0, 380, 1, false) end },
  { "gear", function(a, b, ground)
    local first, second = P.newPrismaticJoint(ground, a, 0, 300, 0, 1), P.newPrismaticJoint(ground, b, 0, 380, 0, 1)
    first:setLimitsEnabled(false)
    second:setLimitsEnabled(false)
    P.newGearJoint(first, second, -1)
  end },
}

function scenes.ratios()
  local rig = Rig.new()
  local light, heavy = rig:ball(50, 86.6, 5, 1), rig:ball(100, 173.2, 10, 1000)
  rig:rope({ 0, 0 }, {}, { light })
  rig:rope({ light }, {}, { heavy })
  rig:run(600)
  report("1000:1 swinging, stretch", rig.stretch, 0.5)
  rig = Rig.new()
  light, heavy = rig:ball(0, 100, 5, 1), rig:box(0, 140, 40, 40, 1000)
  local hinge, hoist = P.newRevoluteJoint(light, heavy, 0, 100), rig:rope({ 0, 0 }, {}, { light })
  heavy:setLinearVelocity(40, 0)
  rig:damp(4)
  rig:run(300)
  report("1000:1 hinged and swung, stretch", rig.stretch, 0.5)
  report("its jitter", rig:watch(60, hoist), 0.1)
  rig:damp(0)
  rig:run(60)
  report("its reaction force, %", percent(-select(2, hinge:getReactionForce(60)), 1000 * G), 1)

  for _, joint in ipairs(JOINTS) do
    rig = Rig.new()
    local block, load = rig:ball(0, 300, 20, 1), rig:box(0, 380, 40, 40, 1000)
    joint[2](block, load, rig.ground)
    local rope = rig:rope({ -20, 0 }, { -20, 340, 20, 340 }, { 20, 0 })
    rig:run(120)
    local speed, least, greatest = rig:watch(120, rope)
    report(joint[1] .. ", stretch", rig.stretch, 0.5)
    report(joint[1] .. ", jitter", speed, 0.1)
    report(joint[1] .. ", tension, %", max(abs(percent(least, 500.5 * G)), abs(percent(greatest, 500.5 * G))), 1)
  end
end

function scenes.mouse()
  local rig = Rig.new()
  local load = rig:ball(0, 300, 20, 1)
  local joint, rope = P.newMouseJoint(load, 0, 300), rig:rope({ 0, 0 }, {}, { load })
  joint:setMaxForce(1000 * G)
  joint:setTarget(0, 2000)
  rig:run(120)
  report("mouse, stretch", rig.stretch, 0.5)
  report("mouse, jitter", rig:watch(60, rope), 0.1)
end

function scenes.crates()
  local rig = Rig.new()
  rig:box(0, 120, 2000, 200)
  rig:box(200, -100, 40, 180)
  local crate = rig:box(0, -0.45, 60, 40, 10)
  rig:run(10)
  local rope = rig:rope({ 600, -0.45 }, {}, { crate, 30, 0 }, { reelSpeed = -60, reelForce = 20000 })
  rig:run(60)
  local _, least, greatest = rig:watch(60, rope)
  report("dragged, tension off μmg, %", max(abs(percent(least, 5 * G)), abs(percent(greatest, 5 * G))), 1)
  report("dragged, speed, %", percent(crate:getLinearVelocity(), 60), 1)
  rig:run(120)
  local speed
  speed, least, greatest = rig:watch(120, rope)
  report("jammed, tension off reelForce, %", max(abs(percent(least, 2e4)), abs(percent(greatest, 2e4))), 1)
  report("jammed, jitter", speed, 1)
  report("jammed, stretch", rig.stretch, 0.5)

  local miss, stretch, turns = 0, 0, math.huge
  for seed = 1, 5 do
    rig = Rig.new()
    select(2, rig:box(0, 70, 8000, 100)):setFriction(3)
    crate = rig:box(0, -0.45, 40, 40, 10)
    rope = rig:rope({ 1500, -100 * seed }, { -40, -60 }, { crate, -20, -20 }, { reelSpeed = -200, reelForce = 1e5 })
    crate:setAngularVelocity(seed * 8)
    crate:setLinearVelocity(0, -300)
    local turned = 0
    rig:run(300, function()
      local x, y = crate:getWorldPoint(-20, -20)
      miss, turned = max(miss, sqrt((x - rope.handX) ^ 2 + (y - rope.handY) ^ 2)), max(turned, abs(crate:getAngle()))
    end)
    stretch, turns = max(stretch, rig.stretch), math.min(turns, turned)
  end
  assert(turns > 1)
  report("tumbling, the tie's miss", miss, 0.5)
  report("tumbling, stretch", stretch, 2)
end

---69 kg, with a hand of 0.4 at (x, y).
local function ragdoll(x, y)
  local rig = Rig.new()
  local function part(partX, partY, width, height, mass, parent, jointX, jointY)
    local body, fixture = rig:box(x + partX, y + partY, width, height, mass)
    fixture:setGroupIndex(-1)
    if parent then
      P.newRevoluteJoint(parent, body, x + jointX, y + jointY)
    end
    return body
  end
  local hand = part(0, 4, 6, 8, 0.4)
  local trunk = part(12, 82, 24, 52, 35, part(0, 44, 8, 24, 2, part(0, 20, 6, 24, 1.2, hand, 0, 8), 0, 32), 0, 56)
  part(12, 46, 16, 18, 5, trunk, 12, 56)
  part(24, 92, 6, 24, 1.6, part(24, 68, 8, 24, 2, trunk, 24, 56), 24, 80)
  for _, side in ipairs({ 5, 19 }) do
    part(side, 156, 8, 32, 4, part(side, 124, 10, 32, 7, trunk, side, 108), side, 140)
  end
  return rig, rig:rope({ 0, 0 }, {}, { hand, 0, -4 })
end

function scenes.ragdolls()
  local rig, rope = ragdoll(0, 150)
  rig:damp(2)
  rig:run(600)
  report("hanging, stretch", rig.stretch, 0.5)
  report("hanging, jitter", rig:watch(60, rope), 0.1)
  -- The last one whips its hand.
  for _, start in ipairs({ { 90, 60 }, { -40, 20 }, { 120, -30 }, { 96.71, -34.22, 201.55 } }) do
    rig, rope = ragdoll(start[1], start[2])
    rope.maxLength = start[3] or 150
    local energy = rig:energy()
    rig:run(400)
    report("dropped, stretch", rig.stretch, 2)
    report("dropped, energy gained", max(rig:energy() - energy, 0), 0)
  end
end

---The turns round each body of the loop that the rope makes with a line far above.
local function windings(rope, bodies)
  local points, list = rope:getNodes(), {}
  for _, value in ipairs({ points[#points - 1], -9000, points[1], -9000, points[1], points[2] }) do
    points[#points + 1] = value
  end
  for i, body in ipairs(bodies) do
    local angle, x, y = 0, body:getPosition()
    for k = 1, #points - 2, 2 do
      local ax, ay, bx, by = points[k] - x, points[k + 1] - y, points[k + 2] - x, points[k + 3] - y
      angle = angle + math.atan2(ax * by - ay * bx, ax * bx + ay * by)
    end
    list[i] = math.floor(angle / 2 / pi + 0.5) + 0
  end
  return table.concat(list, " ")
end

---`try(random, force)` returns a rig that has run, and whether it lost a body.
local function overSeeds(name, try)
  for _, force in ipairs({ 1, 10 }) do
    local lost, flung, stretch = 0, 0, 0
    for seed = 1, scenes.seedCount do
      local rig, isLost, speed = try(love.math.newRandomGenerator(seed), force)
      lost, flung, stretch = lost + (isLost and 1 or 0), flung + (speed > 1000 and 1 or 0), max(stretch, rig.stretch)
    end
    report(("%s at %dx, lost"):format(name, force), lost, 0)
    report(("%s at %dx, flung"):format(name, force), flung, 0)
    report(("%s at %dx, stretch"):format(name, force), stretch, 8)
  end
end

function scenes.lassos()
  overSeeds("lasso", function(random, force)
    local rig = Rig.new(0)
    for i = 1, 3 do
      local angle, width, height = i * 2 * pi / 3 + 0.6 * random:random(), random:random(30, 50), random:random(30, 50)
      rig:box(75 * cos(angle), 75 * sin(angle), width, height, random:random(10), 3 * random:random())
    end
    rig:damp(2)
    local rope = rig:rope({ -400, -150 }, { 150, -150, 150, 150, -150, 150, -150, -150 }, { 400, -150 },
      { reelSpeed = -150, reelForce = 2e4 * force })
    local before = windings(rope, rig.bodies)
    local speed = rig:watch(270, rope)
    return rig, windings(rope, rig.bodies) ~= before, speed
  end)
end

function scenes.slings()
  overSeeds("sling", function(random, force)
    local rig = Rig.new()
    rig:box(0, 50, 2000, 100)
    rig:box(-110, -400, 100, 800)
    rig:box(110, -400, 100, 800)
    for i = 1, 6 do
      local x, y = (i % 2 * 2 - 1) * 22 + 6 * random:random(), -60 * i
      rig:add(x, y, 5, i % 3 == 0 and P.newCircleShape(20) or P.newRectangleShape(30, 36)):setAngle(random:random())
    end
    local rope = rig:rope({ -55, -700 }, { -55, -4, 55, -4 }, { 55, -700 }, { maxLength = 4000 })
    rig:run(90)
    rope.maxLength, rope.reelSpeed, rope.reelForce = rope.tautLength, -150, 1e5 * force
    local speed, isLost = rig:watch(90, rope), false
    for _, body in ipairs(rig.bodies) do
      isLost = isLost or body:getY() > -60
    end
    return rig, isLost, speed
  end)
end

function scenes.frames()
  local function play(nextFrame)
    local rig, steps = Rig.new(), 0
    local crate = rig:box(150, 40, 60, 40, 3)
    rig:ball(20, 90, 10)
    rig:rope({ 0, 0 }, {}, { crate, -30, -20 })
    local result
    function rig.link.onStep()
      steps, result = steps + 1, steps == 240 and { crate:getTransform() } or result
      crate:applyForce(500, 0)
    end
    while not result do
      rig.link:update(nextFrame())
    end
    return result[1] + result[2] + result[3]
  end
  local random = love.math.newRandomGenerator(1)
  local uneven = play(function() return (1 + 3 * random:random()) / 120 end)
  report("uneven frames, difference", uneven - play(function() return 1 / 60 end), 0)
end

return scenes
