-- What goes into an export: the files of the game that is mounted.

local data = require "host.filesystem.data"
local fail = require("host.failure").raise
local native = require "host.filesystem.native"
local output = require "host.export.output"
local source = require "host.filesystem.source"

---Deeper than this, a link must lead back into its own folder.
local MAX_DEPTH = 32

---@param path string
---@return string
local function read(path)
  local bytes, problem = data.read(path)
  return bytes or fail("cannot read '%s' in the game (%s), so nothing was written", path, problem) --[[@as string]]
end

---PhysicsFS reads through a link to a folder, but lists it only once it is mounted.
---@param path string
---@param kind string?
---@return string[]? names if it is a folder
local function listFolder(path, kind)
  local real = source.path .. "/" .. path
  if kind == "symlink" and not output.readFile(real) and native.mount(real, ".link") then
    local names = native.list(".link")
    native.unmount(real)
    return names
  end
  return kind == "directory" and native.list(path) or nil
end

---@param folder string empty, or ending in a slash
---@param names string[] those in it
---@param contents table<string, string> gains the files, and each empty folder as a name that ends in a slash
local function gather(folder, names, contents)
  if select(2, folder:gsub("/", "")) > MAX_DEPTH then
    fail("folders nest more than %d deep under '%s'. Is there a loop of links?", MAX_DEPTH, folder:match("^[^/]*"))
  end
  for _, name in ipairs(names) do
    local path = folder .. name
    if not name:find("^%.") and not native.stat(path .. "/" .. output.RECORD) then
      local kind = native.stat(path)
      local inner = listFolder(path, kind)
      if kind == "other" then
        fail("'%s' in the game is neither a file nor a folder, so nothing was written", path)
      elseif not inner then
        contents[path] = read(path)
      elseif #inner == 0 then
        contents[path .. "/"] = ""
      else
        gather(path .. "/", inner, contents)
      end
    end
  end
end

---Dot files and earlier exports are left out. Call it before the save folder is laid over the game.
---@return table<string, string> contents by path
return function()
  if source.main ~= "main.lua" then
    print(("Only %s is packed. To include other files, export a folder with a main.lua."):format(source.main))
    return { ["main.lua"] = read(source.main) }
  end
  local contents = {}
  gather("", native.list(""), contents)
  return contents
end
