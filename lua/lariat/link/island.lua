-- Finds the bodies that the ropes' load reaches, describes them to the core, and applies its impulses.

local Joints = require "lariat.link.joints"
local Mirror = require "lariat.link.mirror"
local native = require "lariat.native"

local abs, huge, min = math.abs, math.huge, math.min

---Contacts are followed until the island has gained FEW_BODIES, and Box2D alone sees to those further off. If that
---leaves a rope longer by NOTICED_STRETCH, twice as many are taken for as long as it is loaded. Joints are always
---followed, up to MAX_BODIES.
local FEW_BODIES, MAX_BODIES = 4, 128
local NOTICED_STRETCH = 0.25 -- px

---A body that turns more slowly than this keeps its points of contact from step to step.
local SETTLED_SPIN = 0.05 -- radians a second

local GROUND = -1

---@class lariat.link.Island
---@field mirror lariat.link.Mirror
---@field members lariat.link.Rigid[] with `count`; each knows its place as `island`
---@field count integer
---@field budget integer how many bodies contacts may add to the loaded ones
---@field limit integer of `count`, by that
---@field isCutShort boolean whether the budget has left one out
---@field isUnsettled boolean whether the step may make or move a contact of the island's
---@field states number[]
---@field contacts number[]
---@field contactLength integer
---@field joints lariat.link.Joints
---@field impulses number[]
---@field loaded integer[]
local Island = {}
Island.__index = Island

---@param mirror lariat.link.Mirror
---@return lariat.link.Island
function Island.new(mirror)
  local self = { mirror = mirror, members = {}, count = 0, states = {}, contacts = {}, impulses = {}, loaded = {} }
  self.budget, self.isCutShort = FEW_BODIES, false
  self.joints = Joints.new(function(body)
    return Island.idOf(self, body)
  end)
  return setmetatable(self, Island)
end

---@param rigid lariat.link.Rigid?
---@return integer? place
function Island:placeOf(rigid)
  return rigid and rigid.island and rigid.island <= self.count and self.members[rigid.island] == rigid and rigid.island
    or nil
end

---@param rigid lariat.link.Rigid
function Island:add(rigid)
  self.count = self.count + 1
  self.members[self.count], rigid.island = rigid, self.count
end

---Brings a body into the island, if it can move.
---@param body any
---@return integer id
function Island:idOf(body)
  local rigid = self.mirror.rigidOf[body]
  if not self:placeOf(rigid) then
    if body:getType() == "static" then
      return GROUND
    end
    rigid = self.mirror:rigidFor(body)
    self:add(rigid)
  end
  return rigid.id
end

---Whether what joins a body to the member at this place is to be described now: it is met from both sides.
---@param body any
---@param place integer
---@param limit integer of the island's size
---@return boolean
function Island:isDue(body, place, limit)
  local other = self:placeOf(self.mirror.rigidOf[body])
  if other then
    return other > place or body:getType() ~= "dynamic"
  elseif self.count < limit or body:getType() ~= "dynamic" then
    return true
  end
  self.isCutShort = true
  return false
end

---@param place integer
---@param gravityX number
---@param gravityY number
---@return boolean isDynamic
function Island:addState(place, gravityX, gravityY)
  local rigid, states, at = self.members[place], self.states, 12 * place - 12
  local body = rigid.body
  local isDynamic = body:getType() == "dynamic" and body:isActive()
  local x, y, mass, inertia = body:getMassData()
  local scale, ownInertia = isDynamic and body:getGravityScale() or 0, inertia - mass * (x * x + y * y)
  states[at + 1], states[at + 2], states[at + 3] = rigid.id, body:getWorldCenter()
  states[at + 4], states[at + 5] = body:getLinearVelocity()
  states[at + 6], states[at + 7] = body:getAngularVelocity(), isDynamic and mass or huge
  -- With a fixed rotation, what is left of the inertia about the origin is only rounding.
  states[at + 8] = isDynamic and ownInertia > 1e-5 * inertia and ownInertia or huge
  states[at + 9], states[at + 10] = gravityX * scale, gravityY * scale
  states[at + 11], states[at + 12] = body:getLinearDamping(), body:getAngularDamping()
  return isDynamic
end

