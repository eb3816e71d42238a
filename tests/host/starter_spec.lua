local program = require "tests.host.support.program"

describe("lariat new", function()
  local game
  before_each(function()
    game = program.newGame({})
  end)
  after_each(function()
    game:remove()
  end)

  local function new(path)
    return program.shell(game:command("new " .. program.quote(path)))
  end

  it("makes a game that an editor can complete", function()
    assert.equal(0, new(game.path .. "/my games/één").status)
    assert.matches('"workspace.library": [".lariat"]', game:read("my games/één/.luarc.json"), 1, true)
    assert.equal(assert(program.readFile("lua/definitions/lariat.lua")), game:read("my games/één/.lariat/lariat.lua"))
  end)

  it("makes a game that runs", function()
    assert.equal(0, new(game.path).status)
    assert.same({ status = 0, stdout = "", stderr = "" }, game:run("--frames 5"))
  end)

  it("writes nothing where there is a game", function()
    game:write("conf.lua", "mine")
    assert.matches("already has a conf.lua", new(game.path).stderr)
    assert.same({ "mine" }, { game:read("conf.lua"), game:read("main.lua") })
  end)

  it("says what to do without a usable folder", function()
    game:write("file", "")
    assert.matches("cannot write the game in", new(game.path .. "/file/game").stderr)
    assert.matches("name the folder to make", program.shell(game:command("new")).stderr)
  end)
end)
