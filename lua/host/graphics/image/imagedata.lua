-- ImageData: pixels in memory, and the files that they come from and go to.

local check = require "host.check"
local data = require "host.graphics.data"
local files = require "host.filesystem.data"
local native = require "host.graphics.native"

local imagedata = {}

---@class graphics.Layout
---@field type string of each channel
---@field channels integer
---@field size integer of a pixel, in bytes

---@type table<string, graphics.Layout>
imagedata.layouts = {}
local layouts, formatNames = imagedata.layouts, {}
for _, depth in ipairs({ { "8", "byte", 1 }, { "16", "unorm16", 2 }, { "16f", "half", 2 }, { "32f", "float", 4 } }) do
  for _, channels in ipairs({ "r", "rg", "rgba" }) do
    formatNames[#formatNames + 1] = channels .. depth[1]
    layouts[channels .. depth[1]] = { type = depth[2], channels = #channels, size = #channels * depth[3] }
  end
end

---@class graphics.ImageData: graphics.Data
---@field object any
---@field width integer
---@field height integer
---@field format string
---@field layout graphics.Layout
---@field path string? the file that it still equals
local ImageData = {}

---@type host.Type
local Type

---@param width integer
---@param height integer
---@param format string
---@param buffer userdata?
---@return graphics.ImageData
function imagedata.new(width, height, format, buffer)
  local layout = layouts[format]
  buffer = buffer or native.newBuffer(1.0 * width * height * layout.size)
  local pixels = { width = width, height = height, format = format, layout = layout, buffer = buffer }
  pixels.size = width * height * layout.size
  Type.new(pixels)
  return pixels
end

---@param file any a path, a File or Data
---@return graphics.ImageData
function imagedata.decode(file)
  local bytes, name = files.contentsOf(file)
  local buffer, width, height, format = native.decodeImage(bytes)
  if not buffer then
    check.raise("Could not decode file '%s' to ImageData: %s", name, width)
  end
  local pixels = imagedata.new(width, height, format, buffer)
  pixels.path = type(file) == "string" and file or nil
  return pixels
end

---@param source any an ImageData, or a file to decode
---@return graphics.ImageData
function imagedata.from(source)
  return files.isA(source, "ImageData") and Type.check(source) or imagedata.decode(source)
end

---@param self graphics.ImageData
---@param x any
---@param y any
---@return integer
local function checkOffset(self, x, y)
  x = math.tointeger(x) or check.integer(x, "x")
  y = math.tointeger(y) or check.integer(y, "y")
  if not (x >= 0 and y >= 0 and x < self.width and y < self.height) then
    check.raise("Attempt to access out-of-range pixel (%s, %s) of %d by %d", x, y, self.width, self.height)
  end
  return (y * self.width + x) * self.layout.size
end

---@param self graphics.ImageData
---@param offset integer
---@return number r, number g, number b, number a
local function read(self, offset)
  local r, g, b, a = native.readNumbers(self.buffer, offset, self.layout.type, self.layout.channels)
  return r, g or 0, b or 0, a or 1
end

---@param self graphics.ImageData
---@param offset integer
---@param r number
---@param g number?
---@param b number?
---@param a number?
local function write(self, offset, r, g, b, a)
  native.writeNumbers(self.buffer, offset, self.layout.type, self.layout.channels, r, g, b, a or 1)
  self.path = nil
end

function ImageData:getWidth()
  return self.width
end

function ImageData:getHeight()
  return self.height
end

function ImageData:getDimensions()
  return self.width, self.height
end

function ImageData:getFormat()
  return self.format
end

function ImageData:clone()
  return imagedata.new(self.width, self.height, self.format, data.copy(self.buffer, self.size)).object
end

---@param x number
---@param y number
function ImageData:getPixel(x, y)
  return read(self, checkOffset(self, x, y))
end

---@param x number
---@param y number
---@param r number|number[]
---@param ... number g, b and a
function ImageData:setPixel(x, y, r, ...)
  if type(r) == "table" then
    write(self, checkOffset(self, x, y), table.unpack(r, 1, 4))
  else
    write(self, checkOffset(self, x, y), r, ...)
  end
end

---@param map fun(x: integer, y: integer, r: number, g: number, b: number, a: number): number, number, number, number
---@param left integer?
---@param top integer?
---@param width integer?
---@param height integer?
function ImageData:mapPixel(map, left, top, width, height)
  left, top = check.integer(left, "x", 0), check.integer(top, "y", 0)
  local right = left + check.integer(width, "width", self.width) - 1
  local bottom = top + check.integer(height, "height", self.height) - 1
  checkOffset(self, left, top)
  checkOffset(self, right, bottom)
  for y = top, bottom do
    for x = left, right do
      local offset = (y * self.width + x) * self.layout.size
      write(self, offset, map(x, y, read(self, offset)))
    end
  end
end

---Copies a rectangle, less what lies outside either image.
---@param sourceObject any
---@param ... integer? x and y to paste at; x, y, width and height in the source
function ImageData:paste(sourceObject, ...)
  local source = Type.check(sourceObject, "source")
  local toX, toY, fromX, fromY, width, height = ...
  toX, toY = check.integer(toX, "dx", 0), check.integer(toY, "dy", 0)
  fromX, fromY = check.integer(fromX, "sx", 0), check.integer(fromY, "sy", 0)
  width = math.min(check.integer(width, "sw", source.width), self.width - toX, source.width - fromX)
  height = math.min(check.integer(height, "sh", source.height), self.height - toY, source.height - fromY)
  local skipped = math.max(0, -toX, -fromX)
  if width <= skipped then
    return
  end
  for row = math.max(0, -toY, -fromY), height - 1 do
    local to = checkOffset(self, toX + skipped, toY + row)
    local from = checkOffset(source, fromX + skipped, fromY + row)
    if self.format == source.format then
      native.copyBytes(self.buffer, to, source.buffer, from, (width - skipped) * self.layout.size)
    else
      for i = 0, width - skipped - 1 do
        write(self, to + i * self.layout.size, read(source, from + i * source.layout.size))
      end
    end
  end
  self.path = nil
end

---@param pixels graphics.ImageData
---@param x integer
---@param width integer
---@param y integer?
---@param height integer?
---@return graphics.ImageData part in the rgba8 format
function imagedata.crop(pixels, x, width, y, height)
  local part = imagedata.new(width, height or pixels.height, "rgba8")
  ImageData.paste(part, pixels.object, 0, 0, x, y)
  return part
end

---@param format "png"|"tga"
---@param filename string? in the save folder
---@return any fileData
function ImageData:encode(format, filename)
  local pixels = self.format == "rgba8" and self or imagedata.crop(self, 0, self.width)
  local bytes = native.encodeImage(pixels.buffer, self.width, self.height, format)
  if filename ~= nil then
    local isWritten, problem = love.filesystem.write(filename, bytes)
    if not isWritten then
      check.raise("%s", problem)
    end
  end
  return files.new(bytes, filename or ("Image." .. format))
end

Type = data.newType("ImageData", ImageData)
imagedata.Type = Type

imagedata.api = {}

---@param width any or a file to decode
---@param height integer?
---@param format string?
---@param contents any? a string or Data
---@return any
function imagedata.api.newImageData(width, height, format, contents)
  if type(width) ~= "number" then
    return imagedata.decode(width).object
  end
  width, height = check.integer(width, "width"), check.integer(height, "height")
  if width <= 0 or height <= 0 then
    check.raise("Invalid image size: %d by %d", width, height)
  end
  local pixels = imagedata.new(width, height, (check.enum(format or "rgba8", "pixel format", formatNames)))
  if contents ~= nil then
    local bytes = files.bytesOf(contents)
    if #bytes ~= pixels.size then
      check.raise("The raw data has %d bytes, but the ImageData has %d.", #bytes, pixels.size)
    end
    native.copyBytes(pixels.buffer, 0, bytes, 0, #bytes)
  end
  return pixels.object
end

---Whether a file is DDS, KTX, PKM, PVR or ASTC, none of which Lariat loads.
---@param file any
---@return boolean
function imagedata.api.isCompressed(file)
  local magic = files.contentsOf(file):sub(1, 4)
  return magic == "DDS " or magic == "\xABKTX" or magic == "PKM " or magic == "PVR\3" or magic == "\x13\xAB\xA1\x5C"
end

return imagedata
