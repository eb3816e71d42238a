-- In LuaJIT `"x" .. 10 / 2` is "x5"; in Lua 5.4 it is "x5.0", and no metamethod can step in. So each operand of `..`
-- is rewritten to pass through string._operand. Lines keep their numbers, and no variable is added.

local setOf = require "host.set_of"

local BINDS_TIGHTER = setOf("+ - * / // % ^ # . : not")
local KEYWORDS = setOf("and break do else elseif end for function goto if in local or repeat return then until while")
local OPENS, CLOSES = setOf("( [ {"), setOf(") ] }")

---@param source string
---@param at integer
---@return integer? last the end of the [[long bracket]] that starts there
local function skipLongBracket(source, at)
  local level = source:match("^%[(=*)%[", at)
  return level and (select(2, source:find("]" .. level .. "]", at, true)) or #source)
end

---@param source string
---@param at integer
---@return integer last
local function skipQuoted(source, at)
  local stop = "[\\" .. source:sub(at, at) .. "]"
  at = source:find(stop, at + 1) or #source
  while source:sub(at, at) == "\\" do
    at = source:find(stop, at + 2) or #source + 1
  end
  return at
end

---@param source string
---@param at integer where a token starts
---@return string kind "comment", "string", "value", or the operator or keyword itself
---@return integer last
local function readToken(source, at)
  if source:find("^%-%-", at) then
    return "comment", skipLongBracket(source, at + 2) or source:find("[\r\n]", at) or #source
  end
  local last = source:find("^['\"]", at) and skipQuoted(source, at) or skipLongBracket(source, at)
  if last then
    return "string", last
  end
  -- An exponent's sign reads as an operator here, which leaves it in the same operand.
  local value = source:match("^%.?%d[%w.]*", at) or source:match("^[%w_]+", at) or source:match("^%.%.%.", at)
  local token = value or source:match("^%.%.", at) or source:match("^::", at) or source:match("^~=", at)
  token = token or source:sub(at, at)
  return value and not (KEYWORDS[value] or value == "not") and "value" or token, at + #token - 1
end

---Finds the operands of every `..` in one pass, with a level for each open bracket.
---@param source string
---@param found fun(first: integer, last: integer)
local function findOperands(source, found)
  local level, outer = {}, {}

  local function endOperand(isJoined)
    if level.first and (isJoined or level.isJoined) and not level.isLiteral then
      found(level.first, level.last)
    end
    level.first, level.isComplete, level.isJoined = nil, false, isJoined
  end

  local at = source:find("%S")
  while at do
    local kind, last = readToken(source, at)
    if kind == "value" and level.isComplete then
      endOperand(false) -- two values in a row: a new statement starts
    end
    if CLOSES[kind] then
      endOperand(false)
      level = table.remove(outer) or {}
      level.last = last
    elseif kind == "value" or kind == "string" or OPENS[kind] or BINDS_TIGHTER[kind] or kind == "~" then
      if kind == "~" and level.isComplete then
        endOperand(false) -- the binary one binds more loosely than `..`
      else
        level.isLiteral = kind == "string" and not level.first
        level.first, level.last, level.isComplete = level.first or at, last, not BINDS_TIGHTER[kind] and kind ~= "~"
      end
      if OPENS[kind] then
        outer[#outer + 1], level = level, {}
      end
    elseif kind ~= "comment" then
      endOperand(kind == "..")
    end
    at = source:find("%S", last + 1)
  end
  endOperand(false)
end

---@param source string that compiles
---@return string
return function(source)
  if not source:find("..", 1, true) then
    return source
  end
  local before, after, places = {}, {}, {}
  findOperands(source, function(first, last)
    local name = source:sub(first, last):match("^[%a_][%w_.]*$")
    before[first] = ' ("")._operand('
    after[last + 1] = name and (', "%s") '):format(name) or ", nil) "
    places[#places + 1], places[#places + 2] = first, last + 1
  end)
  table.sort(places)

  local pieces, from = {}, 1
  for _, place in ipairs(places) do
    if place ~= from or #pieces == 0 then
      pieces[#pieces + 1] = source:sub(from, place - 1) .. (after[place] or "") .. (before[place] or "")
      from = place
    end
  end
  return table.concat(pieces) .. source:sub(from)
end
