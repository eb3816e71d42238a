-- File: an entry of love.filesystem that is read or written a piece at a time.

local check = require "host.check"
local data = require "host.filesystem.data"
local native = require "host.filesystem.native"
local object = require "host.object"

---@class host.File
---@field name string
---@field mode string
---@field handle any while open
---@field buffering string
---@field bufferSize integer
local File = { getFilename = data.getFilename, getExtension = data.getExtension }

---@param mode string
---@return boolean? ok
---@return string? problem
function File:open(mode)
  if check.enum(mode, "file open mode", { "c", "r", "w", "a" }) == "c" then
    return true
  elseif self.handle then
    return false
  end
  local handle, problem = data.open(self.name, mode)
  if not handle then
    return nil, problem
  end
  self.handle, self.mode = handle, mode
  return File.setBuffer(self, self.buffering, self.bufferSize)
end

function File:close()
  local closed = self.handle ~= nil and self.handle:close() == true
  self.handle, self.mode = nil, "c"
  return closed
end

File.release = File.close

---@param ... any "string" or "data" if wanted, then the most bytes to read
---@return any contents
---@return integer|string sizeOrProblem
function File:read(...)
  local container, size = data.takeContainer(type((...)) == "string", ...)
  if not self.handle then
    local bytes, problem = data.read(self.name, size)
    return data.contain(container, bytes, self.name, problem)
  elseif self.mode ~= "r" then
    return nil, "File is not opened for reading."
  end
  local bytes, problem = data.readHandle(self.handle, size)
  return data.contain(container, bytes, self.name, problem)
end

---@param contents any a string or Data
---@param size integer?
---@return boolean? ok
---@return string? problem
function File:write(contents, size)
  local bytes = data.bytesOf(contents, size)
  if not self.handle or self.mode == "r" then
    return nil, "File is not opened for writing."
  end
  local ok, problem = self.handle:write(bytes)
  if ok and self.buffering == "line" and bytes:find("\n") then
    return self.handle:flush()
  end
  return ok, problem
end

function File:flush()
  if not self.handle or self.mode == "r" then
    return nil, "File is not opened for writing."
  end
  return self.handle:flush()
end

---Reads from the start, and leaves the file's own position alone.
function File:lines()
  return data.lines(self.name)
end

function File:getSize()
  return self.handle and self.handle:getSize() or select(2, native.stat(self.name))
end

function File:tell()
  return self.handle and self.handle:tell() or -1
end

function File:seek(position)
  position = check.integer(position, "position")
  return self.handle ~= nil and position >= 0 and self.handle:seek(position) == true
end

function File:isEOF()
  return not self.handle or self.handle:tell() >= self.handle:getSize()
end

function File:isOpen()
  return self.handle ~= nil
end

function File:getMode()
  return self.mode
end

function File:setBuffer(mode, size)
  mode, size = check.enum(mode, "file buffer mode", { "none", "line", "full" }), check.integer(size, "size", 0)
  size = mode == "none" and 0 or size
  if size < 0 or (self.handle and not self.handle:setBuffer(size)) then
    return false
  end
  self.buffering, self.bufferSize = mode, size
  return true
end

function File:getBuffer()
  return self.buffering, self.bufferSize
end

local Type = object.newType("File", File)

---@param name string
---@param mode string?
---@return any file
---@return string? problem
return function(name, mode)
  local file = Type.new({ name = check.string(name, "filename"), mode = "c", buffering = "none", bufferSize = 0 })
  local ok, problem = file:open(mode or "c")
  if not ok then
    return nil, problem
  end
  return file
end
