-- Stands in for each LÖVE function that Lariat lacks with one that says so. Any other field stays nil.

local check = require "host.check"
local names = require "host.love.names"

local absent = {}

---@param target table
---@param list string? names between spaces
---@param prefix string
local function fill(target, list, prefix)
  for name in (list or ""):gmatch("%S+") do
    if target[name] == nil then
      target[name] = function()
        check.raise("Lariat does not provide %s%s", prefix, name)
      end
    end
  end
end

---@param methods table
---@param name string a LÖVE type, such as "Image"
function absent.fillType(methods, name)
  fill(methods, names.types[name], name .. ":")
end

function absent.fillModules()
  for name, list in pairs(names.modules) do
    local module = rawget(love, name) or {}
    fill(module, list, "love." .. name .. ".")
    love[name], package.loaded["love." .. name] = module, module
  end
  fill(love, "boot createhandlers init", "love.")
end

return absent
