-- Writes a replay as it happens. Each frame ends the file properly and the next writes over that ending, so the file
-- is whole however the program stops.

local fail = require("host.failure").raise
local format = require "host.replay.format"

---@class host.ReplayWriter
---@field path string
---@field file file*
---@field committed integer bytes that will not be written over
---@field checksum integer of the committed lines
---@field run host.Event? the last `frames` line, while it may still grow
local Writer = {}
Writer.__index = Writer

---@param ok any
---@param problem string?
function Writer:expect(ok, problem)
  if not ok then
    fail("cannot record to '%s' (%s). Name a writable file", self.path, (problem or ""):match("[^:%s][^:]*$"))
  end
end

---@param line host.Event
function Writer:commit(line)
  local text = format.serialize(line)
  self.file:write(text)
  self.committed, self.checksum = self.committed + #text, format.addToChecksum(self.checksum, text)
end

---@param lines host.Event[]
---@param dt number? the time of the frame that they come before
function Writer:add(lines, dt)
  self.file:seek("set", self.committed)
  if self.run and (#lines > 0 or dt ~= self.run[3]) then
    self:commit(self.run)
    self.run = nil
  end
  for _, line in ipairs(lines) do
    self:commit(line)
  end
  self.run = dt and { "frames", self.run and self.run[2] + 1 or 1, dt }

  local run = self.run and format.serialize(self.run) or ""
  self:expect(self.file:write(run, ("end %08x\n"):format(format.addToChecksum(self.checksum, run))))
  self:expect(self.file:flush())
end

---@param path string
---@param replay host.Replay what the file starts with
---@return host.ReplayWriter
return function(path, replay)
  local header = ("%s %d\n"):format(format.MAGIC, format.VERSION)
  local writer = setmetatable({ path = path, committed = #header, checksum = format.EMPTY_CHECKSUM }, Writer)
  local file, problem = io.open(path, "wb")
  writer:expect(file, problem)
  writer.file = file --[[@as file*]]
  writer.file:write(header)
  writer:add(table.move(replay.lines, 1, #replay.lines, 3, { { "seed", replay.seed }, { "time", replay.time } }))
  return writer
end
