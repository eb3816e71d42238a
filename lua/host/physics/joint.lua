-- Joints.

local check = require "host.check"
local class = require "host.physics.class"
local native = require "host.physics.native"

local joint = { constructors = {} }
local constructors = joint.constructors

---@class host.physics.Joint: host.physics.State
---@field world host.physics.World
---@field kind string
---@field a host.physics.Body?
---@field b host.physics.Body
---@field frequency number of its spring, in Hz
---@field dampingRatio number
---@field gears table<host.physics.Joint, true> those that it drives
---@field geared host.physics.Joint[]? the two joints of a gear
local Joint = {}

function Joint:getType()
  return self.kind
end

function Joint:getBodies()
  if self.a then
    return self.a.object, self.b.object
  end
  return self.b.object, nil
end

---A gear joint goes with either of its joints, whose bodies it would go on using.
---@param self host.physics.Joint
function joint.destroy(self)
  for _, address in ipairs(next(self.gears) and native.listJoints(self.world.object) or {}) do
    if self.gears[self.world.members[address]] then
      joint.destroy(self.world.members[address])
    end
  end
  for _, geared in ipairs(self.geared or {}) do
    geared.gears[self] = nil
  end
  native.destroyJoint(self.object)
  self.world.springs[self] = nil
  class.forget(self)
end

Joint.destroy = class.afterStep(joint.destroy)

---@param self host.physics.Joint
---@param frequency number
---@param dampingRatio number
local function tune(self, frequency, dampingRatio)
  if self.kind == "mouse" and frequency <= 0 then
    check.raise("MouseJoint frequency must be a positive number.")
  end
  native.tuneSpring(self.object, math.max(frequency, 0), dampingRatio)
  self.frequency, self.dampingRatio, self.world.springs[self] = frequency, dampingRatio, frequency > 0 or nil
end

---@param word string that LÖVE puts in the names
---@return table<string, function>
local function springMethods(word)
  return {
    ["get" .. word .. "Frequency"] = function(self)
      return self.frequency
    end,
    ["set" .. word .. "Frequency"] = function(self, frequency)
      tune(self, check.finite(frequency, "frequency"), self.dampingRatio)
    end,
    ["get" .. word .. "DampingRatio"] = function(self)
      return self.dampingRatio
    end,
    ["set" .. word .. "DampingRatio"] = function(self, ratio)
      tune(self, self.frequency, check.finite(ratio, "ratio"))
    end,
  }
end

local Gear = {}

---@param self host.physics.Joint
---@return any, any
function Gear.getJoints(self)
  return self.geared[1].object, self.geared[2].object
end

local Spring, TYPES = springMethods(""), {}
local OWN_METHODS = {
  Distance = Spring, Friction = {}, Gear = Gear, Motor = {}, Mouse = Spring, Prismatic = {}, Pulley = {},
  Revolute = {}, Rope = {}, Weld = Spring, Wheel = springMethods("Spring"),
}
for name, methods in pairs(OWN_METHODS) do
  TYPES[name] = class.new(name .. "Joint", "Joint", class.member, Joint, methods)
end

---@param name string
---@param a host.physics.Body? the ground by default
---@param b host.physics.Body
---@param collides any
---@param ... any
---@return host.physics.Joint
local function new(name, a, b, collides, ...)
  local world = b.world
  if a == b or a and a.world ~= world then
    check.raise("A joint needs two different bodies of one World.")
  end
  local address = native["new" .. name .. "Joint"](a and a.object or world.ground, b.object, collides == true, ...)
  local self = { world = world, kind = name:lower(), a = a, b = b, frequency = 0, dampingRatio = 0, gears = {} }
  world.members[address] = class.wrap(TYPES[name], address, self)
  return self
end

---@param name string
---@param first any
---@param second any
---@param collides any
---@param numbers any[]
---@param count integer how many of the numbers must be there
---@return host.physics.Joint
local function join(name, first, second, collides, numbers, count)
  local a, b = class.check(first, "Body", "body1"), class.check(second, "Body", "body2")
  for i = 1, count do
    numbers[i] = check.number(numbers[i], i % 2 == 1 and "x" or "y")
  end
  return new(name, a, b, collides, table.unpack(numbers, 1, count + 1))
end

---These take one anchor or two, then any axis, whether the bodies collide, and a reference angle.
for name, count in pairs({ Friction = 4, Revolute = 4, Weld = 4, Prismatic = 6, Wheel = 6 }) do
  constructors["new" .. name .. "Joint"] = function(first, second, ...)
    local numbers = { ... }
    if select("#", ...) < count then
      numbers = { numbers[1], numbers[2], ... }
    end
    local collides = numbers[count + 1]
    numbers[count + 1] = numbers[count + 2]
    local self = join(name, first, second, collides, numbers, count)
    if name == "Wheel" then
      tune(self, 2, 0.7)
    end
    return self.object
  end
end

function constructors.newDistanceJoint(first, second, x1, y1, x2, y2, collides)
  return join("Distance", first, second, collides, { x1, y1, x2, y2 }, 4).object
end

function constructors.newRopeJoint(first, second, x1, y1, x2, y2, maxLength, collides)
  maxLength = math.max(check.number(maxLength, "maxLength"), 0)
  return join("Rope", first, second, collides, { x1, y1, x2, y2, maxLength }, 4).object
end

function constructors.newPulleyJoint(first, second, gx1, gy1, gx2, gy2, x1, y1, x2, y2, ratio, collides)
  local numbers = { x1, y1, x2, y2, gx1, gy1, gx2, gy2, check.finite(ratio, "ratio", 1) }
  return join("Pulley", first, second, collides ~= false, numbers, 8).object
end

function constructors.newMotorJoint(first, second, correctionFactor, collides)
  return join("Motor", first, second, collides, { check.finite(correctionFactor, "correctionFactor", 0.3) }, 0).object
end

function constructors.newMouseJoint(body, x, y)
  local state = class.check(body, "Body", "body")
  if body:getType() == "kinematic" then
    check.raise("Cannot attach a MouseJoint to a kinematic body")
  end
  local self = new("Mouse", nil, state, false, check.finite(x, "x"), check.finite(y, "y"))
  tune(self, 5, 0.7)
  return self.object
end

function constructors.newGearJoint(first, second, ratio, collides)
  local geared = { class.check(first, "Joint", "joint1"), class.check(second, "Joint", "joint2") }
  for _, part in ipairs(geared) do
    if part.kind ~= "revolute" and part.kind ~= "prismatic" or part.b.object:getType() ~= "dynamic" then
      check.raise("A GearJoint needs revolute or prismatic joints whose second bodies are dynamic.")
    end
  end
  local self = new("Gear", geared[1].b, geared[2].b, collides, first, second, check.finite(ratio, "ratio", 1))
  self.geared, geared[1].gears[self], geared[2].gears[self] = geared, true, true
  return self.object
end

return joint
