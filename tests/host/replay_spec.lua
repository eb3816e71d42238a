local program = require "tests.host.support.program"

local quote = program.quote

-- Prints all that could differ between two runs.
local WITNESS = [[
  math.randomseed(os.time())
  for name in pairs(love.handlers) do
    love[name] = function(...) print(name, ...) end
  end
  function love.update(dt)
    local order = {}
    for key in pairs({ a = 1, b = 1, c = 1, d = 1, e = 1, f = 1 }) do order[#order + 1] = key end
    print(dt, math.random(), love.math.random(), love.timer.getTime(), os.clock(), table.concat(order))
    print(love.keyboard.isDown("left"), love.mouse.isDown(1), love.mouse.getPosition())
  end
]]

describe("a replay", function()
  local game, path
  before_each(function()
    game = program.newGame(WITNESS)
    path = quote(game.path .. "/run.replay")
  end)
  after_each(function()
    game:remove()
  end)

  local function play(lines, arguments)
    game:write("run.replay", lines:find("^lariat") and lines or "lariat-replay 1\n" .. lines .. "\nend\n")
    return game:run("--replay " .. path .. " " .. (arguments or ""))
  end

  local function refuses(text, message)
    local result = play(text)
    assert.same({ 1, "" }, { result.status, result.stdout })
    assert.matches(message, result.stderr, 1, true)
  end

  it("repeats a headless run, which is otherwise random", function()
    local recorded = game:run("--frames 5 --record " .. path).stdout
    assert.equal(recorded, game:run("--replay " .. path).stdout)
    assert.not_equal(recorded, game:run("--frames 5 --record /dev/null").stdout)
    assert.matches("^lariat%-replay 1\nseed %d+\ntime %d+\n.*frames %d\nend %x+\n$", game:read("run.replay"))
  end)

  it("repeats a run in a real window, with real keys and a real mouse #posix", function()
    game:write("main.lua", WITNESS .. [[
      function love.load() io.open(love.filesystem.getSource() .. "/ready", "w"):close() end
      function love.keyreleased(key) return key == "escape" and love.event.quit() end
    ]])
    game:write("play.sh", ([[
      %s &
      while [ ! -e ready ] && kill -0 $!; do sleep 0.05; done
      xdotool mousemove 500 400 keydown Left sleep 0.1 click 3 key --delay 50 shift+a Return keyup Left key Escape
      wait $!
    ]]):format(game:command(". --record run.replay")))
    -- D-Bus and Mesa's GLX leak at exit. The headless runs check the program's own memory.
    local screen = "ASAN_OPTIONS=detect_leaks=0 SDL_VIDEODRIVER=x11 xvfb-run -a -s '-screen 0 1000x800x24' sh play.sh"
    local recorded = program.shell("cd " .. quote(game.path) .. " && " .. screen)
    assert.equal(0, recorded.status, recorded.stderr)
    local expected = { "keypressed\tleft\tleft\tfalse", "mousepressed\t400\t300\t2", "textinput\tA\n", "lshift" }
    for _, line in ipairs(expected) do
      assert.matches(line, recorded.stdout, 1, true)
    end
    assert.equal(recorded.stdout, game:run("--replay " .. path).stdout)
  end)

  it("can be written by hand, and ends with its last frame", function()
    game:write("main.lua", [[
      function love.update(dt) print(dt, love.keyboard.isDown("right"), love.mouse.getX(), (love.window.getMode())) end
    ]])
    local script = "frames 1 0.5\nkeypressed right # go\nmousemoved 7 8\nframes 2 1/4\nkeyreleased right\nresize 90 60"
    local expected = "0.5\tfalse\t0\t800\n0.25\ttrue\t7\t800\n0.25\ttrue\t7\t800\n0\tfalse\t7\t90\n"
    assert.equal(expected, play(script .. "\nframes 1 0").stdout)
    assert.equal(expected .. "0.016666666666667\tfalse\t7\t90\n", play(script .. "\nframes 1 0", "--frames 5").stdout)
  end)

  it("sorts the keys for pairs, and passes over those that the loop removes", function()
    game:write("main.lua", [[
      local mixed = { "x", b = 1, ab = 1, a = 1, gone = 1,
        [print] = 1, [true] = 1, [false] = 1, [-1.5] = 1, [9] = false }
      for key in pairs(mixed) do io.write(key == print and "object" or tostring(key), " ") mixed.gone = nil end
      local many, last, count = {}, "", 0
      for i = 1, 1000 do many["k" .. i] = i end
      for key, value in pairs(many) do assert(key > last and key == "k" .. value) last, count = key, count + 1 end
      print(count)]])
    assert.equal("-1.5 1 9 a ab b false true object 1000\n", play("frames 1").stdout)
  end)

  it("has math whose bits are the same on every machine", function()
    game:write("main.lua", program.readFile("tests/host/scenes/portable_math.lua"))
    local result = play("frames 1")
    assert.same({ "", "1657060340\n" }, { result.stderr, result.stdout })
  end)

  it("brings its own gamepad", function()
    game:write("main.lua", [[
      local pad = love.joystick.getJoysticks()[1]
      function love.gamepadpressed(which, button) print(which == pad, button) end
      function love.update()
        print(pad:getName(), pad:isGamepadDown("a"), pad:getGamepadAxis("leftx"), pad:isConnected())
      end
    ]])
    local script = 'joystickadded 1 "My pad"\ngamepadpressed 1 a\ngamepadaxis 1 leftx -0.5\nframes 1\njoystickremoved 1'
    assert.equal("true\ta\nMy pad\ttrue\t-0.5\ttrue\nMy pad\tfalse\t0\tfalse\n", play(script).stdout)
  end)

  it("survives being recorded again, restarts included", function()
    game:write("main.lua", WITNESS .. "function love.keypressed(k) return k == 'r' and love.event.quit('restart') end")
    local copy = quote(game.path .. "/copy.replay")
    local script = 'seed 3\nframes 70\nkeypressed r\nframes 2\ntextinput "\\x22 é"\nkeypressed left\nframes 2 0.01'
    local first = play(script, "--record " .. copy).stdout
    assert.matches('textinput\t" é', first)
    assert.equal(first, game:run("--replay " .. copy).stdout)
  end)

  it("is whole when the program is killed, and plays against edited code #posix", function()
    game:write("main.lua", "n = 0 function love.update() n = n + 1 return n == 4 and os.execute('kill -9 $PPID') end")
    assert.not_equal(0, game:run("--record " .. path).status)
    game:write("main.lua", "n = 0 function love.update() n = n + 1 end function love.quit() print(n) end")
    assert.equal("4\n", game:run("--replay " .. path).stdout)
  end)

  it("reads as Windows saves it", function()
    local recorded = game:run("--frames 2 --record " .. path).stdout
    local text = game:read("run.replay"):gsub("\n", " \r\n")
    local littleEndian, bigEndian = "\xFF\xFE" .. text:gsub(".", "%0\0"), "\xFE\xFF" .. text:gsub(".", "\0%0")
    for _, saved in ipairs({ "\xEF\xBB\xBF" .. text, littleEndian, bigEndian }) do
      game:write("run.replay", saved)
      assert.equal(recorded, game:run("--replay " .. path).stdout)
    end
  end)

  it("is refused, before the game runs, if it is damaged", function()
    game:run("--frames 20 --record " .. path)
    local whole = game:read("run.replay")
    refuses(whole:gsub("frames 20", "frames 21"), "run.replay:6: it is damaged")
    refuses(whole:gsub("end.*", ""), "it is cut short")
    refuses(whole .. "frames 1\n", ":7: nothing may follow")
    refuses("lariat-replay 2\nend", "its version is 2")
    refuses("lariat\0\1", "this is not a replay")
    refuses("frames 1\nkeypressed rihgt", ":3: the key must be one of LÖVE's key names")
    refuses("frames 1 0,5", "the dt must be a number from 0 to 1000000, not '0,5'")
    refuses("gamepadpressed 1 a", "joystick 1 is not plugged in")
    refuses("mousemoved 4", "mousemoved lacks its y")
  end)

  it("names a file that cannot be read or written", function()
    assert.matches("cannot read the replay 'absent' %(No such file", game:run("--replay absent").stderr)
    assert.matches("cannot record to 'absent/a' %(No such file", game:run("--record absent/a").stderr)
  end)
end)
