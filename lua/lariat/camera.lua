-- The 3/4 view: an oblique orthographic camera over the ground plane, and the order to draw in under it.

local cameraState = require "lariat.camera_state"
local check = require "lariat.check"
local draw = require "lariat.draw"
local styles = require "lariat.style"

local RULES = {
  x = check.coordinate,
  y = check.coordinate,
  screenX = check.coordinate,
  screenY = check.coordinate,
  zoom = check.positive,
  angle = check.coordinate,
  tilt = check.range(0, 1.5),
}
local checkOptions = check.options("options", RULES)

local methods = {}

---@param camera any
---@return lariat.CameraState
local function stateOf(camera)
  return cameraState.of(camera)
    or check.raise("self must be a camera; call a method with a colon, as in camera:project()")
end

---@param x any
---@param y any
---@param height any
local function checkPoint(x, y, height)
  check.coordinate(x, "x")
  check.coordinate(y, "y")
  check.coordinate(height or 0, "height")
end

---@param numbers lariat.CameraState
---@param x number
---@param y number
---@return number
local function depthOf(numbers, x, y)
  return y * math.cos(numbers.angle) - x * math.sin(numbers.angle)
end

---@param x number
---@param y number
---@param height number?
---@return number screenX
---@return number screenY
---@return number depth
function methods:project(x, y, height)
  local numbers = stateOf(self)
  checkPoint(x, y, height)
  local turnX, turnY, run, rise, shiftX, shiftY = cameraState.view(numbers)
  local screenY = (x * turnY + y * turnX) * run - (height or 0) * rise + shiftY
  return x * turnX - y * turnY + shiftX, screenY, depthOf(numbers, x, y)
end

---@param x number
---@param y number
---@param height number?
---@return number x
---@return number y
function methods:unproject(x, y, height)
  local turnX, turnY, run, rise, shiftX, shiftY = cameraState.view(stateOf(self))
  checkPoint(x, y, height)
  local across, down = x - shiftX, (y - shiftY + (height or 0) * rise) / run
  local squaredZoom = turnX * turnX + turnY * turnY
  return (across * turnX + down * turnY) / squaredZoom, (down * turnX - across * turnY) / squaredZoom
end

---@param height number?
function methods:apply(height)
  local numbers, graphics = stateOf(self), check.graphics("camera:apply")
  graphics.translate(methods.project(self, 0, 0, height))
  graphics.scale(numbers.zoom, numbers.zoom * math.cos(numbers.tilt))
  graphics.rotate(-numbers.angle)
end

---One camera:draw's working lists. A prop may draw with a camera too, and then takes another.
---@class lariat.Scene
---@field order integer[]
---@field depths number[]
---@field props table[]
---@field style lariat.Style
---@field isBehind fun(a: integer, b: integer): boolean

---@type lariat.Scene[]
local spareScenes = {}

---@return lariat.Scene
local function newScene()
  local depths = {}
  local function isBehind(a, b)
    return depths[a] < depths[b] or (depths[a] == depths[b] and a < b)
  end
  return { order = {}, depths = depths, props = {}, style = setmetatable({}, {}), isBehind = isBehind }
end

---@param scene lariat.Scene
---@param numbers lariat.CameraState
---@param props table[]
local function sortProps(scene, numbers, props)
  for i, prop in ipairs(props) do
    if type(prop) ~= "table" and type(prop) ~= "userdata" then
      check.reject(prop, "each prop", "an obstacle, a body or a table with x and y")
    end
    check.coordinate(prop.x, "a prop's x")
    check.coordinate(prop.y, "a prop's y")
    scene.order[i], scene.depths[i], scene.props[i] = i, depthOf(numbers, prop.x, prop.y), prop
  end
  table.sort(check.cut(scene.order, #props), scene.isBehind)
end

---Rope that overlaps a round pole on the screen is in front of it exactly when it is nearer than the pole's centre.
---So the rope is drawn in slices, between the depths of the props.
---@param thing any
---@param style lariat.Style?
---@param props table[]?
---@param drawProp fun(prop: table)?
function methods:draw(thing, style, props, drawProp)
  local numbers = stateOf(self)
  local scene = table.remove(spareScenes) or newScene()
  getmetatable(scene.style).__index = styles.check(style)
  scene.style.camera = self
  check.cut(scene.order, 0)
  if props ~= nil then
    check.table(props, "props")
    check.callback(drawProp, "drawProp")
    sortProps(scene, numbers, props)
  end

  local graphics = check.graphics("drawing")
  local red, green, blue, alpha = graphics.getColor()
  local behind, least, most = -math.huge, -math.huge, math.huge
  for place = 1, #scene.order + 1 do
    local i = scene.order[place]
    local before = i and scene.depths[i] or math.huge
    if before > behind and before > least and behind <= most then
      least, most = draw.slice(thing, scene.style, behind, before)
    end
    if i and drawProp then
      drawProp(scene.props[i])
      graphics.setColor(red, green, blue, alpha)
    end
    behind = before
  end
  check.cut(scene.props, 0)
  spareScenes[#spareScenes + 1] = scene
end

local Camera = { __name = "lariat.GroundCamera" }

---@param key any
---@return any
function Camera:__index(key)
  return methods[key] or stateOf(self)[key] or check.rejectKey(key, "a camera", RULES)
end

---@param key any
---@param value any
function Camera:__newindex(key, value)
  local rule = RULES[key] or check.rejectKey(key, "a camera", RULES)
  rule(value, key)
  stateOf(self)[key] = value
end

---@param options lariat.GroundCameraOptions?
---@return lariat.GroundCamera
local function newGroundCamera(options)
  local given = checkOptions(options)
  local numbers = { x = 0, y = 0, screenX = 0, screenY = 0, zoom = 1, angle = 0, tilt = math.acos(0.6) }
  for key in pairs(RULES) do
    numbers[key] = given[key] or numbers[key]
  end
  local camera = setmetatable({}, Camera)
  cameraState.attach(camera, numbers)
  return camera
end

return newGroundCamera
