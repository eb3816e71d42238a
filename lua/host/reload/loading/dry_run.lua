-- Loads the game again from nothing, beside the running one and without a trace: it gets globals of its own and worlds
-- of its own, the journal answers for clocks and files, and whatever would reach outside is held back.

local Graph = require "host.reload.state.graph"
local Recording = require "host.reload.loading.recording"
local builtins = require "host.reload.loading.builtins"
local calls = require "host.reload.loading.calls"
local random = require "host.reload.loading.random"
local history = require "host.reload.loading.history"
local physics = require "host.reload.physics.objects"
local placeInGame = require "host.reload.place"
local protect = require "host.reload.protect"
local scene = require "host.reload.world.scene"
local slots = require "host.reload.state.slots"

---A call that was held back.
---@class reload.Effect
---@field call reload.Call
---@field arguments table with `n`
---@field place string its file and line
---@field isDescribed boolean? whether its lariat object's node shows what it did, so that it need not be compared
---@field value any the field of the graph, for a write of `data` or a callback to an object of the running game
---@field repeats string[]? the packed numbers of the calls like it that came next, as in filling a SoundData
---@field result any what it returned, for a call to a lariat object

---What a first dry run of the new code shows that a second should do otherwise.
---@class reload.Retry
---@field remade table<userdata, true> resources to make again, whatever the journal says
---@field corrections reload.Journal? answers to give in place of the journal's

---@class reload.DryRun: reload.Recording, reload.Retry
---@field checkpoint reload.Checkpoint
---@field baseline reload.DryRun? the old code's, if this is the new code's
---@field effects reload.Effect[]
---@field problems table<reload.Load, reload.Problem>
---@field own table<userdata, true> resources that the running game does not have
---@field twins table<reload.Node, reload.Node>
---@field scratchWorlds table<userdata, userdata> where to build what is meant for a world of the running game
---@field generators table
---@field windowSize integer[]?
---@field superseded table<string, true> the files of this load whose calls a later load makes again
local DryRun = setmetatable({}, Recording)
DryRun.__index = DryRun

---@param line integer
---@return string place
function DryRun:placeOfCall(line)
  return placeInGame() or self.file.version.path .. ":" .. line
end

---@param call reload.Call
---@param line integer
---@param ... any
---@return reload.Effect
function DryRun:holdBack(call, line, ...)
  local effect = { call = call, arguments = calls.freeze(table.pack(...)), place = self:placeOfCall(line) }
  if call.kind == "scene" then
    physics.localizeTiePoint(effect.arguments)
  end
  if not self.superseded[self.file.version.path] then
    table.insert(self.effects, effect)
  end
  return effect
end

