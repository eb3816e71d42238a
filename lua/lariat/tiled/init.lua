-- lariat.loadTiled: the obstacles of a map from the Tiled editor.

local check = require "lariat.check"
local makePlan = require "lariat.tiled.plan"
local things = require "lariat.thing"

local unpack = table.unpack or unpack ---@diagnostic disable-line: deprecated

local HOW_TO_EXPORT = "in Tiled, choose File > Export As > Lua files, and pass what that file returns, as in "
  .. 'lariat.loadTiled(world, require "level")'

---A map with fewer than one solid tile in this many gets them one by one: an infinite one may be mostly nothing.
local SPARSE = 1000

---@param itemType string
---@param expected string
---@return lariat.Rule
local function listOf(itemType, expected)
  return function(list, name)
    if type(list) ~= "table" or #list == 0 and next(list) then
      check.reject(list, name, expected)
    end
    for i, item in ipairs(list) do
      if type(item) ~= itemType then
        check.reject(item, ("%s[%d]"):format(name, i), "a " .. itemType)
      end
    end
  end
end

local checkOptions = check.options("options", {
  folder = function(folder, name)
    if type(folder) ~= "string" then
      check.reject(folder, name, "a string")
    end
  end,
  layers = listOf("string", "a list of layers' names"),
  tilesets = listOf("table", "a list of exported tilesets"),
})

---@param map any
local function checkMap(map)
  if type(map) == "string" then
    check.raise("map must be a table, and a .tmx or .json file cannot be read; %s", HOW_TO_EXPORT)
  elseif type(map) ~= "table" or type(map.layers) ~= "table" or map.type == "map" or not map.tilewidth then
    check.raise("map is not Tiled's Lua export of a map; %s", HOW_TO_EXPORT)
  elseif (map.orientation or "orthogonal") ~= "orthogonal" then
    check.raise("the map is %s, and only an orthogonal one can be read; draw its solids in an orthogonal map, or "
      .. "make them with world:newPolygon", map.orientation)
  end
  check.positive(map.tilewidth, "map.tilewidth")
  check.positive(map.tileheight, "map.tileheight")
end

---@param plan lariat.tiled.Plan
---@param wanted string[]
local function checkPlan(plan, wanted)
  local has = {}
  for _, name in ipairs(plan.layerNames) do
    has[name] = true
  end
  for _, name in ipairs(wanted) do
    if not has[name] then
      check.rejectKey(name, "the map's list of layers", has)
    end
  end
  if #plan.pieces == 0 and plan.unknownSet then
    check.raise("nothing is solid, and the tileset '%s' is not at %s; put it there, or give the map's folder as "
      .. "options.folder, or turn on Embed tilesets in Tiled's export preferences, or name the solid layers in "
      .. "options.layers", plan.unknownSet.name, plan.unknownSet.filename)
  end
end

---@param tiles lariat.Obstacle
---@param solid integer[]
local function setSolid(tiles, solid)
  local columns, list = tiles.columns, {}
  if #solid * SPARSE < columns * tiles.rows then
    for _, index in ipairs(solid) do
      tiles:setTile((index - 1) % columns + 1, math.floor((index - 1) / columns) + 1, true)
    end
    return
  end
  for index = 1, columns * tiles.rows do
    list[index] = false
  end
  for i = 1, #solid do
    list[solid[i]] = true
  end
  tiles:setTiles(list)
end

---@param world lariat.World
---@param piece lariat.tiled.Piece
---@param obstacles lariat.Obstacle[]
local function build(world, piece, obstacles)
  local arguments = { unpack(piece.outline) }
  arguments[#arguments + 1] = piece.options
  obstacles[#obstacles + 1] = world[piece.outline.verb](world, unpack(arguments))
  if piece.solid then
    setSolid(obstacles[#obstacles], piece.solid)
  end
end

---@param world lariat.World
---@param map table
---@param options lariat.TiledOptions?
---@return lariat.Obstacle[]
return function(world, map, options)
  if not things.isLiving(world, "World") then
    check.reject(world, "world", "a World that has not been destroyed")
  end
  checkMap(map)
  -- In Lua 5.4, `require` as the last argument also passes the path that it loaded.
  local isPath = type(options) == "string" and tostring(options):find("%.lua$")
  options = checkOptions(not isPath and options or nil)
  local plan, obstacles = makePlan(map, options), {}
  checkPlan(plan, options.layers or {})
  for _, piece in ipairs(plan.pieces) do
    local succeeded, failure = pcall(build, world, piece, obstacles)
    if not succeeded then
      for _, obstacle in ipairs(obstacles) do
        obstacle:destroy()
      end
      check.raise("%s: %s", piece.name, (tostring(failure):gsub("^.-:%d+: ", ""):gsub("^[%w:]+: ", "")))
    end
  end
  return obstacles
end
