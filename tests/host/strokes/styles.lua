-- Styles, lists of things, and what a draw leaves behind.

local lariat = require "lariat"
local picture = require "picture"

local graphics = love.graphics
local near = picture.near
local LINE = { 14, 48, 114, 48 }

local function raises(text, ...)
  local succeeded, failure = pcall(function(...)
    lariat.draw(...)
  end, ...)
  assert(not succeeded and failure:find(text, 1, true) and failure:find("^styles.lua:%d+:"), failure or text)
end

local function expectColor(image, x, y, red, green, blue)
  local r, g, b = image:getPixel(x, y)
  near(math.abs(r - red) + math.abs(g - green) + math.abs(b - blue), 0, 0.04, ("the error at %d, %d"):format(x, y))
end

local function thickness(image, x)
  local sum = 0
  for y = 0, picture.HEIGHT - 1 do
    sum = sum + image:getPixel(x, y)
  end
  return sum
end

return function(check)
  check("outlines outside the width, with later rope over earlier", function()
    local loop = picture.polyline({ 10, 48, 110, 48, 110, 10, 60, 10, 60, 90 })
    local image = picture.of(loop, { width = 8, outline = 3, outlineColor = { 0, 1, 0 } })
    expectColor(image, 30, 51, 1, 1, 1)
    expectColor(image, 30, 54, 0, 1, 0)
    expectColor(image, 30, 55, 0, 0, 0)
    expectColor(image, 65, 48, 0, 1, 0)
    expectColor(image, 60, 53, 1, 1, 1)
    expectColor(image, 109, 42, 1, 1, 1)
  end)

  check("measures dashes from the anchor", function()
    local image = picture.of(LINE, { width = 4, dash = 12, gap = 8, offset = 5 })
    picture.expect(image, 0.03, function(x, y)
      local middle = 25 + 20 * math.floor((x - 15) / 20)
      local distance = lariat.strokeDistance({ middle - 4, 48, middle, 48, middle + 4, 48 }, x, y)
      return x > 14 and x < 114 and picture.coverage(distance, 2) or nil
    end)
  end)

  check("fixes the twist to the material, however the stroke is cut or paid out", function()
    local style = { width = 12, twist = true }
    local whole = picture.of(LINE, style)
    local longer = picture.of({ 14, 48, 14, 48, 31, 48, 31, 48, 40, 48, 77, 48, 77, 48, 290, 48, 300, 48 }, style)
    local darkest, brightest = 1, 0
    picture.expect(longer, 0.03, function(x, y)
      local red = whole:getPixel(x - 0.5, y - 0.5)
      if y == 48.5 and x > 20 and x < 110 then
        darkest, brightest = math.min(darkest, red), math.max(brightest, red)
      end
      return x < 114 and red or nil
    end)
    assert(brightest - darkest > 0.3, "there are no strands to see")
  end)

  check("glows evenly past joints, and no further than asked", function()
    local image = picture.of(picture.polyline({ 0, 48, 30, 48, 33, 48, 64, 48, 128, 48 }), { width = 2, glow = 20 })
    picture.expect(image, 0.01, function(_, y)
      return (image:getPixel(100, y - 0.5))
    end)
    assert(image:getPixel(64, 51) > image:getPixel(64, 58) and image:getPixel(64, 58) > 0.02)
    expectColor(image, 64, 69, 0, 0, 0)
  end)

  check("tapers", function()
    near(thickness(picture.of(LINE, { width = 20, taper = 0.2 }), 89), 20 - 16 * 0.755, 0.1)
    local spindle = picture.of(LINE, { width = 20, taper = { 0, 1, 0.5 } })
    near(thickness(spindle, 38), 9.8, 0.2)
    near(thickness(spindle, 88), 15.1, 0.2)
  end)

  check("colours along the length, times the current colour", function()
    local image = picture.take(function()
      graphics.setColor(1, 0.5, 1)
      lariat.draw(LINE, { width = 6, colors = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1, 0.5 } } })
    end)
    expectColor(image, 13, 48, 1, 0, 0)
    expectColor(image, 38, 48, 0.51, 0.245, 0)
    expectColor(image, 114, 48, 0, 0, 0.5)
  end)

  check("shows the distance field as a heat map", function()
    local curve = { 30, 70, 64, -10, 100, 70 }
    local map, ruler = picture.of(curve, { width = 0, heatMap = 40 }), picture.take(function()
      graphics.scale(0.25, 1)
      lariat.draw({ -1000, 0.5, 1000, 0.5 }, { width = 0, heatMap = 40 })
    end)
    picture.expect(map, 0.04, function(x, y)
      local distance = lariat.strokeDistance(curve, x, y)
      local row = math.floor(distance + 0.5)
      return distance > 41 and 0 or row < 40 and math.abs(distance - row) < 0.05 and ruler:getPixel(5, row) or nil
    end)
  end)

  check("lays laps side by side only when asked", function()
    local laps = picture.trace(42, function(t)
      return 64 + 15 * math.sin(7 * math.pi * t), 48 - 15 * math.cos(7 * math.pi * t)
    end)
    for _, number in ipairs({ laps[#laps - 1], laps[#laps], 0, 63, -200, 63 }) do
      laps[#laps + 1] = number
    end
    local plain, coiled = picture.of(laps, { width = 4 }), picture.of(laps, { width = 4, coil = 7 })
    for lap = 0, 4 do
      near(plain:getPixel(79 + 7 * lap, 48), lap == 0 and 1 or 0, 0.05, "plain lap " .. lap)
      near(coiled:getPixel(79 + 7 * lap, 48), lap < 4 and 1 or 0, 0.05, "coiled lap " .. lap)
      near(coiled:getPixel(82 + 7 * lap, 48), 0, 0.05, "the gap after lap " .. lap)
    end
  end)

  check("follows the blend mode", function()
    local image = picture.take(function()
      graphics.clear(0.25, 0, 0, 1)
      graphics.setBlendMode("add")
      graphics.setColor(0.25, 0, 0)
      lariat.draw(picture.polyline({ 10, 20, 100, 20, 100, 5, 50, 5, 50, 40 }), { width = 6 })
      graphics.setBlendMode("alpha", "premultiplied")
      graphics.setColor(0.5, 0.5, 0, 0.5)
      lariat.draw({ 10, 70, 100, 70 }, { width = 5 })
    end)
    expectColor(image, 50, 20, 0.5, 0, 0)
    expectColor(image, 50, 70, 0.625, 0.5, 0)
    expectColor(image, 50, 72, 0.4375, 0.25, 0)
  end)

  check("draws a list in one call, as it draws its things one by one", function()
    local list = {}
    for i = 1, 1000 do
      list[i] = { i % 128, -5, i * 7 % 128, 48, i * 3 % 128, 100, width = i > 990 and 5 or 0.01 }
    end
    local calls
    local together = picture.take(function()
      calls = graphics.getStats().drawcalls
      lariat.draw(list)
      calls = graphics.getStats().drawcalls - calls
    end)
    near(calls, 1, 0, "the count of draw calls")
    picture.expect(picture.take(function()
      for _, stroke in ipairs(list) do
        lariat.draw(stroke)
      end
    end), 0.01, function(x, y)
      return (together:getPixel(x - 0.5, y - 0.5))
    end)
  end)

  check("leaves the graphics state alone", function()
    local shader = graphics.newShader("vec4 effect(vec4 c, Image i, vec2 t, vec2 s) { return c.grba; }")
    local image = picture.take(function()
      graphics.setShader(shader)
      graphics.setColor(1, 0, 0)
      graphics.setScissor(0, 0, 64, 96)
      graphics.translate(0, 10)
      graphics.rectangle("fill", 0, 30, 20, 20)
      lariat.draw(LINE, { width = 6, glow = 2 })
      graphics.rectangle("fill", 40, 30, 60, 20)
      assert(graphics.getShader() == shader)
    end)
    expectColor(image, 16, 58, 1, 0, 0)
    expectColor(image, 50, 58, 0, 1, 0)
    expectColor(image, 80, 58, 0, 0, 0)
  end)

  check("draws nothing for nothing", function()
    local image = picture.take(function()
      lariat.draw({})
      lariat.draw({ {}, {} }, { coil = true, glow = 3 })
      lariat.draw(LINE, { width = 0 })
      graphics.scale(1, 0)
      lariat.draw(LINE)
    end)
    near(thickness(image, 64), 0, 0)
  end)

  check("names a bad argument at the game's line, and carries on", function()
    raises("thing must be a Solver, a Rope, a Chain or a stroke list, not nil", nil)
    raises("not a string", { LINE, "rope" })
    raises("stroke has 5 numbers", { 1, 2, 3, 4, 5 })
    raises("stroke[3] must be a number from -1e9 to 1e9, not NaN", { 1, 2, 0 / 0, 4 })
    raises("stroke.widths has 1 numbers", { 1, 2, 3, 4, widths = { 1 } })
    raises("style has no 'widht'; the choices are camera, coil,", LINE, { widht = 2 })
    raises("style.width must be a number from 0 to 1e9, not -1", LINE, { width = -1 })
    raises("style.taper[2] must be", LINE, { taper = { 1, "thin" } })
    raises("each of style.colors must be a colour", LINE, { colors = { 1, 0, 0 } })
    raises("style.camera must be a camera", LINE, { camera = {} })
    near(thickness(picture.of({ 0, 10, 128, 10 }), 64), 2, 0.02)
  end)
end
