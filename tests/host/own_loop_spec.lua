local program = require "tests.host.support.program"
local session = require "tests.host.support.session"

local ENDLESS = [[
function love.run()
  if love.load then love.load() end
  while true do
    love.event.pump()
    for name in love.event.poll() do
      if name == "quit" then return end
    end
    love.update()
    love.graphics.present()
  end
end
]]

describe("a love.run that is itself the loop", function()
  after_each(session.stopAll)

  it("has a frame for each present after love.load", function()
    local output = program.output(ENDLESS .. [[
      function love.load() N = 0 love.graphics.present() end
      function love.update() N = N + 1 assert(not coroutine.running()) end
      function love.quit() print(N) end]], "--frames 7")
    assert.equal("7\n", output)
  end)

  it("ends the run when it returns", function()
    local code = "function love.update() print('frame') love.event.quit() end"
    assert.equal("frame\n", program.output(ENDLESS .. code, "--frames 7"))
  end)

  it("may still return a frame's function after a splash", function()
    local code = "function love.run() love.graphics.present() return function() return 3 end end"
    assert.equal(3, program.run(code, "--frames 7").status)
  end)

  it("reports an error with the game's traceback", function()
    local code = "function love.update() if N then error('late') end N = 1 end"
    local result = program.run(ENDLESS .. code, "--frames 7")
    assert.equal(1, result.status)
    assert.matches("^lariat: main.lua:12: late\nstack traceback:.*main.lua:8:", result.stderr)
  end)

  it("reloads, and resumes after an error with its state", function()
    local game = session.launch({
      ["level.lua"] = "SPEED = 1",
      ["main.lua"] = ENDLESS .. [[
        function love.load() love.filesystem.load("level.lua")() LOADS = (LOADS or 0) + 1 print("@started") end
        function love.update() if SPEED == 2 then error("too fast") end end]],
    }, true)
    game:await("^@started")
    game:edit("1", "2", "level.lua")
    game:await("too fast")
    game:edit('error("too fast")', 'print("loads " .. LOADS) love.event.quit()')
    assert.equal("loads 1", game:await("^loads"))
    assert.equal(0, game:awaitExit())
  end)
end)
