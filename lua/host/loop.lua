-- Runs the game: its start, then frame after frame, each as one protected call.

local failure = require "host.failure"
local options = require "host.options"

local loop = {}

---Frames run so far, across restarts.
loop.frameCount = 0

---@param problem any
---@return any
local function addTraceback(problem)
  return failure.is(problem) and problem or debug.traceback(tostring(problem), 2)
end

---The one place where the game's code is called.
---@param work function
---@return any result
local function protect(work)
  local ok, result = xpcall(work, addTraceback)
  return not ok and error(result, 0) or result
end

---@param start fun(): function? loads the game and returns its frame
---@return any status an exit status or "restart"
function loop.run(start)
  local frame = protect(start)
  while type(frame) == "function" and loop.frameCount ~= options.frames do
    loop.frameCount = loop.frameCount + 1
    local status = protect(frame)
    if status then
      return status
    end
  end
  return 0
end

return loop
