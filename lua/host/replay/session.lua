-- Decides where each frame's input and time come from, the machine or a replay, and records them if asked to.

local clock = require "host.system.clock"
local fail = require("host.failure").raise
local keys = require "host.input.keys"
local makeRepeatable = require "host.replay.repeatable"
local newWriter = require "host.replay.writer"
local options = require "host.options"
local read = require "host.replay.reader"
local system = require "host.system.native"

local session = {}

local KNOWN_BEFORE_LOADING = { mouseat = true, joystickadded = true }
local LOST_IN_A_PAUSE = {
  keypressed = true, mousepressed = true, touchpressed = true, textinput = true, wheelmoved = true, quit = true,
}

---How far the run has come. It is handed over at a restart, which a replay plays through.
---@class host.Progress
local progress = { starts = 0, seconds = 0.0, line = 1, frame = 0 }

---@type host.Replay?, host.ReplayWriter?
local replay, writer

---@type host.Event[]
local kept = {}

---F5 from whoever watches a replay starts that again too.
local shouldRewind = false

---@param event host.Event
---@return boolean
local function isRestartKey(event)
  return event[1] == "keypressed" and event[2] == "f5"
end

---@param path string
---@return host.Replay
local function readFile(path)
  local file <close>, problem = io.open(path, "rb")
  local text
  if file then
    text, problem = file:read("a")
  end
  if not text then
    fail("cannot read the replay '%s' (%s). Make one with --record", path, (problem or ""):match("[^:%s][^:]*$"))
  end
  ---@cast text string
  if text:find("^\xFF\xFE") or text:find("^\xFE\xFF") then -- as PowerShell's `>` and Notepad's "Unicode" save it
    text = system.fromUtf16(text)
  end
  local result, damage = read(text, keys.isKey)
  return result or fail("cannot play the replay %s:%s", path, damage) --[[@as host.Replay]]
end

---@param handover string? from session.getHandover, if this is a restart
---@return integer seed
function session.open(handover)
  if handover then
    for name, value in handover:gmatch("(%a+)=(%S+)") do
      progress[name] = tonumber(value)
    end
  end
  replay = options.replay and readFile(options.replay) or nil
  local origin = replay or { seed = (os.time() ~ math.floor(system.getTime() * 1e6)) & 0x7FFFFFFF, time = os.time() }
  if options.record then
    local recorded = progress.starts > 0 and readFile(options.record)
    origin = recorded or origin
    writer = newWriter(options.record, recorded or { seed = origin.seed, time = origin.time, lines = {} })
  end
  if replay or writer then
    makeRepeatable(origin.time + progress.seconds)
  end
  return origin.seed + progress.starts
end

---@return string
function session.getHandover()
  if shouldRewind then
    return ""
  end
  local seconds = progress.seconds + clock.getFramesTime()
  return ("starts=%d seconds=%a line=%d frame=%d"):format(progress.starts + 1, seconds, progress.line, progress.frame)
end

---@return boolean
local function isReplaying()
  return replay ~= nil and replay.lines[progress.line] ~= nil
end

---With --frames, a run goes on after its replay.
---@return boolean
function session.isOver()
  return replay ~= nil and not (isReplaying() or options.frames or shouldRewind)
end

---@param isWanted fun(name: string): boolean?
---@return host.Event[] events the replay's next ones
local function takeEvents(isWanted)
  local events, lines = {}, replay and replay.lines or {}
  while lines[progress.line] and isWanted(lines[progress.line][1]) do
    events[#events + 1], progress.line = lines[progress.line], progress.line + 1
  end
  return events
end

---@return host.Event[] events
---@return number dt
local function takeFrame()
  local events = takeEvents(function(name)
    return name ~= "frames"
  end)
  local run = replay and replay.lines[progress.line] or { "frames", 1, clock.HEADLESS_STEP }
  progress.frame = progress.frame + 1
  if progress.frame >= run[2] then
    progress.line, progress.frame = progress.line + 1, 0
  end
  return events, run[3]
end

---@param startDevices fun(): host.Event[]
---@return host.Event[] events that come before the game loads
function session.beginGame(startDevices)
  local events = replay and takeEvents(function(name)
    return KNOWN_BEFORE_LOADING[name]
  end) or startDevices()
  if writer then
    writer:add(events)
  end
  return events
end

---@param liveEvents host.Event[]
---@return host.Event[] events for the game
---@return host.Event[] withheld live events that a replay keeps from it
function session.beginFrame(liveEvents)
  local events, withheld, dt = table.move(liveEvents, 1, #liveEvents, #kept + 1, kept), {}, clock.HEADLESS_STEP
  kept = {}
  if isReplaying() then
    events, dt = takeFrame()
    for _, event in ipairs(liveEvents) do
      table.insert(event[1] == "quit" and events or withheld, event)
      shouldRewind = shouldRewind or isRestartKey(event)
    end
    if not options.headless then
      clock.keepPace(dt)
    end
  elseif (replay or writer) and not options.headless then
    dt = math.min(math.floor(clock.lap() * 1e6 + 0.5) / 1e6, 1e6)
  end
  if writer then
    writer:add(events, dt)
  end
  clock.beginFrame(dt)
  return events, withheld
end

---The game is paused: its time stands still, and presses are not meant for it.
---@param liveEvents host.Event[]
function session.pause(liveEvents)
  clock.lap()
  for _, event in ipairs(liveEvents) do
    kept[#kept + 1] = not LOST_IN_A_PAUSE[event[1]] and event or nil
    if isRestartKey(event) and replay then
      shouldRewind = true
    elseif isRestartKey(event) and writer then
      writer:add({ event }, 0)
    end
  end
end

return session
