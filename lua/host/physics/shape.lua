-- Shapes. In LÖVE an edge or a chain is solid from both sides. In Box2D 2.4 one that has ghost vertices is solid only
-- from its right, so a fixture gets two of them, back to back.

local check = require "host.check"
local class = require "host.physics.class"
local native = require "host.physics.native"

local MAX_POLYGON_VERTICES = 8

local shape = { constructors = {} }
local constructors = shape.constructors

---@class host.physics.Shape: host.physics.State
---@field kind string
---@field memory userdata? that holds it, unless a fixture does
---@field previous number[]? the ghost vertices
---@field next number[]?
local Shape = {}

function Shape:getType()
  return self.kind
end

local Ghosts = {}

for field, name in pairs({ previous = "PreviousVertex", next = "NextVertex" }) do
  Ghosts["set" .. name] = function(self, x, y)
    self[field] = x and { check.finite(x, "x"), check.finite(y, "y") }
  end
  Ghosts["get" .. name] = function(self)
    return table.unpack(self[field] or {})
  end
end

local Chain = {}

---@param self host.physics.Shape
---@param index integer
---@return any edge
function Chain.getChildEdge(self, index)
  local chain = self.object
  index = check.integer(index, "index")
  if index < 1 or index > chain:getChildCount() then
    check.raise("Physics error: index out of bounds")
  end
  local x, y = chain:getPoint(index)
  local edge = constructors.newEdgeShape(x, y, chain:getPoint(index + 1))
  edge:setPreviousVertex(table.unpack(index > 1 and { chain:getPoint(index - 1) } or self.previous or {}))
  edge:setNextVertex(table.unpack(index < chain:getChildCount() and { chain:getPoint(index + 2) } or self.next or {}))
  return edge
end

local TYPES = {
  circle = class.new("CircleShape", "Shape", Shape),
  polygon = class.new("PolygonShape", "Shape", Shape),
  edge = class.new("EdgeShape", "Shape", Shape, Ghosts),
  chain = class.new("ChainShape", "Shape", Shape, Ghosts, Chain),
}

---@param kind string
---@param memory userdata
---@return host.physics.Shape
local function new(kind, memory)
  return class.wrap(TYPES[kind], memory, { kind = kind, memory = memory })
end

---@param model host.physics.Shape
---@param address any of the copy that a fixture holds
---@param fixture host.physics.Fixture
---@return host.physics.Shape
function shape.ofFixture(model, address, fixture)
  local state = { kind = model.kind, previous = model.previous, next = model.next, fixture = fixture }
  return class.wrap(model.type, address, state)
end

---Where there is no ghost vertex the line doubles back, which makes its end solid all round.
---@param points number[]
---@param previous number[]?
---@param following number[]?
---@return number[]
local function withGhosts(points, previous, following)
  local count = #points
  local list = table.move(points, 1, count, 3, { table.unpack(previous or { points[3], points[4] }) })
  list[count + 3], list[count + 4] = table.unpack(following or { points[count - 3], points[count - 2] })
  return list
end

---@param self host.physics.Shape
---@return host.physics.Shape front
---@return host.physics.Shape? back
function shape.sidesOf(self)
  if not (self.kind == "chain" or self.previous or self.next) then
    return self
  end
  local points, reversed = withGhosts({ self.object:getPoints() }, self.previous, self.next), {}
  for i = 1, #points, 2 do
    reversed[i], reversed[i + 1] = points[#points - i], points[#points - i + 1]
  end
  local make = self.kind == "chain" and native.newChain or native.newEdge
  return new(self.kind, make(points)), new(self.kind, make(reversed))
end

---@param least integer
---@param ... any numbers, or a list of them
---@return number[]
local function checkPoints(least, ...)
  local points = {}
  for i, value in ipairs(check.list(...)) do
    points[i] = check.finite(value, "vertex")
  end
  if #points % 2 ~= 0 then
    check.raise("Number of vertex components must be a multiple of two.")
  elseif #points < 2 * least then
    check.raise("Expected a minimum of %d vertices, got %d.", least, #points // 2)
  end
  return points
end

---@param ... number radius, or x, y and radius
---@return any
function constructors.newCircleShape(...)
  local x, y, radius = ...
  if select("#", ...) == 1 then
    x, y, radius = 0, 0, x
  end
  local memory = native.newCircle(check.finite(x, "x"), check.finite(y, "y"), check.finite(radius, "radius"))
  return new("circle", memory).object
end

---@param ... number width and height, or x, y, width, height and angle
---@return any
function constructors.newRectangleShape(...)
  local x, y, width, height, angle = ...
  if select("#", ...) == 2 then
    x, y, width, height = 0, 0, x, y
  end
  width, height, angle = check.finite(width, "width"), check.finite(height, "height"), check.finite(angle, "angle", 0)
  return new("polygon", native.newRectangle(check.finite(x, "x"), check.finite(y, "y"), width, height, angle)).object
end

---@param ... any
---@return any
function constructors.newPolygonShape(...)
  local points = checkPoints(3, ...)
  if #points > 2 * MAX_POLYGON_VERTICES then
    check.raise("Expected a maximum of %d vertices, got %d.", MAX_POLYGON_VERTICES, #points // 2)
  end
  return new("polygon", native.newPolygon(points)).object
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return any
function constructors.newEdgeShape(x1, y1, x2, y2)
  return new("edge", native.newEdge(checkPoints(2, x1, y1, x2, y2))).object
end

---@param isLoop boolean
---@param ... any
---@return any
function constructors.newChainShape(isLoop, ...)
  local points, previous, following = checkPoints(check.boolean(isLoop, "loop") and 3 or 2, ...), nil, nil
  if isLoop then
    previous, following = { points[#points - 1], points[#points] }, { points[3], points[4] }
    table.move(points, 1, 2, #points + 1)
  end
  local self = new("chain", native.newChain(withGhosts(points, previous, following)))
  self.previous, self.next = previous, following
  return self.object
end

return shape
