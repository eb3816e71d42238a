-- Square levels, as lists for setTiles.
local SIDE = 71
local levels = { SIDE = SIDE, TILE = 10 }

function levels.paint(tiles, left, top, right, bottom, value)
  for row = top, bottom do
    for column = left, right do
      tiles[(row - 1) * SIDE + column] = value
    end
  end
  return tiles
end
local paint = levels.paint

function levels.blank()
  return paint({}, 1, 1, SIDE, SIDE, 0)
end

---Has one way between any two places.
function levels.maze()
  local tiles = paint({}, 1, 1, SIDE, SIDE, 1)
  local function dig(column, row)
    tiles[(row - 1) * SIDE + column] = 0
    local steps = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
    for left = 4, 1, -1 do
      local dx, dy = table.unpack(table.remove(steps, math.random(left)))
      local x, y = column + 2 * dx, row + 2 * dy
      if x > 1 and y > 1 and x < SIDE and y < SIDE and tiles[(y - 1) * SIDE + x] == 1 then
        tiles[(row + dy - 1) * SIDE + column + dx] = 0
        dig(x, y)
      end
    end
  end
  dig(2, 2)
  return tiles
end

function levels.rubble()
  local tiles = {}
  for i = 1, SIDE * SIDE do
    tiles[i] = math.random() < 0.36
  end
  return paint(paint(tiles, 1, 1, 4, 4, 0), SIDE - 3, SIDE - 3, SIDE, SIDE, 0)
end

function levels.withoutBorder(tiles)
  for _, line in ipairs({ 1, SIDE }) do
    paint(paint(tiles, line, 1, line, SIDE, 0), 1, line, SIDE, line, 0)
  end
  return tiles
end

return levels
