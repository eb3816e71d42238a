local session = require "tests.host.support.session"

describe("hot reload of state", function()
  after_each(session.stopAll)

  it("applies edited constants and what is computed from them, and keeps the rest", function()
    local game = session.start([[
      local SPEED = 1
      local DOUBLE = SPEED * 2
      local score = 0
      lives = 3
      function play() score, lives = 17, 1 end
      function get() return { SPEED, DOUBLE, score, lives } end]])
    game:eval("play()")
    game:edit("SPEED = 1", "SPEED = 2")
    assert.same({ 2, 4, 17, 1 }, game:eval("get()"))
    game:edit("lives = 3", "lives = 5")
    assert.same({ 2, 4, 17, 5 }, game:eval("get()"))
    game:edit("SPEED = 2", "SPEED = 1")
    assert.same({ 1, 2, 17, 5 }, game:eval("get()"))
  end)

  it("merges the fields of tables, which keep their identity", function()
    local game = session.start([[
      player = { x = 0, speed = 1, color = { 1, 0, 0 }, debug = true, mode = "a", nan = 0 / 0 }
      function love.load() held, color = player, player.color end]])
    game:eval("player.x, player.color[3], player.mode, player.nan, player.extra = 50, 1, 'b', 2, true")
    game:edit('speed = 1, color = { 1, 0, 0 }, debug = true, mode = "a"', "speed = 2, color = { 0, 0, 0 }, gun = {}")
    local expected = { x = 50, speed = 2, color = { 0, 0, 1 }, gun = {}, mode = "b", nan = 2, extra = true }
    assert.same(expected, game:eval("held"))
    assert.is_true(game:eval("held == player and color == player.color"))
  end)

  it("carries a constant into the files that compute from it", function()
    local game = session.start({
      ["config.lua"] = "GRAVITY = 10 return { speed = 1 }",
      ["player.lua"] = [[
        local config = require "config"
        local M = { jump = GRAVITY * 2, jumps = 0 }
        local run = config.speed * 3
        function M.run() return run end
        return M]],
      ["main.lua"] = "player = require 'player'",
    })
    game:eval("player.jumps = 4")
    game:save("config.lua", "GRAVITY = 20 return { speed = 2 }")
    assert.same({ 40, 6, 4 }, game:eval("{ player.jump, player.run(), player.jumps }"))
  end)

  it("applies an edit to a function that computed an initial value", function()
    local game = session.start([[
      local function newPlayer() return { speed = 1, x = 0 } end
      player = newPlayer()
      function reset() player = newPlayer() end]])
    game:eval("player.x = 5")
    game:edit("speed = 1", "speed = 2")
    assert.same({ speed = 2, x = 5 }, game:eval("player"))
    game:eval("reset() player.x = 6")
    game:edit("speed = 2", "speed = 3")
    assert.same({ speed = 3, x = 6 }, game:eval("player"))
  end)

  it("does not draw random numbers or read clocks again", function()
    local game = session.start([[
      local OFFSET, random = 0, math.random
      local rng = love.math.newRandomGenerator(os.time())
      drawn = { os.time(), os.clock(), love.timer.getTime(), random(), love.math.random(), rng:random(), os.date() }
      drawn.address, drawn.memory = tostring({}), collectgarbage("count")
      x = random(1000000) + OFFSET
      function draw() return random == math.random and rng:random() end]])
    local drawn, x = game:eval("drawn, x")
    game:edit("OFFSET, random = 0, math.random", "OFFSET, random = 5, math.random\nadded = random(1000000)")
    assert.same({ drawn, x + 5 }, { game:eval("drawn, x") })
    local added = game:eval("added")
    game:edit("+ OFFSET", "+ OFFSET * 2")
    assert.same({ drawn, x + 10, added }, { game:eval("drawn, x, added") })
    assert.is_number(game:eval("draw()"))
  end)

  it("keeps random numbers with their variables when lines are split or the count grows", function()
    local game = session.start([[
      spot = { x = math.random(), y = math.random(), name = "a long name that stays with y" }
      stars = {} for i = 1, 2 do stars[i] = math.random(1e9) end]])
    local spot, stars = game:eval("spot, stars")
    game:edit("x = math.random(), ", "\nx = math.random(),\n")
    game:edit("1, 2", "1, 3")
    assert.same({ spot, stars[1], stars[2], 3 }, game:eval("{ spot, stars[1], stars[2], #stars }"))
  end)

  it("never calls the game's metamethods", function()
    local game = session.start([[
      local function refuse() error("called") end
      local Odd = { __eq = refuse, __len = refuse, __index = refuse, __newindex = refuse, __pairs = refuse }
      list = setmetatable({ setmetatable({ x = 1 }, Odd), setmetatable({ x = 2 }, Odd) }, Odd)
      setmetatable(_G, { __newindex = function(_, key, value) rawset(_G, key, value) end, __index = refuse })]])
    game:eval("rawset(list[2], 'seen', true) rawset(list, 3, setmetatable({ x = 9 }, getmetatable(list)))")
    game:edit("setmetatable({ x = 1 }, Odd),", "setmetatable({ x = 0 }, Odd), setmetatable({ x = 1 }, Odd),")
    assert.same({ 0, 1, true, 9 }, game:eval("{ list[1].x, list[2].x, list[3].seen, list[4].x }"))
  end)

  it("leaves the game's generators where they were, and follows an edited seed", function()
    local SOURCE = "love.math.setRandomSeed(%d) math.randomseed(%d) level = { love.math.random(), math.random() } N = 1"
    local NEXT = "level, { love.math.random(), math.random() }"
    local game = session.start(SOURCE:format(1, 1))
    game:edit("N = 1", "N = math.random() + love.math.random()")
    assert.same({ session.start(SOURCE:format(1, 1)):eval(NEXT) }, { game:eval(NEXT) })
    game:save("main.lua", SOURCE:format(2, 2))
    assert.same(session.start(SOURCE:format(2, 2)):eval("level"), game:eval("level"))
  end)

  it("adds to and removes from lists that play has changed, and builds nothing twice", function()
    local game = session.start([[
      enemies = {}
      table.insert(enemies, { name = "bat", hp = 1 })
      table.insert(enemies, { name = "rat", hp = 2 })
      table.insert(enemies, { name = "orc", hp = 3 })
      bag = { "rope" }]])
    game:eval("table.remove(enemies, 1) enemies[2].x = 9 enemies[3] = { name = 'spawned' } bag[2] = 'gem'")
    game:edit("hp = 3", "hp = 30")
    local orc = { name = "orc", hp = 30, x = 9 }
    assert.same({ { name = "rat", hp = 2 }, orc, { name = "spawned" } }, game:eval("enemies"))
    game:edit('table.insert(enemies, { name = "rat", hp = 2 })', "")
    game:edit("enemies = {}", 'enemies = { { name = "elf" } }')
    assert.same({ { name = "elf" }, orc, { name = "spawned" } }, game:eval("enemies"))
    game:edit('"rope"', '"map", "rope"')
    assert.same({ "map", "rope", "gem" }, game:eval("bag"))
  end)

  it("keeps each element's state when a list is reordered, and each cell's in a grid", function()
    local game = session.start([[
      list = { { name = "a" }, { name = "b" } }
      grid = { { 0, 0 }, { 0, 0 }, { 0, 0 } }]])
    game:eval("list[1].seen, grid[2][2], grid[3][1] = true, 7, 8")
    game:save("main.lua", [[
      list = { { name = "b" }, { name = "a" } }
      grid = { { 0, 0 }, { 1, 0 }, { 0, 0 } }]])
    assert.same({ { name = "b" }, { name = "a", seen = true } }, game:eval("list"))
    assert.same({ { 0, 0 }, { 1, 7 }, { 8, 0 } }, game:eval("grid"))
  end)

  it("follows a variable that is pointed at another table, without confusing the two", function()
    local game = session.start([[
      states = { menu = { ticks = 0 }, play = { ticks = 0 } }
      current = states.menu]])
    game:eval("states.menu.ticks, states.play.ticks = 1, 2")
    game:edit("current = states.menu", "current = states.play")
    assert.same({ 1, 2, true }, game:eval("{ states.menu.ticks, states.play.ticks, current == states.play }"))
  end)

  it("registers a listener with another module once", function()
    local game = session.start({
      ["signal.lua"] = [[
        local listeners, M = {}, {}
        function M.on(listener) listeners[listener] = { calls = 0 } end
        function M.emit()
          local sum = 0
          for listener, record in pairs(listeners) do
            record.calls = record.calls + 1
            sum = sum + listener() * record.calls
          end
          return sum
        end
        return M]],
      ["main.lua"] = "signal = require 'signal'\nsignal.on(function() return 1 end)\n",
    })
    assert.equal(1, game:eval("signal.emit()"))
    game:edit("return 1 end)", "return 10 end) N = 1")
    assert.equal(20, game:eval("signal.emit()"))
    game:edit("N = 1", "\nsignal.on(function() return 1000 end)")
    assert.equal(1030, game:eval("signal.emit()"))
    game:edit("signal.on(function() return 10 end)", "")
    assert.equal(2000, game:eval("signal.emit()"))
  end)

  it("loads a module that an edit starts to require, and watches it", function()
    local game = session.start({ ["main.lua"] = "shared = {}", ["extra.lua"] = "return { n = 1, shared = shared }" })
    game:edit("{}", "{} extra = require 'extra'")
    game:edit("n = 1", "n = 2", "extra.lua")
    assert.same({ 2, true, true }, game:eval("{ extra.n, extra.shared == shared, extra == require 'extra' }"))
  end)

  it("merges files that love.load required, which read what it had set up", function()
    local game = session.start({
      ["config.lua"] = "return { speed = 1 }",
      ["player.lua"] = [[
        Player = { speed = Config.speed * 2, x = game.width / 2, count = 0, startX = camera.x }
        score = 0
        game.title = "one"
        table.insert(entities, Player)]],
      ["main.lua"] = [[
        game = {}
        function love.load()
          Config, game.width, entities, camera = require "config", 800, {}, { x = 1 }
          require "player"
        end]],
    })
    game:eval("Player.count, score, camera.x = 3, 17, 99")
    game:edit("speed = 1", "speed = 5", "config.lua")
    game:edit("width / 2", "width / 4", "player.lua")
    game:edit('"one"', '"two"', "player.lua")
    assert.same({ speed = 10, x = 200, count = 3, startX = 1 }, game:eval("Player"))
    assert.same({ 17, 1, "two" }, game:eval("{ score, #entities, game.title }"))
    game:edit("score = 0", "score = 5 table.insert(entities, { name = 'new' })", "player.lua")
    assert.same({ 5, 2 }, game:eval("{ score, #entities }"))
  end)

  it("merges files run by love.filesystem.load, with setfenv too, and by dofile", function()
    local game = session.start({
      ["level.lua"] = "return { size = 1, visits = 0 }",
      ["data.lua"] = "width = 1",
      ["other.lua"] = "return { n = 1 }",
      ["main.lua"] = [[
        function love.load()
          for _ = 1, 2 do level = love.filesystem.load("level.lua")() end
          data = {}
          setfenv(love.filesystem.load("data.lua"), data)()
          other = dofile(love.filesystem.getSource() .. "/other.lua")
        end]],
    })
    game:eval("level.visits = 3")
    game:edit("size = 1", "size = 2", "level.lua")
    game:edit("1", "2", "data.lua")
    game:edit("1", "2", "other.lua")
    assert.same({ { size = 2, visits = 3 }, { width = 2 }, { n = 2 } }, game:eval("{ level, data, other, width }"))
  end)

  it("merges a module that only the first run of a level required", function()
    local game = session.start({
      ["rules.lua"] = "return { speed = 1, score = 0, wall = world:newCircle(0, 0, 10) }",
      ["level.lua"] = "rules = require 'rules'\nrock = world:newCircle(100, 0, 10)\nprint('level 1')",
      ["main.lua"] = [[
        world = require("lariat").newWorld()
        function start()
          if rock then rock:destroy() end
          love.filesystem.load("level.lua")()
        end]],
    })
    game:eval("start() start() start() rules.score = 17")
    game:edit("speed = 1", "speed = 2", "rules.lua")
    game:edit("(0, 0", "(-50, 0", "rules.lua")
    game:edit("print('level 1')", "world:newCircle(200, 0, 10)\nprint('level 2')", "level.lua")
    assert.same({ 2, 17, -50, 3 }, game:eval("{ rules.speed, rules.score, rules.wall.x, #world:getObstacles() }"))
    assert.equal(1, select(2, game.output:gsub("level 2", "")))
  end)

  it("says when a new callback replaces one that play set", function()
    local game = session.start("-- here")
    game:eval("love.keypressed = function() end")
    game:edit("-- here", "function love.keypressed() end function love.keyreleased() end")
    assert.matches("the new love.keypressed replaces one", game.output)
    assert.not_matches("keyreleased", game.output)
  end)

  it("does not take the game's own saved files for edits", function()
    local game = session.start([[
      N = 1
      love.filesystem.write("best.lua", "return { best = 1 }")
      saved = love.filesystem.load("best.lua")()]])
    game:eval("saved.best = 3 love.filesystem.write('best.lua', 'return { best = 2 }')")
    game:edit("N = 1", "N = 2")
    assert.same({ 3, "return { best = 2 }" }, game:eval("{ saved.best, (love.filesystem.read('best.lua')) }"))
  end)

  describe("and calls at the top level", function()
    it("repeats none that the edit left alone", function()
      local game = session.start([[
        N = 1
        print("hello")
        love.window.setMode(320, 200)
        love.graphics.setBackgroundColor(1, 0, 0)
        canvas, W = love.graphics.newCanvas(8, 8), love.graphics.getWidth()
        local log = io.open(love.filesystem.getSource() .. "/log", "a")
        log:write("started")
        log:close()
        function love.load() held = canvas end]])
      game:eval("love.window.setMode(100, 100) love.graphics.setBackgroundColor(0, 1, 0)")
      game:edit("N = 1", "N = 2")
      assert.same({ 100, 320, true }, game:eval("{ love.graphics.getWidth(), W, held == canvas }"))
      assert.same({ 0, 1, 0, 1 }, game:eval("{ love.graphics.getBackgroundColor() }"))
      assert.equal("started", game.game:read("log"))
      assert.equal(1, select(2, game.output:gsub("hello", "")))
    end)

    it("makes those that it changed", function()
      local game = session.start([[
        love.window.setMode(320, 200)
        W = love.graphics.getWidth()
        love.graphics.setFont(love.graphics.newFont(10))
        love.graphics.setColor(1, 0, 0)
        love.graphics.setColor(0, 0, 1)]])
      local height = game:eval("love.graphics.getFont():getHeight()")
      game:edit("320", "400")
      game:edit("newFont(10)", "newFont(30)")
      game:edit("1, 0, 0", "1, 1, 0")
      assert.same({ 400, 400, 0, 0, 1, 1 }, game:eval("{ love.graphics.getWidth(), W, love.graphics.getColor() }"))
      assert.is_true(game:eval("love.graphics.getFont():getHeight()") > 2 * height)
    end)

    it("follows setNewFont", function()
      local game = session.start("font = love.graphics.setNewFont(10) N = 1")
      game:eval("held = font")
      game:edit("N = 1", "N = 2")
      assert.same({ true, true }, game:eval("{ font == held, font == love.graphics.getFont() }"))
      game:edit("10", "20")
      assert.same({ false, true }, game:eval("{ font == held, font == love.graphics.getFont() }"))
    end)

    it("copes with resources that were released or dropped", function()
      local game = session.start([[
        local data = love.image.newImageData(3, 1)
        image, width = love.graphics.newImage(data), data:getWidth() + love.graphics.newCanvas(4, 1):getWidth()
        data:release()
        N = 1]])
      for n = 1, 2 do
        game:eval("collectgarbage()")
        game:edit("N = " .. n, "N = " .. n + 1)
        assert.same({ n + 1, 7, 3 }, game:eval("{ N, width, image:getWidth() }"))
      end
    end)

    it("paints a canvas and fills an ImageData again", function()
      local game = session.start([[
        canvas = love.graphics.newCanvas(2, 2)
        love.graphics.setCanvas(canvas)
        love.graphics.setColor(1, 0, 0)
        love.graphics.rectangle("fill", 0, 0, 2, 2)
        love.graphics.setCanvas()
        data = love.image.newImageData(1, 1)
        data:setPixel(0, 0, 0, 0, 1, 1)
        image = love.graphics.newImage(data)]])
      game:eval("first = image")
      game:edit("setColor(1, 0, 0)", "setColor(0, 1, 0)")
      assert.same({ true, 0, 1, 0, 1 }, game:eval("{ first == image, canvas:newImageData():getPixel(1, 1) }"))
      game:edit("0, 0, 1, 1)", "1, 0, 1, 1)")
      assert.same({ false, 1, 0, 1, 1 }, game:eval("{ first == image, data:getPixel(0, 0) }"))
    end)
  end)
end)
