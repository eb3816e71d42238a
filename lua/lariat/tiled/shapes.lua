-- Tiled's objects as outlines: the name of a world's constructor, and its arguments.

local shapes = {}

local ELLIPSE_ERROR = 0.1 -- px by which the polygon may fall short of the curve
local MOST_QUARTER_SIDES = 32
local ROUNDING = 1e-9

---Takes (u, v) to (x + ux * u + vx * v, y + uy * u + vy * v).
---@class lariat.tiled.Frame
---@field x number
---@field y number
---@field ux number
---@field uy number
---@field vx number
---@field vy number

---@class lariat.tiled.Outline
---@field verb string
---@field angle number?
---@field [integer] any

---@param x number
---@param y number
---@return lariat.tiled.Frame
function shapes.at(x, y)
  return { x = x, y = y, ux = 1, uy = 0, vx = 0, vy = 1 }
end

---@param frame lariat.tiled.Frame
---@param u number
---@param v number
---@return number x, number y
local function place(frame, u, v)
  return frame.x + frame.ux * u + frame.vx * v, frame.y + frame.uy * u + frame.vy * v
end

---@param outer lariat.tiled.Frame
---@param inner lariat.tiled.Frame
---@return lariat.tiled.Frame
function shapes.within(outer, inner)
  local x, y = place(outer, inner.x, inner.y)
  return {
    x = x, y = y,
    ux = outer.ux * inner.ux + outer.vx * inner.uy, uy = outer.uy * inner.ux + outer.vy * inner.uy,
    vx = outer.ux * inner.vx + outer.vx * inner.vy, vy = outer.uy * inner.vx + outer.vy * inner.vy,
  }
end

---Drops the last digits of a sine or an angle, in which systems differ. It also makes quarter turns exact.
---@param value number
---@return number
local function rounded(value)
  return math.floor(value * 2 ^ 40 + 0.5) / 2 ^ 40
end

---An object turns about its own x and y.
---@param object table
---@return lariat.tiled.Frame
function shapes.frameOf(object)
  local angle = math.rad(object.rotation or 0)
  local cosine, sine = rounded(math.cos(angle)), rounded(math.sin(angle))
  return { x = object.x, y = object.y, ux = cosine, uy = sine, vx = -sine, vy = cosine }
end

---@param frame lariat.tiled.Frame
---@param points { x: number, y: number }[]
---@return lariat.Points
local function flatten(frame, points)
  local list = {}
  for i, point in ipairs(points) do
    list[2 * i - 1], list[2 * i] = place(frame, point.x, point.y)
  end
  return list
end

---@param box lariat.tiled.Frame
---@return number width, number height, boolean isSquared whether its sides meet at right angles
local function measure(box)
  local width, height = math.sqrt(box.ux ^ 2 + box.uy ^ 2), math.sqrt(box.vx ^ 2 + box.vy ^ 2)
  return width, height, math.abs(box.ux * box.vx + box.uy * box.vy) <= ROUNDING * width * height
end

---Each takes the frame in which the object is the unit square.
---@type table<string, fun(box: lariat.tiled.Frame): lariat.tiled.Outline>
local BOXED = {}

function BOXED.rectangle(box)
  local width, height, isSquared = measure(box)
  local x, y = place(box, 1, 1)
  if box.uy == 0 and box.vx == 0 or box.ux == 0 and box.vy == 0 then
    return { verb = "newRectangle", math.min(x, box.x), math.min(y, box.y), math.abs(x - box.x), math.abs(y - box.y) }
  elseif not isSquared then
    local corners = { { x = 0, y = 0 }, { x = 1, y = 0 }, { x = 1, y = 1 }, { x = 0, y = 1 } }
    return { verb = "newPolygon", flatten(box, corners) }
  end
  ---@diagnostic disable-next-line: deprecated
  local angle = rounded((math.atan2 or math.atan)(box.uy, box.ux))
  return { verb = "newRectangle", angle = angle, (box.x + x - width) / 2, (box.y + y - height) / 2, width, height }
end

function BOXED.ellipse(box)
  local width, height, isSquared = measure(box)
  if isSquared and math.abs(width - height) <= ROUNDING * width then
    local x, y = place(box, 0.5, 0.5)
    return { verb = "newCircle", x, y, width / 2 }
  end
  -- A chord over the angle a falls short of a circle by r a² / 8.
  local step = math.sqrt(16 * ELLIPSE_ERROR / math.max(width, height))
  local count, points = 4 * math.min(math.ceil(math.pi / 2 / step), MOST_QUARTER_SIDES), {}
  for i = 1, count do
    local angle = 2 * math.pi * i / count
    points[i] = { x = (1 + rounded(math.cos(angle))) / 2, y = (1 + rounded(math.sin(angle))) / 2 }
  end
  return { verb = "newPolygon", flatten(box, points) }
end

function BOXED.capsule(box)
  local width, height = measure(box)
  local radius = math.min(width, height) / 2
  local x1, y1 = place(box, radius / width, radius / height)
  local x2, y2 = place(box, 1 - radius / width, 1 - radius / height)
  return { verb = "newCapsule", x1, y1, x2, y2, radius }
end

---@param object table
---@param parent lariat.tiled.Frame of its layer or its tile
---@return lariat.tiled.Outline? outline nil for what has none, such as a point or a text
function shapes.outlineOf(object, parent)
  local frame, points = shapes.within(parent, shapes.frameOf(object)), object.polygon or object.polyline
  if points then
    local isClosed = object.polygon and #points > 2
    return #points > 1 and { verb = isClosed and "newPolygon" or "newPolyline", flatten(frame, points) } or nil
  end
  local outline, width, height = BOXED[object.shape or "rectangle"], object.width or 0, object.height or 0
  if not outline or width == 0 and height == 0 then
    return nil
  elseif width == 0 or height == 0 then
    return { verb = "newPolyline", flatten(frame, { { x = 0, y = 0 }, { x = width, y = height } }) }
  end
  return outline(shapes.within(frame, { x = 0, y = 0, ux = width, uy = 0, vx = 0, vy = height }))
end

return shapes
