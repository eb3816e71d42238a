-- The jobs. Saving this file starts the present one again. Heights are above the quay.

---@class crane.Job
---@field title string
---@field brief string
---@field goal "stack"|"clear"|"ship"
---@field zone { x: number, width: number, height: number }? where to stack or to clear, and the line to pass
---@field crates number[][]? each its x, and the height of its foot
---@field ball number? the wrecking ball's x
---@field chimneys { x: number, rows: integer }[]?
---@field sheds { x: number, width: number, height: number }[]?
---@field barge number? its x
---@field quayEnd number? where the water begins

---@type crane.Job[]
return {
  {
    title = "Stack",
    brief = "Stack the crates on the striped pad, up past the line.",
    goal = "stack",
    zone = { x = 740, width = 134, height = 150 },
    crates = { { 170, 0 }, { 290, 0 }, { 420, 0 } },
  },
  {
    title = "Wreck",
    brief = "Hook the ball, get it swinging, and leave no brick above the line.",
    goal = "clear",
    zone = { x = 590, width = 380, height = 110 },
    ball = 170,
    chimneys = { { x = 500, rows = 10 }, { x = 690, rows = 14 } },
    quayEnd = 780,
  },
  {
    title = "Ship",
    brief = "Lift every crate over the shed and onto the barge. Keep her level.",
    goal = "ship",
    crates = { { 130, 0 }, { 250, 0 }, { 250, 57 } },
    sheds = { { x = 450, width = 150, height = 130 } },
    barge = 810,
    quayEnd = 645,
  },
}
