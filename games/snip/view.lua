-- Draws the puzzle as cut paper: everything twice, the first time as its own shadow.

local lariat = require "lariat"

local PAPER, DOTS = { 0.97, 0.92, 0.82 }, { 0.94, 0.87, 0.75 }
local SHADOW, INK, WHITE = { 0.87, 0.78, 0.66 }, { 0.24, 0.2, 0.29 }, { 1, 0.99, 0.96 }
local TEAL, GOLD, RED = { 0.22, 0.58, 0.6 }, { 1, 0.73, 0.2 }, { 0.91, 0.33, 0.29 }
local PLUM, LEAF = { 0.52, 0.24, 0.56 }, { 0.42, 0.68, 0.33 }
local HEMP, WICKER, WEAVE = { 0.72, 0.52, 0.32 }, { 0.85, 0.58, 0.3 }, { 0.68, 0.41, 0.22 }
local CONFETTI = { TEAL, GOLD, RED, PLUM, LEAF }
local BLADE = { lag = 0.012, hangY = 0, flutter = 0, tipWidth = 0.05 }

local graphics = love.graphics
local font, bigFont = graphics.newFont(17), graphics.newFont(38)
local view = {}

---@alias snip.Paint fun(color: number[])

---@param game snip.Game
---@return number seconds since the catch
local function celebration(game)
  return game.puzzle.time - (game.caughtAt or game.puzzle.time)
end

---@param x number
---@param y number
---@param radius number
---@param angle number
local function star(x, y, radius, angle)
  for point = 0, 4 do
    graphics.push()
    graphics.translate(x, y)
    graphics.rotate(angle + point * 2 * math.pi / 5)
    graphics.polygon("fill", 0, 0, -0.3 * radius, -0.41 * radius, 0, -radius, 0.3 * radius, -0.41 * radius)
    graphics.pop()
  end
end

---@param puzzle snip.Puzzle
---@param paint snip.Paint
local function drawFixtures(puzzle, paint)
  for _, obstacle in ipairs(puzzle.world:getObstacles()) do
    paint(TEAL)
    if obstacle.kind == "capsule" then
      lariat.draw(obstacle:getPoints(), { width = 2 * obstacle.radius })
    elseif obstacle.kind == "circle" then
      graphics.circle("fill", obstacle.x, obstacle.y, obstacle.radius)
      paint(PAPER)
      graphics.circle("fill", obstacle.x, obstacle.y, obstacle.radius / 3)
    end
  end
  paint(GOLD)
  for i, place in ipairs(puzzle.level.stars) do
    local gone = math.min(1, 3 * (puzzle.time - (puzzle.starTimes[i] or puzzle.time)))
    star(place[1], place[2] - 40 * gone, 20 * (1 + 2 * gone) * (1 - gone), 0.15 * math.sin(2 * puzzle.time) + 3 * gone)
  end
end

---@param puzzle snip.Puzzle
---@param paint snip.Paint
local function drawRopes(puzzle, paint)
  for _, line in ipairs(puzzle.lines) do
    paint(line.data.stiffness and RED or HEMP)
    lariat.draw(line, { twist = paint == graphics.setColor and not line.data.stiffness })
  end
  for _, tie in ipairs(puzzle.level.ties) do
    paint(INK)
    graphics.circle("fill", tie[1], tie[2], 9)
    paint(WHITE)
    graphics.circle("fill", tie[1], tie[2], 3.5)
  end
end

---@param game snip.Game
---@param paint snip.Paint
local function drawPlum(game, paint)
  local plum = game.puzzle.plum
  graphics.push()
  graphics.translate(plum.x, plum.y - 46 * (1 - math.exp(-4 * celebration(game)))) -- once caught, it peeps out
  graphics.rotate(plum.vx / 900)
  paint(LEAF)
  graphics.ellipse("fill", 10, -plum.radius - 1, 11, 5)
  paint(PLUM)
  graphics.circle("fill", 0, 0, plum.radius)
  for x = -7, 7, 14 do
    paint(WHITE)
    graphics.circle("fill", x, -4, 5)
    paint(INK)
    graphics.circle("fill", x + (love.mouse.getX() - plum.x) / 400, -4 + (love.mouse.getY() - plum.y) / 300, 2.6)
  end
  if math.abs(plum.vy) > 250 and not game.caughtAt then
    graphics.ellipse("fill", 0, 9, 4, 5)
  else
    graphics.arc("fill", 0, 6, 5, 0, math.pi)
  end
  graphics.pop()
