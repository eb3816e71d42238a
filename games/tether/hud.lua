-- The level's name, the length gauge, the keys and the banner.

local palette = require "palette"

local KEYS = {
  { "WASD", "or mouse: walk" },
  { "Z", "hold to undo" },
  { "R", "restart" },
  { "V", "3/4 view" },
  { "Tab", "path and beads" },
  { "1-4", "level" },
}
local GAUGE_X, GAUGE_WIDTH = 724, 260

local graphics = love.graphics
local small, large, huge = graphics.newFont(13), graphics.newFont(22), graphics.newFont(40)
local hud = {}

---The bright bar is the taut path, and the dim one is the slack beyond it.
---@param rope lariat.Rope
---@param time number
local function drawGauge(rope, time)
  local x, scale = GAUGE_X + (rope.isTaut and 1.5 * math.sin(50 * time) or 0), GAUGE_WIDTH / rope.maxLength
  local color = rope.tautLength > 0.92 * rope.maxLength and palette.taut or palette.rope
  graphics.setColor(palette.lawn)
  graphics.rectangle("fill", x, 46, GAUGE_WIDTH, 12, 6)
  graphics.setColor(color[1], color[2], color[3], 0.3)
  graphics.rectangle("fill", x, 46, math.max(12, rope.deployed * scale), 12, 6)
  graphics.setColor(color)
  graphics.rectangle("fill", x, 46, math.max(12, rope.tautLength * scale), 12, 6)
  graphics.print(rope.isTaut and "TAUT! Go back to unwind" or "Rope", small, GAUGE_X, 24)
  graphics.printf(("%.0f / %.0f"):format(rope.tautLength, rope.maxLength), small, GAUGE_X, 24, GAUGE_WIDTH, "right")
end

local function drawKeys()
  local x = 40
  for _, entry in ipairs(KEYS) do
    local width = small:getWidth(entry[1]) + 14
    graphics.setColor(palette.lawn)
    graphics.rectangle("fill", x, 604, width, 23, 5)
    graphics.setColor(palette.text)
    graphics.print(entry[1], small, x + 7, 608)
    graphics.setColor(palette.faint)
    graphics.print(entry[2], small, x + width + 8, 608)
    x = x + width + small:getWidth(entry[2]) + 34
  end
end

---@param game tether.Game
local function drawBanner(game)
  local shown = math.min(1, 4 * game.solvedFor)
  graphics.setColor(0.02, 0.04, 0.08, 0.8 * shown)
  graphics.rectangle("fill", 0, 330 - 60 * shown, 1024, 120 * shown)
  graphics.setColor(palette.flame[1], palette.flame[2], palette.flame[3], shown)
  graphics.printf(game.isWon and "Every garden is lit" or "Lit!", huge, 0, 292, 1024, "center")
  graphics.setColor(1, 1, 1, 0.8 * shown)
  graphics.printf(game.isWon and "Press R to play again" or "On to the next garden", small, 0, 350, 1024, "center")
end

---@param game tether.Game
function hud.draw(game)
  local garden = game.garden()
  graphics.setColor(palette.text)
  graphics.print({ palette.flame, game.number .. "  ", palette.text, garden.level.name }, large, 40, 18)
  graphics.setColor(palette.faint)
  graphics.print(garden.level.hint, small, 40, 50)
  drawGauge(garden.rope, game.time)
  drawKeys()
  if game.solvedFor then
    drawBanner(game)
  end
end

return hud
