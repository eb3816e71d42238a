-- Finds the bodies that the ropes' load reaches, describes them to the core, and applies its impulses.

local Joints = require "lariat.link.joints"
local native = require "lariat.native"

local abs, floor, max, min = math.abs, math.floor, math.max, math.min
local linkLoaded, linkSolve = native.linkLoaded, native.linkSolve

---Contacts are followed until the island has gained FEW_BODIES, and Box2D alone sees to those further off. If that
---leaves a rope longer by NOTICED_STRETCH, twice as many are taken. Joints are always followed, up to MAX_BODIES.
local FEW_BODIES, MAX_BODIES = 4, 128
local NOTICED_STRETCH = 0.25 -- px

---More than MANY_BODIES are slow to solve, and after a blow they are soon not needed. So such a budget is halved once
---the ropes have kept their length for a while. Each time that proves wrong, the while is made longer. A steady load
---would show the trial in its tension, so it is made only while something tumbles, or if it leaves nothing out.
local MANY_BODIES = 16
local LEAST_PATIENCE, PATIENCE_GROWTH = 0.1, 8 -- s, factor

---Box2D passes a push on by about one contact in an iteration, and it spreads like heat: a row of n bodies needs n²/2.
---With fewer it lags the rope, which then lurches.
local USUAL_ITERATIONS, MOST_ITERATIONS = 8, 128

---A body that turns more slowly than this keeps its points of contact from step to step.
local SETTLED_SPIN = 0.05 -- radians a second

local GROUND = -1

---@class lariat.link.Island
---@field mirror lariat.link.Mirror
---@field ids integer[] of its members, as far as the first nil. Each knows its place as `island`
---@field count integer of those, while it is gathered
---@field depths integer[] how many contacts lie between each and a loaded body
---@field depth integer of the next one
---@field iterations integer that Box2D needs for them
---@field step number
---@field budget number how many bodies contacts may add to the loaded ones
---@field idle number the time since the ropes last pulled on a body with neighbours
---@field calm number the time since that changed
---@field patience number the calm after which a large one is halved
---@field wasHalved boolean?
---@field limit number of `count`, by that
---@field isCutShort boolean whether the budget has left one out
---@field isTumbling boolean whether a member turns while it touches something
---@field isUnsettled boolean whether the step may make or move a contact of the island's
---@field touching any[] from bulk.readContacts
---@field contacts number[]
---@field contactLength integer
---@field joints lariat.link.Joints
local Island = {}
Island.__index = Island

---@param mirror lariat.link.Mirror
---@param step number
---@return lariat.link.Island
function Island.new(mirror, step)
  local self = { mirror = mirror, ids = {}, depths = {}, count = 0, touching = {}, contacts = {}, budget = FEW_BODIES }
  self.step, self.idle, self.calm, self.patience = step, 0, 0, LEAST_PATIENCE
  self.joints = Joints.new(step, function(body)
    return Island.idOf(self, body)
  end)
  return setmetatable(self, Island)
end

---@param rigid lariat.link.Rigid?
---@return integer? place
function Island:placeOf(rigid)
  local place = rigid and rigid.island
  return rigid and place and place <= self.count and self.ids[place] == rigid.id and place or nil
end

---@param rigid lariat.link.Rigid
function Island:add(rigid)
  self.count = self.count + 1
  self.ids[self.count], self.depths[self.count], rigid.island = rigid.id, self.depth, self.count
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
---@param limit number of the island's size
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
---@param body any the member there
function Island:addJoints(place, body)
  local joints = body:getJoints()
  for i = 1, #joints do
    local a, b = joints[i]:getBodies()
    if not b or a:isActive() and b:isActive() and self:isDue(a == body and b or a, place, MAX_BODIES) then
      self.joints:add(joints[i])
    end
  end
end

---@param place integer
---@param body any the member there
function Island:addContacts(place, body)
  local touching, list, id = self.touching, self.contacts, self.ids[place]
  local length, isNearMore = self.mirror.bulk.readContacts(body, touching)
  for from = 0, length - 1, 8 do
    if self:isDue(touching[from + 1], place, self.limit) then
      local other = self:idOf(touching[from + 1])
      for point = from + 5, touching[from + 7] and from + 7 or from + 5, 2 do
        local at = self.contactLength
        list[at + 1], list[at + 2], list[at + 3], list[at + 4] = id, other, touching[point], touching[point + 1]
        list[at + 5], list[at + 6], list[at + 7] = touching[from + 3], touching[from + 4], touching[from + 2]
        self.contactLength = at + 7
      end
    end
  end
  self.isTumbling = self.isTumbling or length > 0 and abs(body:getAngularVelocity()) >= SETTLED_SPIN
  self.isUnsettled = self.isUnsettled or isNearMore or self.isTumbling
