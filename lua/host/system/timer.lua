-- love.timer.

local native = require "host.system.native"
local options = require "host.options"

local last = native.getTime()

love.timer = { getTime = native.getTime, sleep = native.sleep }

function love.timer.step()
  local before = last
  last = native.getTime()
  return options.headless and 1 / 60 or last - before
end
