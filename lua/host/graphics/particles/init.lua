-- ParticleSystem: its settings, and when it emits.

local Quad = require "host.graphics.image.quad"
local check = require "host.check"
local drawable = require "host.graphics.drawable"
local emitter = require "host.graphics.particles.emitter"
local native = require "host.graphics.native"
local settings = require "host.graphics.settings"
local texture = require "host.graphics.image.texture"

---Its lists are replaced, never edited, so a clone can share them.
---@class graphics.ParticleSystem
---@field options table<string, any[]> what each plain getter returns
---@field texture graphics.Texture
---@field quads graphics.Quad[]
---@field colors number[] flat
---@field offset number[]? the middle of the picture by default
---@field isRelative boolean
---@field position number[]
---@field lastPosition number[]
---@field buffer userdata
---@field capacity integer
---@field count integer
---@field active boolean
---@field life number what is left of the emitter's
---@field owed number time not yet turned into particles
local ParticleSystem = {}

local MAX_STOPS = 8
local SIZE = emitter.PARTICLE_SIZE
local defaults = {}

---Adds a setter and a getter.
---@param name string
---@param default any[]
---@param read fun(...: any): any[]
local function option(name, default, read)
  defaults[name] = default
  ParticleSystem["set" .. name] = function(self, ...)
    self.options[name] = read(...)
  end
  ParticleSystem["get" .. name] = function(self)
    return table.unpack(self.options[name])
  end
end

---@param name string
---@param least number?
---@param most number?
---@return fun(value: any): number[]
local function single(name, least, most)
  return function(value)
    value = check.number(value, name)
    if least and value < least or most and value > most then
      check.raise("Invalid %s: %s (it must be from %s to %s)", name, value, least, most or "any")
    end
    return { value }
  end
end

---@param low any
---@param high any
---@return number[]
local function range(low, high)
  return { check.number(low, "min"), check.number(high, "max", low) }
end

for name in ("Speed RadialAcceleration TangentialAcceleration LinearDamping Rotation Spin"):gmatch("%a+") do
  option(name, { 0, 0 }, range)
end
option("Direction", { 0 }, single("direction"))
option("Spread", { 0 }, single("spread"))
option("SpinVariation", { 0 }, single("variation"))
option("SizeVariation", { 0 }, single("size variation", 0, 1))
option("EmissionRate", { 0 }, single("emission rate", 0))
option("EmitterLifetime", { -1 }, single("life"))

option("ParticleLifetime", { 0, 0 }, function(low, high)
  local lives = range(low, high ~= 0 and high or nil)
  return math.min(lives[1], lives[2]) >= 0 and lives or check.raise("Invalid particle lifetime (must not be negative)")
end)

option("LinearAcceleration", { 0, 0, 0, 0 }, function(left, top, right, bottom)
  local x, y = range(left, right), range(top or 0, bottom)
  return { x[1], y[1], x[2], y[2] }
end)

option("InsertMode", { "top" }, function(mode)
  return { (check.enum(mode, "insert mode", { "top", "bottom", "random" })) }
end)

option("Sizes", { 1 }, function(...)
  local sizes = {}
  for i = 1, math.max(select("#", ...), 1) do
    sizes[i] = check.number(select(i, ...), "size")
  end
  return #sizes <= MAX_STOPS and sizes or check.raise("At most eight (8) sizes may be used.")
end)

local areaNames = { "none", "uniform", "normal", "ellipse", "borderellipse", "borderrectangle" }

option("EmissionArea", { "none", 0, 0, 0, false }, function(shape, width, height, angle, isOutward)
  if check.enum(shape or "none", "particle distribution", areaNames) == "none" then
    return defaults.EmissionArea
  end
  width, height = single("dx", 0)(width)[1], single("dy", 0)(height)[1]
  return { shape, width, height, check.number(angle, "angle", 0), isOutward == true }
end)

ParticleSystem.setAreaSpread = ParticleSystem["setEmissionArea"]

function ParticleSystem:getAreaSpread()
  return table.unpack(self.options.EmissionArea, 1, 3)
end

local storeRate, storeLifetime = ParticleSystem.setEmissionRate, ParticleSystem.setEmitterLifetime

---@param rate number
function ParticleSystem:setEmissionRate(rate)
  storeRate(self, rate)
  self.owed = math.min(self.owed, 1 / self.options.EmissionRate[1]) -- or the time spent at rate 0 would burst out
end

---@param life number -1 for ever
function ParticleSystem:setEmitterLifetime(life)
  storeLifetime(self, life)
  self.life = self.options.EmitterLifetime[1]
end