---@param call reload.Call
---@param line integer
---@param ... any
---@return any ...
function DryRun:answer(call, line, ...)
  local key, turn = self:placeOf(call, line, ...)
  local known, order = history.recording.journal, self.journal
  order.keys[#order.keys + 1], order.turns[#order.turns + 1] = key, turn
  -- Drawn even if the answer is known, so that a seeded generator keeps in step.
  local drawn = random.draw(self.generators, call, ...)
  local results = self.corrections and self.corrections:get(key, turn) or known:get(key, turn)
  local isStale = results and (self.remade[results[1]] or Recording.released[results[1]])
  if not results or isStale then
    results = drawn or table.pack(call.original(...))
    if not self.baseline and not isStale then
      known:set(key, turn, results) -- so that the new code gets the same answer
    elseif type(results[1]) == "userdata" then
      self.own[results[1]] = true
    end
  end
  return self:note(key, turn, results)
end

---@param call reload.Call a constructor
---@param ... any
---@return boolean whether it would change nothing of the running game's
function DryRun:ownsAll(call, ...)
  local isPhysics = call.owner == "love.physics" or call.verb == "linkPhysics"
  for _, part in ipairs(isPhysics and { ... } or { call.isMethod and ... or nil }) do
    if calls.typeOf(part) and not self.recipes[part] and not calls.typeOf(part):find("Shape$") then
      return false
    end
  end
  return true
end

---@param call reload.Call
---@param line integer
---@param ... any
---@return userdata
function DryRun:build(call, line, ...)
  local owner, object = ..., nil
  local newWorld = call.verb == "newBody" and not call.isMethod and calls.byName["love.physics.newWorld"].original
    or calls.typeOf(owner) == "lariat.World" and call.verb ~= "linkPhysics" and require("lariat").newWorld
  if self:ownsAll(call, ...) then
    object = call.original(...)
  elseif newWorld then
    self.scratchWorlds[owner] = self.scratchWorlds[owner] or newWorld()
    object = call.original(self.scratchWorlds[owner], select(2, ...))
  else
    error(("%s is called on an object that play has built"):format(call.verb), 0)
  end
  local recipe = self.recipes[self:noteBuilt(call, line, object, ...)]
  if recipe and not recipe.turn then
    recipe.place, recipe.turn = self:placeOfCall(line), #self.effects
    for _, other in ipairs(recipe.options.ignores or {}) do
      self:holdBack(calls.ofMethod(object, "ignore"), line, object, other)
    end
  end
  return object
end

---@param effect reload.Effect
---@param ... any
---@return any ...
local function noteResult(effect, ...)
  effect.result = ...
  return ...
end

---@param call reload.Call
---@param line integer
---@param object userdata
---@param ... any
---@return any ...
function DryRun:changeScene(call, line, object, ...)
  local recipe, effect = self.recipes[object], self:holdBack(call, line, object, ...)
  effect.isDescribed = recipe and scene.amend(recipe, call, ...)
  effect.value = select(2, ...)
  for _, value in ipairs({ object, call.verb ~= "set" and ... or nil }) do
    if calls.typeOf(value) and not self.recipes[value] then
      return scene.guessResults(call, ...)
    end
  end
  return noteResult(effect, call.original(object, ...))
end

---A game makes these by the hundred thousand, so a run of them is held back as one call.
---@param call reload.Call
---@param object any
---@param ... any
---@return boolean isAdded
function DryRun:addToRun(call, object, ...)
  local last = (call.verb == "setSample" or call.verb == "setPixel") and self.effects[#self.effects]
  if not (last and last.call == call and last.arguments[1] == object) then
    return false
  end
  local isPacked, numbers = pcall(string.pack, ("n"):rep(select("#", ...)), ...)
  if isPacked then
    last.repeats = last.repeats or {}
    last.repeats[#last.repeats + 1] = numbers
  end
  return isPacked
end

---@param call reload.Call
---@param line integer
---@param ... any
---@return any ...
function DryRun:causeEffect(call, line, ...)
  local first, second, third = ...
  if call.isMethod and (self.own[first] or self.recipes[first]) and call.verb ~= "play" then
    Recording.released[first] = call.verb == "release" or nil
    return call.original(...)
  elseif self:addToRun(call, ...) then
    return
  elseif call.name == "love.graphics.setNewFont" then
    local font = self:answer(calls.byName["love.graphics.newFont"], line, ...)
    self:holdBack(calls.byName["love.graphics.setFont"], line, font)
    return font
  elseif call.name == "love.window.setMode" then
    local isSized = tonumber(first) and tonumber(second) and first > 0 and not (third and third.fullscreen)
    self.windowSize = isSized and { math.floor(first), math.floor(second) } or nil
  end
  self:holdBack(call, line, ...)
  return (call.owner == "Transform" or call.owner == "FILE*") and first or call.verb:find("^add") and line or true
end

---@param call reload.Call
---@param line integer
---@param ... any
---@return any ...
function DryRun:handle(call, line, ...)
  if call.name == "io.open" and not tostring((select(2, ...)) or "r"):find("[wa+]") then
    local results = table.pack(call.original(...))
    self.own[results[1] or self] = true
    return table.unpack(results, 1, results.n)
  elseif call.kind == "make" or call.kind == "sample" then
    return self:answer(call, line, ...)
  elseif call.kind == "build" then
    return self:build(call, line, ...)
  elseif call.kind == "scene" then
    return self:changeScene(call, line, ...)
  elseif call.kind == "thread" or call.kind == "read" or call.kind == "name" then
    return Recording.handle(self, call, line, ...)
  elseif call.kind == "seed" then
    self:noteSeed(call, ...)
    random.draw(self.generators, call, ...)
  end
  return self:causeEffect(call, line, ...)
end

---The node here that was found in the same place as one of the running game's.
---@param node reload.Node?
---@return reload.Node?
function DryRun:twinOf(node)
  if not node or node == history.recording.graph.root then
    return node and self.graph.root
  elseif not self.twins[node] then
    local parent = self:twinOf(node.parent)
    local twin = parent and parent.fields[Graph.isNode(node.key) and self:twinOf(node.key) or node.key]
    self.twins[node] = type(twin) == "table" and twin.kind == node.kind and twin or nil
  end
  return self.twins[node]
end

---@param value any of the running game
---@return any value this dry run's own if it has built one, or else the same under the checkpoint
function DryRun:translate(value)
  local twin = self:twinOf(history.recording.graph.nodes[value])
  return twin and twin.object or self.checkpoint:include(value)
end

---Does what the game did between two loads, such as love.load setting a global that the next file reads.
---@param writes table<reload.Holder, table>
function DryRun:repeatWrites(writes)
  for holder, values in pairs(writes) do
    local twin = self:twinOf(history.recording.graph:nodeOfHolder(holder))
    for liveKey, write in pairs(twin and self.graph.watched[twin] and values or {}) do
      ---@cast twin -?
      local key, value = self:translate(liveKey), self:translate(write[1])
      slots.set(twin.object, key, value)
      self.graph.watched[twin][key] = value
      -- The next file may write this very value, which would not show.
      if twin.fields[key] == nil and type(key) == "string" and type(value) ~= "table" then
        self.graph:setField(twin, key, value)
      end
    end
  end
end

---A file that sets the window's size and then reads it must see that size, though the call is held back.
function DryRun:followWindowSize()
  local graphics = builtins.pristine[love].graphics
  local originals = builtins.pristine[graphics]
  for name, range in pairs({ getWidth = { 1, 1 }, getHeight = { 2, 2 }, getDimensions = { 1, 2 } }) do
    if rawget(graphics, name) == originals[name] then
      local function proxy()
        return table.unpack(self.windowSize or { originals.getDimensions() }, range[1], range[2])
      end
      graphics[name], calls.originalOf[proxy] = proxy, originals[name]
    end
  end
end

---@param load reload.Load
function DryRun:repeatLoad(load)
  self:repeatWrites(load.before)
  if load.module and package.loaded[load.module] ~= nil then
    return
  end
  self:followWindowSize()
  self.superseded = load.superseded
  local arguments = {}
  for i = 1, load.arguments.n do
    arguments[i] = self:translate(load.arguments[i])
  end
  local environment = self:translate(load.environment)
  self.problems[load] = protect(5 + math.floor(10 * history.longestLoad), function()
    self:runLoad(load, history.versions, environment, table.unpack(arguments, 1, load.arguments.n))
  end)
end

---@param engine "lariat"|"physics"|nil both by default
---@return reload.Node[] nodes of its objects, in order of creation
function DryRun:getBuilt(engine)
  local nodes = {}
  for _, node in ipairs(scene.inOrder(self.built, history.loads)) do
    nodes[#nodes + 1] = engine ~= (node.recipe.kind and "lariat" or "physics") and node or nil
  end
  return nodes
end

---Loads the versions that `history` names.
---@param checkpoint reload.Checkpoint shared by the dry runs that will be compared
---@param baseline reload.DryRun?
---@param retry reload.Retry?
---@return reload.DryRun
function DryRun.run(checkpoint, baseline, retry)
  local _ <close> = setmetatable({}, {
    __close = function()
      checkpoint:rollBack()
    end,
  })
  builtins.update()
  for object, contents in pairs(builtins.pristine) do
    slots.restore(object, contents)
  end
  local self = setmetatable(Recording.new(false, checkpoint.objects), DryRun) --[[@as reload.DryRun]]
  self.checkpoint, self.baseline = checkpoint, baseline
  self.remade, self.corrections = retry and retry.remade or {}, retry and retry.corrections
  self.effects, self.problems, self.own, self.twins, self.scratchWorlds, self.generators = {}, {}, {}, {}, {}, {}
  for _, load in ipairs(history.loads) do
    self:repeatLoad(load)
    if baseline and self.problems[load] and not baseline.problems[load] then
      return self
    end
  end
  for _, object in ipairs(checkpoint:changedTables()) do
    self.graph:addRoot(object)
  end
  for _, effect in ipairs(self.effects) do
    -- A field of the running game's object is given the value itself, not a copy.
    if effect.call.verb == "set" and not effect.isDescribed and scene.holdsLuaValue(effect.arguments[2]) then
      effect.value = self.graph:capture(effect.value)
    end
  end
  self.graph:finish()
  return self
end

return DryRun
