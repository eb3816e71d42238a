local program = require "tests.host.support.program"

describe("the program", function()
  it("runs the frames asked for, each of 1/60 s", function()
    assert.equal("true\ntrue\n", program.output("function love.update(dt) print(dt == 1 / 60) end", "--frames 2"))
  end)

  it("exits with 1 and a traceback when a script fails", function()
    local result = program.run("\nfunction love.update() error('snapped') end")
    assert.equal(1, result.status)
    assert.matches("main.lua:2: snapped.*stack traceback", result.stderr)
  end)
end)
