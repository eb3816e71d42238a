-- Finds the named numbers at the top level of a Lua file: each variable, field or option that is given a plain numeral.

local lexer = require "host.lexer"
local setOf = require "host.set_of"

---@class workbench.Number
---@field name string such as "player.speed"; no other in the file has it
---@field numeral string with its minus sign
---@field first integer where that is in the text
---@field last integer

---@alias workbench.Token { kind: string, first: integer, last: integer, text: string }

local CONTINUES_EXPRESSION = setOf("+ - * / // % ^ .. == ~= < > <= >= & | ~ << >> and or")
local OPENS, CLOSES = setOf("( [ {"), setOf(") ] }")
local NONE = { kind = "", text = "" }

---@param text string
---@return workbench.Token[] tokens those outside functions and other blocks, with an `end` for each of these
local function readTopLevel(text)
  local tokens, depth = {}, 0
  for kind, first, last in lexer.tokens(text) do
    depth = depth + (lexer.NESTING[kind] or 0)
    if depth == 0 then
      tokens[#tokens + 1] = { kind = kind, first = first, last = last, text = text:sub(first, last) }
    end
  end
  return setmetatable(tokens, { __index = function() return NONE end })
end

---@param tokens workbench.Token[]
---@param at integer an equals sign
---@param isField boolean whether it is in a table, where a comma starts another field
---@return string[] names those that it assigns to
local function namesBefore(tokens, at, isField)
  local names = {}
  repeat
    at = tokens[at - 1].kind == ">" and at - 4 or at - 1 -- past <const>
    local last = at
    while tokens[at - 1].kind == "." do
      at = at - 2
    end
    if tokens[at].kind ~= "name" then
      return {}
    end
    table.insert(names, 1, "")
    for i = at, last do
      names[1] = names[1] .. tokens[i].text
    end
    at = at - 1
  until isField or tokens[at].kind ~= ","
  return tokens[at].kind == "for" and {} or names
end

---@param tokens workbench.Token[]
---@param at integer where an expression starts
---@return integer? last if it is a decimal numeral alone
local function endOfNumeral(tokens, at)
  at = tokens[at].kind == "-" and tokens[at].last + 1 == tokens[at + 1].first and at + 1 or at
  local isDecimal = tokens[at].kind == "number" and not tokens[at].text:find("[xX]") and tonumber(tokens[at].text)
  return isDecimal and isDecimal < math.huge and not CONTINUES_EXPRESSION[tokens[at + 1].kind] and at or nil
end

---@param tokens workbench.Token[]
---@param at integer where an expression starts
---@return integer? next where the following one of its list does
local function skipExpression(tokens, at)
  local depth = 0
  while tokens[at] ~= NONE and not (depth == 0 and (tokens[at].kind == "," or tokens[at].kind == "=")) do
    depth, at = depth + (OPENS[tokens[at].kind] and 1 or CLOSES[tokens[at].kind] and -1 or 0), at + 1
  end
  return tokens[at].kind == "," and at + 1 or nil
end

---@param text string
---@param previous workbench.Token
---@param token workbench.Token
---@return boolean whether it seems to, going by the lines
local function startsStatement(text, previous, token)
  return previous.kind ~= "=" and text:sub(previous.last or 1, token.first):find("\n") ~= nil
end

---@param text string
---@return workbench.Number[] numbers in the order of the text
return function(text)
  local tokens, numbers, uses = readTopLevel(text), {}, {}
  ---For each open bracket: the name of what it is in, of the value being read, and that value's place in a list.
  local level, outer = { prefix = "" }, {}

  local function add(name, first, last)
    name = level.prefix .. (level.prefix == "" and "" or ".") .. name
    uses[name] = (uses[name] or 0) + 1
    name = uses[name] > 1 and ("%s (%d)"):format(name, uses[name]) or name
    numbers[#numbers + 1] = { name = name, numeral = text:sub(first, last), first = first, last = last }
  end

  for at = 1, #tokens do
    local kind = tokens[at].kind
    if kind == "=" then
      ---@type string[], integer?
      local names, start = namesBefore(tokens, at, level.index ~= nil), at + 1
      for i, name in ipairs(names) do
        local last = start and endOfNumeral(tokens, start)
        if last then
          add(name, tokens[start].first, tokens[last].last)
        end
        start = start and names[i + 1] and skipExpression(tokens, start)
      end
      level.name = names[1] and level.prefix .. (level.prefix == "" and "" or ".") .. names[1]
    elseif OPENS[kind] then
      local prefix = level.name or level.index and ("%s[%d]"):format(level.prefix, level.index) or level.prefix
      outer[#outer + 1], level = level, { prefix = prefix, index = kind == "{" and 1 or nil }
    elseif CLOSES[kind] then
      level = table.remove(outer) or level
    elseif level.index and (kind == "," or kind == ";") then
      level.name, level.index = nil, level.index + (level.name and 0 or 1)
    elseif #outer == 0 and startsStatement(text, tokens[at - 1], tokens[at]) then
      level.name = nil
    end
  end
  table.sort(numbers, function(a, b)
    return a.first < b.first
  end)
  return numbers
end
