-- Runs the game's files and writes down what they do: the graph of what they build, and a journal of the answers that
-- they get from outside Lua. The real game and each dry run have one recording each.

local Graph = require "host.reload.state.graph"
local Journal = require "host.reload.loading.journal"
local Version = require "host.reload.code.version"
local builtins = require "host.reload.loading.builtins"
local calls = require "host.reload.loading.calls"
local data = require "host.filesystem.data"
local locals = require "host.reload.code.locals"
local native = require "host.reload.native"
local physics = require "host.reload.physics.objects"
local scene = require "host.reload.world.scene"
local source = require "host.filesystem.source"

---A file that was run from outside any other, with all that it required: main.lua, or one that play required. The call
---of love.load is a load too.
---@class reload.Load
---@field path string the file's, or "love.load"
---@field isCallback boolean? whether it is the latter
---@field module string? its name, if it was required
---@field environment any
---@field arguments table with `n`
---@field before table<reload.Holder, table> what the game wrote since the load before, as `{ value }` by key
---@field writes table<reload.Holder, table> the same, for what this load wrote
---@field paths table<string, true> the files that it ran
---@field superseded table<string, true> those of them that have run again since, and count no more here

---@class reload.Recording
---@field graph reload.Graph
---@field context reload.Context
---@field journal reload.Journal
---@field recipes table<userdata, reload.Recipe>
---@field built table<reload.Load, reload.Node[]> the lariat objects
---@field names table<any, string>
---@field bodies table<any, function> the functions of coroutines
---@field seeds table<any, string> how each generator was last seeded
---@field ran table<string, true> the dumps of the functions that have been called
---@field hasSeenAllCalls boolean
---@field resources table<userdata, true> those that the journal holds
---@field counts table<string, integer> calls so far in this load, by journal key
---@field made userdata[] the lariat objects of this load
---@field files table[] those that this load has finished
---@field file table? the innermost that is running
local Recording = {}
Recording.__index = Recording

local WEAK_KEYS = { __mode = "k" }

---The one that is loading now, if any.
---@type reload.Recording?
Recording.active = nil

---@param action function
---@return table closer runs it at the end of its scope, error or not
local function defer(action)
  return setmetatable({}, { __close = action })
end

---@param value any
---@return boolean whether it is one of LÖVE's objects, or a function that holds no state
local function isPartOfHost(value)
  if type(value) == "function" then
    return debug.getupvalue(value, 1) == nil and builtins.isHostCode(value)
  end
  local name = calls.typeOf(value)
  return name ~= nil and name ~= "FILE*" and not name:find("^lariat")
end

---@param isLive boolean
---@param given table<any, true> objects of the running game that its files may be handed
---@return reload.Recording
function Recording.new(isLive, given)
  local self = { journal = Journal.new(), seeds = {}, ran = {}, hasSeenAllCalls = true }
  self.built = setmetatable({}, WEAK_KEYS)
  self.recipes, self.bodies = setmetatable({}, WEAK_KEYS), setmetatable({}, WEAK_KEYS)
  self.context = {
    isLive = isLive,
    isHostCode = builtins.isHostCode,
    originalOf = calls.originalOf,
    isGiven = function(value)
      return self.resources[value] or given[value] or builtins.has(value)
        or not self.recipes[value] and isPartOfHost(value)
    end,
    describe = function(value)
      local recipe = self.recipes[value]
      return recipe, recipe and (recipe.kind and physics or scene).describe(recipe) or { body = self.bodies[value] }
    end,
  }
  self.resources, self.names = setmetatable({}, WEAK_KEYS), setmetatable({}, WEAK_KEYS)
  self.graph = Graph.new(self.context)
  for object in pairs(builtins.pristine) do
    self.graph:addRoot(object)
  end
  self.graph:finish()
  return setmetatable(self, Recording)
end

---Resources that the game has released, and that no dry run can use again.
Recording.released = setmetatable({}, WEAK_KEYS)

