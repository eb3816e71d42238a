-- Installs love.graphics, love.image and love.font. It needs a GL context.
--
-- Each part adds its functions to `native.api`, and calls the others there. A game gets a copy of that table, so
-- one that wraps love.graphics.setColor does not change how the rest behaves.

local native = require "host.graphics.native"
local graphics = native.api

require "host.graphics.image" -- first, because love.graphics.draw tries the types in this order
local screen = require "host.graphics.screen"
require "host.graphics.pipeline"
require "host.graphics.image.canvas"
require "host.graphics.shader"
require "host.graphics.spritebatch"
require "host.graphics.font.text"
require "host.graphics.particles"
require "host.graphics.system"
require "host.graphics.shader.compute"

---@param name string
---@param functions table<string, function>
local function install(name, functions)
  love[name] = love[name] or {}
  for key, value in pairs(functions) do
    love[name][key] = value
  end
end

install("graphics", graphics)
install("image", require("host.graphics.image.imagedata").api)
install("font", require("host.graphics.font.rasterizer").api)

screen.resize(1, 1, 1, 1)
graphics.reset()

return { resize = screen.resize, screenshot = screen.save, capture = screen.capture }
