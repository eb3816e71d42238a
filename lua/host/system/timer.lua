-- love.timer.

local check = require "host.check"
local clock = require "host.system.clock"

local timer = { getTime = clock.getTime }
love.timer = timer

local delta, averageDelta = 0, 0

---The frames of the second in progress.
local frames, seconds = 0, 0

---@return number dt
function timer.step()
  delta = clock.step()
  frames, seconds = frames + (delta > 0 and 1 or 0), seconds + delta
  if seconds >= 1 then
    averageDelta, frames, seconds = seconds / frames, 0, 0
  end
  return delta
end

---@param duration number
function timer.sleep(duration)
  clock.sleep(check.finite(duration, "s"))
end

---@return number
function timer.getDelta()
  return delta
end

---@return number
function timer.getAverageDelta()
  return averageDelta
end

---@return integer
function timer.getFPS()
  return averageDelta > 0 and math.floor(1 / averageDelta + 0.5) or 0
end
