-- The browser. The page of player.js stands in for the window, waiting becomes yielding, and what a page cannot do
-- raises an error.

local callPage = require("host.platform.native").callPage
local check = require "host.check"
local options = require "host.options"
local system = require "host.system.native"
local threads = require "host.luajit.threads"

local web = {}

local REFUSED = {
  mouse = "setPosition setX setY",
  system = "getClipboardText",
  window = "close maximize minimize requestAttention restore setDisplaySleepEnabled setPosition",
}

local GLSL_HEADER = "#version 300 es\nprecision highp float; precision highp int; precision highp sampler2D;"

---A display's frame. The wait for one already covers a shorter sleep.
local FRAME_SECONDS = 1 / 60

---What love.graphics reports on the desktop, and WebGL 2 lacks.
local WIDE_FORMATS = "r16 rg16 rgba16"
local LACKING = { getSupported = "clampzero", getImageFormats = WIDE_FORMATS, getCanvasFormats = WIDE_FORMATS }

local hasWaitedInFrame, hasWaitedSinceSleep = false, false

---Whether the page may be showing an error, perhaps from before a restart.
local hasProblem = true

---@type string|false the kind
local isFullscreen = false

---@param what string
local function refuse(what)
  check.raise("%s cannot work in a browser", what)
end

---Not from inside a coroutine, nor through C code such as `require`.
---@return boolean
local function canWait()
  return select(2, threads.running()) and coroutine.isyieldable()
end

---Returns to the browser until its next animation frame.
local function waitForFrame()
  if canWait() then
    hasWaitedInFrame, hasWaitedSinceSleep = true, true
    coroutine.yield()
  end
end

---@param seconds number
local function sleep(seconds)
  local wakeTime = system.getTime() + seconds
  local isCovered = hasWaitedSinceSleep and seconds < FRAME_SECONDS
  while not isCovered and system.getTime() < wakeTime do
    waitForFrame()
  end
  hasWaitedSinceSleep = false
end

---Has `test` look at the arguments before each call of a function.
---@param module table
---@param name string
---@param test function
local function guard(module, name, test)
  local original = module[name]
  module[name] = function(...)
    test(...)
    return original(...)
  end
end

