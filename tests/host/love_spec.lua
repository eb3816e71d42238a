local inGame = require "tests.host.support.in_game"
local program = require "tests.host.support.program"

describe("love", function()
  it("names what it does not provide, at the game's line, and leaves other fields nil", function()
    inGame([[
      same({ love.getVersion() }, { 11, 4, 0, "Mysterious Mysteries" })
      raises("main.lua:2: Lariat does not provide love.thread.newThread", function() love.thread.newThread() end)
      raises("Lariat does not provide love.graphics.newVideo", love.graphics.newVideo)
      raises("Lariat does not provide love.audio.setEffect", love.audio.setEffect)
      raises("Lariat does not provide FileData:getPointer", love.filesystem.newFileData("", "a").getPointer)
      same({ love.keyboard.keysPressed, love.thread.nothing, love.mousepressed }, {})
    ]])
  end)

  it("works when the game takes standard names for its own globals", function()
    assert.equal("1\n", program.output([[
      debug, type, next, pairs, load, table, math, select = true, "slime", 1, 2, 3, 4, 5, 6
      function love.update() love.keyboard.isDown("a") love.window.setMode(90, 60) end
      function love.draw() love.graphics.print(love.math.random(1)) print(1) end
    ]]))
  end)

  it("makes userdata whose methods a library can wrap", function()
    inGame([[
      local file = love.filesystem.newFile("main.lua")
      getmetatable(file).getName = getmetatable(file).getFilename
      same({ type(file), file:type(), file:typeOf("Object"), file:getName() }, { "userdata", "File", true, "main.lua" })
      raises("bad argument 'self' (File expected, got nil)", file.getFilename)
    ]])
  end)

  it("follows conf.lua", function()
    local conf = [[
      function love.conf(t)
        t.window.title, t.window.width, t.window.height, t.window.resizable = "Knot", 320, 200, true
        t.modules.audio = false
      end
    ]]
    inGame([[
      local width, height, flags = love.window.getMode()
      same({ love.window.getTitle(), width, height, flags.resizable, love.audio }, { "Knot", 320, 200, true })
    ]], { ["conf.lua"] = conf })
  end)

  it("reports an error in conf.lua", function()
    local result = program.run({ ["conf.lua"] = "function love.conf(t) t.screen.width = 1 end", ["main.lua"] = "" })
    assert.equal(1, result.status)
    assert.matches("conf.lua:1: attempt to index", result.stderr)
  end)

  it("changes the window's mode, and calls love.resize only for a size that was not asked for", function()
    assert.equal("300\t200\nfull\n", inGame([[
      local window, frame = love.window, 0
      assert(window.setMode(640.5, 360, { vsync = false, minwidth = 50 }) and window.updateMode(300, 200))
      same({ select(3, window.getMode()).minwidth, window.getVSync() }, { 50, 0 })
      raises("Invalid window setting: size", window.setMode, 1, 1, { size = 2 })
      raises("Invalid window size", window.setMode, -1, 1)
      function love.resize(width, height)
        same({ width, height }, { window.getDesktopDimensions() })
        print("full")
      end
      function love.update()
        frame = frame + 1
        if frame == 2 then
          print((window.getMode()), (select(2, window.getMode())))
          assert(window.setFullscreen(true) and window.getFullscreen())
        end
      end
    ]], nil, "--frames 4"))
  end)

  it("takes the state of keys and the mouse from events", function()
    assert.equal("a\nown\t1\tnil\t3\n", inGame([[
      love.event.push("keypressed", "a", "q")
      love.event.push("keypressed", "a", "q", true)
      love.event.push("mousepressed", 30, 40, 2)
      love.event.push("own", 1, nil, 3)
      function love.handlers.own(a, b, c) print("own", a, b, c) end
      function love.keypressed(key) print(key) end
      function love.update()
        local keyboard, mouse = love.keyboard, love.mouse
        same({ keyboard.isDown("b", "a"), keyboard.isDown({ "kp+" }) }, { true, false })
        assert(keyboard.isScancodeDown("q"))
        same({ mouse.isDown(1), mouse.isDown(1, 2), mouse.getPosition() }, { false, true, 30, 40 })
        love.event.push("keyreleased", "a", "q")
        assert(not keyboard.isDown("a"))
        raises("Invalid key constant: Left", keyboard.isDown, "Left")
      end
    ]]))
  end)

  it("keeps gamepad mappings", function()
    inGame([[
      local guid = "03000000aaaa0000bbbb000000010000"
      love.joystick.loadGamepadMappings("# pads\r\n" .. guid .. ",Pad,a:b0,lefttrigger:a2,\r\n")
      assert(love.joystick.setGamepadMapping(guid, "a", "hat", 1, "ld"))
      love.event.push("joystickadded", 900, "Pad", guid)
      local pad = table.remove(love.joystick.getJoysticks())
      same({ { pad:getGamepadMapping("a") }, { pad:getGamepadMapping("triggerleft") }, { pad:getGamepadMapping("b") } },
        { { "hat", 1, "ld" }, { "axis", 3 }, {} })
      same({ pad:getDeviceInfo() }, { 0xAAAA, 0xBBBB, 0x100 })
      assert(love.joystick.saveGamepadMappings("pads"):find("a:h0.12") and love.filesystem.getInfo("pads"))
      raises("Invalid gamepad mappings", love.joystick.loadGamepadMappings, "absent.txt")
    ]])
  end)

  it("counts frames a second", function()
    assert.equal("60\n", inGame("function love.quit() print(love.timer.getFPS()) end", nil, "--frames 70"))
  end)
end)
