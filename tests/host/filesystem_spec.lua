local inGame = require "tests.host.support.in_game"
local program = require "tests.host.support.program"

describe("love.filesystem", function()
  it("reads the game's files", function()
    inGame([[
      local fs, lines = love.filesystem, {}
      same({ fs.read("data/a.txt", 2) }, { "a\r", 2 })
      same({ fs.read("absent") }, { nil, "Could not open file absent. Does not exist." })
      same(fs.read("data", "data/a.txt"):getExtension(), "txt")
      for line in fs.lines("data/a.txt") do lines[#lines + 1] = line end
      same(lines, { "a", "b", "", "c" })
      same({ fs.getInfo("data/a.txt").size, fs.getInfo("data").type, fs.getInfo("data", "file") }, { 7, "directory" })
      same(fs.getDirectoryItems("data"), { "a.txt", "b.lua" })
      same(fs.load("data/b.lua")(4), 8)
    ]], { ["data/a.txt"] = "a\r\nb\n\nc", ["data/b.lua"] = "return ... * 2" })
  end)

  it("reads and writes a File piece by piece", function()
    inGame([[
      local file = love.filesystem.newFile("notes", "w")
      assert(file:write("hello") and file:write(" there", 3) and file:close())
      same({ file:open("r"), file:read(2), file:tell(), file:seek(4), (file:read()) }, { true, "he", 2, true, "o th" })
      same({ file:isEOF(), (file:write("x")) }, { true })
      same({ file:release(), file:release() }, { true, false })
      raises("released", file.read, file)
    ]])
  end)

  it("keeps saves, under the game's identity, and lays them over the game", function()
    local game = program.newGame({
      ["conf.lua"] = "function love.conf(t) t.identity = 'quest' end",
      ["main.lua"] = "print((love.filesystem.read('score'))) love.filesystem.append('score', 10 / 2)",
      score = "shipped",
    })
    finally(function()
      game:remove()
    end)
    assert.same({ "shipped\n", "5\n" }, { game:run().stdout, game:run().stdout })
    assert.equal("55", program.readFile(game.root .. "/lariat/quest/score"))
    assert.equal("shipped", game:read("score"))
  end)

  it("lets no path leave the game or the save folder #posix", function()
    inGame([[
      local fs = love.filesystem
      local outside = fs.getSourceBaseDirectory()
      assert(io.open(outside .. "/secret", "w")):close()
      assert(fs.createDirectory("a/b"))
      assert(os.execute(("ln -s '%s' '%s/link'"):format(outside, fs.getSaveDirectory())))
      for _, path in ipairs({ "../out", "a/../../../out", "..\\out", "link/out", outside .. "/out" }) do
        assert(not fs.write(path, "x") and not fs.append(path, "x") and not fs.newFile(path, "w"), path)
      end
      assert(not fs.createDirectory("../out") and not fs.createDirectory("link/out"))
      assert(not fs.read("../secret") and not fs.remove("../../secret") and not fs.remove("link/secret"))
      assert(not fs.mount("..", "up") and not fs.mount(outside, "up") and not fs.remove("/"))
      raises("plain folder name", fs.setIdentity, "../out")
      assert(not io.open(outside .. "/out") and not io.open(outside .. "/lariat/out") and io.open(outside .. "/secret"))
    ]])
  end)
end)
