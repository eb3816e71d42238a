-- The lariat objects that files build as they load, each described by a recipe that can be compared and followed.

local calls = require "host.reload.loading.calls"

local scene = {}

---Which of a constructor's numbers are sizes. The others are x and y by turns.
scene.OBSTACLE_SIZES = {
  newBoundary = {},
  newCapsule = { [5] = true },
  newCircle = { [3] = true },
  newPolygon = {},
  newRectangle = { [3] = true, [4] = true },
}

---@class reload.Recipe
---@field object any
---@field call reload.Call
---@field site string
---@field path string of the file that was loading
---@field world userdata?
---@field arguments any[] without the options
---@field settings table the options, and the fields written since
---@field options table<string, true> which of the settings were options

---@param object userdata
---@param call reload.Call
---@param site string
---@param ... any
---@return reload.Recipe
function scene.newRecipe(object, call, site, ...)
  local recipe = { object = object, call = call, site = site, settings = {}, options = {}, arguments = {} }
  recipe.world = call.isMethod and ... or nil
  for i, argument in ipairs({ select(call.isMethod and 2 or 1, ...) }) do
    if type(argument) == "table" and argument[1] == nil then
      for name, value in next, argument do
        recipe.settings[name], recipe.options[name] = value, true
      end
    elseif call.verb == "newWorld" then
      recipe.settings[i == 1 and "gravityX" or "gravityY"] = argument
    else
      recipe.arguments[i] = calls.freeze(argument)
    end
  end
  return recipe
end

---@param recipe reload.Recipe
---@param call reload.Call made on the object
---@param ... any
---@return boolean isPartOfIt whether the object's description covers the call
function scene.amend(recipe, call, ...)
  if call.verb == "set" then
    local name, value = ...
    recipe.settings[name or ""] = value
  elseif call.verb == "setShape" then
    recipe.arguments = calls.freeze({ ... })
  end
  return call.verb == "set" or scene.OBSTACLE_SIZES[recipe.call.verb] ~= nil and call.verb ~= "destroy"
end

---@param arguments any[]
---@return number[]
function scene.numbersOf(arguments)
  local numbers = {}
  for _, argument in ipairs(arguments) do
    local list = type(argument) == "table" and argument or { argument }
    table.move(list, 1, #list, #numbers + 1, numbers)
  end
  return numbers
end

---@param recipe reload.Recipe
---@return table parts for its node
function scene.describe(recipe)
  local object = recipe.object
  local parts = scene.numbersOf(recipe.arguments) --[[@as table]]
  parts.verb, parts.world, parts.settings = recipe.call.verb, recipe.world, recipe.settings
  if scene.OBSTACLE_SIZES[parts.verb] and not object.isDestroyed then
    parts.x, parts.y, parts.angle = object.x, object.y, object.angle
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

---@param effects reload.Effect[]
---@param graph reload.Graph
function scene.captureArguments(effects, graph)
  for _, effect in ipairs(effects) do
    if effect.call.kind == "scene" then
      effect.fields = {}
      for i = 1, effect.arguments.n do
        effect.fields[i] = graph:capture(effect.arguments[i])
      end
    end
  end
end

---@param built table<reload.Load, reload.Node[]>
---@param loads reload.Load[]
---@return reload.Node[] nodes in order of creation
function scene.inOrder(built, loads)
  local nodes = {}
  for _, load in ipairs(loads) do
    for _, node in ipairs(built[load] or {}) do
      nodes[#nodes + 1] = not (load.isSuperseded and node.recipe.path == load.path) and node or nil
    end
  end
  return nodes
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
    local share = pairing:likeness(a, b)
    local isSameLine = a.recipe.site == b.recipe.site
    return (isSameLine or share > 0.7 and a.fields.verb == b.fields.verb) and share + (isSameLine and 1 or 0) or nil
  end, function(a, b)
    starts[#starts + 1] = { a, b }
  end)
  pairing:pair(starts)
end

return scene
