-- The custom properties that Lariat reads. A group hands them to its layers, a layer to its tiles and objects, and a
-- tile to its collision shapes.

local check = require "lariat.check"

local properties = {}

---@class lariat.tiled.Settings
---@field collidable boolean?
---@field isOneWay boolean?
---@field isSensor boolean?
---@field isSmooth boolean?
---@field layer string?
---@field frictionScale number?

---By a property's name in small letters, with no "is" and no marks: `isOneWay`, `oneWay` and `one_way` are one.
local KNOWN = {
  collidable = { "collidable", "boolean" },
  oneway = { "isOneWay", "boolean" },
  sensor = { "isSensor", "boolean" },
  smooth = { "isSmooth", "boolean" },
  layer = { "layer", "string" },
  frictionscale = { "frictionScale", "number" },
}

---A property that is added in a hurry has the type string.
local FLAGS = { ["true"] = true, ["false"] = false }

---@param parent lariat.tiled.Settings
---@param own table? the properties of a layer, a tile or an object
---@param owner string what to call that
---@return lariat.tiled.Settings
function properties.inherit(parent, own, owner)
  local settings = {}
  for name, value in pairs(parent) do
    settings[name] = value
  end
  for name, value in pairs(own or {}) do
    local known = KNOWN[tostring(name):lower():gsub("%A", ""):gsub("^is", "")]
    if known then
      if known[2] == "boolean" and FLAGS[value] ~= nil then
        value = FLAGS[value]
      elseif known[2] == "string" and type(value) == "number" then
        value = ("%.14g"):format(value)
      elseif type(value) ~= known[2] then
        check.reject(value, ("the property %s of %s"):format(name, owner), "a " .. known[2])
      end
      settings[known[1]] = value
    end
  end
  return settings
end

---@param settings lariat.tiled.Settings
---@return string key equal for settings that can share an obstacle
function properties.keyOf(settings)
  return ("%s %s %s %.17g %s"):format(tostring(settings.isOneWay == true), tostring(settings.isSensor == true),
    tostring(settings.isSmooth == true), settings.frictionScale or 1, settings.layer or "default")
end

---@param settings lariat.tiled.Settings
---@param data table
---@return lariat.ObstacleOptions
function properties.toOptions(settings, data)
  return {
    isOneWay = settings.isOneWay or nil,
    isSensor = settings.isSensor or nil,
    layer = settings.layer ~= "" and settings.layer or nil,
    frictionScale = settings.frictionScale,
    data = data,
  }
end

return properties
