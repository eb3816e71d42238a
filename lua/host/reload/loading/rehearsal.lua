-- Loads the game again from nothing, beside the running one and without a trace: it gets globals of its own and worlds
-- of its own, the journal answers for clocks and files, and whatever would reach outside is held back.

local Graph = require "host.reload.state.graph"
local Recording = require "host.reload.loading.recording"
local builtins = require "host.reload.loading.builtins"
local calls = require "host.reload.loading.calls"
local chance = require "host.reload.loading.chance"
local history = require "host.reload.loading.history"
local protect = require "host.reload.protect"
local scene = require "host.reload.state.scene"
local slots = require "host.reload.state.slots"

---A call that was held back.
---@class reload.Effect
---@field call reload.Call
---@field arguments table with `n`
---@field place string its file and line
---@field fields any[]? the arguments as the graph has them, for a call to a lariat object

---What a first rehearsal of the new code shows that a second should do otherwise.
---@class reload.Hindsight
---@field remade table<userdata, true> resources to make again, whatever the journal says
---@field corrections reload.Journal? answers to give in place of the journal's

---@class reload.Rehearsal: reload.Recording, reload.Hindsight
---@field loan reload.Loan
---@field baseline reload.Rehearsal? the old code's, if this is the new code's
---@field effects reload.Effect[]
---@field problems table<reload.Load, reload.Problem>
---@field own table<userdata, true> resources that the running game does not have
---@field twins table<reload.Node, reload.Node>
---@field scratchWorlds table<userdata, userdata> where to build what is meant for a world of the running game
---@field generators table
---@field windowSize integer[]?
---@field supersededPath string? the file now loading, if a later load makes its calls again
local Rehearsal = setmetatable({}, Recording)
Rehearsal.__index = Rehearsal

---@param call reload.Call
---@param line integer
---@param ... any
function Rehearsal:holdBack(call, line, ...)
  if self.file.version.path == self.supersededPath then
    return
  end
  local arguments = call.kind == "scene" and table.pack(...) or calls.freeze(table.pack(...))
  table.insert(self.effects, { call = call, arguments = arguments, place = self.file.version.path .. ":" .. line })
end

