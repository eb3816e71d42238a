-- What Images and Canvases share: size, filters, wrapping, and being drawn.

local Quad = require "host.graphics.image.quad"
local check = require "host.check"
local drawable = require "host.graphics.drawable"
local native = require "host.graphics.native"
local settings = require "host.graphics.settings"
local graphics, current = native.api, settings.current

local texture = {}

---@class graphics.Filter
---@field min string
---@field mag string
---@field anisotropy number

---@class graphics.Texture
---@field object any
---@field handle userdata
---@field pixelWidth integer
---@field pixelHeight integer
---@field dpiScale number
---@field format string
---@field levels integer
---@field samples integer
---@field readable boolean
---@field frame number[] the whole of it, as a Quad's frame
---@field filter graphics.Filter
---@field mipmapFilter { mode: string?, sharpness: number }
---@field wrap string[]
---@field isTarget boolean?
local Texture = {}

texture.maxAnisotropy = native.getMaxAnisotropy()

local filterModes = { "linear", "nearest" }
local noMipmaps = { sharpness = 0 }

settings.define("filter", { min = "linear", mag = "linear", anisotropy = 1 })
settings.define("mipmapFilter", { mode = "linear", sharpness = 0 })

---@param min string
---@param mag string?
---@param anisotropy number?
---@return graphics.Filter
function texture.checkFilter(min, mag, anisotropy)
  return {
    min = check.enum(min, "filter mode", filterModes),
    mag = check.enum(mag or min, "filter mode", filterModes),
    anisotropy = math.min(math.max(check.number(anisotropy, "anisotropy", 1), 1), texture.maxAnisotropy),
  }
end

---@param mode string?
---@param sharpness number?
---@return { mode: string?, sharpness: number }
local function checkMipmapFilter(mode, sharpness)
  mode = mode and check.enum(mode, "filter mode", filterModes)
  return { mode = mode, sharpness = check.number(sharpness, "sharpness", 0) }
end

---@param handle userdata
---@param filter graphics.Filter
---@param mipmaps { mode: string?, sharpness: number }?
function texture.applyFilter(handle, filter, mipmaps)
  mipmaps = mipmaps or noMipmaps
  native.setFilter(handle, filter.min, filter.mag, filter.anisotropy, mipmaps.mode, mipmaps.sharpness)
end

---@param owner { filter: graphics.Filter }
---@return string min, string mag, number anisotropy
function texture.getFilter(owner)
  return owner.filter.min, owner.filter.mag, owner.filter.anisotropy
end

---@param ... any min, mag, anisotropy
function graphics.setDefaultFilter(...)
  settings.set("filter", texture.checkFilter(...))
end

function graphics.getDefaultFilter()
  return texture.getFilter(current)
end

---@param ... any mode, sharpness
function graphics.setDefaultMipmapFilter(...)
  settings.set("mipmapFilter", checkMipmapFilter(...))
end

function graphics.getDefaultMipmapFilter()
  return Texture.getMipmapFilter(current)
end

---@param width integer
---@param height integer
---@return integer levels down to one pixel
function texture.countLevels(width, height)
  return math.floor(math.log(math.max(width, height, 1), 2)) + 1
end

---Gives a texture, new or not, storage of this size.
---@param self table a graphics.Texture with at least its format, dpiScale, levels, samples and readable
---@param width integer in pixels
---@param height integer
function texture.allocate(self, width, height)
  self.handle = native.newTexture(width, height, self.format, self.levels, self.samples, self.readable, self.handle)
  self.pixelWidth, self.pixelHeight = width, height
  self.frame = { math.floor(width / self.dpiScale + 0.5), math.floor(height / self.dpiScale + 0.5), 0, 0, 1, 1 }
  self.filter = self.filter or current.filter
  self.mipmapFilter = self.mipmapFilter or self.levels > 1 and current.mipmapFilter or noMipmaps
  self.wrap = self.wrap or { "clamp", "clamp", "clamp" }
  if self.readable then
    texture.applyFilter(self.handle, self.filter, self.mipmapFilter)
    native.setWrap(self.handle, self.wrap[1], self.wrap[2])
  end
end

---@param value any
---@param default number
---@return number
function texture.checkDpiScale(value, default)
  local scale = check.finite(value, "dpiscale", default)
  return scale > 0 and scale or check.reject(value, "dpiscale", "positive number") --[[@as number]]
end

