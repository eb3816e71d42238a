-- Scripted drags, for demos and tests: flat lists of points, spaced by distance and not by frame.

local check = require "lariat.check"

local paths = {}

local MOST_POINTS = 1000000
local ARC_STEP = math.pi / 36 -- a chord then strays less than 0.1% of the radius

---@param points any
---@param out any
---@return number[] points a copy, if `out` is the same list
---@return number[] out
local function checkLists(points, out)
  if type(points) ~= "table" or #points % 2 ~= 0 then
    check.reject(points, "points", "a flat list with two numbers for each point, {x1, y1, x2, y2, ...}")
  end
  local source = points == out and {} or points
  for i = 1, #points do
    check.coordinate(points[i], "each of the points' numbers")
    source[i] = points[i]
  end
  return source, check.out(out)
end

---@param count number
---@param remedy string
local function checkCount(count, remedy)
  if count > MOST_POINTS then
    check.raise("the path would have over %d points; %s", MOST_POINTS, remedy)
  end
end

---@param points number[]
---@param i integer the index of an x
---@return number length from the point before
local function legTo(points, i)
  local dx, dy = (points[i] - points[i - 2]) * 1.0, (points[i + 1] - points[i - 1]) * 1.0
  return math.sqrt(dx * dx + dy * dy)
end

---@param points number[]
---@param spacing number
---@param out number[]?
---@return number[]
function paths.densify(points, spacing, out)
  points, out = checkLists(points, out)
  check.positive(spacing, "spacing")
  local total = 0
  for i = 3, #points, 2 do
    total = total + math.ceil(legTo(points, i) / spacing)
  end
  checkCount(total, "use a wider spacing")

  local count = math.min(#points, 2)
  out[1], out[2] = points[1], points[2]
  for i = 3, #points, 2 do
    local steps = math.ceil(legTo(points, i) / spacing)
    for left = steps - 1, 0, -1 do
      out[count + 1] = points[i] + (points[i - 2] - points[i]) * left / steps
      out[count + 2] = points[i + 1] + (points[i - 1] - points[i + 1]) * left / steps
      count = count + 2
    end
  end
  return check.cut(out, count)
end

---@param x number
---@param y number
---@param radius number
---@param fromAngle number
---@param toAngle number
---@param out number[]?
---@return number[]
function paths.arc(x, y, radius, fromAngle, toAngle, out)
  check.coordinate(x, "x")
  check.coordinate(y, "y")
  check.size(radius, "radius")
  check.coordinate(fromAngle, "fromAngle")
  check.coordinate(toAngle, "toAngle")
  local steps = math.max(math.ceil(math.abs(toAngle - fromAngle) / ARC_STEP), 1)
  checkCount(steps, "angles are in radians")
  out = check.out(out)
  for step = 0, steps do
    local angle = toAngle + (fromAngle - toAngle) * (steps - step) / steps
    out[2 * step + 1], out[2 * step + 2] = x + radius * math.cos(angle), y + radius * math.sin(angle)
  end
  return check.cut(out, 2 * steps + 2)
end

---@param points number[]
---@param distance number?
---@param out number[]?
---@return number[]
function paths.retrace(points, distance, out)
  points, out = checkLists(points, out)
  local left = distance or math.huge
  check.limit(left, "distance")
  local count = #points
  for i = 1, count do
    out[i] = points[i]
  end
  for i = #points - 1, 3, -2 do
    if left <= 0 then
      break
    end
    local leg = legTo(points, i)
    local short = leg > left and 1 - left / leg or 0
    out[count + 1] = points[i - 2] + (points[i] - points[i - 2]) * short
    out[count + 2] = points[i - 1] + (points[i + 1] - points[i - 1]) * short
    count, left = count + 2, left - leg
  end
  return check.cut(out, count)
end

return paths
