-- The command line. This module is the parsed options, for any part of the host to read.

---@class host.Options
---@field game string? a folder, a Lua file or a .love archive
---@field headless boolean?
---@field frames integer?
---@field screenshot string?
---@field record string?
---@field replay string?
---@field help boolean?
---@field version boolean?
---@field gameArguments string[] what love.load gets
local options = { gameArguments = {} }

local fail = require("host.failure").raise

local SWITCHES = { ["--headless"] = "headless", ["--help"] = "help", ["-h"] = "help", ["--version"] = "version" }
local VALUES = { frames = "N", screenshot = "FILE.png", record = "FILE", replay = "FILE" }

---@param name string
---@param text string?
local function setValue(name, text)
  if not text or text == "" or text:find("^%-%-") then
    fail("--%s needs a value, as in --%s %s", name, name, VALUES[name])
  elseif name ~= "frames" then
    options[name] = text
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
      options[SWITCHES[word]] = true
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
end

return options
