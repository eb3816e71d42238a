-- Shares the user's input between the tools and the game.
--
-- The game misses what happens while it is paused, and while its recorded future plays. Before its next live frame it
-- is told the difference between what it believes is held and what is, so no key sticks.

local event = require "host.input.event"
local live = require "host.input.live"
local session = require "host.replay.session"
local time = require "host.workbench.time"
local timeline = require "host.replay.timeline"

local input = {
  ---Returns whether the tools take an event.
  ---@type fun(name: string, ...: any): boolean
  route = nil,
  ---@type table<string, true>
  modifiers = {},
}

local MODIFIERS = { lshift = true, rshift = true, lctrl = true, rctrl = true, lgui = true, rgui = true }
local PASSING = { textinput = true, textedited = true, touchmoved = true, wheelmoved = true }

---The latest event of each control that is not at rest, as the user holds them.
---@type table<string, host.Event>
local held = {}

---@type host.Event[]
local waiting = {}
local hasMissed = false

---@return boolean
function input.isShifted()
  return input.modifiers.lshift or input.modifiers.rshift or false
end

---@return boolean
function input.hasControl()
  local down = input.modifiers
  return down.lctrl or down.rctrl or down.lgui or down.rgui or false
end

---@param entry host.Event
---@return string? control the key, button, axis or pointer whose state the event sets
local function controlOf(entry)
  local name = entry[1]
  local device = name:match("^(%l+)pressed$") or name:match("^(%l+)released$")
  if name == "mousemoved" then
    return "pointer"
  elseif device == "key" or device == "mouse" or device == "touch" then
    return device .. " " .. tostring(entry[device == "mouse" and 4 or 2])
  elseif device or name:find("axis$") or name == "joystickhat" then
    return ("%s %s %s"):format(device or name, entry[2], entry[3])
  end
end

---@param states table<string, host.Event>
---@param entry host.Event
local function track(states, entry)
  local control = controlOf(entry)
  if control then
    states[control] = not entry[1]:find("released$") and entry or nil
  end
end

---@param entry host.Event
---@return host.Event? opposite puts its control to rest
local function release(entry)
  local opposite = { entry[1]:gsub("pressed$", "released"), table.unpack(entry, 2) }
  if entry[1] == "keypressed" then
    opposite[4] = nil
  elseif opposite[1] == entry[1] then
    opposite[4] = entry[1] == "joystickhat" and "c" or 0
  end
  return entry[1] ~= "mousemoved" and opposite or nil
end

---@param entry host.Event
---@return boolean
local function isPress(entry)
  return entry[1]:find("pressed$") ~= nil and not MODIFIERS[entry[2]]
end

---@param events host.Event[] gains what brings the game up to date, once it has had those already there
local function catchUp(events)
  local believed, controls = {}, {}
  for frame = 1, timeline.position + 1 do
    for _, entry in ipairs(frame <= timeline.position and (timeline.tape.events[frame] or {}) or events) do
      track(believed, entry)
    end
  end
  for _, states in ipairs({ believed, held }) do
    for control in pairs(states) do
      controls[#controls + 1] = (states == believed or not believed[control]) and control or nil
    end
  end
  table.sort(controls)
  for _, control in ipairs(controls) do
    local was, is = believed[control], held[control]
    if not is then
      events[#events + 1] = release(was)
    elseif is[1] == "mousemoved" then
      events[#events + 1] = was ~= is and { "mousemoved", is[2], is[3], 0, 0, false } or nil
    elseif not (was and was[1]:find("pressed$")) and was ~= is then
      events[#events + 1] = is[1] == "keypressed" and { is[1], is[2], is[3], false } or is
    end
  end
end

---@return host.Event[] events those that the tools leave
local function readDevices()
  local left = {}
  for _, entry in ipairs(live.collect()) do
    if MODIFIERS[entry[2]] and entry[1]:find("^key") then
      input.modifiers[entry[2]] = entry[1] == "keypressed" or nil
    end
    local isTaken = input.route(table.unpack(entry, 1, entry.n))
    -- A release goes where its press went.
    if entry[1]:find("released$") then
      isTaken = not held[controlOf(entry)]
    end
    if not isTaken then
      track(held, entry)
      left[#left + 1] = entry
    end
  end
  return left
end

---For a turn of the loop that runs no frame.
function input.collectWhileHeld()
  for _, entry in ipairs(readDevices()) do
    if entry[1] == "keypressed" and (entry[2] == "f3" or entry[2] == "f5") then
      held[controlOf(entry)] = nil
      session.pause({ entry })
      event.showWatchers(entry)
    elseif time.isPaused and (controlOf(entry) or PASSING[entry[1]]) then
      hasMissed = true
    else
      waiting[#waiting + 1] = entry
    end
    if entry[1] == "quit" then
      time.stopWinding()
      time.setPaused(false)
    end
  end
end

---@param events host.Event[]
---@return boolean whether the user has pressed something, and so plays on in place of the recording
local function takesOver(events)
  for _, entries in ipairs({ events, held }) do
    for _, entry in pairs(entries) do
      if isPress(entry) then
        return true
      end
    end
  end
  return false
end

---@param isBroken boolean? whether this is for the error screen, not for a frame
---@return host.Event[] events
function input.collect(isBroken)
  if isBroken then
    hasMissed = true
    return readDevices()
  elseif timeline.target and timeline.hasFuture() then
    hasMissed = true
    return {}
  end
  local fresh = readDevices()
  local events = waiting[1] and table.move(fresh, 1, #fresh, #waiting + 1, waiting) or fresh
  waiting = waiting[1] and {} or waiting
  if timeline.hasFuture() and not takesOver(events) then
    local ofWindow = {}
    for _, entry in ipairs(events) do
      ofWindow[#ofWindow + 1] = not (controlOf(entry) or PASSING[entry[1]]) and entry or nil
    end
    hasMissed = true
    return ofWindow
  elseif timeline.hasFuture() then
    session.forgetFuture()
  end
  if hasMissed then
    hasMissed = false
    catchUp(events)
  end
  return events
end

return input
