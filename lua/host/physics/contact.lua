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
  if isThere then
    local _, a, b, childA, childB = native.findContact(self.a.body.object, self.b.body.object, self.address)
    isThere = isBetween(self, a, b, childA, childB)
  end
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
---@param address any
---@param a any the address of a fixture that is alive
---@param b any
---@param childA integer
---@param childB integer
---@return host.physics.Contact
function contact.at(world, address, a, b, childA, childB)
  local found = world.contacts[address]
  if not (found and found.address and isBetween(found, a, b, childA, childB)) then
    local first, second = world.members[a], world.members[b]
    found = class.wrap(Type, address, { world = world, a = first, b = second, childA = childA, childB = childB })
    world.contacts[address] = found
  end
  found.seenIn = world.epoch
  return found
end

---A finalizer may destroy fixtures on the way. Their contacts are left out.
---@param world host.physics.World
---@param listed any[] for each contact, the arguments of `contact.at` and whether it touches
---@param keep fun(found: host.physics.Contact, isTouching: boolean): any what to keep of it, or nil
---@return any[] kept the same table
local function sift(world, listed, keep)
  local length, count = #listed, 0
  for i = 1, length, 6 do
    local address, a, b, childA, childB, isTouching = table.unpack(listed, i, i + 5)
    local kept = world.members[a] and world.members[b]
      and keep(contact.at(world, address, a, b, childA, childB), isTouching)
    if kept then
      count = count + 1
      listed[count] = kept
    end
  end
  for i = length, count + 1, -1 do
    listed[i] = nil
  end
  return listed
end

---A chain's back has a contact wherever its front has one, and counts only while it touches.
---@param found host.physics.Contact
---@param isTouching boolean
---@return any object
local function showToGame(found, isTouching)
  return (isTouching or not (found.a.front or found.b.front)) and found.object
end

---@param world host.physics.World
---@param listed any[]
---@return any[] contacts
function contact.list(world, listed)
  return sift(world, listed, showToGame)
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
  local parting = sift(body.world, native.listContactsOf(body.object), function(found, isTouching)
    local isItsOwn = not fixture or (found.a.front or found.a) == fixture or (found.b.front or found.b) == fixture
    return isTouching and isItsOwn and found
  end)
  for _, found in ipairs(parting) do
    if not body.world.parted[found] and exists(found) then
      body.world.parted[found] = true
      contact.report(found, callback)
    end
  end
end

return contact
