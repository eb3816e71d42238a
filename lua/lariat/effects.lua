-- Strands that are pure functions of time. The shapes come from core/stroke/; this checks their options.

local check = require "lariat.check"
local native = require "lariat.native"
local recorder = require "lariat.recorder"
local things = require "lariat.thing"

local effects = { newRecorder = recorder.new }

local checkUncoil = check.options("options", {
  flightTime = check.size,
  settleTime = check.size,
  amplitude = check.size,
  wavelength = check.positive,
  reverse = check.flag,
})

local checkLightning = check.options("options", {
  seed = check.range(0, 2 ^ 32 - 1, true),
  arcs = check.range(0, 64, true),
  rate = check.size,
  length = check.limit,
  amplitude = check.size,
  wavelength = check.positive,
})

local checkScarf = check.options("options", {
  nodes = check.range(2, 128, true),
  lag = check.size,
  hangX = check.coordinate,
  hangY = check.coordinate,
  maxLength = check.limit,
  tipWidth = check.size,
  flutter = check.size,
  flutterRate = check.size,
  blend = check.size,
})

local checkAge = check.range(-math.huge, math.huge)

---@param effect function
---@param out lariat.Stroke?
---@param width number
---@param blend number?
---@param ... any the source, the time and the options, in the order of lua/binding/effects.c
---@return lariat.Stroke
local function fill(effect, out, width, blend, ...)
  local stroke = check.out(out)
  local widths = type(stroke.widths) == "table" and stroke.widths or {}
  check.call(effect, stroke, widths, ...)
  stroke.width, stroke.widths, stroke.blend = width, widths, blend
  return stroke
end

---@param path lariat.Thing
---@param time number
---@param options lariat.UncoilOptions?
---@param out lariat.Stroke?
---@return lariat.Stroke
function effects.uncoil(path, time, options, out)
  checkAge(time, "time")
  local o, width = checkUncoil(options), things.measure(path)
  return fill(native.uncoil, out, width, nil, path, time, o.flightTime, o.settleTime, o.amplitude, o.wavelength,
    o.reverse)
end

---@param path lariat.Thing
---@param time number
---@param options lariat.LightningOptions?
---@param out lariat.Stroke?
---@return lariat.Stroke
function effects.lightning(path, time, options, out)
  check.time(time, "time")
  local o = checkLightning(options)
  return fill(native.lightning, out, 3, nil, path, time, o.seed, o.arcs, o.rate, o.length, o.amplitude, o.wavelength)
end

---@param driver lariat.Driver
---@param time number
---@param options lariat.ScarfOptions?
---@param out lariat.Stroke?
---@return lariat.Stroke
function effects.scarf(driver, time, options, out)
  if type(driver) ~= "function" and not recorder.is(driver) then
    check.reject(driver, "driver", "a recorder or a function(time) that returns x, y")
  end
  check.time(time, "time")
  local o = checkScarf(options)
  return fill(native.scarf, out, 10, o.blend or 0.6, driver, time, o.nodes, o.lag, o.hangX, o.hangY, o.maxLength,
    o.tipWidth, o.flutter, o.flutterRate)
end

return effects
