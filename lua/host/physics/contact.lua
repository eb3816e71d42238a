-- Contacts. Box2D frees them without notice, so each use first makes sure that its contact is still there.

local class = require "host.physics.class"
local native = require "host.physics.native"

local getuservalue = debug.getuservalue

local contact = {}

---@class host.physics.Contact: host.physics.State
---@field world host.physics.World
---@field a host.physics.Fixture
---@field b host.physics.Fixture
---@field childA integer
---@field childB integer
---@field seenIn integer? the world's epoch in which it last existed
local Contact = {}

---@param self host.physics.Contact
---@param a any
---@param b any
---@param childA integer
---@param childB integer
---@return boolean
local function isBetween(self, a, b, childA, childB)
  return self.a.address == a and self.b.address == b and self.childA == childA and self.childB == childB
end

---@param self host.physics.Contact
---@return boolean
local function exists(self)
  local isThere = self.address and self.a.address and self.b.address
    and native.hasContact(self.a.body.object, self.b.body.object, self.address)
    and isBetween(self, native.describeContact(self.address))
  if self.address and not isThere then
    class.forget(self)
  end
  self.seenIn = isThere and self.world.epoch or nil
  return isThere or false
end

function Contact:isDestroyed()
  return not exists(self)
end

function Contact:getFixtures()
  return (self.a.front or self.a).object, (self.b.front or self.b).object
end

---@param fixture host.physics.Fixture
---@param child integer
---@return integer
local function frontChild(fixture, child)
  return fixture.front and fixture.shape.object:getChildCount() + 1 - child or child
end

function Contact:getChildren()
  return frontChild(self.a, self.childA), frontChild(self.b, self.childB)
end

local Type = class.new("Contact", nil, Contact)
for name, method in pairs(Type.metatable) do
  if Type.native[name] or name == "getFixtures" or name == "getChildren" then
    Type.metatable[name] = function(object, ...)
      local self = getmetatable(object) == Type.metatable and getuservalue(object)
      local world = self and self.world
      if not (world and self.seenIn == world.epoch and not world.isStepping and self.a.address and self.b.address) then
        exists(class.check(object, "Contact"))
      end
      return method(object, ...)
    end
  end
end

---@param world host.physics.World
---@param address any of a contact that exists
---@return host.physics.Contact
---@return boolean isTouching
function contact.at(world, address)
  local a, b, childA, childB, isTouching = native.describeContact(address)
  local found = world.contacts[address]
  if not (found and found.address and isBetween(found, a, b, childA, childB)) then
    local state = { world = world, a = world.members[a], b = world.members[b], childA = childA, childB = childB }
    found = class.wrap(Type, address, state)
    world.contacts[address] = found
  end
  found.seenIn = world.epoch
  return found, isTouching
end

---A chain's back has a contact wherever its front has one, and counts only while it touches.
---@param world host.physics.World
---@param addresses any[]
---@return any[] contacts
function contact.list(world, addresses)
  if not addresses[1] then
    return addresses
  end
  local list = {}
  for _, address in ipairs(addresses) do
    local found, isTouching = contact.at(world, address)
    list[#list + 1] = (isTouching or not (found.a.front or found.b.front)) and found.object or nil
  end
  return list
end

---@param self host.physics.Contact
---@param callback function
---@param ... number impulses
function contact.report(self, callback, ...)
  callback((self.a.front or self.a).object, (self.b.front or self.b).object, self.object, ...)
end

---@param self host.physics.Contact
function contact.finish(self)
  local callback = self.world.callbacks.endContact
  if callback then
    contact.report(self, callback)
  end
  if self.address then
    class.forget(self)
  end
end

---Calls endContact for what a change is about to part. Box2D would do so half way through the change, when a callback
---that destroys or creates anything would corrupt it.
---@param body host.physics.Body
---@param fixture host.physics.Fixture? only this one's contacts
function contact.finishAll(body, fixture)
  local callback = body.world.callbacks.endContact
  if not callback then
    return
  end
  local parting = {}
  for _, address in ipairs(native.listContactsOf(body.object)) do
    local found, isTouching = contact.at(body.world, address)
    local isItsOwn = not fixture or (found.a.front or found.a) == fixture or (found.b.front or found.b) == fixture
    parting[#parting + 1] = isTouching and isItsOwn and found or nil
  end
  for _, found in ipairs(parting) do
    if not body.world.parted[found] and exists(found) then
      body.world.parted[found] = true
      contact.report(found, callback)
    end
  end
end

return contact
