-- love.filesystem: the game's folder or archive.

local native = require "host.filesystem.native"

local filesystem = {}
love.filesystem = filesystem

function filesystem.read(path)
  local handle <close> = native.open(path, "r")
  if not handle then
    return nil, ("Could not open file %s. Does not exist."):format(path)
  end
  local contents = handle:read(handle:getSize())
  return contents, #contents
end

function filesystem.getInfo(path)
  local kind, size, modtime = native.stat(path)
  return kind and { type = kind, size = size, modtime = modtime }
end

function filesystem.getRequirePath()
  return "?.lua;?/init.lua"
end

filesystem.getRealDirectory = native.getRealDirectory
