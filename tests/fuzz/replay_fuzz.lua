-- Whatever the bytes, the reader either names a line and a cause, or gives a replay whose values are in range and which
-- reads back the same once it is written out.

package.path = "lua/?.lua"
local format = require "host.replay.format"
local read = require "host.replay.reader"

local function isKey(name)
  return name ~= "" and #name < 12
end

local function checkRanges(line)
  for i, field in ipairs(format.LINES[line[1]]) do
    local value = line[i + 1]
    assert(value ~= nil, "a value is missing")
    assert(not field.low or (value >= field.low and value <= field.high), "a number is out of range")
    assert(field.kind ~= "integer" or math.type(value) == "integer", "a count has a fraction")
  end
end

return function(text)
  local replay, problem = read(text, isKey)
  if not replay then
    assert(problem:find("^%d+: [^%c]+$") and utf8.len(problem), problem)
    return
  end

  local origin = format.serialize({ "seed", replay.seed }) .. format.serialize({ "time", replay.time })
  local rows = { "lariat-replay 1\n", origin }
  for _, line in ipairs(replay.lines) do
    checkRanges(line)
    rows[#rows + 1] = format.serialize(line)
  end
  local again = assert(read(table.concat(rows) .. "end", isKey))
  assert(again.seed == replay.seed and again.time == replay.time and #again.lines == #replay.lines)
  for index, line in ipairs(replay.lines) do
    for i, value in ipairs(line) do
      assert(again.lines[index][i] == value, "a value did not survive being written")
    end
  end
end
