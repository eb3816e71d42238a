-- Ropes on love.physics bodies, in the program and in stock LÖVE.
local both = require "tests.love.support.both"
local program = require "tests.host.support.program"

for _, name in ipairs({ "lariat", "love" }) do
  describe("the link, in " .. name, function()
    for _, scene in ipairs({ "pulleys", "crates", "frames" }) do
      it("holds its figures for " .. scene, function()
        local output = both[name]({
          ["main.lua"] = ("require('link').%s()"):format(scene),
          ["link.lua"] = program.readFile("tests/love/scenes/link.lua"),
          ["rig.lua"] = program.readFile("tests/love/scenes/rig.lua"),
        })
        assert(output:find("^ok") and not output:find("FAILED"), output)
      end)
    end
  end)
end
