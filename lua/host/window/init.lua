-- love.window. The window and its context exist from the start, hidden until a mode is set.

local check = require "host.check"
local data = require "host.filesystem.data"
local displays = require "host.window.displays"
local fail = require("host.failure").raise
local native = require "host.window.native"
local options = require "host.options"
local reactions = require "host.input.reactions"
local settings = require "host.window.settings"

local window = {
  getDesktopDimensions = displays.getDesktopDimensions,
  getDisplayCount = displays.getCount,
  getDisplayName = displays.getName,
  getFullscreenModes = displays.getFullscreenModes,
  isDisplaySleepEnabled = native.isDisplaySleepEnabled,
  requestAttention = native.requestAttention,
  setDisplaySleepEnabled = native.setDisplaySleepEnabled,
  showMessageBox = require "host.window.message_box",
}
love.window = window

local host = {
  ---The game's units in one of the window's.
  unitScale = 1,
  ---Called once there is a context, and at each change of size. Returns the msaa that it got.
  ---@type fun(width: integer, height: integer, pixelWidth: integer, pixelHeight: integer, msaa: integer): integer?
  onResize = function() end,
}

local mode = settings.read()
local title, icon = "Untitled", nil

---In the game's units; the size that the game last heard of; and the size to return to from full screen.
local size, announced, windowed = { 0, 0 }, { 0, 0 }, { 800, 600 }
local pixelScale, wantedSamples, samples = 1, 0, 0
local isOffscreen = false
local state = { open = false, focus = true, mousefocus = true, visible = true }

for _, name in ipairs({ "focus", "mousefocus", "visible" }) do
  reactions[name] = function(isOn)
    state[name] = isOn == true
  end
end

---@param width integer
---@param height integer
---@param scale number pixels in a unit
local function adoptSize(width, height, scale)
  if width ~= size[1] or height ~= size[2] or scale ~= pixelScale or mode.msaa ~= wantedSamples then
    local across, down = math.floor(width * scale + 0.5), math.floor(height * scale + 0.5)
    samples = host.onResize(width, height, across, down, mode.msaa) or 0
    size, pixelScale, wantedSamples = { width, height }, scale, mode.msaa
  end
end

local function measure()
  local width, height, pixelWidth, pixelHeight = native.getSize()
  host.unitScale = mode.usedpiscale and 1 or pixelHeight / height
  if mode.usedpiscale then
    adoptSize(width, height, pixelHeight / height)
  else
    adoptSize(pixelWidth, pixelHeight, 1)
  end
end

---@return host.Event? resize if the size is not the one that the game last heard of or asked for
function host.noticeResize()
  if not options.replay then
    measure()
  end
  if size[1] ~= announced[1] or size[2] ~= announced[2] then
    announced = size
    return { "resize", size[1], size[2] }
  end
end

---A replay's size is the recorded one, whatever the window makes of it.
function reactions.resize(width, height)
  local isReplayed = options.replay or options.workbench and (width ~= size[1] or height ~= size[2])
  if isReplayed and math.type(width) == "integer" and math.type(height) == "integer" then
    native.setSize(width, height)
    adoptSize(width, height, pixelScale)
    announced = size
  end
end

---SDL enlarges a window only once it is shown, which with --headless one on a real display never is.
---@param kind string
---@param width integer outside full screen
---@param height integer
---@return boolean ok
local function setFullscreen(kind, width, height)
  if not options.headless or isOffscreen then
    return native.setFullscreen(kind)
  end
  if kind == "desktop" then
    width, height = window.getDesktopDimensions()
  end
  native.setSize(width, height)
  return true
end

---@param highdpi boolean? which only a new window can take up
function host.open(highdpi)
  local driver, problem = native.start(highdpi and not options.headless)
  isOffscreen = driver == "offscreen"
  local isBlind = (isOffscreen or driver == "dummy") and not os.getenv("SDL_VIDEODRIVER")
  if not options.headless and (not driver or isBlind) then
    fail("there is no display to open a window on. Run it on a desktop, or add --headless")
  elseif not driver then
    fail("this SDL has no offscreen driver, so --headless needs a display (%s). Run it under xvfb-run", problem)
  else
    driver, problem = native.open(windowed[1], windowed[2], highdpi and not options.headless)
  end
  if not driver then
    fail(
      "no usable OpenGL 3.3 (%s). Update the graphics driver, or install Mesa's software one "
        .. "(Debian, Ubuntu: apt install libgl1-mesa-dri libegl1) and set LIBGL_ALWAYS_SOFTWARE=1",
      problem
    )
  end
  host.onResize = require("host.graphics").resize
  measure()
  announced = size
end

