-- The score and the controls.

local palette = require "palette"

local KEYBOARD = { "A D", "run", "Space", "jump", "Mouse", "aim, hold to hang", "W S", "climb", "R", "restart" }
local GAMEPAD = { "Left stick", "run, climb", "A", "jump", "Right stick", "aim", "RT", "hang", "Start", "restart" }

local graphics = love.graphics
local font, titleFont = graphics.newFont(14), graphics.newFont(44)
local hud = {}

---@param game grapple.Game
---@return string
local function score(game)
  local gems = #game.course:all("gem")
  return ("Gems %d/%d     Falls %d     %.1f s"):format(game.gems, gems, game.falls, game.wonAt or game.time)
end

---@param game grapple.Game
function hud.draw(game)
  local help = {}
  for i, words in ipairs(game.controls.pad and GAMEPAD or KEYBOARD) do
    local isKey = i % 2 == 1
    help[2 * i - 1], help[2 * i] = isKey and palette.gold or palette.hero, words .. (isKey and "  " or "      ")
  end
  graphics.setColor(1, 1, 1)
  graphics.print(help, font, 16, 616)
  graphics.printf(score(game), font, 0, 616, 1008, "right")

  if game.wonAt then
    local top = 120 - 260 * math.exp(-8 * (game.time - game.wonAt))
    graphics.setColor(palette.stone)
    graphics.rectangle("fill", 292, top, 440, 140, 14)
    graphics.setColor(palette.gold)
    graphics.printf("Across!", titleFont, 292, top + 18, 440, "center")
    graphics.setColor(palette.hero)
    graphics.printf(score(game) .. "\nRestart to beat that", font, 292, top + 84, 440, "center")
  end
end

return hud
