-- Text: strings that are set once and drawn many times.

local FontType = require "host.graphics.font"
local check = require "host.check"
local drawable = require "host.graphics.drawable"
local layout = require "host.graphics.font.layout"
local native = require "host.graphics.native"

---@class graphics.TextEntry
---@field text any
---@field limit number?
---@field align string?
---@field placement number[] as native.drawGlyphs reads it
---@field block graphics.Block
---@field render function of the face that it was set in

---@class graphics.Text
---@field font graphics.Font
---@field entries graphics.TextEntry[]
local Text = {}

---@param font graphics.Font
---@param entry graphics.TextEntry
local function setEntry(font, entry)
  local block = layout.set(font, entry.text, entry.limit, entry.align) --[[@as table]]
  block.placement, entry.block, entry.render = entry.placement, block, font.face.render
end

---@param self graphics.Text
---@param entry graphics.TextEntry
---@return graphics.Block block set again, if the font's file has been saved
local function blockOf(self, entry)
  if entry.render ~= self.font.face.render then
    setEntry(self.font, entry)
  end
  return entry.block
end

---@param self graphics.Text
---@param text any
---@param limit number?
---@param align string?
---@param ... any the placement
---@return graphics.TextEntry
local function newEntry(self, text, limit, align, ...)
  text = type(text) == "table" and table.move(text, 1, #text, 1, {}) or text
  ---@type any
  local entry = { text = text, limit = limit, align = align, placement = { native.getPlacement(...) } }
  setEntry(self.font, entry)
  return entry
end

---@param text any
---@param ... any the placement
---@return integer index
function Text:add(text, ...)
  table.insert(self.entries, newEntry(self, text, nil, nil, ...))
  return #self.entries
end

---@param text any
---@param limit number
---@param align string
---@param ... any the placement
---@return integer index
function Text:addf(text, limit, align, ...)
  limit, align = layout.checkWrap(limit, align)
  table.insert(self.entries, newEntry(self, text, limit, align, ...))
  return #self.entries
end

---@param text any
function Text:set(text)
  self.entries = { text ~= nil and text ~= "" and newEntry(self, text) or nil }
end

---@param text any
---@param limit number
---@param align string
function Text:setf(text, limit, align)
  self.entries = { text ~= "" and newEntry(self, text, layout.checkWrap(limit, align)) or nil }
end

function Text:clear()
  self.entries = {}
end

---@param index integer? the last by default
---@return number width, number height
function Text:getDimensions(index)
  local entry = self.entries[check.integer(index, "index", #self.entries)]
  local block = entry and blockOf(self, entry)
  return block and block.width or 0, block and block.height or 0
end

---@param index integer?
function Text:getWidth(index)
  return (Text.getDimensions(self, index))
end

---@param index integer?
function Text:getHeight(index)
  return select(2, Text.getDimensions(self, index))
end

function Text:getFont()
  return self.font.object
end

---@param font any
function Text:setFont(font)
  self.font = FontType.check(font, "font")
  for _, entry in ipairs(self.entries) do
    setEntry(self.font, entry)
  end
end

local Type = drawable.newType("Text", Text, function(self, ...)
  for _, entry in ipairs(self.entries) do
    native.drawGlyphs(blockOf(self, entry), ...)
  end
end)

---@param font any
---@param text any?
---@return any
function native.api.newText(font, text)
  ---@type any
  local self = { font = FontType.check(font, "font") }
  Text.set(self, text)
  return Type.new(self)
end
