-- love.math.

local check = require "host.check"
local newRandomGenerator = require "host.math.random"
local polygon = require "host.math.polygon"

local maths = {
  isConvex = polygon.isConvex,
  newBezierCurve = require "host.math.bezier",
  newRandomGenerator = newRandomGenerator,
  newTransform = require "host.math.transform",
  noise = require("host.math.native").noise,
  triangulate = polygon.triangulate,
}
love.math = maths

local generator = newRandomGenerator()
local GENERATOR_METHODS = {
  random = "random",
  randomNormal = "randomNormal",
  getRandomSeed = "getSeed",
  setRandomSeed = "setSeed",
  getRandomState = "getState",
  setRandomState = "setState",
}
for name, method in pairs(GENERATOR_METHODS) do
  maths[name] = function(...)
    return generator[method](generator, ...)
  end
end

---@param value number
---@return number
local function clamp(value)
  return math.min(math.max(value, 0), 1)
end

---@param convert fun(component: number): number
---@param convertsAlpha boolean
---@return fun(...: any): number, number?, number?, number? converter of up to four components, or a table of them
local function perComponent(convert, convertsAlpha)
  return function(...)
    local color, result = check.list(...), {}
    for i = 1, math.max(math.min(#color, 4), 1) do
      local component = check.number(color[i], "color")
      result[i] = (i < 4 or convertsAlpha) and convert(component) or component
    end
    return result[1], result[2], result[3], result[4]
  end
end

maths.colorToBytes = perComponent(function(component)
  return math.floor(clamp(component) * 255 + 0.5)
end, true)

maths.colorFromBytes = perComponent(function(byte)
  return clamp(math.floor(byte + 0.5) / 255)
end, true)

-- The sRGB curve and its inverse.
maths.gammaToLinear = perComponent(function(component)
  component = clamp(component)
  return component <= 0.04045 and component / 12.92 or ((component + 0.055) / 1.055) ^ 2.4
end, false)

maths.linearToGamma = perComponent(function(component)
  component = clamp(component)
  return component <= 0.0031308 and component * 12.92 or 1.055 * component ^ (1 / 2.4) - 0.055
end, false)

return { getState = maths.getRandomState, setState = maths.setRandomState }
