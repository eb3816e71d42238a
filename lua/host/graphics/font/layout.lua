-- Setting text: from strings and colours to lines, and from lines to the runs of glyphs that native.drawGlyphs takes.

local check = require "host.check"
local faces = require "host.graphics.font.faces"
local settings = require "host.graphics.settings"

local layout = {}

local NEWLINE, SPACE = 10, 32

---Code points, with the colour of each that has one.
---@class graphics.Characters
---@field [integer] integer
---@field colors table<integer, number[]>

---@class graphics.Line
---@field first integer
---@field last integer
---@field width integer

---@class graphics.Block
---@field [integer] table the runs
---@field width number
---@field height number

---@param text any
---@return integer[]
local function decodePiece(text)
  return faces.decode((check.string(text, "text"):gsub("\r", "")))
end

local noColors = {}

---@param text any a string, a number, or { color, string, color, string, ... }
---@return graphics.Characters
function layout.decode(text)
  if type(text) ~= "table" then
    local characters = decodePiece(text) --[[@as table]]
    characters.colors = noColors
    return characters
  end
  local characters, color = { colors = {} }, nil
  for _, piece in ipairs(text) do
    if type(piece) == "table" then
      color = settings.checkColor(piece)
    else
      for _, code in ipairs(decodePiece(piece)) do
        characters[#characters + 1] = code
        characters.colors[#characters] = color
      end
    end
  end
  return characters
end

---Reads one line. It breaks after its last space, or inside a word that is longer than the limit.
---@param atlas graphics.Atlas
---@param characters graphics.Characters
---@param first integer
---@param limit number? without one, trailing spaces count in the width
---@return graphics.Line
---@return integer? nextFirst
local function readLine(atlas, characters, first, limit)
  local pen, inked, previous = 0, 0, 0
  local glyphs, kernings = atlas.glyphs, atlas.kernings
  local lastSpace, widthAtSpace
  for i = first, #characters do
    local code = characters[i]
    if code == NEWLINE then
      return { first = first, last = i - 1, width = inked }, i + 1
    end
    pen = pen + glyphs[code].advance + kernings[previous << 32 | code]
    if not limit then
      inked = pen
    elseif code == SPACE then
      lastSpace, widthAtSpace = i, inked
    elseif pen <= limit then
      inked = pen
    elseif lastSpace then
      return { first = first, last = lastSpace, width = widthAtSpace }, lastSpace + 1
    else
      -- A character that is wider than the limit by itself is dropped.
      return { first = first, last = i - 1, width = inked }, math.max(i, first + 1)
    end
    previous = code
  end
  return { first = first, last = #characters, width = inked }, nil
end

---@param atlas graphics.Atlas
---@param characters graphics.Characters
---@param limit number?
---@return graphics.Line[]
---@return integer widest
function layout.breakLines(atlas, characters, limit)
  local lines, widest = {}, 0
  ---@type integer?
  local first = 1
  while first do
    lines[#lines + 1], first = readLine(atlas, characters, first, limit)
    widest = math.max(widest, lines[#lines].width)
  end
  return lines, widest
end

---@param block graphics.Block
---@param glyph graphics.Glyph
---@param color number[]|false
---@param x number
---@param y number
local function addGlyph(block, glyph, color, x, y)
  ---@type any[]
  local run = block[#block]
  if not run or run[1] ~= glyph.page or run[2] ~= color then
    run = { glyph.page, color } --[[@as table]]
    block[#block + 1] = run
  end
  local length = #run
  run[length + 1], run[length + 2] = x + glyph.x, y + glyph.y
  table.move(glyph.frame, 1, 6, length + 3, run)
end

---@param characters graphics.Characters
---@param line graphics.Line
---@param room number what the limit leaves over
---@param align string?
---@return number indent
---@return number stretch of each space
local function alignLine(characters, line, room, align)
  if align ~= "justify" then
    return align == "right" and math.floor(room) or align == "center" and math.floor(room / 2) or 0, 0
  end
  local spaces = 0
  for i = line.first, line.last do
    spaces = spaces + (characters[i] == SPACE and 1 or 0)
  end
  return 0, spaces > 0 and math.max(room, 0) / spaces or 0
end

---@param font graphics.Font
---@param text any
---@param limit number? the width to wrap at
---@param align string?
---@return graphics.Block
function layout.set(font, text, limit, align)
  local atlas, characters = font.atlas, layout.decode(text)
  local lines, widest = layout.breakLines(atlas, characters, limit)
  local spacing = font.height * font.lineHeight
  spacing = limit and spacing or math.floor(spacing + 0.5)
  local endsEmpty = not limit and lines[#lines].width == 0
  local block = { width = widest, height = math.floor((endsEmpty and #lines - 1 or #lines) * spacing) }
  for row, line in ipairs(lines) do
    local x, stretch = alignLine(characters, line, (limit or 0) - line.width, align)
    local y, previous = math.floor((row - 1) * spacing), 0
    for i = line.first, line.last do
      local code = characters[i]
      local glyph = atlas.glyphs[code]
      x = x + atlas.kernings[previous << 32 | code]
      if glyph.page then
        addGlyph(block, glyph, characters.colors[i] or false, x, y)
      end
      x, previous = x + glyph.advance, code
      if code == SPACE and stretch > 0 then
        x = math.floor(x + stretch)
      end
    end
  end
  return block
end

local alignments = { "left", "center", "right", "justify" }

---@param limit any
---@param align any
---@return number limit
---@return string align
function layout.checkWrap(limit, align)
  return math.max(check.number(limit, "limit"), 0), (check.enum(align or "left", "alignment", alignments))
end

return layout
