-- The save folder: the only place that love.filesystem writes. It is made at the first write.

local check = require "host.check"
local native = require "host.filesystem.native"
local system = require("host.system.native").getOS()

local save = { identity = "", areLinksEnabled = true }

local isAfterGame = false

---@param name string
---@return string?
local function getFolder(name)
  local path = (os.getenv(name) or ""):gsub("\\", "/"):gsub("(.)/+$", "%1")
  return (path:find("^/") or path:find("^%a:/")) and path or nil
end

save.home = getFolder("HOME") or getFolder("USERPROFILE") or native.getWorkingDirectory()
save.appdata = system == "Windows" and getFolder("APPDATA")
  or system == "OS X" and save.home .. "/Library/Application Support"
  or getFolder("XDG_DATA_HOME")
  or save.home .. "/.local/share"

---@return string
function save.getDirectory()
  return save.appdata .. "/lariat/" .. save.identity
end

---@param identity string
---@param searchLast boolean? whether the game's own files come before saved ones of the same name
function save.setIdentity(identity, searchLast)
  identity = check.string(identity, "identity")
  if not identity:find("[^/]") or identity:find("[\\:%c]") or ("/" .. identity .. "/"):find("/%.%.?/") then
    check.raise("Invalid identity '%s': it must be a plain folder name", identity)
  end
  native.unmount(save.getDirectory())
  save.identity, isAfterGame = identity, searchLast == true
  native.mount(save.getDirectory(), "", isAfterGame)
end

---Makes a folder anywhere, and those above it.
---@param directory string absolute
function save.makeFolder(directory)
  if system == "Windows" and directory:find("^/[^/]") then -- on the working folder's drive
    directory = (native.getWorkingDirectory():match("^%a:") or "") .. directory
  end
  local root = system == "Windows" and directory:match("^//[^/]+/[^/]+/") or directory:match("^[^/]*/")
  if native.setWriteDirectory(root) then
    native.permitLinks(true)
    native.createDirectory(directory:sub(#root + 1))
    native.permitLinks(save.areLinksEnabled)
    native.setWriteDirectory(nil)
  end
end

---@return boolean? ok
---@return string? problem
local function open()
  local directory = save.getDirectory()
  save.makeFolder(directory)
  local ok, problem = native.mount(directory, "", isAfterGame)
  if ok then
    ok, problem = native.setWriteDirectory(directory)
  end
  return ok, problem and ("cannot use the save folder %s: %s"):format(directory, problem)
end

---Runs a native function that writes. It follows no symbolic link, for one could lead out of the folder.
---@param operation function
---@param path string
---@param mode string?
---@return any result
---@return string? problem
function save.change(operation, path, mode)
  if native.getWriteDirectory() ~= save.getDirectory() then
    local ok, problem = open()
    if not ok then
      return nil, problem
    end
  end
  native.permitLinks(false)
  local result, problem = operation(path, mode)
  native.permitLinks(save.areLinksEnabled)
  return result, problem
end

return save
