local samples = require "samples"
local g = love.graphics
local scenes = {}

function scenes.images(note)
  local image = samples.image(16)
  g.draw(image)
  g.draw(image, 30.5, 5.25, 0, 3)
  g.draw(image, 130, 40, 0.7, 3, -2, 8, 8, 0.3, 0.1)
  image:setFilter("nearest")
  g.draw(image, love.math.newTransform(180, 5, 0, 3))
  local quad = g.newQuad(-8, -8, 48, 40, image)
  for i, wrap in ipairs({ "clamp", "repeat", "mirroredrepeat", "clampzero" }) do
    image:setWrap(wrap)
    g.draw(image, quad, 60 * i - 50, 80)
  end
  quad:setViewport(4, 4, 8, 8)
  g.setColor(1, 0.5, 0.5, 0.5)
  g.draw(image, quad, 260, 80, 0, 5)
  g.setColor(1, 1, 1)
  image:replacePixels(samples.pixels(6), 1, 1, 8, 8)
  g.draw(image, 10, 140, 0, 4)
  local large = samples.image(128, { mipmaps = true })
  g.draw(large, 90, 140, 0, 0.2)
  local dense = samples.image(64, { dpiscale = 2 })
  g.draw(dense, 130, 140)
  note(large:getMipmapCount(), large:getWidth(3), large:getMipmapFilter())
  note(dense:getWidth(), dense:getPixelWidth(), image:getFormat(), image:getWrap())
  note(image:typeOf("Texture"), image:typeOf("Drawable"), image:typeOf("Canvas"), quad:getViewport())
end

function scenes.imageData(note)
  samples.grid({ "rgba8", "rgba16", "rgba16f", "rgba32f", "r8", "rg16f" }, 80, 80, function(format)
    local pixels = love.image.newImageData(24, 24, format)
    pixels:paste(samples.pixels(16), -3, 12, 1, 1, 100, 100)
    pixels:setPixel(2, 3, 0.375, 1.5, -0.25)
    note(pixels:getSize(), pixels:clone():getPixel(2, 3))
    g.draw(g.newImage(pixels), 0, 0, 0, 3)
  end)
  for i, format in ipairs({ "png", "tga" }) do
    g.draw(g.newImage(samples.pixels(32):encode(format)), 40 * i, 180)
  end
  note(love.image.newImageData(1, 1, "rgba8", "abcd"):getPixel(0, 0))
  note(love.data.newByteData(love.data.newByteData("abcdef"), 2, 3):getString())
end

function scenes.spriteBatch(note)
  local image = samples.image(16)
  local batch, quad = g.newSpriteBatch(image, 2), g.newQuad(0, 0, 8, 8, 16, 16)
  for i = 1, 9 do
    batch:setColor(1, i / 9, 1)
    batch:add(quad, 30 * i, 20, i / 5, 2)
  end
  batch:set(3, 90, 50)
  note(batch:getCount(), batch:getBufferSize(), batch:getColor())
  g.draw(batch)
  g.setColor(0.5, 1, 1)
  batch:setColor()
  batch:setDrawRange(2, 4)
  g.draw(batch, 0, 70, 0.1)
  local many = g.newSpriteBatch(image)
  for i = 0, 9999 do
    many:add(i % 160 * 2, 110 + math.floor(i / 160) * 2, 0, 1 / 16)
  end
  g.draw(many)
end

local function drawMotif()
  g.setColor(1, 0.5, 0, 0.8)
  g.polygon("fill", 5, 5, 70, 15, 20, 55)
  g.setColor(1, 1, 1)
  g.print("top", 30, 2)
end

function scenes.canvases(note)
  local options = { {}, { msaa = 4 }, { dpiscale = 2 }, { format = "hdr" }, { format = "r8" }, { mipmaps = "auto" } }
  samples.grid(options, 80, 64, function(option)
    local canvas = g.newCanvas(76, 60, option)
    g.push("all")
    g.origin()
    g.setCanvas(canvas)
    g.setScissor(0, 40, 76, 15)
    g.clear(0, 0, 1, 0.5)
    g.setScissor()
    drawMotif()
    g.pop()
    g.draw(canvas, 0, 0, 0, option.mipmaps and 0.4 or 1)
    note(canvas:getMSAA(), canvas:getPixelWidth(), canvas:newImageData(1, 1, 10, 8, 20, 20):getPixel(10, 10))
  end)
  local canvas = g.newCanvas(100, 100)
  canvas:renderTo(drawMotif)
  g.setCanvas({ canvas, stencil = true })
  g.stencil(function()
    g.circle("fill", 50, 70, 25)
  end, "replace", 3)
  g.setStencilTest("equal", 3)
  g.rectangle("fill", 0, 60, 100, 30)
  g.setStencilTest()
  note(g.getCanvas() == canvas)
  g.setCanvas()
  g.setBlendMode("alpha", "premultiplied")
  g.draw(canvas, 10, 135)
  note(g.newCanvas():getDimensions())
end

function scenes.batching(note)
  local image = samples.image(8)
  local before = g.getStats().drawcalls
  for i = 1, 50 do
    g.setColor(1, i / 50, 0)
    g.draw(image, 6 * i, 10)
  end
  for i = 1, 50 do
    g.rectangle("fill", 6 * i, 40, 4, i)
  end
  note(g.getStats().drawcalls - before)
end

return scenes
