-- Notices saves. It goes by path, so an editor may write in place or rename, and it waits until the writing has paused.

local native = require "host.reload.native"

-- How long a file must have been left alone.
local SETTLE_SECONDS = 0.025

-- Some file systems count in steps this long, so for that long a second save may not show in the stamp.
local COARSEST_SECONDS = 2.1

---@class reload.Watcher
---@field files table<string, { location: string, reported: integer?, seen: integer? }>
local Watcher = {}
Watcher.__index = Watcher

---@return reload.Watcher
function Watcher.new()
  return setmetatable({ files = {} }, Watcher)
end

---@param name string
---@param location string on the machine
function Watcher:add(name, location)
  if not self.files[name] then
    local stamp = native.stamp(location)
    self.files[name] = { location = location, reported = stamp, seen = stamp }
  end
end

---@return table<string, boolean> files true if it has been saved, false if it only may have been
function Watcher:poll()
  local found = {}
  for name, file in pairs(self.files) do
    local stamp, age = native.stamp(file.location)
    if stamp and (age >= SETTLE_SECONDS or stamp == file.seen) then
      if stamp ~= file.reported or math.abs(age) < COARSEST_SECONDS then
        found[name], file.reported = stamp ~= file.reported, stamp
      end
    end
    file.seen = stamp
  end
  return found
end

---@param name string
---@return string? text nil if the file is missing, empty or being written
function Watcher:read(name)
  local file = self.files[name]
  local handle <close> = io.open(file.location, "rb")
  local text = handle and handle:read("a")
  return text ~= "" and native.stamp(file.location) == file.reported and text or nil
end

return Watcher
