-- The brief, the progress, the keys and the banners.

local paint = require "paint"

local WIDTH, HEIGHT = 1024, 640
local KEYS = {
  paint.yellow, "A D ", paint.white, "travel      ", paint.yellow, "W S ", paint.white, "hoist      ",
  paint.yellow, "Space ", paint.white, "hook, let go      ", paint.yellow, "R ", paint.white, "start again",
}

local graphics = love.graphics
local hud = {}
local small, large

---@param seconds number
---@return string
local function clock(seconds)
  return ("%d:%02d"):format(math.floor(seconds / 60), math.floor(seconds % 60))
end

---@param title string
---@param detail string
---@param age number in seconds
local function drawBanner(title, detail, age)
  local y = 190 - 60 * math.exp(-9 * age)
  paint.use(paint.ink, 0.85)
  graphics.rectangle("fill", WIDTH / 2 - 230, y, 460, 104, 12)
  paint.use(paint.yellow)
  graphics.printf(title, large, 0, y + 16, WIDTH, "center")
  paint.use(paint.white)
  graphics.printf(detail, small, 0, y + 68, WIDTH, "center")
end

---@param game crane.Game
---@param jobCount integer
function hud.draw(game, jobCount)
  small, large = small or graphics.newFont(15), large or graphics.newFont(36)
  local yard = game.yard
  paint.use(paint.ink, 0.8)
  graphics.rectangle("fill", 0, 0, WIDTH, 36)
  graphics.rectangle("fill", 0, HEIGHT - 32, WIDTH, 32)
  paint.box(paint.iron, WIDTH - 190, 13, 120, 10, 5)
  if yard.progress > 0 then
    paint.box(yard.progress == 1 and paint.green or paint.yellow, WIDTH - 190, 13, 10 + 110 * yard.progress, 10, 5)
  end
  paint.use(paint.white)
  local title = ("%d/%d  %s    "):format(game.number, jobCount, yard.job.title)
  graphics.print({ paint.yellow, title, paint.white, yard.job.brief }, small, 14, 9)
  graphics.printf(clock(yard.doneAt or yard.time), small, 0, 9, WIDTH - 14, "right")
  graphics.printf(KEYS, small, 0, HEIGHT - 25, WIDTH, "center")

  if game.isWon then
    local times = {}
    for number = 1, jobCount do
      times[number] = game.times[number] and clock(game.times[number]) or "-"
    end
    drawBanner("Shift over", table.concat(times, "    ") .. "      R for another", 1)
  elseif yard.doneAt then
    drawBanner("Job done", "in " .. clock(yard.doneAt), yard.time - yard.doneAt)
  end
end

return hud
