-- The signs, the keys, who plays whom, and the score.

local paint = require "paint"
local palette = require "palette"

local WIDTH, HEIGHT = 1024, 640
local SUMMIT_METRES, PIXELS_A_METRE = 4000, 2
local KEYS = {
  { "A D", "run", "Space", "jump", "S", "dig in", "W", "haul, climb" },
  { "Arrows", "run, dig in, haul", "Enter", "jump" },
}
local BUTTONS = { "Stick", "run, dig in, haul", "A", "jump" }

local graphics = love.graphics
local font, titleFont = graphics.newFont(14), graphics.newFont(46)
local hud = {}

---@param text string
---@param x number of its middle
---@param y number
---@param alpha number
local function drawSign(text, x, y, alpha)
  local width, lines = font:getWrap(text, WIDTH)
  x, y = math.floor(x - width / 2), math.floor(y)
  paint.use(palette.ink, 0.7 * alpha)
  graphics.rectangle("fill", x - 12, y - 8, width + 24, #lines * font:getHeight() + 16, 9)
  paint.use(palette.text, alpha)
  graphics.printf(text, font, x - 2, y, width + 4, "center")
end

---@param words string[] keys and what they do, in turn
---@param color number[]
---@param align string
local function drawKeys(words, color, align)
  local text = {}
  for i, word in ipairs(words) do
    text[2 * i - 1], text[2 * i] = i % 2 == 1 and color or palette.text, (i % 2 == 1 and "     " or "  ") .. word
  end
  graphics.setColor(1, 1, 1)
  graphics.printf(text, font, -6, HEIGHT - 24, WIDTH - 10, align)
end

---@param game belay.Game
---@param seats belay.Seat[]
---@param view table
local function drawSeats(game, seats, view)
  paint.use(palette.ink, 0.85)
  graphics.rectangle("fill", 0, HEIGHT - 32, WIDTH, 32)
  drawKeys({ seats[1].pad and "Y" or "Tab", "swap" }, palette.rope, "center")
  for i, seat in ipairs(seats) do
    local number = game.isSwapped and 3 - i or i
    drawKeys(seat.pad and BUTTONS or KEYS[i], palette.coats[number], i == 1 and "left" or "right")
    if seat.isTaken and not seats[3 - i].isTaken then -- one who plays alone needs to see whom
      local body = game.climbers[number].body
      local x, y = view.project(body.x, body.y - 36 + 2 * math.sin(6 * game.time))
      paint.use(palette.coats[number])
      graphics.polygon("fill", x - 7, y - 9, x + 7, y - 9, x, y)
    end
  end
end

---@param game belay.Game
---@return string
local function score(game)
  local seconds = math.floor(game.wonAt or game.time)
  return ("%d:%02d     Falls %d"):format(math.floor(seconds / 60), seconds % 60, game.falls)
end

---@param title string
---@param line string
---@param alpha number
local function drawTitle(title, line, alpha)
  paint.use(palette.text, alpha)
  graphics.printf(title, titleFont, 0, 56, WIDTH, "center")
  graphics.printf(line, font, 0, 118, WIDTH, "center")
end

---@param game belay.Game
---@param seats belay.Seat[]
---@param view table
function hud.draw(game, seats, view)
  local a, b = game.climbers[1].body, game.climbers[2].body
  for _, sign in ipairs(game.level.signs) do
    local alpha = math.min((290 - math.abs((a.x + b.x) / 2 - sign.x)) / 60, 1)
    if alpha > 0 and not game.yeti.trippedAt then
      local x, y = view.project(sign.x, sign.y)
      drawSign(sign.text, x, y, alpha)
    end
  end

  local whiteness = game.fellAt and 2.5 * (game.time - game.fellAt) or 1 - 2.5 * (game.time - game.rescuedAt)
  if whiteness > 0 then
    paint.use(palette.mist, math.min(whiteness, 1))
    graphics.rectangle("fill", 0, 0, WIDTH, HEIGHT)
  end

  drawSeats(game, seats, view)
  local height = SUMMIT_METRES + math.min(game.level.summit.y - math.min(a.y, b.y) - a.radius, 0) / PIXELS_A_METRE
  drawSign(("%.0f m     %s"):format(height, score(game)), WIDTH - 118, 20, 1)
  if game.wonAt then
    drawTitle("The summit!", "R or Start climbs it again", math.min(2 * (game.time - game.wonAt), 1))
  elseif view.x < 600 then
    drawTitle("Belay", "Two climbers, one rope. Play together, or alone and swap.", math.min((600 - view.x) / 150, 1))
  end
end

return hud
