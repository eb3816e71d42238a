-- The gardens, in pixels. Save this file while you play: things move, and the rope stays wound.

---@class tether.Level
---@field name string
---@field hint string
---@field length number of the rope
---@field spool number[] x, y
---@field exit number[] x, y
---@field lanterns number[][] x, y, and the laps that light it; with none, a touch will do
---@field fireflies number[][] x, y
---@field bushes number[][] x, y, radius
---@field hedges number[][] left, top, width, height
---@field gate number[]? left, top, width, height; it slides up while the first lantern is lit

---@type tether.Level[]
return {
  {
    name = "First light",
    hint = "A lantern burns while the rope is bent round it. Light them all, then walk to the ring.",
    length = 1200,
    spool = { 110, 340 },
    exit = { 900, 340 },
    lanterns = { { 300, 230 }, { 510, 450 }, { 720, 230 } },
    fireflies = {},
    bushes = { { 150, 520, 44 }, { 215, 548, 28 }, { 510, 140, 34 }, { 860, 520, 40 }, { 925, 140, 30 } },
    hedges = {},
  },
  {
    name = "There and back",
    hint = "Catch the fireflies too. The rope is short, so unwind it by going back the way you came.",
    length = 880,
    spool = { 110, 340 },
    exit = { 900, 340 },
    lanterns = { { 400, 300 }, { 640, 390 } },
    fireflies = { { 330, 150 }, { 760, 530 } },
    bushes = { { 130, 140, 36 }, { 720, 170, 46 }, { 790, 135, 28 }, { 150, 520, 40 } },
    hedges = { { 230, 88, 40, 150 }, { 270, 198, 250, 40 }, { 420, 450, 420, 36 }, { 840, 450, 36, 134 } },
  },
  {
    name = "Three turns",
    hint = "Some lanterns want whole laps. The blue one opens the gate.",
    length = 1660,
    spool = { 110, 480 },
    exit = { 900, 500 },
    lanterns = { { 330, 290, 3 }, { 800, 250, 1 } },
    fireflies = { { 130, 160 } },
    bushes = { { 400, 510, 40 }, { 462, 545, 26 }, { 700, 500, 34 }, { 930, 140, 30 } },
    hedges = { { 560, 88, 44, 182 }, { 560, 390, 44, 194 } },
    gate = { 574, 262, 16, 136 },
  },
  {
    name = "The long way home",
    hint = "Think about the order: there is little rope to spare.",
    length = 2120,
    spool = { 120, 290 },
    exit = { 120, 425 },
    lanterns = { { 330, 170 }, { 520, 280 }, { 780, 180 }, { 830, 450, 1 }, { 560, 420 }, { 330, 510 } },
    fireflies = { { 930, 545 } },
    bushes = { { 680, 335, 42 }, { 935, 300, 30 }, { 530, 130, 26 }, { 110, 535, 30 }, { 120, 140, 34 } },
    hedges = { { 40, 332, 340, 36 } },
  },
}
