-- In LuaJIT `"x" .. 10 / 2` is "x5"; in Lua 5.4 it is "x5.0", and no metamethod can step in. So each operand of `..`
-- is rewritten to pass through string._operand. Lines keep their numbers, and no variable is added.

local lexer = require "host.lexer"
local setOf = require "host.set_of"

local BINDS_TIGHTER = setOf("+ - * / // % ^ # . : not")
local VALUES = setOf("name number nil true false ...")
local OPENS, CLOSES = setOf("( [ {"), setOf(") ] }")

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

  for kind, at, last in lexer.tokens(source) do
    if VALUES[kind] and level.isComplete then
      endOperand(false) -- two values in a row: a new statement starts
    end
    if CLOSES[kind] then
      endOperand(false)
      level = table.remove(outer) or {}
      level.last = last
    elseif VALUES[kind] or kind == "string" or OPENS[kind] or BINDS_TIGHTER[kind] or kind == "~" then
      if kind == "~" and level.isComplete then
        endOperand(false) -- the binary one binds more loosely than `..`
      else
        level.isLiteral = kind == "string" and not level.first
        level.first, level.last, level.isComplete = level.first or at, last, not BINDS_TIGHTER[kind] and kind ~= "~"
      end
      if OPENS[kind] then
        outer[#outer + 1], level = level, {}
      end
    else
      endOperand(kind == "..")
    end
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
