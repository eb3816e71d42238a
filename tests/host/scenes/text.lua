local samples = require "samples"
local g = love.graphics
local scenes = {}

local paragraph = "The rope wraps and never clips.  Très déjà vu, naïve AVATAR To.\n\nSupercalifragilistic\tend "

function scenes.print(note)
  g.print("Hello, World! AV To. ÄÖü ñ €\r\n\tsecond line 中", 10, 10)
  g.print(42, 280, 10)
  g.print(10 / 2, 280, 25)
  g.print({ "plain ", { 1, 0, 0 }, "red ", { 0, 1, 0, 0.5 }, "faint ", "still" }, 10.5, 45.5)
  g.print("turned", 60, 90, 0.5, 2, 1.5, 10, 5, 0.2, 0)
  g.print("placed", love.math.newTransform(150, 80, -0.2))
  local y = 120
  for i, hinting in ipairs({ "normal", "light", "mono", "none" }) do
    local font = g.newFont(8 + 4 * i, hinting)
    g.setColor(1, 1, 0.25 * i)
    g.print("Waving jump 0123 " .. hinting, font, 10, y)
    y = y + font:getHeight()
  end
  g.setDefaultFilter("nearest")
  g.print("between pixels", g.newFont(16, "mono"), 10.5, y + 0.5)
  local dense = g.newFont(13, "normal", 2)
  note(dense:getHeight(), dense:getWidth("twice as dense"), dense:getDPIScale())
end

function scenes.printf()
  g.setNewFont(10):setLineHeight(1.15)
  samples.grid({ "left", "center", "right", "justify" }, 160, 120, function(align)
    g.printf(paragraph, 5, 5, 131, align)
    g.printf({ { 1, 0.5, 0 }, "one two ", { 0, 1, 1 }, "three four" }, 5, 85, 50, align, 0, 1.2)
  end)
end

function scenes.metrics(note)
  for _, size in ipairs({ 6, 12, 17, 48 }) do
    local font = g.newFont(size)
    note(font:getHeight(), font:getAscent(), font:getDescent(), font:getBaseline(), font:getKerning("A", "V"))
    note(font:getWidth(paragraph), font:getWidth(""), font:getWidth("a  "), font:getWidth(12.5))
    for _, limit in ipairs({ 0, 9, 40, 77.5, 150, 1000 }) do
      note(font:getWrap(paragraph, limit))
    end
  end
  local font = g.getFont()
  for _, text in ipairs({ "", " ", "\n", "a\n", "   lead and trail   ", "a  \nb" }) do
    note(font:getWrap(text, 30))
  end
  note(font:hasGlyphs("abc"), font:hasGlyphs("中"), font:hasGlyphs(65, "é"), font:getFilter())
  local rasterizer = love.font.newRasterizer(20)
  note(rasterizer:getHeight(), rasterizer:getLineHeight(), rasterizer:getAdvance(), rasterizer:getGlyphCount())
  note(g.newFont(rasterizer):getHeight())
end

function scenes.textObject(note)
  local text = g.newText(g.getFont(), "first\nline")
  note(text:getDimensions())
  note(text:add({ { 1, 1, 0 }, "added" }, 60, 10, 0.3), text:addf(paragraph, 120, "right", 100, 40))
  note(text:getWidth(1), text:getHeight(2), text:getDimensions())
  g.draw(text, 10, 10)
  text:setFont(g.newFont(18))
  text:setf("centred text here", 110, "center")
  g.draw(text, 10, 170, -0.1)
  note(text:getDimensions())
  text:set("")
  note(text:getDimensions())
end

function scenes.largeText()
  g.setNewFont(90)
  g.printf("ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz 0123456789 @%&WM", 0, 0, 1280, "left", 0, 0.25)
end

function scenes.bitmapFonts(note)
  local strip = samples.pixels(24)
  strip:mapPixel(function(x, y, ...)
    if x % 8 == 0 or x == y then
      return 1, 1, 0, 1
    end
    return ...
  end, 0, 1, 24, 23)
  for x = 0, 23, 8 do
    strip:setPixel(x, 0, 1, 1, 0, 1)
  end
  local font = g.newImageFont(strip, "abé", 2)
  g.print("abéba?\nbb", font, 10, 10, 0, 2)
  note(font:getHeight(), font:getWidth("abé"), font:hasGlyphs("é"))

  local description = [[
info face="x" size=8 unicode=1
common lineHeight=14 base=10 scaleW=24 scaleH=24 pages=1
page id=0 file="x.png"
char id=65 x=0 y=0 width=8 height=10 xoffset=1 yoffset=2 xadvance=10 page=0
char id=66 x=10 y=8 width=12 height=12 xoffset=-1 yoffset=0 xadvance=13 page=0
kerning first=65 second=66 amount=-3
]]
  font = g.newFont(love.filesystem.newFileData(description, "x.fnt"), samples.pixels(24))
  g.print("ABBA\nBA", font, 10, 130, 0, 2)
  note(font:getHeight(), font:getWidth("ABBA"), font:getBaseline())
end

return scenes
