-- The shader's pixels against the CPU's distance field.

local lariat = require "lariat"
local picture = require "picture"

local graphics = love.graphics
local TOLERANCE = 0.03

local function expectField(stroke, width, alpha)
  picture.expect(picture.of(stroke, { width = width }, alpha), TOLERANCE, function(x, y)
    return alpha * picture.coverage(lariat.strokeDistance(stroke, x, y), width / 2)
  end)
end

local function wave(count)
  return picture.trace(count, function(t)
    return 14 + 100 * t, 48 + 25 * math.sin(9 * t)
  end)
end

local function ring(count, radius, turns)
  return picture.trace(count, function(t)
    return 64 + radius * math.cos(2 * math.pi * turns * t), 48 + radius * math.sin(2 * math.pi * turns * t)
  end)
end

-- Each is a name, a stroke, a width, and whether it crosses itself.
local SHAPES = {
  { "a curve", { 10, 80, 60, -30, 118, 70 }, 7 },
  { "a straight curve", { 10, 20, 60, 45, 110, 70 }, 5 },
  { "a nearly straight curve", { 10, 20, 60, 45.0001, 110, 70 }, 5 },
  { "control points on the ends", { 10, 20, 10, 20, 110, 30, 10, 60, 110, 80, 110, 80 }, 6 },
  { "a curve of no length", { 60, 40, 60, 40, 60, 40 }, 21 },
  { "a curve that doubles back", { 20, 40, 180, 60, 40, 42.5 }, 12, true },
  { "a curve that returns to its start", { 20, 40, 180, 60, 20, 40 }, 12, true },
  { "a line thinner than a pixel", wave(8), 0.4 },
  { "joints on pixel centres", picture.polyline({ 10.5, 20.5, 40.5, 20.5, 70.5, 20.5, 70.5, 60.5, 40.5, 90.5 }), 11 },
  { "joints with curves of no length", picture.polyline({ 20, 20, 60, 20, 60, 20, 60, 20, 60, 70, 60, 70 }), 14 },
  { "sharp zigzags", picture.polyline({ 10, 10, 110, 20, 12, 30, 115, 36, 20, 80, 24, 15 }), 13, true },
  { "curves much shorter than the width", wave(150), 26 },
  { "a turn tighter than the width", ring(9, 4, 0.75), 50 },
  { "three laps", ring(36, 25, 3), 9, true },
  { "a stroke with gaps", { 10, 40, 30, 40, 50, 40, 56, 40, 80, 40, 110, 60 }, 10 },
}

return function(check)
  for _, shape in ipairs(SHAPES) do
    check("draws " .. shape[1] .. " as the CPU's field, blending once", function()
      expectField(shape[2], shape[3], 0.5)
      if not shape[4] then
        expectField(shape[2], shape[3], 1)
      end
    end)
  end

  check("draws random scribbles as the CPU's field", function()
    for seed = 1, tonumber(os.getenv("SCRIBBLES")) or 12 do
      local random = love.math.newRandomGenerator(seed)
      local stroke, x, y, step = {}, 64, 48, 2 ^ (random:random() * 8 - 1)
      for i = 1, 12 * 6, 2 do
        if i % 6 ~= 1 then
          x, y = x + step * (random:random() - 0.5), y + step * (random:random() - 0.5)
        end
        stroke[i], stroke[i + 1] = x, y
      end
      expectField(stroke, 4 + 50 * random:random() ^ 2, 0.5)
    end
  end)

  check("draws 30,000 curves as it draws 30", function()
    local few = picture.of(wave(30), { width = 9 }, 0.5)
    picture.expect(picture.of(wave(30000), { width = 9 }, 0.5), TOLERANCE, function(x, y)
      return (few:getPixel(x - 0.5, y - 0.5))
    end)
  end)

  check("keeps the edge one pixel wide at any zoom, turn and mirror", function()
    local stroke = wave(12)
    for _, zoom in ipairs({ 0.001, 0.3, -5, 400 }) do
      local scaled, turn = {}, love.math.newTransform(64, 48, 0.7, zoom, math.abs(zoom))
      for i = 1, #stroke, 2 do
        scaled[i], scaled[i + 1] = turn:inverseTransformPoint(stroke[i], stroke[i + 1])
      end
      local image = picture.take(function()
        graphics.applyTransform(turn)
        graphics.setColor(1, 1, 1, 0.5)
        lariat.draw(scaled, { width = 10 / math.abs(zoom) })
      end)
      picture.expect(image, TOLERANCE, function(x, y)
        return 0.5 * picture.coverage(lariat.strokeDistance(stroke, x, y), 5)
      end)
    end
  end)

  check("keeps the edge one pixel wide under a squash, and far from the origin", function()
    local image = picture.take(function()
      graphics.scale(8, 0.25)
      graphics.translate(-10000, 0)
      lariat.draw({ { 9900, 81, 10100, 81 }, { 10008.03125, -50, 10008.03125, 900 } }, { width = 8 })
    end)
    picture.expect(image, TOLERANCE, function(x, y)
      local level, upright = picture.coverage(math.abs(y - 20.25), 1), picture.coverage(math.abs(x - 64.25), 32)
      return level + upright - level * upright
    end)
  end)

  check("draws the middle of a line a billion long", function()
    picture.expect(picture.of({ -1e9, 40.25, 1e9, 40.25 }, { width = 5 }, 0.5), TOLERANCE, function(_, y)
      return 0.5 * picture.coverage(math.abs(y - 40.25), 2.5)
    end)
  end)

  check("leaves no seam on a multisampled canvas", function()
    local stroke = wave(40)
    local image = picture.take(function()
      graphics.setColor(1, 1, 1, 0.5)
      lariat.draw(stroke, { width = 14 })
    end, { msaa = 4 })
    picture.expect(image, TOLERANCE, function(x, y)
      return 0.5 * picture.coverage(lariat.strokeDistance(stroke, x, y), 7)
    end)
  end)

  check("counts real pixels on a high-DPI canvas", function()
    local stroke = wave(10)
    local image = picture.take(function()
      graphics.scale(0.5)
      lariat.draw(stroke, { width = 5 })
    end, { dpiscale = 2 })
    picture.expect(image, TOLERANCE, function(x, y)
      return picture.coverage(lariat.strokeDistance(stroke, x, y), 2.5)
    end)
  end)

  check("draws on the window, which is the other way up from a canvas", function()
    local stroke, image = wave(10), nil
    graphics.clear(0, 0, 0, 1)
    lariat.draw(stroke, { width = 5 })
    graphics.captureScreenshot(function(screenshot)
      image = screenshot
    end)
    coroutine.yield()
    picture.expect(image, TOLERANCE, function(x, y)
      return picture.coverage(lariat.strokeDistance(stroke, x, y), 2.5)
    end)
  end)

  check("draws a scarf as the CPU's smooth field", function()
    local scarf = lariat.effects.scarf(function(time)
      return 105 + 280 * time, 30 + 70 * math.abs(time * 12 % 2 - 1) - 50
    end, 0, { blend = 1.5, nodes = 9, lag = 1 / 24 })
    local swollen = 0
    picture.expect(picture.of(scarf, { width = 18 }, 0.5), TOLERANCE, function(x, y)
      local blend, smooth = scarf.blend, lariat.edgeDistance(scarf, x, y, 18)
      scarf.blend = nil
      swollen = swollen + (smooth < -0.5 and lariat.edgeDistance(scarf, x, y, 18) > 0.5 and 1 or 0)
      scarf.blend = blend
      return 0.5 * picture.clamp(0.5 - smooth)
    end)
    assert(swollen > 5, "the blend fills no crease")
  end)
end
