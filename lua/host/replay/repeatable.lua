-- Takes from the standard library what would differ between a recording and its replay: the time of day; the order
-- of `pairs`, which Lua shuffles at each start; and the last digit of `math`'s functions, which varies by machine.

local clock = require "host.system.clock"
local portableMath = require "host.replay.math"
local sortedPairs = require "host.replay.pairs"

local repeatable = {}

---@param startTime number what os.time gave when this start of the game was recorded
function repeatable.install(startTime)
  local time, date = os.time, os.date

  local function now()
    return math.floor(startTime + clock.getFramesTime())
  end

  local function replace(library, name, replacement)
    library[name] = replacement
  end

  for name, portable in pairs(portableMath) do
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
