-- Writes a copy of Tether that says, when it ends, whether it was won. Usage: lua5.4 tests/ports/replayed.lua FOLDER

local program = require "tests.host.support.program"

local game = require("tests.host.support.games").copy("tether", { report = '"won", game.isWon' })
local folder = program.quote(arg[1])
assert(os.execute(("rm -rf %s && mv %s %s"):format(folder, program.quote(game.path), folder)))
game:remove()
