-- Remembers where something has lately been, so that a scarf can read a player's past.

local check = require "lariat.check"

local recorder = {}

---Samples `first` to `last` are live. They move back to the start once half the room is dead.
---@class lariat.Tape: lariat.Recorder
---@field duration number
---@field first integer
---@field last integer
---@field times number[]
---@field xs number[]
---@field ys number[]
local methods = {}
local Recorder = { __index = methods, __name = "lariat.Recorder" }

---@param value any
---@return boolean
function recorder.is(value)
  return getmetatable(value) == Recorder
end

---@param value any
local function checkSelf(value)
  if not recorder.is(value) then
    check.raise("self must be a recorder; call a method with a colon, as in recorder:record()")
  end
end

---@param tape lariat.Tape
local function forgetOld(tape)
  local times, xs, ys = tape.times, tape.xs, tape.ys
  while tape.first < tape.last and times[tape.first + 1] <= times[tape.last] - tape.duration do
    tape.first = tape.first + 1
  end
  local dead = tape.first - 1
  if 2 * dead > tape.last then
    for i = tape.first, tape.last do
      times[i - dead], xs[i - dead], ys[i - dead] = times[i], xs[i], ys[i]
    end
    tape.first, tape.last = 1, tape.last - dead
  end
end

---@param time number
---@param x number
---@param y number
function methods:record(time, x, y)
  checkSelf(self)
  check.time(time, "time")
  check.coordinate(x, "x")
  check.coordinate(y, "y")
  local last = self.last
  while last >= self.first and self.times[last] >= time do
    last = last - 1
  end
  last = last + 1
  self.last, self.times[last], self.xs[last], self.ys[last] = last, time, x, y
  forgetOld(self)
end

---@param time number
---@return number x
---@return number y
function methods:getPosition(time)
  checkSelf(self)
  check.time(time, "time")
  local times, xs, ys, low, high = self.times, self.xs, self.ys, self.first, self.last
  if high < low then
    check.raise("the recorder is empty; call recorder:record(time, x, y) first")
  elseif time <= times[low] then
    return xs[low], ys[low]
  elseif time >= times[high] then
    return xs[high], ys[high]
  end
  while high - low > 1 do
    local middle = math.floor((low + high) / 2)
    if times[middle] <= time then
      low = middle
    else
      high = middle
    end
  end
  local share = (time - times[low]) / (times[high] - times[low])
  return xs[low] + (xs[high] - xs[low]) * share, ys[low] + (ys[high] - ys[low]) * share
end

function methods:clear()
  checkSelf(self)
  self.first, self.last = 1, 0
end

Recorder.__call = methods.getPosition

---@param duration number?
---@return lariat.Recorder
function recorder.new(duration)
  check.limit(duration or 0, "duration")
  return setmetatable({ duration = duration or 2, first = 1, last = 0, times = {}, xs = {}, ys = {} }, Recorder)
end

return recorder
