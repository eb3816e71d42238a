-- The game's time. While recording or replaying it is the sum of the frames' times, so that both runs see the same.

local native = require "host.system.native"
local options = require "host.options"

local clock = { HEADLESS_STEP = 1 / 60 }

---Whether frames are being played again as fast as they can be.
clock.isWinding = false

---So that a loop which waits for the clock still ends.
local READING_COST = 1e-6

local started = native.getTime()
local mark, framesTime, unstepped, readTime, slept = started, 0, nil, 0, 0

---@return boolean
local function isScripted()
  return options.record ~= nil or options.replay ~= nil or options.workbench == true
end

---@return number seconds real ones, since the last lap
function clock.lap()
  local before = mark
  mark = native.getTime()
  return mark - before
end

---@param dt number
function clock.beginFrame(dt)
  framesTime, unstepped = framesTime + dt, (unstepped or 0) + dt
end

---Waits until a frame has really taken its time.
---@param dt number
function clock.keepPace(dt)
  native.sleep(mark + dt - native.getTime())
  mark = math.max(mark + dt, native.getTime() - 0.1)
end

---@return number dt since the last step
function clock.step()
  if not isScripted() then
    return options.headless and clock.HEADLESS_STEP or clock.lap()
  elseif not unstepped then
    clock.lap() -- loading is no part of the first frame
  end
  local dt = unstepped or 0
  unstepped = nil
  return dt
end

---@return number seconds since the start
function clock.getTime()
  if not isScripted() then
    return native.getTime() - started
  end
  readTime = math.max(readTime + READING_COST, framesTime)
  return readTime
end

---@return function rewind makes it as if the clock had not been read since
function clock.remember()
  local before = readTime
  return function()
    readTime = before
  end
end

---The time by which sounds end. A headless run outpaces the real clock, and its sounds keep up.
---@return number seconds
function clock.getSoundTime()
  if isScripted() then
    return math.max(framesTime, readTime)
  end
  return math.max(clock.getTime(), options.headless and framesTime + slept or 0)
end

---@return number seconds
function clock.getFramesTime()
  return framesTime
end

---@param seconds number
function clock.sleep(seconds)
  slept = slept + math.max(seconds, 0)
  readTime = math.max(readTime, framesTime) + math.max(seconds, 0)
  if not clock.isWinding then
    native.sleep(seconds)
  end
end

return clock