end

---@param puzzle snip.Puzzle
---@param paint snip.Paint
local function drawBasket(puzzle, paint)
  local x, half = puzzle.basket.x, puzzle.BASKET_WIDTH / 2
  local top, bottom = puzzle.basket.y - puzzle.BASKET_DEPTH / 2, puzzle.basket.y + puzzle.BASKET_DEPTH / 2
  paint(WEAVE)
  graphics.polygon("fill", x - half, top + 4, x + half, top + 4, x + half - 20, bottom, x - half + 20, bottom)
  paint(WICKER)
  for row = 1, 4 do
    local reach, y = half - 6 - 4.2 * row, top + 4 + 12.5 * row
    lariat.draw({ x - reach, y, x + reach, y }, { width = 9, dash = 22, gap = 4, offset = 13 * row })
  end
  graphics.rectangle("fill", x - half - 3, top - 1, 2 * half + 6, 11, 5)
end

---@param game snip.Game
---@param paint snip.Paint
local function drawScene(game, paint)
  drawFixtures(game.puzzle, paint)
  drawRopes(game.puzzle, paint)
  drawPlum(game, paint)
  drawBasket(game.puzzle, paint)
end

---@param basket lariat.Obstacle
---@param age number
local function drawConfetti(basket, age)
  for i = 1, 40 do
    local vx, vy = 260 * math.sin(i * 12.9), -330 - 330 * (i * 0.618 % 1)
    local x, y = basket.x + vx * age, basket.y - 30 + vy * age + 480 * age ^ 2
    graphics.setColor(CONFETTI[i % #CONFETTI + 1])
    graphics.rectangle("fill", x, y, 8, 1 + 7 * math.abs(math.sin(9 * age + i)))
  end
end

---@param game snip.Game
local function drawHud(game)
  graphics.setColor(INK)
  graphics.rectangle("fill", 0, 0, 1024, 52)
  for x = 0, 1023, 16 do
    graphics.polygon("fill", x, 52, x + 16, 52, x + 8, 60)
  end
  for number = 1, game.levelCount do
    local x = 1024 - 34 * (game.levelCount - number + 1)
    graphics.setColor(game.stars[number] and GOLD or number == game.number and WHITE or TEAL)
    star(x, 28, number == game.number and 15 or 10, 0)
  end
  graphics.setColor(WHITE)
  graphics.print({ GOLD, game.number .. "   ", WHITE, game.puzzle.level.hint }, font, 24, 17)
  graphics.setColor(WEAVE)
  graphics.print(("Drag: cut     R: try again     1-%d: level"):format(game.levelCount), font, 24, 606)
  if game.caughtAt then
    local text = game.isWon and "A full basket! R plays again" or "Plum in!"
    local width, y = bigFont:getWidth(text) + 60, 240 - 60 * math.exp(-9 * celebration(game))
    graphics.setColor(PLUM)
    graphics.rectangle("fill", 512 - width / 2, y, width, 76, 38)
    graphics.setColor(WHITE)
    graphics.printf(text, bigFont, 0, y + 15, 1024, "center")
  end
end

---@param game snip.Game
function view.draw(game)
  graphics.clear(PAPER)
  graphics.setColor(DOTS)
  for i = 0, 17 * 11 - 1 do
    local row = math.floor(i / 17)
    graphics.circle("fill", i % 17 * 64 + row % 2 * 32, 40 + row * 56, 6)
  end

  graphics.translate(5, 7)
  graphics.setColor(SHADOW)
  drawScene(game, function() end)
  graphics.origin()
  drawScene(game, graphics.setColor)

  if game.caughtAt then
    drawConfetti(game.puzzle.basket, celebration(game))
  end
  if game.tip then
    graphics.setColor(WHITE)
    lariat.draw(lariat.effects.scarf(game.blade, game.puzzle.time, BLADE), { outline = 1.5, outlineColor = TEAL })
  end
  drawHud(game)
end

return view
