-- Ropes on love.physics bodies, in the program and in stock LÖVE. LARIAT_SEEDS=100 tries more lassos and slings.
local both = require "tests.love.support.both"
local program = require "tests.host.support.program"

-- A scene runs over many of the program's frames, so that none of them seems stuck.
local MAIN = [[
  local Rig, scenes = require "rig", require %q
  local run = Rig.run
  function Rig.run(...) run(...) coroutine.yield() end
  scenes.seedCount = %d
  local play = coroutine.wrap(function() scenes.%s() return true end)
  function love.run() return function() return play() and 0 end end
]]

for _, file in ipairs({ "link", "link_features" }) do
  local source = program.readFile(("tests/love/scenes/%s.lua"):format(file))
  for scene in source:gmatch("\nfunction scenes%.(%w+)") do
    for _, name in ipairs({ "lariat", "love" }) do
      it(("the link holds its figures for %s, in %s"):format(scene, name), function()
        local output = both[name]({
          ["main.lua"] = MAIN:format(file, tonumber(os.getenv("LARIAT_SEEDS") or 4), scene),
          [file .. ".lua"] = source,
          ["rig.lua"] = program.readFile("tests/love/scenes/rig.lua"),
        })
        assert(output:find("^ok") and not output:find("FAILED"), output)
      end)
    end
  end
end