---Raises on a misspelt setting.
---@param options any
---@param names string[]
---@return table
function texture.checkOptions(options, names)
  if options ~= nil and type(options) ~= "table" then
    check.reject(options, "settings", "table")
  end
  for name in pairs(options or {}) do
    check.enum(name, "setting name", names)
  end
  return options or {}
end

---@param self graphics.Texture
---@param level integer? from 1
---@return integer level from 0
function texture.checkLevel(self, level)
  level = check.integer(level, "mipmap", 1)
  if level < 1 or level > self.levels then
    check.raise("Invalid mipmap index: %d (the texture has %d)", level, self.levels)
  end
  return level - 1
end

---@param self graphics.Texture
---@param size integer
---@param level integer?
---@return integer
local function sizeAt(self, size, level)
  return level and math.max(size >> texture.checkLevel(self, level), 1) or size
end

---@param level integer?
function Texture:getWidth(level)
  return sizeAt(self, self.frame[1], level)
end

---@param level integer?
function Texture:getHeight(level)
  return sizeAt(self, self.frame[2], level)
end

---@param level integer?
function Texture:getDimensions(level)
  return sizeAt(self, self.frame[1], level), sizeAt(self, self.frame[2], level)
end

---@param level integer?
function Texture:getPixelWidth(level)
  return sizeAt(self, self.pixelWidth, level)
end

---@param level integer?
function Texture:getPixelHeight(level)
  return sizeAt(self, self.pixelHeight, level)
end

---@param level integer?
function Texture:getPixelDimensions(level)
  return sizeAt(self, self.pixelWidth, level), sizeAt(self, self.pixelHeight, level)
end

function Texture:getDPIScale()
  return self.dpiScale
end

function Texture:getFormat()
  return self.format
end

function Texture:getMipmapCount()
  return self.levels
end

function Texture:isReadable()
  return self.readable
end

function Texture.getTextureType()
  return "2d"
end

function Texture.getDepth()
  return 1
end

Texture.getLayerCount = Texture.getDepth
Texture.getFilter = texture.getFilter

---@param ... any min, mag, anisotropy
function Texture:setFilter(...)
  self.filter = texture.checkFilter(...)
  texture.applyFilter(self.handle, self.filter, self.mipmapFilter)
end

function Texture:getMipmapFilter()
  return self.mipmapFilter.mode, self.mipmapFilter.sharpness
end

---@param mode string?
---@param sharpness number?
function Texture:setMipmapFilter(mode, sharpness)
  if mode and self.levels == 1 then
    check.raise("Non-mipmapped texture cannot have mipmap filtering.")
  end
  self.mipmapFilter = checkMipmapFilter(mode, sharpness)
  texture.applyFilter(self.handle, self.filter, self.mipmapFilter)
end

function Texture:getWrap()
  return table.unpack(self.wrap)
end

---@param horizontal string
---@param vertical string?
---@param depth string?
function Texture:setWrap(horizontal, vertical, depth)
  native.setWrap(self.handle, horizontal, vertical or horizontal)
  self.wrap[1], self.wrap[2], self.wrap[3] = horizontal, vertical or horizontal, depth or horizontal
end

---@param self graphics.Texture?
---@return userdata? handle for a draw that is about to sample it
function texture.use(self)
  if self and self.isTarget then
    check.raise("Cannot render a Canvas to itself!")
  elseif self and not self.readable then
    check.raise("Textures with non-readable formats cannot be drawn.")
  end
  return self and self.handle
end

---@param self graphics.Texture
---@param first any a Quad, or the start of the placement
---@param ... any
local function draw(self, first, ...)
  local handle = (self.isTarget or not self.readable) and texture.use(self) or self.handle
  local quad = type(first) == "userdata" and Quad.test(first)
  if quad then
    return native.drawSprite(handle, quad.frame, ...)
  elseif first == nil and (...) ~= nil then
    check.reject(first, "quad", "Quad or number")
  end
  return native.drawSprite(handle, self.frame, first, ...)
end

---@type host.Type[]
local types = {}

---@param name string
---@param methods table
---@return host.Type
function texture.newType(name, methods)
  for key, method in pairs(Texture) do
    methods[key] = method
  end
  types[#types + 1] = drawable.newType(name, methods, draw, "Texture")
  return types[#types]
end

---@param value any
---@return graphics.Texture
function texture.check(value)
  for _, Type in ipairs(types) do
    if Type.test(value) then
      return Type.check(value)
    end
  end
  return drawable.reject(value, "texture", "Texture") --[[@as graphics.Texture]]
end

return texture
