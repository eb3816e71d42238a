-- Image: a texture filled from pixels. It remembers its file, so that a saved change can reach the running game.

local assets = require "host.assets"
local check = require "host.check"
local imagedata = require "host.graphics.image.imagedata"
local native = require "host.graphics.native"
local stats = require "host.graphics.stats"
local texture = require "host.graphics.image.texture"

---@class graphics.Image: graphics.Texture
---@field hasMipmaps boolean
---@field isLinear boolean
local Image = {}

function Image.isCompressed()
  return false
end

function Image:isFormatLinear()
  return self.isLinear
end

---@param source any an ImageData
---@param _ integer? the slice, of which a 2D image has one
---@param level integer?
---@param x integer?
---@param y integer?
---@param remakesMipmaps boolean?
function Image:replacePixels(source, _, level, x, y, remakesMipmaps)
  local pixels = imagedata.Type.check(source, "data")
  if pixels.format ~= self.format then
    check.raise("Pixel formats must match: the Image is %s and the ImageData %s.", self.format, pixels.format)
  end
  level, x, y = texture.checkLevel(self, level), check.integer(x, "x", 0), check.integer(y, "y", 0)
  native.writePixels(self.handle, pixels.buffer, x, y, pixels.width, pixels.height, level)
  if self.levels > 1 and level == 0 and remakesMipmaps ~= false then
    native.generateMipmaps(self.handle)
  end
end

local Type = texture.newType("Image", Image)

---@param self graphics.Image
---@param pixels graphics.ImageData
local function fill(self, pixels)
  self.format = pixels.format
  self.levels = self.hasMipmaps and texture.countLevels(pixels.width, pixels.height) or 1
  texture.allocate(self, pixels.width, pixels.height)
  Image.replacePixels(self, pixels.object)
end

---@param source any a file or an ImageData, or a list with one for each mipmap level
---@param options { mipmaps: boolean?, linear: boolean?, dpiscale: number? }?
---@return any
function native.api.newImage(source, options)
  options = texture.checkOptions(options, { "mipmaps", "linear", "dpiscale" })
  local sources = type(source) == "table" and source or { source }
  local pixels = imagedata.from(sources[1])
  local namedScale = type(sources[1]) == "string" and tonumber(sources[1]:match("@([1-9]%d*)[xX]%.%w+$"))
  ---@type any
  local self = {
    hasMipmaps = #sources > 1 or options.mipmaps,
    isLinear = options.linear == true,
    dpiScale = texture.checkDpiScale(options.dpiscale, namedScale or 1),
    samples = 0,
    readable = true,
  }
  fill(self, pixels)
  for level = 2, #sources do
    Image.replacePixels(self, imagedata.from(sources[level]).object, nil, level)
  end
  local path = #sources == 1 and pixels.path
  if path then
    assets.follow(self, { [path] = true }, function()
      fill(self, imagedata.decode(path))
    end)
  end
  stats.live.images[self] = true
  return Type.new(self)
end
