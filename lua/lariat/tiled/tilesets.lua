-- Finds the tile that a cell or a tile object names, and where Tiled draws it.

local check = require "lariat.check"
local findTileset = require "lariat.tiled.external"

local tilesets = {}

---A cell's top bits, from the highest: mirrored in x, mirrored in y, x and y swapped, and one for hexagons.
local FIRST_FLAG = 2 ^ 28

---@class lariat.tiled.Tile
---@field set table its tileset
---@field isUnknown boolean whether that is in another file, which was not found
---@field properties table?
---@field objects table[] its collision shapes
---@field width number of its image
---@field height number
---@field mirrorsX boolean
---@field mirrorsY boolean
---@field isSwapped boolean

---@param map table
---@param options lariat.TiledOptions
---@return fun(cell: integer): lariat.tiled.Tile
function tilesets.reader(map, options)
  local entries = {}
  for i, entry in ipairs(map.tilesets or {}) do
    local set, tiles = findTileset(map, entry, options), {}
    for _, tile in ipairs(set.tiles or {}) do
      tiles[tile.id] = tile
    end
    entries[i] = { first = entry.firstgid, set = set, tiles = tiles }
  end

  return function(cell)
    if type(cell) ~= "number" then
      check.reject(cell, "each tile of a layer", "a number")
    end
    local id, flags, entry = cell % FIRST_FLAG, math.floor(cell / FIRST_FLAG), { first = 0, set = {}, tiles = {} }
    for _, candidate in ipairs(entries) do
      entry = candidate.first <= id and candidate.first > entry.first and candidate or entry
    end
    local set, tile = entry.set, entry.tiles[id - entry.first] or {}
    return {
      set = set,
      isUnknown = set.filename ~= nil and not set.tilewidth,
      properties = tile.properties,
      objects = tile.objectGroup and tile.objectGroup.objects or {},
      width = tile.width or set.tilewidth or map.tilewidth,
      height = tile.height or set.tileheight or map.tileheight,
      mirrorsX = flags % 16 >= 8,
      mirrorsY = flags % 8 >= 4,
      isSwapped = flags % 4 >= 2,
    }
  end
end

---Takes the tile's image into a box, whose bottom left is given. The swap comes before the mirrors.
---@param tile lariat.tiled.Tile
---@param left number
---@param bottom number
---@param width number of the box before any swap
---@param height number
---@return lariat.tiled.Frame
local function fit(tile, left, bottom, width, height)
  local scaleU, scaleV, offset = width / tile.width, height / tile.height, tile.set.tileoffset or { x = 0, y = 0 }
  if tile.set.fillmode == "preserve-aspect-fit" then
    scaleU, scaleV = math.min(scaleU, scaleV), math.min(scaleU, scaleV)
  end
  local signX, signY = tile.mirrorsX and -1 or 1, tile.mirrorsY and -1 or 1
  local ux, uy, vx, vy = signX * scaleU, 0, 0, signY * scaleV
  if tile.isSwapped then
    ux, uy, vx, vy, width, height = 0, signY * scaleU, signX * scaleV, 0, height, width
  end
  return {
    x = left + offset.x * scaleU + (width - ux * tile.width - vx * tile.height) / 2,
    y = bottom + offset.y * scaleV - (height + uy * tile.width + vy * tile.height) / 2,
    ux = ux, uy = uy, vx = vx, vy = vy,
  }
end

---@param tile lariat.tiled.Tile
---@param map table
---@return lariat.tiled.Frame frame from its image to a cell, on whose bottom left it stands
function tilesets.frameInCell(tile, map)
  if tile.set.tilerendersize == "grid" then
    return fit(tile, 0, map.tileheight, map.tilewidth, map.tileheight)
  end
  return fit(tile, 0, map.tileheight, tile.width, tile.height)
end

---@param tile lariat.tiled.Tile
---@param object table
---@return lariat.tiled.Frame frame from its image to the object's own frame
function tilesets.frameInObject(tile, object)
  local alignment = tile.set.objectalignment or "unspecified"
  alignment = alignment == "unspecified" and "bottomleft" or alignment
  local across = alignment:find("left") and 0 or alignment:find("right") and 1 or 0.5
  local below = alignment:find("bottom") and 0 or alignment:find("top") and 1 or 0.5
  local width, height = object.width or 0, object.height or 0
  width, height = width > 0 and width or tile.width, height > 0 and height or tile.height
  return fit(tile, -across * width, below * height, width, height)
end

return tilesets
