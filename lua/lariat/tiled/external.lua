-- Finds the tilesets that a map only names. Their paths start from the folder of the map's export.

local check = require "lariat.check"
local formats = require "lariat.tiled.formats"

---A game in LÖVE or the program has only its own files, wherever it is run.
---@param path string
---@return string? text
local function read(path)
  if love and love.filesystem then
    local folded
    repeat
      path, folded = ("/" .. path):gsub("/%./", "/"):gsub("/[^/]*[^/.]/%.%./", "/", 1)
      path = path:sub(2)
    until folded == 0
    return (love.filesystem.read(path))
  end
  local file = io.open(path, "rb")
  local text = file and file:read("*a")
  if file then
    file:close()
  end
  return text
end

---A table does not know its file, but `require` has kept its name.
---@param map table
---@return string
local function folderOf(map)
  for name, loaded in pairs(package.loaded) do
    if rawequal(loaded, map) then
      local path = not (love and love.filesystem) and package.searchpath(name, package.path) or name:gsub("%.", "/")
      return path:match("^(.*)[/\\]") or ""
    end
  end
  return ""
end

---@param map table
---@param entry table of its tilesets
---@param options lariat.TiledOptions
---@return table tileset with only a `name` and the `filename` that was tried, if it is not to be found
return function(map, entry, options)
  if entry.tilewidth then
    return entry
  end
  for _, exported in ipairs(options.tilesets or {}) do
    if exported.name == entry.name then
      return exported
    end
  end
  if type(entry.filename) ~= "string" then
    return entry
  end
  local folder = (options.folder or folderOf(map)):gsub("[^/]$", "%0/")
  local isAbsolute = entry.filename:find("^/") or entry.filename:find("^%a:")
  local path = isAbsolute and entry.filename or folder .. entry.filename
  local text = read(path)
  if not text then
    return { name = entry.name, filename = path }
  end
  local succeeded, set = pcall(formats.read, path, text)
  if not succeeded then
    check.raise("the tileset %s cannot be read: %s; save it again in Tiled, or turn on Embed tilesets in its export "
      .. "preferences", path, (tostring(set):gsub("^.-:%d+: ", "")))
  end
  return set
end
