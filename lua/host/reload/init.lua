-- Hot reload: keeps track of the game's files, and applies each save. docs/hot-reload.md has the rules.

local Recording = require "host.reload.loading.recording"
local Version = require "host.reload.code.version"
local Watcher = require "host.reload.watcher"
local apply = require "host.reload.apply"
local assets = require "host.assets"
local data = require "host.filesystem.data"
local files = require "host.filesystem.native"
local history = require "host.reload.loading.history"
local native = require "host.reload.native"
local placeInGame = require "host.reload.place"
local source = require "host.filesystem.source"
local system = require "host.system.native"

local reload = {}

local POLL_SECONDS = 0.025

local scripts, others = Watcher.new(), Watcher.new()
local nextPoll = 0

---The key that applies any edit at all.
reload.restartKey = "F5"

---What the latest save could not apply, each with its file and line.
---@type string[]
reload.notices = {}

---Where the game first read each file, or false if that was not in its code.
---@type table<string, string|false>
local readAt = {}

---The files that the latest problem names. One may be missing, and its arrival the fix.
local mentioned = Watcher.new()

---The saves that have not been applied, by path.
---@type table<string, string>
local pending = {}

---Why not: under "scripts", and under the path of each other file.
---@type table<string, string?>
local problems = {}

---Files to read at the next poll, saved or not.
---@type table<string, any>
local suspects = {}

---The workbench's hook, which may run another text than the saved one.
---@param _ string the path
---@param text string
---@return string
function reload.rewrite(_, text)
  return text
end

---@param message string
local function tell(message)
  io.stderr:write("lariat: ", message, "\n")
end

---Files in the save folder are the game's own writing, and those in an archive do not change.
---@param path string within the game
---@return string? location on the machine, if the file is one to watch
function reload.locate(path)
  local location = source.path .. "/" .. path
  return files.getRealDirectory(path) == source.path and native.stamp(location) and location or nil
end

---@param path string
local function watchOther(path)
  if readAt[path] == nil then
    readAt[path] = placeInGame() or false
    local location = reload.locate(path)
    if location then
      others:add(path, location)
    end
  end
end
data.onOpen = watchOther

---@param path string
---@return string? text of the version that is running
function reload.textOf(path)
  return history.versions[path] and history.versions[path].text
end

---@param path string of a Lua file that is being watched
---@return string location on the machine
function reload.locationOf(path)
  return scripts.files[path].location
end

---Compiles a file, and watches it from now on.
---@param path string as errors will name it
---@param location string? on the machine; nil for a file that is not to be watched
---@param text string
---@param module string? its name, if it is being required
---@return function? chunk
---@return string? problem
function reload.compile(path, location, text, module)
  text = location and text ~= "" and reload.rewrite(path, text) or text
  local running = location and history.versions[path]
  local isDryRun = Recording.active and Recording.active ~= history.recording
  if not (running and (isDryRun or text == running.text or text == pending[path] or text == "")) then
    local version, problem = Version.compile(path, text)
    if location then
      scripts:add(path, location)
      others.files[path] = nil
    end
    if not version then
      return nil, problem
    elseif running or not location then
      return version:instantiate(_G)
    end
    history.versions[path] = version
  end
  return history.chunkOf(path, module)
end

---@param problem string? nil once it is over
function reload.watchForFix(problem)
  mentioned = Watcher.new()
  for path in (problem or ""):gmatch("[^%s'\"]+%.%w+") do
    if not scripts.files[path] then
      mentioned:add(path, source.path .. "/" .. path)
    end
  end
end

---@param place string?
---@param reason string
---@return string
local function wordNotice(place, reason)
  return ("%s%s; %s applies it"):format(place and place .. ": " or "", reason, reload.restartKey)
end

---@param notices table<string, true>
local function showNotices(notices)
  reload.notices = {}
  for notice in pairs(notices) do
    table.insert(reload.notices, notice)
  end
  table.sort(reload.notices)
  for _, notice in ipairs(reload.notices) do
    tell(notice)
  end
end

