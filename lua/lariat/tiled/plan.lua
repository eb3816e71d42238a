-- Reads a whole map into a list of the obstacles that it needs, before any is made.

local properties = require "lariat.tiled.properties"
local readCells = require "lariat.tiled.cells"
local shapes = require "lariat.tiled.shapes"
local tilesets = require "lariat.tiled.tilesets"

---@class lariat.tiled.Piece
---@field outline lariat.tiled.Outline
---@field options lariat.ObstacleOptions
---@field name string for an error
---@field solid integer[]? of a tile map: its solid tiles, counted row by row from 1

---What is solid of a tile.
---@class lariat.tiled.Part
---@field object table? a collision shape; nil for the whole tile
---@field settings lariat.tiled.Settings
---@field frame lariat.tiled.Frame? from the tile's image to its cell
---@field solid integer[]|false|nil the list of the tile map that takes it, if it fills its cell

---@class lariat.tiled.Plan
---@field map table
---@field readTile fun(cell: integer): lariat.tiled.Tile
---@field chosen table<string, true>? the names of the solid layers, if the caller gave any
---@field pieces lariat.tiled.Piece[]
---@field layerNames string[]
---@field unknownSet table? a tileset in another file, some of whose tiles were passed over
local Plan = {}
Plan.__index = Plan

