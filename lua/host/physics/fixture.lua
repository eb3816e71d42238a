-- Fixture.

local check = require "host.check"
local class = require "host.physics.class"
local contact = require "host.physics.contact"
local native = require "host.physics.native"
local shapes = require "host.physics.shape"

local CATEGORIES = 16

local fixture = {}

---@class host.physics.Fixture: host.physics.State
---@field world host.physics.World
---@field body host.physics.Body
---@field shape host.physics.Shape
---@field back host.physics.Fixture? the other side of a chain, which the game never sees
---@field front host.physics.Fixture? if this is such a back
local Fixture = {}

---@param self host.physics.Fixture
---@param name string
---@param ... any
local function setOnBothSides(self, name, ...)
  self.type.native[name](self.object, ...)
  if self.back then
    self.type.native[name](self.back.object, ...)
  end
end

function Fixture:setFriction(friction)
  setOnBothSides(self, "setFriction", check.finite(friction, "friction"))
end

function Fixture:setRestitution(restitution)
  setOnBothSides(self, "setRestitution", check.finite(restitution, "restitution"))
end

function Fixture:setFilterData(categories, mask, group)
  categories, mask = check.integer(categories, "categories"), check.integer(mask, "mask")
  setOnBothSides(self, "setFilterData", categories, mask, check.integer(group, "group"))
end

function Fixture:setSensor(isSensor)
  setOnBothSides(self, "setSensor", check.boolean(isSensor, "sensor"))
  -- A sensor meets only a chain's front, so the pairs must be looked at again.
  setOnBothSides(self, "setFilterData", self.object:getFilterData())
end

---@param ... any categories, or a list of them
---@return integer
local function bitsOf(...)
  local bits = 0
  for _, value in ipairs(check.list(...)) do
    local category = check.integer(value, "category")
    if category < 1 or category > CATEGORIES then
      check.raise("Values must be in range 1-16.")
    end
    bits = bits | 1 << category - 1
  end
  return bits
end

---@param bits integer
---@return integer ...
local function categoriesOf(bits)
  local list = {}
  for category = 1, CATEGORIES do
    list[#list + 1] = bits >> category - 1 & 1 == 1 and category or nil
  end
  return table.unpack(list)
end

function Fixture:getCategory()
  return categoriesOf((self.object:getFilterData()))
end

function Fixture:setCategory(...)
  Fixture.setFilterData(self, bitsOf(...), select(2, self.object:getFilterData()))
end

function Fixture:getMask()
  return categoriesOf(~select(2, self.object:getFilterData()))
end

function Fixture:setMask(...)
  local categories, _, group = self.object:getFilterData()
  Fixture.setFilterData(self, categories, ~bitsOf(...), group)
end

function Fixture:getGroupIndex()
  return (select(3, self.object:getFilterData()))
end

function Fixture:setGroupIndex(group)
  local categories, mask = self.object:getFilterData()
  Fixture.setFilterData(self, categories, mask, group)
end

function Fixture:getBody()
  return self.body.object
end

function Fixture:getShape()
  return self.shape.object
end

function Fixture:getType()
  return self.shape.kind
end

function Fixture:testPoint(x, y)
  local bodyX, bodyY, angle = self.body.object:getTransform()
  return self.shape.object:testPoint(bodyX, bodyY, angle, check.finite(x, "x"), check.finite(y, "y"))
end

function Fixture:rayCast(x1, y1, x2, y2, maxFraction, child)
  local x, y, angle = self.body.object:getTransform()
  return self.shape.object:rayCast(x1, y1, x2, y2, maxFraction, x, y, angle, child)
end

---Call once Box2D's fixtures are gone, or about to go.
---@param self host.physics.Fixture
function fixture.forget(self)
  for _, side in ipairs({ self, self.back }) do
    class.forget(side.shape)
    class.forget(side)
  end
end

Fixture.destroy = class.afterStep(function(self)
  contact.finishAll(self.body, self)
  if self.address then
    -- Box2D weighs what is left, and may refuse. The fixture is gone by then.
    local ok, problem = pcall(native.destroyFixture, self.object)
    if self.back then
      ok, problem = pcall(native.destroyFixture, self.back.object)
    end
    fixture.forget(self)
    assert(ok, problem)
  end
end)

local Type = class.new("Fixture", nil, class.member, Fixture)

---@param body host.physics.Body
---@param model host.physics.Shape
---@param side host.physics.Shape
---@param density number
---@param front host.physics.Fixture?
---@return host.physics.Fixture
local function attach(body, model, side, density, front)
  local address, shapeAddress = native.newFixture(body.object, side.object, front ~= nil)
  local self = class.wrap(Type, address, { world = body.world, body = body, front = front })
  self.shape, body.world.members[address] = shapes.ofFixture(model, shapeAddress, self), self
  self.object:setDensity(density)
  return self
end

---@param body any
---@param shape any
---@param density number?
---@return any fixture
function fixture.new(body, shape, density)
  body, shape = class.check(body, "Body", "body"), class.check(shape, "Shape", "shape")
  density = check.finite(density, "density", 1)
  if density < 0 then
    check.reject(density, "density", "number of 0 or more")
  end
  local front, back = shapes.sidesOf(shape)
  local self = attach(body, shape, front, density)
  self.back = back and attach(body, shape, back, 0, self)
  if density > 0 then
    local isWeighed, problem = pcall(body.object.resetMassData, body.object)
    if not isWeighed then
      Fixture.destroy(self)
      error(problem, 0)
    end
  end
  return self.object
end

return fixture
