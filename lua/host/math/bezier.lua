-- BezierCurve, of any degree, by de Casteljau's construction.

local check = require "host.check"
local object = require "host.object"
local polygon = require "host.math.polygon"

---@class host.BezierCurve
---@field points host.Point[]
local Curve = {}

---@type host.Type
local Type

---@param points host.Point[]
---@param t number
---@return host.Point[] before, host.Point[] after the control points of the two parts
local function split(points, t)
  if #points < 2 then
    check.raise("Invalid Bezier curve: Not enough control points.")
  end
  local before, after = {}, { table.unpack(points) }
  for last = #points, 1, -1 do
    before[#before + 1] = after[1]
    for i = 1, last - 1 do
      local a, b = after[i], after[i + 1]
      after[i] = { a[1] * (1 - t) + b[1] * t, a[2] * (1 - t) + b[2] * t }
    end
  end
  return before, after
end

---Appends all but the first control point of each piece.
---@param points host.Point[]
---@param depth integer
---@param out number[]
local function flatten(points, depth, out)
  if depth > 0 then
    local before, after = split(points, 0.5)
    flatten(before, depth - 1, out)
    return flatten(after, depth - 1, out)
  end
  for i = 2, #points do
    table.move(points[i], 1, 2, #out + 1, out)
  end
end

---@param index any from 1, or from the end if negative; it wraps round
---@param count integer
---@return integer
local function wrap(index, count)
  if count == 0 then
    check.raise("Curve contains no control points.")
  end
  index = check.integer(index, "index")
  return (index > 0 and index - 1 or index) % count + 1
end

---@param curve host.BezierCurve
---@param cos number scaled
---@param sin number scaled
local function turnAbout(curve, cos, sin, x, y)
  x, y = check.number(x, "ox", 0), check.number(y, "oy", 0)
  for i, point in ipairs(curve.points) do
    local dx, dy = point[1] - x, point[2] - y
    curve.points[i] = { x + cos * dx - sin * dy, y + sin * dx + cos * dy }
  end
end

function Curve:evaluate(t)
  t = check.number(t, "t")
  if t < 0 or t > 1 then
    check.raise("Invalid evaluation parameter: must be between 0 and 1")
  end
  local _, after = split(self.points, t)
  return after[1][1], after[1][2]
end

function Curve:getSegment(from, to)
  from, to = check.number(from, "start"), check.number(to, "end")
  if from < 0 or to > 1 or from >= to then
    check.raise("Invalid segment parameters: they must rise, between 0 and 1")
  end
  return Type.new({ points = select(2, split(split(self.points, to), from / to)) })
end

function Curve:getDerivative()
  local points, degree = {}, #self.points - 1
  if degree < 1 then
    check.raise("Cannot derive a curve of degree < 1.")
  end
  for i = 1, degree do
    local a, b = self.points[i], self.points[i + 1]
    points[i] = { (b[1] - a[1]) * degree, (b[2] - a[2]) * degree }
  end
  return Type.new({ points = points })
end

function Curve:render(depth)
  local out = { Curve.evaluate(self, 0) }
  flatten(self.points, math.min(check.integer(depth, "depth", 5), 16), out)
  return out
end

function Curve:renderSegment(from, to, depth)
  from, to = check.finite(from, "start"), check.finite(to, "end")
  local all = Curve.render(self, depth)
  local first, last = math.floor(math.max(from, 0) * #all / 2), math.floor(math.min(to, 1) * #all / 2 + 0.5)
  return from == to and {} or table.move(all, 2 * first + 1, 2 * last, 1, {})
end

function Curve:getControlPointCount()
  return #self.points
end

function Curve:getDegree()
  return #self.points - 1
end

function Curve:getControlPoint(index)
  return table.unpack(self.points[wrap(index, #self.points)])
end

function Curve:setControlPoint(index, x, y)
  self.points[wrap(index, #self.points)] = { check.number(x, "x"), check.number(y, "y") }
end

function Curve:insertControlPoint(x, y, index)
  local count = #self.points
  local position = (count == 0 or index == count + 1) and count + 1 or wrap(index or -1, count)
  table.insert(self.points, position, { check.number(x, "x"), check.number(y, "y") })
end

function Curve:removeControlPoint(index)
  table.remove(self.points, wrap(index, #self.points))
end

function Curve:translate(x, y)
  x, y = check.number(x, "dx"), check.number(y, "dy")
  for i, point in ipairs(self.points) do
    self.points[i] = { point[1] + x, point[2] + y }
  end
end

function Curve:rotate(angle, x, y)
  angle = check.number(angle, "angle")
  turnAbout(self, math.cos(angle), math.sin(angle), x, y)
end

function Curve:scale(factor, x, y)
  turnAbout(self, check.number(factor, "s"), 0, x, y)
end

Type = object.newType("BezierCurve", Curve)

---@param ... any coordinates, or one table of them
---@return any curve
return function(...)
  return Type.new({ points = polygon.readPoints(...) })
end
