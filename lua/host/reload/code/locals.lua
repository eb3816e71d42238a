-- Makes a file's locals reachable. Lua forgets a local that no function captures, but an edit may come to capture it,
-- so each file gains one last statement: a function that captures them all. Line numbers stay as they were.

local lexer = require "host.lexer"

local locals = {}

---A constant that only the added function has.
locals.MARK = "\0locals"

---The added function is never called, so naming more than the locals does no harm. It reaches `locals.listen`
---through `~`, an operator that functions lack, so that it needs no name in the file's environment.
---@param text string
---@return string
function locals.expose(text)
  local names, isNamed, depth, previous, ending = { "_ENV" }, {}, 0, nil, nil
  for kind, first, last in lexer.tokens(text) do
    if kind == "return" and depth == 0 then
      ending = first
      break
    end
    local name = kind == "name" and (depth == 0 or depth == 1 and previous == "function") and text:sub(first, last)
    if name and not isNamed[name] then
      names[#names + 1], isNamed[name] = name, true
    end
    depth, previous = depth + (lexer.NESTING[kind] or 0), kind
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
