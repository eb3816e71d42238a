-- Describes love.physics's joints as the core's rows: one for each way in which a joint stops its bodies moving.
-- lariat.h has the meaning of a row's numbers, under LariatRigidJoint.

local huge, max, sqrt = math.huge, math.max, math.sqrt

---@class lariat.link.Joints
---@field numbers number[] with `length`
---@field length integer
---@field count integer of rows
---@field idOf fun(body: any): integer
---@field termCountAt integer
---@field step number
local Joints = {}
Joints.__index = Joints

---@param step number
---@param idOf fun(body: any): integer
---@return lariat.link.Joints
function Joints.new(step, idOf)
  return setmetatable({ numbers = {}, length = 0, count = 0, step = step, idOf = idOf }, Joints)
end

function Joints:clear()
  self.length, self.count = 0, 0
end

---Starts a row. With no arguments it is rigid.
---@param velocity number?
---@param minForce number?
---@param maxForce number?
---@param frequency number?
---@param dampingRatio number?
---@param stretch number?
function Joints:row(velocity, minForce, maxForce, frequency, dampingRatio, stretch)
  local numbers, at = self.numbers, self.length
  numbers[at + 1], numbers[at + 2], numbers[at + 3] = velocity or 0, minForce or -huge, maxForce or huge
  numbers[at + 4], numbers[at + 5], numbers[at + 6] = max(frequency or 0, 0), max(dampingRatio or 0, 0), stretch or 0
  numbers[at + 7], numbers[at + 8] = 0, 0
  self.termCountAt, self.length, self.count = at + 8, at + 8, self.count + 1
end

---Says with what force Box2D met the row in its last step.
---@param force number
function Joints:reaction(force)
  -- Before its first step, LÖVE's Box2D multiplies an impulse of 0 by a direction that it has not set, perhaps NaN.
  self.numbers[self.termCountAt - 1] = force == force and force or 0
end

---@param joint any
---@param alongX number
---@param alongY number
function Joints:reactionAlong(joint, alongX, alongY)
  local x, y = joint:getReactionForce(1 / self.step)
  self:reaction(x * alongX + y * alongY)
end

---@param body any
---@param x number
---@param y number
---@param alongX number
---@param alongY number
---@param turn number
function Joints:term(body, x, y, alongX, alongY, turn)
  local numbers, at = self.numbers, self.length
  numbers[at + 1], numbers[at + 2], numbers[at + 3] = self.idOf(body), x, y
  numbers[at + 4], numbers[at + 5], numbers[at + 6] = alongX, alongY, turn
  numbers[self.termCountAt], self.length = numbers[self.termCountAt] + 1, at + 6
end

---The second anchor's velocity along a direction, as seen from the first.
---@param joint any
---@param alongX number
---@param alongY number
---@param isOnRail boolean? whether the first body holds the second's anchor wherever that is
function Joints:slide(joint, alongX, alongY, isOnRail)
  local a, b = joint:getBodies()
  local x1, y1, x2, y2 = joint:getAnchors()
  self:term(a, isOnRail and x2 or x1, isOnRail and y2 or y1, -alongX, -alongY, 0)
  self:term(b, x2, y2, alongX, alongY, 0)
end

---The second body's spin, as seen from the first.
---@param joint any
---@param factor number
function Joints:turn(joint, factor)
  local a, b = joint:getBodies()
  self:term(a, 0, 0, 0, 0, -factor)
  self:term(b, 0, 0, 0, 0, factor)
end

---What a revolute or a prismatic joint leaves free.
---@param joint any
---@param factor number
function Joints:freedom(joint, factor)
  if joint:getType() == "prismatic" then
    local x, y = joint:getAxis()
    self:slide(joint, factor * x, factor * y, true)
  else
    self:turn(joint, factor)
  end
end

---@param joint any
---@param force number
function Joints:motor(joint, force)
  if joint:isMotorEnabled() and force > 0 then
    self:row(joint:getMotorSpeed(), -force, force)
    self:freedom(joint, 1)
  end
end

---@param joint any
---@param position number
function Joints:limits(joint, position)
  if joint:areLimitsEnabled() then
    local lower, upper = joint:getLimits()
    self:row(-max(math.min(position - lower, 1e9), 0) / self.step, 0, huge)
    self:freedom(joint, 1)
    self:row(-max(math.min(upper - position, 1e9), 0) / self.step, 0, huge)
    self:freedom(joint, -1)
  end
end

---Holds a point of one body to a point of the other.
---@param joint any
---@param force number? the most that it can give
---@param velocityX number?
---@param velocityY number?
---@param isOnRail boolean? as for `slide`
function Joints:pin(joint, force, velocityX, velocityY, isOnRail)
  local x, y = joint:getReactionForce(1 / self.step)
  self:row(velocityX, force and -force, force)
  self:slide(joint, 1, 0, isOnRail)
  self:reaction(x)
  self:row(velocityY, force and -force, force)
  self:slide(joint, 0, 1, isOnRail)
  self:reaction(y)
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return number alongX, number alongY, number distance
local function between(x1, y1, x2, y2)
  local distance = sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
  return (x2 - x1) / max(distance, 1e-9), (y2 - y1) / max(distance, 1e-9), distance
