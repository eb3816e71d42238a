-- Does to the running game's worlds what the edit did to a dry run's. A new object is built by the calls that built it
-- in the dry run.

local Graph = require "host.reload.state.graph"
local Plan = require "host.reload.world.plan"
local Transaction = require "host.reload.world.transaction"
local counterparts = require "host.reload.world.counterparts"
local grips = require "host.reload.world.grips"
local move = require "host.reload.world.moves"
local physics = require "host.reload.physics.objects"
local protect = require "host.reload.protect"
local riders = require "host.reload.world.riders"
local ropes = require "host.reload.world.ropes"
local scene = require "host.reload.world.scene"
local setOf = require "host.set_of"
local tiles = require "host.reload.world.tiles"

local liveOf, isInPlay, predecessorOf = Graph.liveOf, counterparts.isInPlay, counterparts.predecessorOf

local MOVES = setOf("moveAnchor moveHand moveTo reset")

---How to take back a call that the edit removed.
---@type table<string, fun(object: any, ...: any)>
local UNDOING = {
  attachAnchor = function(rope) rope:attachAnchor(nil) end,
  attachHand = function(rope) rope:attachHand(nil) end,
  ignore = function(object, other, isIgnored) object:ignore(other, isIgnored == false) end,
  pin = function(chain, bead) chain:unpin(bead) end,
}

---@param effect reload.Effect
---@return boolean
local function writesLuaValue(effect)
  return effect.call.verb == "set" and scene.holdsLuaValue(effect.arguments[2])
end

---@class reload.Rebuild: reload.Plan
---@field transaction reload.Transaction
---@field place string? the line that is being applied
local Rebuild = setmetatable({}, Plan)
Rebuild.__index = Rebuild

---@param plan reload.Plan
---@return reload.Rebuild
function Rebuild.from(plan)
  local self = setmetatable(plan, Rebuild) --[[@as reload.Rebuild]]
  self.transaction = Transaction.new()
  return self
end

---@param object any of the running game
---@param place string?
function Rebuild:willChange(object, place)
  self.place = place or self.place
  if debug.getmetatable(object).fields.world then
    self.transaction:include(object.world)
  end
end

function Rebuild:destroyRemoved()
  for _, node in ipairs(self.before) do
    local isGone = not self.pairing.newOf[node] or self.fresh[self.pairing.newOf[node]]
    if isGone and node.live and node.fields.owner and node.recipe.class ~= "Snapshot" then
      for _, object in ipairs({ node.live, predecessorOf[node.live] }) do
        if not object.world.isDestroyed then
          self:willChange(object)
          object:destroy()
        end
      end
    end
  end
end

---@param effect reload.Effect
---@param method function
function Rebuild:call(effect, method)
  local arguments = self:toLive(effect.arguments)
  for i = 1, arguments.n do
    local node = type(effect.arguments[i]) == "userdata" and self:nodeOf(effect.arguments[i])
    if node and node.kind == "built" and not isInPlay(node) or i == 1 and arguments[1].isDestroyed then
      return
    end
  end
  self:willChange(arguments[1], effect.place)
  physics.placeTiePoint(arguments)
  if method(table.unpack(arguments, 1, arguments.n)) == false and effect.result then
    error(("%s cannot get there"):format(effect.call.verb), 0)
  end
end

---@return table<reload.Node, true> nodes the new ones whose moves the edit has added, changed or removed
function Rebuild:findRethreaded()
  local rethreaded, difference = {}, self.difference
  for _, list in ipairs({ difference.due, difference.dropped }) do
    for _, effect in ipairs(list) do
      local node = effect.call.kind == "scene" and MOVES[effect.call.verb] and self:nodeOf(effect.arguments[1])
      if node and node.kind == "built" and node.recipe.class ~= "Body" then
        rethreaded[self.pairing.newOf[node] or node] = true
      end
    end
  end
  return rethreaded
end

---Lays a rope as the new code does, if the edit has given it another route and moving its ends has not.
---@param change reload.Change
---@param routeBefore string the running rope's
---@param lengths table<any, number> gains its limit
function Rebuild:rethread(change, routeBefore, lengths)
  local function routeOf(recipe)
    return ropes.describeRoute(recipe.object, function(obstacle) return self:toLive(obstacle) end)
  end
  local old, new, live = routeOf(change.old), routeOf(change.new), change.live
  if ropes.describeRoute(live) ~= new and (old ~= new or routeBefore == old) then
    local holds = ropes.takeUp(live, table.unpack(change.new.arguments))
    for _, effect in ipairs(self.new.effects) do
      local isThreading = MOVES[effect.call.verb] or effect.call.verb:find("^attach")
      if isThreading and rawequal(effect.arguments[1], change.new.object) then
        self:call(effect, effect.call.original)
      end
    end
    for _, hold in ipairs(holds) do
      grips.retake(hold, nil, self.transaction.successors)
    end
    lengths[live] = change.new.object.maxLength
  end
