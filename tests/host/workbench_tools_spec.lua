local program = require "tests.host.support.program"
local session = require "tests.host.support.session"
local workbench = require "tests.host.support.workbench"

local function startPaused(files, key)
  local game = workbench.start(files)
  game:press("f8")
  game:press(key)
  return game
end

describe("the workbench", function()
  after_each(session.stopAll)

  it("draws nothing until a key shows its controls, and leaves itself out of a screenshot", function()
    local game = workbench.start("function love.draw() love.graphics.clear(1, 0, 0) end")
    assert.same({ "", { 1, 0, 0, 1 } }, { game:read(), game:eval("pixel(300, 200)") })
    game:press("f1")
    assert.matches("F8|pause, or play on", game:read())
    game:press("f12")
    game:press("f12")
    game:await("saved .*game%-002.png")
    game.game:write("shot.png", program.readFile(game.game.root .. "/game-001.png"))
    assert.same({ 1, 0, 0, 1 }, game:eval("{ love.image.newImageData('shot.png'):getPixel(300, 200) }"))
    assert.is_true(game:eval("pixel(300, 200)[1] < 0.5"))
  end)
end)

describe("the console", function()
  after_each(session.stopAll)

  local function open()
    local game = startPaused({
      ["other.lua"] = "local secret, score = 7, 8",
      ["main.lua"] = [[
        local LIMIT <const> = 3
        local world = require("lariat").newWorld()
        local score, player = 1, { name = "Ann", bag = { "rope", 2.5 }, body = world:newBody(4, 5) }
        player.self, keys = player, 0
        require "other"
        function love.keypressed() keys = keys + 1 end
        function get() return score end]],
    }, "`")
    game:type("`")
    game:press("end")
    return game
  end

  it("reads and writes the files' locals, and shows tables and objects", function()
    local game = open()
    game:enter("score = score + secret + LIMIT")
    game:enter("other.lua: score")
    game:enter("player")
    local text = game:read()
    assert.matches("> other.lua: score|8|", text, 1, true)
    assert.matches('{ bag = { "rope", 2.5 }, body = Body, name = "Ann", self = <cycle> }', text, 1, true)
    game:enter("player.body")
    assert.matches("Body {.*x = 4, y = 5", game:read())
    game:press("f9")
    game:wait(1)
    assert.same({ 11, 0 }, game:eval("{ get(), keys }"))
  end)

  it("completes names, and recalls and edits earlier lines, also after a restart", function()
    local game = open()
    for _, part in ipairs({ "pla", ".bo", ":getCo" }) do
      game:type(part)
      game:press("tab")
    end
    assert.matches("|player.body:getContact|", game:read(), 1, true)
    game:press("up")
    game:enter("score = 2é0")
    game:press("f5")
    for _, key in ipairs({ "up", "left", "backspace", "return" }) do
      game:press(key)
    end
    assert.equal(20, game:eval("get()"))
  end)

  it("reports errors, which never stop the game", function()
    local game = open()
    game:enter("1 +")
    game:enter("love.graphics.push() love.graphics.setCanvas(love.graphics.newCanvas()) error('\\xff!')")
    game:enter("setmetatable({}, { __tostring = error })")
    game:press("f8")
    assert.matches("near '1'.*|%?!|.*|table|", game:read())
    assert.equal(0, game:eval("love.graphics.getStackDepth()"))
  end)
end)

