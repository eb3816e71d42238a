-- Finalizers that run while Lua closes. Under the sanitizers, a leak fails the exit status.
local program = require "tests.host.support.program"

describe("while Lua closes", function()
  it("a world made by a finalizer is freed, and one made too late is refused", function()
    local game = program.newGame([[
      package.cpath = os.getenv("LARIAT_BUILD") .. "/?.so"
      local lariat
      local function make()
        print((pcall(function() return lariat.newWorld():newCircle(0, 0, 1).world:snapshot() end)))
      end
      LATE = setmetatable({}, { __gc = make })
      lariat = require "lariat"
      EARLY = setmetatable({}, { __gc = make })
    ]])
    local result = program.shell(("%s %s/main.lua"):format(program.quote(arg[-1]), program.quote(game.path)))
    game:remove()
    assert.are.same({ status = 0, stdout = "true\nfalse\n", stderr = "" }, result)
  end)
end)
