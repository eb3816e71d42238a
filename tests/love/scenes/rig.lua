-- Builds the scenes of link.lua.
local lariat = require "lariat"
local P = love.physics

local Rig = { G = 980 }
Rig.__index = Rig

function Rig.report(name, value, limit)
  print(("%s %s: %.4g, at most %g"):format(math.abs(value) <= limit and "ok" or "FAILED", name, value, limit))
end

function Rig.percent(value, exact)
  return (value / exact - 1) * 100
end

function Rig.new(gravity, options)
  local self = setmetatable({ gravity = gravity or Rig.G, bodies = {}, ropes = {}, stretch = 0, time = 0 }, Rig)
  self.physics, self.world = P.newWorld(0, self.gravity), lariat.newWorld(0, self.gravity)
  self.link, self.ground = self.world:linkPhysics(self.physics, options), P.newBody(self.physics)
  return self
end

---With no mass it is static. Returns the body and its fixture.
function Rig:add(x, y, mass, ...)
  local body, fixture = P.newBody(self.physics, x, y, mass and "dynamic" or "static"), nil
  for _, shape in ipairs({ ... }) do
    fixture = P.newFixture(body, shape)
    fixture:setFriction(0.5)
  end
  if mass then
    local density = mass / body:getMass()
    for _, part in ipairs(body:getFixtures()) do
      part:setDensity(density)
    end
    body:resetMassData()
    self.bodies[#self.bodies + 1] = body
  end
  return body, fixture
end

function Rig:ball(x, y, radius, mass)
  return self:add(x, y, mass, P.newCircleShape(radius))
end

function Rig:box(x, y, width, height, mass, angle)
  local body, fixture = self:add(x, y, mass, P.newRectangleShape(width, height))
  body:setAngle(angle or 0)
  return body, fixture
end

---An end is { x, y }, or { body [, x, y] } in the body's own frame. The rope is led through `way`, and is taut.
function Rig:rope(anchor, way, hand, fields)
  local function placeOf(tip)
    if type(tip[1]) == "number" then
      return tip[1], tip[2]
    end
    return tip[1]:getWorldPoint(tip[2] or 0, tip[3] or 0)
  end
  local x, y = placeOf(anchor)
  local rope = self.world:newRope(x, y, { radius = fields and fields.radius })
  if type(anchor[1]) ~= "number" then
    assert(rope:attachAnchor(anchor[1], x, y))
  end
  for i = 1, #way, 2 do
    rope:moveHand(way[i], way[i + 1])
  end
  if type(hand[1]) == "number" then
    rope:moveHand(hand[1], hand[2])
    rope:moveHand(hand[1], hand[2]) -- a move that slides falls a little short
  else
    assert(rope:attachHand(hand[1], placeOf(hand)))
  end
  rope.maxLength = rope.tautLength
  rope.deployed = 0
  for name, value in pairs(fields or {}) do
    if name ~= "radius" then
      rope[name] = value
    end
  end
  self.ropes[#self.ropes + 1] = rope
  return rope
end

function Rig:run(frames, each)
  for frame = 1, frames do
    self.link:update(1 / 60)
    self.time = self.time + 1 / 60
    for _, rope in ipairs(self.ropes) do
      self.stretch = math.max(self.stretch, rope.tautLength - rope.maxLength)
    end
    if each then
      each(frame)
    end
  end
end

function Rig:topSpeed()
  local speed = 0
  for _, body in ipairs(self.bodies) do
    local x, y = body:getLinearVelocity()
    speed = math.max(speed, math.sqrt(x * x + y * y))
  end
  return speed
end

---A step's velocity is that of half a step ago, so the height is taken then too.
function Rig:energy()
  local energy = 0
  for _, body in ipairs(self.bodies) do
    local vx, vy = body:getLinearVelocity()
    local y = select(2, body:getWorldCenter()) - (self.time > 0 and vy / 120 or 0)
    energy = energy + body:getMass() * ((vx * vx + vy * vy) / 2 - self.gravity * y)
      + body:getInertia() * body:getAngularVelocity() ^ 2 / 2
  end
  return energy
end

---Downward.
function Rig:acceleration(body)
  self:run(6)
  local _, before = body:getLinearVelocity()
  self:run(30)
  return (select(2, body:getLinearVelocity()) - before) * 2
end

---The top speed of any body, and the least and the greatest tension.
function Rig:watch(frames, rope)
  local speed, least, greatest = 0, math.huge, 0
  self:run(frames, function()
    speed, least = math.max(speed, self:topSpeed()), math.min(least, rope.tension)
    greatest = math.max(greatest, rope.tension)
  end)
  return speed, least, greatest
end

function Rig:damp(rate)
  for _, body in ipairs(self.bodies) do
    body:setLinearDamping(rate)
    body:setAngularDamping(rate)
  end
end

return Rig
