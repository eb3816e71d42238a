-- The flags of love.window.setMode and of conf.lua's `t.window`.

local check = require "host.check"

local settings = { MAX_SIZE = 16384 }

---@class host.WindowSettings
---@field x integer?
---@field y integer?
---@field refreshrate integer?
settings.DEFAULTS = {
  borderless = false,
  centered = true,
  depth = 0,
  display = 1,
  fullscreen = false,
  fullscreentype = "desktop",
  highdpi = false,
  minheight = 1,
  minwidth = 1,
  msaa = 0,
  resizable = false,
  stencil = true,
  usedpiscale = true,
  vsync = 1,
}

---@param name any
---@return boolean
function settings.isKnown(name)
  return settings.DEFAULTS[name] ~= nil or name == "x" or name == "y" or name == "refreshrate"
end

---@param name string
---@param value any
---@return any
local function readFlag(name, value)
  if not settings.isKnown(name) then
    check.raise("Invalid window setting: %s", tostring(name))
  elseif name == "fullscreentype" then
    return (check.enum(value, "fullscreen type", { "desktop", "exclusive" }))
  elseif type(settings.DEFAULTS[name]) == "boolean" then
    return value ~= false
  elseif type(value) == "boolean" then
    return value and 1 or 0
  end
  return check.integer(value, name)
end

---@param flags table?
---@param base host.WindowSettings? what holds where the flags are silent
---@return host.WindowSettings
function settings.read(flags, base)
  if flags ~= nil and type(flags) ~= "table" then
    check.reject(flags, "flags", "table")
  end
  local result = {}
  for name, value in pairs(base or settings.DEFAULTS) do
    result[name] = value
  end
  for name, value in pairs(flags or {}) do
    result[name] = readFlag(name, value)
  end
  return result
end

return settings
