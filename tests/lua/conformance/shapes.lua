-- Plain geometry of a scene's solids, independent of the engine.
-- A shape is a ring of points grown by a radius: one point is a circle, two are a capsule.
local shapes = {}

local sqrt, min, max = math.sqrt, math.min, math.max

local function pointToSegment(x, y, ax, ay, bx, by)
  local dx, dy = bx - ax, by - ay
  local squared = dx * dx + dy * dy
  local t = squared > 0 and max(0, min(1, ((x - ax) * dx + (y - ay) * dy) / squared)) or 0
  return sqrt((ax + t * dx - x) ^ 2 + (ay + t * dy - y) ^ 2)
end

-- Signed distance from a point to the solid: negative inside it.
function shapes.distance(shape, x, y)
  local points, nearest, inside = shape.points, math.huge, false
  local ax, ay = points[#points - 1], points[#points]
  for i = 1, #points, 2 do
    local bx, by = points[i], points[i + 1]
    nearest = min(nearest, pointToSegment(x, y, ax, ay, bx, by))
    if (ay > y) ~= (by > y) and x < ax + (y - ay) / (by - ay) * (bx - ax) then inside = not inside end
    ax, ay = bx, by
  end
  if #points < 6 then inside = false end
  if shape.kind == "boundary" then inside = not inside end
  return (inside and -nearest or nearest) - shape.radius
end

-- Least signed distance from a segment to the solid. Its sign is exact; a depth is an estimate.
local function segmentDistance(shape, x1, y1, x2, y2)
  local points, dx, dy = shape.points, x2 - x1, y2 - y1
  local least = min(shapes.distance(shape, x1, y1), shapes.distance(shape, x2, y2))
  local cuts = { 0, 1 }
  local ax, ay = points[#points - 1], points[#points]
  for i = 1, #points, 2 do
    local bx, by = points[i], points[i + 1]
    least = min(least, pointToSegment(bx, by, x1, y1, x2, y2) - shape.radius)
    local sideA, sideB = dx * (ay - y1) - dy * (ax - x1), dx * (by - y1) - dy * (bx - x1)
    if sideA * sideB <= 0 and sideA ~= sideB then
      local s = sideA / (sideA - sideB)
      local t = ((ax + s * (bx - ax) - x1) * dx + (ay + s * (by - ay) - y1) * dy) / (dx * dx + dy * dy)
      if t > 0 and t < 1 then
        cuts[#cuts + 1] = t
        least = min(least, -shape.radius)
      end
    end
    ax, ay = bx, by
  end
  table.sort(cuts)
  for i = 2, #cuts do
    local t = (cuts[i - 1] + cuts[i]) / 2
    least = min(least, shapes.distance(shape, x1 + t * dx, y1 + t * dy))
  end
  return least
end

-- The first shape, other than `except`, that comes nearer than `margin` to a segment, and its distance.
function shapes.blocker(list, x1, y1, x2, y2, margin, except)
  local reach = max(margin, 0)
  local left, right = min(x1, x2) - reach, max(x1, x2) + reach
  local top, bottom = min(y1, y2) - reach, max(y1, y2) + reach
  for i = 1, #list do
    local shape = list[i]
    local near = shape.left <= right and shape.right >= left and shape.top <= bottom and shape.bottom >= top
    if (near or shape.kind == "boundary") and shape ~= except then
      local distance = segmentDistance(shape, x1, y1, x2, y2)
      if distance < margin then return shape, distance end
    end
  end
end

local function measure(shape)
  local points = shape.points
  local left, right, top, bottom = math.huge, -math.huge, math.huge, -math.huge
  for i = 1, #points, 2 do
    left, right = min(left, points[i]), max(right, points[i])
    top, bottom = min(top, points[i + 1]), max(bottom, points[i + 1])
  end
  shape.left, shape.right = left - shape.radius, right + shape.radius
  shape.top, shape.bottom = top - shape.radius, bottom + shape.radius
end

-- A point deep inside the solid, by which routes round it are told apart.
local function findCore(shape)
  local points, n = shape.points, #shape.points
  shape.coreX, shape.coreY = shape.x, shape.y
  local deepest = shapes.distance(shape, shape.x, shape.y)
  for i = 0, n - 2, 2 do
    local x = (points[i + 1] + points[(i + 2) % n + 1] + points[(i + 4) % n + 1]) / 3
    local y = (points[i + 2] + points[(i + 2) % n + 2] + points[(i + 4) % n + 2]) / 3
    local distance = shapes.distance(shape, x, y)
    if distance < deepest then deepest, shape.coreX, shape.coreY = distance, x, y end
  end
  assert(deepest < 0 or n == 4, "shape has no interior")
end

-- kind is "circle", "capsule", "polygon" or "boundary".
function shapes.new(kind, points, radius)
  local shape = { id = 0, kind = kind, points = points, radius = radius or 0, angle = 0 }
  measure(shape)
  shape.x, shape.y = (shape.left + shape.right) / 2, (shape.top + shape.bottom) / 2
  if kind ~= "boundary" then findCore(shape) end
  return shape
end

function shapes.circle(x, y, radius) return shapes.new("circle", { x, y }, radius) end

function shapes.box(x, y, w, h) return shapes.new("polygon", { x, y, x + w, y, x + w, y + h, x, y + h }) end

-- Moves a shape by (dx, dy) and turns it about its position.
function shapes.move(shape, dx, dy, turn)
  local cos, sin, points = math.cos(turn), math.sin(turn), shape.points
  local function carry(x, y)
    x, y = x - shape.x, y - shape.y
    return shape.x + dx + x * cos - y * sin, shape.y + dy + x * sin + y * cos
  end
  for i = 1, #points, 2 do points[i], points[i + 1] = carry(points[i], points[i + 1]) end
  shape.coreX, shape.coreY = carry(shape.coreX, shape.coreY)
  shape.x, shape.y, shape.angle = shape.x + dx, shape.y + dy, shape.angle + turn
  measure(shape)
end

return shapes
