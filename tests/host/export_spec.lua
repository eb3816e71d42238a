-- `lariat export`, with stand-ins for the runtimes. tests/ports runs the real ones.

local program = require "tests.host.support.program"
local quote = program.quote

local PAGE = program.readFile("lua/host/platform/web/index.html")

-- Enough of a Windows program for its header to be found.
local PROGRAM = string.pack("<c60I4c92I2c30", "MZ", 64, "PE", 3, "")

describe("lariat export #posix", function()
  local game

  ---Runs a command in the game's root, where `lariat` is a copy of the program as it would be installed.
  local function shell(command)
    return program.shell(('cd %s && export PATH="$PWD/bin:$PATH" XDG_DATA_HOME="$PWD" && %s'):format(
      quote(game.root), command))
  end

  local function run(command)
    local result = shell(command)
    assert(result.status == 0, result.stderr)
    return result.stdout
  end

  local function refuses(arguments, message)
    local list = "find . -type f -exec cksum {} + -o -print | grep -v '^[0-9 ]*./bin' | sort"
    local before, result = run(list), shell("lariat export " .. arguments)
    assert.equal(1, result.status)
    assert.matches(message, result.stderr, 1, true)
    assert.equal(before, run(list))
  end

  before_each(function()
    game = program.newGame({
      ["main.lua"] = [[
        local function list(folder)
          for _, name in ipairs(love.filesystem.getDirectoryItems(folder)) do
            io.write(folder, name, " ")
            list(folder .. name .. "/")
          end
        end
        list("")
      ]],
      ["art/é.txt"] = "picture",
      [".secret"] = "key",
      ["art/.git/config"] = "key",
    }, "my game")
    for name in ("lariat.wasm lariat.js player.js player.css LICENSES.txt"):gmatch("%S+") do
      game:write("../lib/lariat/web/" .. name, name)
    end
    game:write("../lib/lariat/web/index.html", PAGE)
    run(("mkdir bin 'my game/empty' && cp %s bin"):format(quote(program.path)))
  end)

  after_each(function()
    game:remove()
  end)

  it("packs the game without dot files, saves or earlier exports", function()
    game:write("../lariat/my game/saved.txt", "mine")
    run("lariat export 'my game' --web 'my game/out' && lariat export 'my game' --web=web")
    assert.equal("art art/é.txt empty main.lua ", run("lariat web/game.love --headless --frames 1"))
    assert.equal("LICENSES.txt game.love index.html lariat.js lariat.wasm player.css player.js\n",
      run("LC_ALL=C ls web | xargs"))
    run("cmp web/game.love 'my game/out/game.love'")
  end)

  it("takes a .love or a lone file, and follows links", function()
    run("ln -s art 'my game/more' && lariat export 'my game' --web a && lariat export a/game.love --web b")
    assert.matches("more more/é.txt", run("lariat b/game.love --headless --frames 1"))
    game:write("../lone.lua", game:read("main.lua"))
    assert.matches("Only lone.lua is packed", run("lariat export lone.lua --web c"))
    assert.equal("main.lua ", run("lariat c/game.love --headless --frames 1"))
  end)

  it("keeps the title as text", function()
    game:write("conf.lua", [[function love.conf(t) t.window.title = "</title><b a='1'> & \"%1\" {{name}}" end]])
    run([[mv 'my game' '"><i>' && lariat export '"><i>' --web web]])
    local page = program.readFile(game.root .. "/web/index.html")
    assert.matches("<title>&lt;/title&gt;&lt;b a=&#39;1&#39;&gt; &amp; &quot;%1&quot; {{name}}</title>", page, 1, true)
    assert.matches('data-name="___i_"', page, 1, true)
  end)

  it("joins the game to a Windows program that opens no console", function()
    game:write("../lib/lariat/windows/lariat.exe", PROGRAM)
    game:write("../lib/lariat/windows/LICENSES.txt", "terms")
    run("lariat export 'my game' --windows out")
    assert.equal(PROGRAM:gsub("\3", "\2"), game:read("../out/my game.exe"):sub(1, #PROGRAM))
    assert.matches("main.lua", run("lariat 'out/my game.exe' --headless --frames 1"))
    assert.equal("terms", game:read("../out/LICENSES.txt"))
  end)

  it("makes a .love that LÖVE runs from any folder", function()
    game:write("conf.lua", "\xEF\xBB\xBFfunction love.conf(t) t.window, t.modules.audio = false, false end")
    game:write("main.lua", 'print(require("lariat").newWorld() ~= nil) love.event.quit()')
    game:write("../lib/lariat/love/lariat.so", program.readFile(program.path:gsub("lariat$", "love/lariat.so")))
    assert.matches("no module for Windows. Run `make windows`", run("lariat export 'my game' --love out"))
    assert.equal("true\n", run("SDL_VIDEODRIVER=dummy timeout 60 love 'out/my game.love'"))
    assert.equal(program.readFile("LICENSE"), game:read("../out/LICENSES.txt"))
  end)

  it("replaces its own files, and no others", function()
    run("mkdir web && lariat export 'my game' --web web && echo mine >web/notes.txt")
    game:write("new.lua", "")
    run("lariat export 'my game' --web web")
    assert.matches("new.lua", run("lariat web/game.love --headless --frames 1"))
    assert.equal("mine\n", game:read("../web/notes.txt"))

    run("sed -i /index.html/d web/.lariat-export")
    refuses("'my game' --web web", "no export made the index.html in 'web'")
    refuses("'my game' --web lib", "'lib' has files that no export made")
    refuses("'my game' --web 'my game'", "has files that no export made")
    refuses("'my game' --web 'my game/main.lua'", "is a file")
    refuses("'my game' --web 'my game/main.lua/below'", "cannot write in")
  end)

  it("says what is wrong, and writes nothing", function()
    refuses("", "name a game and where to put it")
    refuses("'my game' --web", "--web needs a folder")
    refuses("'my game' --web a --mac b", "export does not take '--mac'")
    refuses("'my game' --web a --love a/", "'a/' is named twice")
    refuses("absent --web a", "cannot open 'absent'")
    refuses("'my game' --web a --windows b", "the windows runtime is missing (no lariat.exe). Run `make windows`")
    refuses("'my game' --love a", "Run `make love`")
    run("ln -s . 'my game/loop'")
    refuses("'my game' --web a", "Is there a loop of links?")
    run("ln -sfn absent 'my game/loop'")
    refuses("'my game' --web a", "cannot read 'loop' in the game")
    run("rm 'my game/loop' && echo 'error(\"oh\")' >'my game/conf.lua'")
    refuses("'my game' --web a", "conf.lua:1: oh")
  end)

  it("still plays a game that is called export", function()
    assert.matches("main.lua", run("mv 'my game' export && lariat export --headless --frames 1"))
  end)
end)
