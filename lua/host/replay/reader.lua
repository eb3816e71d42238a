-- Reads the whole of a replay before any of it plays, and names the line of whatever is wrong.

local format = require "host.replay.format"

---@class host.Replay
---@field seed integer
---@field time integer what os.time gave at the start
---@field lines host.Event[] events and `frames`, in order
---@field checksum integer

---@param message string
---@param ... any
local function reject(message, ...)
  error({ message = message:format(...) })
end

---@param word string
---@return string printable
local function show(word)
  return "'" .. word:sub(1, 40):gsub("[%c\x80-\xFF]", "?") .. "'"
end

---@param text string one line
---@return string[]
local function splitWords(text)
  local words, at = {}, text:find("%S")
  while at and text:sub(at, at) ~= "#" do
    local word, after = text:match('^([^%s"]%S*)()', at)
    if not word then
      word, after = text:match('^"([^"]*)"()%f[%s\0]', at)
      if not word or word:gsub("\\x%x%x", ""):find("\\") then
        reject('a quoted text needs its closing ", and \\x22 for a " or \\x5C for a \\ within it')
      end
      word = word:gsub("\\x(%x%x)", function(digits)
        return string.char(tonumber(digits, 16))
      end)
    end
    words[#words + 1], at = word, text:find("%S", after)
  end
  return words
end

---@param word string
---@param wanted host.Field
---@return number?
local function readNumber(word, wanted)
  local above, below = word:match("^(%d+)/(%d+)$")
  local number = above and tonumber(above) / tonumber(below) or not word:find("[xX]") and tonumber(word)
  if number and number >= wanted.low and number <= wanted.high then
    return math.tointeger(number) or wanted.kind == "number" and number or nil
  end
end

---@param word string
---@param wanted host.Field
---@param isKey fun(name: string): boolean
---@return any value
local function readValue(word, wanted, isKey)
  ---@type any, any
  local value, expected = word, nil
  if wanted.kind == "number" or wanted.kind == "integer" then
    local kind = wanted.kind == "integer" and "a whole number" or "a number"
    value = readNumber(word, wanted)
    expected = not value and ("%s from %.0f to %.0f"):format(kind, wanted.low, wanted.high)
  elseif wanted.kind == "boolean" then
    value, expected = word == "true", word ~= "true" and word ~= "false" and "true or false"
  elseif wanted.kind == "key" then
    expected = not isKey(word) and "one of LÖVE's key names, such as a, space or left"
  elseif wanted.kind == "choice" then
    local list = table.concat(wanted.choices, " ")
    expected = (word:find(" ") or not (" " .. list .. " "):find(" " .. word .. " ", 1, true)) and "one of " .. list
  end
  if expected then
    reject("the %s must be %s, not %s", wanted.name, expected, show(word))
  end
  return value
end

---@param words string[]
---@param isKey fun(name: string): boolean
---@return host.Event
local function readLine(words, isKey)
  local fields, line = format.LINES[words[1]], { words[1] }
  if not fields then
    reject("%s is not an event, nor seed, time, frames or end", show(words[1]))
  elseif #words > #fields + 1 then
    reject("%s takes no more than %d values, and %s is extra", words[1], #fields, show(words[#fields + 2]))
  end
  for i, wanted in ipairs(fields) do
    if words[i + 1] then
      line[i + 1] = readValue(words[i + 1], wanted, isKey)
    elseif wanted.default == nil then
      reject("%s lacks its %s", words[1], wanted.name)
    else
      line[i + 1] = format.getDefault(wanted, line)
    end
  end
  return line
end

---@param words string[] the first line's
local function checkVersion(words)
  if words[1] ~= format.MAGIC or #words ~= 2 or not words[2]:find("^%d+$") then
    reject("this is not a replay, which starts with '%s %d'. Make one with --record", format.MAGIC, format.VERSION)
  elseif tonumber(words[2]) ~= format.VERSION then
    reject("its version is %.9s, and this Lariat reads %d. Use the Lariat that made it", words[2], format.VERSION)
  end
end

---@param replay host.Replay
---@param line host.Event
---@param joysticks table<integer, boolean> which are plugged in
local function add(replay, line, joysticks)
  local name, value = line[1], line[2]
  if name == "seed" or name == "time" then
    if replay[name] or #replay.lines > 0 then
      reject("%s may come only once, before any event or frame", name)
    end
    replay[name] = value
  elseif name == "joystickadded" then
    joysticks[value] = true
  elseif (name:find("^joystick") or name:find("^gamepad")) and not joysticks[value] then
    reject("joystick %d is not plugged in. Put 'joystickadded %d' before this", value, value)
  end
  if name ~= "seed" and name ~= "time" and not (name == "frames" and value == 0) then
    replay.lines[#replay.lines + 1] = line
  end
  replay.checksum = format.addToChecksum(replay.checksum, format.serialize(line))
end

---@param text string
---@param isKey fun(name: string): boolean
---@param place { line: integer } kept up to date, for the error
---@return host.Replay
local function readAll(text, isKey, place)
  local replay, joysticks = { lines = {}, checksum = format.EMPTY_CHECKSUM }, {}
  local hasBegun, hasEnded = false, false
  for row in (text:gsub("^\xEF\xBB\xBF", ""):gsub("\r\n?", "\n"):gsub("\n$", "") .. "\n"):gmatch("([^\n]*)\n") do
    place.line = place.line + 1
    local words = splitWords(row)
    if #words > 0 and hasEnded then
      reject("nothing may follow the line 'end'")
    elseif #words > 0 and not hasBegun then
      hasBegun = true
      checkVersion(words)
    elseif #words > 0 then
      local line = readLine(words, isKey)
      hasEnded = line[1] == "end"
      if not hasEnded then
        add(replay, line, joysticks)
      elseif line[2] ~= "" and line[2]:lower() ~= ("%08x"):format(replay.checksum) then
        reject("it is damaged: it has changed since it was recorded. If you edited it, delete the checksum after 'end'")
      end
    end
  end
  if not hasBegun then
    checkVersion({})
  elseif not hasEnded then
    reject("it is cut short: the last line must be 'end'. Add that to play what is there")
  end
  replay.seed, replay.time = replay.seed or 0, replay.time or 0
  return replay
end

---@param text string
---@param isKey fun(name: string): boolean
---@return host.Replay? replay
---@return string? problem which starts with the line's number
return function(text, isKey)
  local place = { line = 0 }
  local ok, result = pcall(readAll, text, isKey, place)
  if ok then
    return result
  elseif type(result) ~= "table" then
    error(result, 0)
  end
  return nil, ("%d: %s"):format(place.line, rawget(result, "message"))
end
