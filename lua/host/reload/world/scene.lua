-- The lariat objects that loading builds, each described by a recipe that can be compared and followed.

local calls = require "host.reload.loading.calls"
local physics = require "host.reload.physics.objects"
local tiles = require "host.reload.world.tiles"

local scene = {}

---@class reload.Recipe
---@field object any
---@field call reload.Call
---@field class string such as "Obstacle"
---@field kind string? of a love.physics object; see physics/objects.lua
---@field frame number[]? all that is fixed about a joint, as its bodies see it
---@field site string names the line of the file, or of love.load, that led to it
---@field path string of that file
---@field place string? the file and line of the constructor's call; known in the new code's dry run
---@field turn integer? how many calls a dry run had held back by then
---@field owner userdata? whose method built it: a world, or a grip's line
---@field arguments any[] the constructor's, without the options
---@field options table<string, any>
---@field shape any[] the arguments, or those of a later setShape
---@field settings table<string, any> the options, and the fields written since

---@param name string a field's
---@return boolean whether it holds a value of the game's, of which the engine knows nothing
function scene.holdsLuaValue(name)
  return name == "data" or name:find("^on%u") ~= nil
end

---@param object userdata
---@param call reload.Call
---@param site string
---@param ... any
---@return reload.Recipe
function scene.newRecipe(object, call, site, ...)
  local recipe = { object = object, call = call, site = site, settings = {}, options = {}, arguments = {} }
  recipe.class, recipe.owner = debug.getmetatable(object).__name:match("%w+$"), call.isMethod and ... or nil
  local given = table.pack(select(call.isMethod and 2 or 1, ...))
  for i = 1, given.n do
    local argument = given[i]
    if type(argument) == "table" and argument[1] == nil then
      for name, value in next, argument do
        recipe.options[name] = scene.holdsLuaValue(name) and value or calls.freeze(value)
      end
    elseif call.verb == "newWorld" then
      recipe.options[i == 1 and "gravityX" or "gravityY"] = argument
    else
      recipe.arguments[i] = calls.freeze(argument)
    end
  end
  if call.verb == "getObstacle" then
    recipe.class = "fixture's obstacle" -- whose shape and place are not the game's to edit
  end
  physics.localizeTiePoint({ recipe.arguments[1], recipe.options })
  for name, value in pairs(recipe.options) do
    recipe.settings[name] = value
  end
  -- A dry run notes these as calls to `ignore`, and an obstacle's angle is part of its pose.
  recipe.settings.ignores, recipe.settings.angle, recipe.shape = nil, nil, recipe.arguments
  return recipe
end

---@param recipe reload.Recipe
---@param call reload.Call made on the object
---@param ... any
---@return boolean isDescribed whether the object's description shows what the call did
function scene.amend(recipe, call, ...)
  if call.verb == "set" then
    local name, value = ...
    recipe.settings[name or ""] = value
  elseif call.verb == "setShape" then
    recipe.shape = calls.freeze({ ... })
  end
  return call.verb == "set" or recipe.class == "Obstacle" and call.verb ~= "destroy" and call.verb ~= "ignore"
end

---@param recipe reload.Recipe
---@return table parts for its node, by which it is told from others
function scene.describe(recipe)
  local object, parts = recipe.object, {}
  for _, argument in ipairs(recipe.shape) do
    local list = type(argument) == "table" and argument or { argument }
    table.move(list, 1, #list, #parts + 1, parts)
  end
  parts.verb, parts.owner, parts.settings = recipe.call.verb, recipe.owner, recipe.settings
  if recipe.class == "Obstacle" and not object.isDestroyed then
    parts.x, parts.y, parts.angle = object.x, object.y, object.angle
    parts.tiles = object.kind == "tiles" and tiles.read(object, recipe) or nil
  end
  return parts
end

---For a call that a dry run cannot make, because it involves the running game's objects.
---@param call reload.Call
---@param ... any
---@return any ...
function scene.guessResults(call, ...)
  if call.verb:find("^attach") then
    return true
  end
  return select(call.verb:find("^move") and 1 or select("#", ...) + 1, ...)
end

---@param built table<reload.Load, reload.Node[]>
---@param loads reload.Load[]
---@return reload.Node[] nodes in order of creation
function scene.inOrder(built, loads)
  local nodes = {}
  for _, load in ipairs(loads) do
    for _, node in ipairs(built[load] or {}) do
      nodes[#nodes + 1] = not load.superseded[node.recipe.path] and node or nil
    end
  end
  return nodes
end

---@param nodes reload.Node[]
---@return table<string, reload.Node|false> obstacles by site; false where a site builds several
local function indexObstacles(nodes)
  local index = {}
  for _, node in ipairs(nodes) do
    if node.recipe.class == "Obstacle" then
      index[node.recipe.site] = index[node.recipe.site] == nil and node
    end
  end
  return index
end

---An obstacle that its line builds just as before is the same one, whatever variables now hold it.
---@param pairing reload.Pairing
---@param old reload.Node[]
---@param new reload.Node[]
---@return reload.Node[][] pairs
function scene.findUnedited(pairing, old, new)
  local unedited, after = {}, indexObstacles(new)
  for site, node in pairs(indexObstacles(old)) do
    if node and after[site] and pairing:hash(node, 1) == pairing:hash(after[site], 1) then
      unedited[#unedited + 1] = { node, after[site] }
    end
  end
  return unedited
end

---Pairs the objects that no variable names: by their arguments, or else by the line that builds them.
---@param pairing reload.Pairing
---@param old reload.Node[]
---@param new reload.Node[]
function scene.pair(pairing, old, new)
  local lists, starts = { {}, {} }, {}
  for side, nodes in ipairs({ old, new }) do
    for _, node in ipairs(nodes) do
      lists[side][#lists[side] + 1] = not (pairing.newOf[node] or pairing.oldOf[node]) and node or nil
    end
  end
  pairing:alignLists(lists[1], lists[2], function(a, b)
    if a.recipe.class ~= b.recipe.class then
      return nil
    end
    local share = pairing:likeness(a, b)
    local isSameLine = a.recipe.site == b.recipe.site
    return (isSameLine or share > 0.7 and a.fields.verb == b.fields.verb) and share + (isSameLine and 1 or 0) or nil
  end, function(a, b)
    starts[#starts + 1] = { a, b }
  end)
  pairing:pair(starts)
end

return scene