---@param ... any tables of colour, or their numbers, four each
function ParticleSystem:setColors(...)
  local given, colors = { ... }, {}
  local step = type(given[1]) == "table" and 1 or 4
  if step == 4 and #given ~= 3 and #given % 4 ~= 0 then
    check.raise("Expected red, green, blue, and alpha. Only got %d of 4 components.", #given % 4)
  elseif #given > MAX_STOPS * step then
    check.raise("At most eight (8) colors may be used.")
  end
  for i = 1, math.max(#given, 1), step do
    for _, channel in ipairs(settings.checkColor(table.unpack(given, i, i + step - 1))) do
      colors[#colors + 1] = math.min(math.max(channel, 0), 1)
    end
  end
  self.colors = colors
end

---@return number[] ...
function ParticleSystem:getColors()
  local colors = {}
  for i = 1, #self.colors, 4 do
    colors[#colors + 1] = { table.unpack(self.colors, i, i + 3) }
  end
  return table.unpack(colors)
end

---@param ... any Quads, or a table of them
function ParticleSystem:setQuads(...)
  local quads = {}
  for i, quad in ipairs(check.list(...)) do
    quads[i] = Quad.check(quad, "quad")
  end
  self.quads = quads
end

---@param self graphics.ParticleSystem
---@param field string
---@return any[]
local function collect(self, field)
  local values = {}
  for i, quad in ipairs(self.quads) do
    values[i] = quad[field]
  end
  return values
end

function ParticleSystem:getQuads()
  return collect(self, "object")
end

---@param value any
function ParticleSystem:setTexture(value)
  self.texture = texture.check(value)
end

function ParticleSystem:getTexture()
  return self.texture.object
end

---@param x number
---@param y number
function ParticleSystem:setOffset(x, y)
  self.offset = { check.number(x, "x"), check.number(y, "y") }
end

---@return number x, number y
function ParticleSystem:getOffset()
  if self.offset then
    return self.offset[1], self.offset[2]
  end
  local frame = (self.quads[1] or self.texture).frame
  return frame[1] / 2, frame[2] / 2
end

---@param isRelative boolean
function ParticleSystem:setRelativeRotation(isRelative)
  self.isRelative = check.boolean(isRelative, "enable")
end

function ParticleSystem:hasRelativeRotation()
  return self.isRelative
end

---@param x number
---@param y number
function ParticleSystem:moveTo(x, y)
  self.position = { check.number(x, "x"), check.number(y, "y") }
end

---@param x number
---@param y number
function ParticleSystem:setPosition(x, y)
  ParticleSystem.moveTo(self, x, y)
  self.lastPosition = self.position
end

function ParticleSystem:getPosition()
  return table.unpack(self.position)
end

---@param capacity integer
function ParticleSystem:setBufferSize(capacity)
  capacity = check.integer(capacity, "size")
  if capacity < 1 then
    check.raise("Invalid ParticleSystem size: %d", capacity)
  end
  self.buffer, self.capacity = native.newBuffer(1.0 * capacity * SIZE), capacity
  ParticleSystem.reset(self)
end

function ParticleSystem:getBufferSize()
  return self.capacity
end

function ParticleSystem:getCount()
  return self.count
end

function ParticleSystem:reset()
  self.count, self.life, self.owed = 0, self.options.EmitterLifetime[1], 0
end

function ParticleSystem:start()
  self.active = true
end

function ParticleSystem:pause()
  self.active = false
end

function ParticleSystem:stop()
  self.active, self.life, self.owed = false, self.options.EmitterLifetime[1], 0
end

function ParticleSystem:isActive()
  return self.active
end

function ParticleSystem:isPaused()
  return not self.active and self.life < self.options.EmitterLifetime[1]
end

function ParticleSystem:isStopped()
  return not self.active and not ParticleSystem.isPaused(self)
end

---@param self graphics.ParticleSystem
---@param share number of the emitter's last move
local function addParticle(self, share)
  local offset = emitter.choosePosition(self) * SIZE
  native.copyBytes(self.buffer, offset + SIZE, self.buffer, offset, self.count * SIZE - offset)
  emitter.spawn(self, offset, share)
  self.count = self.count + 1
end

---@param count integer
function ParticleSystem:emit(count)
  for _ = 1, math.min(check.integer(count, "numparticles"), self.active and self.capacity - self.count or 0) do
    addParticle(self, 1)
  end
end

---@param self graphics.ParticleSystem
---@param dt number
local function emitOver(self, dt)
  local interval = 1 / self.options.EmissionRate[1]
  self.owed = self.owed + dt
  local span = self.owed - interval
  while self.owed > interval and self.count < self.capacity do
    self.owed = self.owed - interval
    addParticle(self, 1 - self.owed / span)
  end
  if self.owed > interval then
    self.owed = interval > 0 and self.owed % interval or 0
  end
end

---@param dt number
function ParticleSystem:update(dt)
  dt = check.finite(dt, "dt")
  if dt == 0 then
    return
  end
  self.count = native.stepParticles(self.buffer, self.count, dt)
  if self.active then
    emitOver(self, dt)
    self.life = self.life - dt
    if self.options.EmitterLifetime[1] ~= -1 and self.life < 0 then
      ParticleSystem.stop(self)
    end
  end
  self.lastPosition = self.position
end

---@type host.Type
local Type

---@param source table
---@return table
local function copy(source)
  local result = {}
  for key, value in pairs(source) do
    result[key] = value
  end
  return result
end

---@return any system with the same settings and no particles
function ParticleSystem:clone()
  local clone = copy(self)
  clone.options = copy(self.options)
  ParticleSystem.setBufferSize(clone, self.capacity)
  return Type.new(clone)
end

Type = drawable.newType("ParticleSystem", ParticleSystem, function(self, ...)
  local frames = self.quads[1] and collect(self, "frame") or { self.texture.frame }
  local handle, x, y = texture.use(self.texture), ParticleSystem.getOffset(self)
  local sizes = self.options.Sizes
  native.drawParticles(self.buffer, self.count, handle, frames, sizes, self.colors, x, y, self.isRelative, ...)
end)

---@param image any
---@param capacity integer?
---@return any
function native.api.newParticleSystem(image, capacity)
  ---@type any
  local self = { options = copy(defaults), texture = texture.check(image), quads = {}, colors = { 1, 1, 1, 1 } }
  self.isRelative, self.active = false, true
  ParticleSystem.setPosition(self, 0, 0)
  ParticleSystem.setBufferSize(self, capacity or 1000)
  return Type.new(self)
end
