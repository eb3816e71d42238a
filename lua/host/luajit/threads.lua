-- LuaJIT's coroutine.running gives nil outside a coroutine, and libraries test that to see whether they may yield.

local threads = { running = coroutine.running }

local isMain = setmetatable({ [coroutine.running()] = true }, { __mode = "k" })

---@param body function
---@return thread thread that the game does not take for a coroutine
function threads.newMain(body)
  local thread = coroutine.create(body)
  isMain[thread] = true
  return thread
end

---@return thread?
function threads.runningCoroutine()
  local thread = threads.running()
  return not isMain[thread] and thread or nil
end

return threads
