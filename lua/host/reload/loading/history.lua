-- The loads that the running game has made, in order, and the version of each file that it runs.

local Recording = require "host.reload.loading.recording"
local builtins = require "host.reload.loading.builtins"
local calls = require "host.reload.loading.calls"
local counterparts = require "host.reload.world.counterparts"
local system = require "host.system.native"
local threads = require "host.luajit.threads"

local history = {}

---In seconds.
history.longestLoad = 0

---@type reload.Load[]
history.loads = {}

---@type table<string, reload.Version>
history.versions = {}

---The running game's; there is one once a file has loaded.
---@type reload.Recording
history.recording = nil

---What the game has written since the last load, to the tables and variables that loads built.
local written = {}

function history.catchUp()
  history.recording.graph:findWrites(function(node, key, value)
    Recording.addWrite(written, node.object, key, value)
  end)
end

---@param earlier table<reload.Holder, table>
---@param later table<reload.Holder, table> gains the writes that it does not override
local function inherit(earlier, later)
  for holder, values in pairs(earlier) do
    for key, value in pairs(values) do
      if not (later[holder] and later[holder][key]) then
        Recording.addWrite(later, holder, key, value[1])
      end
    end
  end
end

---@param earlier reload.Load
---@param later reload.Load
---@return boolean
local function ranMoreFiles(earlier, later)
  for path in pairs(earlier.paths) do
    if not later.paths[path] then
      return true
    end
  end
  return false
end

---A file that is run again, as a level is, counts once: its earlier run becomes part of what the game did. That run
---stays a load if it was the one to require a module, which no later run loads again.
---@param load reload.Load
local function append(load)
  table.insert(history.loads, load)
  for i = #history.loads - 1, 1, -1 do
    local earlier = history.loads[i]
    if earlier.isCallback or earlier.path == load.path and ranMoreFiles(earlier, load) then
      earlier.superseded[load.path] = earlier.paths[load.path]
    elseif earlier.path == load.path then
      table.remove(history.loads, i)
      inherit(earlier.writes or {}, history.loads[i].before)
      inherit(earlier.before, history.loads[i].before)
    end
  end
end

---@param load table the start of a reload.Load
---@param ... any
---@return any ...
local function record(load, ...)
  if not history.recording then
    counterparts.watchDestruction()
    builtins.remember()
    calls.learnFunctions()
    history.recording = Recording.new(true, {})
  elseif builtins.updateLove() then
    calls.learnFunctions()
  end
  history.catchUp()
  load.arguments, load.paths, load.superseded = table.pack(...), {}, {}
  local started = system.getTime()
  local results = table.pack(history.recording:runLoad(load, history.versions, load.environment, ...))
  history.longestLoad = math.max(history.longestLoad, system.getTime() - started)
  load.before, written = written, {}
  append(load)
  return table.unpack(results, 1, results.n)
end

---@param path string
---@param module string?
---@param environment any
---@param ... any
---@return any ...
local function run(path, module, environment, ...)
  if Recording.active then
    return Recording.active:runFile(history.versions[path], environment, ...)
  elseif coroutine.isyieldable() and threads.runningCoroutine() then
    -- A script that may yield, such as a cutscene, is play rather than loading.
    return history.versions[path]:instantiate(environment)(...)
  end
  return record({ path = path, module = module, environment = environment }, ...)
end

---Makes the first call of love.load a load, whichever love.run makes it. A game without one may gain one in an edit.
---@return table closer takes the hook off
function history.followLoveLoad()
  local callback = rawget(love, "load")
  local function hook(...)
    rawset(love, "load", callback)
    if coroutine.isyieldable() and threads.runningCoroutine() then
      return callback(...)
    end
    return record({ path = "love.load", isCallback = true }, ...)
  end
  if history.recording and callback then
    rawset(love, "load", hook)
  elseif history.recording then
    hook(love.arg.parseGameArguments(), rawget(_G, "arg"))
  end
  return setmetatable({}, {
    __close = function()
      if rawget(love, "load") == hook then
        rawset(love, "load", callback)
      end
    end,
  })
end

---A chunk that runs whichever version of the file is current, for the game or for a dry run.
---@param path string
---@param module string?
---@return function
function history.chunkOf(path, module)
  -- setfenv looks for an upvalue of this name.
  local _ENV = _G
  return function(...)
    return run(path, module, _ENV, ...)
  end
end

---@param path string
---@return table<string, function> cells the file's locals, by name
function history.getLocals(path)
  local cells, file = {}, history.recording and history.recording.graph.root.fields[path]
  for name, field in pairs(file and file.fields or {}) do
    cells[name] = type(field) == "table" and field.kind == "cell" and field.live or nil
  end
  return cells
end

---@param paths table<string, any>
---@param versions table<string, reload.Version>
function history.useVersions(paths, versions)
  for path in pairs(paths) do
    history.versions[path] = versions[path]
  end
end

---@return table<any, true> objects those that only describe the game, which a search of its state may skip
function history.ownObjects()
  local recording, objects = history.recording, { [calls.originalOf] = true }
  local own = { recording.graph, recording.built, recording.journal, history.versions }
  for _, object in ipairs(table.move(counterparts.ownTables, 1, #counterparts.ownTables, #own + 1, own)) do
    objects[object] = true
  end
  return objects
end

---@param edit reload.Edit one that changes nothing that ran
function history.renameCode(edit)
  local ran = {}
  for dump in pairs(history.recording.ran) do
    ran[edit:renamed(dump)] = true
  end
  history.recording.ran = ran
end

---From now on the game counts as having been loaded the way that this dry run was.
---@param dryRun reload.Recording
function history.adopt(dryRun)
  local recording = history.recording
  dryRun.journal:goLive()
  dryRun.graph:goLive(recording.context)
  recording.graph, recording.journal, recording.built = dryRun.graph, dryRun.journal, dryRun.built
  recording.ran, recording.hasSeenAllCalls = dryRun.ran, dryRun.hasSeenAllCalls
end

return history