end

---@param world lariat.World
---@param changes reload.Change[]
---@return function finish call it once the new objects are there, which a rope may have to go round
---@return table<any, true> carried
function Rebuild:moveObjects(world, changes)
  self:willChange(world, changes[1].new.place)
  local routes, lengths = {}, {}
  for _, change in ipairs(changes) do
    routes[change] = change.isRethreaded and ropes.describeRoute(change.live)
  end
  for _, node in ipairs(self.after) do
    local before = not self.fresh[node] and self.pairing.oldOf[node]
    local isRope = node.recipe.class == "Rope" or node.recipe.class == "Solver"
    if before and isRope and node.live and not (node.object.isDestroyed or before.object.isDestroyed) then
      -- Attaching an end can raise the limit, so the objects tell more than their settings.
      lengths[node.live] = self:differ(before.object.maxLength, node.object.maxLength) and node.object.maxLength or nil
    end
  end
  local tighten = ropes.loosen(ropes.of(world))
  local carried = move(world, changes, self.transaction)
  return function()
    for _, change in ipairs(changes) do
      if change.isRethreaded and not carried[change.live] then
        self:rethread(change, routes[change], lengths)
      end
    end
    tighten(lengths)
  end, carried
end

---@param node reload.Node
---@param replacements table<any, any> gains it, if it takes another's place
function Rebuild:build(node, replacements)
  local recipe, before, options = node.recipe, self.pairing.oldOf[node], {}
  ---@cast recipe -?
  for name, value in pairs(recipe.options) do
    options[name] = not scene.holdsLuaValue(name) and self:toLive(value) or nil
  end
  local arguments = self:toLive({ recipe.owner })
  table.move(self:toLive(recipe.arguments), 1, #recipe.arguments, #arguments + 1, arguments)
  arguments[#arguments + 1] = next(options) and options or nil
  if recipe.owner then
    self:willChange(arguments[1], recipe.place)
  end
  physics.placeTiePoint(arguments)
  node.live = (recipe.class == "Grip" and grips.take or recipe.call.original)(table.unpack(arguments))
  if before then
    local earlier = counterparts.wasTakenByRestore(before.live) and predecessorOf[before.live] or before.live
    replacements[before.live] = node.live
    predecessorOf[node.live] = recipe.class == "Obstacle" and earlier or nil
  end
end

---@param effect reload.Effect
---@return boolean whether it concerns an object that this reload builds
function Rebuild:involvesFresh(effect)
  for i = 1, effect.isDescribed and 1 or effect.arguments.n do
    if self.fresh[self.new.graph.nodes[effect.arguments[i]]] then
      return true
    end
  end
  return false
end

---Builds the new objects and makes the new calls, in the order of the new code.
---@param isDue table<reload.Effect, boolean>
---@param replacements table<any, any>
function Rebuild:buildAndCall(isDue, replacements)
  local effects, turn = self.new.effects, 0
  local function callUpTo(last)
    while turn < last do
      turn = turn + 1
      local effect = effects[turn]
      local isForEngine = effect.call.kind == "scene" and not writesLuaValue(effect)
      if isForEngine and (isDue[effect] or self:involvesFresh(effect)) then
        self:call(effect, effect.call.original)
      end
    end
  end
  for _, node in ipairs(self.after) do
    if self.fresh[node] then
      callUpTo(node.recipe.turn)
      self:build(node, replacements)
    end
  end
  callUpTo(#effects)
end

---@param old reload.Node
---@param new reload.Node
function Rebuild:tune(old, new)
  local live, writable, fixed = new.live, self:compareSettings(old.recipe, new.recipe)
  if fixed then
    local noun = new.recipe.class:lower()
    self.warn(new.recipe.place, ("the %s of a %s cannot change once it is built"):format(fixed, noun))
  end
  local function write(name)
    live[name] = writable[name]
  end
  if next(writable) or old.fields.tiles ~= new.fields.tiles then
    self:willChange(live, new.recipe.place)
    tiles.merge(old, new)
  end
  -- One field can limit another, so a write that fails gets a second chance.
  local refused = {}
  for name in pairs(writable) do
    refused[#refused + 1] = not pcall(write, name) and name or nil
  end
  for _, name in ipairs(refused) do
    write(name)
  end
end

---Puts the grips that were made again in the place of those that let go.
---@param replacements table<any, any>
function Rebuild:adoptSuccessors(replacements)
  local successors = self.transaction.successors
  for grip, successor in pairs(successors) do
    while successors[successor] do
      successor = successors[successor]
    end
    replacements[grip] = successor
  end
  for _, node in ipairs(self.after) do
    node.live = successors[node.live] and replacements[node.live] or node.live
  end
end

---@param replacements table<any, any>
function Rebuild:applyAll(replacements)
  local difference, lifts = self.difference, {}
  for _, node in ipairs(self.before) do
    if node.recipe.class == "Chain" and isInPlay(node) then
      lifts[node.live.world] = lifts[node.live.world] or riders.note(node.live.world)
    end
  end
  self:destroyRemoved()
  for _, effect in ipairs(difference.dropped) do
    if effect.call.kind == "scene" and UNDOING[effect.call.verb] then
      self:call(effect, UNDOING[effect.call.verb])
    end
  end

  local kept, changesIn, rethreaded = {}, {}, self:findRethreaded()
  for _, node in ipairs(self.after) do
    local before = not self.fresh[node] and self.pairing.oldOf[node]
    if before and node.recipe.class ~= "Snapshot" and isInPlay(node) and not node.object.isDestroyed then
      kept[#kept + 1] = node
      if rethreaded[node] or self:isMoved(before, node) then
        local world = node.live.world
        changesIn[world] = changesIn[world] or {}
        local change = { live = node.live, old = before.recipe, new = node.recipe, isRethreaded = rethreaded[node] }
        table.insert(changesIn[world], change)
      end
    end
  end
  local finishers, isMoved, isDue = {}, {}, {}
  for world, changes in pairs(changesIn) do
    finishers[#finishers + 1], isMoved[world] = self:moveObjects(world, changes)
  end
  for _, effect in ipairs(difference.due) do
    local node = effect.call.kind == "scene" and MOVES[effect.call.verb] and self:nodeOf(effect.arguments[1])
    local carried = node and node.fields.owner and isMoved[liveOf(node.fields.owner)] or {}
    isDue[effect] = not (node and (rethreaded[node] or carried[node.live]))
  end
  self:adoptSuccessors(replacements)
  self:buildAndCall(isDue, replacements)
  for _, finish in ipairs(finishers) do
    finish()
  end
  self:adoptSuccessors(replacements)
  for _, lift in pairs(lifts) do
    lift(replacements)
  end
  for _, node in ipairs(kept) do
    self:tune(self.pairing.oldOf[node], node)
  end
end

---Changes the worlds. It comes first, so that variables can be given the new objects, and it can still be taken back.
---@param replacements table<any, any> gains the objects that had to be built again
---@return reload.Problem? problem why the running worlds cannot take the edit
function Rebuild:begin(replacements)
  local problem = protect(5, self.applyAll, self, replacements)
  for _, node in ipairs(self.after) do
    node.live = node.live or node.object
  end
  if problem then
    local reason = problem.message:gsub("^[^\n]-:%d+: ", "")
    return { message = ("%s: the running world cannot take this (%s)"):format(self.place, reason), needsRestart = true }
  end
end

---Writes `data` and callbacks, once the new code's values have joined the game, and then makes the calls back.
---@return reload.Problem? problem that a callback raised
function Rebuild:finish()
  for _, effect in ipairs(self.difference.due) do
    if effect.call.kind == "scene" and writesLuaValue(effect) and not effect.arguments[1].isDestroyed then
      effect.call.original(effect.arguments[1], effect.arguments[2], liveOf(effect.value))
    end
  end
  for _, node in ipairs(self.after) do
    local old = not self.fresh[node] and self.pairing.oldOf[node]
    local before, after = old and old.fields.settings.fields or {}, node.fields.settings.fields
    for _, settings in ipairs(isInPlay(node) and { before, after } or {}) do
      for name in pairs(settings) do
        if scene.holdsLuaValue(name) and not self.pairing:isUnchanged(before[name], after[name]) then
          node.live[name] = liveOf(after[name])
        end
      end
    end
  end
  return (protect(5, self.transaction.deliverEvents, self.transaction))
end

return Rebuild
