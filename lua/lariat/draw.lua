-- lariat.draw: turns a style into one or two passes, each of which packs every thing and draws them together.

local cameraState = require "lariat.camera_state"
local check = require "lariat.check"
local gpu = require "lariat.gpu"
local native = require "lariat.native"
local styles = require "lariat.style"
local things = require "lariat.thing"

local draw = {}

local FAR = 1e31 -- the shader takes this for no limit to the depth, and for a twist that suits the width
local LARGEST_SCREEN = 4096 -- pixels; beyond it strokes are still drawn, in looser quads
local FROM_STROKE = { 0, 0, 0, -1 }

local uniforms, switches = gpu.uniforms, gpu.switches

---@param vector number[]
---@param x number
---@param y number
---@param z number
---@param w number
local function set(vector, x, y, z, w)
  vector[1], vector[2], vector[3], vector[4] = x, y, z, w
end

---What the screen is under the current transform; nothing if that is flat.
---@param graphics table
---@return number? finePixel the least that a pixel measures
---@return number? coarsePixel the most
---@return number? left of a box round all that may be visible
---@return number? top
---@return number? right
---@return number? bottom
function draw.measureScreen(graphics)
  local lever = 65536 -- the transform is in floats, and a far translation would drown a short step
  local x, y = graphics.transformPoint(0, 0)
  local a, b = graphics.transformPoint(lever, 0)
  local c, d = graphics.transformPoint(0, lever)
  a, b, c, d = (a - x) / lever, (b - y) / lever, (c - x) / lever, (d - y) / lever
  local mean, area = (a * a + b * b + c * c + d * d) / 2, a * d - b * c
  local most = math.sqrt(mean + math.sqrt(math.max(mean * mean - area * area, 0)))
  if not (area ~= 0 and most < math.huge) then
    return
  end
  local half, size = LARGEST_SCREEN / 2, math.abs(area)
  local middleX, middleY = (d * (half - x) - c * (half - y)) / area, (a * (half - y) - b * (half - x)) / area
  local reachX, reachY = half * (math.abs(c) + math.abs(d)) / size, half * (math.abs(a) + math.abs(b)) / size
  return 1 / most, most / size, middleX - reachX, middleY - reachY, middleX + reachX, middleY + reachY
end

---@param graphics table
---@param camera lariat.CameraState?
---@return boolean isVisible
local function setView(graphics, camera)
  local finePixel, coarsePixel, left, top, right, bottom = draw.measureScreen(graphics)
  if finePixel and camera then
    native.setView(finePixel, coarsePixel, left, top, right, bottom, cameraState.view(camera))
  elseif finePixel then
    native.setView(finePixel, coarsePixel, left, top, right, bottom)
  end
  return finePixel ~= nil
end

---@param style lariat.Style
---@param zoom number
local function setPattern(style, zoom)
  local twist = style.twist == true and FAR or (style.twist or 0) * zoom
  local dash = style.dash or 0
  local period = style.dash and dash + (style.gap or dash) or 0
  set(uniforms.pattern, twist, dash * zoom, period * zoom, (style.offset or 0) * zoom)
  switches.HAS_TWIST, switches.HAS_DASH = twist ~= 0, period > dash
  local texture = style.texture
  uniforms.repeats[1] = (style.textureLength or 0) * zoom
  uniforms.repeats[2] = texture and not style.textureLength and texture:getWidth() / texture:getHeight() or 0
end

---@param graphics table
---@param thing any one thing, or a list of them
---@param style lariat.Style
---@return number leastDepth
---@return number mostDepth
local function drawThings(graphics, thing, style)
  local isList = things.isList(thing)
  local count = isList and #thing or 1
  local least, most = math.huge, -math.huge
  local texture = switches.HAS_TEXTURE and style.texture or nil
  for i = 1, count do
    local item = thing
    if isList then
      item = thing[i]
    end
    local width, widths, blend = things.measure(item)
    width, switches.HAS_BLEND = style.width or width, switches.HAS_BLEND or blend > 0
    local pitch = style.coil == true and width + (style.outline or 0) or style.coil or 0
    local shades = style.tension and things.tensionShares(item, style.tension)
    local heights = style.camera and things.heights(item)
    local texels = check.call(native.addStrand, item, width, widths, blend, pitch, shades, heights, texture ~= nil)
    if i == count or texels >= gpu.BATCH_TEXELS then
      local near, far = gpu.flush(graphics, texels, texture)
      least, most = math.min(least, near), math.max(most, far)
    end
  end
  return least, most
end

---@param graphics table
---@param style lariat.Style
---@param kind "heat"|"glow"|"paint"
---@param halo number how far past the stroke's edge the pass paints
---@param trim number[]?
local function beginPass(graphics, style, kind, halo, trim)
  local gradient, isSeeThrough = styles.gradient(style)
  local blendMode, alphaMode = graphics.getBlendMode()
  isSeeThrough = isSeeThrough or kind ~= "paint" or blendMode ~= "alpha" or select(4, graphics.getColor()) < 1
  check.call(native.beginPass, halo, isSeeThrough, styles.taper(style), gradient, style.from, style.to)
  trim = trim or FROM_STROKE
  set(uniforms.trim, trim[1], trim[2], trim[3], trim[4] or 1)
  set(uniforms.sections, 0, 0, #gradient / 4, alphaMode == "premultiplied" and 1 or 0)
  uniforms.pass[1] = halo
  switches.IS_HEAT, switches.IS_GLOW = kind == "heat", kind == "glow"
  switches.HAS_GRADIENT, switches.HAS_BLEND = #gradient > 0, false
  switches.HAS_TEXTURE = kind == "paint" and style.texture ~= nil
end

---Draws the part of a thing whose depth is from `behind` up to `before`, with a style that has been checked.
---@param thing any
---@param style lariat.Style
---@param behind number
---@param before number
---@return number leastDepth of the whole thing
---@return number mostDepth
function draw.slice(thing, style, behind, before)
  local graphics, camera = check.graphics("drawing"), cameraState.of(style.camera)
  if not setView(graphics, camera) then
    return math.huge, -math.huge
  end
  local zoom = camera and camera.zoom or 1
  local heatMap, glow, outline = style.heatMap or 0, style.glow or 0, style.outline or 0
  setPattern(style, zoom)
  uniforms.pass[2], uniforms.pass[3] = math.max(behind, -FAR), math.min(before, FAR)
  switches.IS_SLICED = behind > -FAR or before < FAR
  if heatMap > 0 then
    beginPass(graphics, style, "heat", heatMap * zoom)
    drawThings(graphics, thing, style)
  end
  if glow > 0 then
    beginPass(graphics, style, "glow", (glow + outline) * zoom, style.glowColor)
    drawThings(graphics, thing, style)
  end
  beginPass(graphics, style, "paint", outline * zoom, style.outlineColor)
  return drawThings(graphics, thing, style)
end

---@param thing any
---@param style lariat.Style?
function draw.draw(thing, style)
  draw.slice(thing, styles.check(style), -FAR, FAR)
end

return draw
