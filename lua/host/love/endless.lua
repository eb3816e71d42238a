-- Before LÖVE 11, love.run was a loop that never returned, and LÖVE 11 still runs one. Here it runs in a coroutine
-- that yields at each `present`, so that it has frames to count, to reload between and to hold to the watchdog.

local Recording = require "host.reload.loading.recording"
local protect = require "host.reload.protect"
local threads = require "host.luajit.threads"

local endless = {}

---@type thread?
local runner

---A loading screen presents too, but the game has not started.
---@return boolean
local function isLoading()
  local level, frame = 3, debug.getinfo(2, "f")
  while frame and frame.func ~= love.load do
    level, frame = level + 1, debug.getinfo(level, "f")
  end
  return frame ~= nil or Recording.active ~= nil
end

---Call after each `present`.
function endless.endFrame()
  if runner and threads.running() == runner and coroutine.isyieldable() and not isLoading() then
    coroutine.yield()
  end
end

---Goes on to the next `present`, from the top of love.run if it is not under way.
---@param seconds integer after which the start counts as stuck
---@return boolean hasReturned
---@return any result
local function advance(seconds)
  runner = runner or threads.newMain(protect)
  local thread = runner
  local ok, problem, result = coroutine.resume(thread, seconds, love.run)
  if ok and coroutine.status(thread) == "suspended" then
    return false
  end
  runner = nil
  if problem then
    error(problem, 0)
  end
  return true, result
end

---An error ends the loop. It is entered again without love.load, which would lose the game's state.
---@return table closer puts love.load back
local function skipLoad()
  local load, standIn = love.load, function() end
  rawset(love, "load", standIn)
  return setmetatable({}, {
    __close = function()
      if love.load == standIn then
        rawset(love, "load", load)
      end
    end,
  })
end

---Calls the game's own love.run, of either kind.
---@param seconds integer after which the start counts as stuck
---@return any frame a function that returns a status to stop, unless the game has ended already
function endless.run(seconds)
  local hasReturned, result = advance(seconds)
  if hasReturned then
    return result
  end
  local isFirst = true
  return function()
    if isFirst then -- the start has drawn this one
      isFirst = false
      return nil
    elseif not hasReturned then
      local _ <close> = not runner and skipLoad() or nil
      hasReturned, result = advance(seconds)
      return hasReturned and type(result) ~= "function" and 0 or nil
    end
    return result()
  end
end

return endless
