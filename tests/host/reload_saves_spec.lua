local program = require "tests.host.support.program"
local session = require "tests.host.support.session"

describe("hot reload notices a save", function()
  after_each(session.stopAll)

  it("in place, twice in a row, with the same size", function()
    local game = session.start("N = 1")
    game.game:write("main.lua", "N = 2")
    assert.equal('@reloaded {[1]="main.lua",}', game:awaitOutcome())
    game.game:write("main.lua", "N = 3")
    game:awaitOutcome()
    assert.equal(3, game:eval("N"))
  end)

  it("that leaves the file empty or missing for a while", function()
    local game = session.start({ ["main.lua"] = "M = require 'm' N = 1", ["m.lua"] = "return { n = 1, score = 0 }" })
    game:eval("M.score = 17")
    game.game:write("m.lua", "")
    game:edit("N = 1", "N = 2")
    os.remove(game.game.path .. "/m.lua")
    game:edit("N = 2", "N = 3")
    game:save("m.lua", "\xEF\xBB\xBFreturn {\r\n n = 2, score = 0 } -- no newline")
    assert.same({ 3, { n = 2, score = 17 } }, game:eval("{ N, M }"))
  end)

  it("of an image, and keeps the old one if the new is no picture", function()
    local function png(width, red)
      return program.output(([[
        local data = love.image.newImageData(%d, 1)
        data:setPixel(0, 0, %d, 0, 1, 1)
        io.write(data:encode("png"):getString())]]):format(width, red))
    end
    local game = session.start({
      ["hero.png"] = png(1, 0),
      ["main.lua"] = [[
        hero, canvas = love.graphics.newImage("hero.png"), love.graphics.newCanvas(1, 1)
        function look()
          canvas:renderTo(function() love.graphics.draw(hero) end)
          return { hero:getWidth(), (canvas:newImageData():getPixel(0, 0)) }
        end]],
    })
    assert.same({ 1, 0 }, game:eval("look()"))
    game:save("hero.png", png(2, 1))
    assert.same({ 2, 1 }, game:eval("look()"))
    assert.matches("not reloaded: hero.png: ", game:trySave("hero.png", "not a picture"))
    assert.same({ 2, 1 }, game:eval("look()"))
  end)
end)

describe("a bad save", function()
  after_each(session.stopAll)

  it("that does not compile names the line, and the old code runs on", function()
    local game = session.start("N = 1\nfunction get() return N end")
    assert.matches("^lariat: not reloaded: main.lua:2: ", game:tryEdit("return N", "return N +"))
    assert.equal(1, game:eval("get()"))
    game:edit("N +", "N + 1")
    assert.equal(2, game:eval("get()"))
  end)

  it("that fails as it loads changes nothing at all", function()
    local game = session.start({
      ["m.lua"] = "local n = 0 return { list = {}, bump = function() n = n + 1 return n end }",
      ["late.lua"] = "-- late",
      ["main.lua"] = "M = require 'm' N = 1\nfunction love.load() made = { list = {} } require 'late' end",
    })
    local MISCHIEF = [[
      N, added, string.added, love.update, made.added = 2, true, true, print, true
      table.insert(M.list, 1) table.insert(made.list, 1) M.bump()
      love.window.setTitle("changed") love.graphics.setColor(1, 0, 0) love.filesystem.write("x", "x")
      love.event.quit() print("mischief") setmetatable(_G, {})
      error("late failure")]]
    assert.matches("late.lua:5: late failure", game:tryEdit("-- late", MISCHIEF, "late.lua"))
    assert.matches("main.lua:5: late failure", game:tryEdit("N = 1", "local made = { list = {} } " .. MISCHIEF))
    assert.same({ 1, {}, { list = {} }, 1 }, game:eval("{ N, M.list, made, M.bump() }"))
    assert.same({}, game:eval("{ added, string.added, love.update, getmetatable(_G), love.filesystem.getInfo('x') }"))
    assert.same({ "Untitled", 1, 1, 1, 1 }, game:eval("{ love.window.getTitle(), love.graphics.getColor() }"))
    assert.is_nil(game:eval("step()"))
    assert.not_matches("mischief", game.output)
  end)

  it("whose call to love is refused changes nothing either", function()
    local game = session.start("N = 1 love.graphics.setLineWidth(2)")
    local outcome = game:trySave("main.lua", "N = 2 love.graphics.setLineWidth(3)\nlove.graphics.setBlendMode('ad')")
    assert.matches("not reloaded: main.lua:2: Invalid blend mode 'ad'", outcome)
    assert.same({ 1, 2 }, game:eval("{ N, love.graphics.getLineWidth() }"))
  end)

  it("does not hold up other files, and applies with the save that completes it", function()
    local game = session.start({ ["main.lua"] = "M = require 'm' N = 1", ["m.lua"] = "return { a = 1 }" })
    assert.matches("main.lua:1: attempt to perform arithmetic", game:tryEdit("N = 1", "N = M.b * 2"))
    game:tryEdit("a = 1", "a = 2", "m.lua")
    game:await("^@reloaded")
    assert.same({ 1, 2 }, game:eval("{ N, M.a }"))
    game:edit("a = 2", "b = 4", "m.lua")
    assert.equal(8, game:eval("N"))
  end)

  it("applies once the file that it requires exists", function()
    local game = session.start("N = 1")
    assert.matches("main.lua:1: module 'later' not found", game:tryEdit("1", "require 'later'"))
    game:save("later.lua", "return 2")
    assert.equal(2, game:eval("N"))
  end)

  it("shows a banner over the game until it is undone", function()
    local game = session.start("function love.draw() love.graphics.clear(0, 0, 1) end", true)
    local function isBannerUp()
      local red, _, blue = game:getPixel(2, 2)
      assert.equal(1, game:eval("select(3, shot:getPixel(2, 300))"))
      return red > blue
    end
    assert.is_false(isBannerUp())
    game:tryEdit("end", "edn")
    assert.is_true(isBannerUp())
    game:edit("edn", " end")
    assert.is_false(isBannerUp())
  end)
end)

