-- Makes a game's replay anew, by letting its script in this folder play it:
--
--   lua5.4 tests/host/replays/remake.lua tether

local games = require "tests.host.support.games"
local program = require "tests.host.support.program"

local FOLDER = "tests/host/replays/"

local name = assert(arg[1], "name a game, such as tether")
local game = games.copy(name, { report = '"end"', code = 'function beforeFrame() require("pilot").step(game) end' })
game:write("pilot.lua", program.readFile(FOLDER .. "pilot.lua"))
game:write("script.lua", assert(program.readFile(FOLDER .. name .. ".lua"), "no script for " .. name))
local result = game:run("--frames 20000")
game:remove()

local path = result.status == 0 and FOLDER .. name .. ".replay" or os.tmpname()
local file <close> = assert(io.open(path, "w"))
file:write(("lariat-replay 1\n# Made by: lua5.4 %sremake.lua %s\n"):format(FOLDER, name), result.stdout)
io.stderr:write(result.stderr)
if result.status ~= 0 then
  file:write("end\n"):flush()
  io.stderr:write("The run up to there is in ", path, "\n")
  os.exit(1)
end
