-- The cells of a tile map merge like the fields of a table: those that the edit changed take its value, and the rest
-- stay as play has dug or filled them.

local tiles = {}

---@param object any an obstacle of kind "tiles"
---@param recipe reload.Recipe
---@return string cells "#" or ".", row by row
function tiles.read(object, recipe)
  local columns, rows, cells = recipe.arguments[3], recipe.arguments[4], {}
  for row = 1, rows do
    for column = 1, columns do
      cells[#cells + 1] = object:getTile(column, row) and "#" or "."
    end
  end
  return table.concat(cells)
end

---@param old reload.Node
---@param new reload.Node with its `live`
function tiles.merge(old, new)
  local before, after = old.fields.tiles, new.fields.tiles
  if before == after then
    return
  end
  local now, merged, solid = tiles.read(new.live, new.recipe), {}, ("#"):byte()
  for i = 1, #after do
    merged[i] = (before:byte(i) ~= after:byte(i) and after or now):byte(i) == solid
  end
  new.live:setTiles(merged)
end

return tiles
