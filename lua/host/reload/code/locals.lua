-- Makes a file's locals reachable. Lua forgets a local that no function captures, but an edit may come to capture it,
-- so each file gains one last statement: a function that captures them all. Line numbers stay as they were.

local locals = {}

---A constant that only the added function has.
locals.MARK = "\0locals"

local NESTING = { ["function"] = 1, ["do"] = 1, ["if"] = 1, ["repeat"] = 1, ["end"] = -1, ["until"] = -1 }
for word in ("and break else elseif false for goto in local nil not or return then true while"):gmatch("%a+") do
  NESTING[word] = 0
end

---@param text string
---@param start integer at a quote
---@return integer last
local function endOfQuoted(text, start)
  local stops = "[\\" .. text:sub(start, start) .. "]"
  local at = text:find(stops, start + 1)
  while at and text:sub(at, at) == "\\" do
    at = text:find(stops, at + 2)
  end
  return at or #text
end

---@param text string
---@param start integer
---@return integer? last if a long bracket opens there
local function endOfBracket(text, start)
  local level = text:match("^%[(=*)%[", start)
  return level and (select(2, text:find("]" .. level .. "]", start, true)) or #text)
end

---The words of a script, without its strings and comments.
---@param text string
---@return fun(): string?, integer?
local function words(text)
  local last = 0
  return function()
    while true do
      local start, _, char = text:find("([%a_\"'[-])", last + 1)
      if not start then
        return nil
      elseif char == "-" then
        local isComment = text:sub(start + 1, start + 1) == "-"
        last = isComment and (endOfBracket(text, start + 2) or text:find("[\r\n]", start) or #text) or start
      elseif char == "[" then
        last = endOfBracket(text, start) or start
      elseif char == '"' or char == "'" then
        last = endOfQuoted(text, start)
      else
        local word = text:match("^[%w_]+", start)
        last = start + #word - 1
        return word, start
      end
    end
  end
end

---The added function is never called, so naming more than the locals does no harm. It reaches `locals.listen`
---through `~`, an operator that functions lack, so that it needs no name in the file's environment.
---@param text string
---@return string
function locals.expose(text)
  local names, isNamed, depth, previous, ending = { "_ENV" }, {}, 0, nil, nil
  for word, start in words(text) do
    if word == "return" and depth == 0 then
      ending = start
      break
    elseif NESTING[word] then
      depth = depth + NESTING[word]
    elseif not isNamed[word] and (depth == 0 or depth == 1 and previous == "function") then
      names[#names + 1], isNamed[word] = word, true
    end
    previous = word
  end
  local statement = (" if ~function() %s(%q) end then end "):format(table.concat(names, "() "), locals.MARK)
  return ending and text:sub(1, ending - 1) .. statement .. text:sub(ending) or text .. "\n" .. statement
end

---@param listener fun(holder: function) gets the function whose upvalues are the locals, as each file ends
function locals.listen(listener)
  local metatable = debug.getmetatable(listener) or {}
  metatable.__bnot = listener
  debug.setmetatable(listener, metatable)
end

return locals
