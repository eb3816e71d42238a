-- Random arrangements of solids in a 1280 x 720 area.
local Scene = require "tests.lua.conformance.scene"
local shapes = require "tests.lua.conformance.shapes"

local layouts = {}

local between, random = Scene.between, math.random

-- A simple polygon round (x, y), concave when `dent` is below 1, in either vertex order.
function layouts.ring(x, y, radius, count, dent)
  local points, start, way = {}, random() * 7, random(2) * 2 - 3
  for i = 1, count do
    local angle, reach = start + way * (i + between(-0.2, 0.2)) * 2 * math.pi / count, radius * between(dent, 1)
    points[2 * i - 1], points[2 * i] = x + reach * math.cos(angle), y + reach * math.sin(angle)
  end
  return points
end

function layouts.disc(x, y, radius) return shapes.circle(x, y, radius) end

function layouts.anyShape(x, y, radius)
  local pick = random(4)
  if pick == 1 then return shapes.circle(x, y, radius) end
  if pick == 2 then return shapes.new("polygon", layouts.ring(x, y, radius, random(3, 7), 1)) end
  if pick == 3 then return shapes.new("polygon", layouts.ring(x, y, radius, random(6, 12), 0.45)) end
  local angle = random() * 7
  local dx, dy = 0.7 * radius * math.cos(angle), 0.7 * radius * math.sin(angle)
  return shapes.new("capsule", { x - dx, y - dy, x + dx, y + dy }, 0.3 * radius)
end

-- `count` shapes whose bounding circles keep `gap` apart; a negative gap lets them overlap.
-- Each remembers that circle's radius as `reach`.
function layouts.scatter(make, count, gap)
  local list, spots = {}, {}
  while #list < count do
    local x, y, radius = between(60, Scene.WIDTH - 60), between(60, Scene.HEIGHT - 60), between(12, 60)
    local free = true
    for _, spot in ipairs(spots) do
      free = free and math.sqrt((spot.x - x) ^ 2 + (spot.y - y) ^ 2) >= spot.radius + radius + gap
    end
    if free then
      local shape = make(x, y, radius)
      shape.reach = radius + math.sqrt((shape.x - x) ^ 2 + (shape.y - y) ^ 2)
      spots[#spots + 1], list[#list + 1] = { x = x, y = y, radius = radius }, shape
    end
  end
  return list
end

-- A tile map, one box a tile: flush seams, shared corners and long rows of collinear ones.
function layouts.tiles(size, share)
  local list = {}
  for y = 0, Scene.HEIGHT - size, size do
    for x = 0, Scene.WIDTH - size, size do
      if random() < share then list[#list + 1] = shapes.box(x, y, size, size) end
    end
  end
  return list
end

-- What closes the seams of a tile map: a box over each pair of neighbours, and a speck where only corners touch.
function layouts.plugs(tiles, size)
  local plugs, filled = {}, {}
  local function has(x, y) return filled[("%d %d"):format(x, y)] end
  for _, tile in ipairs(tiles) do filled[("%d %d"):format(tile.left, tile.top)] = true end
  for _, tile in ipairs(tiles) do
    local x, y = tile.left, tile.top
    if has(x + size, y) then plugs[#plugs + 1] = shapes.box(x, y, 2 * size, size) end
    if has(x, y + size) then plugs[#plugs + 1] = shapes.box(x, y, size, 2 * size) end
    for _, way in ipairs({ -size, size }) do
      if has(x + way, y + size) then plugs[#plugs + 1] = shapes.circle(x + math.max(way, 0), y + size, 1e-4) end
    end
  end
  return plugs
end

-- One shape from `make(x, y)` at each point of a square grid.
function layouts.grid(pitch, make)
  local list = {}
  for y = 2 * pitch, 6 * pitch, pitch do
    for x = 2 * pitch, 8 * pitch, pitch do list[#list + 1] = make(x, y) end
  end
  return list
end

-- The same shapes, given to the engine as an editor might save them: repeated, collinear and closing vertices.
function layouts.sloppy(list)
  for _, shape in ipairs(list) do
    local points, given = shape.points, {}
    for i = 1, #points, 2 do
      local x, y, nextX, nextY = points[i], points[i + 1], points[(i + 1) % #points + 1], points[(i + 2) % #points + 1]
      local parts = 2 ^ random(0, 2)
      for part = 0, parts - 1 do
        for _ = 1, random(2) do
          given[#given + 1], given[#given + 2] = x + (nextX - x) * part / parts, y + (nextY - y) * part / parts
        end
      end
    end
    shape.given = table.move(points, 1, 2, #given + 1, given)
  end
  return list
end

-- One row of flush tiles with its top at `y`.
function layouts.floor(size, y)
  local list = {}
  for x = 0, Scene.WIDTH - size, size do list[#list + 1] = shapes.box(x, y, size, size) end
  return list
end

-- The same shapes, scaled and then shifted along both axes.
function layouts.transformed(list, scale, origin)
  local result = {}
  for i, shape in ipairs(list) do
    local points = {}
    for k, value in ipairs(shape.points) do points[k] = origin + value * scale end
    result[i] = shapes.new(shape.kind, points, shape.radius * scale)
  end
  return result
end

return layouts