---@param outline lariat.tiled.Outline?
---@param settings lariat.tiled.Settings
---@param data table
---@param name string
---@return lariat.tiled.Piece?
function Plan:add(outline, settings, data, name)
  if outline then
    local piece = { outline = outline, options = properties.toOptions(settings, data), name = name }
    piece.options.angle = outline.angle
    self.pieces[#self.pieces + 1] = piece
    return piece
  end
end

---A tile is solid in its collision shapes. One with none is solid all over if it is collidable.
---@param tile lariat.tiled.Tile
---@param settings lariat.tiled.Settings the tile's
---@param name string
---@return lariat.tiled.Part[]
function Plan:partsOf(tile, settings, name)
  local parts, hasShapes = {}, false
  for _, object in ipairs(tile.objects) do
    if shapes.outlineOf(object, shapes.at(0, 0)) then
      local own = properties.inherit(settings, object.properties, name)
      parts[#parts + 1], hasShapes = own.collidable ~= false and { object = object, settings = own } or nil, true
    end
  end
  self.unknownSet = self.unknownSet or tile.isUnknown and tile.set or nil
  return not hasShapes and settings.collidable and { { settings = settings } } or parts
end

---@param layer table
---@return table[] chunks
---@return { left: integer, top: integer, columns: integer, rows: integer } bounds
local function chunksOf(layer)
  local chunks = layer.chunks or { { x = 0, y = 0, width = layer.width, height = layer.height, data = layer.data } }
  local left, top, right, bottom = 0, 0, 1, 1
  for i, chunk in ipairs(chunks) do
    if i == 1 then
      left, top, right, bottom = chunk.x, chunk.y, chunk.x, chunk.y
    end
    left, top = math.min(left, chunk.x), math.min(top, chunk.y)
    right, bottom = math.max(right, chunk.x + chunk.width), math.max(bottom, chunk.y + chunk.height)
  end
  return chunks, { left = left, top = top, columns = right - left, rows = bottom - top }
end

---@param outline lariat.tiled.Outline? within a cell
---@param map table
---@return boolean
local function fillsCell(outline, map)
  return outline ~= nil and outline.verb == "newRectangle" and not outline.angle
    and outline[1] == 0 and outline[2] == 0 and outline[3] == map.tilewidth and outline[4] == map.tileheight
end

---Whole tiles go into one tile map for each set of options. Any other collision shape is an obstacle of its own.
---@param layer table
---@param settings lariat.tiled.Settings
---@param x number
---@param y number
function Plan:addTileLayer(layer, settings, x, y)
  local map, name = self.map, ("layer '%s'"):format(layer.name)
  local width, height, chunks, bounds = map.tilewidth, map.tileheight, chunksOf(layer)
  local grids, partsByCell, countBefore = {}, { [0] = {} }, #self.pieces

  local function gridFor(own)
    local key = properties.keyOf(own)
    if not grids[key] then
      local left, top = x + bounds.left * width, y + bounds.top * height
      local outline = { verb = "newTiles", left, top, bounds.columns, bounds.rows, width, height }
      grids[key] = self:add(outline, own, layer, name)
      grids[key].options.isSmooth, grids[key].solid = own.isSmooth or nil, {}
    end
    return grids[key]
  end

  local function learn(cell)
    local tile, tileName = self.readTile(cell), "a tile of " .. name
    local parts = self:partsOf(tile, properties.inherit(settings, tile.properties, tileName), tileName)
    for _, part in ipairs(parts) do
      part.frame = tilesets.frameInCell(tile, map)
      local isWhole = not part.object or fillsCell(shapes.outlineOf(part.object, part.frame), map)
      part.solid = isWhole and gridFor(part.settings).solid
    end
    partsByCell[cell] = parts
    return parts
  end

  for _, chunk in ipairs(chunks) do
    local cells, i = readCells(layer, chunk), 0
    for row = chunk.y, chunk.y + chunk.height - 1 do
      for column = chunk.x, chunk.x + chunk.width - 1 do
        i = i + 1
        local parts = partsByCell[cells[i]] or learn(cells[i])
        for k = 1, #parts do
          local part = parts[k]
          if part.solid then
            part.solid[#part.solid + 1] = (row - bounds.top) * bounds.columns + column - bounds.left + 1
          else
            local frame = shapes.within(shapes.at(x + column * width, y + row * height), part.frame)
            self:add(shapes.outlineOf(part.object, frame), part.settings, layer,
              ("the tile at %d, %d of %s"):format(column, row, name))
          end
        end
      end
    end
  end
  if settings.collidable and #self.pieces == countBefore then
    gridFor(settings) -- an empty one, for the game to fill
  end
end

---@param object table
---@param layer table
---@param inherited lariat.tiled.Settings the layer's
---@param frame lariat.tiled.Frame the layer's
function Plan:addObject(object, layer, inherited, frame)
  local label = (object.name or "") ~= "" and (" '%s'"):format(object.name) or ""
  local name = ("object %s%s of layer '%s'"):format(tostring(object.id), label, layer.name)
  local tile = object.gid and self.readTile(object.gid)
  if tile and inherited.collidable ~= false then
    inherited = properties.inherit(inherited, tile.properties, name)
  end
  local settings = properties.inherit(inherited, object.properties, name)
  if not tile then
    self:add(settings.collidable and shapes.outlineOf(object, frame) or nil, settings, object, name)
    return
  end
  frame = shapes.within(shapes.within(frame, shapes.frameOf(object)), tilesets.frameInObject(tile, object))
  for _, part in ipairs(self:partsOf(tile, settings, name)) do
    local whole = { x = 0, y = 0, width = tile.width, height = tile.height }
    self:add(shapes.outlineOf(part.object or whole, frame), part.settings, object, name)
  end
end

---@param group table the map, or a group layer
---@param inherited lariat.tiled.Settings
---@param x number
---@param y number
---@param isChosen boolean
function Plan:addLayers(group, inherited, x, y, isChosen)
  for _, layer in ipairs(group.layers or {}) do
    self.layerNames[#self.layerNames + 1] = layer.name
    local settings = properties.inherit(inherited, layer.properties, ("layer '%s'"):format(layer.name))
    local isNamed = self.chosen ~= nil and self.chosen[layer.name] ~= nil
    settings.collidable = isNamed or settings.collidable
    local left, top, isRead = x + (layer.offsetx or 0), y + (layer.offsety or 0), isChosen or isNamed
    if layer.type == "group" then
      self:addLayers(layer, settings, left, top, isRead)
    elseif isRead and layer.type == "tilelayer" and settings.collidable ~= false then
      self:addTileLayer(layer, settings, left, top)
    elseif isRead and layer.type == "objectgroup" then
      for _, object in ipairs(layer.objects or {}) do
        self:addObject(object, layer, settings, shapes.at(left, top))
      end
    end
  end
end

---@param map table
---@param options lariat.TiledOptions
---@return lariat.tiled.Plan
return function(map, options)
  local plan = setmetatable({ map = map, pieces = {}, layerNames = {} }, Plan)
  plan.readTile, plan.chosen = tilesets.reader(map, options), options.layers and {}
  for _, name in ipairs(options.layers or {}) do
    plan.chosen[name] = true
  end
  plan:addLayers(map, {}, 0, 0, not plan.chosen)
  return plan
end
