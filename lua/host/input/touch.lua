-- love.touch. The fingers on the screen follow from the events alone, wherever they came from.

local check = require "host.check"
local reactions = require "host.input.reactions"

local touch = {}
love.touch = touch

---In the order in which they came down.
---@type { id: any, x: number, y: number, pressure: number }[]
local fingers = {}

---@param id any
---@return integer?
local function indexOf(id)
  for index, finger in ipairs(fingers) do
    if finger.id == id then
      return index
    end
  end
end

function reactions.touchpressed(id, x, y, _, _, pressure)
  fingers[indexOf(id) or #fingers + 1] = { id = id, x = x, y = y, pressure = pressure or 1 }
end

function reactions.touchmoved(id, ...)
  if indexOf(id) then
    reactions.touchpressed(id, ...)
  end
end

function reactions.touchreleased(id)
  if indexOf(id) then
    table.remove(fingers, indexOf(id))
  end
end

---@param id any
---@return table
local function find(id)
  return fingers[indexOf(id)] or check.raise("Invalid active touch ID: %s", tostring(id))
end

---@return any[] ids
function touch.getTouches()
  local ids = {}
  for index, finger in ipairs(fingers) do
    ids[index] = finger.id
  end
  return ids
end

---@param id any
---@return number x, number y
function touch.getPosition(id)
  local finger = find(id)
  return finger.x, finger.y
end

---@param id any
---@return number
function touch.getPressure(id)
  return find(id).pressure
end
