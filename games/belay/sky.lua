-- What is far away, and the weather. It is drawn on the screen, and told where the camera is.

local paint = require "paint"
local palette = require "palette"

local WIDTH, HEIGHT = 1024, 640
local SNOWFLAKES = 70

local graphics, chance = love.graphics, paint.chance
local sky = {}

---Each peak has a face in the sun and one in shade, under a ragged cap.
---@param depth integer
---@return table mesh
local function buildRange(depth)
  local vertices, color = {}, palette.ranges[depth]
  for i = -1, 11 do
    local peak = (i + 1) * 5 % 13 - 1 -- out of order, so that they overlap both ways
    local x, height = 190 * peak + 110 * chance(peak, depth), 200 + 130 * chance(depth, peak)
    local half, ridge = 1.15 * height, 60 * chance(peak, 7) - 10
    paint.addPolygon(vertices, color, { x, -height, x + ridge, 0, x + ridge, 400, x - half, 400, x - half, 0 })
    paint.addPolygon(vertices, paint.mix(color, palette.glow, 0.25),
      { x, -height, x + half, 0, x + half, 400, x + ridge, 400, x + ridge, 0 })
    for side = -1, 1, 2 do
      local snow = side < 0 and paint.mix(color, palette.snowShade, 0.6) or paint.mix(color, palette.glow, 0.85)
      local lastX, lastY = x + 0.4 * ridge, -0.6 * height
      for tooth = 1, 4 do
        local down = 0.24 + 0.12 * ((tooth + 1) % 2) + 0.06 * chance(peak + side, tooth)
        local toothX, toothY = x + down * (ridge + (side * half - ridge) * tooth / 4), (down - 1) * height
        paint.addPolygon(vertices, snow, { x, -height, lastX, lastY, toothX, toothY })
        lastX, lastY = toothX, toothY
      end
    end
  end
  return graphics.newMesh(vertices, "triangles", "static")
end

local ranges = { buildRange(1), buildRange(2) }

---@param alpha number
---@return number[]
local function mist(alpha)
  return { palette.mist[1], palette.mist[2], palette.mist[3], alpha }
end

---@param cameraX number
---@param cameraY number
---@param time number
function sky.draw(cameraX, cameraY, time)
  local altitude = -cameraY / 1100
  local middle = paint.mix(palette.sky, palette.zenith, 0.25 * altitude)
  paint.fade(0, 0, WIDTH, 230, paint.mix(middle, palette.zenith, 0.55 + 0.4 * altitude), middle)
  paint.fade(0, 230, WIDTH, HEIGHT - 230, middle, palette.horizon)
  for star = 1, 60 do
    local y = 300 * chance(star, 2)
    paint.use(palette.snow, (0.25 + 0.5 * altitude) * (1 - y / 300) * (0.7 + 0.3 * math.sin(2 * time + star)))
    graphics.circle("fill", WIDTH * chance(star, 1), y, 0.7 + chance(star, 3), 6)
  end
  for halo = 3, 0, -1 do
    paint.use(palette.sun, halo == 0 and 1 or 0.09)
    graphics.circle("fill", 850 - cameraX / 60, 250 + 40 * altitude, 34 + 24 * halo)
  end
  for depth, range in ipairs(ranges) do
    local foot = 430 + 75 * depth + (110 + 30 * depth) * altitude
    graphics.setColor(1, 1, 1)
    graphics.draw(range, -cameraX * 0.07 * depth, foot)
    paint.fade(0, foot - 170, WIDTH, 170, mist(0), mist(0.75))
    paint.fade(0, foot, WIDTH, HEIGHT, mist(0.75), mist(0.75))
  end
end

---The cloud that fills the chasms, in the world's coordinates.
---@param left number
function sky.drawCloud(left)
  paint.fade(left, 20, WIDTH, 380, mist(0), mist(1))
  paint.fade(left, 400, WIDTH, 1200, mist(1), mist(1))
end

---@param cameraX number
---@param cameraY number
---@param time number
function sky.drawSnow(cameraX, cameraY, time)
  for flake = 1, SNOWFLAKES do
    local nearness = 0.6 + 0.9 * chance(flake, 4)
    local x = WIDTH * chance(flake, 5) - (cameraX + 45 * time) * nearness + 14 * math.sin(time + flake)
    paint.use(palette.snow, 0.45 * nearness)
    graphics.circle("fill", x % WIDTH, (HEIGHT * chance(flake, 6) + (38 * time - cameraY) * nearness) % HEIGHT,
      1.4 * nearness, 8)
  end
end

return sky
