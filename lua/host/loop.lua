-- Runs the game: its start, then frame after frame, with saves applied in between. An error pauses it.

local endless = require "host.love.endless"
local failure = require "host.failure"
local files = require "host.filesystem.data"
local history = require "host.reload.loading.history"
local native = require "host.reload.native"
local options = require "host.options"
local platform = require "host.platform"
local protect = require "host.reload.protect"
local reload = require "host.reload"
local save = require "host.filesystem.save"
local screen = require "host.reload.screen"
local source = require "host.filesystem.source"
local system = require "host.system.native"

local loop = {}

---Frames run so far, across restarts.
loop.frameCount = 0

---The tools, under --workbench.
---@type table?
loop.workbench = nil

local STUCK_FRAME_SECONDS, STUCK_START_SECONDS = 5, 20

---The function that love.run returned. It is kept where a reload will find it.
---@type function?
local frame

---Shows the screen, and ends no frame of the game's.
---@type function
local present

local wantsRestart = false

---@param name string
---@param key any
---@param isRepeat any
local function watchForRestart(name, key, _, isRepeat)
  wantsRestart = wantsRestart or name == "keypressed" and key == "f5" and not isRepeat
end

---@param isBroken boolean? whether the game is on its error screen
---@return boolean isReloaded
---@return reload.Problem? problem to pause on
local function applySaves(isBroken)
  local ok, paths = xpcall((loop.workbench or reload).poll, debug.traceback, isBroken)
  if not ok then
    return true, { message = "The reload went wrong, and F5 may be needed: " .. tostring(paths) }
  end
  if not options.headless then
    screen.banner, screen.notices = reload.getProblem(), reload.notices
  end
  local callback = paths and #paths > 0 and rawget(love, "reloaded")
  return paths ~= nil, callback and protect(STUCK_FRAME_SECONDS, callback, paths) or nil
end

---@param report string
---@return any status if the user has asked to leave
local function handlePausedEvents(report)
  for name, key, scancode, isRepeat in require("host.input.event").pollPaused() do
    watchForRestart(name, key, scancode, isRepeat)
    if name == "quit" or name == "keypressed" and key == "escape" then
      return 1
    elseif name == "keypressed" and key == "c" then
      pcall(system.setClipboardText, report)
    end
  end
  return (wantsRestart or loop.workbench and loop.workbench.wantsRestart()) and "restart"
end

local hasCaptureFolder = false

---Call after each frame that was shown.
local function captureFrame()
  if not options.capture then
    return
  elseif not hasCaptureFolder then
    hasCaptureFolder = true
    save.makeFolder(source.resolve(options.capture))
  end
  local path = ("%s/%06d.png"):format(options.capture, loop.frameCount)
  local ok, problem = pcall(require("host.graphics").screenshot, path)
  if not ok then
    failure.raise("cannot capture to '%s' (%s). Name a folder that can be written", options.capture, problem)
  end
end

---Shows the error until there is a good save.
---@param problem reload.Problem
---@return any status if the game is not to go on
local function pause(problem)
  local report = problem.traceback and problem.message .. "\n" .. problem.traceback or problem.message
  if options.headless then
    error(report, 0)
  end
  reload.watchForFix(problem.message)
  io.stderr:write("lariat: ", report, "\n")
  screen.recover()
  local path = problem.message:match("^([^\n]-):%d+: ")
  local text = path and (reload.textOf(path) or files.read(path))
  local drawTools = loop.workbench and frame and loop.workbench.draw
  while true do
    screen.showError(problem, text, frame and "Save a fix to go on" or "Save a fix to start again", drawTools)
    captureFrame()
    system.sleep(0.02)
    local status = handlePausedEvents(report) or loop.frameCount == options.frames and 1
    loop.frameCount = loop.frameCount + (status and 0 or 1)
    if status then
      return status
    elseif not frame and reload.wasAnythingSaved() then
      if loop.workbench then
        loop.workbench.replayOnNewCode()
      end
      return "restart"
    elseif frame then
      local isReloaded, laterProblem = applySaves(true)
      if isReloaded then
        return laterProblem and pause(laterProblem)
      end
    end
  end
end

---@return any status if the game is to stop
local function step()
  local _, problem = applySaves()
  local status
  if loop.workbench and not problem then
    problem, status = protect(STUCK_FRAME_SECONDS, loop.workbench.turn, frame, present)
  elseif not problem then
    problem, status = protect(STUCK_FRAME_SECONDS, frame --[[@as function]])
  end
  return problem and pause(problem) or status or wantsRestart and "restart"
end

---Waiting for the user, at a message box or while the window is dragged, is not being stuck.
---@param module table
---@param name string
local function excuseWaitsIn(module, name)
  local waiting = module[name]
  local function finish(started, ...)
    if system.getTime() - started > 1 then
      native.renew()
    end
    return ...
  end
  module[name] = function(...)
    return finish(system.getTime(), waiting(...))
  end
end

---A loop of the game's own that shows something, such as a dialog's, is not stuck. Headless, nobody can end it.
local function followPresent()
  present = love.graphics.present
  rawset(love.graphics, "present", function()
    if loop.workbench then
      loop.workbench.present(present)
    else
      present()
    end
    if not options.headless then
      native.renew()
    end
    endless.endFrame()
  end)
end

---Call once the window is open.
---@param main function the game's main.lua
---@return any frame what love.run returns
function loop.load(main)
  local defaultRun = require "host.love.run"
  followPresent()
  main()
  local _ <close> = history.followLoveLoad()
  if love.run == defaultRun then
    return love.run()
  end
  return endless.run(STUCK_START_SECONDS)
end

---@param start fun(): function? loads the game and returns its frame
---@return any status an exit status or "restart"
function loop.run(start)
  require("host.input.event").watch(watchForRestart)
  excuseWaitsIn(love.event, "pump")
  excuseWaitsIn(love.event, "wait")
  excuseWaitsIn(love.window, "showMessageBox")
  local problem
  problem, frame = protect(STUCK_START_SECONDS, start)
  if problem then
    return pause(problem)
  end
  while type(frame) == "function" and loop.frameCount ~= options.frames do
    -- The frames that the workbench winds through have been counted once, and are not shown.
    local isShown = not (loop.workbench and loop.workbench.isCatchingUp())
    loop.frameCount = loop.frameCount + (isShown and 1 or 0)
    local status = step()
    if isShown and (not status or status == "restart") then
      captureFrame()
    end
    if status then
      return status
    elseif isShown then
      platform.endFrame()
    end
  end
  return 0
end

return loop
