-- conf.lua and love.conf: what a game asks for before it loads.

local save = require "host.filesystem.save"
local settings = require "host.window.settings"
local source = require "host.filesystem.source"
local window = require "host.window"

local conf = {}

---The host itself needs the other modules, so they stay whatever a game says.
local REMOVABLE = "audio data joystick keyboard mouse physics sound system thread touch video"

---@return table
local function getDefaults()
  local t = {
    accelerometerjoystick = true,
    appendidentity = false,
    audio = { mixwithsystem = true, mic = false },
    console = false,
    externalstorage = false,
    gammacorrect = false,
    identity = false,
    modules = {},
    title = "Untitled",
    version = love._version,
    window = settings.read() --[[@as table]],
  }
  t.window.width, t.window.height = 800, 600
  for name in pairs(require("host.love.names").modules) do
    t.modules[name] = true
  end
  return t
end

---@param t table
local function openWindow(t)
  window.open(t.window and t.window.highdpi)
  if not (t.window and t.modules.window) then
    return
  end
  local flags = {}
  for name, value in pairs(t.window) do
    if settings.isKnown(name) then
      flags[name] = value
    end
  end
  love.window.setTitle(t.window.title or t.title)
  love.window.setMode(t.window.width, t.window.height, flags)
  if t.window.icon then
    love.window.setIcon(t.window.icon)
  end
end

---Runs conf.lua.
---@return table t as love.conf left it
function conf.read()
  local t = getDefaults()
  save.setIdentity(source.name, true)
  -- A lone script is not the game that a conf.lua beside it describes.
  if source.main == "main.lua" and love.filesystem.getInfo("conf.lua") then
    require "conf"
  end
  if love.conf then
    love.conf(t)
  end
  return t
end

---Runs conf.lua and does as it says. Even if that raises, there is then a window to show the error in.
function conf.apply()
  local _ <close> = setmetatable({}, {
    __close = function(_, problem)
      if problem and not require("host.failure").is(problem) then
        openWindow(getDefaults())
      end
    end,
  })

  local t = conf.read()
  if t.gammacorrect then
    error("Lariat does not provide t.gammacorrect. Remove it from conf.lua", 0)
  end
  save.setIdentity(t.identity or save.identity, t.appendidentity)
  openWindow(t)
  for name in REMOVABLE:gmatch("%S+") do
    love[name] = t.modules[name] and love[name] or nil
  end
end

return conf