---Where a call's results belong in the journal.
---@param call reload.Call
---@param line integer
---@param ... any
---@return string key
---@return integer turn
function Recording:placeOf(call, line, ...)
  local seed = call.kind == "sample" and self.seeds[call.isMethod and ... or call.owner] or ""
  local arguments = native.flatSignature(...) or calls.signature({ ... })
  local key = self.file.version:siteOf(line) .. "\0" .. call.name .. arguments .. seed
  self.counts[key] = (self.counts[key] or 0) + 1
  return key, self.counts[key]
end

---@param key string
---@param turn integer
---@param results table
---@return any ... the results
function Recording:note(key, turn, results)
  local first = results[1]
  self.journal:set(key, turn, results)
  if type(first) == "userdata" then
    self.resources[first] = true
    calls.learnType(debug.getmetatable(first))
    if self.context.isLive then
      Journal.holdWeakly(results)
    end
  end
  return table.unpack(results, 1, results.n)
end

---@param call reload.Call
---@param ... any
function Recording:noteSeed(call, ...)
  self.seeds[call.isMethod and ... or call.owner] = calls.signature({ ... })
end

---@param call reload.Call
---@param line integer
---@param object any what the call gave
---@param ... any its arguments
---@return userdata object
function Recording:noteBuilt(call, line, object, ...)
  if not object or self.recipes[object] then
    return object
  end
  local maker, site = call.owner == "love.physics" and physics or scene, self.file.version:siteOf(line)
  self.recipes[object] = maker.newRecipe(object, call, site, ...)
  self.recipes[object].path = self.file.version.path
  if call.verb == "newFixture" then
    local shape = (object --[[@as any]]):getShape()
    self.recipes[shape] = physics.newRecipe(shape, call, site)
    calls.learnType(debug.getmetatable(shape))
  end
  self.made[#self.made + 1] = object
  calls.learnType(debug.getmetatable(object))
  return object
end

---@param call reload.Call
---@param body function
---@return any coroutine
function Recording:makeThread(call, body)
  local thread = call.original(body)
  self.bodies[thread] = body
  return thread
end

---@param call reload.Call
---@param line integer
---@param ... any
---@return any ...
function Recording:answer(call, line, ...)
  local key, turn = self:placeOf(call, line, ...)
  return self:note(key, turn, table.pack(call.original(...)))
end

---tostring, with the addresses that the running game got.
---@param call reload.Call
---@param line integer
---@param ... any
---@return string
function Recording:nameOf(call, line, ...)
  local name = call.original(...)
  if type((...)) ~= "string" and name:find(": 0[x0]%x+$") then -- on Windows an address has no "0x"
    local asked = { name = call.name, kind = "sample", original = function() return name end }
    self.names[...] = self.names[...] or self:answer(asked, line)
    return self.names[...]
  end
  return name
end

---The text of each data file that loading has read, as the running code saw it.
---@type table<string, string>
Recording.texts = {}

---A dry run reads what the running game read, so that a save of the file is an edit like any other.
---@param call reload.Call
---@param ... any
---@return any ...
function Recording:readText(call, ...)
  local _ <close> = defer(function()
    data.filter = nil
  end)
  function data.filter(path, text)
    if self.context.isLive or not Recording.texts[path] then
      Recording.texts[path] = text
    end
    return Recording.texts[path]
  end
  return call.original(...)
end

---Makes the call for real.
---@param call reload.Call
---@param line integer
---@param ... any
---@return any ...
function Recording:handle(call, line, ...)
  if call.kind == "make" or call.kind == "sample" then
    return self:answer(call, line, ...)
  elseif call.kind == "read" then
    return self:readText(call, ...)
  elseif call.kind == "name" then
    return self:nameOf(call, line, ...)
  elseif call.kind == "build" then
    return self:noteBuilt(call, line, call.original(...), ...)
  elseif call.kind == "thread" then
    return self:makeThread(call, ...)
  elseif call.kind == "seed" then
    self:noteSeed(call, ...)
  elseif call.verb == "release" then
    Recording.released[... or call] = true
  elseif call.kind == "scene" and self.recipes[...] then
    scene.amend(self.recipes[...], call, select(2, ...))
  end
  return call.original(...)
end

---Runs a file within the load that is under way.
---@param version reload.Version
---@param environment any
---@param ... any
---@return any ...
function Recording:runFile(version, environment, ...)
  local outer, file = self.file, { version = version }
  self.file = file
  local _ <close> = defer(function()
    self.file = outer
  end)
  file.results = table.pack(version:instantiate(environment)(...))
  self.files[#self.files + 1] = file
  return table.unpack(file.results, 1, file.results.n)
end

---@param versions table<string, reload.Version>
---@param fallback reload.Version names the lines of a love.load that is in none of them
---@param ... any
---@return any ...
function Recording:runCallback(versions, fallback, ...)
  local callback = rawget(love, "load")
  local path = type(callback) == "function" and debug.getinfo(callback, "S").source:sub(2)
  self.file = { version = versions[path] or fallback }
  local _ <close> = defer(function()
    self.file = nil
  end)
  if callback then
    return callback(...)
  end
end

locals.listen(function(holder)
  local file = Recording.active and Recording.active.file
  if file and debug.getinfo(holder, "S").source == "@" .. file.version.path then
    file.holder = holder
  end
end)

---@param writes table<reload.Holder, table>
---@param holder reload.Holder
---@param key any
---@param value any
function Recording.addWrite(writes, holder, key, value)
  writes[holder] = writes[holder] or {}
  writes[holder][key] = { value }
end

---@param load reload.Load
---@return table<reload.Holder, table> writes
function Recording:captureLoad(load)
  local graph, writes, built = self.graph, {}, {}
  builtins.update()
  for _, file in ipairs(self.files) do
    graph:addFile(file.version.path, file.holder, file.results)
    load.paths[file.version.path] = true
  end
  graph:findWrites(function(node, key, value)
    graph:setField(node, key, value)
    Recording.addWrite(writes, node.object, key, value)
  end)
  if load.isCallback then
    graph:refresh()
  end
  graph:finish()
  for i, object in ipairs(self.made) do
    built[i] = graph.nodes[object] or graph:capture(object)
  end
  graph:finish()
  self.built[load], self.files, self.made = built, {}, {}
  return writes
end

---@param load reload.Load
---@param versions table<string, reload.Version>
---@param environment any
---@param ... any
---@return any ...
function Recording:runLoad(load, versions, environment, ...)
  Recording.active, self.counts, self.made, self.files = self, {}, {}, {}
  calls.intercept(function(call, line, ...)
    if not self.file then -- a finalizer's
      return call.original(...)
    end
    return self:handle(call, line, ...)
  end)
  local called = {}
  native.collectCalls(called)
  local _ <close> = defer(function()
    self.hasSeenAllCalls = native.collectCalls(nil) and self.hasSeenAllCalls
    for closure in pairs(called) do
      self.ran[builtins.isHostCode(closure) and "" or string.dump(closure)] = true
    end
    Recording.active = nil
    calls.intercept(nil)
    -- A loop that never ended may have built without end, too.
    local writes = not native.hasRunOut() and self:captureLoad(load) or {}
    load.writes = load.writes or writes
  end)
  if load.isCallback then
    return self:runCallback(versions, versions[source.main] or Version.compile(source.main, ""), ...)
  end
  local results = table.pack(self:runFile(versions[load.path], environment, ...))
  -- As `require` is about to, so that it counts as this load's doing.
  if load.module and (results[1] ~= nil or package.loaded[load.module] == nil) then
    package.loaded[load.module] = results[1] == nil or results[1]
  end
  return table.unpack(results, 1, results.n)
end

return Recording
