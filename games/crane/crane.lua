-- The crane. One rope runs from a dead end, over a wheel of the trolley, under the block's, over the trolley's other
-- one, and on to the winch. So the block keeps its height as the trolley travels, and friction alone turns the wheels.

local P = love.physics

local LEFT, RIGHT = 56, 968 -- the rope's ends
local WHEEL_Y, WHEEL_RADIUS, BLOCK_RADIUS, ROPE_RADIUS = 118, 13, 16, 1.5
local HOOK_DROP = 44 -- from the block's axle to the hook's throat
local HIGHEST, LOWEST = 170, 560 -- of that axle

local TOP_SPEED, ACCELERATION = 230, 420 -- of the trolley
local WINCH_SPEED, WINCH_ACCELERATION, WINCH_FORCE = 300, 1500, 1e5 -- the tackle halves the speed and doubles the force
local MOST_SLACK = 14 -- that the winch pays out once the block has landed
local SWAY_DAMPING = 2.5 -- per second, of the block

local REACH = 62 -- from the hook to the eye of what it can take
local SLING_SPEED = 70 -- at which slings draw themselves in

---@class crane.Crane
---@field world lariat.World
---@field trolley any
---@field wheels any[] the trolley's two, and then the block's
---@field hook any
---@field rope lariat.Rope
---@field slings lariat.Rope[]
---@field load crane.Thing?
---@field drive number from -1 to 1, as is `hoist`
---@field hoist number
local Crane = { LEFT = LEFT, RIGHT = RIGHT, WHEEL_Y = WHEEL_Y, WHEEL_RADIUS = WHEEL_RADIUS, HOOK_DROP = HOOK_DROP }
Crane.TOP_SPEED, Crane.WINCH_SPEED = TOP_SPEED, WINCH_SPEED
Crane.__index = Crane

---@param link lariat.Link
---@param axle any the body that it turns on
---@param x number
---@param y number
---@param radius number
---@return any wheel
local function newWheel(link, axle, x, y, radius)
  local wheel = P.newBody(axle:getWorld(), x, y, "dynamic")
  link:getObstacle(P.newFixture(wheel, P.newCircleShape(radius))).layer = "wheels"
  wheel:setAngularDamping(0.5)
  P.newRevoluteJoint(axle, wheel, x, y)
  return wheel
end

---@param link lariat.Link
---@param physics any
---@param x number
---@return crane.Crane
function Crane.new(link, physics, x)
  local self = setmetatable({ world = link.world, slings = {}, drive = 0, hoist = 0 }, Crane)
  local y, apart, top = 250, BLOCK_RADIUS + WHEEL_RADIUS + 2 * ROPE_RADIUS, WHEEL_Y - WHEEL_RADIUS - ROPE_RADIUS
  self.trolley, self.hook = P.newBody(physics, x, WHEEL_Y, "kinematic"), P.newBody(physics, x, y, "dynamic")
  link:getObstacle(P.newFixture(self.hook, P.newCircleShape(0, HOOK_DROP - 8, 10), 14)).layer = "hook"
  self.hook:setLinearDamping(SWAY_DAMPING)
  self.hook:setAngularDamping(6)
  self.wheels = {
    newWheel(link, self.trolley, x - apart, WHEEL_Y, WHEEL_RADIUS),
    newWheel(link, self.trolley, x + apart, WHEEL_Y, WHEEL_RADIUS),
    newWheel(link, self.hook, x, y, BLOCK_RADIUS),
  }

  local rope = self.world:newRope(LEFT, top, { radius = ROPE_RADIUS, ignores = { "hook" }, friction = 1, damping = 5 })
  local near, below = BLOCK_RADIUS + ROPE_RADIUS, y + 2 * BLOCK_RADIUS
  for _, point in ipairs({ { x - near, top }, { x - near, below }, { x + near, below }, { x + near, top } }) do
    rope:moveHand(point[1], point[2])
  end
  rope:moveHand(RIGHT, top)
  rope.maxLength, rope.reelForce = rope.tautLength, WINCH_FORCE
  rope.reelMin, rope.reelMax = rope.maxLength + 2 * (HIGHEST - y), rope.maxLength + 2 * (LOWEST - y)
  self.rope = rope
  return self
end

---@param value number
---@param target number
---@param most number
---@return number
local function approach(value, target, most)
  return value + math.max(-most, math.min(target - value, most))
end

---@param step number
function Crane:step(step)
  -- It brakes in time for either end of the girder.
  local x, rope = self.trolley:getX(), self.rope
  local toLeft, toRight = math.max(x - LEFT - 60, 0), math.max(RIGHT - 60 - x, 0)
  local speed = math.max(-math.sqrt(ACCELERATION * toLeft),
    math.min(self.drive * TOP_SPEED, math.sqrt(ACCELERATION * toRight)))
  self.trolley:setLinearVelocity(approach(self.trolley:getLinearVelocity(), speed, ACCELERATION * step), 0)

  local isSlack = rope.maxLength - rope.tautLength > MOST_SLACK
  local reel = (isSlack and math.min(self.hoist, 0) or self.hoist) * WINCH_SPEED
  rope.reelSpeed = approach(rope.reelSpeed, reel, WINCH_ACCELERATION * step)
end

---@return number x
---@return number y
function Crane:getThroat()
  return self.hook:getWorldPoint(0, HOOK_DROP)
end

---@param things crane.Thing[]
---@return crane.Thing? nearest of those that the hook could take
function Crane:findLoad(things)
  local nearest, least, hookX, hookY = nil, REACH, self:getThroat()
  for _, thing in ipairs(things) do
    local x, y = thing.body:getPosition()
    local distance = thing.eyes and math.sqrt((x - hookX) ^ 2 + (y - thing.size / 2 - hookY) ^ 2)
    if distance and distance < least and hookY < y then
      nearest, least = thing, distance
    end
  end
  return nearest
end

---Runs a sling from the hook to each of the thing's highest eyes.
---@param thing crane.Thing
---@return boolean isHooked false if something is in the way
function Crane:take(thing)
  local eyes = {}
  for i, eye in ipairs(thing.eyes) do
    eyes[i] = { thing.body:getWorldPoint(eye[1], eye[2]) }
  end
  table.sort(eyes, function(a, b) return a[2] < b[2] end)
  self.load = thing
  for i = 1, thing.slingCount do
    local x, y = self:getThroat()
    local sling = self.world:newRope(x, y, { radius = 1.5, spacing = 6, ignores = { "hook", "wheels" }, damping = 5 })
    self.slings[i] = sling
    if not (sling:attachAnchor(self.hook, x, y) and sling:attachHand(thing.body, eyes[i][1], eyes[i][2])) then
      self:release()
      return false
    end
    sling.maxLength = math.max(sling.tautLength, thing.slingLength)
    sling.deployed, sling.reelMin, sling.reelSpeed = sling.maxLength, thing.slingLength, -SLING_SPEED
  end
  thing.body:setLinearDamping(thing.swayDamping)
  return true
end

function Crane:release()
  for _, sling in ipairs(self.slings) do
    sling:destroy()
  end
  self.load.body:setLinearDamping(0)
  self.load.body:setAwake(true)
  self.slings, self.load = {}, nil
end

return Crane
