-- Belay: two climbers, one rope and a mountain. For two players, or for one who swaps.

local controls = require "controls"
local game = require "game"
local hud = require "hud"
local sound = require "sound"
local view = require "view"

---@param dt number
function love.update(dt)
  if dt <= 0 then
    return
  end
  dt = math.min(dt, 1 / 20)
  controls.read()
  game.update(controls.seats, dt)
  controls.endFrame()
  view.update(game, dt)
  sound.update(game, view.x)
end

---@param key string
---@param scancode string
function love.keypressed(key, scancode)
  controls.pressKey(scancode)
  if key == "tab" then
    game.isSwapped = not game.isSwapped
  elseif key == "r" then
    love.event.quit("restart")
  elseif key == "escape" then
    love.event.quit()
  end
end

---@param pad table
---@param button string
function love.gamepadpressed(pad, button)
  controls.pressButton(pad, button)
  love.keypressed(({ y = "tab", start = "r" })[button] or "", "")
end

function love.draw()
  view.draw(game)
  hud.draw(game, controls.seats, view)
end
