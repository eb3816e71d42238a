-- Data objects, which are a native buffer of bytes: ByteData, and the methods that ImageData shares with it.

local check = require "host.check"
local files = require "host.filesystem.data"
local native = require "host.graphics.native"
local object = require "host.object"

local data = {}

---@class graphics.Data
---@field buffer userdata
---@field size integer

---@type host.Type[]
local types = {}

---@param name string
---@param methods table
---@return host.Type
function data.newType(name, methods)
  ---@param self graphics.Data
  function methods.getString(self)
    return native.getString(self.buffer)
  end

  ---@param self graphics.Data
  function methods.getSize(self)
    return self.size
  end

  ---@param self graphics.Data
  function methods.getPointer(self)
    return native.getPointer(self.buffer)
  end

  -- LÖVE's documented answer where there is no FFI.
  function methods.getFFIPointer()
    return nil
  end

  types[#types + 1] = object.newType(name, methods, { "Data" })
  return types[#types]
end

---@param value any
---@return userdata|string|nil bytes in a form that native functions read, if the value is Data
---@return integer size
function data.test(value)
  for _, Type in ipairs(types) do
    local state = Type.test(value)
    if state then
      return state.buffer, state.size
    end
  end
  local bytes = files.isA(value, "Data") and value:getString() or nil
  return bytes, bytes and #bytes or 0
end

---@param bytes userdata|string
---@param size integer
---@param offset integer?
---@return userdata buffer
function data.copy(bytes, size, offset)
  local buffer = native.newBuffer(size)
  native.copyBytes(buffer, 0, bytes, offset or 0, size)
  return buffer
end

local ByteData = {}

---@return any
function ByteData:clone()
  return data.fromBytes(native.getString(self.buffer))
end

local Type = data.newType("ByteData", ByteData)

---@param bytes string which may be empty, unlike newByteData's
---@return any
function data.fromBytes(bytes)
  return Type.new({ buffer = data.copy(bytes, #bytes), size = #bytes })
end

---@param source integer|string|any a size, or the bytes to copy
---@param offset integer? in a Data
---@param size integer? of the part of a Data
---@return any
function data.newByteData(source, offset, size)
  local bytes, total = data.test(source)
  if bytes then
    offset = check.integer(offset, "offset", 0)
    size = check.integer(size, "size", total - offset)
  elseif type(source) == "string" then
    bytes, offset, size = source, 0, #source
  else
    size = check.integer(source, "size")
  end
  if size <= 0 then
    check.raise("ByteData size must be greater than 0.")
  end
  return Type.new({ buffer = bytes and data.copy(bytes, size, offset) or native.newBuffer(size), size = size })
end

return data
