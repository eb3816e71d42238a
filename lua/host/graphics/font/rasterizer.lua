-- love.font: a face as an object, from which a game can make a Font.

local faces = require "host.graphics.font.faces"
local object = require "host.object"

local rasterizer = {}

---@class graphics.Rasterizer
---@field face graphics.Face
local Rasterizer = {}

local metrics = { Height = "height", Ascent = "ascent", Descent = "descent", Advance = "advance" }
metrics.GlyphCount = "glyphCount"
for name, field in pairs(metrics) do
  Rasterizer["get" .. name] = function(self)
    return self.face[field]
  end
end

function Rasterizer:getLineHeight()
  return self.face.kind == "truetype" and math.floor(self.face.height * 1.25) or self.face.height
end

---@param ... string|integer
function Rasterizer:hasGlyphs(...)
  return faces.haveGlyphs({ self.face }, ...)
end

rasterizer.Type = object.newType("Rasterizer", Rasterizer)

---@param open fun(...: any): graphics.Face
---@return function
local function constructor(open)
  return function(...)
    return rasterizer.Type.new({ face = open(...) })
  end
end

rasterizer.api = {
  newRasterizer = constructor(faces.new),
  newTrueTypeRasterizer = constructor(faces.newTrueType),
  newImageRasterizer = constructor(faces.newImage),
  newBMFontRasterizer = constructor(faces.newBMFont),
}

return rasterizer
