-- Takes a compiled file apart into its functions. Each can then be loaded alone, which is how a closure that was made
-- in play gets new code without its maker running again. The layout is that of Lua 5.4's ldump.c.

local bytecode = {}

local HEADER_SIZE = 15 + string.packsize("j") + string.packsize("n")
local NUMBER_FORMATS = { [3] = "j", [19] = "n" }
local IS_STRING = { [4] = true, [20] = true }

---@class reload.Upvalue
---@field name string
---@field isFileLevel boolean whether it is a variable of the file's top level, not of an enclosing function
---@field register integer? where the top level keeps it

---@class reload.Prototype
---@field dump string what string.dump gives for any closure of it
---@field line integer
---@field lastLine integer
---@field own string its instructions and constants, whatever line it is on
---@field code string the same, with its upvalues' names and the functions inside it
---@field words table<any, true> its constants and names, and those of the functions inside it
---@field upvalues reload.Upvalue[]
---@field children reload.Prototype[]
---@field name string? as in `function name` or `name = function`
---@field label string? the name, or else the text that leads up to it

---@class reload.Reader
---@field bytes string
---@field at integer
---@field source string? the file's name, as it was dumped
local Reader = {}
Reader.__index = Reader

---@param count integer
---@return string
function Reader:take(count)
  self.at = self.at + count
  return self.bytes:sub(self.at - count, self.at - 1)
end

---@return integer
function Reader:size()
  local size = 0
  repeat
    local byte = self.bytes:byte(self.at)
    size, self.at = size << 7 | byte & 0x7f, self.at + 1
  until byte >= 0x80
  return size
end

---@return string
function Reader:text()
  return self:take(math.max(self:size() - 1, 0))
end

---@param words table<any, true>
function Reader:constants(words)
  for _ = 1, self:size() do
    local tag = self:take(1):byte()
    if NUMBER_FORMATS[tag] then
      words[self:take(string.packsize(NUMBER_FORMATS[tag]))] = true
    elseif IS_STRING[tag] then
      words[self:text()] = true
    end
  end
end

---@param parent reload.Prototype?
---@return reload.Upvalue[]
function Reader:upvalues(parent)
  local upvalues = {}
  for i = 1, self:size() do
    local isInStack, index = self:take(3):byte(1, 2)
    if not parent then
      upvalues[i] = { isFileLevel = true }
    elseif isInStack == 1 then
      upvalues[i] = { isFileLevel = parent.line == 0, register = index }
    else
      local outer = parent.upvalues[index + 1]
      upvalues[i] = { isFileLevel = outer.isFileLevel, register = outer.register }
    end
  end
  return upvalues
end

---@param prototype reload.Prototype
---@return string[] names of the upvalues
function Reader:debugInfo(prototype)
  self:take(self:size())
  for _ = 1, 2 * self:size() do
    self:size()
  end
  for _ = 1, self:size() do
    prototype.words[self:text()] = true
    self:size()
    self:size()
  end
  local names = {}
  for i = 1, self:size() do
    names[i] = self:text()
    prototype.upvalues[i].name, prototype.words[names[i]] = names[i], true
  end
  return names
end

---@param parent reload.Prototype?
---@return reload.Prototype
function Reader:prototype(parent)
  local sourceStart = self.at
  self:text()
  self.source = self.source or self.bytes:sub(sourceStart, self.at - 1)
  local start = self.at
  local prototype = { line = self:size(), words = {}, children = {} }
  prototype.lastLine = self:size()

  local codeStart = self.at
  self:take(3)
  self:take(4 * self:size())
  self:constants(prototype.words)
  prototype.own = self.bytes:sub(codeStart, self.at - 1)
  prototype.upvalues = self:upvalues(parent)

  local parts = { prototype.own }
  for i = 1, self:size() do
    local child = self:prototype(prototype)
    prototype.children[i], parts[i + 1] = child, child.code
    for word in pairs(child.words) do
      prototype.words[word] = true
    end
  end
  prototype.code = table.concat(parts) .. table.concat(self:debugInfo(prototype), " ")

  local header = self.bytes:sub(1, HEADER_SIZE) .. string.char(#prototype.upvalues) .. self.source
  prototype.dump = header .. self.bytes:sub(start, self.at - 1)
  return prototype
end

---@param dump string a whole file's, with its debug information
---@return reload.Prototype topLevel
function bytecode.read(dump)
  return setmetatable({ bytes = dump, at = HEADER_SIZE + 2 }, Reader):prototype()
end

return bytecode
