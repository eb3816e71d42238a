-- Makes an obstacle of a love.physics Shape.

local native = require "lariat.native"

---Steps in a pixel. Fixtures that share a vertex must share it exactly, whatever Box2D's floats have made of it: a rope
---on two corners a hair apart is slow to move.
local GRID = 256

---Calls a World's method without its hook.
---@param world lariat.World
---@param name string
---@param ... any
---@return lariat.Obstacle
local function make(world, name, ...)
  return native.hookMethod("World", name)(world, ...)
end

---@param value number
---@return number
local function snap(value)
  return math.floor(value * GRID + 0.5) / GRID
end

---@param world lariat.World
---@param shape any
---@param x number of its body's origin, which becomes the pivot
---@param y number
---@param options table
---@return lariat.Obstacle
return function(world, shape, x, y, options)
  local kind = shape:getType()
  local points = kind == "circle" and { shape:getPoint() } or kind ~= "chain" and { shape:getPoints() } or {}
  for i = 1, kind == "chain" and shape:getVertexCount() or 0 do
    points[2 * i - 1], points[2 * i] = shape:getPoint(i)
  end
  for i = 1, #points, 2 do
    points[i], points[i + 1] = snap(points[i]) + x, snap(points[i + 1]) + y
  end
  if kind == "circle" then
    return make(world, "newCircle", points[1], points[2], math.abs(shape:getRadius()), x, y, options)
  elseif kind == "chain" then
    return make(world, "newPolyline", points, 0, x, y, options)
  end
  local ok, polygon = pcall(make, world, "newPolygon", points, x, y, options)
  -- An edge, or a rectangle with no height.
  local last = kind == "edge" and 3 or 5
  return ok and polygon
    or make(world, "newCapsule", points[1], points[2], points[last], points[last + 1], 0, x, y, options)
end
