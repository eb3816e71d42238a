-- The lab's look: graph paper, tabs, a line of help, labels and obstacles.

local lariat = require "lariat"

local WIDTH, HEIGHT, BAR, TAB_WIDTH = 1024, 640, 40, 150

local graphics = love.graphics
local ui = {
  PAPER = { 0.075, 0.1, 0.16 },
  GRID = { 0.1, 0.135, 0.21 },
  PANEL = { 0.045, 0.06, 0.1 },
  SOLID = { 0.2, 0.27, 0.4 },
  EDGE = { 0.4, 0.52, 0.7 },
  TEXT = { 0.9, 0.93, 0.98 },
  FAINT = { 0.55, 0.64, 0.78 },
  ACCENT = { 1, 0.76, 0.35 },
  ALARM = { 1, 0.4, 0.38 },
  font = graphics.newFont(13),
}

function ui.drawPaper()
  graphics.clear(ui.PAPER)
  graphics.setColor(ui.GRID)
  for at = 0, WIDTH, 32 do
    graphics.rectangle("fill", at, 0, 1, HEIGHT)
    graphics.rectangle("fill", 0, at + 8, WIDTH, 1)
  end
end

---@param x number
---@param y number
---@return integer?
function ui.tabAt(x, y)
  return y < BAR and math.floor(x / TAB_WIDTH) + 1 or nil
end

---@param text string
---@param x number of its middle
---@param y number
---@param color number[]?
function ui.label(text, x, y, color)
  graphics.setColor(color or ui.FAINT)
  graphics.printf(text, ui.font, math.floor(x) - 250, math.floor(y), 500, "center")
end

---@param scenes lab.Scene[]
---@param current integer
function ui.drawBars(scenes, current)
  graphics.setColor(ui.PANEL)
  graphics.rectangle("fill", 0, 0, WIDTH, BAR)
  graphics.rectangle("fill", 0, HEIGHT - BAR, WIDTH, BAR)
  for i, scene in ipairs(scenes) do
    ui.label(i .. "  " .. scene.name, (i - 0.5) * TAB_WIDTH, 12, i == current and ui.ACCENT or nil)
  end
  ui.label("R  reset", WIDTH - 50, 12)
  graphics.setColor(ui.ACCENT)
  graphics.rectangle("fill", (current - 1) * TAB_WIDTH + 12, BAR - 3, TAB_WIDTH - 24, 3)

  local x = 16
  for i, words in ipairs(scenes[current].help) do
    graphics.setColor(i % 2 == 1 and ui.TEXT or ui.FAINT)
    graphics.print(words, ui.font, x, HEIGHT - 28)
    x = x + ui.font:getWidth(words) + (i % 2 == 1 and 7 or 24)
  end
end

---@param obstacle lariat.Obstacle
---@param edge number[]? the colour of its outline
function ui.drawObstacle(obstacle, edge)
  local points = obstacle:getPoints()
  graphics.setColor(ui.SOLID)
  if obstacle.kind == "boundary" then
    return
  elseif obstacle.radius > 0 then
    local line = { points[1], points[2], points[#points - 1], points[#points] }
    lariat.draw(line, { width = 2 * obstacle.radius - 3, outline = 1.5, outlineColor = edge or ui.EDGE })
  else
    for _, triangle in ipairs(love.math.triangulate(points)) do
      graphics.polygon("fill", triangle)
    end
    graphics.setColor(edge or ui.EDGE)
    graphics.setLineWidth(1.5)
    graphics.polygon("line", points)
  end
end

---@param x number
---@param y number
---@param color number[]?
function ui.drawPin(x, y, color)
  graphics.setColor(color or ui.TEXT)
  graphics.circle("fill", x, y, 7)
  graphics.setColor(ui.PANEL)
  graphics.circle("fill", x, y, 3)
end

return ui
