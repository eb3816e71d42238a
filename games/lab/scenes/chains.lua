-- Three chains to handle: a catenary, a heavy pendulum, and two weights over a peg.

local Bench = require "bench"
local ui = require "ui"

local scene = { name = "Chains", help = Bench.HELP }

---@return lab.Callbacks
function scene.start()
  local bench = Bench.new()
  bench.world:newCircle(860, 230, 44)
  bench.world:newCapsule(90, 470, 250, 500, 14)
  bench:add({ 50, 130, 290, 160 }, { links = 48, length = 460 }, { 1, 49 })
  bench:add({ 520, 130, 720, 170 }, { links = 32 }, { 1 }, { [33] = 4 })
  bench:add({ 740, 180, 980, 180 }, { links = 40, length = 240 }, { 21 }, { [1] = 2, [41] = 8 })
  return bench:callbacks(function()
    ui.label("a catenary", 170, 95)
    ui.label("a pendulum that does not stretch", 520, 95)
    ui.label("unpin it, and the heavier side wins", 860, 140)
  end)
end

return scene
