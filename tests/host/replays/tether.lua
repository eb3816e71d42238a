-- Wins games/tether. The player walks to the pointer, so small errors do not add up.

local game, pilot = ...

local function walk(...)
  local points = { ... }
  for i = 1, #points, 2 do
    local x, y, rope = points[i], points[i + 1], game.garden().rope
    pilot.point(game.camera:project(x, y))
    pilot.waitUntil(function()
      return game.solvedFor or (rope.handX - x) ^ 2 + (rope.handY - y) ^ 2 < 14 ^ 2
    end)
  end
end

local function circle(x, y, from, turns)
  for step = 0, math.abs(turns) * 12 do
    local angle = from + step * math.pi / 6 * (turns < 0 and -1 or 1)
    walk(x + 62 * math.cos(angle), y + 62 * math.sin(angle))
  end
end

local function finish()
  local garden = game.garden()
  walk(garden.level.exit[1], garden.level.exit[2])
  assert(game.solvedFor, "the exit is shut")
  pilot.note(("%s: %.0f of %.0f"):format(garden.level.name, garden.rope.tautLength, garden.rope.maxLength))
  pilot.wait(105)
end

pilot.point(160, 340)
pilot.mouseDown()
walk(250, 190, 310, 165, 360, 215, 450, 480, 510, 515, 570, 480, 660, 200, 720, 165, 780, 200)
finish()

walk(320, 270, 560, 265, 560, 160, 340, 150, 560, 160, 560, 265, 330, 265, 370, 520, 750, 530, 380, 520)
walk(335, 300, 380, 260, 450, 270, 590, 425, 680, 430)
finish()

walk(135, 170, 230, 250)
circle(330, 290, -math.pi * 5 / 6, 3.42)
pilot.hold("v")
pilot.wait(50)
walk(500, 330, 660, 330)
circle(800, 250, -math.pi * 5 / 6, 1.5)
finish()

pilot.hold("v")
pilot.wait(50)
walk(280, 140, 350, 115, 470, 310, 540, 335, 730, 140, 800, 120, 850, 200, 890, 450, 925, 540, 830, 515)
circle(830, 450, math.pi / 2, 1)
walk(760, 490, 600, 385, 530, 370, 380, 545, 310, 560)
finish()
