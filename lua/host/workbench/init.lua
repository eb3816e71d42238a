-- The tools of --workbench, and where they meet the loop. docs/workbench.md describes them.

local capture = require "host.workbench.capture"
local console = require "host.workbench.console"
local event = require "host.input.event"
local input = require "host.workbench.input"
local inspector = require "host.workbench.inspector"
local options = require "host.options"
local reload = require "host.reload"
local still = require "host.workbench.still"
local time = require "host.workbench.time"
local timebar = require "host.workbench.timebar"
local timeline = require "host.replay.timeline"
local tuning = require "host.workbench.tuning"
local ui = require "host.workbench.ui"

local workbench = {}

---A shifted step, in frames.
local LEAP = 60

---Which panels are open.
local shown = {}

---@param name string
---@return function
local function toggling(name)
  return function()
    shown[name] = not shown[name] or nil
  end
end

local function toggleInspector()
  toggling("inspector")()
  still.forget() -- the camera is found by watching the game draw
end

---@param direction integer
---@return function
local function stepping(direction)
  return function()
    time.step(direction * (input.isShifted() and LEAP or 1))
  end
end

---@class workbench.Control
---@field key string
---@field help string
---@field action function? none for the keys that the host has anyway
---@field repeats boolean?

---@type workbench.Control[]
local CONTROLS = {
  { key = "f1", help = "these controls, and the time bar", action = toggling("help") },
  { key = "f2", help = "tune the numbers", action = toggling("tuning") },
  { key = "f3", help = "frame times" },
  { key = "f4", help = "inspect: click a rope, body or obstacle", action = toggleInspector },
  { key = "f5", help = "restart" },
  { key = "f6", help = "restart, and play your input up to now", action = time.replayOnNewCode },
  { key = "f7", help = "a frame back; with Shift, 60", action = stepping(-1), repeats = true },
  { key = "f8", help = "pause, or play on", action = time.togglePause },
  { key = "f9", help = "a frame on; with Shift, 60", action = stepping(1), repeats = true },
  { key = "f10", help = "slow motion", action = time.cycleSpeed },
  { key = "f11", help = "save the play so far as a replay", action = capture.saveReplay },
  { key = "f12", help = "save a screenshot", action = capture.askForScreenshot },
  { key = "`", help = "Lua console", action = toggling("console") },
}

---@param name string
---@param ... any
---@return boolean isTaken whether the event is kept from the game
local function route(name, ...)
  if name == "keypressed" then
    local key, scancode, isRepeat = ...
    for _, control in ipairs(CONTROLS) do
      if control.action and (control.key == key or control.key == scancode) then
        if control.repeats or not isRepeat then
          control.action()
        end
        console.skipsText = control.key == "`"
        return true
      elseif control.key == key then
        return false
      end
    end
    console.skipsText = false
    if shown.console then
      shown.console = key ~= "escape" or nil
      console.press(key)
      return true
    end
    return key == "escape" and time.stopWinding()
  elseif name == "textinput" or name == "textedited" then
    if name == "textinput" and shown.console and not console.skipsText then
      console.type(...)
    end
    return shown.console or console.skipsText
  end
  return ui.handle(name, ...) or name == "mousepressed" and shown.inspector and inspector.click(...) or false
end

---Draws the open tools over whatever is on the screen.
function workbench.draw()
  local hasBar = shown.help or time.isAltered()
  console.setActive(shown.console or false)
  if not (next(shown) or hasBar or ui.hasMessage()) then
    return ui.clear()
  end
  ui.frame(function(width, height)
    if shown.inspector then
      inspector.drawWorlds()
    end
    height = hasBar and timebar.draw(width, height) or height
    height = shown.console and console.draw(width, height) or height
    if shown.inspector then
      inspector.drawPanel(height)
    end
    width = shown.tuning and tuning.draw(width, height) or width
    if shown.help then
      timebar.drawHelp(CONTROLS, width, height)
    end
  end)
end

---Stands between the game and love.graphics.present.
---@param present function
function workbench.present(present)
  if timeline.target then
    return
  end
  inspector.endFrame()
  capture.takeScreenshot()
  if time.isHolding() then
    still.keep()
  end
  workbench.draw()
  present()
end

---Applies what is due between two frames: what was done here before going back, a console line, a slider or a save.
---@param isBroken boolean? whether the game is on its error screen
---@return string[]? paths as reload.poll gives them
function workbench.poll(isBroken)
  time.isBroken = isBroken
  if timeline.hasAction() then
    local action = timeline.takeAction()
    still.forget()
    return action.texts and reload.applyEarlier(action.texts) or console.run(action.command, true)
  elseif timeline.target and timeline.position < timeline.target and not isBroken then
    return nil
  elseif timeline.target then
    time.arrive()
  end
  local command = console.takeCommand()
  if command then
    console.run(command)
    timeline.addAction({ command = command })
  end
  tuning.update()
  local paths, texts = reload.poll(), {}
  for _, path in ipairs(paths or {}) do
    texts[path] = reload.textOf(path)
  end
  if next(texts) then
    timeline.addAction({ texts = texts })
  end
  if paths or command then
    still.forget()
  end
  return paths
end

---Shows the game as it stands, for one turn of the loop.
---@param present function
local function hold(present)
  input.collectWhileHeld()
  if not timeline.target then
    local _ <close> = shown.inspector and still.isStale() and inspector.watchFrame(true) or nil
    still.draw()
    inspector.endFrame()
    capture.takeScreenshot()
  end
  workbench.draw()
  present()
  time.keepPace()
end

---One turn of the loop: runs the game's frame if it is due.
---@param frame function
---@param present function shows the screen, and ends no frame
---@return any status
function workbench.turn(frame, present)
  local status
  if timeline.hasAction() then
    return nil
  elseif timeline.target then
    status = timeline.position < timeline.target and frame()
    time.showProgressIfDue(function()
      ui.frame(timebar.drawBackdrop)
      hold(present)
    end)
  elseif time.takeTurn() then
    local _ <close> = shown.inspector and inspector.watchFrame(false) or nil
    still.forget()
    status = frame()
    inspector.sample()
  else
    hold(present)
  end
  return status or time.wantsRestart() and "restart"
end

---@return boolean whether the next turn only repeats what has been
function workbench.isCatchingUp()
  return timeline.target ~= nil or timeline.hasAction()
end

workbench.wantsRestart, workbench.replayOnNewCode = time.wantsRestart, time.replayOnNewCode

---@return table
function workbench.getHandover()
  return {
    shown = shown,
    time = time.getHandover(),
    console = console.getHandover(),
    tuning = tuning.getHandover(),
    modifiers = input.modifiers,
  }
end

---Going back runs each file as it was at the time, and otherwise it runs with the sliders' values.
---@param path string
---@param text string
---@return string
local function rewrite(path, text)
  local sources = timeline.tape.sources
  text = tuning.rewrite(path, text)
  sources[path] = sources[path] or text
  return timeline.target and (reload.textOf(path) or sources[path]) or text
end

---Call before any of the game's files load.
---@param handover table? if this is a restart
function workbench.open(handover)
  if handover then
    shown, input.modifiers = handover.shown, handover.modifiers
    time.resume(handover.time)
    console.resume(handover.console)
    tuning.resume(handover.tuning)
  elseif not options.headless then
    ui.say("Workbench: F1 shows the controls")
  end
  input.route = route
  event.setSource(input.collect)
  reload.restartKey, reload.rewrite = "F6", rewrite
end

return workbench
