-- RandomGenerator. It is xorshift64* (Marsaglia, Vigna) seeded through Thomas Wang's hash, as LÖVE's is, so a seed
-- gives the same numbers in both.

local check = require "host.check"
local object = require "host.object"

---@class host.RandomGenerator
---@field seed integer
---@field state integer
---@field spareNormal number?
local Generator = {}

---@param key integer
---@return integer
local function hash(key)
  key = key * 0x1FFFFF - 1
  key = (key ~ key >> 24) * 265
  key = (key ~ key >> 14) * 21
  return (key ~ key >> 28) * 0x80000001
end

---@param value any
---@return integer bits its whole part, wrapped to 64 bits
local function seedBits(value)
  local number = check.finite(value, "seed")
  return math.tointeger((math.modf(number))) or math.floor(number % 2.0 ^ 64 - 2.0 ^ 63) ~ math.mininteger
end

---@param generator host.RandomGenerator
---@return number fraction from 0 up to 1
local function draw(generator)
  local state = generator.state
  state = state ~ state >> 12
  state = state ~ state << 25
  state = state ~ state >> 27
  generator.state = state
  return (state * 2685821657736338717 >> 12) * 0x1p-52
end

---@param low number?
---@param high number?
---@return number
function Generator:random(low, high)
  if high ~= nil then
    low, high = check.number(low, "min"), check.number(high, "max")
    return math.floor(draw(self) * (high - low + 1)) + (math.tointeger(low) or low)
  elseif low ~= nil then
    return math.floor(check.number(low, "max") * draw(self)) + 1
  end
  return draw(self)
end

---Box and Muller's transform, which makes two at a time.
---@param deviation number?
---@param mean number?
---@return number
function Generator:randomNormal(deviation, mean)
  deviation, mean = check.number(deviation, "stddev", 1), check.number(mean, "mean", 0)
  local normal = self.spareNormal
  self.spareNormal = nil
  if not normal then
    local radius = math.sqrt(-2 * math.log(1 - draw(self)))
    local angle = 2 * math.pi * (1 - draw(self))
    normal, self.spareNormal = radius * math.sin(angle), radius * math.cos(angle)
  end
  return normal * deviation + mean
end

---@param low number
---@param high number?
function Generator:setSeed(low, high)
  self.seed = high == nil and seedBits(low) or seedBits(high) << 32 | seedBits(low) & 0xFFFFFFFF
  self.state, self.spareNormal = hash(self.seed), nil
  if self.state == 0 then
    self.state = hash(0)
  end
end

---@return integer low
---@return integer high
function Generator:getSeed()
  return self.seed & 0xFFFFFFFF, self.seed >> 32
end

---@param state string
function Generator:setState(state)
  if not check.string(state, "state"):find("^0x%x+$") then
    check.raise("Invalid random state: %s", state)
  end
  self.state, self.spareNormal = tonumber(state) --[[@as integer]], nil
end

---@return string
function Generator:getState()
  return ("0x%016x"):format(self.state)
end

local Type = object.newType("RandomGenerator", Generator)

---@param low number?
---@param high number?
---@return any generator
return function(low, high)
  local generator = Type.new({})
  if low == nil then
    low, high = 0xCBBF7A44, 0x0139408D
  end
  generator:setSeed(low, high)
  return generator
end