---@param width integer
---@param height integer
---@param wanted host.WindowSettings
---@return boolean ok
local function apply(width, height, wanted)
  width, height = check.integer(width, "width"), check.integer(height, "height")
  local display = displays.get(math.min(math.max(wanted.display, 1), displays.getCount()))
  width, height = width == 0 and display.width or width, height == 0 and display.height or height
  if math.min(width, height) < 1 or math.max(width, height, wanted.minwidth, wanted.minheight) > settings.MAX_SIZE then
    check.raise("Invalid window size %dx%d: each side must be from 1 to %d", width, height, settings.MAX_SIZE)
  end

  native.setFullscreen("off")
  native.setFrame(wanted.resizable, wanted.borderless, math.max(wanted.minwidth, 1), math.max(wanted.minheight, 1))
  native.setSize(width, height)
  if wanted.x or wanted.y or wanted.centered then
    local x, y = wanted.x or (display.width - width) // 2, wanted.y or (display.height - height) // 2
    native.setPosition(display.x + x, display.y + y)
  end
  if not options.headless or isOffscreen then
    native.change("show")
  end
  wanted.fullscreen = wanted.fullscreen and setFullscreen(wanted.fullscreentype, width, height)
  native.setVSync(options.headless and 0 or wanted.vsync)
  mode, windowed, state.open = wanted, { width, height }, true
  measure()
  announced = { width * host.unitScale, height * host.unitScale }
  return true
end

---@param width integer 0 for the desktop's
---@param height integer
---@param flags table?
---@return boolean ok
function window.setMode(width, height, flags)
  return apply(width, height, settings.read(flags))
end

---@param width integer|table or the flags alone
---@param height integer?
---@param flags table?
---@return boolean ok
function window.updateMode(width, height, flags)
  if type(width) == "table" then
    local current = mode.fullscreen and windowed or { native.getSize() }
    width, height, flags = current[1], current[2], width
  end
  return apply(width, height --[[@as integer]], settings.read(flags, mode))
end

---@return integer width
---@return integer height
---@return table flags
function window.getMode()
  local flags = settings.read(nil, mode)
  flags.x, flags.y, flags.display = window.getPosition()
  flags.refreshrate = displays.get(flags.display).refreshRate
  flags.msaa = samples
  return math.floor(size[1] / host.unitScale + 0.5), math.floor(size[2] / host.unitScale + 0.5), flags
end

---@param fullscreen boolean
---@param kind string?
---@return boolean ok
function window.setFullscreen(fullscreen, kind)
  local wanted = settings.read({ fullscreen = check.boolean(fullscreen, "fullscreen"), fullscreentype = kind }, mode)
  if not mode.fullscreen then
    windowed = { native.getSize() }
  end
  if not setFullscreen(fullscreen and wanted.fullscreentype or "off", windowed[1], windowed[2]) then
    return false
  end
  mode = wanted
  measure()
  return true
end

---@return integer x
---@return integer y
---@return integer display
function window.getPosition()
  local x, y, index = native.getPosition()
  return x - displays.get(index).x, y - displays.get(index).y, index
end

---@param x integer
---@param y integer
---@param index integer? the display
function window.setPosition(x, y, index)
  local display = displays.get(index or select(3, native.getPosition()))
  native.setPosition(display.x + check.integer(x, "x"), display.y + check.integer(y, "y"))
end

---@param text string
function window.setTitle(text)
  title = check.string(text, "title")
  native.setTitle(title)
end

---@param interval integer|boolean
function window.setVSync(interval)
  mode = settings.read({ vsync = interval }, mode)
  native.setVSync(options.headless and 0 or mode.vsync)
end

---@param image any ImageData, or what love.image makes one from
---@return string rgba
---@return integer width
---@return integer height
function host.readPixels(image)
  image = data.isA(image, "ImageData") and image or love.image.newImageData(image)
  return image:getString(), image:getDimensions()
end

---@param image any ImageData
---@return boolean ok
function window.setIcon(image)
  local ok = native.setIcon(host.readPixels(image))
  icon = ok and image or icon
  return ok
end

function window.close()
  state.open = false
  native.change("hide")
end

---@param factor number
---@return number x
---@return number? y
local function rescale(factor, x, y)
  return check.number(x, "x") * factor, y and check.number(y, "y") * factor
end

function window.fromPixels(x, y) return rescale(1 / pixelScale, x, y) end
function window.toPixels(x, y) return rescale(pixelScale, x, y) end
function window.getDPIScale() return pixelScale end
function window.getNativeDPIScale() return pixelScale * host.unitScale end
function window.getFullscreen() return mode.fullscreen, mode.fullscreentype end
function window.getIcon() return icon end
function window.getSafeArea() return 0, 0, size[1], size[2] end
function window.getTitle() return title end
function window.getVSync() return mode.vsync end
function window.hasFocus() return state.focus end
function window.hasMouseFocus() return state.mousefocus end
function window.isMaximized() return native.is("maximized") end
function window.isMinimized() return native.is("minimized") end
function window.isOpen() return state.open end
function window.isVisible() return state.open and state.visible end
function window.maximize() native.change("maximize") end
function window.minimize() native.change("minimize") end
function window.restore() native.change("restore") end

return host
