-- Tether: light a garden's lanterns by winding a rope round them. This file is the controls.

local game = require "game"
local hud = require "hud"
local view = require "view"

local UNDO_RATE = 60 -- steps a second while Z is held
local undoDue, isFresh = 0, false

---@param ... string
---@return number
local function held(...)
  return love.keyboard.isDown(...) and 1 or 0
end

---@return number x
---@return number y
local function steering()
  local x, y = held("right", "d") - held("left", "a"), held("down", "s") - held("up", "w")
  if love.mouse.isDown(1) then
    local rope = game.garden().rope
    local mouseX, mouseY = game.camera:unproject(love.mouse.getPosition())
    x, y = (mouseX - rope.handX) / 16, (mouseY - rope.handY) / 16 -- slows down over the last 16 pixels
  end
  local length = math.max(1, math.sqrt(x * x + y * y))
  return x / length, y / length
end

---The argument `fresh` neither resumes nor saves, so that a recording plays the same again.
---@param arguments string[]
function love.load(arguments)
  isFresh = arguments[1] == "fresh"
  if not isFresh then
    game.resume()
  end
end

function love.quit()
  if not isFresh then
    game.suspend()
  end
end

---@param dt number
function love.update(dt)
  dt = math.min(dt, 0.1)
  if not game.solvedFor then
    undoDue = undoDue + held("z") * UNDO_RATE * dt
    while undoDue >= 1 do
      game.garden():undo()
      undoDue = undoDue - 1
    end
    local x, y = steering()
    game.garden():walk(x, y, dt)
  end
  game.update(dt)
end

---@param key string
function love.keypressed(key)
  local number = tonumber(key)
  if key == "z" then
    undoDue = 1
  elseif key == "r" then
    game.start(game.isWon and 1 or game.number)
  elseif key == "v" then
    game.isTilted = not game.isTilted
  elseif key == "tab" then
    game.showsWorkings = not game.showsWorkings
  elseif number and game.gardens[number] then
    game.start(math.floor(number))
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.draw()
  view.draw(game)
  hud.draw(game)
end

function love.reloaded()
  game.leaveResumed()
  game.garden().history = {} -- older snapshots would bring back the level as it was before the edit
end
