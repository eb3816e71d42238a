-- Body.

local check = require "host.check"
local class = require "host.physics.class"
local contact = require "host.physics.contact"
local fixture = require "host.physics.fixture"
local joint = require "host.physics.joint"
local native = require "host.physics.native"

local BODY_TYPES = { "static", "kinematic", "dynamic" }

---@class host.physics.Body: host.physics.State
---@field world host.physics.World
---@field isAsleep boolean? for a static body, which Box2D 2.4 never counts as awake
local Body = {}

function Body:getWorld()
  return self.world.object
end

function Body:getFixtures()
  return class.objectsAt(self.world, native.listFixturesOf(self.object))
end

function Body:getJoints()
  return class.objectsAt(self.world, native.listJointsOf(self.object))
end

function Body:getContacts()
  return contact.list(self.world, native.listContactsOf(self.object))
end

Body.getFixtureList, Body.getJointList, Body.getContactList = Body.getFixtures, Body.getJoints, Body.getContacts

function Body:isTouching(other)
  return native.isTouching(self.object, class.check(other, "Body", "otherbody").object)
end

function Body:isAwake()
  return self.type.native.isAwake(self.object) or self.object:getType() == "static" and not self.isAsleep
end

function Body:setAwake(isAwake)
  self.type.native.setAwake(self.object, check.boolean(isAwake, "awake"))
  self.isAsleep = not isAwake
end

---@param self host.physics.Body
---@param change function that ends the body's contacts
---@param value any
local function changeApart(self, change, value)
  if not self.world.isStepping then
    contact.finishAll(self)
  end
  if self.address then
    self.world.epoch = self.world.epoch + 1
    change(self.object, value)
  end
end

function Body:setType(name)
  local _, number = check.enum(name, "Body type", BODY_TYPES)
  if name ~= self.object:getType() then
    changeApart(self, native.setType, number)
  end
end

function Body:setActive(isActive)
  if check.boolean(isActive, "active") ~= self.object:isActive() then
    changeApart(self, native.setActive, isActive)
  end
end

Body.destroy = class.afterStep(function(self)
  contact.finishAll(self)
  if not self.address then
    return
  end
  local members = self.world.members
  for _, address in ipairs(native.listJointsOf(self.object)) do
    if members[address] then
      joint.destroy(members[address])
    end
  end
  for _, address in ipairs(native.listFixturesOf(self.object)) do
    fixture.forget(members[address])
  end
  native.destroyBody(self.object)
  class.forget(self)
end)

local Type = class.new("Body", nil, class.member, Body)

---@param world any
---@param x number?
---@param y number?
---@param kind string?
---@return any body
return function(world, x, y, kind)
  local state, _, number = class.check(world, "World", "world"), check.enum(kind or "static", "Body type", BODY_TYPES)
  local address = native.newBody(world, check.finite(x, "x", 0), check.finite(y, "y", 0), number)
  state.members[address] = class.wrap(Type, address, { world = state })
  return state.members[address].object
end
