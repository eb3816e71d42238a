-- Does to the running game's love.physics worlds what the edit did to a dry run's. Box2D cannot be wound back, so this
-- has two halves: new objects first, which can be destroyed again if the reload fails, and the rest once it cannot.

local Graph = require "host.reload.state.graph"
local counterparts = require "host.reload.world.counterparts"
local native = require "lariat.native"
local objects = require "host.reload.physics.objects"
local properties = require "host.reload.physics.properties"
local protect = require "host.reload.protect"

local liveOf, isAlive, isInPlay = Graph.liveOf, objects.isAlive, objects.isInPlay

---A joint whose anchors are nearer than this to where they were is the same joint.
local FRAME_TOLERANCE = 0.005

---@class reload.PhysicsRebuild
---@field pairing reload.Pairing
---@field graph reload.Graph the new code's
---@field before reload.Node[] the old code's objects, in order of creation
---@field after reload.Node[] the new code's
---@field warn reload.Warn
---@field fresh table<reload.Node, true> the new nodes whose objects this reload has built
---@field masses table<any, number[]> what each live body had before its fixtures changed
---@field changed table<any, true> the live objects that have
---@field inherited table<reload.Node, table> the game's values on the object that a fresh one replaces
---@field place string?
local Rebuild = {}
Rebuild.__index = Rebuild

---@param old reload.DryRun
---@param outcome reload.Outcome
---@param warn reload.Warn
---@return reload.PhysicsRebuild
function Rebuild.new(old, outcome, warn)
  local self = { pairing = outcome.pairing, graph = outcome.new.graph, warn = warn, fresh = {}, masses = {} }
  self.changed = {}
  self.before, self.after, self.inherited = old:getBuilt("physics"), outcome.new:getBuilt("physics"), {}
  local due = outcome.calls.due
  for i = #due, 1, -1 do
    if due[i].call.name == "love.physics.setMeter" and self.before[1] then
      warn(table.remove(due, i).place, "the metre cannot change once bodies are built")
    end
  end
  return setmetatable(self, Rebuild)
end

---@param node reload.Node
---@return boolean whether the running game has all that it would be a part of
local function hasParents(node)
  for _, parent in ipairs({ node.fields.parent, node.fields.partner }) do
    local isLost = Graph.isNode(parent) and (parent.live == parent.object or not isInPlay(parent))
    if isLost or not isAlive(liveOf(parent)) then
      return false
    end
  end
  return true
end

---@param old reload.Node
---@param new reload.Node
---@return boolean
local function needsBuilding(old, new)
  local before, after = old.fields, new.fields
  return before.verb ~= after.verb or before.outline ~= after.outline
    or liveOf(before.parent) ~= liveOf(after.parent) or liveOf(before.partner) ~= liveOf(after.partner)
    or new.recipe.frame ~= nil and properties.differ(old.recipe.frame, new.recipe.frame, FRAME_TOLERANCE)
end

---@param object any of the new code's dry run
---@return any
function Rebuild:toLive(object)
  local node = type(object) == "userdata" and self.graph.nodes[object]
  return node and node.live or object
end

---A joint is made as its bodies stood in the dry run, so that it holds the same points of them wherever they are now.
---@param recipe reload.PhysicsRecipe
---@return any joint
function Rebuild:newJoint(recipe)
  local arguments, poses = {}, {}
  for i = 1, recipe.arguments.n do
    arguments[i] = self:toLive(recipe.arguments[i])
  end
  for body, pose in pairs(recipe.poses) do
    poses[self:toLive(body)] = { self:toLive(body):getTransform() }
    self:toLive(body):setTransform(table.unpack(pose))
  end
  local ok, joint = pcall(recipe.call.original, table.unpack(arguments, 1, recipe.arguments.n))
  for body, pose in pairs(poses) do
    body:setTransform(table.unpack(pose))
  end
  return ok and joint or error(joint, 0)
end

---@param body any of the running game
function Rebuild:noteMass(body)
  self.masses[body] = self.masses[body] or properties.getMass(body)
end

---@param node reload.Node
---@param old reload.Node? what it replaces
function Rebuild:build(node, old)
  local recipe, parent = node.recipe, liveOf(node.fields.parent)
  ---@cast recipe reload.PhysicsRecipe
  self.place = recipe.place
  if recipe.kind == "Shape" then
    node.live = node.object
  elseif recipe.kind == "Fixture" then
    self:noteMass(parent)
    node.live = recipe.call.original(parent, node.object:getShape(), node.object:getDensity())
    node.fields.shape.live = node.live:getShape()
  else
    node.live = recipe.kind == "Joint" and self:newJoint(recipe) or recipe.call.original(parent)
  end
  self.fresh[node], self.changed[node.live] = true, true
  if old and old.fields.verb == node.fields.verb and isAlive(old.object) and recipe.kind ~= "Body" then
    properties.merge(recipe.kind, node.live, node.object, old.object, old.live)
    self.inherited[node] = objects.getValues(old.live)
  else
    properties.merge(recipe.kind, node.live, node.object)
  end
