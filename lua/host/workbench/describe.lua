-- Writes any value as text that a person can read, without running the game's code, except for a __tostring.

local lexer = require "host.lexer"
local sortedPairs = require "host.replay.pairs"

local describe = {}

---How deep and how long a table is shown, and how many characters fit on one line.
local DEEPEST, MOST_ITEMS, LINE_LENGTH = 3, 40, 90

---@param object any
---@return string[]? names of its fields, sorted, if it is a lariat object that can be read
function describe.fieldsOf(object)
  local metatable = type(object) == "userdata" and debug.getmetatable(object)
  if not (metatable and tostring(rawget(metatable, "__name")):find("^lariat%.")) or object.isDestroyed then
    return nil
  end
  local names = {}
  for name in pairs(metatable.fields) do
    names[#names + 1] = name ~= "world" and name ~= "isDestroyed" and object[name] ~= nil and name or nil
  end
  table.sort(names)
  return names
end

---@param value any
---@return string text of one line, without what the value holds
function describe.briefly(value)
  if math.type(value) == "float" then
    return ("%.7g"):format(value)
  elseif type(value) == "string" then
    return (("%q"):format(value):gsub("\n", "n"))
  elseif type(value) == "function" then
    local info = debug.getinfo(value, "S")
    return info.what == "C" and "function" or ("function %s:%d"):format(info.short_src, info.linedefined)
  elseif type(value) == "table" and not rawget(debug.getmetatable(value) or {}, "__tostring") then
    return next(value) == nil and "{}" or "{…}"
  end
  local ok, text = pcall(tostring, value)
  return ok and text:gsub(": 0[x0]%x+$", "") or type(value)
end

---@param subject table
---@return any[] keys those of its list first, and objects last
local function keysOf(subject)
  local keys = {}
  for key in sortedPairs(subject) do
    keys[#keys + 1] = key
  end
  return keys
end

---@param value any
---@param depth integer
---@param within table<any, true> the tables that hold it
---@return string
local function write(value, depth, within)
  local brief = describe.briefly(value)
  local keys = brief == "{…}" and type(value) == "table" and keysOf(value) or depth == 0 and describe.fieldsOf(value)
  if not keys or depth == DEEPEST or within[value] then
    return within[value] and "<cycle>" or brief
  end
  within[value] = true
  local items = {}
  for i = 1, math.min(#keys, MOST_ITEMS) do
    local key = keys[i]
    local isName = type(key) == "string" and key:find("^[%a_][%w_]*$") and not lexer.KEYWORDS[key]
    local label = key == i and "" or isName and key .. " = " or ("[%s] = "):format(describe.briefly(key))
    items[i] = label .. write(value[key], depth + 1, within)
  end
  items[#items + 1] = #keys > MOST_ITEMS and ("… %d more"):format(#keys - MOST_ITEMS) or nil
  within[value] = nil

  -- Short items share lines.
  local lines = {}
  for _, item in ipairs(items) do
    local last = lines[#lines]
    local fits = last and #last + #item < LINE_LENGTH and not (last .. item):find("\n")
    lines[fits and #lines or #lines + 1] = fits and last .. ", " .. item or item
  end
  local kind, body = type(value) == "table" and "" or brief .. " ", table.concat(lines, ",\n")
  return kind .. (body:find("\n") and "{\n    " .. body:gsub("\n", "\n    ") .. "\n}" or "{ " .. body .. " }")
end

---@param value any
---@return string text of as many lines as it needs
function describe.fully(value)
  return write(value, 0, {})
end

return describe
