-- The Windows zip, under wine, as its user would unpack it. `make test-windows` runs this.

local games = require "tests.host.support.games"
local program = require "tests.host.support.program"
local quote = program.quote

local BUILD = os.getenv("LARIAT_BUILD")

describe("On Windows,", function()
  local home, lariat

  ---Runs a shell command in the unpacked folder, where `@` starts a Windows program.
  local function run(command)
    local result = program.shell(("cd %s && %s"):format(quote(lariat), command:gsub("@", "timeout 240 wine64 ")))
    assert(result.status == 0, ("%s\n%s%s"):format(command, result.stdout, result.stderr))
    return result.stdout
  end

  setup(function()
    home = program.newGame({}, "Zoë's 綱 games")
    lariat = home.path .. "/lariat"
    local unpack = "cd %s && unzip -q %s/lariat-*-windows.zip && mv lariat-* lariat"
    assert.equal(0, program.shell(unpack:format(quote(home.path), quote(BUILD))).status)
  end)

  teardown(function()
    home:remove()
  end)

  it("the core gives Linux's hash, and plays on a world that was saved there to the same bits", function()
    home:write("saved.lariat", program.readFile("tests/core/saved/world-1.lariat"))
    for _, argument in ipairs({ "", "../saved.lariat" }) do
      local onWindows = run(("@%s/ports/windows/hash.exe %s"):format(quote(BUILD), argument)):gsub("\r", "")
      assert.equal(run(("%s/hash %s"):format(quote(BUILD), argument)), onWindows)
    end
  end)

  it("the C example prints what its page says", function()
    local answer = program.readFile("docs/c-api.md"):match("%./example +# ([^\n]*)")
    assert.equal(answer .. "\r\n", run(("@%s/ports/windows/example.exe"):format(quote(BUILD))))
  end)

  it("the program needs only the system's own libraries, and each module only its Lua besides", function()
    local function imports(file)
      return run("x86_64-w64-mingw32-objdump -p " .. file .. " | sed -n 's/.*DLL Name: //p' | sort -f | xargs"):lower()
    end
    assert.does_not.match("%f[%w]lib", imports("lariat.exe"))
    assert.equal("kernel32.dll lua54.dll msvcrt.dll\n", imports("lua5.4/lariat.dll"))
    assert.equal("kernel32.dll lua51.dll msvcrt.dll\n", imports("love/lariat.dll"))
  end)

  for interpreter, folder in pairs({ lua = "lua5.4", luajit = "love" }) do
    it(("%s.exe loads %s/lariat.dll, and catches its errors"):format(interpreter, folder), function()
      home:write("script.lua", [[
        package.cpath = ... .. "/?.dll"
        local world = require("lariat").newWorld()
        assert(not pcall(world.newCircle, world, 0, 0, -1))
        world:newCircle(0, 0, 10)
        local solver = world:newSolver(-10, 50)
        solver:moveHand(-10, -50) solver:moveHand(10, -50) solver:moveHand(10, 50)
        io.write(("%.3f"):format(solver.tautLength))
      ]])
      local length = run(("@%s/ports/windows/%s.exe ../script.lua %s"):format(quote(BUILD), interpreter, folder))
      assert.equal(("%.3f"):format(100 + 10 * math.pi), length)
    end)
  end

  it("a new game runs in a window, from a path with spaces and accents", function()
    run("@lariat.exe new 'déjà vu' && @lariat.exe 'déjà vu' --frames 3 --screenshot 'été.png'")
    assert.matches("^\x89PNG", program.readFile(lariat .. "/été.png"))
  end)

  it("a game has saves, sound and love.physics, and sees each of several saves in a second", function()
    home:write("busy é/tone.ogg", program.readFile("tests/host/sounds/tone.ogg"))
    home:write("busy é/value.lua", "function getValue() return 1 end")
    home:write("busy é/main.lua", [[
      assert(love.filesystem.write("ñ.txt", "kept") and love.filesystem.read("ñ.txt") == "kept")
      assert(love.filesystem.remove("ñ.txt") and love.audio.newSource("tone.ogg", "stream"):play())
      local physics = love.physics.newWorld(0, 100)
      local body = love.physics.newBody(physics, 0, 0, "dynamic")
      physics:update(0.1)
      assert(body:getY() > 0)

      require "value"
      function love.reloaded()
        print(getValue())
        if getValue() == 4 then return love.event.quit() end
        local file <close> = assert(io.open(love.filesystem.getSource() .. "/value.lua", "wb"))
        file:write(("function getValue() return %d end"):format(getValue() + 1))
      end
      function love.update() love.update = nil love.reloaded() end
    ]])
    assert.equal("1\n2\n3\n4\n", run("@lariat.exe '../busy é' --headless"))
  end)

  it("Tether is won by its replay in an exported .exe", function()
    local game = games.copy("tether", { report = "game.isWon, love.filesystem.isFused(), love.system.getOS()" })
    finally(function()
      game:remove()
    end)
    run(("%s export %s --windows shared"):format(quote(program.path), quote(game.path)))
    home:write("won.replay", program.readFile("tests/host/replays/tether.replay"))
    assert.equal("true\ttrue\tWindows\n", run("@shared/game.exe --headless --replay ../won.replay"))
  end)

  it("the program exports too, over its last export", function()
    home:write("small/main.lua", "print(love.filesystem.read('main.lua') ~= nil)")
    local export = "@lariat.exe export ../small --windows 'à offrir' --love 'pour löve'"
    run(export .. " && " .. export)
    assert.equal("true\n", run("@'à offrir/small.exe' --headless --frames 1"))
    assert.equal("LICENSES.txt lariat.dll small.love\n", run("ls 'pour löve' | xargs"))
  end)
end)