---@param contact any
---@param a any the bodies
---@param b any
function Island:addContact(contact, a, b)
  local list, x, y, nextX, nextY = self.contacts, contact:getPositions()
  local first, second, friction = self:idOf(a), self:idOf(b), contact:getFriction()
  local normalX, normalY = contact:getNormal()
  while x do
    local at = self.contactLength
    list[at + 1], list[at + 2], list[at + 3], list[at + 4] = first, second, x, y
    list[at + 5], list[at + 6], list[at + 7], self.contactLength = normalX, normalY, friction, at + 7
    x, y, nextX = nextX, nextY, nil
  end
end

---@param place integer
---@param step number
function Island:addNeighbours(place, step)
  local body = self.members[place].body
  local joints, contacts = body:getJoints(), body:getContacts()
  for i = 1, #joints do
    local a, b = joints[i]:getBodies()
    if not b or a:isActive() and b:isActive() and self:isDue(a == body and b or a, place, MAX_BODIES) then
      self.joints:add(joints[i], step)
    end
  end
  local isSettled = not contacts[1] or abs(self.states[12 * place - 6]) < SETTLED_SPIN
  for i = 1, #contacts do
    local contact = contacts[i]
    if not contact:isTouching() then
      isSettled = false
    elseif contact:isEnabled() then
      local first, second = contact:getFixtures()
      local a, b = first:getBody(), second:getBody()
      if self:isDue(a == body and b or a, place, self.limit) then
        self:addContact(contact, a, b)
      end
    end
  end
  self.isUnsettled = self.isUnsettled or not isSettled
end

---Since the last step the game may have moved or destroyed a loaded body.
---@return integer count of `loaded`
function Island:findLoaded()
  local mirror, loaded = self.mirror, self.loaded
  local count = native.linkLoaded(mirror.world, loaded)
  for i = 1, count do
    local rigid = mirror.rigids[loaded[i]]
    if rigid and not Mirror.isUpToDate(rigid) then
      mirror:catchUpWithRigids(loaded, count)
      return native.linkLoaded(mirror.world, loaded)
    end
  end
  return count
end

---Leaves three numbers for each member in `impulses`.
---@param step number
---@param isProjecting boolean
function Island:solve(step, isProjecting)
  local mirror, joints = self.mirror, self.joints
  self.count, self.contactLength, self.isCutShort, self.isUnsettled = 0, 0, false, false
  joints:clear()
  for i = 1, self:findLoaded() do
    local rigid = mirror.rigids[self.loaded[i]]
    if rigid and rigid.body:getType() ~= "static" then
      self:add(rigid)
    end
  end
  self.limit = min(self.count + self.budget, MAX_BODIES)
  local place, gravityX, gravityY = 1, mirror.physics:getGravity()
  while place <= self.count do
    if self:addState(place, gravityX, gravityY) then
      self:addNeighbours(place, step)
    end
    place = place + 1
  end
  native.linkSolve(mirror.world, step, self.states, 12 * self.count, self.contacts, self.contactLength, joints.numbers,
    joints.count, self.impulses, isProjecting)
end

---Applies the ropes' impulses for the coming step.
---@param step number
function Island:pull(step)
  self:solve(step, false)
  local impulses, isLoaded = self.impulses, false
  for i = 1, self.count do
    local body, x, y, turn = self.members[i].body, impulses[3 * i - 2], impulses[3 * i - 1], impulses[3 * i]
    if x ~= 0 or y ~= 0 or turn ~= 0 then
      isLoaded = true
      body:applyLinearImpulse(x, y)
      body:applyAngularImpulse(turn)
    end
  end
  self.budget = isLoaded and self.budget or FEW_BODIES
end

---Call after the step.
---@param stretch number
function Island:learn(stretch)
  if self.isCutShort and stretch > NOTICED_STRETCH then
    self.budget = min(2 * self.budget, MAX_BODIES)
  end
end

---Moves the bodies back within their ropes' reach.
---@param step number
function Island:project(step)
  local shifts = self.impulses
  self:solve(step, true)
  for i = 1, self.count do
    local body, shiftX, shiftY, turn = self.members[i].body, shifts[3 * i - 2], shifts[3 * i - 1], shifts[3 * i]
    if shiftX ~= 0 or shiftY ~= 0 or turn ~= 0 then
      local x, y, angle = body:getTransform()
      local armX, armY = body:getWorldVector(body:getLocalCenter())
      body:setTransform(x + shiftX + turn * armY, y + shiftY - turn * armX, angle + turn)
    end
  end
  for i = 1, self.count do
    self.loaded[i] = self.members[i].id
  end
  self.mirror:catchUpWithRigids(self.loaded, self.count)
end

return Island
