-- Draws on a small black canvas and reads it back.

local lariat = require "lariat"

local graphics = love.graphics
local picture = { WIDTH = 128, HEIGHT = 96 }

function picture.take(draw, settings)
  local canvas = graphics.newCanvas(picture.WIDTH, picture.HEIGHT, settings or {})
  graphics.push("all")
  graphics.setCanvas(canvas)
  graphics.clear(0, 0, 0, 1)
  draw()
  graphics.pop()
  coroutine.yield()
  return canvas:newImageData()
end

function picture.of(thing, style, alpha)
  return picture.take(function()
    graphics.setColor(1, 1, 1, alpha or 1)
    lariat.draw(thing, style)
  end)
end

function picture.near(got, wanted, tolerance, what)
  if not (math.abs(got - wanted) <= tolerance) then -- luacheck: ignore 581
    error(("%s is %.4f, not %.4f"):format(what or "the value", got, wanted), 2)
  end
end

---Compares each pixel's red with `wanted(x, y)` at its centre, unless that is nil.
function picture.expect(image, tolerance, wanted)
  local lit = 0
  for y = 0, picture.HEIGHT - 1 do
    for x = 0, picture.WIDTH - 1 do
      local red, level = image:getPixel(x, y), wanted(x + 0.5, y + 0.5)
      if level and math.abs(red - level) > tolerance then
        error(("pixel %d, %d is %.3f, not %.3f"):format(x, y, red, level), 2)
      end
      lit = lit + (level or 0)
    end
    if y % 32 == 0 then
      coroutine.yield()
    end
  end
  assert(lit > 5, "the check expects an empty picture")
end

function picture.clamp(x)
  return math.max(0, math.min(x, 1))
end

---The share of a pixel that a band covers.
function picture.coverage(distance, radius)
  return picture.clamp(radius - distance + 0.5) - picture.clamp(0.5 - radius - distance)
end

---A stroke of `count` curves through `place(t)`, for t from 0 to 1.
function picture.trace(count, place)
  local stroke = {}
  for i = 0, count - 1 do
    local x1, y1 = place(i / count)
    local x, y = place((i + 0.5) / count)
    local x2, y2 = place((i + 1) / count)
    for _, number in ipairs({ x1, y1, 2 * x - (x1 + x2) / 2, 2 * y - (y1 + y2) / 2, x2, y2 }) do
      stroke[#stroke + 1] = number
    end
  end
  return stroke
end

function picture.polyline(points)
  local stroke = {}
  for i = 1, #points - 3, 2 do
    local x1, y1, x2, y2 = points[i], points[i + 1], points[i + 2], points[i + 3]
    for _, number in ipairs({ x1, y1, (x1 + x2) / 2, (y1 + y2) / 2, x2, y2 }) do
      stroke[#stroke + 1] = number
    end
  end
  return stroke
end

return picture