describe("an error", function()
  after_each(session.stopAll)

  it("pauses the game, and the next good save resumes it with its state", function()
    local game = session.start([[
      local score = 0
      function love.draw()
        love.graphics.push()
        love.graphics.setCanvas(love.graphics.newCanvas(1, 1))
        score = score + bonus
        love.graphics.setCanvas()
        love.graphics.pop()
      end
      function add() score = score + 17 return score end]], true)
    game:eval("add()")
    game:send("step()")
    assert.matches("^lariat: main.lua:5: attempt to perform arithmetic", game:await("^lariat"))
    game:await("main.lua:5: in ")
    assert.matches("not reloaded", game:tryEdit("bonus", "bonus )"))
    game:edit("bonus )", "1")
    assert.same({ 35, 0 }, game:eval("step() return { add(), love.graphics.getStackDepth() }"))
  end)

  it("fills the window with its report", function()
    local game = program.newGame("function love.update() error('snapped') end")
    local shot = program.quote(game.root .. "/game/shot.png")
    local command = game:command(program.quote(game.path) .. " --frames 3 --screenshot " .. shot)
    local result = program.shell("SDL_VIDEODRIVER=offscreen " .. command)
    assert.equal(1, result.status)
    assert.matches("main.lua:1: snapped\nstack traceback:", result.stderr)
    assert.not_matches("lua/host", result.stderr)
    game:write("main.lua", [[
      local lit = 0
      love.image.newImageData("shot.png"):mapPixel(function(_, y, r, ...)
        lit = lit + (y < 300 and r > 0.5 and 1 or 0)
        return r, ...
      end)
      print(lit > 500 and lit < 20000)]])
    assert.equal("true\n", game:run().stdout)
    game:remove()
  end)

  it("before the first frame starts the game afresh at the next save", function()
    local game = session.launch("function love.load() N = missing.field end", true)
    game:await("^lariat: main.lua:1: attempt to index")
    game:replace("main.lua", "function love.load() N = 1 end")
    game:await("^@started")
    assert.equal(1, game:eval("N"))
  end)

  it("in a file required during play is cured by saving that file", function()
    local game = session.start({ ["main.lua"] = "N = 1", ["level.lua"] = "return {" }, true)
    game:send("require 'level'")
    game:await("^lariat: .*level.lua:1:")
    game:save("level.lua", "return 2")
    assert.equal(2, game:eval("require 'level'"))
  end)

  it("in the reload callback counts as any other", function()
    local game = session.start("N = 1")
    game:replace("main.lua", "function love.reloaded(paths) error('after ' .. paths[1]) end")
    game:await("main.lua:1: after main.lua")
    assert.equal(1, game:awaitExit())
  end)
end)

describe("F5", function()
  after_each(session.stopAll)

  it("restarts from scratch", function()
    local game = session.start("N = 1")
    game:eval("N = 2 require('host.input.live').collect = function() return { { 'keypressed', 'f5', n = 2 } } end")
    game:await("^@started")
    assert.equal(1, game:eval("N"))
  end)
end)

describe("the watchdog", function()
  after_each(session.stopAll)

  it("stops a stuck frame or load, even within pcall and coroutines, and lets a slow one finish", function()
    local SPIN = "while true do pcall(function() while true do end end) end"
    local NESTED = "N = 1\nfunction love.update() coroutine.wrap(function() " .. SPIN .. " end)() end"
    local paused = session.start(NESTED, true)
    local headless, loading = session.start("function love.update() " .. SPIN .. " end"), session.start("N = 1")
    local slow = session.start("function love.update() love.timer.sleep(1) end")
    local dialog = session.start("N = 1", true)
    dialog:send("for _ = 1, 54 do love.graphics.present() love.timer.sleep(0.1) end")
    paused:send("N = 17 step()")
    headless:send("step()")
    loading:replace("main.lua", "N = 2 while true do end")
    slow:eval("step() step()")

    assert.matches("main.lua:2: stuck here for 5 seconds", paused:await("^lariat"))
    paused:edit(SPIN, "N = N + 1")
    assert.equal(18, paused:eval("step() return N"))
    headless:await("main.lua:1: stuck here")
    assert.equal(1, headless:awaitExit())
    assert.matches("not reloaded: main.lua:1: stuck here", loading:awaitOutcome())
    assert.equal(1, loading:eval("N"))
    assert.matches("^@result", dialog:await("^@result", "stuck"))
  end)

  it("leaves coroutines working as they do in Lua, with no hook", function()
    local output = program.output([[
      local next = coroutine.wrap(function(a) return coroutine.yield(a + 1, nil) end)
      print(next(1)) print(next(5, 6)) print(pcall(next))
      print(pcall(coroutine.wrap(function()
        local _ <close> = setmetatable({}, { __close = function() print("closed") end })
        error("inside", 0)
      end)))
      function love.update() print(debug.gethook()) end]])
    assert.equal("2\tnil\n5\t6\nfalse\tcannot resume dead coroutine\nclosed\nfalse\tinside\nnil\n", output)
  end)
end)