end

function Rebuild:buildAll()
  local abandoned = counterparts.findAbandonedSites(self.before)
  for _, node in ipairs(self.after) do
    local old = self.pairing.oldOf[node]
    local isNew = not (old and isAlive(old.object))
    if isNew and node.recipe.kind == "Body" and abandoned[node.recipe.site] then
      self.warn(node.recipe.place, "what this line built is no longer in play, so nothing is added to it")
    elseif isAlive(node.object) and hasParents(node) then
      if isNew or old.live and isAlive(old.live) and needsBuilding(old, node) then
        self:build(node, not isNew and old or nil)
      end
    end
    -- What has no place in the running game stays in the dry run's world.
    node.live = node.live or node.object
    if Graph.isNode(node.fields.shape) then
      node.fields.shape.live = node.fields.shape.live or node.fields.shape.object
    end
  end
end

---Builds what is new.
---@return reload.Problem?
function Rebuild:begin()
  local problem = protect(5, self.buildAll, self)
  if problem then
    local reason = problem.message:gsub("^[^\n]-:%d+: ", "")
    return { message = ("%s: the running world cannot take this (%s)"):format(self.place, reason), needsRestart = true }
  end
end

---@param object any
function Rebuild:destroy(object)
  if isAlive(object) and object.destroy then
    if object:typeOf("Fixture") then
      self:noteMass(object:getBody())
    end
    self.changed[objects.worldOf(object)] = true
    -- It may call endContact.
    local problem = protect(5, object.destroy, object)
    if problem then
      self.warn(nil, "a callback failed as the world changed: " .. problem.message)
    end
  end
end

function Rebuild:restoreMasses()
  for body, mass in pairs(self.masses) do
    if isAlive(body) then
      properties.setMass(body, mass)
    end
  end
end

function Rebuild:takeBack()
  for i = #self.after, 1, -1 do
    if self.fresh[self.after[i]] then
      self:destroy(self.after[i].live)
    end
  end
  self:restoreMasses()
end

---@param replacements table<any, any> gains the objects that were built again
function Rebuild:destroyRemoved(replacements)
  for i = #self.before, 1, -1 do
    local old = self.before[i]
    local new = self.pairing.newOf[old]
    if old.live and isAlive(old.object) and (not new or self.fresh[new] or not isAlive(new.object)) then
      if self.fresh[new] then
        replacements[old.live] = new.live
      end
      if self.fresh[new] and new.fields.shape and isAlive(old.live) then
        replacements[old.live:getShape()] = new.fields.shape.live
      end
      if old.recipe.kind ~= "World" then
        self:destroy(old.live)
      end
    end
  end
end

---Whatever sleeps on a thing that has changed would hang in the air.
function Rebuild:wake()
  local worlds = {}
  for object in pairs(self.changed) do
    local world = isAlive(object) and objects.worldOf(object)
    if world then
      worlds[world] = true
    end
  end
  for world in pairs(worlds) do
    for _, body in ipairs(world:getBodies()) do
      body:setAwake(true)
    end
  end
end

---@param replacements table<any, any>
function Rebuild:changeAll(replacements)
  self:destroyRemoved(replacements)
  for _, node in ipairs(self.after) do
    local old, live = self.pairing.oldOf[node], node.live
    if live ~= node.object and isAlive(node.object) and isAlive(live) then
      local isKept = not self.fresh[node] and isAlive(old.object)
      if isKept and properties.merge(node.recipe.kind, live, node.object, old.object, live) then
        self.changed[live] = true
      end
      local mass = node.recipe.kind == "Body" and properties.getMass(node.object)
      if mass and (not isKept or properties.differ(properties.getMass(old.object), mass)) then
        self.masses[live], self.changed[live] = mass, true
      end
    end
  end
  self:restoreMasses()
  self:wake()
  if next(self.changed) then
    native.catchUpLinks()
  end
end

---Changes and destroys, or takes the new objects back.
---@param isKept boolean
---@param replacements table<any, any> gains the objects that were built again
function Rebuild:close(isKept, replacements)
  local problem = protect(5, isKept and self.changeAll or self.takeBack, self, replacements)
  if problem then
    self.warn(nil, "love.physics could not take all of the edit: " .. problem.message)
  end
end

---Writes user data and callbacks, once the new code's values have joined the game.
function Rebuild:finish()
  for _, node in ipairs(self.after) do
    local old = (self.inherited[node] or not self.fresh[node]) and self.pairing.oldOf[node]
    if isAlive(node.live) and isAlive(node.object) then
      local values, isEdited = self.inherited[node] or objects.getValues(node.live), self.fresh[node]
      for _, name in ipairs({ "userData", "beginContact", "endContact", "preSolve", "postSolve", "filter" }) do
        local before = old and old.fields[name] or nil
        if not self.pairing:isUnchanged(before, node.fields[name]) or node.live == node.object then
          values[name], isEdited = liveOf(node.fields[name]), true
        end
      end
      if isEdited then
        objects.setValues(node.live, values)
      end
    end
  end
end

return Rebuild
