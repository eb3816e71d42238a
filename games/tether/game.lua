-- The run of levels, and the camera that looks at them.

local lariat = require "lariat"
local bookmark = require "bookmark"
local chimes = require "chimes"
local Garden = require "garden"
local levels = require "levels"

local TILT = 0.8 -- of the 3/4 view
local PAUSE = 1.6 -- seconds between levels

---@class tether.Game
---@field gardens tether.Garden[]
---@field resumed tether.Garden? the one that the last run left, while it is in play
---@field solvedFor number? seconds since this level was solved
local game = {
  gardens = {},
  number = 1,
  time = 0,
  isWon = false,
  isTilted = false,
  showsWorkings = false,
  camera = lariat.newGroundCamera({ x = 512, y = 336, screenX = 512, screenY = 336, tilt = 0 }),
}

-- Built as the file loads, and not in love.load, so that saving levels.lua edits the running worlds.
for i, level in ipairs(levels) do
  game.gardens[i] = Garden.new(level)
end

---@return tether.Garden
function game.garden()
  return game.resumed or game.gardens[math.min(game.number, #game.gardens)]
end

---@param number integer
function game.start(number)
  game.number, game.solvedFor, game.isWon, game.resumed = number, nil, false, nil
  game.garden():restart()
end

function game.resume()
  local number, garden = bookmark.read()
  game.number, game.resumed = number or 1, garden
end

function game.suspend()
  if game.isWon then
    bookmark.remove()
  else
    bookmark.write(game.number, game.garden())
  end
end

---An edit of the levels reaches the worlds that were built from them, and not a loaded one.
function game.leaveResumed()
  local resumed = game.resumed
  game.resumed = nil
  if resumed then
    game.garden():retrace(resumed)
  end
end

---@param dt number
function game.update(dt)
  local camera = game.camera
  game.time = game.time + dt
  camera.tilt = camera.tilt + ((game.isTilted and TILT or 0) - camera.tilt) * math.min(1, 7 * dt)
  game.garden():update(dt)

  if game.solvedFor then
    game.solvedFor = game.solvedFor + dt
    if game.solvedFor > PAUSE and not game.isWon then
      game.start(game.number + 1)
    end
  elseif game.garden():isSolved() then
    game.solvedFor, game.isWon = 0, game.number >= #game.gardens
  end
  chimes.update(game)
end

return game
