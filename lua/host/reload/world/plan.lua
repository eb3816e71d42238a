-- Compares the lariat objects of two dry runs, and decides which the running game needs built. Obstacles, bodies and
-- ropes are changed in place; any other kind of object is built again when its arguments change.

local Graph = require "host.reload.state.graph"
local coordinates = require "host.reload.world.coordinates"
local counterparts = require "host.reload.world.counterparts"
local scene = require "host.reload.world.scene"
local setOf = require "host.set_of"

local liveOf, isInPlay = Graph.liveOf, counterparts.isInPlay

---These hold too much of the play to be built again.
local KEEPS_IDENTITY = setOf("Body Link Rope Solver World")

---As in the arguments of a call, its options, and a list among those.
local DEEPEST_ARGUMENT = 3

---The share by which a measured length, such as a tautLength, can differ after its set-up has moved whole.
local ROUNDING = 1e-11

---@class reload.Plan
---@field pairing reload.Pairing
---@field old reload.DryRun
---@field new reload.DryRun
---@field difference reload.Difference
---@field before reload.Node[] the old code's objects, in order of creation
---@field after reload.Node[] the new code's
---@field warn reload.Warn
---@field fresh table<reload.Node, true> the new nodes whose objects this reload builds
local Plan = {}
Plan.__index = Plan

---@param object any
---@return reload.Node?
function Plan:nodeOf(object)
  return self.new.graph.nodes[object] or self.old.graph.nodes[object]
end

---@param value any of either dry run
---@param depth integer? of the tables that hold it
---@return any value with the running game's objects in place of the dry run's
function Plan:toLive(value, depth)
  if type(value) ~= "table" or getmetatable(value) or depth == DEEPEST_ARGUMENT then
    local node = self:nodeOf(value)
    return node and node.live or value
  end
  local copy = {}
  for key, field in next, value do
    copy[key] = self:toLive(field, (depth or 0) + 1)
  end
  return copy
end

---@param old any
---@param new any
---@return boolean
function Plan:differ(old, new)
  if type(old) == "number" and type(new) == "number" and math.abs(old - new) < ROUNDING * math.abs(old) then
    return false
  elseif type(old) ~= "table" or type(new) ~= "table" then
    return self:toLive(old) ~= self:toLive(new)
  end
  for key, value in next, old do
    if self:differ(value, new[key]) then
      return true
    end
  end
  return #old ~= #new
end

---The engine's fields that the edit changed. One that it removed has the default, which the dry run's object shows.
---@param old reload.Recipe
---@param new reload.Recipe
---@return table<string, any> writable
---@return string? fixed one that cannot be written
function Plan:compareSettings(old, new)
  local writable, fixed, access = {}, nil, debug.getmetatable(new.object).fields
  for _, settings in ipairs({ old.settings, new.settings }) do
    for name in pairs(settings) do
      if not scene.holdsLuaValue(name) and self:differ(old.settings[name], new.settings[name]) then
        local value = new.settings[name]
        if access[name] ~= "write" then
          fixed = name
        else
          writable[name] = value == nil and new.object[name] or value or false
        end
      end
    end
  end
  return writable, fixed
end

---@param old reload.Node
---@param new reload.Node
---@return boolean
function Plan:isMoved(old, new)
  local before, after = old.fields, new.fields
  return before.x ~= after.x or before.y ~= after.y or before.angle ~= after.angle
    or self:differ(old.recipe.shape, new.recipe.shape)
end

---@param old reload.Node
---@param new reload.Node
---@return boolean
function Plan:needsBuilding(old, new)
  local owner = new.fields.owner
  if old.fields.verb ~= new.fields.verb or self.fresh[owner] or liveOf(old.fields.owner) ~= liveOf(owner) then
    return true
  elseif new.recipe.class == "Snapshot" or new.object.isDestroyed or old.object.isDestroyed then
    return old.object.isDestroyed and not new.object.isDestroyed
  end
  local writable, fixed = self:compareSettings(old.recipe, new.recipe)
  local isMoved = self:isMoved(old, new) or self.fresh[new.fields[1]]
  if not isInPlay(old) then
    local isEdited = isMoved or fixed or next(writable) or old.fields.tiles ~= new.fields.tiles
    if isEdited and counterparts.wasTakenByRestore(old.live) then
      return true
    elseif isEdited then
      self.warn(new.recipe.place, ("this %s is no longer in play"):format(new.recipe.class:lower()))
    end
    return false
  elseif KEEPS_IDENTITY[new.recipe.class] then
    return false
  elseif new.recipe.class == "Obstacle" then
    return fixed ~= nil or new.object.kind == "tiles" and not coordinates.areCongruent(old.recipe, new.recipe)
  end
  return fixed ~= nil or isMoved or self:losesPart(old)
end

---@param old reload.Node
---@return boolean whether the edit drops a call, such as a field's addChain, that nothing can take back
function Plan:losesPart(old)
  for _, effect in ipairs(self.difference.dropped) do
    if effect.call.verb:find("^add") and rawequal(effect.arguments[1], old.object) then
      return true
    end
  end
  return false
end

function Plan:findFresh()
  local abandoned = counterparts.findAbandonedSites(self.before)
  for _, node in ipairs(self.after) do
    local before, owner = self.pairing.oldOf[node], liveOf(node.fields.owner)
    if not before and abandoned[node.recipe.site] then
      self.warn(node.recipe.place, "what this line built is no longer in play, so nothing is added to it")
    elseif self.fresh[node.fields.owner] or not (owner and owner.isDestroyed) then
      self.fresh[node] = not before or before.live and self:needsBuilding(before, node) or nil
    end
  end
end

---@param old reload.DryRun
---@param outcome reload.Outcome
---@param warn reload.Warn
---@return reload.Plan
function Plan.make(old, outcome, warn)
  local self = setmetatable({ old = old, new = outcome.new, warn = warn, fresh = {} }, Plan)
  self.pairing, self.difference = outcome.pairing, outcome.calls
  self.before, self.after = old:getBuilt("lariat"), outcome.new:getBuilt("lariat")
  self:findFresh()
  return self
end

return Plan
