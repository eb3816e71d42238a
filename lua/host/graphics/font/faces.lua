-- The sources of glyphs: TrueType files, image strips and BMFont files.

local check = require "host.check"
local files = require "host.filesystem.data"
local imagedata = require "host.graphics.image.imagedata"
local native = require "host.graphics.native"
local system = require "host.system.native"
local texture = require "host.graphics.image.texture"

local faces = {}

---All in pixels.
---@class graphics.Bitmap
---@field buffer userdata? rgba8
---@field width integer
---@field height integer
---@field left integer
---@field top integer above the line that the face draws from
---@field advance integer

---@class graphics.Face
---@field kind "truetype"|"image"
---@field height integer
---@field ascent integer
---@field descent integer
---@field advance integer the widest
---@field glyphCount integer
---@field dpiScale number
---@field has fun(code: integer): boolean
---@field render fun(code: integer): graphics.Bitmap
---@field kerning fun(left: integer, right: integer): integer

---@param bytes string
---@param size number?
---@param hinting string?
---@param dpiScale number?
---@return graphics.Face?
local function openTrueType(bytes, size, hinting, dpiScale)
  dpiScale = texture.checkDpiScale(dpiScale, native.api.getDPIScale())
  local pixels = math.floor(check.integer(size, "size", 12) * dpiScale + 0.5)
  if pixels < 1 or pixels > 4096 then
    check.raise("Invalid TrueType font size: %s (it must be from 1 to 4096 pixels)", size)
  end
  local handle, height, ascent, descent, advance, glyphCount = native.newFace(bytes, pixels, hinting or "normal")
  local face = { kind = "truetype", height = height, ascent = ascent, descent = descent, advance = advance }
  face.glyphCount, face.dpiScale = glyphCount, dpiScale
  function face.has(code)
    return native.hasGlyph(handle, code)
  end
  function face.kerning(left, right)
    return native.getKerning(handle, left, right)
  end
  function face.render(code)
    local buffer, width, rows, left, top, step = native.renderGlyph(handle, code)
    return { buffer = buffer, width = width, height = rows, left = left, top = top, advance = step }
  end
  return handle and face
end

local blank = { width = 0, height = 0, left = 0, top = 0, advance = 0 }

---@param bitmaps table<integer, graphics.Bitmap>
---@param height integer
---@param dpiScale number?
---@param kernings table<integer, integer>? by left << 32 | right
---@return graphics.Face
local function fromBitmaps(bitmaps, height, dpiScale, kernings)
  local face = { kind = "image", height = height, ascent = 0, descent = 0, advance = 0, glyphCount = 0 }
  face.dpiScale = texture.checkDpiScale(dpiScale, 1)
  for _ in pairs(bitmaps) do
    face.glyphCount = face.glyphCount + 1
  end
  function face.has(code)
    return bitmaps[code] ~= nil
  end
  function face.kerning(left, right)
    return kernings and kernings[left << 32 | right] or 0
  end
  function face.render(code)
    return bitmaps[code] or blank
  end
  return face
end

---The font that was built in, unless LARIAT_FONT names another. A bad one only warns, so that errors can be shown.
---@return string bytes
local function readDefaultFont()
  local path = os.getenv("LARIAT_FONT")
  if path then
    local file <close> = io.open(path, "rb")
    local bytes = file and file:read("a")
    if bytes and openTrueType(bytes) then
      return bytes
    end
    io.stderr:write(("lariat: LARIAT_FONT names no font ('%s'), so the built-in one is used\n"):format(path))
  end
  return system.getEmbeddedFiles("fonts/").default
end

---@type string?
local defaultFont

---@param file any a font file; the default font if this is the size or nil
---@param ... any size, hinting, dpiScale
---@return graphics.Face
function faces.newTrueType(file, ...)
  if file == nil or type(file) == "number" then
    defaultFont = defaultFont or readDefaultFont()
    return openTrueType(defaultFont, file, ...) or check.raise("The default font has no size %s", file or 12)
  end
  local bytes, name = files.contentsOf(file)
  return openTrueType(bytes, ...) or check.raise("Invalid font file: %s", name) --[[@as graphics.Face]]
end

---@param text string
---@return integer[]
function faces.decode(text)
  local length, position = utf8.len(text)
  if not length then
    check.raise("UTF-8 decoding error: Invalid UTF-8 at byte %d", position)
  end
  return { utf8.codepoint(text, 1, -1) }
end