---@param sources table<string, string> Lua files
---@param texts table<string, string>? data files
---@return string? problem
local function applyTexts(sources, texts)
  local versions, notices = {}, {}
  local function warn(place, reason)
    notices[wordNotice(place, reason)] = true
  end
  for path, text in pairs(sources) do
    local version, problem = Version.compile(path, text)
    if not version then
      return problem
    end
    versions[path] = version
  end
  local problem = apply(versions, texts or {}, warn)
  if problem then
    return problem.needsRestart and wordNotice(nil, problem.message) or problem.message
  end
  for path in pairs(sources) do
    pending[path] = nil
  end
  local line = versions["conf.lua"] and next(versions["conf.lua"].editedLines)
  if versions["conf.lua"] then
    warn("conf.lua:" .. (line or 1), "love.conf runs only at the start")
  end
  showNotices(notices)
end

---Applies all that is pending or, failing that, what was just saved: one broken file must not hold up the others.
---@param saved table<string, string>
---@param reloaded string[] gains the paths
local function applySaves(saved, reloaded)
  local waiting, hasOlder = {}, false
  for path, text in pairs(pending) do
    waiting[path], hasOlder = text, hasOlder or not saved[path]
  end
  problems.scripts = next(waiting) and applyTexts(waiting) or nil
  reload.watchForFix(problems.scripts)
  if problems.scripts then
    tell("not reloaded: " .. problems.scripts)
    if hasOlder and next(saved) then
      applyTexts(saved)
    end
  end
  for path in pairs(waiting) do
    reloaded[#reloaded + 1] = not pending[path] and path or nil
  end
end

---@return table<string, string> saved the new texts
---@return boolean wasSaved whether any file was, changed or not
local function pollScripts()
  local saved, wasSaved, found = {}, false, scripts:poll()
  for path in pairs(suspects) do
    found[path], suspects[path] = found[path] or false, nil
  end
  for path, isSure in pairs(found) do
    local text = scripts:read(path)
    text = text and reload.rewrite(path, text)
    if text and (isSure or text ~= (pending[path] or reload.textOf(path) or text)) then
      pending[path] = text ~= reload.textOf(path) and text or nil
      saved[path], wasSaved = pending[path], true
    end
  end
  for _, isSure in pairs(mentioned:poll()) do
    wasSaved = wasSaved or isSure
  end
  return saved, wasSaved
end

---@param path string
---@param text string
---@return string? problem
local function applyFile(path, text)
  local ok, problem = pcall(assets.reload, path)
  if not ok then
    return path .. ": " .. tostring(problem):gsub("^lua/host/.-:%d+: ", "")
  elseif Recording.texts[path] then
    return text ~= Recording.texts[path] and applyTexts({}, { [path] = text }) or nil
  elseif not assets.paths[path] then
    showNotices({ [wordNotice(readAt[path] or nil, ("what was read from %s stays as it was"):format(path))] = true })
  end
end

---Images, shaders, fonts, sounds and data.
---@param reloaded string[] gains the paths
local function pollOthers(reloaded)
  for path, isSure in pairs(others:poll()) do
    local text = isSure and others:read(path)
    if text then
      problems[path] = applyFile(path, text)
      reloaded[#reloaded + 1] = not problems[path] and path or nil
      if problems[path] then
        tell("not reloaded: " .. problems[path])
      end
    end
  end
end

---@return string? problem why the latest saves are not running
function reload.getProblem()
  return problems.scripts or select(2, next(problems))
end

---Applies whatever has been saved. It is cheap enough to call each frame.
---@return string[]? paths those reloaded, if there has been a good save; there are none if it changed nothing
function reload.poll()
  if system.getTime() < nextPoll then
    return nil
  end
  nextPoll = system.getTime() + POLL_SECONDS
  local reloaded, saved, wasSaved = {}, pollScripts()
  if wasSaved then
    applySaves(saved, reloaded)
  end
  pollOthers(reloaded)
  table.sort(reloaded)
  return (#reloaded > 0 or wasSaved and not problems.scripts) and reloaded or nil
end

---Call when `rewrite` would give these files another text.
---@param paths table<string, any>? all, by default
function reload.recheck(paths)
  for path in pairs(paths or scripts.files) do
    suspects[path], nextPoll = true, 0
  end
end

---Makes an edit again, for the workbench on its way back to a frame.
---@param texts table<string, string>
---@return string[] paths
function reload.applyEarlier(texts)
  local paths = {}
  for path in pairs(applyTexts(texts) and {} or texts) do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  return paths
end

---For a game that never started, and so has no state to keep.
---@return boolean
function reload.wasAnythingSaved()
  return (select(2, pollScripts()))
end

return reload
