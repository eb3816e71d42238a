-- Font, and printing with it.

local assets = require "host.assets"
local atlas = require "host.graphics.font.atlas"
local check = require "host.check"
local faces = require "host.graphics.font.faces"
local layout = require "host.graphics.font.layout"
local native = require "host.graphics.native"
local object = require "host.object"
local rasterizer = require "host.graphics.font.rasterizer"
local settings = require "host.graphics.settings"
local stats = require "host.graphics.stats"
local texture = require "host.graphics.image.texture"
local graphics, current = native.api, settings.current

---@class graphics.Font
---@field object any
---@field face graphics.Face
---@field atlas graphics.Atlas
---@field height integer
---@field lineHeight number
---@field blocks table<string, table> strings set lately: most games print the same ones every frame
local Font = {}

---@type host.Type
local Type

local weakValues = { __mode = "v" }

function Font:getHeight()
  return self.height
end

function Font:getAscent()
  return atlas.toUnits(self.atlas, self.face.ascent)
end

function Font:getDescent()
  return atlas.toUnits(self.atlas, self.face.descent)
end

Font.getBaseline = Font.getAscent

function Font:getDPIScale()
  return self.face.dpiScale
end

function Font:getLineHeight()
  return self.lineHeight
end

---@param factor number
function Font:setLineHeight(factor)
  self.lineHeight, self.blocks = check.finite(factor, "height"), setmetatable({}, weakValues)
end

---@param text string|number
---@return integer
function Font:getWidth(text)
  return select(2, layout.breakLines(self.atlas, layout.decode(check.string(text, "text"))))
end

---@param text any
---@param limit number
---@return integer width
---@return string[] lines
function Font:getWrap(text, limit)
  local characters, strings = layout.decode(text), {}
  local lines, widest = layout.breakLines(self.atlas, characters, check.number(limit, "wraplimit"))
  for i, line in ipairs(lines) do
    strings[i] = utf8.char(table.unpack(characters, line.first, line.last))
  end
  return widest, strings
end

---@param glyph string|integer
---@return integer
local function checkCode(glyph)
  return type(glyph) == "string" and faces.decode(glyph)[1] or check.integer(glyph, "glyph")
end

---@param left string|integer
---@param right string|integer
function Font:getKerning(left, right)
  return self.atlas.kernings[checkCode(left) << 32 | checkCode(right)]
end

---@param ... string|integer
function Font:hasGlyphs(...)
  return faces.haveGlyphs(self.atlas.faces, ...)
end

function Font:getFilter()
  return texture.getFilter(self.atlas)
end

---@param ... any min, mag, anisotropy
function Font:setFilter(...)
  self.atlas.filter = texture.checkFilter(...)
  for _, page in ipairs(self.atlas.pages) do
    texture.applyFilter(page, self.atlas.filter)
  end
end

---@param ... any Fonts to take missing glyphs from
function Font:setFallbacks(...)
  local faceList = { self.face }
  for i, fallback in ipairs({ ... }) do
    faceList[i + 1] = Type.check(fallback, "fallback").face
    if faceList[i + 1].kind ~= self.face.kind then
      check.raise("Font fallbacks must be of the same font type.")
    end
  end
  self.atlas, self.blocks = atlas.new(faceList, self.atlas.filter), setmetatable({}, weakValues)
end

Type = object.newType("Font", Font)

---Changes a face in place, and clears the glyphs of the fonts that use it, as their own or as a fallback.
---@param face graphics.Face
---@param newer graphics.Face
local function replaceFace(face, newer)
  for name, value in pairs(newer) do
    face[name] = value
  end
  for font in pairs(stats.live.fonts) do
    for _, used in ipairs(font.atlas.faces) do
      if used == face then
        font.atlas, font.blocks = atlas.new(font.atlas.faces, font.atlas.filter), setmetatable({}, weakValues)
        font.height = atlas.toUnits(font.atlas, font.face.height)
      end
    end
  end
end

---@param open fun(...: any): graphics.Face
---@param ... any
---@return graphics.Face face that follows the saves of its files
local function openFace(open, ...)
  local arguments, face, paths = table.pack(...), assets.trace(open, ...)
  assets.follow(face, paths, function()
    replaceFace(face, open(table.unpack(arguments, 1, arguments.n)))
  end)
  return face
end

---@param open fun(...: any): graphics.Face
---@param ... any a Rasterizer, or the arguments of `open`
---@return graphics.Font
local function newFont(open, ...)
  local given = rasterizer.Type.test((...))
  local face = given and given.face or openFace(open, ...)
  ---@type any
  local self = { face = face, atlas = atlas.new({ face }, current.filter) }
  self.height = atlas.toUnits(self.atlas, face.height)
  Font.setLineHeight(self, 1)
  stats.live.fonts[self] = true
  Type.new(self)
  return self
end

---@param ... any
---@return any
function graphics.newFont(...)
  return newFont(faces.new, ...).object
end

---@param ... any
---@return any
function graphics.newImageFont(...)
  return newFont(faces.newImage, ...).object
end

settings.define("font", false)

---@type graphics.Font?
local default

---@return graphics.Font
local function currentFont()
  if not current.font and not (default and Type.test(default.object)) then
    default = newFont(faces.new)
  end
  return current.font or default
end

---@return any
function graphics.getFont()
  return currentFont().object
end

---@param font any
function graphics.setFont(font)
  current.font = Type.check(font, "font")
end

---@param ... any
---@return any
function graphics.setNewFont(...)
  current.font = newFont(faces.new, ...)
  return current.font.object
end

---@param font graphics.Font
---@param text any
---@param limit number?
---@param align string?
---@return graphics.Block
local function setCached(font, text, limit, align)
  if type(text) ~= "string" then
    return layout.set(font, text, limit, align)
  end
  local block = font.blocks[text]
  if not block or block.limit ~= limit or block.align ~= align then
    block = layout.set(font, text, limit, align) --[[@as table]]
    block.limit, block.align, font.blocks[text] = limit, align, block
  end
  return block
end

---@param ... any
---@return graphics.Font
---@return any ... what follows the optional Font
local function takeFont(...)
  local font = Type.test((...))
  if font then
    return font, select(2, ...)
  end
  return currentFont(), ...
end

---@param text any
---@param font graphics.Font
---@param ... any the placement
local function printWith(text, font, ...)
  native.drawGlyphs(setCached(font, text), ...)
end

---@param text any
---@param ... any an optional Font, then the placement
function graphics.print(text, ...)
  printWith(text, takeFont(...))
end

---@param text any
---@param font graphics.Font
---@param x any or a Transform, which stands for y too
---@param ... any y, limit, align, then the rest of the placement
local function printWrapped(text, font, x, ...)
  if type(x) == "userdata" then
    return native.drawGlyphs(setCached(font, text, layout.checkWrap(...)), x)
  end
  local y, limit, align = ...
  x, y = check.number(x, "x"), check.number(y, "y")
  native.drawGlyphs(setCached(font, text, layout.checkWrap(limit, align)), x, y, select(4, ...))
end

---@param text any
---@param ... any an optional Font, x, y, limit, align, then the rest of the placement
function graphics.printf(text, ...)
  printWrapped(text, takeFont(...))
end

return Type
