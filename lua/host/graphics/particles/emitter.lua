-- How a new particle starts. The chances, and the order in which they are drawn, are LÖVE's, so effects look the same.

local native = require "host.graphics.native"

local emitter = {}

local FIELDS = 18
emitter.PARTICLE_SIZE = 4 * FIELDS

-- Its own generator, so that particles leave a game's random numbers alone.
local generator = love.math.newRandomGenerator()

---@param low number
---@param high number
---@return number
local function between(low, high)
  return low + generator:random() * (high - low)
end

---@param range number[]
---@return number
local function within(range)
  return between(range[1], range[2])
end

---A random point of each shape, given its half width and half height.
---@type table<string, fun(width: number, height: number): number, number>
local areas = {}

function areas.none()
  return 0, 0
end

function areas.uniform(width, height)
  return between(-width, width), between(-height, height)
end

function areas.normal(width, height)
  return generator:randomNormal(width), generator:randomNormal(height)
end

function areas.ellipse(width, height)
  local u, v = between(-1, 1), between(-1, 1)
  return width * u * math.sqrt(1 - v * v / 2), height * v * math.sqrt(1 - u * u / 2)
end

function areas.borderellipse(width, height)
  local angle = between(0, 2 * math.pi)
  return width * math.cos(angle), height * math.sin(angle)
end

function areas.borderrectangle(width, height)
  local along = between(-2 * (width + height), 2 * (width + height))
  local side = along < 0 and -1 or 1
  if math.abs(along) < 2 * height then
    return side * width, along - side * height
  end
  return along - side * (2 * height + width), side * height
end

---@param system graphics.ParticleSystem
---@param offset integer where in the system's buffer to write it
---@param share number how far along the emitter's last move it starts
function emitter.spawn(system, offset, share)
  local o, from, to = system.options, system.lastPosition, system.position
  local x, y = from[1] + (to[1] - from[1]) * share, from[2] + (to[2] - from[2]) * share
  local life = o.ParticleLifetime[1] == o.ParticleLifetime[2] and o.ParticleLifetime[1] or within(o.ParticleLifetime)
  local direction = o.Direction[1] + between(-o.Spread[1] / 2, o.Spread[1] / 2)

  local shape, width, height, tilt, isOutward = table.unpack(o.EmissionArea)
  local u, v = areas[shape](width, height)
  local dx, dy = u * math.cos(tilt) - v * math.sin(tilt), u * math.sin(tilt) + v * math.cos(tilt)
  direction = direction + (isOutward and math.atan(dy, dx) or 0)

  local speed, linear = within(o.Speed), o.LinearAcceleration
  local ax, ay = between(linear[1], linear[3]), between(linear[2], linear[4])
  local radial, tangential = within(o.RadialAcceleration), within(o.TangentialAcceleration)
  local damping = within(o.LinearDamping)
  local sizeFrom, sizeTo = between(0, o.SizeVariation[1]), 1 - between(0, o.SizeVariation[1])
  local first, last, variation = o.Spin[1], o.Spin[2], o.SpinVariation[1] / 2
  local spinFrom, spinTo = first + last * between(-variation, variation), last + first * between(-variation, variation)
  native.writeNumbers(system.buffer, offset, "float", FIELDS,
    x + dx, y + dy, x, y, speed * math.cos(direction), speed * math.sin(direction), ax, ay,
    radial, tangential, damping, life, life, sizeFrom, sizeTo - sizeFrom, spinFrom, spinTo, within(o.Rotation))
end

---@param system graphics.ParticleSystem
---@return integer position in the drawing order for a new particle, from 0
function emitter.choosePosition(system)
  local mode = system.options.InsertMode[1]
  return mode == "top" and system.count or mode == "bottom" and 0 or math.floor(between(0, system.count + 1))
end

return emitter
