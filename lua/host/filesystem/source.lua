-- Finds the game that the command line names, and makes it the root of love.filesystem.

local fail = require("host.failure").raise
local native = require "host.filesystem.native"

---@class host.Source
---@field path string the folder or archive, absolute
---@field name string by default also its save folder's
---@field main string the file that starts it
local source = {}

---@param path string
---@return string absolute
function source.resolve(path)
  if package.config:sub(1, 1) == "\\" then
    path = path:gsub("\\", "/")
  end
  if not (path:find("^/") or path:find("^%a:/")) then
    path = native.getWorkingDirectory():gsub("\\", "/") .. "/" .. path
  end
  return (path:gsub("/%.%f[/\0]", ""):gsub("(.)/+$", "%1"))
end

---@param game string as it was typed
local function explainMissingMain(game)
  for _, name in ipairs(native.list("")) do
    if native.stat(name .. "/main.lua") then
      fail("there is no main.lua at the top of '%s', but there is one in its folder '%s'. Run or zip that", game, name)
    end
  end
  fail("there is no main.lua in '%s'. Name the folder that holds one, or make a game with: lariat new DIR", game)
end

---@param game string a folder, an archive or a Lua file
local function mountFile(game)
  local file <close>, problem = io.open(source.path, "rb")
  if not file then
    local reason = problem --[[@as string]]:match(": ([^:]*)$")
    fail("cannot open '%s' (%s). Name a folder with a main.lua, a Lua file or a .love archive", game, reason)
  elseif game:lower():find("%.love$") or game:lower():find("%.zip$") or (file:read(1024) or ""):find("\0") then
    fail("'%s' is neither a Lua file nor a whole zip archive. A .love is a zip with main.lua at its top", game)
  end
  source.path, source.main = source.path:match("^(.*/)([^/]*)$")
  source.path = source.resolve(source.path)
  if not native.mount(source.path, "") then
    fail("cannot read the folder of '%s'. Check its permissions", game)
  end
end

---@param game string
function source.mount(game)
  native.permitLinks(true)
  source.path, source.main = source.resolve(game), "main.lua"
  if not native.mount(source.path, "") then
    mountFile(game)
  elseif not native.stat("main.lua") then
    explainMissingMain(game)
  end
  local leaf = source.main ~= "main.lua" and source.main or source.path:match("[^/]*$")
  leaf = leaf:gsub("^%.+", ""):gsub("%.[^.]+$", ""):gsub("[.:\\%c]", "_")
  source.name = leaf ~= "" and leaf or "game"
end

return source
