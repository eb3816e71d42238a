-- Runs the recipe of docs/forces.md that needs stock LÖVE.
local program = require "tests.host.support.program"
local recipe = require "tests.lua.support.recipe"

local CONF = [[
function love.conf(t)
  t.modules.window, t.modules.graphics, t.modules.audio, t.modules.joystick = false, false, false, false
end
]]

local DRIVER = [[
local longest, highest = 0, math.huge
for _ = 1, 300 do
  love.update(1 / 60)
  longest = math.max(longest, solver.tautLength)
  highest = solver.wrapCount > 0 and math.min(highest, player:getY()) or highest
end
print(longest, highest)
os.exit(0)
]]

describe("the recipe for love.physics", function()
  it("swings round a peg", function()
    local game = program.newGame({ ["conf.lua"] = CONF, ["main.lua"] = recipe("love.physics") .. DRIVER })
    local modules = program.quote((os.getenv("LARIAT_BUILD") or "build") .. "/love/?.so")
    local result = program.shell(("XDG_DATA_HOME=%s LUA_CPATH=%s timeout -k 5 120 love %s")
      :format(program.quote(game.root), modules, program.quote(game.path)))
    game:remove()
    local longest, highest = result.stdout:match("^([%d.]+)\t([%d.]+)")
    assert(longest, result.stdout .. result.stderr)
    assert.is_near(200, tonumber(longest), 1)
    assert.is_near(220, tonumber(highest), 3)
  end)
end)
