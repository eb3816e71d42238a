-- love.joystick. A Joystick follows from the events alone, so a replay needs no device.

local check = require "host.check"
local clock = require "host.system.clock"
local controls = require "host.input.controls"
local live = require "host.input.live"
local mappings = require "host.input.mappings"
local native = require "host.input.native"
local object = require "host.object"
local reactions = require "host.input.reactions"

local joystick = {
  getGamepadMappingString = mappings.getString,
  loadGamepadMappings = mappings.load,
  saveGamepadMappings = mappings.save,
  setGamepadMapping = mappings.set,
}
love.joystick = joystick

---@class host.Joystick
---@field id integer
---@field name string
---@field guid string
---@field hasMapping boolean
---@field counts { axes: integer, buttons: integer, hats: integer }
---@field values table<string, table<integer|string, any>> axes, buttons and hats, by number or by gamepad name
---@field vibration { left: number, right: number, ends: number }
---@field object any
local Joystick = {}

---@type host.Joystick[]
local connected = {}

---@type table<integer, host.Joystick>
local known = {}

---@param pad host.Joystick
---@param checkButton fun(button: any): integer|string
---@param ... any buttons, or one table of them
---@return boolean
local function isAnyDown(pad, checkButton, ...)
  local isDown = false
  for _, button in ipairs(check.list(...)) do
    isDown = pad.values.buttons[checkButton(button)] or isDown
  end
  return isDown
end

function Joystick:isDown(...)
  return isAnyDown(self, function(button)
    return check.integer(button, "button")
  end, ...)
end

function Joystick:isGamepadDown(...)
  return isAnyDown(self, function(button)
    return (check.enum(button, "gamepad button", controls.BUTTONS))
  end, ...)
end

function Joystick:getAxes()
  local axes = {}
  for axis = 1, self.counts.axes do
    axes[axis] = self.values.axes[axis] or 0
  end
  return table.unpack(axes)
end

function Joystick:getConnectedIndex()
  for index, pad in ipairs(connected) do
    if pad == self then
      return index
    end
  end
end

function Joystick:setVibration(left, right, duration)
  left = math.min(math.max(check.finite(left, "left", 0), 0), 1)
  right = math.min(math.max(check.finite(right, "right", left), 0), 1)
  duration = check.finite(duration, "duration", -1)
  local milliseconds = duration < 0 and 0 or math.ceil(math.min(math.max(duration * 1000, 1), 2 ^ 31))
  local instance = live.getInstance(self.id)
  if not native.rumble(instance, math.floor(left * 0xFFFF), math.floor(right * 0xFFFF), milliseconds) then
    return false
  end
  self.vibration = { left = left, right = right, ends = duration < 0 and math.huge or clock.getTime() + duration }
  return true
end

function Joystick:getVibration()
  local isOn = clock.getTime() < self.vibration.ends
  return isOn and self.vibration.left or 0, isOn and self.vibration.right or 0
end

function Joystick:getAxis(axis) return self.values.axes[check.integer(axis, "axis")] or 0 end
function Joystick:getAxisCount() return self.counts.axes end
function Joystick:getButtonCount() return self.counts.buttons end
function Joystick:getDeviceInfo() return native.getDeviceInfo(self.guid) end
function Joystick:getGamepadAxis(axis) return self.values.axes[check.enum(axis, "gamepad axis", controls.AXES)] or 0 end
function Joystick:getGamepadMapping(control) return mappings.get(self.guid, control) end
function Joystick:getGamepadMappingString() return mappings.getString(self.guid) end
function Joystick:getGUID() return self.guid end
function Joystick:getHat(hat) return self.values.hats[check.integer(hat, "hat")] or "c" end
function Joystick:getHatCount() return self.counts.hats end
function Joystick:getID() return self.id, Joystick.isConnected(self) and self.id or nil end
function Joystick:getName() return self.name end
function Joystick:isConnected() return Joystick.getConnectedIndex(self) ~= nil end
function Joystick:isGamepad() return self.hasMapping end
function Joystick:isVibrationSupported() return native.hasRumble(live.getInstance(self.id)) end

local Type = object.newType("Joystick", Joystick)

---An event that the machine or a replay sends has a joystick's id; one that a game pushes has the object.
---@param id any
---@return host.Joystick?
local function find(id)
  return known[id] or Type.test(id) --[[@as host.Joystick?]]
end

function reactions.joystickadded(id, name, guid, hasMapping, axes, buttons, hats)
  if math.type(id) ~= "integer" then
    return
  end
  local pad = known[id] or Type.check(Type.new({ id = id }))
  known[id], pad.name, pad.guid, pad.hasMapping = pad, name or "", guid or "", hasMapping ~= false
  pad.counts = { axes = axes or 0, buttons = buttons or 0, hats = hats or 0 }
  if Joystick.isConnected(pad) then
    return reactions.DROP
  end
  pad.values, pad.vibration = { axes = {}, buttons = {}, hats = {} }, { left = 0, right = 0, ends = 0 }
  connected[#connected + 1] = pad
  return pad.object
end

function reactions.joystickremoved(id)
  local pad = find(id)
  if pad and Joystick.isConnected(pad) then
    table.remove(connected, Joystick.getConnectedIndex(pad))
    pad.values = { axes = {}, buttons = {}, hats = {} }
  end
  return pad and pad.object
end

---@type table<string, { [1]: string, [2]: boolean? }>
local CHANGES = {
  joystickaxis = { "axes" },
  joystickhat = { "hats" },
  joystickpressed = { "buttons", true },
  joystickreleased = { "buttons", false },
  gamepadaxis = { "axes" },
  gamepadpressed = { "buttons", true },
  gamepadreleased = { "buttons", false },
}
for name, change in pairs(CHANGES) do
  reactions[name] = function(id, control, value)
    local pad = find(id)
    if pad and control ~= nil then
      pad.values[change[1]][control] = change[1] ~= "buttons" and value or change[2]
    end
    return pad and pad.object, control, value
  end
end

---@return any[] joysticks
function joystick.getJoysticks()
  local list = {}
  for index, pad in ipairs(connected) do
    list[index] = pad.object
  end
  return list
end

---@return integer
function joystick.getJoystickCount()
  return #connected
end