---@param strip graphics.ImageData
---@param x integer
---@param width integer
---@param separator string the bytes of a pixel
---@return userdata
local function cutGlyph(strip, x, width, separator)
  local bytes = native.getString(imagedata.crop(strip, x, width).buffer):gsub("....", { [separator] = "\0\0\0\0" })
  return imagedata.Type.check(imagedata.api.newImageData(width, strip.height, "rgba8", bytes)).buffer
end

---Glyphs side by side, parted by columns in the colour of the first pixel.
---@param source any
---@param glyphs string
---@param extraSpacing integer?
---@param dpiScale number?
---@return graphics.Face
function faces.newImage(source, glyphs, extraSpacing, dpiScale)
  local strip = imagedata.from(source)
  local topRow = native.getString(imagedata.crop(strip, 0, strip.width, 0, 1).buffer)
  local separator, bitmaps, x = topRow:sub(1, 4), {}, 0
  extraSpacing = check.integer(extraSpacing, "extraspacing", 0)
  ---@param isSeparator boolean
  local function skip(isSeparator)
    while x < strip.width and (topRow:sub(4 * x + 1, 4 * x + 4) == separator) == isSeparator do
      x = x + 1
    end
    return x
  end
  for _, code in ipairs(faces.decode(check.string(glyphs, "glyphs"))) do
    local start = skip(true)
    local width = skip(false) - start
    if width > 0 then
      bitmaps[code] = { width = width, height = strip.height, left = 0, top = 0, advance = width + extraSpacing }
      bitmaps[code].buffer = cutGlyph(strip, start, width, separator)
    end
  end
  return fromBitmaps(bitmaps, strip.height, dpiScale)
end

---@param line string
---@return table<string, any> fields a missing one is 0
local function parseFields(line)
  local fields = { file = line:match('file="(.-)"') }
  for key, value in line:gmatch("(%w+)=(%-?%d+)") do
    fields[key] = math.tointeger(tonumber(value))
  end
  return setmetatable(fields, {
    __index = function()
      return 0
    end,
  })
end

---The text format of AngelCode's BMFont.
---@param file any
---@param images any? the pages, or the only one; by default the files that it names
---@param dpiScale number?
---@return graphics.Face
function faces.newBMFont(file, images, dpiScale)
  local text, name = files.contentsOf(file)
  local pages, bitmaps, kernings, common = {}, {}, {}, {}
  images = type(images) == "table" and images or { images }
  for tag, line in text:gmatch("(%a+) ([^\n]*)") do
    local f = parseFields(line)
    if tag == "common" then
      common = f
    elseif tag == "page" then
      pages[f.id] = imagedata.from(images[f.id + 1] or name:gsub("[^/]*$", "") .. f.file)
    elseif tag == "kerning" then
      kernings[f.first << 32 | f.second] = f.amount
    elseif tag == "char" then
      local page = pages[f.page] or check.raise("Invalid BMFont character page id: %d", f.page)
      bitmaps[f.id] = { width = f.width, height = f.height, left = f.xoffset, top = -f.yoffset, advance = f.xadvance }
      bitmaps[f.id].buffer = imagedata.crop(page, f.x, f.width, f.y, f.height).buffer
    end
  end
  if not (common.lineHeight and next(bitmaps)) then
    check.raise("Invalid BMFont file (no character definitions?): %s", name)
  end
  local face = fromBitmaps(bitmaps, common.lineHeight, dpiScale, kernings)
  face.ascent = common.base
  return face
end

---@param file any
---@param second any a TrueType font's size, or a BMFont's images
---@param ... any
---@return graphics.Face
function faces.new(file, second, ...)
  local isBMFont = file ~= nil and type(file) ~= "number" and files.contentsOf(file):find("^info ")
  if isBMFont then
    return faces.newBMFont(file, type(second) ~= "number" and second or nil, ...)
  end
  return faces.newTrueType(file, second, ...)
end

---@param faceList graphics.Face[]
---@param ... string|integer
---@return boolean whether every character is in one of the faces
function faces.haveGlyphs(faceList, ...)
  for _, glyphs in ipairs({ ... }) do
    local codes = type(glyphs) == "string" and faces.decode(glyphs) or { check.integer(glyphs, "glyph") }
    for _, code in ipairs(codes) do
      if not faces.find(faceList, code) then
        return false
      end
    end
  end
  return (...) ~= nil and (...) ~= ""
end

---@param faceList graphics.Face[]
---@param code integer
---@return graphics.Face?
function faces.find(faceList, code)
  for _, face in ipairs(faceList) do
    if face.has(code) then
      return face
    end
  end
end

return faces
