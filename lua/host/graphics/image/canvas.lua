-- Canvas, a texture to draw on, and the choice of where drawing goes.

local check = require "host.check"
local imagedata = require "host.graphics.image.imagedata"
local native = require "host.graphics.native"
local screen = require "host.graphics.screen"
local settings = require "host.graphics.settings"
local stats = require "host.graphics.stats"
local texture = require "host.graphics.image.texture"
local graphics, current = native.api, settings.current

---@class graphics.Canvas: graphics.Texture
---@field mipmapMode string
---@field depthStencil userdata? what `stencil = true` gave it
local Canvas = {}

local aliases = { normal = "rgba8", hdr = "rgba16f" }
local otherFormats = "rgba4 rgb5a1 rgb565 rgb10a2 rg11b10f stencil8 depth16 depth24 depth32f depth24stencil8"
  .. " depth32fstencil8"

---@param format string
---@return boolean
local function isColor(format)
  return format:find("^r") ~= nil
end

---@param target graphics.Target
---@param isActive boolean
local function mark(target, isActive)
  for _, canvas in ipairs(target.canvases) do
    canvas.isTarget = isActive
  end
  if target.depthCanvas then
    target.depthCanvas.isTarget = isActive
  end
end

---@param target graphics.Target
---@return boolean isAccepted
local function bind(target)
  local isScreen = target == screen.target
  return native.setTarget(target.colors, target.depthStencil, target.level, target.width, target.height, isScreen)
end

settings.define("target", screen.target, function(target)
  local old = current.target
  if not bind(target) then
    bind(old)
    check.raise("The graphics driver cannot draw to this combination of Canvases.")
  end
  for _, canvas in ipairs(old.canvases) do
    native.resolve(canvas.handle)
    if canvas.mipmapMode == "auto" and old.level == 0 then
      native.generateMipmaps(canvas.handle)
    end
  end
  mark(old, false)
  mark(target, true)
  -- Both depend on which way the target's rows run.
  settings.set("scissor", current.scissor)
  settings.set("culling", current.culling)
end)

---Canvases of one size share a depth and stencil buffer, as in LÖVE.
---@type table<string, userdata>
local sharedBuffers = setmetatable({}, { __mode = "v" })

---@param canvas graphics.Canvas
---@param level integer
---@return userdata
local function borrowDepthStencil(canvas, level)
  local width, height = math.max(canvas.pixelWidth >> level, 1), math.max(canvas.pixelHeight >> level, 1)
  local key = ("%d %d %d"):format(width, height, canvas.samples)
  canvas.depthStencil = sharedBuffers[key]
    or native.newTexture(width, height, "depth24stencil8", 1, canvas.samples, false)
  sharedBuffers[key] = canvas.depthStencil
  return canvas.depthStencil
end

---@param canvases graphics.Canvas[]
---@param level integer
---@param depthCanvas graphics.Canvas?
---@param needsDepthStencil boolean?
---@return graphics.Target
local function newTarget(canvases, level, depthCanvas, needsDepthStencil)
  local first = canvases[1] or depthCanvas
  local target = { canvases = canvases, colors = {}, level = level, depthCanvas = depthCanvas, hasStencil = false }
  target.width, target.height = math.max(first.frame[1] >> level, 1), math.max(first.frame[2] >> level, 1)
  for i, canvas in ipairs(canvases) do
    target.colors[i] = canvas.handle
  end
  if depthCanvas then
    target.depthStencil, target.hasStencil = depthCanvas.handle, depthCanvas.format:find("stencil") ~= nil
  elseif needsDepthStencil then
    target.depthStencil, target.hasStencil = borrowDepthStencil(first, level), true
  end
  return target
end

---@param target graphics.Target
local function switchTo(target)
  if target ~= current.target then
    settings.set("target", target)
    stats.canvasSwitches = stats.canvasSwitches + 1
  end
end

---@param target graphics.Target
---@param work function
---@param ... any
local function drawOn(target, work, ...)
  local old = current.target
  switchTo(target)
  local _ <close> = setmetatable({}, {
    __close = function()
      switchTo(old)
    end,
  })
  work(...)
end

---@param work function
---@param ... any its arguments
function Canvas:renderTo(work, ...)
  drawOn(newTarget({ self }, 0), work, ...)
end

function Canvas:getMSAA()
  return self.samples
end

function Canvas:getMipmapMode()
  return self.mipmapMode
end

function Canvas:generateMipmaps()
  if self.mipmapMode == "none" then
    check.raise("generateMipmaps can only be called on a Canvas which was created with mipmaps enabled.")
  end
  native.generateMipmaps(self.handle)
end

---@param _ integer? the slice, of which a 2D canvas has one
---@param level integer?
---@param ... integer x, y, width and height
---@return any
function Canvas:newImageData(_, level, ...)
  if self.isTarget then
    check.raise("Canvas:newImageData cannot be called while that Canvas is currently active.")
  elseif not (self.readable and imagedata.layouts[self.format]) then
    check.raise("Canvas:newImageData needs a readable Canvas in a format of ImageData's, which %s is not.", self.format)
  end
  local buffer, across, down = native.readPixels(self.handle, texture.checkLevel(self, level))
  local whole = imagedata.new(across, down, self.format, buffer).object
  if (...) == nil then
    return whole
  end
  local x, y, width, height = ...
  local part = imagedata.api.newImageData(check.integer(width, "width"), height, self.format)
  x, y = check.integer(x, "x"), check.integer(y, "y")
  if x < 0 or y < 0 or x + part:getWidth() > across or y + part:getHeight() > down then
    check.raise("Invalid rectangle dimensions: it must lie inside the Canvas.")
  end
  part:paste(whole, 0, 0, x, y)
  return part
