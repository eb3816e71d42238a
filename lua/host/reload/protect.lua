-- Calls the game's code under the watchdog, and turns what it raises into a report in the game's own terms.

local calls = require "host.reload.loading.calls"
local failure = require "host.failure"
local native = require "host.reload.native"
local placeInGame = require "host.reload.place"

---@class reload.Problem
---@field message string starts with the file and line
---@field traceback string?
---@field needsRestart boolean? whether the code is sound, and only the running game cannot take it

---Marks a problem, so that one raised again from a coroutine keeps its traceback.
local Problem = {}

---@param traceback string
---@return string? traceback without the host's frames
local function tidy(traceback)
  local lines, lastInGame = {}, 0
  for line in traceback:gmatch("\n\t([^\n]*)") do
    if not line:find("^lua/host/") and not line:find("^%(%.%.%.tail calls") then
      lines[#lines + 1] = line
      lastInGame = line:find("^%[C%]") and lastInGame or #lines
    end
  end
  return lastInGame > 0 and "stack traceback:\n\t" .. table.concat(lines, "\n\t", 1, lastInGame) or nil
end

---@param raised any
---@return any problem
local function describe(raised)
  if failure.is(raised) or getmetatable(raised) == Problem then
    return raised
  end
  local ok, message = pcall(tostring, raised)
  message = (ok and message or "an error that cannot be shown"):gsub("^lua/host/[^:]*:%d+: ", "")
  if calls.latest then
    message = message:gsub("to '([%a?]+)'", function(name)
      return (name == "original" or name == "?") and ("to '%s'"):format(calls.latest.verb) or nil
    end)
  end
  local place = not message:find("^[^\n]-:%d+: ") and placeInGame()

  -- A rope's callback has left the stack by the time that its error gets here.
  local inCallback = debug.getregistry()["lariat.callbackError"]
  local inner = inCallback and rawequal(inCallback[1], raised) and inCallback[2] or ""
  message = place and place .. ": " .. message or message
  return setmetatable({ message = message, traceback = tidy(inner .. debug.traceback("", 2)) }, Problem)
end

---@param seconds integer after which the work counts as stuck
---@param work function
---@param ... any
---@return reload.Problem? problem
---@return any result
return function(seconds, work, ...)
  native.allow(seconds)
  local ok, result = xpcall(work, describe, ...)
  native.allow(nil)
  if ok then
    return nil, result
  elseif failure.is(result) then
    error(result, 0)
  end
  -- When memory runs out, Lua calls no handler.
  return type(result) == "table" and result or { message = tostring(result) }
end
