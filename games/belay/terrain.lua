-- The rock and its snow, as meshes that are built once.

local paint = require "paint"
local palette = require "palette"

local FACET = 74 -- the size of the rock's
local STEEPEST_SNOW = 1.3 -- rise over run

local graphics, chance = love.graphics, paint.chance
local terrain = {}

---The part of a convex polygon that is inside a triangle.
---@param points number[]
---@param triangle number[]
---@return number[]
local function clip(points, triangle)
  for i = 1, 5, 2 do
    local x, y, kept = triangle[i], triangle[i + 1], {}
    local alongX, alongY = triangle[(i + 1) % 6 + 1] - x, triangle[(i + 2) % 6 + 1] - y
    local inward = alongX * (triangle[(i + 4) % 6 + 1] - y) - alongY * (triangle[(i + 3) % 6 + 1] - x)
    for k = 1, #points, 2 do
      local x1, y1, x2, y2 = points[k], points[k + 1], points[(k + 1) % #points + 1], points[(k + 2) % #points + 1]
      local from = inward * (alongX * (y1 - y) - alongY * (x1 - x))
      local to = inward * (alongX * (y2 - y) - alongY * (x2 - x))
      if from >= 0 then
        kept[#kept + 1], kept[#kept + 2] = x1, y1
      end
      if from * to < 0 then
        kept[#kept + 1], kept[#kept + 2] = x1 + (x2 - x1) * from / (from - to), y1 + (y2 - y1) * from / (from - to)
      end
    end
    points = kept
  end
  return points
end

---@param column integer
---@param row integer
---@return number x
---@return number y
local function crag(column, row)
  return FACET * (column + 0.7 * chance(column, row)), FACET * (row + 0.7 * chance(row, column + 0.5))
end

---Fills an outline with the triangles of a crooked grid, each in its own shade.
---@param vertices number[][]
---@param outline number[]
---@param color number[]
local function addRock(vertices, outline, color)
  for _, part in ipairs(love.math.triangulate(outline)) do
    local left, right = math.min(part[1], part[3], part[5]), math.max(part[1], part[3], part[5])
    local top, foot = math.min(part[2], part[4], part[6]), math.max(part[2], part[4], part[6])
    for column = math.floor(left / FACET) - 1, right / FACET do
      for row = math.floor(top / FACET) - 1, foot / FACET do
        local x1, y1 = crag(column, row)
        local x2, y2 = crag(column + 1, row + 1)
        for half = 0, 1 do
          local shade = paint.mix(color, palette.snowShade, 0.085 * chance(column + half / 3, row + 9))
          paint.addPolygon(vertices, shade, clip({ x1, y1, x2, y2, crag(column + half, row + 1 - half) }, part))
        end
      end
    end
  end
end

---Lays snow on the edges that face up, with a wavy hem.
---@param vertices number[][]
---@param outline number[]
---@param color number[]
---@param depth number
local function addSnow(vertices, outline, color, depth)
  for i = 1, #outline - 2, 2 do
    local x, y, run, rise = outline[i], outline[i + 1], outline[i + 2] - outline[i], outline[i + 3] - outline[i + 1]
    local steps = math.abs(rise) < STEEPEST_SNOW * run and math.ceil(run / 7) or 0
    for step = 1, steps do
      local x1, y1 = x + run * (step - 1) / steps, y + rise * (step - 1) / steps
      local x2, y2 = x + run * step / steps, y + rise * step / steps
      local hem1 = depth * (1 + 0.22 * math.sin(x1 / 13) + 0.25 * math.sin(x1 / 37))
      local hem2 = depth * (1 + 0.22 * math.sin(x2 / 13) + 0.25 * math.sin(x2 / 37))
      paint.addPolygon(vertices, color, { x1, y1 - 1, x2, y2 - 1, x2, y2 + hem2, x1, y1 + hem1 })
    end
  end
end

---@param vertices number[][]
---@param x number
---@param y number
---@param height number
local function addPine(vertices, x, y, height)
  paint.addPolygon(vertices, palette.ink, { x - 3, y + 4, x - 3, y - 20, x + 3, y - 20, x + 3, y + 4 })
  for tier = 0, 3 do
    local foot, half = y - height * (0.12 + 0.19 * tier), height * (0.26 - 0.05 * tier)
    local top = foot - 0.33 * height
    paint.addPolygon(vertices, palette.pine, { x - half, foot, x, top, x + half, foot })
    paint.addPolygon(vertices, palette.snowShade, { x + 0.35 * half, foot - 0.05 * height, x, top, x + half, foot })
  end
end

---@param game belay.Game
---@return table behind a Mesh for behind the climbers
---@return table rock and one for the rock that they touch
function terrain.build(game)
  local behind, front, level = {}, {}, game.level
  for _, face in ipairs(level.faces) do
    addRock(behind, face, palette.face)
    addSnow(behind, face, paint.mix(palette.snowShade, palette.glow, 0.45), 22)
  end
  for i, x in ipairs(level.pines) do
    local _, _, y = game.world:rayCast(x, -2000, x, 0.5)
    addPine(behind, x, y, 75 + 70 * chance(i, 0))
  end

  local walkway = level.walkway
  local left, right, y = walkway.left, walkway.right + 12, walkway.y
  for x = left + 6, right - 12, 11 do
    paint.addPolygon(front, palette.ice, { x - 5, y + 9, x + 5, y + 9, x, y + 14 + 16 * chance(x, 1) ^ 3 })
  end
  for x = left + 30, right - 100, 200 do
    paint.addPolygon(behind, paint.mix(palette.face, palette.ice, 0.55),
      { x - 15, y, x + 15, y, x + 7, y + 75, x - 7, y + 75 })
  end
  paint.addPolygon(front, palette.ice, { left, y, right, y, right, y + 11, left + 3, y + 11 })
  addSnow(front, { left, y, right, y }, palette.snow, 4)

  for _, rock in ipairs(game.rocks) do
    local outline = rock:getPoints()
    addRock(front, outline, palette.rock)
    addSnow(front, outline, palette.snowShade, 15)
    addSnow(front, outline, palette.snow, 10)
  end
  return graphics.newMesh(behind, "triangles", "static"), graphics.newMesh(front, "triangles", "static")
end

return terrain