end

---Adds to the loaded bodies what they are joined to or touch, and describes those joints and contacts.
function Island:gather()
  local mirror, ids = self.mirror, self.ids
  self.count, self.contactLength, self.depth = 0, 0, 0
  self.isCutShort, self.isTumbling, self.isUnsettled = false, false, false
  self.joints:clear()
  for _, id in ipairs(ids) do
    if mirror.rigids[id] and mirror.bodies[id]:getType() ~= "static" then
      self:add(mirror.rigids[id])
    end
  end
  local place, loaded, deepest = 1, self.count, 0
  self.limit = min(loaded + self.budget, MAX_BODIES)
  while place <= self.count do
    local body = mirror.bodies[ids[place]]
    if body:getType() == "dynamic" and body:isActive() then
      self.depth = self.depths[place]
      self:addJoints(place, body)
      self.depth = self.depth + 1
      self:addContacts(place, body)
    end
    place, deepest = place + 1, max(deepest, self.depths[place])
  end
  ids[self.count + 1] = nil
  self.iterations = min(max(floor(deepest * deepest / 2), USUAL_ITERATIONS), MOST_ITERATIONS)
  mirror.bulk.readStates(mirror.link, mirror.bodies, ids, mirror.physics, loaded + 1)
end

---Leaves an impulse in the record of each of `ids`.
---@param isProjecting boolean
---@return boolean hasNeighbours whether a loaded body has a joint or a contact, so that the island was gathered
function Island:solve(isProjecting)
  local mirror, ids = self.mirror, self.ids
  local link, readStates = mirror.link, mirror.bulk.readStates
  linkLoaded(link, ids)
  local isUpToDate, isAlone = readStates(link, mirror.bodies, ids, mirror.physics, 1)
  if not isUpToDate then -- the game has moved or destroyed one since the last step
    mirror:catchUpWithRigids(ids)
    linkLoaded(link, ids)
    isAlone = select(2, readStates(link, mirror.bodies, ids, mirror.physics, 1))
  end
  if isAlone then
    linkSolve(link, ids, isProjecting)
    return false
  end
  self:gather()
  linkSolve(link, ids, isProjecting, self.contacts, self.contactLength, self.joints.numbers, self.joints.count)
  return true
end

---Applies the ropes' impulses for the coming step.
---@return integer iterations for that
---@return boolean hasNeighbours
function Island:pull()
  local mirror, hasNeighbours = self.mirror, self:solve(false)
  local isLoaded = mirror.bulk.applyImpulses(mirror.link, mirror.bodies, self.ids)
  self.idle = isLoaded and hasNeighbours and 0 or self.idle + self.step
  return hasNeighbours and self.idle < LEAST_PATIENCE and self.iterations or USUAL_ITERATIONS, hasNeighbours
end

---Call after each step in which it has neighbours.
---@param stretch number
function Island:learn(stretch)
  self.calm = self.calm + self.step
  if self.idle >= LEAST_PATIENCE then
    self.budget = FEW_BODIES
  elseif self.isCutShort and stretch > NOTICED_STRETCH then
    if self.budget >= MANY_BODIES and self.isTumbling and self.calm < LEAST_PATIENCE / 2 then
      return -- it may be one blow, which a larger island would come too late for
    elseif self.wasHalved and self.calm < LEAST_PATIENCE then
      self.patience = PATIENCE_GROWTH * self.patience
    end
    self.budget, self.calm, self.wasHalved = min(2 * self.budget, MAX_BODIES), 0, false
  elseif self.budget > MANY_BODIES and self.calm >= self.patience
    and (self.isTumbling or self.count <= self.limit - self.budget / 2) then
    self.budget, self.calm, self.wasHalved = self.budget / 2, 0, true
  elseif self.budget <= MANY_BODIES and self.calm >= LEAST_PATIENCE then
    self.patience = LEAST_PATIENCE
  end
end

---Moves the bodies back within their ropes' reach.
function Island:project()
  local mirror = self.mirror
  self:solve(true)
  for _, id in ipairs(self.ids) do
    local body, shiftX, shiftY, turn = mirror.bodies[id], native.linkGetImpulse(mirror.link, id)
    if shiftX ~= 0 or shiftY ~= 0 or turn ~= 0 then
      local x, y, angle = body:getTransform()
      local armX, armY = body:getWorldVector(body:getLocalCenter())
      body:setTransform(x + shiftX + turn * armY, y + shiftY - turn * armX, angle + turn)
    end
  end
  mirror:catchUpWithRigids(self.ids)
end

return Island
