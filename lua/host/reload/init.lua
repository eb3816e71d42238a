-- Hot reload: keeps track of the game's files, and applies each save. docs/hot-reload.md has the rules.

local Recording = require "host.reload.loading.recording"
local Version = require "host.reload.code.version"
local Watcher = require "host.reload.watcher"
local apply = require "host.reload.apply"
local files = require "host.filesystem.native"
local history = require "host.reload.loading.history"
local native = require "host.reload.native"
local source = require "host.filesystem.source"
local system = require "host.system.native"

local reload = {}

local POLL_SECONDS = 0.025

local scripts, images = Watcher.new(), Watcher.new()
local nextPoll = 0

---The files that the latest problem names. One may be missing, and its arrival the fix.
local mentioned = Watcher.new()

---The saves that have not been applied, by path.
---@type table<string, string>
local pending = {}

---Why not: under "scripts", and under the path of each image.
---@type table<string, string?>
local problems = {}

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
---@return string? text of the version that is running
function reload.textOf(path)
  return history.versions[path] and history.versions[path].text
end

---Compiles a file, and watches it from now on.
---@param path string as errors will name it
---@param location string? on the machine; nil for a file that is not to be watched
---@param text string
---@param module string? its name, if it is being required
---@return function? chunk
---@return string? problem
function reload.compile(path, location, text, module)
  local running = location and history.versions[path]
  local isDryRun = Recording.active and Recording.active ~= history.recording
  if not (running and (isDryRun or text == running.text or text == pending[path] or text == "")) then
    local version, problem = Version.compile(path, text)
    if location then
      scripts:add(path, location)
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

---@param texts table<string, string>
---@return string? problem
local function applyTexts(texts)
  local versions, warnings = {}, {}
  for path, text in pairs(texts) do
    local version, problem = Version.compile(path, text)
    if not version then
      return problem
    end
    versions[path] = version
  end
  local problem = apply(versions, function(warning)
    warnings[warning] = true
  end)
  if problem then
    return problem.message
  end
  for path in pairs(texts) do
    pending[path] = nil
  end
  for warning in pairs(warnings) do
    tell(warning)
  end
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
  if waiting["conf.lua"] and not pending["conf.lua"] then
    tell("love.conf runs only at the start; F5 applies it")
  end
end

---@return table<string, string> saved the new texts
---@return boolean wasSaved whether any file was, changed or not
local function pollScripts()
  local saved, wasSaved = {}, false
  for path, isSure in pairs(scripts:poll()) do
    local text = scripts:read(path)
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

---@param reloaded string[] gains the paths
local function pollImages(reloaded)
  local graphics = package.loaded["host.graphics"]
  for _, path in ipairs(graphics and graphics.imagePaths() or {}) do
    local location = not images.files[path] and reload.locate(path)
    if location then
      images:add(path, location)
    end
  end
  for path, isSure in pairs(images:poll()) do
    if isSure and images:read(path) then
      local ok, problem = pcall(graphics.reloadImage, path)
      problems[path] = not ok and path .. ": " .. tostring(problem):gsub("^lua/host/.-:%d+: ", "") or nil
      reloaded[#reloaded + 1] = ok and path or nil
      if not ok then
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
  pollImages(reloaded)
  table.sort(reloaded)
  return (#reloaded > 0 or wasSaved and not problems.scripts) and reloaded or nil
end

---For a game that never started, and so has no state to keep.
---@return boolean
function reload.wasAnythingSaved()
  return (select(2, pollScripts()))
end

return reload
