-- What a step asks of love.physics, for many bodies at once. These only copy numbers, between its objects and the
-- link's records in C. A World that can do that faster offers such a table as `__bulk`, as the program's does.
--
-- `ids` ends at its first nil, and `bodies` has the Body of each.

local native = require "lariat.native"

local pcall = pcall

local POSITION_ITERATIONS = 3 -- as usual

---@class lariat.link.Bulk
local bulk = {}

---@param link lariat.Link
---@param body any
---@param id integer
---@return boolean isThere, boolean isUnmoved
local function readPose(link, body, id)
  local isThere, x, y, angle = pcall(body and body.getTransform, body)
  return isThere, isThere and native.linkSetPose(link, id, x, y, angle)
end

---@param link lariat.Link
---@param bodies table<integer, any>
---@param ids integer[]
---@return boolean whether none has been destroyed
function bulk.readPoses(link, bodies, ids)
  local isWhole = true
  for _, id in ipairs(ids) do
    isWhole = readPose(link, bodies[id], id) and isWhole
  end
  return isWhole
end

---Reads the poses too.
---@param link lariat.Link
---@param bodies table<integer, any>
---@param ids integer[]
---@param physics any
---@param first integer the place in `ids` to start at
---@return boolean isUpToDate whether each is still there, where its obstacles are
---@return boolean isAlone whether no dynamic one has a joint or a contact
function bulk.readStates(link, bodies, ids, physics, first)
  local isUpToDate, isAlone, gravityX, gravityY = true, true, physics:getGravity()
  while ids[first] do
    local id, body = ids[first], bodies[ids[first]]
    local isThere, isUnmoved = readPose(link, body, id)
    local kind = isThere and body:getType() or "static"
    if kind == "static" then
      native.linkSetState(link, id)
    else
      local isDynamic, scale = kind == "dynamic" and body:isActive(), body:getGravityScale()
      local x, y = body:getWorldCenter()
      local velocityX, velocityY = body:getLinearVelocity()
      native.linkSetState(link, id, isDynamic, x, y, velocityX, velocityY, body:getAngularVelocity(), gravityX * scale,
        gravityY * scale, body:getLinearDamping(), body:getAngularDamping(), body:getMassData())
      isAlone = isAlone and not (isDynamic and (body:getJoints()[1] or body:getContacts()[1]))
    end
    isUpToDate, first = isUpToDate and isUnmoved, first + 1
  end
  return isUpToDate, isAlone
end

---Lists a body's contacts that touch and are enabled, each as eight values: the other body, the friction, the normal
---toward that body, and two points, of which the second may be false.
---@param body any
---@param list any[]
---@return integer length
---@return boolean isNearMore whether it also has a contact that does not touch yet
function bulk.readContacts(body, list)
  local length, isNearMore = 0, false
  for _, contact in ipairs(body:getContacts()) do
    if not contact:isTouching() then
      isNearMore = true
    elseif contact:isEnabled() then
      local first, second = contact:getFixtures()
      local other, side, normalX, normalY = first:getBody(), -1, contact:getNormal()
      if other == body then
        other, side = second:getBody(), 1
      end
      local x, y, nextX, nextY = contact:getPositions()
      list[length + 1], list[length + 2] = other, contact:getFriction()
      list[length + 3], list[length + 4], list[length + 5], list[length + 6] = side * normalX, side * normalY, x, y
      list[length + 7], list[length + 8] = nextX or false, nextY or false
      length = x and length + 8 or length -- a sensor's has no points
    end
  end
  return length, isNearMore
end

---@param link lariat.Link
---@param bodies table<integer, any>
---@param ids integer[]
---@return boolean whether there was any
function bulk.applyImpulses(link, bodies, ids)
  local isLoaded = false
  for _, id in ipairs(ids) do
    local x, y, turn = native.linkGetImpulse(link, id)
    if x ~= 0 or y ~= 0 or turn ~= 0 then
      isLoaded = true
      bodies[id]:applyLinearImpulse(x, y)
      bodies[id]:applyAngularImpulse(turn)
    end
  end
  return isLoaded
end

---@type any[]?, integer
local found, foundCount = nil, 0

---@param fixture any
---@return boolean
local function noteFixture(fixture)
  if found and not fixture:isSensor() then
    foundCount = foundCount + 1
    found[foundCount] = fixture
  end
  return true
end

---Lists the fixtures in the link's zones that are no sensors. One may come more than once.
---@param link lariat.Link
---@param physics any
---@param list any[]
---@return integer count
function bulk.findFixtures(link, physics, list)
  found, foundCount = list, 0
  local zone, left, top, right, bottom = 1, native.linkGetZone(link, 1)
  while left do
    physics:queryBoundingBox(left, top, right, bottom, noteFixture)
    zone, left, top, right, bottom = zone + 1, native.linkGetZone(link, zone + 1)
  end
  found = nil
  return foundCount
end

---@param physics any
---@param dt number
---@param iterations integer for the velocities
---@return boolean whether the World has outlived its callbacks
function bulk.update(physics, dt, iterations)
  physics:update(dt, iterations, POSITION_ITERATIONS)
  return not physics:isDestroyed()
end

return bulk
