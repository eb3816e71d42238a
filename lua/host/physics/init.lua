-- love.physics.

local class = require "host.physics.class"
local native = require "host.physics.native"

love.physics = {
  getMeter = native.getMeter,
  setMeter = native.setMeter,
  newWorld = require "host.physics.world",
  newBody = require "host.physics.body",
  newFixture = require("host.physics.fixture").new,
}

for _, part in ipairs({ "host.physics.shape", "host.physics.joint" }) do
  for name, constructor in pairs(require(part).constructors) do
    love.physics[name] = constructor
  end
end

---@param first any
---@param second any
---@return number distance, number x1, number y1, number x2, number y2
function love.physics.getDistance(first, second)
  class.check(first, "Fixture", "fixture1")
  class.check(second, "Fixture", "fixture2")
  return native.getDistance(first, second)
end
