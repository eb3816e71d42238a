-- The rules for a stroke's style, and its colours.

local cameraState = require "lariat.camera_state"
local check = require "lariat.check"

local style = {}

local TENSION_COLORS = { { 0.35, 0.62, 1 }, { 0.45, 0.9, 0.6 }, { 1, 0.88, 0.3 }, { 1, 0.22, 0.18 } }
local NO_COLORS = {}

---@type lariat.Rule
local function color(value, name)
  if type(value) ~= "table" or #value < 3 or #value > 4 then
    check.reject(value, name, "a colour, {red, green, blue [, alpha]}")
  end
  for i = 1, #value do
    check.size(value[i], name)
  end
end

---@type lariat.Rule
local function colors(value, name)
  check.table(value, name)
  for i = 1, #value do
    color(value[i], "each of style.colors")
  end
end

---@type lariat.Rule
local function taper(value, name)
  if type(value) ~= "table" then
    check.size(value, name)
  end
end

---@param rule lariat.Rule
---@return lariat.Rule
local function flagOr(rule)
  return function(value, name)
    if type(value) ~= "boolean" then
      rule(value, name)
    end
  end
end

---@type lariat.Rule
local function camera(value, name)
  if not cameraState.of(value) then
    check.reject(value, name, "a camera from lariat.newGroundCamera")
  end
end

---@param object any
---@return boolean
local function isPicture(object)
  return object:typeOf("Texture") and object:getTextureType() == "2d" and object:isReadable()
end

---@type lariat.Rule
local function texture(value, name)
  local isObject, isTexture = pcall(isPicture, value)
  if not (isObject and isTexture) then
    check.reject(value, name, "an Image from love.graphics.newImage, or a Canvas, that has not been released")
  end
  if value == love.graphics.getCanvas() then
    check.raise("%s is the canvas that is being drawn to; draw to another", name)
  end
end

local distance = check.range(-math.huge, math.huge)

style.check = check.options("style", {
  width = check.size,
  outline = check.size,
  outlineColor = color,
  glow = check.size,
  glowColor = color,
  twist = flagOr(check.coordinate),
  dash = check.size,
  gap = check.size,
  texture = texture,
  textureLength = check.positive,
  offset = check.time,
  from = distance,
  to = distance,
  taper = taper,
  colors = colors,
  tension = check.positive,
  coil = flagOr(check.size),
  heatMap = check.size,
  camera = camera,
})

local gradient, taperEnds = {}, { 1, 1 }

---The list lasts until the next call.
---@param options lariat.Style
---@return number[] gradient four numbers for each colour
---@return boolean isSeeThrough
function style.gradient(options)
  local stops = options.colors or (options.tension and TENSION_COLORS) or NO_COLORS
  local isSeeThrough = options.outlineColor ~= nil and (options.outlineColor[4] or 1) < 1
  for i, stop in ipairs(stops) do
    local alpha = stop[4] or 1
    gradient[4 * i - 3], gradient[4 * i - 2], gradient[4 * i - 1], gradient[4 * i] = stop[1], stop[2], stop[3], alpha
    isSeeThrough = isSeeThrough or alpha < 1
  end
  return check.cut(gradient, 4 * #stops), isSeeThrough
end

---@param options lariat.Style
---@return number[]?
function style.taper(options)
  local value = options.taper
  if type(value) ~= "number" then
    return value
  end
  taperEnds[2] = value
  return taperEnds
end

return style
