-- The machine's displays, numbered from 1.

local check = require "host.check"
local native = require "host.window.native"

local displays = {}

---@return table[]
local function list()
  native.start() -- conf.lua may ask before there is a window
  return native.getDisplays()
end

---@param index integer?
---@return { name: string, x: integer, y: integer, width: integer, height: integer, refreshRate: integer, modes: table }
function displays.get(index)
  index = check.integer(index, "display", 1)
  return list()[index] or check.raise("Invalid display index: %d", index) --[[@as table]]
end

---@return integer
function displays.getCount()
  return #list()
end

---@param index integer?
---@return string
function displays.getName(index)
  return displays.get(index).name
end

---@param index integer?
---@return integer width
---@return integer height
function displays.getDesktopDimensions(index)
  local display = displays.get(index)
  return display.width, display.height
end

---@param index integer?
---@return { width: integer, height: integer }[]
function displays.getFullscreenModes(index)
  local sizes, seen = {}, {}
  for _, mode in ipairs(displays.get(index).modes) do
    local key = mode.width .. "x" .. mode.height
    sizes[#sizes + 1], seen[key] = not seen[key] and mode or nil, true
  end
  return sizes
end

return displays
