-- The default love.run, and love.handlers, through which an event reaches its callback. A game may replace either.

local options = require "host.options"
local profiler = require "host.profiler"
local system = require "host.system.native"
local timeline = require "host.replay.timeline"

---By the number of arguments that their callbacks get.
local EVENTS = {
  [0] = "lowmemory",
  "directorydropped filedropped focus joystickadded joystickremoved mousefocus textinput visible",
  "displayrotated gamepadpressed gamepadreleased joystickpressed joystickreleased keyreleased resize threaderror "
    .. "wheelmoved",
  "gamepadaxis joystickaxis joystickhat keypressed textedited",
  [5] = "mousemoved mousepressed mousereleased",
  [6] = "touchmoved touchpressed touchreleased",
}

---@param count integer
---@return any ... exactly that many of the values
local function take(count, first, ...)
  if count > 0 then
    return first, take(count - 1, ...)
  end
end

---@type table<string, fun(...): any>
love.handlers = setmetatable({}, {
  __index = function(_, name)
    error(("Unknown event: %s. Give it a function in love.handlers"):format(tostring(name)), 2)
  end,
})
rawset(love.handlers, "quit", function() end) -- love.run itself asks love.quit
for count, names in pairs(EVENTS) do
  for name in names:gmatch("%S+") do
    love.handlers[name] = function(...)
      if love[name] then
        return love[name](take(count, ...))
      end
    end
  end
end

---LÖVE's own love.run calls this, and so does every game that starts from a copy of it.
love.arg = {
  parseGameArguments = function()
    return options.gameArguments
  end,
}

---@return any status if the game is to stop
local function handleEvents()
  love.event.pump()
  for name, a, b, c, d, e, f in love.event.poll() do
    if name == "quit" and not (love.quit and love.quit()) then
      return a or 0
    end
    love.handlers[name](a, b, c, d, e, f)
  end
end

local function draw()
  love.graphics.origin()
  love.graphics.clear(love.graphics.getBackgroundColor())
  if love.draw then
    love.draw()
  end
end

---@return fun(): any frame returns an exit status or "restart" to stop
function love.run()
  if love.load then
    love.load(love.arg.parseGameArguments(), rawget(_G, "arg"))
  end
  love.timer.step()

  return function()
    profiler.enter("events")
    local status = handleEvents()
    if status then
      return status
    end

    profiler.enter("update")
    local dt = love.timer.step()
    if love.update then
      love.update(dt)
    end

    profiler.enter("draw")
    if options.workbench then
      timeline.draw(draw)
    else
      draw()
    end
    if timeline.target then
      return nil
    end
    profiler.enter("present")
    profiler.draw()
    love.graphics.present()
    profiler.enter(nil)
    if not options.headless then
      system.sleep(0.001)
    end
  end
end

return love.run
