-- World.

local check = require "host.check"
local class = require "host.physics.class"
local contact = require "host.physics.contact"
local native = require "host.physics.native"

local next, pcall = next, pcall

local VELOCITY_ITERATIONS, POSITION_ITERATIONS = 8, 3
local CALLBACKS = { "beginContact", "endContact", "preSolve", "postSolve" }

---@class host.physics.World: host.physics.State
---@field members table<any, any> the state of each body, fixture and joint, by address
---@field contacts table<any, host.physics.Contact> those that the game still holds
---@field parted table<host.physics.Contact, true> those that endContact has heard of since the last step
---@field springs table<host.physics.Joint, true>
---@field callbacks table<string, function?> the game's, and its `filter`
---@field relays table<string, function?> what Box2D calls for each
---@field doomed table[] what to destroy after the step
---@field epoch integer counts the calls in which Box2D may have freed a contact between two living fixtures
---@field isStepping boolean?
---@field wreck string? why it cannot step again
---@field ground any the body that mouse joints pull from
local World = {}

---@param self host.physics.World
---@param name string
---@return function
local function newRelay(self, name)
  if name == "filter" then
    return function(a, b)
      local filter, first, second = self.callbacks.filter, self.members[a], self.members[b]
      return not filter or filter((first.front or first).object, (second.front or second).object)
    end
  elseif name == "endContact" then
    return function(...)
      contact.finish(contact.at(self, ...))
    end
  end
  return function(address, a, b, childA, childB, _, ...)
    if self.callbacks[name] then
      contact.report(contact.at(self, address, a, b, childA, childB), self.callbacks[name], ...)
    end
  end
end

---@param value any
---@param name string
---@return function
local function checkFunction(value, name)
  return type(value) == "function" and value or check.reject(value, name, "function") --[[@as function]]
end

---@param self host.physics.World
---@param names string[]
---@param ... function?
local function setCallbacks(self, names, ...)
  local callbacks = { ... }
  for i, name in ipairs(names) do
    callbacks[name] = callbacks[i] ~= nil and checkFunction(callbacks[i], name) or nil
  end
  for _, name in ipairs(names) do
    self.callbacks[name], self.relays[name] = callbacks[name], callbacks[name] and newRelay(self, name)
  end
end

function World:setCallbacks(...)
  setCallbacks(self, CALLBACKS, ...)
end

function World:getCallbacks()
  local callbacks = self.callbacks
  return callbacks.beginContact, callbacks.endContact, callbacks.preSolve, callbacks.postSolve
end

function World:setContactFilter(filter)
  setCallbacks(self, { "filter" }, filter)
end

function World:getContactFilter()
  return self.callbacks.filter
end

---@param self host.physics.World
---@param dt number
---@param velocityIterations integer
---@param positionIterations integer
local function step(self, dt, velocityIterations, positionIterations)
  if self.wreck then
    check.raise("This World cannot be updated again after: %s", self.wreck)
  elseif self.isStepping then
    check.raise("World:update cannot be called from one of its callbacks.")
  end
  for joint in next, self.springs do
    native.tuneSpring(joint.object, joint.frequency, joint.dampingRatio)
  end
  for parted in next, self.parted do
    class.forget(parted)
    self.parted[parted] = nil
  end
  local relays = self.relays
  self.isStepping = true
  local isWhole, hasFailed, problem = pcall(
    native.step, self.object, dt, velocityIterations, positionIterations,
    relays.beginContact, relays.endContact, relays.preSolve, relays.postSolve, relays.filter)
  if not isWhole then
    self.wreck = tostring(hasFailed)
    error(hasFailed, 0)
  end
  self.isStepping, self.epoch = false, self.epoch + 1
  while self.doomed[1] do
    local state, destroy = table.unpack(table.remove(self.doomed, 1))
    if state.address then
      destroy(state)
    end
  end
  if hasFailed then
    error(problem, 0)
  end
end

function World:update(dt, velocityIterations, positionIterations)
  return step(self, check.finite(dt, "dt"),
    velocityIterations and check.integer(velocityIterations, "velocityiterations") or VELOCITY_ITERATIONS,
    positionIterations and check.integer(positionIterations, "positioniterations") or POSITION_ITERATIONS)
end

function World:getBodies()
  return class.objectsAt(self, native.listBodies(self.object))
end

function World:getJoints()
  return class.objectsAt(self, native.listJoints(self.object))
end

function World:getContacts()
  return contact.list(self, native.listContacts(self.object))
end

function World:getContactCount()
  return #World.getContacts(self)
end

World.getBodyList, World.getJointList, World.getContactList = World.getBodies, World.getJoints, World.getContacts

-- A query's callbacks run once Box2D has finished, so they may create and destroy. A finalizer may have been
-- first, and its victim is GONE.
local GONE = {}

function World:queryBoundingBox(left, top, right, bottom, callback)
  local found, members = native.queryBox(self.object, left, top, right, bottom), self.members
  checkFunction(callback, "callback")
  for i = 1, #found do
    found[i] = members[found[i]] or GONE
  end
  for i = 1, #found do
    if found[i].address and not callback(found[i].object) then
      return
    end
  end
end

function World:rayCast(x1, y1, x2, y2, callback)
  local hits, reach = native.castRay(self.object, x1, y1, x2, y2), 1
  checkFunction(callback, "callback")
  for i = 1, #hits, 6 do
    hits[i] = self.members[hits[i]] or GONE
  end
  for i = 1, #hits, 6 do
    if hits[i].address and hits[i + 5] <= reach then
      local answer = tonumber(callback(hits[i].object, table.unpack(hits, i + 1, i + 5)) or nil)
      if answer == 0 then
        return
      end
      reach = (answer or check.raise("Raycast callback didn't return a number!")) > 0 and answer or reach
    end
  end
end

---@param self host.physics.World
local function destroy(self)
  for _, member in pairs(self.members) do
    class.forget(member)
    if member.shape then
      class.forget(member.shape)
    end
  end
  native.deleteWorld(self.object)
  class.forget(self)
  self.callbacks, self.springs = {}, {}
end

local destroyAfterStep = class.afterStep(destroy)

function World:destroy()
  (self.wreck and destroy or destroyAfterStep)(self)
end

local Type = class.new("World", nil, World)

---For a link; see lua/lariat/link/bulk.lua.
Type.metatable.__bulk = native.bulk

---@param object any a World that is alive
---@param dt number
---@param iterations integer
---@return boolean
function native.bulk.update(object, dt, iterations)
  local self = debug.getuservalue(object)
  step(self, dt, iterations, POSITION_ITERATIONS)
  return self.address ~= nil
end

---@param self host.physics.World?
function Type.free(self)
  if self and self.address then
    World.destroy(self)
  end
end

---@param object any
function Type.metatable.__gc(object)
  Type.free((debug.getuservalue(object)))
end

---@param gravityX number?
---@param gravityY number?
---@param maySleep boolean?
---@return any world
return function(gravityX, gravityY, maySleep)
  local address = native.newWorld(check.finite(gravityX, "xg", 0), check.finite(gravityY, "yg", 0))
  local self = { members = {}, parted = {}, springs = {}, callbacks = {}, relays = {}, doomed = {}, epoch = 0 }
  self.contacts = setmetatable({}, { __mode = "v" })
  class.wrap(Type, address, self)
  self.object:setSleepingAllowed(maySleep ~= false)
  self.ground = native.wrap(native.newBody(self.object, 0, 0, 1), {}, nil)
  return self.object
end
