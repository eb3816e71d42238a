-- Which of a constructor's numbers are places, and so change when the object is moved. The parameters' names in the
-- API's definitions tell, so a new constructor needs no line here.

local system = require "host.system.native"

local coordinates = {}

---In pixels. Two sums that should be equal differ by their rounding.
local TOLERANCE = 1e-6

---For each constructor, the axis of each parameter: 1 for x, 2 for y, and 0 for a size.
---@type table<string, integer[]>?
local axesByVerb

---@param verb string
---@return integer[]
local function axesOf(verb)
  if not axesByVerb then
    axesByVerb = {}
    for _, text in pairs(system.getEmbeddedFiles("lua/definitions/")) do
      for name, parameters in text:gmatch("\nfunction %w+:(new%w+)(%b())") do
        local axes = {}
        for parameter in parameters:gmatch("%w+") do
          local letter = parameter:match("^([xy])%d?$") or parameter:match("%l([XY])$") or ""
          axes[#axes + 1] = ({ x = 1, y = 2 })[letter:lower()] or 0
        end
        axesByVerb[name] = axes
      end
    end
  end
  return axesByVerb[verb] or {}
end

---@param recipe reload.Recipe
---@param change fun(number: number, axis: integer): number gets each number of its shape; lists are of points
---@return any[] arguments
local function map(recipe, change)
  local axes, arguments = axesOf(recipe.call.verb), {}
  for i, argument in ipairs(recipe.shape) do
    if type(argument) == "table" then
      arguments[i] = {}
      for j, number in ipairs(argument) do
        arguments[i][j] = change(number, 2 - j % 2)
      end
    else
      arguments[i] = type(argument) == "number" and change(argument, axes[i] or 0) or argument
    end
  end
  return arguments
end

---@param recipe reload.Recipe
---@param dx number
---@param dy number
---@return any[] arguments for the same shape, that much further on
function coordinates.shift(recipe, dx, dy)
  local offsets = { [0] = 0, dx, dy }
  return map(recipe, function(number, axis)
    return number + offsets[axis]
  end)
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@return boolean
function coordinates.coincide(x1, y1, x2, y2)
  return math.abs(x1 - x2) + math.abs(y1 - y2) <= TOLERANCE
end

---@param old reload.Recipe
---@param new reload.Recipe
---@return boolean whether the shapes differ only in where they are
function coordinates.areCongruent(old, new)
  local before, count, offsets, isCongruent = {}, 0, { [0] = 0 }, true
  map(old, function(number)
    before[#before + 1] = number
    return number
  end)
  map(new, function(number, axis)
    count = count + 1
    local offset = number - (before[count] or math.huge)
    offsets[axis] = offsets[axis] or offset
    isCongruent = isCongruent and math.abs(offset - offsets[axis]) <= TOLERANCE
    return number
  end)
  return isCongruent and count == #before
end

return coordinates
