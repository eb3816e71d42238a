-- love.data.

local check = require "host.check"
local files = require "host.filesystem.data"
local native = require "host.data.native"

local CONTAINERS, ENCODINGS = { "data", "string" }, { "base64", "hex" }
local FORMATS = { "lz4", "zlib", "gzip", "deflate" }
local HASHES = { "md5", "sha1", "sha224", "sha256", "sha384", "sha512" }

---Below this many bytes libdeflate stores its input, except at its highest level.
local SHORT_INPUT, HIGHEST_LEVEL, DEFAULT_LEVEL = 64, 12, 6

local data = { getPackedSize = string.packsize }
love.data = data

---Data objects share their memory with love.graphics, and so come with the window.
---@return table
local function objects()
  return (require "host.data.objects")
end

---@param ... any
---@return any
function data.newByteData(...)
  return objects().newByteData(...)
end

---@param container string
---@param bytes string
---@return any stringOrData
local function contain(container, bytes)
  return check.enum(container, "container type", CONTAINERS) == "string" and bytes or objects().fromBytes(bytes)
end

---Nothing in the host can write to a Data, so a copy is as good as a view.
---@param source any
---@param offset integer
---@param size integer
---@return any
function data.newDataView(source, offset, size)
  if not files.isA(source, "Data") then
    check.reject(source, "data", "Data")
  end
  local bytes = source:getString()
  offset, size = check.integer(offset, "offset"), check.integer(size, "size")
  if offset < 0 or size <= 0 or offset + size > #bytes then
    check.raise("Offset and size of Data View must fit within the original Data's size.")
  end
  return objects().newDataView(bytes:sub(offset + 1, offset + size))
end

---@param container string
---@param format string
---@param source any a string or Data
---@param level integer? from 0 to 9, or -1 for the default
---@return any
function data.compress(container, format, source, level)
  local bytes = files.bytesOf(source)
  local packed
  level = math.min(check.integer(level, "level", -1), 9)
  if check.enum(format, "compressed data format", FORMATS) == "lz4" then
    packed = string.pack("<I4", #bytes) .. native.packLZ4(bytes, level == 9)
  else
    level = level ~= 0 and #bytes < SHORT_INPUT and HIGHEST_LEVEL or level < 0 and DEFAULT_LEVEL or level
    packed = native.deflate(bytes, format, level)
  end
  return container == "data" and objects().newCompressedData(packed, { format = format }) or contain(container, packed)
end

---@param container string
---@param format any or a CompressedData
---@param source any a string or Data
---@return any
function data.decompress(container, format, source)
  if files.isA(format, "CompressedData") then
    format, source = format:getFormat(), format
  end
  local packed = files.bytesOf(source)
  local bytes
  if check.enum(format, "compressed data format", FORMATS) == "lz4" then
    bytes = #packed > 4 and native.unpackLZ4(packed:sub(5), (string.unpack("<I4", packed)))
  else
    -- As in LÖVE, either name opens either wrapper.
    bytes = native.inflate(packed, format == "deflate" and format or packed:find("^\31\139") and "gzip" or "zlib")
  end
  return contain(container, bytes or check.raise("Could not decompress %s-compressed data.", format))
end

local HEX_OF, BYTE_OF = {}, {}
for byte = 0, 255 do
  HEX_OF[string.char(byte)], BYTE_OF[("%02x"):format(byte)] = ("%02x"):format(byte), string.char(byte)
end

---@param container string
---@param format string
---@param source any a string or Data
---@param lineLength integer? for base64, which breaks lines between groups of four
---@return any
function data.encode(container, format, source, lineLength)
  if check.enum(format, "encode format", ENCODINGS) == "hex" then
    return contain(container, (files.bytesOf(source):gsub(".", HEX_OF)))
  end
  local text, lines = native.base64(files.bytesOf(source)), {}
  lineLength = check.integer(lineLength, "linelength", 0)
  local width = lineLength > 0 and math.max(lineLength // 4, 1) * 4 or #text + 1
  for first = 1, #text + 1, width do
    lines[#lines + 1] = text:sub(first, first + width - 1)
  end
  return contain(container, table.concat(lines, "\n"))
end

---@param container string
---@param format string
---@param source any a string or Data
---@return any
function data.decode(container, format, source)
  local text = files.bytesOf(source)
  local bytes
  if check.enum(format, "decode format", ENCODINGS) == "base64" then
    text = text:gsub("%s", "")
    bytes = native.base64(text .. ("="):rep(-#text % 4), true)
  else
    text = text:lower():gsub("%s", ""):gsub("^0x", "")
    bytes = #text % 2 == 0 and not text:find("%X") and text:gsub("..", BYTE_OF)
  end
  return contain(container, bytes or check.raise("Could not decode the data: it is not %s.", format))
end

---@param name string
---@param source any a string or Data
---@return string digest
function data.hash(name, source)
  return native.hash(files.bytesOf(source), (check.enum(name, "hash function", HASHES)))
end

---@param container string
---@param format string
---@param ... any
---@return any
function data.pack(container, format, ...)
  -- LuaJIT drops the fraction of a number that is to be packed as a whole one.
  local values, index = table.pack(...), 0
  for option in check.string(format, "format"):gsub("X%a", ""):gmatch("[^%Ax]") do
    index = index + 1
    if option:find("[bBhHiIlLjJT]") then
      values[index] = check.integer(values[index], "value")
    end
  end
  return contain(container, string.pack(format, table.unpack(values, 1, values.n)))
end

---@param format string
---@param source any a string or Data
---@param position integer?
---@return any ...
function data.unpack(format, source, position)
  return string.unpack(format, files.bytesOf(source), check.integer(position, "pos", 1))
end
