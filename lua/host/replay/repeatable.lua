-- Takes from the standard library what would differ between a recording and its replay: the time of day; the order
-- of `pairs`, which Lua shuffles at each start; and the last digit of `math`'s functions, which varies by machine.

local clock = require "host.system.clock"
local portableMath = require "host.replay.math"

local repeatable = {}

local RANKS = { number = 1, string = 2, boolean = 3 }

---@param a number|string|boolean
---@param b number|string|boolean
---@return boolean
local function precedes(a, b)
  if type(a) ~= type(b) then
    return RANKS[type(a)] < RANKS[type(b)]
  elseif type(a) == "boolean" then
    return b and not a
  end
  return a < b
end

repeatable.precedes = precedes

local plainPairs, sort = pairs, table.sort

---Objects as keys have no order that lasts from run to run, and come last.
local function sortedPairs(subject)
  local _, state = plainPairs(subject)
  local keys, objects, isList = {}, {}, true
  for key in next, state do
    local group = RANKS[type(key)] and keys or objects
    group[#group + 1] = key
    isList = isList and key == #keys
  end
  if isList then
    return next, state, nil
  end
  sort(keys, precedes)
  table.move(objects, 1, #objects, #keys + 1, keys)

  local index = 0
  return function()
    repeat
      index = index + 1
    until index > #keys or rawget(state, keys[index]) ~= nil
    return keys[index], index <= #keys and rawget(state, keys[index])
  end, state, nil
end

---@param startTime number what os.time gave when this start of the game was recorded
function repeatable.install(startTime)
  local time, date = os.time, os.date

  local function now()
    return math.floor(startTime + clock.getFramesTime())
  end

  local function replace(library, name, replacement)
    library[name] = replacement
  end

  for name, portable in plainPairs(portableMath) do
    replace(math, name, portable)
  end
  replace(_G, "pairs", sortedPairs)
  replace(os, "clock", clock.getTime)
  replace(os, "time", function(fields)
    return fields and time(fields) or now()
  end)
  replace(os, "date", function(format, when)
    return date(format, when or now())
  end)
end

return repeatable
