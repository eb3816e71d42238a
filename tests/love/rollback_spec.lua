-- Runs the recipe of docs/saving.md in three processes, which share nothing but pipes.
local program = require "tests.host.support.program"

describe("the recipe for rollback", function()
  it("keeps Lua 5.4, LuaJIT and a late joiner in step for 10,000 frames", function()
    local recipe = program.readFile("docs/saving.md"):match("## Rollback.-```lua\n(.-)```")
    local folder = program.newGame({ ["recipe.lua"] = recipe .. "return newSession" })
    finally(function()
      folder:remove()
    end)
    local result = program.shell(([[
      folder=%s build=%s
      peer() { LUA_CPATH="$build/$2/?.so" timeout 300 $1 tests/love/scenes/rollback_peer.lua "$folder" $3; }
      mkfifo "$folder/1-2" "$folder/2-1" "$folder/1-late"
      peer luajit love 1 & peer lua5.4 . 2 & peer lua5.4 . late & wait
    ]]):format(program.quote(folder.path), program.quote(os.getenv("LARIAT_BUILD") or "build")))
    assert.equal("", result.stderr)
    assert.matches("^%d%d%d+\n%d%d%d+\n$", result.stdout) -- each caught itself in hundreds of wrong guesses

    local first, second, late = folder:read("1.log"), folder:read("2.log"), folder:read("late.log")
    assert.equal(10000, select(2, first:gsub("%d+ %x+\n", "")))
    assert.is_true(first == second)
    assert.is_true(first:match("\n(6001 .*)") == late)
  end)
end)
