-- Scenes and measures for the tests of bodies.
local lariat = require "lariat"

local physics = { gravity = 980 }

function physics.newWorld()
  return lariat.newWorld(0, physics.gravity)
end

function physics.length(x, y)
  return math.sqrt(x * x + y * y)
end

function physics.speed(body)
  return physics.length(body.vx, body.vy)
end

---Checks a value to a share of the expected one.
function physics.within(share, expected, actual)
  assert(math.abs(actual - expected) <= share * math.abs(expected), ("expected %g, got %g"):format(expected, actual))
end

---Ties a body to a point or another body, with a rope that is just long enough unless the options say otherwise.
function physics.tie(body, from, options)
  local rope = body.world:newRope(from.x, from.y, options)
  assert(rope:attachHand(body))
  assert(type(from) == "table" or rope:attachAnchor(from))
  if rope.maxLength == math.huge then
    rope.maxLength = rope.tautLength
  end
  return rope
end

---Updates for a time at 60 or `rate` frames a second, and calls `each(time)` after every frame.
function physics.run(world, seconds, each, rate)
  rate = rate or 60
  for frame = 1, math.floor(seconds * rate + 0.5) do
    world:update(1 / rate)
    if each then
      each(frame / rate)
    end
  end
end

---Describes the same tests at three frame rates.
function physics.atEachRate(subject, tests)
  for _, rate in ipairs({ 30, 60, 240 }) do
    require("busted").describe(("at %d Hz, %s"):format(rate, subject), function()
      tests(rate)
    end)
  end
end

function physics.energy(world)
  local total = 0
  for _, body in ipairs(world:getBodies()) do
    if body.mass < math.huge then
      total = total + body.mass * (physics.speed(body) ^ 2 / 2 - world.gravityX * body.x - world.gravityY * body.y)
    end
  end
  return total
end

---A bob that hangs from the origin, at an angle to the left of straight down.
function physics.pendulum(length, degrees)
  local world, angle = physics.newWorld(), math.rad(degrees)
  local bob = world:newBody(-length * math.sin(angle), length * math.cos(angle))
  return world, bob, physics.tie(bob, { x = 0, y = 0 })
end

---A rope that runs from one body up over a disc at the origin and down to the other.
function physics.pulley(left, right, radius)
  left.world:newCircle(0, 0, radius - 2)
  local rope = left.world:newRope(left.x, left.y)
  assert(rope:attachAnchor(left))
  rope:moveHand(left.x, -2 * radius)
  rope:moveHand(right.x, -2 * radius)
  assert(rope:attachHand(right))
  rope.maxLength = rope.tautLength
  return rope
end

return physics
