-- A build step: writes files into a C array, so that the module and the program need nothing beside them.
-- Usage: lua5.4 lua/embed.lua [--brief] OUTPUT.c SYMBOL FILE...
-- A FILE is found again by its path, or by NAME if it is given as NAME=PATH.
-- --brief makes a smaller download: it leaves out the comments and indentation of Lua code, and keeps its line numbers.

---@param path string
---@return string
local function read(path)
  local file = assert(io.open(path, "rb"))
  local text = file:read("a")
  file:close()
  return text
end

---Bytes, because MSVC limits the length of a string literal.
---@param text string
---@return string
local function asBytes(text)
  return (text:gsub(".", function(char)
    return char:byte() .. (char == "\n" and ",\n" or ",")
  end))
end

---@param source string
---@return string
local function abridge(source)
  package.path = "lua/?.lua"
  local parts, done = {}, 0
  for _, first, last in require("host.lexer").tokens(source) do
    local lineEnds = source:sub(done + 1, first - 1):gsub("[^\n]", "")
    parts[#parts + 1] = (lineEnds == "" and first > done + 1 and " " or lineEnds) .. source:sub(first, last)
    done = last
  end
  return table.concat(parts)
end

local isBrief = arg[1] == "--brief" and table.remove(arg, 1)
local output, symbol = arg[1], arg[2]
local arrays, entries = {}, {}
for i = 3, #arg do
  local name, path = arg[i]:match("^(.-)=(.*)")
  local text = read(path or arg[i])
  -- Hot reload reads the comments of the definitions.
  if isBrief and arg[i]:find("%.lua$") and not arg[i]:find("^lua/definitions/") then
    text = abridge(text)
  end
  arrays[#arrays + 1] = ("static const unsigned char file%d[] = {\n%s0};\n"):format(i, asBytes(text))
  entries[#entries + 1] = ('    {"%s", (const char *)file%d, %d},\n'):format(name or arg[i], i, #text)
end

local file = assert(io.open(output, "wb"))
file:write('#include "binding/embedded.h"\n', table.concat(arrays))
file:write("const EmbeddedFile ", symbol, "[] = {\n", table.concat(entries), "    {0, 0, 0}};\n")
assert(file:close())
