-- The mountain. It rises to the right from 0, 0, so heights are negative.

---@alias belay.Place { x: number, y: number }

---@class belay.Level
local level = {
  -- Outlines, clockwise.
  rocks = {
    { -200, 0, 520, 0, 700, -50, 900, -50, 900, -205, 1335, -205, 1290, -165, 1185, -140, 1140, 20, 1215, 260,
      1190, 900, -200, 900 },
    { 2010, -300, 2335, -300, 2320, -170, 2300, 10, 2330, 280, 2400, 900, 2070, 900, 2160, 250, 2195, -20, 2165, -190,
      2050, -245 },
    { 2725, -300, 3000, -300, 3010, -560, 3000, -780, 3900, -780, 3900, -850, 3960, -850, 4100, -890, 4160, -890,
      4160, -1045, 4270, -1060, 4350, -1090, 4420, -1090, 4520, -880, 4640, -760, 4900, -200, 5300, 900, 2690, 900,
      2790, 240, 2800, -20, 2750, -170 },
  },
  -- Rock faces behind the climbers, which hold the pitons and stop nothing.
  faces = {
    { 1130, -190, 1250, -330, 1390, -385, 1470, -440, 1600, -375, 1740, -405, 1900, -365, 2040, -390, 2200, -290,
      2240, 300, 2130, 40, 2030, -110, 1860, -165, 1680, -150, 1500, -185, 1340, -110, 1250, 30, 1220, 300, 1100, 0 },
    { 2790, -280, 2850, -520, 2900, -720, 3020, -860, 3200, -900, 3380, -1060, 3520, -1170, 3660, -1090, 3790, -1110,
      4000, -960, 4300, -900, 4300, -280 },
  },
  pitons = {
    { x = 1440, y = -305 },
    { x = 1672, y = -225 },
    { x = 1910, y = -255 },
    { x = 2962, y = -495 },
    { x = 2962, y = -660 },
    { x = 3560, y = -990 },
  },
  bridge = { left = 2331, right = 2729, y = -297, spare = 5 },
  walkway = { left = 3230, right = 3900, y = -850 }, -- the yeti's. Climbers jump up through it
  cairns = {
    { x = 250, y = 0 },
    { x = 1150, y = -205 },
    { x = 2200, y = -300 },
    { x = 2830, y = -300 },
    { x = 3130, y = -780 },
  },
  tent = { x = 115, y = 0 },
  pines = { 25, 390, 450, 600, 665, 850, 975, 1030 },
  summit = { x = 4385, y = -1090 },
  signs = {
    { x = 760, y = -290, text = "Down digs in. Jump beside a partner\nwho is dug in, for a leg-up." },
    { x = 1085, y = -345, text = "Dig in, and hold Up\nto haul your partner." },
    { x = 1600, y = -360, text = "Jump for a piton. Your partner\nswings under you to the next." },
    { x = 2000, y = -410, text = "Up climbs the rope,\nand Down lets it out." },
    { x = 2760, y = -560, text = "A leg-up works\non a piton too." },
    { x = 3360, y = -1010, text = "The yeti has your flag! Anchor\nabove and below it, and trip it up." },
    { x = 4385, y = -1200, text = "The flag goes here,\nbut the yeti still has it." },
  },
}

return level
