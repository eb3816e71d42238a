-- Run under a replay. Prints a hash of what math's inexact functions return, and checks them by their identities.
local hash = 0

local function note(x)
  for _, byte in ipairs({ string.pack("<d", x == x and x or 0):byte(1, 8) }) do
    hash = (hash * 31 + byte) % 0x7FFFFFFF
  end
  return x
end

local function near(x, y, roundings)
  assert(math.abs(note(x) - y) <= roundings * 0x1p-52 * math.abs(y), ("%.17g is not %.17g"):format(x, y))
end

for i = 1, 2000 do
  local x, big = i / 2001, i * i / 7
  near(math.sin(math.asin(x)), x, 4)
  near(math.acos(x), 2 * math.atan(math.sqrt(1 - x), math.sqrt(1 + x)), 4)
  near(math.tan(math.atan2(x, 2)), x / 2, 4)
  near(math.cos(big) ^ 2 + math.sin(big) ^ 2, 1, 4)
  near(math.exp(math.log(big)), big, 16)
  near(math.pow(big, 7 * x - 3), big ^ (7 * x - 3), 1)
  near(math.pow(10, math.log10(big)), big, 16)
  near(math.sinh(x) / math.cosh(x), math.tanh(x), 4)
  note(love.math.randomNormal() + love.math.noise(big) + love.math.newTransform():rotate(big):transformPoint(1, 2))
end

local whole = 1.0
for exponent = 0, 22 do
  assert(math.log10(whole) == exponent and math.log(whole, 10) == exponent and math.pow(10, exponent) == whole)
  assert(math.log(1 << exponent, 2) == exponent and math.pow(exponent * exponent, 0.5) == exponent)
  whole = whole * 10
end
assert(math.pow(-2, 3) == -8 and math.pow(0, 0) == 1 and math.pow(2, -1074) > 0 and math.pow(10, 400) == math.huge)
assert(math.log(0) == -math.huge and math.log(1) == 0 and math.log(-1) ~= math.log(-1) and math.exp(0) == 1)
assert(math.acos(-1) == math.pi and math.asin(2) ~= math.asin(2) and math.atan(math.huge, math.huge) == math.pi / 4)
assert(math.sin(math.pi / 2) == 1 and math.cos(math.pi) == -1 and not pcall(math.sin, {}))
print(hash)