local function adaptGraphics()
  local native = require "host.graphics.native"
  local decodeImage, newProgram, present = native.decodeImage, native.newProgram, native.present
  function native.decodeImage(bytes)
    local buffer, width, height, format = decodeImage(bytes)
    if format ~= "rgba16" then
      return buffer, width, height, format
    end
    local highBytes, narrow = native.getString(buffer):gsub(".(.)", "%1"), native.newBuffer(4 * width * height)
    native.copyBytes(narrow, 0, highBytes, 0, #highBytes)
    return narrow, width, height, "rgba8"
  end
  function native.newProgram(vertex, pixel)
    return newProgram(vertex:gsub("^#version[^\n]*", GLSL_HEADER), (pixel:gsub("^#version[^\n]*", GLSL_HEADER)))
  end
  function native.present(screen, isHeadless)
    present(screen, isHeadless)
    if not isHeadless then
      waitForFrame()
    end
  end
  guard(native, "setWireframe", function(isOn)
    return isOn and refuse("love.graphics.setWireframe")
  end)
  guard(native, "setWrap", function(_, across, down)
    return (across == "clampzero" or down == "clampzero") and refuse("The wrap mode 'clampzero'")
  end)
  guard(native, "setFilter", function(_, _, _, _, _, sharpness)
    return sharpness ~= 0 and refuse("A mipmap sharpness other than 0")
  end)

  require "host.graphics"
  for name, lacking in pairs(LACKING) do
    local report = love.graphics[name]
    love.graphics[name] = function(...)
      local features = report(...)
      for feature in lacking:gmatch("%S+") do
        features[feature] = false
      end
      return features
    end
  end
end

---@param title string
---@param message string
---@param _ string the kind
---@param enter integer
---@param escape integer
---@param ... string the buttons
---@return integer pressed
local function showMessageBox(title, message, _, enter, escape, ...)
  local count, text = select("#", ...), title .. "\n\n" .. message
  if count > 2 then
    refuse("A message box with more than two buttons")
  elseif count < 2 then
    callPage("alert", text)
    return count
  end
  local yes = (enter == 2 or escape == 1 and enter ~= 1) and 2 or 1
  text = ("%s\n\nOK: %s\nCancel: %s"):format(text, select(yes, ...), (select(3 - yes, ...)))
  return callPage("confirm", text) == 1 and yes or 3 - yes
end

---The page sizes the canvas. SDL is told only the size in units, by which it scales the pointer.
---@param native table host.window.native
local function adaptWindow(native)
  local open, setSize, getSize = native.open, native.setSize, native.getSize
  local wanted = { width = 800, height = 600, minWidth = 1, minHeight = 1, resizable = false, highdpi = false }

  function native.open(width, height, highdpi)
    wanted.highdpi = highdpi
    local ok, problem = open(width, height, false)
    if ok and not package.loaded["host.graphics.native"] then
      adaptGraphics()
    end
    return ok, problem
  end
  function native.setFrame(resizable, _, minWidth, minHeight)
    wanted.resizable, wanted.minWidth, wanted.minHeight = resizable, minWidth, minHeight
  end
  function native.setSize(width, height)
    wanted.width, wanted.height = width, height
    native.getSize()
  end
  function native.getSize()
    local width, height = wanted.width, wanted.height
    if (wanted.resizable or isFullscreen == "desktop") and not options.replay then
      width, height = callPage("getRoom")
      width, height = math.max(width, wanted.minWidth), math.max(height, wanted.minHeight)
    end
    local oldWidth, oldHeight = getSize()
    if width ~= oldWidth or height ~= oldHeight then
      setSize(width, height)
    end
    return width, height, callPage("fitCanvas", width, height, wanted.highdpi)
  end
  function native.setFullscreen(kind)
    local isGranted = callPage("setFullscreen", kind ~= "off") == 1
    isFullscreen = isGranted and kind ~= "off" and kind
    return isGranted
  end
  function native.setIcon(pixels, width, height)
    local png = love.image.newImageData(width, height, "rgba8", pixels):encode("png"):getString()
    callPage("setIcon", "data:image/png," .. png:gsub(".", function(byte)
      return ("%%%02X"):format(byte:byte())
    end))
    return true
  end
  native.showMessageBox = showMessageBox
end

function web.adapt()
  rawset(system, "sleep", sleep)
  adaptWindow(require "host.window.native")

  for module, names in pairs(REFUSED) do
    for name in names:gmatch("%S+") do
      love[module][name] = function()
        refuse(("love.%s.%s"):format(module, name))
      end
    end
  end
  guard(love.mouse, "setGrabbed", function(isOn)
    return isOn and refuse("love.mouse.setGrabbed")
  end)
  guard(love.event, "wait", function()
    return not canWait() and refuse("love.event.wait inside a coroutine or a `require`")
  end)
  rawset(os, "execute", function(command)
    return command ~= nil and refuse("os.execute")
  end)
  rawset(os, "exit", function(status)
    callPage("end", status == false and 1 or tonumber(status) or 0)
    while canWait() do
      coroutine.yield()
    end
    refuse("os.exit inside a coroutine or a `require`")
  end)

  local function copy(text)
    callPage("copy", check.string(text, "text"))
  end
  rawset(system, "setClipboardText", copy)
  rawset(love.system, "setClipboardText", copy)

  guard(require "host.reload.screen", "showError", function(problem)
    hasProblem = true
    callPage("showProblem", problem.message)
  end)
end

function web.endFrame()
  if hasProblem then
    hasProblem = false
    callPage("showProblem", "")
  end
  if isFullscreen and callPage("isFullscreen") ~= 1 then -- the player has pressed Esc
    love.window.setFullscreen(false)
  end
  if not hasWaitedInFrame and not options.headless then
    waitForFrame()
  end
  hasWaitedInFrame = false
end

return web
