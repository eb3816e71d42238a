-- Installs from the archive, from a git URL and with LuaRocks, deletes the sources, and uses what was installed.
local program = require "tests.host.support.program"
local quote = program.quote

local SCRIPT = [[
  local lariat = require "lariat"
  local world = lariat.newWorld()
  world:newCircle(0, 0, 10)
  local solver = world:newSolver(-10, 50)
  solver:moveHand(-10, -50)
  solver:moveHand(10, -50)
  solver:moveHand(10, 50)
  print(("%.3f"):format(solver.tautLength))
]]
local ANSWER = ("%.3f\n"):format(100 + 10 * math.pi)

describe("Lariat", function()
  local game, version, example

  -- In a temporary folder, as a user's shell would. Optimisation is off only to save time.
  local function run(command)
    local result = program.shell(("set -e; unset BUILD LARIAT_BUILD MAKEFLAGS MAKELEVEL; cd %s; %s"):format(
      quote(game.root), command:gsub("@make", "make -s -j$(nproc) CFLAGS=-O0"):gsub("@source", "lariat-" .. version)))
    assert(result.status == 0, command .. "\n" .. result.stdout .. result.stderr)
    return result.stdout
  end

  local function checkProgram(prefix)
    local play = "XDG_DATA_HOME=$PWD " .. prefix .. "/bin/lariat %s --headless --frames 5"
    assert.are.equal(ANSWER, run(play:format("game")))
    run(prefix .. "/bin/lariat new starter; " .. play:format("starter") .. "; rm -r starter")
  end

  local function checkModule(prefix)
    assert.are.equal(ANSWER, run("LUA_CPATH=" .. prefix .. "'/lib/lua/5.4/?.so' lua5.4 game/main.lua"))
  end

  setup(function()
    game = program.newGame(SCRIPT)
    version = program.readFile("core/lariat.h"):match('LARIAT_VERSION "(.-)"')
    example = program.readFile("docs/c-api.md"):match("%./example +# ([^\n]*\n)")
    game:write("example.c", program.readFile("docs/example.c"))
    assert.are.equal(0, program.shell("make -s dist BUILD=" .. quote(game.root)).status)
  end)

  teardown(function()
    game:remove()
  end)

  it("installs from its archive, into a prefix with a space in it", function()
    run([[tar xf @source.tar.gz; @make -C @source install PREFIX="$PWD/my prefix"; rm -r @source]])
    checkProgram("./'my prefix'")
    checkModule("./'my prefix'")
    run("test -f 'my prefix/share/lariat/definitions/lariat.lua'")

    local ask = [[export PKG_CONFIG_PATH="$PWD/my prefix/lib/pkgconfig"; ]]
    assert.are.equal(version .. "\n", run(ask .. "pkg-config --modversion lariat"))
    for _, compiler in ipairs({ "cc -std=c11", "c++ -std=c++11 -x c++" }) do
      local flags = " -Wall -Wextra -pedantic -Werror game/example.c $(pkg-config --cflags --libs lariat)"
      assert.are.equal(example, run(ask .. 'eval "' .. compiler .. flags .. '"; ./a.out'))
    end

    game:write("link.c", program.readFile("docs/link.c"))
    local flags = " -Wall -Wextra -pedantic -Werror game/link.c $(pkg-config --cflags --libs lariat)"
    -- It hangs under its corner: 100 + √(30² + 20²) down, turned by atan(30 / 20).
    assert.are.equal("136.06 px below the anchor, turned by 0.983\n", run(ask .. 'eval "cc' .. flags .. '"; ./a.out'))

    local declared = run([[sed 's|//.*||' 'my prefix/include/lariat.h' | grep -oP 'lariat_\w+(?=\()' | sort]])
    assert.are.equal(declared, run("nm -gj --defined-only 'my prefix/lib/liblariat.a' | grep -v -e : -e '^$' | sort"))
    assert.are.equal("luaopen_lariat\n", run("nm -Dj --defined-only 'my prefix/lib/lua/5.4/lariat.so'"))
    assert.does_not.match("SDL", run("ldd 'my prefix/lib/lua/5.4/lariat.so'"))
  end)

  it("installs from a git URL into a staging folder, and uninstalls", function()
    run([[tar xf @source.tar.gz; cd @source; git init -q; git add .
      git -c user.name=test -c user.email=test@example.invalid commit -qm test]])
    run([[git clone -q "file://$PWD/@source" clone; rm -rf @source
      @make -C clone install DESTDIR="$PWD/stage" PREFIX=/usr; mv clone hidden]])
    checkProgram("stage/usr")
    checkModule("stage/usr")
    assert.matches("^prefix=/usr\n", run("cat stage/usr/lib/pkgconfig/lariat.pc"))
    assert.are.equal("", run([[@make -C hidden uninstall DESTDIR="$PWD/stage" PREFIX=/usr; find stage -type f]]))
  end)

  it("installs with LuaRocks", function()
    run([[tar xf @source.tar.gz; cd @source
      MAKEFLAGS=-j$(nproc) luarocks --lua-version 5.4 --tree ../rocks make lua/*.rockspec CFLAGS=-O0
      cd ..; rm -r @source]])
    checkModule("rocks")
  end)
end)
