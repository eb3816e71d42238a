-- Colours and shapes that all of the drawing uses.

local graphics = love.graphics
local paint = {}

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

---A line with round ends.
---@param color number[]
---@param width number
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
function paint.limb(color, width, x1, y1, x2, y2)
  paint.use(color)
  graphics.setLineWidth(width)
  graphics.line(x1, y1, x2, y2)
  graphics.circle("fill", x1, y1, width / 2, 12)
  graphics.circle("fill", x2, y2, width / 2, 12)
end

---The same number from 0 to 1 for the same two, and no pattern.
---@param a number
---@param b number
---@return number
function paint.chance(a, b)
  return math.sin(a * 127.1 + b * 311.7) * 43758.5453 % 1
end

---Adds a convex polygon to a list of a Mesh's vertices.
---@param vertices number[][]
---@param color number[]
---@param points number[]
function paint.addPolygon(vertices, color, points)
  for i = 3, #points - 3, 2 do
    for _, at in ipairs({ 1, i, i + 2 }) do
      vertices[#vertices + 1] = { points[at], points[at + 1], 0, 0, color[1], color[2], color[3], 1 }
    end
  end
end

local gradient

---A rectangle that fades from one colour at its top to another at its foot.
---@param x number
---@param y number
---@param width number
---@param height number
---@param top number[]
---@param foot number[]
function paint.fade(x, y, width, height, top, foot)
  gradient = gradient or graphics.newMesh(4, "strip", "stream")
  for i = 0, 3 do
    local color = i < 2 and top or foot
    gradient:setVertex(i + 1, i % 2, i < 2 and 0 or 1, 0, 0, color[1], color[2], color[3], color[4] or 1)
  end
  graphics.setColor(1, 1, 1)
  graphics.draw(gradient, x, y, 0, width, height)
end

return paint
