-- The screen: a texture that stands for the window, so that a run without one draws the same pixels.

local check = require "host.check"
local imagedata = require "host.graphics.image.imagedata"
local native = require "host.graphics.native"
local options = require "host.options"
local settings = require "host.graphics.settings"
local stats = require "host.graphics.stats"
local graphics, current = native.api, settings.current

local screen = {}

---Where drawing goes.
---@class graphics.Target
---@field canvases graphics.Canvas[] none for the screen
---@field depthCanvas graphics.Canvas?
---@field colors userdata[]
---@field depthStencil userdata?
---@field hasStencil boolean
---@field level integer
---@field width number
---@field height number

---@type graphics.Target
screen.target = { canvases = {}, colors = {}, hasStencil = true, level = 0, width = 0, height = 0 }
local target = screen.target
local pixelWidth, pixelHeight, sampleCount = 0, 0, 0

---@param width integer
---@param height integer
---@param across integer in pixels
---@param down integer
---@param samples integer? for multisampling
---@return integer samples as many as the driver allows
function screen.resize(width, height, across, down, samples)
  across, down = math.max(across, 1), math.max(down, 1)
  samples = samples and samples > 1 and math.min(samples, native.getLimits().canvasmsaa) or 0
  local isNew = across ~= pixelWidth or down ~= pixelHeight or samples ~= sampleCount
  if isNew then
    target.colors = { native.newTexture(across, down, "rgba8", 1, samples, true) }
    target.depthStencil = native.newTexture(across, down, "depth24stencil8", 1, samples, false)
    pixelWidth, pixelHeight, sampleCount = across, down, samples
  end
  target.width, target.height = math.max(width, 1), math.max(height, 1)
  if current.target == target then
    settings.set("target", target)
    if isNew then
      graphics.clear(0, 0, 0, 1)
    end
  end
  return samples
end

function graphics.getWidth()
  return target.width
end

function graphics.getHeight()
  return target.height
end

function graphics.getDimensions()
  return target.width, target.height
end

function graphics.getPixelWidth()
  return pixelWidth
end

function graphics.getPixelHeight()
  return pixelHeight
end

function graphics.getPixelDimensions()
  return pixelWidth, pixelHeight
end

function graphics.getDPIScale()
  return pixelHeight == target.height and 1 or pixelHeight / target.height
end

settings.define("background", { 0, 0, 0, 1 })

---@param ... any
function graphics.setBackgroundColor(...)
  settings.set("background", settings.checkColor(...))
end

function graphics.getBackgroundColor()
  return table.unpack(current.background)
end

---@param value boolean|number|nil
---@param default number
---@param name string
---@return number|false
local function checkClearValue(value, default, name)
  return value ~= false and ((value == nil or value == true) and default or check.number(value, name))
end

---@param ... any one colour, a table of colour for each Canvas, or a boolean; then the stencil and depth values
function graphics.clear(...)
  local arguments, colors = { ... }, {}
  ---@type number[]|false, integer
  local color, rest = { 0, 0, 0, 0 }, 2
  if type(arguments[1]) == "table" then
    while type(arguments[#colors + 1]) == "table" do
      local given = arguments[#colors + 1]
      colors[#colors + 1] = given[1] ~= nil and settings.checkColor(given)
    end
    color, rest = #colors == 1 and colors[1], #colors + 1
  elseif type(arguments[1]) == "boolean" then
    color = arguments[1] and color
  elseif arguments[1] ~= nil then
    color, rest = settings.checkColor(...), 5
  end
  local stencil = checkClearValue(arguments[rest], 0, "stencil")
  native.clearDepthStencil(stencil, checkClearValue(arguments[rest + 1], 1, "depth"))
  for i = 1, #current.target.colors do
    if color or colors[i] then
      native.clearColor(i - 1, table.unpack(color or colors[i]))
    end
  end
end

-- The contents become undefined, so keeping them is a correct way to discard them.
graphics.discard = native.flush
graphics.flushBatch = native.flush

---@return graphics.ImageData
function screen.capture()
  native.resolve(target.colors[1])
  local buffer = native.readPixels(target.colors[1])
  native.developScreenshot(buffer, pixelWidth, pixelHeight)
  return imagedata.new(pixelWidth, pixelHeight, "rgba8", buffer)
end

---@param path string anywhere on the machine
function screen.save(path)
  local bytes = native.encodeImage(screen.capture().buffer, pixelWidth, pixelHeight, "png")
  local file, problem = io.open(path, "wb")
  if file then
    local _, notWritten = file:write(bytes)
    local _, notClosed = file:close()
    problem = notWritten or notClosed
  end
  if problem then
    error(problem, 0)
  end
end

---@type fun(imageData: any)[]
local screenshotTakers = {}

---@param taker string|fun(imageData: any) a file in the save folder, or a function
function graphics.captureScreenshot(taker)
  if type(taker) ~= "function" then
    local filename = check.string(taker, "filename")
    local format = check.enum(filename:lower():match("[^.]*$"), "encoded image format", { "png", "tga" })
    taker = function(imageData)
      imageData:encode(format, filename)
    end
  end
  screenshotTakers[#screenshotTakers + 1] = taker
end

function graphics.present()
  if current.target ~= target then
    check.raise("present cannot be called while a Canvas is active. Call love.graphics.setCanvas() first.")
  end
  native.resolve(target.colors[1])
  local takers, pictures = screenshotTakers, {}
  for i = 1, #takers do
    pictures[i], screenshotTakers = screen.capture().object, {}
  end
  native.present(target.colors[1], options.headless)
  stats.canvasSwitches, stats.shaderSwitches = 0, 0
  for i, taker in ipairs(takers) do
    taker(pictures[i])
  end
end

return screen
