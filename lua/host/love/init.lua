-- Builds the global `love`.

love = { _version = "11.4", _os = require("host.system.native").getOS() }
_G.love, package.loaded.love = love, love

---The version of LÖVE that Lariat follows.
---@return integer major, integer minor, integer revision, string codename
function love.getVersion()
  return 11, 4, 0, "Mysterious Mysteries"
end

love._version_major, love._version_minor, love._version_revision, love._version_codename = love.getVersion()

---@param major string|integer such as "11.3", or its first number
---@param minor integer?
---@param revision integer?
---@return boolean
function love.isVersionCompatible(major, minor, revision)
  local version = minor and ("%d.%d.%d"):format(major, minor, revision or 0) or tostring(major)
  return version:gsub("^(%d+%.%d+)%.0$", "%1"):find("^11%.[0-4]$") ~= nil
end

---Lariat has no deprecation notices to show, whichever way this is set.
local hasDeprecationOutput = true

---@param enabled boolean
function love.setDeprecationOutput(enabled)
  hasDeprecationOutput = require("host.check").boolean(enabled, "enable")
end

---@return boolean
function love.hasDeprecationOutput()
  return hasDeprecationOutput
end

require "host.filesystem"
require "host.data"
require "host.physics"
require "host.system"
require "host.system.timer"
require "host.math"
require "host.audio"
require "host.window"
require "host.input.event"
require "host.input.keyboard"
require "host.input.mouse"
require "host.input.touch"
require "host.input.joystick"
require "host.love.run"
