-- Saves every STEP-th frame of a replay as a picture. docs/games.md shows how the README's is made.
--
--   lua5.4 tests/host/replays/film.lua GAME REPLAY FIRST LAST STEP FOLDER

local games = require "tests.host.support.games"
local program = require "tests.host.support.program"

assert(#arg == 6, "the arguments are GAME REPLAY FIRST LAST STEP FOLDER")
local CAMERA = [[
local FIRST, LAST, STEP, FOLDER = %d, %d, %d, %q
function beforeFrame(frame)
  if frame > LAST then love.event.quit() end
  if frame < FIRST or frame > LAST or (frame - FIRST) %% STEP ~= 0 then return false end
  love.graphics.captureScreenshot(function(image)
    local file = assert(io.open(("%%s/%%05d.tga"):format(FOLDER, frame), "wb"))
    file:write(image:encode("tga"):getString())
    file:close()
  end)
  return true
end
]]

os.execute("mkdir -p " .. program.quote(arg[6]))
local game = games.copy(arg[1], { code = CAMERA:format(table.unpack(arg, 3)), isSmooth = true })
games.play(game, assert(program.readFile(arg[2]), "no such replay"))
