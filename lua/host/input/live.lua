-- What the machine's own devices do, as events: lists of a name and plain values, which a replay file can hold.

local controls = require "host.input.controls"
local keys = require "host.input.keys"
local native = require "host.input.native"
local window = require "host.window"

local live = {}

---@alias host.Event { [1]: string, [integer]: any, n: integer? }

---@type host.Event[]
local waiting = {}

---A joystick keeps its id when it is plugged in again; SDL gives it a new instance.
---@type { guid: string, instance: integer?, hasMapping: boolean }[]
local joysticks = {}

---@param instance integer
---@return integer?
local function findJoystick(instance)
  for id, joystick in ipairs(joysticks) do
    if joystick.instance == instance then
      return id
    end
  end
end

---@param id integer
---@return integer instance -1 without a device
function live.getInstance(id)
  return joysticks[id] and joysticks[id].instance or -1
end

---@param instance integer?
local function announceJoystick(instance, name, guid, hasMapping, ...)
  local id = instance and findJoystick(instance)
  if not instance or (id and joysticks[id].hasMapping == hasMapping) then
    return
  end
  for candidate, joystick in ipairs(joysticks) do
    id = id or (not joystick.instance and joystick.guid == guid and candidate) or nil
  end
  id = id or #joysticks + 1
  joysticks[id] = { guid = guid, instance = instance, hasMapping = hasMapping }
  waiting[#waiting + 1] = { "joystickadded", id, name, guid, hasMapping, ... }
end

function live.openJoysticks()
  for device = 0, native.startJoysticks() - 1 do
    announceJoystick(native.openJoystick(device))
  end
end

---@param value integer SDL's
---@return number position from -1 to 1, and exactly so at rest and at the ends
local function readAxis(value)
  local position = math.floor(value / 32768 * 1e4 + 0.5) / 1e4
  return math.abs(position) < 0.01 and 0 or math.abs(position) > 0.99 and position // math.abs(position) or position
end

---@param event host.Event as SDL has it
---@return boolean isWanted
local function translateJoystick(event)
  local name, id = event[1], findJoystick(event[2])
  if name == "joystickadded" then
    live.openJoysticks()
    return false
  elseif id and name == "joystickremoved" then
    native.closeJoystick(event[2])
    joysticks[id].instance = nil
  elseif name:find("axis$") then
    event[3], event[4] = name == "gamepadaxis" and controls.AXES[event[3]] or event[3], readAxis(event[4])
  end
  event[2] = id
  return id ~= nil
end

---@param event host.Event as SDL has it
---@return boolean isWanted
local function translate(event)
  local name = event[1]
  if name == "keypressed" or name == "keyreleased" then
    event[2], event[3] = keys.nameKey(event[2]), keys.nameScancode(event[3])
  elseif name:find("^mouse") and name ~= "mousefocus" then
    for i = 2, name == "mousemoved" and 5 or 3 do
      event[i] = event[i] * window.unitScale
    end
  elseif name:find("^touch") then
    local width, height = love.window.getMode()
    event[3], event[4], event[5], event[6] = event[3] * width, event[4] * height, event[5] * width, event[6] * height
  elseif name:find("^joystick") or name:find("^gamepad") then
    return translateJoystick(event)
  end
  return true
end

---@return host.Event[]
local function takeWaiting()
  local events = waiting
  waiting = {}
  return events
end

---What a game can know before it loads: where the mouse is, and which joysticks there are.
---@return host.Event[]
function live.start()
  local x, y = native.getMousePosition()
  waiting = { { "mouseat", x * window.unitScale, y * window.unitScale } }
  live.openJoysticks()
  return takeWaiting()
end

---@return host.Event[] events since the last call
function live.collect()
  local event = { native.poll() }
  while event[1] do
    if translate(event) then
      waiting[#waiting + 1] = event
    end
    event = { native.poll() }
  end
  waiting[#waiting + 1] = window.noticeResize()
  return takeWaiting()
end

return live
