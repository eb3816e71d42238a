-- Remembers where something has lately been, so that a scarf can read a player's past.

local check = require "lariat.check"

local recorder = {}

---Samples `first` to `last` are live. They move back to the start once half the room is dead.
---@class lariat.Tape
---@field duration number
---@field first integer
---@field last integer
---@field times number[]
---@field xs number[]
---@field ys number[]

-- The tape is private, as a camera's state is, and hot reload finds it in the same way.
local KEY = "lariat.tape"

local methods = {}
local Recorder = { __name = "lariat.Recorder" }

---@param key any
---@return function
function Recorder.__index(_, key)
  return methods[key] or check.rejectKey(key, "a recorder", methods)
end

---@param key any
function Recorder.__newindex(_, key)
  check.raise("cannot write '%s' of a recorder, which has no fields; keep it in a table of your own", tostring(key))
end

---@param value any
---@return boolean
function recorder.is(value)
  return getmetatable(value) == Recorder
end

---@param value any
---@return lariat.Tape
local function tapeOf(value)
  if not recorder.is(value) then
    check.raise("self must be a recorder; call a method with a colon, as in recorder:record()")
  end
  return rawget(value, KEY)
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
  local tape = tapeOf(self)
  check.time(time, "time")
  check.coordinate(x, "x")
  check.coordinate(y, "y")
  local last = tape.last
  while last >= tape.first and tape.times[last] >= time do
    last = last - 1
  end
  last = last + 1
  tape.last, tape.times[last], tape.xs[last], tape.ys[last] = last, time, x, y
  forgetOld(tape)
end

---@param time number
---@return number x
---@return number y
function methods:getPosition(time)
  local tape = tapeOf(self)
  check.time(time, "time")
  local times, xs, ys, low, high = tape.times, tape.xs, tape.ys, tape.first, tape.last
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
  local tape = tapeOf(self)
  tape.first, tape.last = 1, 0
end

---@param duration number?
---@return lariat.Recorder
function recorder.new(duration)
  check.limit(duration or 0, "duration")
  local tape = { duration = duration or 2, first = 1, last = 0, times = {}, xs = {}, ys = {} }
  return setmetatable({ [KEY] = tape }, Recorder) --[[@as lariat.Recorder]]
end

return recorder
