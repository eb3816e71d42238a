-- Does to the running game's worlds what the edit did to a dry run's. Their objects keep their identity.

local Graph = require "host.reload.state.graph"
local calls = require "host.reload.loading.calls"
local protect = require "host.reload.protect"
local scene = require "host.reload.state.scene"

local liveOf, numbersOf, OBSTACLE_SIZES = Graph.liveOf, scene.numbersOf, scene.OBSTACLE_SIZES

---How to take back a call that the edit removed: a method, and how many of the call's arguments it gets.
local UNDOING = { attachAnchor = { "attachAnchor", 0 }, attachHand = { "attachHand", 0 }, pin = { "unpin", 1 } }

---@class reload.Rebuild
---@field pairing reload.Pairing
---@field before reload.Node[]
---@field after reload.Node[]
---@field fresh table<reload.Node, true> the new nodes whose objects this reload built
local Rebuild = {}
Rebuild.__index = Rebuild

---@param pairing reload.Pairing
---@param old reload.Node[]
---@param new reload.Node[]
---@return reload.Rebuild
function Rebuild.new(pairing, old, new)
  return setmetatable({ pairing = pairing, before = old, after = new, fresh = {} }, Rebuild)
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

---Builds what the edit added. It comes first, so that variables can be given the objects.
---@param replacements table<any, any> gains those that had to be built again
function Rebuild:addObjects(replacements)
  for _, node in ipairs(self.after) do
    local before = self.pairing.oldOf[node]
    local isNew = not before or before.live and needsRebuilding(before, node)
    if isNew and pcall(build, node) then
      self.fresh[node] = true
      if before then
        replacements[before.live] = node.live
      end
    end
    node.live = node.live or node.object
  end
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

---Gives the new shape where the obstacle stands now, so that any move can then be swept.
---@param old reload.Node
---@param new reload.Node
local function reshape(old, new)
  local live, verb = new.live, new.fields.verb
  local shift = { live.x - (old.fields.x or live.x), live.y - (old.fields.y or live.y) }
  if verb == "newCircle" or verb == "newRectangle" then
    shift = { shift[1] + old.fields[1] - new.fields[1], shift[2] + old.fields[2] - new.fields[2] }
  end
  local count, axis = 0, 2
  local function shifted(value)
    if type(value) == "table" then
      local list = {}
      for i, item in ipairs(value) do
        list[i] = shifted(item)
      end
      return list
    end
    count = count + 1
    axis = OBSTACLE_SIZES[verb][count] and axis or 3 - axis
    return OBSTACLE_SIZES[verb][count] and value or value + shift[axis]
  end
  live:setShape(table.unpack(shifted(new.recipe.arguments) --[[@as table]]))
end

---@param old reload.Node?
---@param new reload.Node
local function placeObstacle(old, new)
  local live, pose = new.live, {}
  for i, name in ipairs({ "x", "y", "angle" }) do
    pose[i] = (not old or old.fields[name] ~= new.fields[name]) and new.fields[name] or live[name]
  end
  if old and not isOnlyMoved(old, new) then
    reshape(old, new)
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
  -- One field can limit another, so a write that fails gets a second random.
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
  for name, field in pairs(after) do
    local value = liveOf(field)
    local wasBuiltWith = not old and new.recipe.options[name] and type(value) == "number"
    changed[name] = not wasBuiltWith and not pairing:isUnchanged(before[name], after[name]) and { value } or nil
  end
  for name in pairs(before) do
    -- The dry run's object has the default for an option that the edit removed.
    if after[name] == nil and isUsable(new.recipe.object) then
      changed[name] = { select(2, pcall(function()
        return new.recipe.object[name]
      end)) }
    end
  end
  return changed
end

---@param pairing reload.Pairing
---@param old reload.Node?
---@param new reload.Node
---@param warn reload.Warn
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

---@param effect reload.Effect
---@param method function
---@param count integer of the effect's arguments to pass, the object included
local function callLive(effect, method, count)
  local arguments = {}
  for i = 1, count do
    arguments[i] = liveOf(effect.fields[i])
  end
  if isUsable(arguments[1]) then
    method(table.unpack(arguments, 1, count))
  end
end

---@param effects reload.Effect[] all of the new code's
---@param difference reload.Difference
---@param attempt fun(work: function, ...: any)
function Rebuild:makeCalls(effects, difference, attempt)
  for _, effect in ipairs(difference.dropped) do
    local undoing = effect.fields and UNDOING[effect.call.verb]
    if undoing then
      attempt(callLive, effect, debug.getmetatable(effect.arguments[1]).members[undoing[1]], 1 + undoing[2])
    end
  end
  local isDue = {}
  for _, effect in ipairs(difference.due) do
    isDue[effect] = true
  end
  for _, effect in ipairs(effects) do
    for _, field in pairs(effect.fields or {}) do
      isDue[effect] = isDue[effect] or self.fresh[field]
    end
    if effect.fields and isDue[effect] then
      attempt(callLive, effect, effect.call.original, effect.arguments.n)
    end
  end
end

---Removes, moves and tunes. It comes last, because ropes may call the game back.
---@param effects reload.Effect[] all of the new code's
---@param difference reload.Difference
---@param warn reload.Warn
function Rebuild:finish(effects, difference, warn)
  local function attempt(work, ...)
    local problem = protect(5, work, ...)
    if problem then
      warn(("part of the edit failed in the running world (%s); F5 applies it"):format(problem.message))
    end
  end
  for _, node in ipairs(self.before) do
    local isGone = not self.pairing.newOf[node] or self.fresh[self.pairing.newOf[node]]
    if isGone and node.live and node.fields.world and node.fields.verb ~= "snapshot" then
      attempt(node.live.destroy, node.live)
    end
  end
  for _, node in ipairs(self.after) do
    if node.fields.verb ~= "snapshot" and isUsable(node.live) then
      attempt(tune, self.pairing, not self.fresh[node] and self.pairing.oldOf[node] or nil, node, warn)
    end
  end
  self:makeCalls(effects, difference, attempt)
end

return Rebuild
