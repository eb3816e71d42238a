-- Decides where each frame's input and time come from, the machine or a replay, and records them if asked to.

local clock = require "host.system.clock"
local fail = require("host.failure").raise
local keys = require "host.input.keys"
local newWriter = require "host.replay.writer"
local options = require "host.options"
local read = require "host.replay.reader"
local repeatable = require "host.replay.repeatable"
local system = require "host.system.native"
local timeline = require "host.replay.timeline"

local session = {
  ---The dt of live frames while the workbench steps or slows them.
  ---@type number?
  fixedStep = nil,
}

local KNOWN_BEFORE_LOADING = { mouseat = true, joystickadded = true }
local LOST_IN_A_PAUSE = {
  keypressed = true, mousepressed = true, touchpressed = true, textinput = true, wheelmoved = true, quit = true,
}

---How far the run has come. It is handed over at a restart, which a replay plays through.
---@class host.Progress
---@field seed integer? of the first start
---@field time integer? what os.time gave then
---@field recorded integer? how many lines the recording had at this start
---@field isTakenOver boolean? whether the user has played on in place of the replay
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

---@param handover host.Progress? from session.getHandover, if this is a restart
---@return integer seed
function session.open(handover)
  progress = handover or progress
  replay = options.replay and not progress.isTakenOver and readFile(options.replay) or nil
  local origin = replay or { seed = (os.time() ~ math.floor(system.getTime() * 1e6)) & 0x7FFFFFFF, time = os.time() }
  progress.seed, progress.time = progress.seed or origin.seed, progress.time or origin.time
  if options.record then
    local recorded = handover and readFile(options.record) or { seed = progress.seed, time = progress.time, lines = {} }
    writer, progress.recorded = newWriter(options.record, recorded), progress.recorded or #recorded.lines
  end
  if replay or writer or options.workbench then
    repeatable.install(progress.time + progress.seconds)
  end
  return progress.seed + progress.starts
end

---@param isSameStart boolean? whether the workbench is going back, and so repeats this start
---@return host.Progress?
function session.getHandover(isSameStart)
  if shouldRewind then
    return nil
  elseif not isSameStart then
    progress.starts, progress.seconds = progress.starts + 1, progress.seconds + clock.getFramesTime()
    progress.recorded = nil
  end
  return progress
end

---Writes the workbench's timeline as a replay.
---@param path string
function session.saveTimeline(path)
  local origin = { seed = progress.seed + progress.starts, time = math.floor(progress.time + progress.seconds) }
  origin.lines = timeline.getLines()
  newWriter(path, origin).file:close()
end

---The user plays on from a frame that the workbench went back to, so what followed it never happened.
function session.forgetFuture()
  timeline.forgetFuture()
  replay, progress.isTakenOver = nil, true
  if writer then
    writer.file:close()
    local recorded, lines = readFile(writer.path), timeline.getLines()
    recorded.lines = table.move(recorded.lines, 1, progress.recorded, 1, {})
    table.move(lines, 1, #lines, #recorded.lines + 1, recorded.lines)
    writer = newWriter(writer.path, recorded)
  end
end

---@return boolean
local function isReplaying()
  return replay ~= nil and replay.lines[progress.line] ~= nil
end

---With --frames, a run goes on after its replay.
---@return boolean
function session.isOver()
  local isBehind = timeline.hasFuture() or timeline.target
  return replay ~= nil and not (isReplaying() or isBehind or options.frames or shouldRewind)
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
  if timeline.tape.opening then
    startDevices()
    return timeline.tape.opening
  end
  local events = replay and takeEvents(function(name)
    return KNOWN_BEFORE_LOADING[name]
  end) or startDevices()
  if writer then
    writer:add(events)
  end
  timeline.tape.opening = events
  return events
end

---@param dt number
local function keepPace(dt)
  if not (options.headless or timeline.target) then
    clock.keepPace(session.fixedStep or dt)
  end
end

---@param liveEvents host.Event[]
---@return host.Event[] events for the game
---@return host.Event[] withheld live events that a replay keeps from it
function session.beginFrame(liveEvents)
  if timeline.hasFuture() then
    local events, dt = timeline.advance()
    keepPace(dt)
    clock.beginFrame(dt)
    return table.move(liveEvents, 1, #liveEvents, #events + 1, events), {}
  end
  local events, withheld, dt = table.move(liveEvents, 1, #liveEvents, #kept + 1, kept), {}, clock.HEADLESS_STEP
  kept = {}
  if isReplaying() then
    events, dt = takeFrame()
    for _, event in ipairs(liveEvents) do
      table.insert(event[1] == "quit" and events or withheld, event)
      shouldRewind = shouldRewind or isRestartKey(event)
    end
    keepPace(dt)
  elseif session.fixedStep then
    keepPace(dt)
  elseif (replay or writer or options.workbench) and not options.headless then
    dt = math.min(math.floor(clock.lap() * 1e6 + 0.5) / 1e6, 1e6)
  end
  if writer then
    writer:add(events, dt)
  end
  if options.workbench then
    timeline.record(events, dt)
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
