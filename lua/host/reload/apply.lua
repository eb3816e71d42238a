-- One reload, all or nothing. The old code and the new are each loaded in a dry run; the difference between what
-- they build is the edit, and only that is done to the running game.

local Edit = require "host.reload.code.edit"
local Graph = require "host.reload.state.graph"
local Journal = require "host.reload.loading.journal"
local Checkpoint = require "host.reload.loading.checkpoint"
local Pairing = require "host.reload.state.pairing"
local Rebuild = require "host.reload.state.rebuild"
local DryRun = require "host.reload.loading.dry_run"
local effects = require "host.reload.state.effects"
local history = require "host.reload.loading.history"
local merge = require "host.reload.state.merge"
local scene = require "host.reload.state.scene"

---@alias reload.Warn fun(message: string)

---@param old reload.Recording
---@param new reload.Recording
---@param edit reload.Edit
---@return reload.Pairing
local function pairUp(old, new, edit)
  local pairing = Pairing.new(edit)
  pairing:pair({ { old.graph.root, new.graph.root } })
  scene.pair(pairing, scene.inOrder(old.built, history.loads), scene.inOrder(new.built, history.loads))
  return pairing
end

---A table of the game's that only one dry run changed is, for the other, as the game has it.
---@param old reload.Graph
---@param new reload.Graph
local function shareRoots(old, new)
  for graph, other in pairs({ [old] = new, [new] = old }) do
    for key in pairs(other.root.fields) do
      if type(key) == "table" then
        graph:addRoot(key.object)
      end
    end
    graph:finish()
  end
end

---What fails in the same way without the edit is not the edit's fault: it needs something that only play provides.
---@param old reload.DryRun
---@param new reload.DryRun
---@param warn reload.Warn
---@return reload.Problem?
local function problemOfEdit(old, new, warn)
  for _, load in ipairs(history.loads) do
    local before, after = old.problems[load], new.problems[load]
    if after and not (before and before.message:gsub(":%d+:", "") == after.message:gsub(":%d+:", "")) then
      return after
    elseif after then
      warn(("%s does not load a second time (%s); F5 applies the rest of it"):format(load.path, after.message))
    end
  end
end

---@param old reload.DryRun
---@param edit reload.Edit
---@param warn reload.Warn
---@param retry reload.Retry?
---@return reload.Problem? problem
---@return { new: reload.DryRun, pairing: reload.Pairing, calls: reload.Difference }? outcome
local function dryRunEdit(old, edit, warn, retry)
  local new = DryRun.run(old.checkpoint, old, retry)
  local problem = problemOfEdit(old, new, warn)
  if problem then
    return problem
  end
  shareRoots(old.graph, new.graph)
  local pairing = pairUp(old, new, edit)
  local difference = effects.compare(old.effects, new.effects, function(object)
    local node = pairing.oldOf[new.graph.nodes[object]]
    return node and node.object or object
  end)
  local corrections = not retry and Journal.reassign(old.journal, new.journal) or nil
  if corrections or not retry and next(difference.outdated) then
    return dryRunEdit(old, edit, warn, { remade = difference.outdated, corrections = corrections })
  end
  return nil, { new = new, pairing = pairing, calls = difference }
end

---Tells the baseline's nodes which objects of the running game they stand for.
---@param old reload.DryRun
local function findLiveObjects(old)
  local pairing = pairUp(history.recording, old, Edit.new({}, {}))
  for node, twin in pairs(pairing.newOf) do
    twin.live = node.live
  end
end

---@param path string
---@param name string
---@return function? cell
local function localOf(path, name)
  local file = history.recording.graph.root.fields[path]
  return file and Graph.liveOf(file.fields[name])
end

---@param edit reload.Edit
---@param replacements table<any, any>
---@param warn reload.Warn
local function swapCode(edit, replacements, warn)
  edit:swapIn(replacements, history.ownObjects(), localOf, warn)
  history.recording.graph:replace(replacements)
end

---A library such as hump.gamestate wraps the callbacks in love.load, and hears nothing more from one that is replaced.
---@param old reload.Graph
---@param new reload.Graph
---@param warn reload.Warn
local function warnOfLostCallbacks(old, new, warn)
  local before = old.root.fields[Graph.wrap(love)].fields
  for name, field in next, new.root.fields[Graph.wrap(love)].fields do
    if before[name] == nil and Graph.isNode(field) and type(rawget(love, name)) == "function" then
      warn(("the new love.%s replaces one that was set in play; F5 lets a library wrap it again"):format(name))
    end
  end
end

---@param edit reload.Edit
---@param warn reload.Warn
---@return reload.Problem?
local function mergeEdit(edit, warn)
  history.catchUp()
  local old = DryRun.run(Checkpoint.new())
  history.useVersions(edit.versions, edit.versions)
  local problem, outcome = dryRunEdit(old, edit, warn)
  problem = problem or outcome and effects.perform(outcome.calls.due, old.effects)
  if problem or not outcome then
    history.useVersions(edit.versions, edit.previous)
    return problem
  end

  local new, pairing, replacements = outcome.new, outcome.pairing, {}
  local rebuild = Rebuild.new(pairing, scene.inOrder(old.built, history.loads), scene.inOrder(new.built, history.loads))
  findLiveObjects(old)
  merge.findCounterparts(pairing, new.graph)
  rebuild:addObjects(replacements)
  merge.adopt(pairing, new.graph, replacements)
  warnOfLostCallbacks(old.graph, new.graph, warn)
  merge.apply(pairing, history.recording.graph)
  history.adopt(new)
  swapCode(edit, replacements, warn)
  rebuild:finish(new.effects, outcome.calls, warn)
end

---@param versions table<string, reload.Version> the saved files
---@param warn reload.Warn for what does not stop the reload
---@return reload.Problem? problem if there is one, nothing has changed
return function(versions, warn)
  local edit, recording = Edit.new(history.versions, versions), history.recording
  if recording and not (recording.hasSeenAllCalls and edit:leavesLoadingAlone(recording.ran)) then
    return mergeEdit(edit, warn)
  end
  history.useVersions(versions, versions)
  if recording then
    swapCode(edit, {}, warn)
    history.renameCode(edit)
  end
end
