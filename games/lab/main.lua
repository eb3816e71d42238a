-- The lab: a bench to play on. To add a scene, put a file in scenes/ and name it here.

local ui = require "ui"

---A scene's file returns one of these. `start` builds it afresh, and returns its callbacks.
---@class lab.Scene
---@field name string
---@field help string[] each key, then what it does
---@field start fun(): lab.Callbacks

---`update` and `draw`, and any of `keypressed`, `mousepressed`, `mousemoved`, `mousereleased` and `wheelmoved`.
---@alias lab.Callbacks table<string, function>

---@type lab.Scene[]
local scenes = {
  (require "scenes.chains"),
  (require "scenes.loads"),
  (require "scenes.obstacles"),
  (require "scenes.verlet"),
  (require "scenes.field"),
  (require "scenes.terrain"),
}

local number, running = 1, {}

function love.load()
  running = scenes[number].start()
end

function love.reloaded()
  love.load()
end

---@param name string
---@param ... any
local function tell(name, ...)
  if running[name] then
    running[name](...)
  end
end

for _, name in ipairs({ "update", "mousemoved", "mousereleased", "wheelmoved" }) do
  love[name] = function(...)
    tell(name, ...)
  end
end

---@param x number
---@param y number
---@param button integer
function love.mousepressed(x, y, button)
  local tab = ui.tabAt(x, y)
  if tab then
    love.keypressed(tostring(tab))
  else
    tell("mousepressed", x, y, button)
  end
end

---@param key string
function love.keypressed(key)
  local chosen = key == "r" and number or tonumber(key)
  if scenes[chosen] then
    number = math.floor(chosen or 1)
    love.load()
  elseif key == "escape" then
    love.event.quit()
  else
    tell("keypressed", key)
  end
end

function love.draw()
  ui.drawPaper()
  love.graphics.push("all")
  tell("draw")
  love.graphics.pop()
  ui.drawBars(scenes, number)
end
