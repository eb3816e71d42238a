-- The lariat objects that files build as they load. A rehearsal builds its own in worlds of its own; what differs
-- between the old code's and the new code's is then done to the running game's, which keep their identity.

local Graph = require "host.reload.state.graph"
local calls = require "host.reload.loading.calls"

local liveOf = Graph.liveOf

local scene = {}

---Which of a constructor's numbers are sizes. The others are x and y by turns.
local OBSTACLE_SIZES = {
  newBoundary = {},
  newCapsule = { [5] = true },
  newCircle = { [3] = true },
  newPolygon = {},
  newRectangle = { [3] = true, [4] = true },
}

---@class reload.Recipe
---@field call reload.Call
---@field site string
---@field world userdata?
---@field arguments any[] without the options
---@field settings table the options, and the fields written since
---@field options table<string, true> which of the settings were options

---@param call reload.Call
---@param site string
---@param ... any
---@return reload.Recipe
function scene.newRecipe(call, site, ...)
  local recipe = { call = call, site = site, settings = {}, options = {}, arguments = {} }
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
  return call.verb == "set" or OBSTACLE_SIZES[recipe.call.verb] ~= nil and call.verb ~= "destroy"
end

---@param arguments any[]
---@return number[]
local function numbersOf(arguments)
  local numbers = {}
  for _, argument in ipairs(arguments) do
    local list = type(argument) == "table" and argument or { argument }
    table.move(list, 1, #list, #numbers + 1, numbers)
  end
  return numbers
end

---@param object any
---@param recipe reload.Recipe
---@return table parts for its node
function scene.describe(object, recipe)
  local parts = numbersOf(recipe.arguments)
  parts.verb, parts.world, parts.settings = recipe.call.verb, recipe.world, recipe.settings
  if OBSTACLE_SIZES[parts.verb] and not object.isDestroyed then
    parts.x, parts.y, parts.angle = object.x, object.y, object.angle
  end
  return parts
end

---For a call that a rehearsal cannot make, because it involves the running game's objects.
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
function scene.pictureArguments(effects, graph)
  for _, effect in ipairs(effects) do
    if effect.call.kind == "scene" then
      effect.fields = {}
      for i = 1, effect.arguments.n do
        effect.fields[i] = graph:picture(effect.arguments[i])
      end
    end
  end
end

---@param built table<string, reload.Node[]>
---@param loads reload.Load[]
---@return reload.Node[] nodes in order of creation
function scene.inOrder(built, loads)
  local nodes = {}
  for _, load in ipairs(loads) do
    local list = built[load.path] or {}
    table.move(list, 1, #list, #nodes + 1, nodes)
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

---@param node reload.Node
---@return table<string, any> settings in the running game's terms
local function liveSettings(node)
  local settings = {}
  for name, field in pairs(node.fields.settings.fields) do
    settings[name] = liveOf(field)
  end
  return settings
end

---@param old reload.Node
---@param new reload.Node
---@return boolean
local function hasNewArguments(old, new)
  return calls.signature(old.recipe.arguments) ~= calls.signature(new.recipe.arguments)
end

---@param old reload.Node
---@param new reload.Node
---@return boolean
local function needsRebuilding(old, new)
  if old.fields.verb ~= new.fields.verb or liveOf(old.fields.world) ~= liveOf(new.fields.world) then
    return true
  elseif new.fields.verb ~= "newChain" then
    return false
  end
  for name, access in pairs(debug.getmetatable(new.object).fields) do
    if access ~= "write" and old.recipe.settings[name] ~= new.recipe.settings[name] then
      return true
    end
  end
  return hasNewArguments(old, new)
end

---@param node reload.Node
local function build(node)
  local recipe, options = node.recipe, {}
  ---@cast recipe -?
  local arguments = { liveOf(node.fields.world) }
  table.move(recipe.arguments, 1, #recipe.arguments, #arguments + 1, arguments)
  for name in pairs(recipe.options) do
    options[name] = type(recipe.settings[name]) == "number" and recipe.settings[name] or nil
  end
  arguments[#arguments + 1] = next(options) and options or nil
  node.live = recipe.call.original(table.unpack(arguments))
end

---@param object any
---@return boolean
local function isUsable(object)
  return object ~= nil and not object.isDestroyed
end

---Builds what the edit added, and destroys what it removed.
---@param pairing reload.Pairing
---@param old reload.Node[]
---@param new reload.Node[]
---@param replacements table<any, any> gains those that had to be built again
---@return table<reload.Node, true> fresh
function scene.addAndRemove(pairing, old, new, replacements)
  local fresh = {}
  for _, node in ipairs(new) do
    local before = pairing.oldOf[node]
    local isNew = not before or before.live and needsRebuilding(before, node)
    if isNew and pcall(build, node) then
      fresh[node] = true
      if before then
        replacements[before.live] = node.live
      end
    end
    node.live = node.live or node.object
  end
  for _, node in ipairs(old) do
    local isGone = not pairing.newOf[node] or fresh[pairing.newOf[node]]
    if isGone and node.live and node.fields.world and node.fields.verb ~= "snapshot" then
      node.live:destroy()
    end
  end
  return fresh
end

---@param old reload.Node
---@param new reload.Node
---@return boolean
local function isOnlyMoved(old, new)
  local before, after = numbersOf(old.recipe.arguments), numbersOf(new.recipe.arguments)
  local axis = 1
  for i = 1, math.max(#before, #after) do
    local isSize = OBSTACLE_SIZES[new.fields.verb][i]
    if #before ~= #after or math.abs(after[i] - before[i] - (isSize and 0 or after[axis] - before[axis])) > 1e-9 then
      return false
    end
    axis = isSize and axis or 3 - axis
  end
  return true
end

---@param old reload.Node?
---@param new reload.Node
local function placeObstacle(old, new)
  local live, pose = new.live, {}
  for i, name in ipairs({ "x", "y", "angle" }) do
    pose[i] = (not old or old.fields[name] ~= new.fields[name]) and new.fields[name] or live[name]
  end
  if old and not isOnlyMoved(old, new) then
    live:setShape(table.unpack(new.recipe.arguments))
  end
  if pose[1] ~= live.x or pose[2] ~= live.y or pose[3] ~= live.angle then
    live:moveTo(table.unpack(pose))
  end
end

---An edit to where a rope or a body starts moves the anchor, or the body.
---@param old reload.Node
---@param new reload.Node
local function moveStart(old, new)
  local live, isBody, target = new.live, new.fields.verb == "newBody", {}
  for i, name in ipairs(isBody and { "x", "y" } or { "anchorX", "anchorY" }) do
    target[i] = old.fields[i] ~= new.fields[i] and new.fields[i] or live[name]
  end
  if isBody then
    local x, y = live:moveTo(target[1], target[2])
    if math.abs(x - target[1]) + math.abs(y - target[2]) > live.radius then
      live:reset(target[1], target[2])
    end
  elseif not (new.fields.verb == "newRope" and live.anchorAttachment) then
    live:moveAnchor(target[1], target[2])
  end
end

---@param object any
---@param values table<string, { [1]: any }>
---@return string[] refused
local function writeFields(object, values)
  local refused = {}
  -- One field can limit another, so a write that fails gets a second chance.
  for attempt = 1, 2 do
    for name, value in pairs(values) do
      local isWritten = pcall(function()
        object[name] = value[1]
      end)
      refused[#refused + 1] = not isWritten and attempt == 2 and name or nil
    end
  end
  return refused
end

---@param pairing reload.Pairing
---@param old reload.Node?
---@param new reload.Node
---@return table<string, { [1]: any }>
local function changedSettings(pairing, old, new)
  local before, after, changed = old and old.fields.settings.fields or {}, new.fields.settings.fields, {}
  for name, value in pairs(liveSettings(new)) do
    local wasBuiltWith = not old and new.recipe.options[name] and type(value) == "number"
    changed[name] = not wasBuiltWith and not pairing:isUnchanged(before[name], after[name]) and { value } or nil
  end
  for name in pairs(before) do
    -- The rehearsal's object has the default for an option that the edit removed.
    if after[name] == nil and isUsable(new.object) then
      changed[name] = { select(2, pcall(function()
        return new.object[name]
      end)) }
    end
  end
  return changed
end

---@param pairing reload.Pairing
---@param old reload.Node?
---@param new reload.Node
---@param warn fun(message: string)
local function tune(pairing, old, new, warn)
  local verb = new.fields.verb
  for _, name in ipairs(writeFields(new.live, changedSettings(pairing, old, new))) do
    warn(("the %s of a %s cannot change once it is built; F5 applies it"):format(name, verb:sub(4):lower()))
  end
  if OBSTACLE_SIZES[verb] then
    placeObstacle(old, new)
  elseif old and hasNewArguments(old, new) then
    moveStart(old, new)
  end
end

---Applies the edit to the objects that stay, and finishes those that are fresh.
---@param pairing reload.Pairing
---@param new reload.Node[]
---@param fresh table<reload.Node, true>
---@param due reload.Effect[]
---@param warn fun(message: string)
function scene.apply(pairing, new, fresh, due, warn)
  local function attempt(...)
    local ok, problem = pcall(...)
    if not ok then
      warn(("part of the edit does not fit the running world (%s); F5 applies it"):format(problem))
    end
  end
  for _, node in ipairs(new) do
    if node.fields.verb ~= "snapshot" and isUsable(node.live) then
      attempt(tune, pairing, not fresh[node] and pairing.oldOf[node] or nil, node, warn)
    end
  end
  for _, effect in ipairs(due) do
    if effect.fields and isUsable(liveOf(effect.fields[1])) then
      local arguments = {}
      for i = 1, effect.arguments.n do
        arguments[i] = liveOf(effect.fields[i])
      end
      attempt(effect.call.original, table.unpack(arguments, 1, effect.arguments.n))
    end
  end
end

return scene
