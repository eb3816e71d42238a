-- What drawing asks of a thing, which is a Solver, a Rope, a Chain or a stroke list.

local check = require "lariat.check"
local native = require "lariat.native"

local thing = {}

local THINNEST = 2 -- the default width of what has no radius
local HAS_STROKE = { Solver = true, Rope = true, Chain = true }

---@param value any
---@return number width
---@return number[]? widths
---@return number blend
function thing.measure(value)
  if type(value) == "table" then
    local width, blend = value.width or THINNEST, value.blend or 0
    check.size(width, "stroke.width")
    check.size(blend, "stroke.blend")
    return width, value.widths, blend
  end
  -- The C helpers reject anything else.
  local radius = HAS_STROKE[native.className(value)] and not value.isDestroyed and value.radius or 0
  return radius > 0 and 2 * radius or THINNEST, nil, 0
end

---@param value any
---@param className string
---@return boolean
function thing.isLiving(value, className)
  return native.className(value) == className and not value.isDestroyed
end

local heights, tensions = {}, {}

---@param value any
---@return number[]?
function thing.heights(value)
  return thing.isLiving(value, "Rope") and value:getHeights(heights) or nil
end

---The tension along what is drawn, as shares of `most`. The list lasts until the next call.
---@param value any
---@param most number
---@return number[]
function thing.tensionShares(value, most)
  local count = 0
  if thing.isLiving(value, "Chain") then
    for link, tension in ipairs(value:getTensions(tensions)) do
      if not value:isBroken(link) then
        count = count + 1
        tensions[count] = math.max(0, math.min(tension / most, 1))
      end
    end
  end
  if count == 0 then
    count, tensions[1] = 1, thing.isLiving(value, "Rope") and math.min(value.tension / most, 1) or 0
  end
  return check.cut(tensions, count)
end

---@param value any
---@return boolean
function thing.isList(value)
  return type(value) == "table" and value[1] ~= nil and type(value[1]) ~= "number"
end

---@param value any one thing, or a list of them
---@param x number
---@param y number
---@param width number?
---@return number
function thing.edgeDistance(value, x, y, width)
  check.coordinate(x, "x")
  check.coordinate(y, "y")
  local isList, least = thing.isList(value), math.huge
  for i = 1, isList and #value or 1 do
    local item = value
    if isList then
      item = value[i]
    end
    local ownWidth, widths, blend = thing.measure(item)
    check.size(width or ownWidth, "width")
    least = math.min(least, (check.call(native.edgeDistance, item, width or ownWidth, widths, blend, x, y)))
  end
  return least
end

return thing
