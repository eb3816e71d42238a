-- LuaJIT takes any byte above 127 as a letter, and Lua 5.4 does not. Each such name is compiled under an ASCII alias,
-- and then put back in the bytecode. So `t.ω` is `t["ω"]`, and errors and hot reload see the real names.

local lexer = require "host.lexer"

local load, dump = load, string.dump

local ALIAS = "Lariat_alias_%06d"
local ALIAS_PATTERN = "Lariat_alias_%d%d%d%d%d%d_*"

---A string as bytecode has it: one more than its length, seven bits to a byte, with the top bit set in the last.
---@param text string
---@return string
local function withLength(text)
  local size = #text + 1
  local prefix = string.char(size & 127 | 128)
  while size > 127 do
    size = size >> 7
    prefix = string.char(size & 127) .. prefix
  end
  return prefix .. text
end

---@param source string
---@return string aliased
---@return table<string, string> names by alias
local function withAliases(source)
  local pieces, from, aliases, names, count = {}, 1, {}, {}, 0
  for kind, first, last in lexer.tokens(source) do
    local name = kind == "name" and source:sub(first, last)
    if name and name:find("[\128-\255]") then
      if not aliases[name] then
        -- No shorter than the name, since Lua has other instructions for long keys.
        local alias = ALIAS:format(count)
        aliases[name], count = alias .. ("_"):rep(#name - #alias), count + 1
        names[aliases[name]] = name
      end
      pieces[#pieces + 1], from = source:sub(from, first - 1) .. aliases[name], last + 1
    end
  end
  return table.concat(pieces) .. source:sub(from), names
end

---As `load`.
---@param source string|function
---@param name string?
---@param mode string?
---@param environment any
---@return function? chunk
---@return string? problem
return function(source, name, mode, environment)
  local chunk, problem = load(source, name, mode, environment)
  if chunk or type(source) ~= "string" or source:find("^\27") or not source:find("[\128-\255]") then
    return chunk, problem
  end
  local aliased, names = withAliases(source)
  chunk, problem = load(aliased, name or source, mode, environment)
  if not chunk then
    return nil, (tostring(problem):gsub(ALIAS_PATTERN, names))
  end
  local code = dump(chunk)
  for alias, original in pairs(names) do
    code = code:gsub(withLength(alias):gsub("%W", "%%%0"), { [withLength(alias)] = withLength(original) })
  end
  return load(code, name, "b", environment)
end
