-- Follows docs/tutorial.md as a reader would: each block is added to the file of a running game.

local program = require "tests.host.support.program"
local session = require "tests.host.support.session"

local blocks = {}
for code in program.readFile("docs/tutorial.md"):gmatch("```lua\n(.-)```") do
  blocks[#blocks + 1] = code
end

-- The tutorial's variables are locals, so the test finds its world through the drawing.
local SPY = [[
  local lariat = require "lariat"
  local debugDraw = lariat.debugDraw
  lariat.debugDraw = function(drawn) _G.spied = drawn debugDraw(drawn) end
  step()
  lariat.debugDraw = debugDraw
  function run(frames)
    local draw, present = love.draw, love.graphics.present
    love.draw, love.graphics.present = nil, function() end
    for _ = 2, frames do step() end
    love.draw, love.graphics.present = draw, present
    step()
  end
]]

describe("the tutorial", function()
  after_each(session.stopAll)

  it("has its swing in about 30 lines", function()
    assert.is_true(select(2, table.concat(blocks, "", 1, 3):gsub("[^\n]+", "")) <= 33)
  end)

  it("builds a swing that wraps, unwraps, reels and lets go", function()
    local game = session.start(blocks[1])
    local function addBlock(count)
      game:save("main.lua", table.concat(blocks, "\n", 1, count))
    end
    game:eval(SPY)
    assert.equal(3, game:eval("#spied:getObstacles()"))

    addBlock(2)
    game:eval("run(60) player = spied:getBodies()[1]")
    assert.near(188, game:eval("player.y"), 0.01)

    addBlock(3)
    game:eval("love.event.push('mousepressed', 400, 10, 1) love.event.push('keypressed', 'right', 'right') run(25)")
    game:eval("love.event.push('keyreleased', 'right', 'right') rope = spied:getRopes()[1]")
    game:eval("events = '' function rope.onWrap() events = events .. 'wrap ' end")
    game:eval("function rope.onUnwrap() events = events .. 'unwrap ' end run(160)")
    assert.matches("^wrap unwrap ", game:eval("events"))

    addBlock(4)
    local length = game:eval("rope.maxLength")
    game:eval("love.event.push('keypressed', 'up', 'up') run(20) love.event.push('keyreleased', 'up', 'up') run(5)")
    assert.near(length - 50, game:eval("rope.maxLength"), 1)

    addBlock(5)
    game:edit("newWorld(0, 900)", "newWorld(0, 300)")
    game:eval("run(2) love.event.push('mousereleased', 400, 10, 1) run(2)")
    assert.same({ 300, true }, { game:eval("spied.gravityY, rope.isDestroyed") })
    assert.equal(5, #blocks)
  end)
end)
