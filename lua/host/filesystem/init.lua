-- love.filesystem: the game's folder or archive, with the save folder laid over it.

local check = require "host.check"
local data = require "host.filesystem.data"
local native = require "host.filesystem.native"
local options = require "host.options"
local save = require "host.filesystem.save"
local scripts = require "host.scripts"
local source = require "host.filesystem.source"

local filesystem = {
  getSaveDirectory = save.getDirectory,
  getWorkingDirectory = native.getWorkingDirectory,
  lines = data.lines,
  newFile = require "host.filesystem.file",
  setIdentity = save.setIdentity,
}
love.filesystem = filesystem

local requirePath = "?.lua;?/init.lua"

---The real path of each archive that the game mounted.
local mounted = {}

---@param ... any "string" or "data" if wanted, then the path and the most bytes to read
---@return any contents
---@return any sizeOrProblem
function filesystem.read(...)
  local _, second = ...
  local container, path, size = data.takeContainer(type(second) == "string", ...)
  local bytes, problem = data.read(path, size)
  return data.contain(container, bytes, path, problem)
end

for name, mode in pairs({ write = "w", append = "a" }) do
  filesystem[name] = function(path, contents, size)
    local bytes = data.bytesOf(contents, size)
    local handle <close>, problem = data.open(check.string(path, "filename"), mode)
    if handle then
      problem = select(2, handle:write(bytes))
    end
    if problem then
      return nil, problem
    end
    return true
  end
end

---@param path string
---@return function? chunk
---@return string? problem
function filesystem.load(path)
  local bytes, problem = data.read(path, 0)
  if not bytes then
    return nil, problem
  end
  return scripts.load(path)
end

---@param contents any a path or File to read, or the contents
---@param name string? with contents
---@return any fileData
---@return string? problem
function filesystem.newFileData(contents, name)
  if name ~= nil then
    return data.new(data.bytesOf(contents), check.string(name, "name"))
  end
  local path = data.isA(contents, "File") and contents:getFilename() or contents
  local bytes, problem = data.read(path)
  return bytes and data.new(bytes, path), problem
end

---@param path string
---@param filter string|table|nil the type wanted
---@param info table? to fill
---@return table?
function filesystem.getInfo(path, filter, info)
  if type(filter) == "table" then
    filter, info = nil, filter
  elseif filter ~= nil then
    check.enum(filter, "file type", { "file", "directory", "symlink", "other" })
  end
  local kind, size, modtime = native.stat(check.string(path, "path"))
  if not kind or (filter and filter ~= kind) then
    return nil
  end
  info = info or {}
  info.type, info.size, info.modtime = kind, size >= 0 and size or nil, modtime >= 0 and modtime or nil
  return info
end

-- LÖVE 11 deprecates these, and games still call them.
for name, kind in pairs({ exists = false, isFile = "file", isDirectory = "directory", isSymlink = "symlink" }) do
  filesystem[name] = function(path)
    return filesystem.getInfo(path, kind or nil) ~= nil
  end
end
for name, field in pairs({ getSize = "size", getLastModified = "modtime" }) do
  filesystem[name] = function(path)
    local info = filesystem.getInfo(path)
    return info and info[field], not info and "File does not exist" or nil
  end
end

---@param path string
---@return string[]
function filesystem.getDirectoryItems(path)
  return native.list(check.string(path, "path"))
end

---@param path string
---@return boolean
function filesystem.createDirectory(path)
  return save.change(native.createDirectory, check.string(path, "path")) == true
end

---@param path string
---@return boolean
function filesystem.remove(path)
  path = check.string(path, "path")
  return path:find("^/*[^/\0]") ~= nil and save.change(native.remove, path) == true
end

---@param path string
---@return string? directory
---@return string? problem
function filesystem.getRealDirectory(path)
  local directory = native.getRealDirectory(check.string(path, "path"))
  return directory, not directory and "File does not exist" or nil
end

---@param archive string a zip or a folder, in the game or the save folder
---@param point string
---@param searchLast boolean?
---@return boolean
function filesystem.mount(archive, point, searchLast)
  archive, point = check.string(archive, "archive"), check.string(point, "mountpoint")
  local directory = native.getRealDirectory(archive)
  local path = directory and directory .. "/" .. archive
  if not path or not native.mount(path, point, searchLast) then
    return false
  end
  mounted[archive] = path
  return true
end

---@param archive string
---@return boolean
function filesystem.unmount(archive)
  return mounted[archive] ~= nil and native.unmount(mounted[archive]) == true
end

---@param enabled boolean
function filesystem.setSymlinksEnabled(enabled)
  save.areLinksEnabled = check.boolean(enabled, "enable")
  native.permitLinks(enabled)
end

---@param patterns string
function filesystem.setRequirePath(patterns)
  requirePath = check.string(patterns, "paths")
end

function filesystem.areSymlinksEnabled() return save.areLinksEnabled end
function filesystem.getAppdataDirectory() return save.appdata .. "/" end
function filesystem.getIdentity() return save.identity end
function filesystem.getRequirePath() return requirePath end
function filesystem.getSource() return source.path end
function filesystem.getSourceBaseDirectory() return source.path:match("^(.*)/") end
function filesystem.getUserDirectory() return save.home .. "/" end
function filesystem.isFused() return options.isFused end
