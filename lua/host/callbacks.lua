-- The default love.run, and love.handlers, through which an event reaches its callback. A game may replace either.

local options = require "host.options"

love.handlers = setmetatable({}, {
  __index = function(_, name)
    return function(...)
      return love[name] and love[name](...)
    end
  end,
})

---@return fun(): any frame returns an exit status or "restart" to stop
function love.run()
  if love.load then
    love.load(options.gameArguments, arg)
  end
  love.timer.step()

  return function()
    love.event.pump()
    for name, a, b, c, d, e, f in love.event.poll() do
      if name == "quit" and not (love.quit and love.quit()) then
        return a or 0
      elseif name ~= "quit" then
        love.handlers[name](a, b, c, d, e, f)
      end
    end

    local dt = love.timer.step()
    if love.update then
      love.update(dt)
    end

    if love.graphics then
      love.graphics.origin()
      love.graphics.clear(love.graphics.getBackgroundColor())
      if love.draw then
        love.draw()
      end
      love.graphics.present()
    end
    if not options.headless then
      love.timer.sleep(0.001)
    end
  end
end