end

local Type = texture.newType("Canvas", Canvas)

---@param self graphics.Canvas
local function clearNew(self)
  graphics.push("all")
  graphics.setScissor()
  graphics.setColorMask()
  for level = 0, self.levels - 1 do
    settings.set("target", isColor(self.format) and newTarget({ self }, level) or newTarget({}, level, self))
    graphics.clear()
  end
  graphics.pop()
end

---@param width integer?
---@param height integer?
---@param options table?
---@return any
function graphics.newCanvas(width, height, options)
  width = check.integer(width, "width", graphics.getWidth())
  height = check.integer(height, "height", graphics.getHeight())
  if type(options) == "number" or type(options) == "table" and (options.type or "2d") ~= "2d" then
    check.raise("Lariat does not provide array, volume or cube Canvases")
  end
  options = texture.checkOptions(options, { "type", "format", "readable", "msaa", "dpiscale", "mipmaps" })
  local format = aliases[options.format or "normal"] or check.string(options.format, "format")
  local samples = math.min(check.integer(options.msaa, "msaa", 0), native.getLimits().canvasmsaa)
  ---@type any
  local self = {
    format = format,
    readable = options.readable or options.readable == nil and isColor(format),
    samples = samples > 1 and samples or 0,
    dpiScale = texture.checkDpiScale(options.dpiscale, graphics.getDPIScale()),
    mipmapMode = check.enum(options.mipmaps or "none", "Canvas mipmap mode", { "none", "manual", "auto" }),
  }
  width, height = math.floor(width * self.dpiScale + 0.5), math.floor(height * self.dpiScale + 0.5)
  self.levels = self.mipmapMode == "none" and 1 or texture.countLevels(width, height)
  if self.levels > 1 and (self.samples > 0 or not self.readable) then
    check.raise("Non-readable and MSAA textures cannot have mipmaps.")
  elseif self.readable and self.samples > 0 and not isColor(format) then
    check.raise("Readable depth/stencil Canvases with MSAA are not supported.")
  end
  texture.allocate(self, width, height)
  clearNew(self)
  stats.live.canvases[self] = true
  return Type.new(self)
end

---@param entry any a Canvas, or { Canvas, mipmap = level }
---@return graphics.Canvas
---@return integer level
local function checkEntry(entry)
  local isTable = type(entry) == "table"
  local canvas = Type.check(isTable and entry[1] or entry, "canvas")
  return canvas, texture.checkLevel(canvas, isTable and entry.mipmap or nil)
end

---@param setup table
---@return graphics.Target
local function checkTarget(setup)
  local canvases, level, first = {}, 0, nil
  local depthCanvas = setup.depthstencil and checkEntry(setup.depthstencil) or nil
  for i, entry in ipairs(setup) do
    canvases[i], level = checkEntry(entry)
    first = depthCanvas or canvases[1]
    if not isColor(canvases[i].format) then
      check.raise("Depth/stencil format Canvases must be used with the 'depthstencil' field of setCanvas's table.")
    elseif canvases[i].pixelWidth ~= first.pixelWidth or canvases[i].pixelHeight ~= first.pixelHeight then
      check.raise("All canvases must have the same pixel dimensions.")
    elseif canvases[i].samples ~= first.samples then
      check.raise("All Canvases must have the same MSAA value.")
    elseif i > 8 then
      check.raise("At most 8 Canvases can be drawn to at once.")
    end
  end
  if depthCanvas and isColor(depthCanvas.format) then
    check.raise("Only depth/stencil format Canvases can be used with the 'depthstencil' field.")
  end
  return (first or depthCanvas) and newTarget(canvases, level, depthCanvas, setup.stencil or setup.depth)
    or screen.target
end

---@param ... any nothing for the screen; Canvases; a Canvas and its mipmap level; or a table of set-up
function graphics.setCanvas(...)
  local first, second = ...
  if first == nil then
    return switchTo(screen.target)
  end
  switchTo(checkTarget(type(second) == "number" and { { first, mipmap = second } } or check.list(...)))
end

---@return any ...
function graphics.getCanvas()
  local target = current.target
  local needsTable = target.depthCanvas or target.level > 0
  if not needsTable and #target.canvases < 2 then -- the usual case makes no garbage
    return target.canvases[1] and target.canvases[1].object
  end
  local objects = {}
  for i, canvas in ipairs(target.canvases) do
    objects[i] = needsTable and { canvas.object, mipmap = target.level + 1 } or canvas.object
  end
  if needsTable then
    objects.depthstencil = target.depthCanvas and { target.depthCanvas.object, mipmap = 1 }
    return objects
  end
  return table.unpack(objects)
end

---@param ... any an optional boolean for readable formats only, then an optional table to refill
---@return table<string, boolean>
function graphics.getCanvasFormats(...)
  local last = select(-1, nil, ...)
  local formats = graphics.getImageFormats(type(last) == "table" and last or nil)
  for format in ("normal hdr " .. otherFormats):gmatch("%S+") do
    formats[format] = format ~= "stencil8" or (...) ~= true
  end
  return formats
end

---@param out table? to refill
---@return table<string, boolean>
function graphics.getImageFormats(out)
  out = out or {}
  for format in pairs(imagedata.layouts) do
    out[format] = true
  end
  return out
end
