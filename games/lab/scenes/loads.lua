-- Three spans under the same load: one that holds, one that stretches and one that breaks.

local Bench = require "bench"
local ui = require "ui"

local NOTES = { "plain", "elastic", "brittle: select its weight, and add to it" }

local scene = { name = "Loads", help = Bench.HELP }

---@return lab.Callbacks
function scene.start()
  local bench = Bench.new()
  for i = 1, #NOTES do
    local left = 330 * i - 285
    bench:add({ left, 190, left + 270, 190 }, { links = 32, length = 320 }, { 1, 33 }, { [17] = 4 })
  end
  bench:settle()
  bench.chains[2].stiffness, bench.chains[3].breakTension = Bench.ELASTIC_STIFFNESS, Bench.RED_TENSION
  return bench:callbacks(function()
    for i, note in ipairs(NOTES) do
      ui.label(note, 330 * i - 150, 145)
    end
  end)
end

return scene
