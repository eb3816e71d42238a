-- A font's glyphs on the GPU. Each is drawn on first use onto a shelf of the newest page, and never moves.

local faces = require "host.graphics.font.faces"
local native = require "host.graphics.native"
local texture = require "host.graphics.image.texture"

local atlas = {}

---@class graphics.Glyph
---@field advance integer
---@field page userdata? none if it is blank
---@field x number from the pen
---@field y number from the top of the line
---@field frame number[]

---@class graphics.Atlas
---@field faces graphics.Face[] the font's own, then its fallbacks
---@field filter graphics.Filter
---@field pages userdata[]
---@field shelf { size: integer, x: integer, y: integer, height: integer }?
---@field glyphs table<integer, graphics.Glyph>
---@field kernings table<integer, integer>

local TAB, SPACE = 9, 32
local GAP = 2 -- a glyph is drawn with one clear pixel round it, so that its edge is smooth when scaled

---@param self graphics.Atlas
---@param pixels number
---@return integer
function atlas.toUnits(self, pixels)
  return math.floor(pixels / self.faces[1].dpiScale + 0.5)
end

---@param self graphics.Atlas
---@param least integer
local function addPage(self, least)
  local size = 128
  while size < least + 2 * GAP or size < math.min(10 * self.faces[1].height, 1024) do
    size = 2 * size
  end
  local page = native.newTexture(size, size, "rgba8", 1, 0, true)
  local clear = self.faces[1].kind == "truetype" and "\255\255\255\0" or "\0\0\0\0"
  native.writePixels(page, clear:rep(size * size), 0, 0, size, size)
  native.setWrap(page, "clamp", "clamp")
  texture.applyFilter(page, self.filter)
  self.pages[#self.pages + 1], self.shelf = page, { size = size, x = GAP, y = GAP, height = 0 }
end

---@param self graphics.Atlas
---@param width integer
---@param height integer
---@return integer x, integer y, integer pageSize
local function findRoom(self, width, height)
  local shelf = self.shelf
  if shelf and shelf.x + width + GAP > shelf.size then
    shelf.x, shelf.y, shelf.height = GAP, shelf.y + shelf.height + GAP, 0
  end
  if not shelf or math.max(shelf.x + width, shelf.y + height) + GAP > shelf.size then
    addPage(self, math.max(width, height))
    return findRoom(self, width, height)
  end
  shelf.x, shelf.height = shelf.x + width + GAP, math.max(shelf.height, height)
  return shelf.x - width - GAP, shelf.y, shelf.size
end

---@param self graphics.Atlas
---@param code integer
---@return graphics.Glyph
local function addGlyph(self, code)
  local own = self.faces[1]
  if code == TAB and not own.has(TAB) then
    return { advance = atlas.toUnits(self, 4 * own.render(SPACE).advance), x = 0, y = 0, frame = {} }
  end
  local bitmap, scale = (faces.find(self.faces, code) or own).render(code), own.dpiScale
  local baseline = own.kind == "truetype" and atlas.toUnits(self, own.ascent) or 0
  local glyph = { advance = atlas.toUnits(self, bitmap.advance) }
  if bitmap.width > 0 and bitmap.height > 0 then
    local width, height = bitmap.width, bitmap.height
    local x, y, size = findRoom(self, width, height)
    glyph.page = self.pages[#self.pages]
    native.writePixels(glyph.page, bitmap.buffer, x, y, width, height)
    glyph.x, glyph.y = (bitmap.left - 1) / scale, baseline - (bitmap.top + 1) / scale
    glyph.frame = { (width + 2) / scale, (height + 2) / scale }
    for i, edge in ipairs({ x - 1, y - 1, x + width + 1, y + height + 1 }) do
      -- A pixel font printed at a half pixel samples on the edge of two texels. LÖVE's fall to the lower one.
      glyph.frame[2 + i] = (edge - 1 / 1024) / size
    end
  end
  return glyph
end

---@param self graphics.Atlas
---@param pair integer
---@return integer
local function findKerning(self, pair)
  local left, right = pair >> 32, pair & 0xFFFFFFFF
  for _, face in ipairs(self.faces) do
    if face.has(left) and face.has(right) then
      return atlas.toUnits(self, face.kerning(left, right))
    end
  end
  return 0
end

---@param self graphics.Atlas
---@param find fun(self: graphics.Atlas, key: integer): any
---@return table
local function memoize(self, find)
  return setmetatable({}, {
    __index = function(found, key)
      local value = find(self, key)
      found[key] = value
      return value
    end,
  })
end

---Its `glyphs` fill themselves in by code point, and its `kernings` by `left << 32 | right`.
---@param faceList graphics.Face[]
---@param filter graphics.Filter
---@return graphics.Atlas
function atlas.new(faceList, filter)
  ---@type any
  local self = { faces = faceList, filter = filter, pages = {} }
  self.glyphs, self.kernings = memoize(self, addGlyph), memoize(self, findKerning)
  return self
end

return atlas