---@param call reload.Call
---@param line integer
---@param ... any
---@return any ...
function Rehearsal:answer(call, line, ...)
  local key, turn = self:placeOf(call, line, ...)
  local known, order = history.recording.journal, self.journal
  order.keys[#order.keys + 1], order.turns[#order.turns + 1] = key, turn
  -- Drawn even if the answer is known, so that a seeded generator keeps in step.
  local drawn = chance.draw(self.generators, call, ...)
  local results = self.corrections and self.corrections:get(key, turn) or known:get(key, turn)
  local isSpoilt = results and (self.remade[results[1]] or Recording.released[results[1]])
  if not results or isSpoilt then
    results = drawn or table.pack(call.original(...))
    if not self.baseline and not isSpoilt then
      known:set(key, turn, results) -- so that the new code gets the same answer
    elseif type(results[1]) == "userdata" then
      self.own[results[1]] = true
    end
  end
  return self:note(key, turn, results)
end

---@param call reload.Call
---@param line integer
---@param ... any
---@return userdata
function Rehearsal:build(call, line, ...)
  local world = ...
  if not call.isMethod or self.recipes[world] or not calls.typeOf(world) then
    return self:noteBuilt(call, line, call.original(...), ...)
  end
  self.scratchWorlds[world] = self.scratchWorlds[world] or require("lariat").newWorld()
  return self:noteBuilt(call, line, call.original(self.scratchWorlds[world], select(2, ...)), ...)
end

---@param call reload.Call
---@param line integer
---@param object userdata
---@param ... any
---@return any ...
function Rehearsal:changeScene(call, line, object, ...)
  local recipe = self.recipes[object]
  if not (recipe and scene.amend(recipe, call, ...)) then
    self:holdBack(call, line, object, ...)
  end
  for _, value in ipairs({ object, call.verb ~= "set" and ... or nil }) do
    if calls.typeOf(value) and not self.recipes[value] then
      return scene.guessResults(call, ...)
    end
  end
  return call.original(object, ...)
end

---@param call reload.Call
---@param line integer
---@param ... any
---@return any ...
function Rehearsal:causeEffect(call, line, ...)
  local first, second, third = ...
  if call.isMethod and self.own[first] and call.verb ~= "play" then
    Recording.released[first] = call.verb == "release" or nil
    return call.original(...)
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
function Rehearsal:handle(call, line, ...)
  if call.name == "io.open" and not tostring((select(2, ...)) or "r"):find("[wa+]") then
    local results = table.pack(call.original(...))
    self.own[results[1] or self] = true
    return table.unpack(results, 1, results.n)
  elseif call.kind == "make" or call.kind == "draw" then
    return self:answer(call, line, ...)
  elseif call.kind == "build" then
    return self:build(call, line, ...)
  elseif call.kind == "scene" then
    return self:changeScene(call, line, ...)
  elseif call.kind == "thread" or call.kind == "name" then
    return Recording.handle(self, call, line, ...)
  elseif call.kind == "seed" then
    self:noteSeed(call, ...)
    chance.draw(self.generators, call, ...)
  end
  return self:causeEffect(call, line, ...)
end

---The node here that was found in the same place as one of the running game's.
---@param node reload.Node?
---@return reload.Node?
function Rehearsal:twinOf(node)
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
---@return any value this rehearsal's own if it has built one, or else the same on loan
function Rehearsal:translate(value)
  local twin = self:twinOf(history.recording.graph.nodes[value])
  return twin and twin.object or self.loan:borrow(value)
end

---Does what the game did between two loads, such as love.load setting a global that the next file reads.
---@param writes table<reload.Holder, table>
function Rehearsal:repeatWrites(writes)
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
function Rehearsal:followWindowSize()
  local graphics = builtins.pristine[love].graphics
  local originals = builtins.pristine[graphics]
  for name, range in pairs({ getWidth = { 1, 1 }, getHeight = { 2, 2 }, getDimensions = { 1, 2 } }) do
    if rawget(graphics, name) == originals[name] then
      local function standIn()
        return table.unpack(self.windowSize or { originals.getDimensions() }, range[1], range[2])
      end
      graphics[name], calls.originalOf[standIn] = standIn, originals[name]
    end
  end
end

---@param load reload.Load
function Rehearsal:repeatLoad(load)
  self:repeatWrites(load.before)
  if load.module and package.loaded[load.module] ~= nil then
    return
  end
  self:followWindowSize()
  self.supersededPath = load.isSuperseded and load.path or nil
  local arguments = {}
  for i = 1, load.arguments.n do
    arguments[i] = self:translate(load.arguments[i])
  end
  local environment = self:translate(load.environment)
  self.problems[load] = protect(5 + math.floor(10 * history.longestLoad), function()
    self:runLoad(load, history.versions[load.path], environment, table.unpack(arguments, 1, load.arguments.n))
  end)
end

---Loads the versions that `history` names.
---@param loan reload.Loan shared by the rehearsals that will be compared
---@param baseline reload.Rehearsal?
---@param hindsight reload.Hindsight?
---@return reload.Rehearsal
function Rehearsal.run(loan, baseline, hindsight)
  local _ <close> = setmetatable({}, {
    __close = function()
      loan:giveBack()
    end,
  })
  builtins.update()
  for object, contents in pairs(builtins.pristine) do
    slots.restore(object, contents)
  end
  local self = setmetatable(Recording.new(false, loan.objects), Rehearsal) --[[@as reload.Rehearsal]]
  self.loan, self.baseline = loan, baseline
  self.remade, self.corrections = hindsight and hindsight.remade or {}, hindsight and hindsight.corrections
  self.effects, self.problems, self.own, self.twins, self.scratchWorlds, self.generators = {}, {}, {}, {}, {}, {}
  for _, load in ipairs(history.loads) do
    self:repeatLoad(load)
    if baseline and self.problems[load] and not baseline.problems[load] then
      return self
    end
  end
  for _, object in ipairs(loan:changedTables()) do
    self.graph:addRoot(object)
  end
  scene.pictureArguments(self.effects, self.graph)
  self.graph:finish()
  return self
end

return Rehearsal
