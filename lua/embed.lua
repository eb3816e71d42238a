-- A build step: writes files into a C array, so that the module and the program need nothing beside them.
-- Usage: lua5.4 lua/embed.lua OUTPUT.c SYMBOL FILE...
-- A FILE is found again by its path, or by NAME if it is given as NAME=PATH.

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

local output, symbol = arg[1], arg[2]
local arrays, entries = {}, {}
for i = 3, #arg do
  local name, path = arg[i]:match("^(.-)=(.*)")
  local text = read(path or arg[i])
  arrays[#arrays + 1] = ("static const unsigned char file%d[] = {\n%s0};\n"):format(i, asBytes(text))
  entries[#entries + 1] = ('    {"%s", (const char *)file%d, %d},\n'):format(name or arg[i], i, #text)
end

local file = assert(io.open(output, "wb"))
file:write('#include "binding/embedded.h"\n', table.concat(arrays))
file:write("const EmbeddedFile ", symbol, "[] = {\n", table.concat(entries), "    {0, 0, 0}};\n")
assert(file:close())
