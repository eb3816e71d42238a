-- Decides whether the game runs, stands or is wound. It is slowed by showing each frame several times, so that it makes
-- the same steps at any speed.

local clock = require "host.system.clock"
local options = require "host.options"
local reload = require "host.reload"
local session = require "host.replay.session"
local sources = require "host.audio.source"
local still = require "host.workbench.still"
local system = require "host.system.native"
local timeline = require "host.replay.timeline"

local time = {
  isPaused = false,
  ---How many turns of the loop show each frame.
  slowness = 1,
  ---Whether the game is on its error screen, from which it can only start again.
  ---@type boolean?
  isBroken = false,
}

local SLOWEST = 8

---In seconds: a wait that needs no progress bar, and how often a longer one shows it.
local SHORT_WAIT, PROGRESS_INTERVAL = 0.5, 0.1

---The most of a wait that goes to showing progress. A display can be slow, or wait for its refresh.
local PROGRESS_SHARE = 0.1

local stepsDue, turnsWaited, progressDue = 0, 0, 0

---The frame to wind to once the game has started again.
---@type integer?
local restartTarget

---@type integer[]?
local windowPosition

---@return boolean whether frames are shown more than once
function time.isHolding()
  return time.isPaused or time.slowness > 1
end

---@return boolean whether this is anything but live play
function time.isAltered()
  return time.isHolding() or timeline.target ~= nil or timeline.hasFuture()
end

local function tellHost()
  session.fixedStep = time.isHolding() and clock.HEADLESS_STEP or nil
  clock.isWinding = timeline.target ~= nil
  sources.setSilent(time.isHolding() or clock.isWinding)
end

---@param isPaused boolean
function time.setPaused(isPaused)
  time.isPaused, stepsDue = isPaused, 0
  tellHost()
end

function time.togglePause()
  time.setPaused(not time.isPaused)
end

function time.cycleSpeed()
  time.slowness = time.slowness < SLOWEST and 2 * time.slowness or 1
  tellHost()
end

---Goes to a frame of the tape, and pauses there.
---@param frame integer
function time.seek(frame)
  frame = math.max(0, math.min(frame, #timeline.tape.steps))
  if not timeline.target then
    progressDue = system.getTime() + SHORT_WAIT
  end
  if frame < timeline.position or time.isBroken or restartTarget then
    restartTarget = frame
  elseif frame > timeline.position or timeline.target then
    timeline.target = frame
  end
  time.setPaused(true)
end

---@param frames integer negative goes back
function time.step(frames)
  local from = restartTarget or timeline.target
  if from or frames < 0 or frames > 1 and timeline.hasFuture() then
    time.seek((from or timeline.position) + frames)
  else
    local due = stepsDue + frames
    time.setPaused(true)
    stepsDue = due
  end
end

---Starts again with the files as they are now, and winds to the same frame.
function time.replayOnNewCode()
  timeline.forgetEdits(0)
  timeline.tape.sources, restartTarget = {}, timeline.target or timeline.position
  progressDue = system.getTime() + SHORT_WAIT
end

---@return boolean wasWinding
function time.stopWinding()
  local wasWinding = timeline.target ~= nil
  if wasWinding then
    time.seek(timeline.position)
  end
  return wasWinding
end

---Ends the winding. From here the game runs on the files as they are now.
function time.arrive()
  timeline.target = nil
  timeline.forgetEdits(timeline.position + 1)
  reload.recheck()
  still.forget()
  clock.lap()
  tellHost()
  -- Starting again has centred the window.
  if windowPosition and table.concat(windowPosition, " ") ~= table.concat({ love.window.getPosition() }, " ") then
    love.window.setPosition(table.unpack(windowPosition))
  end
  windowPosition = nil
end

---@param show function
function time.showProgressIfDue(show)
  local started = system.getTime()
  if started > progressDue then
    show()
    local now = system.getTime()
    progressDue = now + math.max(PROGRESS_INTERVAL, (now - started) / PROGRESS_SHARE)
  end
end

---@return boolean isDue whether this turn of the loop runs a frame
function time.takeTurn()
  if time.isPaused then
    stepsDue = stepsDue - 1
    local isDue = stepsDue >= 0
    stepsDue = math.max(stepsDue, 0)
    return isDue
  end
  turnsWaited = (turnsWaited + 1) % time.slowness
  return turnsWaited == 0
end

---Ends a turn that ran no frame.
function time.keepPace()
  if not (options.headless or timeline.target) then
    clock.keepPace(clock.HEADLESS_STEP)
  end
end

---@return boolean
function time.wantsRestart()
  return restartTarget ~= nil
end

---@return table
function time.getHandover()
  return {
    slowness = time.slowness,
    isPaused = restartTarget and time.isPaused,
    target = restartTarget,
    tape = restartTarget and timeline.tape,
    progressDue = progressDue,
    windowPosition = restartTarget and (windowPosition or { love.window.getPosition() }),
  }
end

---@param handover table
function time.resume(handover)
  timeline.tape, timeline.target = handover.tape or timeline.tape, handover.target
  time.slowness, progressDue, windowPosition = handover.slowness, handover.progressDue, handover.windowPosition
  time.setPaused(handover.isPaused or false)
end

return time
