-- The colours, and the shapes that all of the drawing uses.

local graphics = love.graphics

---@param hex integer
---@return number[]
local function rgb(hex)
  return { math.floor(hex / 65536) / 255, math.floor(hex / 256) % 256 / 255, hex % 256 / 255 }
end

local paint = {
  zenith = rgb(0x2f5f8f), sky = rgb(0x7fb2c9), horizon = rgb(0xffdcae), sun = rgb(0xfff6dc),
  far = rgb(0xb9bfbd), near = rgb(0x8fa3b2), sea = rgb(0x8db4bf), water = rgb(0x24667f), foam = rgb(0xe6f4f1),
  stone = rgb(0x4d5563), kerb = rgb(0x9aa0a6), ink = rgb(0x1e2430), steel = rgb(0xc9d1d9), iron = rgb(0x3b4350),
  yellow = rgb(0xf6b93b), amber = rgb(0xc9861f), red = rgb(0xd9503f), green = rgb(0x6fe3a1), white = rgb(0xffffff),
  wood = rgb(0xd49a5a), plank = rgb(0x9c6636), brick = rgb(0xb5573f), paleBrick = rgb(0xd68560), dust = rgb(0xe8d8c0),
  cloud = rgb(0xb4d3e6), teal = rgb(0x3f8f8a), hemp = rgb(0xefe0b9),
}

---@param color number[]
---@param alpha number?
function paint.use(color, alpha)
  graphics.setColor(color[1], color[2], color[3], alpha or 1)
end

---@param from number[]
---@param to number[]
---@param share number
---@return number[]
function paint.mix(from, to, share)
  local color = {}
  for i = 1, 3 do
    color[i] = from[i] + (to[i] - from[i]) * math.max(0, math.min(share, 1))
  end
  return color
end

---@param color number[]
---@param ... number as for love.graphics.rectangle
function paint.box(color, ...)
  paint.use(color)
  graphics.rectangle("fill", ...)
end

---@param color number[]
---@param ... number x, y and radius
function paint.disc(color, ...)
  paint.use(color)
  graphics.circle("fill", ...)
end

---@param color number[]
---@param width number
---@param ... number points
function paint.line(color, width, ...)
  paint.use(color)
  graphics.setLineWidth(width)
  graphics.line(...)
end

---Yellow and black.
---@param x number
---@param y number
---@param width number
---@param height number
function paint.stripes(x, y, width, height)
  paint.box(paint.yellow, x, y, width, height)
  paint.use(paint.ink)
  for left = x + 1, x + width - 2 * height, 2 * height do
    graphics.polygon("fill", left, y + height, left + height, y, left + 2 * height, y, left + height, y + height)
  end
end

---The same number from 0 to 1 for the same two, and no pattern.
---@param a number
---@param b number
---@return number
function paint.chance(a, b)
  return math.sin(a * 127.1 + b * 311.7) * 43758.5453 % 1
end

return paint
