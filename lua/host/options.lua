-- The command line. This module is the parsed options, for any part of the host to read.

---@class host.Options
---@field game string? a folder, a Lua file or a .love archive
---@field isFused boolean? whether the game is packed into the program
---@field headless boolean?
---@field workbench boolean?
---@field capture string? a folder
---@field frames integer?
---@field screenshot string?
---@field record string?
---@field replay string?
---@field help boolean?
---@field version boolean?
---@field gameArguments string[] what love.load gets
local options = { gameArguments = {} }

local fail = require("host.failure").raise

local SWITCHES = { ["-h"] = "help" }
for name in ("headless help version workbench"):gmatch("%a+") do
  SWITCHES["--" .. name] = name
end
local VALUES = { capture = "DIR", frames = "N", screenshot = "FILE.png", record = "FILE", replay = "FILE" }

options.HELP = [[
Usage: lariat GAME [OPTION...] [-- ARGUMENT...]
       lariat new DIR
       lariat export GAME --web DIR | --windows DIR | --love DIR

GAME is a folder with a main.lua, one Lua file or a .love archive. love.load gets each ARGUMENT.
`lariat new DIR` makes a game to start from. `lariat export` makes a folder to give to players.

  --workbench            add tools to pause, go back, tune and inspect; F1 shows them
  --headless             need no display or sound card; dt is 1/60 and frames do not wait
  --frames N             stop after N frames
  --screenshot FILE.png  save the last frame
  --capture DIR          save every frame, as 000001.png and so on
  --record FILE          write the input, the frame times and the random seed
  --replay FILE          play them back
  --help, --version

While a game runs: save a file to reload it, F5 restarts, F3 shows frame times.]]

---@param name string
---@param text string?
local function setValue(name, text)
  if not text or text == "" or text:find("^%-%-") then
    fail("--%s needs a value, as in --%s %s", name, name, VALUES[name])
  elseif name ~= "frames" then
    rawset(options, name, text)
  else
    options.frames = text:find("^%d+$") and math.tointeger(tonumber(text)) or 0
    if options.frames < 1 then
      fail("--frames needs a whole number above 0, not '%s'", text)
    end
  end
end

---@param words string[]
function options.parse(words)
  local i = 1
  while words[i] and words[i] ~= "--" do
    local word = words[i]
    local name, equals, value = word:match("^%-%-([^=]+)(=?)(.*)$")
    if SWITCHES[word] then
      rawset(options, SWITCHES[word], true)
    elseif VALUES[name] and equals == "=" then
      setValue(name, value)
    elseif VALUES[name] then
      i = i + 1
      setValue(name, words[i])
    elseif word:find("^%-%D") then
      fail("unknown option %s. See lariat --help; the game's own options go after --", word)
    elseif options.game then
      table.insert(options.gameArguments, word)
    else
      options.game = word
    end
    i = i + 1
  end
  table.move(words, i + 1, #words, #options.gameArguments + 1, options.gameArguments)
  if options.record and options.record == options.replay then
    fail("--record would write over the file that --replay reads. Name another")
  end
end

return options
