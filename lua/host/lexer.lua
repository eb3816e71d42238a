-- Splits Lua source into tokens, for the parts of the host that read or rewrite a game's text. It checks nothing: given
-- source that does not compile, it still comes to an end.

local setOf = require "host.set_of"

local lexer = {}

lexer.KEYWORDS = setOf([[
  and break do else elseif end false for function goto if in local nil not or repeat return then true until while]])

---How each keyword changes the depth of blocks. `while` and `for` open theirs with `do`.
lexer.NESTING = { ["function"] = 1, ["do"] = 1, ["if"] = 1, ["repeat"] = 1, ["end"] = -1, ["until"] = -1 }

local KEYWORDS, TWO_CHARACTERS = lexer.KEYWORDS, setOf(".. :: == ~= <= >= << >> //")

---@param source string
---@param at integer
---@return integer? last the end of the [[long bracket]] that starts there, if one does
local function endOfLongBracket(source, at)
  local level = source:match("^%[(=*)%[", at)
  return level and (select(2, source:find("]" .. level .. "]", at, true)) or #source)
end

---@param source string
---@param at integer a quote
---@return integer last
local function endOfQuoted(source, at)
  local stops = "[\\" .. source:sub(at, at) .. "]"
  local stop = source:find(stops, at + 1)
  while stop and source:sub(stop, stop) == "\\" do
    stop = source:find(stops, stop + 2)
  end
  return stop or #source
end

---@param source string
---@param at integer
---@return integer last
local function endOfNumeral(source, at)
  local numeral, beyond = source:match("^([%w.]+)()", at)
  local hasExponent = numeral:find(numeral:find("^0[xX]") and "[pP]$" or "[eE]$")
  return (hasExponent and source:match("^[+-]%d+()", beyond) or beyond) - 1
end

---@param source string
---@param at integer
---@return string kind
---@return integer last
local function readToken(source, at)
  local word = source:match("^[%a_\128-\255][%w_\128-\255]*", at)
  if word then
    return KEYWORDS[word] and word or "name", at + #word - 1
  elseif source:find("^%.?%d", at) then
    return "number", endOfNumeral(source, at)
  end
  local one, two = source:sub(at, at), source:sub(at, at + 1)
  if two == "--" then
    return "comment", endOfLongBracket(source, at + 2) or source:find("[\r\n]", at) or #source
  end
  local last = (one == '"' or one == "'") and endOfQuoted(source, at) or one == "[" and endOfLongBracket(source, at)
  if last then
    return "string", last
  end
  local operator = source:match("^%.%.%.", at) or TWO_CHARACTERS[two] and two or one
  return operator, at + #operator - 1
end

---Comments are left out. A token's kind is "name", "number", "string", or the keyword or operator itself.
---@param source string
---@return fun(): string?, integer, integer next the kind, and the first and last byte
function lexer.tokens(source)
  local last = 0
  return function()
    local kind, first
    repeat
      first = source:find("%S", last + 1)
      if not first then
        return nil, last, last
      end
      kind, last = readToken(source, first)
    until kind ~= "comment"
    return kind, first, last
  end
end

return lexer
