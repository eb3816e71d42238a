-- love.mouse. Its position and buttons follow from the events alone, wherever they came from.

local check = require "host.check"
local native = require "host.input.native"
local object = require "host.object"
local options = require "host.options"
local reactions = require "host.input.reactions"
local window = require "host.window"

local mouse = { isCursorSupported = native.isCursorSupported }
love.mouse = mouse

---In SDL's order.
local CURSOR_TYPES = {
  "arrow", "ibeam", "wait", "crosshair", "waitarrow",
  "sizenwse", "sizenesw", "sizewe", "sizens", "sizeall", "no", "hand",
}

local x, y, downButtons = 0, 0, {}
local modes = { visible = true, grabbed = false, relative = false }
local cursor, systemCursors = nil, {}

function reactions.mousemoved(newX, newY)
  x, y = tonumber(newX) or x, tonumber(newY) or y
end

function reactions.mouseat(newX, newY)
  x, y = newX, newY
  return reactions.DROP
end

for name, isDown in pairs({ mousepressed = true, mousereleased = false }) do
  reactions[name] = function(newX, newY, button)
    reactions.mousemoved(newX, newY)
    downButtons[button or 1] = isDown
  end
end

---@param ... any buttons, or one table of them
---@return boolean
function mouse.isDown(...)
  local first, isAnyDown = ..., false
  if type(first) == "table" then
    return #first > 0 and mouse.isDown(table.unpack(first))
  end
  for i = 1, select("#", ...) do
    isAnyDown = downButtons[check.integer(select(i, ...), "button")] or isAnyDown
  end
  return isAnyDown
end

---@param newX number
---@param newY number
function mouse.setPosition(newX, newY)
  x, y = check.integer(newX, "x"), check.integer(newY, "y")
  if not options.replay then
    native.setMousePosition(math.floor(x / window.unitScale), math.floor(y / window.unitScale))
  end
end

---A replay leaves the real pointer free.
local function applyModes()
  native.setMouseMode(modes.visible, modes.grabbed and not options.replay, modes.relative and not options.replay)
end

---@param name string
---@return fun(enabled: boolean): true setter
---@return fun(): boolean getter
local function accessors(name)
  return function(enabled)
    modes[name] = check.boolean(enabled, name)
    applyModes()
    return true
  end, function()
    return modes[name]
  end
end

mouse.setVisible, mouse.isVisible = accessors("visible")
mouse.setGrabbed, mouse.isGrabbed = accessors("grabbed")
mouse.setRelativeMode, mouse.getRelativeMode = accessors("relative")

local Cursor = object.newType("Cursor", {
  getType = function(self)
    return self.kind
  end,
})

---@param image any ImageData, or what love.image makes one from
---@param hotX integer?
---@param hotY integer?
---@return any cursor
function mouse.newCursor(image, hotX, hotY)
  local pixels, width, height = window.readPixels(image)
  local handle = native.newCursor(pixels, width, height, check.integer(hotX, "hotx", 0), check.integer(hotY, "hoty", 0))
  return Cursor.new({ kind = "image", handle = handle })
end

---@param kind string
---@return any cursor
function mouse.getSystemCursor(kind)
  local _, position = check.enum(kind, "system cursor type", CURSOR_TYPES)
  if not Cursor.test(systemCursors[kind]) then
    systemCursors[kind] = Cursor.new({ kind = kind, handle = native.newSystemCursor(position - 1) })
  end
  return systemCursors[kind]
end

---@param chosen any a Cursor, or nil for the default
function mouse.setCursor(chosen)
  cursor = chosen ~= nil and Cursor.check(chosen, "cursor") or nil
  native.setCursor(cursor and cursor.handle)
end

function mouse.getCursor() return cursor and cursor.object end
function mouse.getPosition() return x, y end
function mouse.getX() return x end
function mouse.getY() return y end
function mouse.setX(newX) mouse.setPosition(newX, y) end
function mouse.setY(newY) mouse.setPosition(x, newY) end

-- The window outlives a restart, and with it what the last start asked for.
applyModes()
