-- The one place where the game's Lua files are compiled, and so where hot reload learns of them: conf.lua, main.lua,
-- `require`, love.filesystem.load, and the standard library's ways to load a file.

local data = require "host.filesystem.data"
local reload = require "host.reload"

local scripts = {}

---@param path string within the game, such as "src/Player.lua"
---@param module string? its name, if it is being required
---@return function? chunk
---@return string? problem
function scripts.compile(path, module)
  local text, problem = data.read(path)
  if text then
    return reload.compile(path, reload.locate(path), text, module)
  elseif reload.textOf(path) then
    -- An editor that saves by renaming leaves a moment with no file.
    return reload.compile(path, path, "", module)
  end
  return nil, problem
end

---Raises if the file does not compile.
---@param path string
---@param module string?
---@return function chunk
function scripts.load(path, module)
  local chunk, problem = scripts.compile(path, module)
  return chunk or error(problem, 0)
end

---A searcher for `require`.
---@param name string with dots or slashes
---@return function|string chunkOrReport
---@return string? path
function scripts.search(name)
  local stem, tried = name:gsub("%.", "/"), {}
  for pattern in love.filesystem.getRequirePath():gmatch("[^;]+") do
    local path = pattern:gsub("%?", { ["?"] = stem })
    local info = love.filesystem.getInfo(path)
    if info and info.type ~= "directory" or reload.textOf(path) then
      return scripts.load(path, name), path
    end
    tried[#tried + 1] = ("no file '%s' in the game"):format(path)
  end
  return table.concat(tried, "\n\t")
end

local plainLoadfile = loadfile

---@param location string? on the machine
---@param module string?
---@return function? chunk nil if it cannot be watched, or does not compile
local function compileOutside(location, module)
  local file <close> = type(location) == "string" and io.open(location, "rb") or nil
  local text = file and file:read("a")
  local saves = love.filesystem.getSaveDirectory()
  if location and text and not text:find("^\27") and location:sub(1, #saves) ~= saves then
    return (reload.compile(location, location, text, module))
  end
end

---@param location string?
---@param ... any the mode and the environment
---@return function? chunk
---@return string? problem
local function loadOutside(location, ...)
  local chunk = select("#", ...) == 0 and compileOutside(location)
  if chunk then
    return chunk
  end
  return plainLoadfile(location, ...)
end

---Call once, before the game loads.
function scripts.install()
  local searchOutside = package.searchers[2]
  package.searchers[2] = function(name)
    local chunk, location = searchOutside(name)
    return compileOutside(location, name) or chunk, location
  end
  table.insert(package.searchers, 2, scripts.search)
  rawset(_G, "loadfile", loadOutside)
  rawset(_G, "dofile", function(location)
    local chunk, problem = loadOutside(location)
    return (chunk or error(problem, 2))()
  end)
end

return scripts
