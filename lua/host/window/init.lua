-- love.window.

local fail = require("host.failure").raise
local native = require "host.window.native"

local window = {}
love.window = window

local host = {}

---Called with width, height, pixelWidth and pixelHeight once there is a context, and at each change of size.
---@type fun(width: integer, height: integer, pixelWidth: integer, pixelHeight: integer)
function host.onResize() end

function window.setMode(width, height)
  local ok, problem = native.start()
  if ok then
    ok, problem = native.open(width, height, false)
  end
  if not ok then
    fail("no usable OpenGL 3.3: %s", problem)
  end
  native.setSize(width, height)
  native.change("show")
  host.onResize(native.getSize())
  return true
end

return host
