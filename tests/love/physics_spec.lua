-- Plays the recipe for love.physics, and the first example of docs/physics.md, in the program and in stock LÖVE.
local both = require "tests.love.support.both"
local program = require "tests.host.support.program"
local recipe = require "tests.lua.support.recipe"

local INPUT = [[
  local keys, aimX, aimY = {}, 0, 0
  love.keyboard.isDown = function(key) return keys[key] end
  love.mouse.getPosition = function() return aimX, aimY end
  local function play(frames) for _ = 1, frames do love.update(1 / 60) end end
  local function press(key) keys[key] = true love.keypressed(key) end
]]

local function near(value, expected, tolerance)
  return ("assert(math.abs(%s - %s) < %s, %s)\n"):format(value, expected, tolerance, value)
end

for _, name in ipairs({ "lariat", "love" }) do
  describe("in " .. name .. ",", function()
    local function play(script)
      assert.equal("done\n", both[name](INPUT .. recipe("Box-shaped player") .. script .. " print('done')"))
    end

    it("a box-shaped player climbs the vine, and drops", function()
      play("play(30) press('up') play(120) " .. near("player:getY()", 200, 2)
        .. "keys.up = nil press('down') play(90) " .. near("player:getY()", 380, 1))
    end)

    it("a box-shaped player grapples the ceiling, reels in and swings", function()
      play("play(30) aimX, aimY = 320, 40 press('space') press('up') play(60) " .. near("rope.tautLength", 240, 3)
        .. "assert(player:getX() > 330 and player:getY() < 290) keys.space = nil play(1) assert(not rope)")
    end)

    it("a box-shaped player pulls the crate over", function()
      play("play(30) aimX, aimY = 545, 290 press('space') press('up') play(60) keys.space = nil play(90) "
        .. near("crate:getAngle()", -math.pi / 2, 0.01))
    end)

    it("the first example hangs its crate by a corner", function()
      local example = program.readFile("docs/physics.md"):match("```lua\n(.-)```")
      both[name](INPUT .. example .. "crate:setLinearDamping(3) crate:setAngularDamping(3) play(900) "
        .. near("crate:getAngle()", math.pi / 4, 0.01))
    end)
  end)
end
