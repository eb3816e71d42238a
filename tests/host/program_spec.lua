local program = require "tests.host.support.program"

local quote = program.quote

describe("the program", function()
  local game
  before_each(function()
    game = program.newGame("print('ran')", "mon jeu é")
  end)
  after_each(function()
    game:remove()
  end)

  local function run(arguments)
    return program.shell(game:command(arguments))
  end

  local function refuses(result, text)
    assert.equal(1, result.status)
    assert.matches(text, result.stderr, 1, true)
    assert.not_matches("traceback", result.stderr)
  end

  it("runs the frames asked for, each of 1/60 s, then love.quit", function()
    game:write("main.lua", "function love.update(dt) print(dt == 1 / 60) end function love.quit() print('bye') end")
    assert.equal("true\ntrue\nbye\n", game:run("--frames=2").stdout)
  end)

  it("exits with 1 and a traceback when a script fails", function()
    game:write("main.lua", "\nfunction love.update() error('snapped') end")
    local result = game:run()
    assert.equal(1, result.status)
    assert.matches("main.lua:2: snapped.*stack traceback", result.stderr)
  end)

  it("blames a game's line also in a folder named lua", function()
    game:write("main.lua", "require 'lua.rope'")
    game:write("lua/rope.lua", "\nerror('snapped', 0)")
    assert.matches("lua/rope.lua:2: snapped", game:run().stderr, 1, true)
  end)

  it("exits with the game's status, unless love.quit objects", function()
    game:write("main.lua", [[
      local asked = 0
      function love.update() love.event.quit(7) end
      function love.quit() asked = asked + 1 print(asked) return asked < 3 end
    ]])
    assert.same({ status = 7, stdout = "1\n2\n3\n", stderr = "" }, game:run("--frames 9"))
  end)

  it("restarts with a fresh state, and counts frames across that", function()
    game:write("main.lua", [[
      print(leftover)
      leftover = 0
      function love.update() leftover = leftover + 1 return leftover == 2 and love.event.quit("restart") end
    ]])
    assert.equal("nil\nnil\nnil\n", game:run("--frames 7").stdout)
  end)

  it("shows frame times at F3, over the game and without disturbing it", function()
    game:write("main.lua", [[
      local frame = 0
      love.graphics.setBackgroundColor(1, 1, 1)
      love.graphics.setColor(1, 0, 0)
      function love.draw()
        frame = frame + 1
        assert(select(2, love.graphics.getColor()) == 0)
        love.graphics.captureScreenshot(function(image) print(image:getPixel(545, 80) < 0.5) end)
        return frame < 3 and love.event.push("keypressed", frame == 1 and "a" or "f3")
      end
    ]])
    assert.equal("false\ntrue\ntrue\n", game:run("--frames 3").stdout)
  end)

  it("updates many ropes on its threads exactly as each alone", function()
    game:write("main.lua", [[
      local function swing(count)
        local world, ropes = require("lariat").newWorld(0, 500), {}
        world:newCircle(200, 100, 30)
        for i = 1, count do ropes[i] = world:newRope(100, 100) end
        for frame = 1, 40 do
          for _, rope in ipairs(ropes) do rope:moveHand(100 + 200 * math.sin(frame / 15), 40 + frame) end
          world:update(1 / 60)
        end
        return ropes
      end
      local function bits(rope)
        local beads = rope:getBeads()
        return string.pack(("d"):rep(#beads), unpack(beads))
      end
      local alone = bits(swing(1)[1])
      for _, rope in ipairs(swing(300)) do assert(bits(rope) == alone) end
    ]])
    assert.same({ status = 0, stdout = "", stderr = "" }, game:run())
  end)

  it("lets a game replace love.run", function()
    game:write("main.lua", [[
      function love.run()
        local n = #love.arg.parseGameArguments(arg)
        return function() n = n + 1 return love.graphics.isActive() and n == 3 and n end
      end
    ]])
    assert.equal(3, game:run("--frames 9").status)
  end)

  it("runs one file, which finds its neighbours but not their conf.lua", function()
    game:write("try.lua", "print(require 'near')")
    game:write("near.lua", "return 5")
    game:write("conf.lua", "error('not mine')")
    assert.equal("5\n", run(quote(game.path .. "/try.lua") .. " --headless --frames 1").stdout)
  end)

  it("runs a .love archive", function()
    game:write("main.lua", "print(require 'src/a', love.filesystem.getIdentity())")
    game:write("src/a.lua", "return 5")
    assert.equal(0, program.shell("cd " .. quote(game.path) .. " && zip -r ../packed.love .").status)
    assert.equal("5\tpacked\n", run(quote(game.root .. "/packed.love") .. " --headless --frames 1").stdout)
  end)

  it("runs the current folder", function()
    local command = "cd " .. quote(game.path) .. " && " .. game:command(". --headless --frames 1")
    assert.equal("ran\n", program.shell(command).stdout)
  end)

  it("passes the game its arguments", function()
    game:write("main.lua", "function love.load(words) print(unpack(words)) end")
    assert.equal("a\t--b\n", game:run("a --frames 1 -- --b").stdout)
  end)

  it("answers --help and --version", function()
    assert.matches("^Usage: lariat GAME.*%-%-replay FILE", run("--help").stdout)
    assert.matches("^Lariat %d+%.%d+%.%d+\n$", run("--version").stdout)
  end)

  it("says what to do about a wrong command line", function()
    refuses(run(""), "name a game to run")
    refuses(game:run("--frames 1.5"), "--frames needs a whole number")
    refuses(game:run("--record"), "--record needs a value")
    refuses(game:run("--fames 3"), "unknown option --fames")
    refuses(game:run("--record a --replay a"), "would write over")
  end)

  it("says what to do when there is no game", function()
    refuses(run(quote(game.root .. "/absent")), "Name a folder with a main.lua")
    refuses(run(quote(game.root)), "there is one in its folder 'mon jeu é'")
    game:write("empty/notes.txt", "")
    refuses(run(quote(game.path .. "/empty")), "there is no main.lua in")
    game:write("broken.love", "PK\3\4 cut short")
    refuses(run(quote(game.path .. "/broken.love")), "whole zip archive")
  end)

  it("says what to do without a display or OpenGL 3.3 #posix", function()
    local blind = "env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER XDG_RUNTIME_DIR=" .. quote(game.root) .. " "
    refuses(program.shell(blind .. game:command(quote(game.path) .. " --frames 1")), "add --headless")
    local noGL = "SDL_VIDEODRIVER=dummy " .. game:command(quote(game.path) .. " --frames 1")
    refuses(program.shell(noGL), "Update the graphics driver")
  end)
end)
