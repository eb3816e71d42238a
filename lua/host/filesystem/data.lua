-- The bytes of files, and FileData, which holds them under a name.

local check = require "host.check"
local eachLine = require "host.each_line"
local native = require "host.filesystem.native"
local object = require "host.object"
local save = require "host.filesystem.save"

local data = {}

---Hot reload's hook, for each file that is opened for reading.
---@type fun(path: string)
function data.onOpen() end

---Hot reload's hook, which may answer the read of a whole file with an earlier text.
---@type (fun(path: string, bytes: string): string)?
data.filter = nil

---@param file { name: string }
---@return string
function data.getFilename(file)
  return file.name
end

---@param file { name: string }
---@return string
function data.getExtension(file)
  return file.name:match("%.([^./]*)$") or ""
end

---@class host.FileData
---@field name string
---@field bytes string
local FileData = { getFilename = data.getFilename, getExtension = data.getExtension }

function FileData:getString()
  return self.bytes
end

function FileData:getSize()
  return #self.bytes
end

function FileData:clone()
  return data.new(self.bytes, self.name)
end

local Type = object.newType("FileData", FileData, { "Data" })

---@param bytes string
---@param name string
---@return any fileData
function data.new(bytes, name)
  return Type.new({ bytes = bytes, name = name })
end

---@param value any
---@param kind string
---@return boolean
function data.isA(value, kind)
  local isObject = type(value) == "table" or (type(value) == "userdata" and getmetatable(value) ~= nil)
  return isObject and value.typeOf ~= nil and value:typeOf(kind)
end

---@param path string
---@param mode "r"|"w"|"a"
---@return any handle
---@return string? problem
function data.open(path, mode)
  local handle, problem
  if mode ~= "r" then
    handle, problem = save.change(native.open, path, mode)
  elseif not native.stat(path) then
    return nil, ("Could not open file %s. Does not exist."):format(path)
  elseif native.stat(path) == "directory" then
    problem = "it is a folder"
  else
    data.onOpen(path)
    handle, problem = native.open(path, mode)
  end
  return handle, problem and ("Could not open file %s (%s)"):format(path, problem)
end

---@param handle any
---@param size integer? the most to read
---@return string? bytes
---@return string? problem
function data.readHandle(handle, size)
  local left = math.max(handle:getSize() - handle:tell(), 0)
  size = check.integer(size, "size", left)
  return handle:read(size < 0 and left or math.min(size, left))
end

---@param path string
---@param size integer? the most to read
---@return string? bytes
---@return string? problem
function data.read(path, size)
  local handle <close>, problem = data.open(check.string(path, "filename"), "r")
  if not handle then
    return nil, problem
  end
  local bytes, notRead = data.readHandle(handle, size)
  return bytes and not size and data.filter and data.filter(path, bytes) or bytes, notRead
end

---Raises if the file cannot be read.
---@param file any a path, a File or Data
---@return string bytes
---@return string name
function data.contentsOf(file)
  if data.isA(file, "Data") then
    return file:getString(), data.isA(file, "FileData") and file:getFilename() or "data"
  end
  local name = data.isA(file, "File") and file:getFilename() or check.string(file, "filename")
  local bytes, problem = data.read(name)
  return bytes or check.raise("%s", problem) --[[@as string]], name
end

---@param contents any a string or Data
---@param size integer? how much of it
---@return string
function data.bytesOf(contents, size)
  local bytes = data.isA(contents, "Data") and contents:getString() or check.string(contents, "data")
  return bytes:sub(1, check.integer(size, "size", #bytes))
end

---@param path string
---@return fun(): string? nextLine
function data.lines(path)
  local text = data.contentsOf(path)
  return eachLine((text:gsub("\r\n", "\n"):gsub("\r$", "\n")))
end

---@param isGiven boolean whether the arguments start with a container type
---@param ... any
---@return string container
---@return any ... the other arguments
function data.takeContainer(isGiven, ...)
  if isGiven then
    return check.enum(..., "container type", { "data", "string" }), select(2, ...)
  end
  return "string", ...
end

---What a read returns.
---@param container string
---@param bytes string?
---@param name string
---@param problem string?
---@return any contents
---@return any sizeOrProblem
function data.contain(container, bytes, name, problem)
  if not bytes then
    return nil, problem
  end
  return container == "data" and data.new(bytes, name) or bytes, #bytes
end

return data
