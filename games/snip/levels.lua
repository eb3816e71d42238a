-- The puzzles, in pixels. Saving this file starts the current one again.

---@class snip.Tie a rope from a nail to the plum
---@field [1] number the nail's x
---@field [2] number and y
---@field slack number? extra length
---@field stiffness number? makes it elastic
---@field via number[]? the points that it is led through

---@class snip.Level
---@field hint string
---@field plum number[] x, y
---@field basket number[] x, y, and how far it travels to each side
---@field ties snip.Tie[]
---@field pegs number[][] x, y, radius
---@field planks number[][] x1, y1, x2, y2
---@field stars number[][] x, y

---@type snip.Level[]
return {
  {
    hint = "Hold the button and swipe through both ropes.",
    plum = { 512, 250 },
    basket = { 512, 540, 0 },
    ties = { { 512, 110 }, { 690, 130, slack = 110 } },
    pegs = {},
    planks = {},
    stars = { { 512, 400 } },
  },
  {
    hint = "Cut one to swing, and the other to fly.",
    plum = { 250, 220 },
    basket = { 740, 540, 0 },
    ties = { { 170, 110 }, { 460, 110 } },
    pegs = {},
    planks = { { 840, 380, 818, 490 }, { 600, 440, 660, 496 } },
    stars = { { 460, 347 } },
  },
  {
    hint = "A rope wraps round a peg, and lets go of it again.",
    plum = { 800, 170 },
    basket = { 270, 540, 0 },
    ties = { { 880, 100 }, { 520, 110 } },
    pegs = { { 520, 225, 22 } },
    planks = { { 150, 330, 192, 490 }, { 410, 450, 350, 496 } },
    stars = { { 680, 347 } },
  },
  {
    hint = "The red one is elastic.",
    plum = { 250, 480 },
    basket = { 800, 540, 0 },
    ties = { { 170, 580 }, { 420, 170, slack = -270, stiffness = 8 } },
    pegs = {},
    planks = { { 600, 380, 600, 620 }, { 910, 360, 878, 490 } },
    stars = { { 520, 200 } },
  },
  {
    hint = "Roll it down the plank, and mind the basket.",
    plum = { 300, 230 },
    basket = { 700, 550, 170 },
    ties = { { 210, 110 }, { 620, 120, via = { 470, 130, 400, 130 } }, { 400, 330, slack = 20 } },
    pegs = { { 440, 170, 26 } },
    planks = { { 240, 380, 560, 440 } },
    stars = { { 500, 395 } },
  },
}
