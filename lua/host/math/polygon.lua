-- Polygons as flat lists of coordinates: whether one is convex, and its triangles.

local check = require "host.check"

local polygon = {}

---@alias host.Point { [1]: number, [2]: number }

---@param ... any coordinates, or one table of them
---@return host.Point[]
function polygon.readPoints(...)
  local coordinates, points = check.list(...), {}
  for i = 1, #coordinates, 2 do
    points[#points + 1] = { check.number(coordinates[i], "x"), check.number(coordinates[i + 1], "y") }
  end
  return points
end

---@param a host.Point
---@param b host.Point
---@param c host.Point
---@return number turn twice the triangle's signed area
local function turn(a, b, c)
  return (b[1] - a[1]) * (c[2] - a[2]) - (b[2] - a[2]) * (c[1] - a[1])
end

---@param points host.Point[]
---@param i integer
---@return host.Point, host.Point, host.Point
local function cornerAt(points, i)
  return points[(i - 2) % #points + 1], points[i], points[i % #points + 1]
end

---@param ... any
---@return boolean
function polygon.isConvex(...)
  local points = polygon.readPoints(...)
  local turnsLeft, turnsRight = false, false
  for i = 1, #points do
    local amount = turn(cornerAt(points, i))
    turnsLeft, turnsRight = turnsLeft or amount < 0, turnsRight or amount > 0
  end
  return #points >= 3 and not (turnsLeft and turnsRight)
end

---@param points host.Point[]
---@param i integer
---@param dents table<host.Point, boolean> only a concave corner can lie in an ear
---@return boolean
local function isEar(points, i, dents)
  local a, b, c = cornerAt(points, i)
  if turn(a, b, c) <= 0 then
    return turn(a, b, c) == 0
  end
  for p in next, dents do
    if turn(a, b, p) >= 0 and turn(b, c, p) >= 0 and turn(c, a, p) >= 0 then
      local isCorner = false
      for _, corner in ipairs({ a, b, c }) do
        isCorner = isCorner or (p[1] == corner[1] and p[2] == corner[2])
      end
      if not isCorner then
        return false
      end
    end
  end
  return true
end

---@param points host.Point[]
---@return host.Point[] points in the order that gives a positive area
local function orient(points)
  local area, reversed = 0, {}
  for i = 1, #points do
    area = area + turn(points[1], points[i], points[i % #points + 1])
    reversed[#points + 1 - i] = points[i]
  end
  return area < 0 and reversed or points
end

---By clipping ears.
---@param ... any
---@return number[][] triangles
function polygon.triangulate(...)
  local points, dents, triangles = orient(polygon.readPoints(...)), {}, {}
  if #points < 3 then
    check.raise("Need at least 3 vertices to triangulate")
  end
  for i, point in ipairs(points) do
    dents[point] = turn(cornerAt(points, i)) <= 0 or nil
  end

  local i, misses = 2, 0
  while #points > 2 do
    if #points == 3 or isEar(points, i, dents) then
      local a, b, c = cornerAt(points, i)
      triangles[#triangles + 1] = turn(a, b, c) ~= 0 and { a[1], a[2], b[1], b[2], c[1], c[2] } or nil
      dents[table.remove(points, i)], misses = nil, 0
      i = i - 1
    elseif misses > #points then
      check.raise("Cannot triangulate polygon: it crosses itself")
    end
    i, misses = i % #points + 1, misses + 1
  end
  return triangles
end

return polygon
