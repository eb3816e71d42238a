-- Snip: swipe through ropes to swing a plum into a basket.

local lariat = require "lariat"
local levels = require "levels"
local Puzzle = require "puzzle"
local sound = require "sound"
local view = require "view"

local PAUSE = 1.5 -- seconds between levels

---@class snip.Game
---@field puzzle snip.Puzzle
---@field tip { x: number, y: number }? of the blade, while a button is down
---@field caughtAt number? on the puzzle's clock
---@field stars table<integer, boolean> for each level that is done, whether its stars were all taken
local game = { number = 1, levelCount = #levels, isWon = false, stars = {}, blade = lariat.effects.newRecorder() }

---@param number integer
local function start(number)
  game.number = math.min(number, #levels)
  game.puzzle, game.caughtAt, game.isWon = Puzzle.new(levels[game.number]), nil, false
  game.blade:clear()
  game.blade:record(0, love.mouse.getPosition())
end

function love.load()
  start(1)
end

function love.reloaded()
  start(game.number)
end

---@param dt number
function love.update(dt)
  local puzzle = game.puzzle
  puzzle:update(math.min(dt, 1 / 15))
  game.blade:record(puzzle.time, love.mouse.getPosition())

  if game.caughtAt then
    if puzzle.time > game.caughtAt + PAUSE and not game.isWon then
      start(game.number + 1)
    end
  elseif puzzle:isCaught() then
    game.caughtAt, game.isWon = puzzle.time, game.number == #levels
    game.stars[game.number] = #puzzle.starTimes == #puzzle.level.stars
    sound.caught()
  elseif puzzle:isLost() then
    sound.lost()
    start(game.number)
  end
end

---@param x number
---@param y number
function love.mousepressed(x, y)
  game.tip = { x = x, y = y }
  game.blade:clear()
  game.blade:record(game.puzzle.time, x, y)
end

function love.mousereleased()
  game.tip = nil
end

---@param x number
---@param y number
function love.mousemoved(x, y)
  if game.tip then
    game.puzzle:swipe(game.tip.x, game.tip.y, x, y)
    game.tip = { x = x, y = y }
  end
end

---@param key string
function love.keypressed(key)
  if key == "r" then
    start(game.isWon and 1 or game.number)
  elseif levels[tonumber(key)] then
    start(math.floor(tonumber(key) or 1))
  elseif key == "escape" then
    love.event.quit()
  end
end

function love.draw()
  view.draw(game)
end
