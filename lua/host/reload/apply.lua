-- One reload, all or nothing. The old code and the new are each loaded in a dry run; the difference between what they
-- build is the edit, and only that is done to the running game.

local Checkpoint = require "host.reload.loading.checkpoint"
local DryRun = require "host.reload.loading.dry_run"
local Edit = require "host.reload.code.edit"
local Journal = require "host.reload.loading.journal"
local Pairing = require "host.reload.state.pairing"
local PhysicsRebuild = require "host.reload.physics.rebuild"
local Plan = require "host.reload.world.plan"
local Rebuild = require "host.reload.world.rebuild"
local Recording = require "host.reload.loading.recording"
local counterparts = require "host.reload.world.counterparts"
local effects = require "host.reload.state.effects"
local history = require "host.reload.loading.history"
local merge = require "host.reload.state.merge"
local notices = require "host.reload.notices"
local scene = require "host.reload.world.scene"
local undo = require "host.reload.state.undo"

---@alias reload.Outcome { new: reload.DryRun, pairing: reload.Pairing, calls: reload.Difference }

---@param old reload.Recording
---@param new reload.Recording
---@param edit reload.Edit
---@return reload.Pairing
local function pairUp(old, new, edit)
  local before, after = scene.inOrder(old.built, history.loads), scene.inOrder(new.built, history.loads)
  local pairing = Pairing.new(edit)
  local unedited, parts = scene.findUnedited(pairing, before, after), {}
  pairing:fix(unedited)
  pairing:pair({ { old.graph.root, new.graph.root } })
  for _, pair in ipairs(unedited) do
    pairing:follow(pair[1], pair[2], function(...)
      parts[#parts + 1] = { ... }
    end)
  end
  pairing:pair(parts)
  scene.pair(pairing, before, after)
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
      local place, reason = after.message:match("^([^\n]-:%d+): (.*)$")
      warn(place, ("%s does not run a second time past here (%s)"):format(load.path, reason or after.message))
    end
  end
end

---@param old reload.DryRun
---@param edit reload.Edit
---@param warn reload.Warn
---@param retry reload.Retry?
---@return reload.Problem? problem
---@return reload.Outcome? outcome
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
  return history.getLocals(path)[name]
end

---@param edit reload.Edit
---@param replacements table<any, any>
---@param warn reload.Warn
local function swapCode(edit, replacements, warn)
  edit:swapIn(replacements, history.ownObjects(), localOf, warn)
  history.recording.graph:replace(replacements)
end

---Exchanges the texts with those that loading last read.
---@param texts table<string, string>
local function swapTexts(texts)
  for path, text in pairs(texts) do
    texts[path], Recording.texts[path] = Recording.texts[path], text
  end
end

---Makes the changes that can fail, to the worlds and outside Lua. If one does, all are taken back.
---@param old reload.DryRun
---@param outcome reload.Outcome
---@param replacements table<any, any>
---@param warn reload.Warn
---@return reload.Problem? problem
---@return reload.Rebuild? rebuild
---@return reload.PhysicsRebuild physics
local function changeOutside(old, outcome, replacements, warn)
  local new, pairing = outcome.new, outcome.pairing
  findLiveObjects(old)
  counterparts.follow(old.graph, old:getBuilt(), history.recording.graph.nodes)
  undo.pairReturning(pairing)
  merge.findCounterparts(pairing, new.graph)
  local physics, rebuild = PhysicsRebuild.new(old, outcome, warn), nil
  local problem = physics:begin()
  if not problem then
    rebuild = Rebuild.from(Plan.make(old, outcome, warn))
    problem = rebuild:begin(replacements) or effects.perform(outcome.calls.due, old.effects)
    rebuild.transaction:close(not problem)
  end
  physics:close(not problem, replacements)
  return problem, rebuild, physics
end

---@param edit reload.Edit
---@param texts table<string, string>
---@param warn reload.Warn
---@return reload.Problem?
local function mergeEdit(edit, texts, warn)
  history.catchUp()
  local old = DryRun.run(Checkpoint.new())
  history.useVersions(edit.versions, edit.versions)
  swapTexts(texts)
  local problem, outcome = dryRunEdit(old, edit, warn)
  local replacements, rebuild, physics = {}, nil, nil
  if outcome then
    problem, rebuild, physics = changeOutside(old, outcome, replacements, warn)
  end
  if problem or not (outcome and rebuild and physics) then
    history.useVersions(edit.versions, edit.previous)
    swapTexts(texts)
    return problem
  end

  local new, pairing = outcome.new, outcome.pairing
  notices.ofLostCallbacks(old.graph, new.graph, warn)
  notices.ofRemovedCalls(outcome.calls, function(object)
    local node = pairing.newOf[old.graph.nodes[object]]
    return new.resources[object] or node ~= nil and not rebuild.fresh[node]
  end, warn)
  merge.adopt(pairing, new.graph, replacements)
  merge.apply(pairing, history.recording.graph)
  history.adopt(new)
  swapCode(edit, replacements, warn)
  physics:finish()
  local raised = rebuild:finish()
  if raised then
    warn(nil, "a callback failed as the world changed: " .. raised.message)
  end
end

---@param versions table<string, reload.Version> the saved Lua files
---@param texts table<string, string> the saved data files
---@param warn reload.Warn for what does not stop the reload
---@return reload.Problem? problem if there is one, nothing has changed
return function(versions, texts, warn)
  local edit, recording = Edit.new(history.versions, versions), history.recording
  if not recording then
    history.useVersions(versions, versions)
    return nil
  elseif next(texts) or not (recording.hasSeenAllCalls and edit:leavesLoadingAlone(recording.ran)) then
    local problem = mergeEdit(edit, texts, warn)
    if problem then
      return problem
    end
  else
    history.useVersions(versions, versions)
    swapCode(edit, {}, warn)
    history.renameCode(edit)
  end
  undo.countSave()
  notices.ofLevelsBuiltInPlay(versions, history.versions, recording.ran, warn)
end
