-- LuaJIT's `bit` library, whose numbers are signed and have 32 bits.

local check = require "host.check"

local MASK = 0xFFFFFFFF

---@param x any
---@return integer
local function unsigned(x)
  if math.type(x) ~= "integer" then
    -- Adding 2^52 + 2^51 rounds to the nearest even and leaves the integer in the low bits.
    x = string.unpack("i8", string.pack("d", check.number(x, "x") + 0x1.8p52))
  end
  return x & MASK
end

---@param x integer
---@return integer
local function signed(x)
  return ((x & MASK) ~ 0x80000000) - 0x80000000
end

---@param combine fun(a: integer, b: integer): integer
---@return fun(...: number): integer
local function folding(combine)
  return function(first, ...)
    local result = unsigned(first)
    for i = 1, select("#", ...) do
      result = combine(result, unsigned((select(i, ...))))
    end
    return signed(result)
  end
end

---@param shift fun(x: integer, n: integer): integer
---@return fun(x: number, n: number): integer
local function shifting(shift)
  return function(x, n)
    return signed(shift(unsigned(x), unsigned(n) & 31))
  end
end

local bit = {
  band = folding(function(a, b) return a & b end),
  bor = folding(function(a, b) return a | b end),
  bxor = folding(function(a, b) return a ~ b end),
  lshift = shifting(function(x, n) return x << n end),
  rshift = shifting(function(x, n) return x >> n end),
  arshift = shifting(function(x, n) return signed(x) // (1 << n) end),
  rol = shifting(function(x, n) return x << n | x >> (32 - n) end),
  ror = shifting(function(x, n) return x >> n | x << (32 - n) end),
  tobit = function(x) return signed(unsigned(x)) end,
  bnot = function(x) return signed(~unsigned(x)) end,
  bswap = function(x) return (string.unpack(">i4", string.pack("<I4", unsigned(x)))) end,
}

---@param x number
---@param digits integer? negative for capitals
---@return string
function bit.tohex(x, digits)
  digits = check.integer(digits, "digits", 8)
  local text = (digits < 0 and "%08X" or "%08x"):format(unsigned(x))
  return text:sub(9 - math.min(math.abs(digits), 8))
end

return bit
