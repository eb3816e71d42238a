-- What stands still: the sky, the far ridges and the stone.

local palette = require "palette"

local WIDTH, HEIGHT = 1024, 640

local graphics = love.graphics
local scenery = {}

---@param cameraX number
function scenery.drawSky(cameraX)
  local colors, bands, horizon = palette.sky, 60, 480
  for band = 0, bands - 1 do
    local index, share = math.modf(1 + band / bands * (#colors - 1))
    local from, to = colors[index], colors[index + 1]
    graphics.setColor(
      from[1] + (to[1] - from[1]) * share,
      from[2] + (to[2] - from[2]) * share,
      from[3] + (to[3] - from[3]) * share
    )
    graphics.rectangle("fill", 0, band * horizon / bands, WIDTH, horizon / bands)
  end
  for halo = 2, 0, -1 do
    graphics.setColor(palette.sun[1], palette.sun[2], palette.sun[3], halo == 0 and 0.9 or 0.1)
    graphics.circle("fill", 760 - cameraX / 30, 340, 64 + 30 * halo)
  end

  -- Clamped waves make mesas. Nearer ridges are darker and scroll faster.
  for depth, color in ipairs(palette.ridges) do
    local scroll, step = cameraX * 0.12 * depth, 32
    local foot = depth == #palette.ridges and HEIGHT or 435 + 62 * depth -- the next ridge hides the rest
    local function heightAt(column)
      local wave = math.sin(column * 0.47 + 2 * depth) + 0.7 * math.sin(column * 0.19 * depth + 1)
      return 335 + 62 * depth - 52 * math.max(-0.6, math.min(wave, 0.7)) + 3 * math.sin(column * 2.3)
    end
    graphics.setColor(color)
    for column = math.floor(scroll / step), (scroll + WIDTH) / step do
      local x = column * step - scroll
      graphics.polygon("fill", x, heightAt(column), x + step, heightAt(column + 1), x + step, foot, x, foot)
    end
  end
end

---@param stone lariat.Obstacle
---@param column integer
---@param row integer
local function drawTile(stone, column, row)
  local tile = stone.tileWidth
  local x, y = (column - 1) * tile, (row - 1) * tile
  local chance = (x * 0.0731 + y * y * 0.00377) % 1
  graphics.setColor(palette.stone)
  graphics.rectangle("fill", x, y, tile, tile)
  if chance < 0.4 then
    graphics.setColor(palette.brick)
    graphics.rectangle("fill", x + 3 + 20 * chance, y + 8 + 30 * chance, 18, 8, 2)
  end
  if row == stone.rows then -- the floor of the pits lies in shadow
    return
  end
  graphics.setColor(palette.underside)
  if not stone:getTile(column, row + 1) then
    graphics.rectangle("fill", x, y + tile - 3, tile, 3)
  end
  if not stone:getTile(column + 1, row) then
    graphics.rectangle("fill", x + tile - 3, y, 3, tile)
  end
  if row > 1 and not stone:getTile(column, row - 1) then
    graphics.rectangle("fill", x, y, tile, 7 + math.floor(4 * chance))
    graphics.setColor(palette.rim)
    graphics.rectangle("fill", x, y, tile, 3)
  end
end

---@param stone lariat.Obstacle
---@param cameraX number
function scenery.drawStone(stone, cameraX)
  for column = math.floor(cameraX / stone.tileWidth) + 1, math.ceil((cameraX + WIDTH) / stone.tileWidth) do
    for row = 1, stone.rows do
      if stone:getTile(column, row) then
        drawTile(stone, column, row)
      end
    end
  end
end

return scenery
