-- The lines' textures, painted in code. Each repeats along its x.

local palette = require "palette"

local HEIGHT = 48 -- pixels, about twice what is drawn

---@alias grapple.Brush fun(x: number, y: number): number, number[], number

---@param length number of one repeat, in heights
---@param brush grapple.Brush from a place, in heights from the left end of the centre line, to its distance outside the
---shape, a colour and a brightness
---@return table image
local function paint(length, brush)
  local data = love.image.newImageData(math.floor(length * HEIGHT), HEIGHT)
  data:mapPixel(function(column, row)
    local outside, color, light = brush((column + 0.5) / HEIGHT, (row + 0.5) / HEIGHT - 0.5)
    return color[1] * light, color[2] * light, color[3] * light, math.max(0, math.min(0.5 - outside * HEIGHT, 1))
  end)
  return love.graphics.newImage(data, { mipmaps = true })
end

---A stem, with a leaf to each side in turn.
---@type grapple.Brush
local function vine(x, y)
  local stem = math.abs(y - 0.035 * math.sin(math.pi * x)) - 0.085
  local ahead, aside = (y > 0 and x or x + 1) % 2 - 0.3, math.abs(y) - 0.03
  local along, across = 0.8 * ahead + 0.6 * aside - 0.38, 0.8 * aside - 0.6 * ahead
  local leaf = math.abs(across) - 0.17 + 1.25 * along * along
  if stem < leaf then
    return stem, palette.stem, 1 - 2 * y
  end
  return leaf, palette.leaf, across > 0 and 1 or 0.75
end

---The end of a board, lashed to a rope.
---@type grapple.Brush
local function boards(x, y)
  local board = math.max(math.abs(x - 0.75) - 0.62, math.abs(y) - 0.4)
  local lashing = math.min(math.abs(y - 0.1) - 0.11, math.max(math.abs(x - 0.75) - 0.08, math.abs(y) - 0.48))
  if lashing < 0 or lashing < board then
    return lashing, palette.rope, 0.8
  end
  return board, y < -0.22 and palette.rim or palette.timber, 1
end

---One link from the front, and one from the side.
---@type grapple.Brush
local function links(x, y)
  local ring = math.abs(math.sqrt(math.max(math.abs(x - 1.25) - 0.5, 0) ^ 2 + y * y) - 0.32) - 0.16
  local bar = math.sqrt(math.max(math.min(x, 2.5 - x) - 0.6, 0) ^ 2 + y * y) - 0.18
  return math.min(ring, bar), palette.gold, bar < 0 and 1 or 0.75
end

return { vine = paint(2, vine), boards = paint(1.5, boards), links = paint(2.5, links) }
