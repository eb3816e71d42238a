-- Which images, shaders, fonts and sounds were made from which files, so that hot reload can make them again in place.

local data = require "host.filesystem.data"

local assets = {}

---@alias host.Paths table<string, true>

---@type table<table, { paths: host.Paths, remake: fun(resource: any) }>
local resources = setmetatable({}, { __mode = "k" })

---The files that a resource has ever been made from.
---@type host.Paths
assets.paths = {}

---@param make fun(...: any): any
---@param ... any
---@return any made
---@return host.Paths paths the files that it read
function assets.trace(make, ...)
  local paths, onOpen = {}, data.onOpen
  local _ <close> = setmetatable({}, {
    __close = function()
      data.onOpen = onOpen
    end,
  })
  local function note(path)
    paths[path] = true
    onOpen(path)
  end
  data.onOpen = note
  return make(...), paths
end

---@param resource table
---@param paths host.Paths
---@param remake fun(resource: any) called after each save of one of them; if it raises, it must have changed nothing
function assets.follow(resource, paths, remake)
  for path in pairs(paths) do
    resources[resource], assets.paths[path] = resources[resource] or { paths = paths, remake = remake }, true
  end
end

---@param resource table one that has been released
function assets.forget(resource)
  resources[resource] = nil
end

---Raises if the file is not what its resources need.
---@param path string
function assets.reload(path)
  for resource, entry in pairs(resources) do
    if entry.paths[path] then
      entry.remake(resource)
    end
  end
end

return assets
