local program = require "tests.host.support.program"
local session = require "tests.host.support.session"
local workbench = require "tests.host.support.workbench"

-- Its state depends on the input, the clock, the order of pairs and random numbers, which its drawing also takes.
local WALKER = [[
  local SPEED, BLUE = 1, 0
  n, x, hash, draws, keys = 0, 0, 0, 0, ""
  function love.keypressed(key) keys = keys .. key end
  function love.update(dt)
    n, x = n + 1, x + (love.keyboard.isDown("d") and SPEED or 0)
    for _, value in pairs({ a = math.random(), b = love.math.random(), c = love.timer.getTime(), d = dt }) do
      hash = (hash * 3 + value) % 1000
    end
  end
  function love.draw() draws = draws + 1 love.graphics.clear(0, math.random() + love.math.random(), BLUE) end
  function get() return { n, x, hash } end]]

-- Where the time bar's track starts and ends, in the window of support/workbench.lua.
local LEFT, RIGHT, BAR = 166, 412, 374

describe("the workbench's time", function()
  after_each(session.stopAll)

  it("pauses, steps and slows, and keeps its keys from the game", function()
    local game = workbench.start(WALKER)
    game:wait(9)
    game:press("f8")
    game:wait(5)
    assert.same({ 10, 10 }, game:eval("{ n, draws }"))
    game:press("f9")
    game:wait(5)
    assert.equal(11, game:eval("n"))
    game:press("f10")
    game:press("f10")
    game:press("f8")
    game:wait(20)
    assert.same({ 16, "" }, game:eval("{ n, keys }"))
  end)

  it("redraws at once for a save while paused", function()
    local game = workbench.start(WALKER)
    game:press("f8")
    game:change("BLUE = 1, 0", "BLUE = 1, 1")
    assert.same({ 1, 1, 2 }, game:eval("{ pixel(0, 0)[3], n, draws }"))
  end)

  it("goes back to any frame exactly, without drawing, and plays the same input on from there", function()
    local game = workbench.start(WALKER)
    game:hold("d")
    game:wait(19)
    local earlier = game:eval("get()")
    game:wait(9)
    game:release("d")
    game:wait(9)
    game:press("f8")
    local latest = game:eval("get()")
    game:click((LEFT + RIGHT) // 2, BAR)
    game:wait(1)
    assert.same({ earlier, 1 }, game:eval("{ get(), draws }"))
    game:press("f7")
    game:press("f8")
    game:wait(21)
    assert.same(latest, game:eval("get()"))
  end)

  it("is scrubbed by its knob, which stands at the very end of the bar", function()
    local game = workbench.start(WALKER)
    game:wait(39)
    game:press("f8")
    game:wait(1)
    game:input(("{ 'mousepressed', %d, %d, 1 }"):format(RIGHT + 3, BAR))
    game:input(("{ 'mousereleased', %d, %d, 1 }"):format((LEFT + RIGHT) // 2, BAR))
    game:wait(1)
    assert.equal(20, game:eval("n"))
  end)

  it("hands over to a player who presses something, with no key left down", function()
    local game = workbench.start(WALKER, false, "--record all.replay")
    game:hold("d")
    game:wait(38)
    game:press("f8")
    game:release("d")
    game:click((LEFT + RIGHT) // 2, BAR)
    game:press("f8")
    game:wait(2)
    game:press("a")
    game:wait(4)
    game:press("f11")
    game:press("f8")
    assert.matches("29 / 29", game:read())
    assert.same({ 22, "da" }, game:eval("{ x, keys }"))

    -- F11 saved the play before the frame that it was pressed in.
    local state = game:eval("('%d %d %.14g'):format(n, x, hash)")
    game.game:write("conf.lua", "function love.quit() print(('%d %d %.14g'):format(n, x, hash)) end")
    assert.equal(state .. "\n", game.game:run("--replay " .. game.game.root .. "/all.replay").stdout)
    assert.equal(state .. "\n", game.game:run("--frames 29 --replay " .. game.game.root .. "/game-001.replay").stdout)
  end)

  it("goes back through edits and console lines as they happened, and on with the newest code", function()
    local game = workbench.start(WALKER)
    game:hold("d")
    game:wait(8)
    game:press("f8")
    game:change("BLUE = 1,", "BLUE = 10,")
    game:press("`")
    game:press("backspace")
    game:enter("x = x + 1000")
    game:press("f8")
    game:wait(4)
    game:press("f8")
    game:change("BLUE = 10,", "BLUE = 100,")
    assert.same({ 15, 1060 }, game:eval("{ n, x }"))
    game:press("f7")
    assert.same({ 14, 1050 }, game:eval("{ n, x }"))
    game:press("f9")
    game:wait(1)
    assert.same({ 15, 1150 }, game:eval("{ n, x }"))
  end)

  it("applies any edit by playing the input again on the new code", function()
    local game = workbench.start("rope = require('lariat').newWorld():newRope(0, 0, { radius = 2 })" .. WALKER)
    game:hold("d")
    game:wait(8)
    game:press("f8")
    game:change("2 })  local SPEED, BLUE = 1", "3 })  local SPEED, BLUE = 2")
    game:press("f6")
    assert.same({ 10, 20, 3 }, game:eval("{ n, x, rope.radius }"))
    assert.matches("main.lua:1: the radius of a rope cannot change once it is built; F6 applies it", game.output)
    game:press("f5")
    game:wait(3)
    assert.same({ 3, 0 }, game:eval("{ n, x }"))
  end)

  it("goes back from an error screen, and through an error that a save has mended", function()
    local game = workbench.start("n = 0 function love.update() n = n + 1 assert(n ~= 5) end", true)
    game:wait(6)
    game:press("f7")
    assert.equal(4, game:eval("n"))
    game:press("f8")
    game:wait(2)
    game:change("n ~= 5", "n")
    game:wait(4)
    game:press("f8")
    local n = game:eval("n")
    game:press("f7")
    assert.same({ true, n - 1 }, { n > 6, game:eval("n") })
  end)

  it("shows progress in a long way back, which Escape stops", function()
    local game = workbench.start([[
      n, watchesWinding = 0, true
      function love.update()
        n = n + 1
        require("host.system.native").sleep(require("host.replay.timeline").target and 0.05 or 0)
      end]])
    game:wait(40)
    game:press("f7")
    assert.matches("Winding to frame 39", game:read())
    game:press("escape")
    game:wait(2)
    assert.matches("|0:00.%d+   " .. game:eval("n") .. " / 41", game:read())
    assert.is_true(game:eval("n < 39"))
  end)

  it("winds on between pictures of its progress, however slow the display is", function()
    local game = workbench.start([[
      local timeline, system = require "host.replay.timeline", require "host.system.native"
      local timebar = require "host.workbench.timebar"
      n, pictures = 0, 0
      function timebar.drawBackdrop() pictures = pictures + 1 system.sleep(0.15) end
      function love.update() n = n + 1 system.sleep(timeline.target and n == 1 and 0.5 or 0) end]])
    game:wait(40)
    game:press("f7")
    assert.same({ 39, 1 }, game:eval("{ n, pictures }"))
  end)

  it("works in a love.run that is itself the loop", function()
    local game = workbench.start([[
      function love.run()
        n = 0
        while true do love.event.pump() n = n + 1 love.graphics.present() end
      end]])
    game:wait(9)
    game:press("f8")
    game:wait(3)
    game:press("f7")
    assert.equal(9, game:eval("n"))
  end)
end)

describe("without --workbench", function()
  it("the game gets the tools' keys", function()
    local output = program.output({
      ["main.lua"] = "function love.keypressed(key) print(key) end",
      ["conf.lua"] = "require('host.input.live').collect = function() return { { 'keypressed', 'f8' } } end",
    }, "--frames 2")
    assert.equal("f8\nf8\n", output)
  end)
end)

describe("--capture", function()
  it("saves each frame as a numbered picture, across restarts", function()
    local game = program.newGame({
      ["conf.lua"] = "function love.conf(t) t.window.width, t.window.height = 4, 4 end",
      ["main.lua"] = [[
        n = 0
        function love.update() n = n + 1 if n == 3 then love.event.quit("restart") end end
        function love.draw() love.graphics.clear(n / 255, 0, 0) end]],
    })
    assert.equal(0, game:run("--frames 6 --capture " .. game.path .. "/a/b").status)
    assert.matches("cannot capture to '.*main.lua'", game:run("--capture " .. game.path .. "/main.lua").stderr)
    game:write("main.lua", [[
      for _, name in ipairs(love.filesystem.getDirectoryItems("a/b")) do
        io.write(name, " ", math.floor(love.image.newImageData("a/b/" .. name):getPixel(0, 0) * 255 + 0.5), " ")
      end]])
    assert.equal("000001.png 1 000002.png 2 000003.png 3 000004.png 3 000005.png 1 000006.png 2 ", game:run().stdout)
    game:remove()
  end)
end)
