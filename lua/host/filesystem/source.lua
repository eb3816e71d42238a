-- Finds the game that the command line names, and makes it the root of love.filesystem.

local fail = require("host.failure").raise
local native = require "host.filesystem.native"

---@class host.Source
---@field path string the folder or archive, absolute
---@field name string the game's name, and by default its save folder's
---@field main string the file that starts it
local source = {}

---@param path string
---@return string absolute with no "." or ".." in it
local function resolve(path)
  if package.config:sub(1, 1) == "\\" then
    path = path:gsub("\\", "/")
  end
  if not (path:find("^/") or path:find("^%a:/")) then
    path = native.getWorkingDirectory() .. "/" .. path
  end
  return (path:gsub("/%.%f[/\0]", ""):gsub("(.)/+$", "%1"))
end

---@param game string
---@param program string
function source.mount(game, program)
  assert(native.start(program))
  source.path, source.main = resolve(game), "main.lua"
  source.name = source.path:match("[^/]*$"):gsub("%.%a+$", "")
  if native.mount(source.path, "") then
    if not native.stat("main.lua") then
      fail("there is no main.lua in '%s'. Name the folder that holds one, or start a game: lariat new DIR", game)
    end
    return
  end
  source.path, source.main = source.path:match("^(.*)/([^/]*)$")
  if not native.mount(source.path, "") or not native.stat(source.main) then
    fail("'%s' does not exist. Name a folder with a main.lua, a Lua file or a .love archive", game)
  end
end

return source