end

---@type table<string, fun(rows: lariat.link.Joints, joint: any)>
local KINDS = {}

function KINDS.revolute(rows, joint)
  rows:pin(joint)
  rows:motor(joint, joint:getMaxMotorTorque())
  rows:limits(joint, joint:getJointAngle())
end

function KINDS.weld(rows, joint)
  local a, b = joint:getBodies()
  rows:pin(joint)
  local twist = b:getAngle() - a:getAngle() - joint:getReferenceAngle()
  rows:row(0, nil, nil, joint:getFrequency(), joint:getDampingRatio(), twist)
  rows:turn(joint, 1)
  rows:reaction(joint:getReactionTorque(1 / rows.step))
end

function KINDS.distance(rows, joint)
  local x, y, length = between(joint:getAnchors())
  rows:row(0, nil, nil, joint:getFrequency(), joint:getDampingRatio(), length - joint:getLength())
  rows:slide(joint, x, y)
  rows:reactionAlong(joint, x, y)
end

function KINDS.rope(rows, joint)
  local x, y, length = between(joint:getAnchors())
  rows:row(-max(math.min(joint:getMaxLength(), 1e9) - length, 0) / rows.step, 0, huge)
  rows:slide(joint, -x, -y)
  rows:reactionAlong(joint, -x, -y)
end

function KINDS.prismatic(rows, joint)
  local x, y = joint:getAxis()
  rows:row()
  rows:slide(joint, -y, x, true)
  rows:reactionAlong(joint, -y, x)
  rows:row()
  rows:turn(joint, 1)
  rows:reaction(joint:getReactionTorque(1 / rows.step))
  rows:motor(joint, joint:getMaxMotorForce())
  rows:limits(joint, joint:getJointTranslation())
end

function KINDS.wheel(rows, joint)
  local x, y = joint:getAxis()
  rows:row()
  rows:slide(joint, -y, x, true)
  rows:reactionAlong(joint, -y, x)
  if joint:getSpringFrequency() > 0 then
    rows:row(0, nil, nil, joint:getSpringFrequency(), joint:getSpringDampingRatio(), joint:getJointTranslation())
    rows:slide(joint, x, y, true)
  end
  rows:motor(joint, joint:getMaxMotorTorque())
end

function KINDS.pulley(rows, joint)
  local a, b = joint:getBodies()
  local x1, y1, x2, y2 = joint:getAnchors()
  local groundX1, groundY1, groundX2, groundY2 = joint:getGroundAnchors()
  local ratio, x, y = joint:getRatio(), between(x1, y1, groundX1, groundY1)
  rows:row()
  rows:term(a, x1, y1, x, y, 0)
  x, y = between(x2, y2, groundX2, groundY2)
  rows:term(b, x2, y2, ratio * x, ratio * y, 0)
  rows:reactionAlong(joint, -x, -y)
end

---Box2D adds up metres and radians.
function KINDS.gear(rows, joint)
  local first, second = joint:getJoints()
  local meter = love.physics.getMeter()
  rows:row()
  rows:freedom(first, first:getType() == "prismatic" and 1 / meter or 1)
  rows:freedom(second, joint:getRatio() / (second:getType() == "prismatic" and meter or 1))
end

function KINDS.friction(rows, joint)
  rows:pin(joint, joint:getMaxForce())
  rows:row(0, -joint:getMaxTorque(), joint:getMaxTorque())
  rows:turn(joint, 1)
end

---Box2D 2.3 pushes on the first body's origin, and 2.4 on the point of it where the second should be.
function KINDS.motor(rows, joint)
  local isAtOffset = package.loaded["host.physics.native"] ~= nil or love.getVersion() >= 12
  local a, b = joint:getBodies()
  local rate, x, y = joint:getCorrectionFactor() / rows.step, a:getWorldPoint(joint:getLinearOffset())
  rows:pin(joint, joint:getMaxForce(), rate * (x - b:getX()), rate * (y - b:getY()), isAtOffset)
  rows:row(rate * (a:getAngle() + joint:getAngularOffset() - b:getAngle()), -joint:getMaxTorque(), joint:getMaxTorque())
  rows:turn(joint, 1)
end

function KINDS.mouse(rows, joint)
  local body, force, targetX, targetY, x, y = joint:getBodies(), joint:getMaxForce(), joint:getAnchors()
  rows:row(0, -force, force, joint:getFrequency(), joint:getDampingRatio(), x - targetX)
  rows:term(body, x, y, 1, 0, 0)
  rows:row(0, -force, force, joint:getFrequency(), joint:getDampingRatio(), y - targetY)
  rows:term(body, x, y, 0, 1, 0)
end

---@param joint any
function Joints:add(joint)
  KINDS[joint:getType()](self, joint)
end

return Joints