describe("tuning", function()
  after_each(session.stopAll)

  local SOURCE = "\xEF\xBB\xBF-- SPEED = 100\r\nlocal SPEED = 100 -- 100\r\nlocal RUN, n = SPEED * 2, 0\r\n"
    .. "function love.update() n = n + 1 end function get() return { RUN, n } end"

  -- The first row's slider, at three quarters, and its buttons.
  local SLIDER, KEEP, RESET, ROW = 442, 540, 572, 48

  it("finds the named numerals of a top level", function()
    local output = program.output([=[
      for _, number in ipairs(require("host.workbench.numbers")([[
        local A, B, C <const> = 1, f(2, 3), -4.5e-1 -- D = 9
        E = 2 * 3; M.x = 0x10
        local t = { 7, speed = 5, gun = { rate = .5 }, { y = 6 }, ["k"] = 1, s = "F = 1" }
        for i = 1, 2 do G = 1 end
        function f() H = 1 end
        world:newRope(0, 0, { radius = 2 })
        A = 8
        return { top = 1 }]])) do io.write(number.name, "=", number.numeral, " ") end]=])
    assert.equal("A=1 C=-4.5e-1 t.speed=5 t.gun.rate=.5 t[2].y=6 radius=2 A (2)=8 top=1 ", output)
  end)

  it("applies a slider live, through other saves and restarts, and rewrites only its numeral", function()
    local game = startPaused(SOURCE, "f2")
    game:click(SLIDER, ROW)
    game:settle()
    assert.same({ { 298, 1 }, SOURCE }, { game:eval("get()"), game.game:read("main.lua") })
    game:change("* 2", "* 3")
    game:press("f6")
    game:wait(1)
    assert.same({ 447, 1 }, game:eval("get()"))

    local folder = program.quote(game.game.path)
    os.execute(("cd %s && mv main.lua real && ln -s real main.lua && chmod 640 real"):format(folder))
    game:click(KEEP, ROW)
    game:settle()
    assert.equal(SOURCE:gsub("100 %-%-", "149 --"):gsub("%* 2", "* 3"), game.game:read("real"))
    local listing = program.shell(("cd %s && stat -c '%%n %%a' main.lua real*"):format(folder)).stdout
    local mode = game:eval("love.system.getOS()") == "Windows" and "%d+" or "640" -- Windows has no such modes
    assert.matches("^main.lua 777\nreal " .. mode .. "\n$", listing)
    assert.not_matches("keep", game:read())
  end)

  it("never writes over a newer save, and lets a saved numeral win", function()
    local game = startPaused(SOURCE, "f2")
    game:click(SLIDER, ROW)
    game:settle()
    game:replace(game:edited("local SPEED = 100", "local SPEED = 7"))
    game:click(KEEP, ROW)
    game:settle()
    assert.matches("main.lua is not changed: it has been saved since", game:read())
    assert.matches("SPEED = 7 ", game.game:read("main.lua"))
    assert.equal(14, game:eval("get()[1]"))
    game:click(SLIDER, ROW)
    game:click(RESET, ROW)
    game:settle()
    assert.equal(14, game:eval("get()[1]"))
  end)
end)

describe("the inspector", function()
  after_each(session.stopAll)

  local SCENE = [[
    local lariat, g = require "lariat", love.graphics
    function love.load()
      world, clicks = lariat.newWorld(0, 100), 0
      post, body = world:newCircle(1050, 100, 10), world:newBody(1000, 60, { mass = 3 })
      rope = world:newRope(1000, 10, { maxLength = 50 })
      rope:attachHand(body)
    end
    function love.update(dt) world:update(dt) end
    function love.mousepressed() clicks = clicks + 1 end
  ]]

  for name, draw in pairs({
    ["a transform"] = "g.push() g.translate(-1600, 0) g.scale(2) lariat.draw(rope) g.pop() g.circle('fill', 0, 0, 1)",
    ["a ground camera"] = "lariat.newGroundCamera({ x = 800, zoom = 2, tilt = 0 }):draw(rope)",
    ["a scaled canvas"] = [[
      local canvas = g.newCanvas(300, 200)
      canvas:renderTo(function() g.translate(-800, 0) g.circle("fill", body.x, body.y, 1) g.origin() end)
      g.draw(canvas, 0, 0, 0, 2)]],
  }) do
    it("draws the world and picks from it under " .. name, function()
      local game = startPaused(SCENE .. "function love.draw() " .. draw .. " end", "f4")
      assert.is_true(game:eval("pixel(519, 200)[3] + pixel(520, 200)[3] > 0.3"))
      game:click(400, 120)
      assert.matches("|Body|speed 0|.*|mass|3|", game:read())
    end)
  end

  it("picks a tile map within a sensor, and the sensor beside it", function()
    local game = startPaused([[
      world = require("lariat").newWorld()
      world:newRectangle(300, 0, 300, 300, { isSensor = true })
      world:newTiles(400, 100, 2, 1, 50, 50):setTile(1, 1, true)
      function love.draw() end]], "f4")
    game:click(420, 120)
    assert.matches('|kind|"tiles"|', game:read())
    game:click(480, 120)
    assert.matches("|isSensor|true|", game:read())
  end)

  it("graphs a rope, and leaves the game the clicks that hit nothing", function()
    local game = workbench.start(SCENE .. "function love.draw() g.translate(-600, 0) lariat.draw(rope) end")
    game:press("f4")
    game:wait(1)
    game:click(400, 30)
    game:wait(3)
    assert.matches("^Rope|length 50|peak 50|tension 300|", game:read())
    game:click(450, 100)
    assert.matches("^Obstacle|speed 0|.*|\"circle\"|", game:read())
    game:click(550, 300)
    assert.equal(1, game:eval("clicks"))
  end)
end)
