-- From the command line to a running game. main.c calls this module once for each start.

love = {}

local failure = require "host.failure"
local loop = require "host.loop"
local options = require "host.options"
local scripts = require "host.scripts"
local source = require "host.filesystem.source"

local function installLove()
  require "host.filesystem"
  require "host.system.timer"
  require "host.input.event"
  require "host.window"
  require "host.callbacks"
  table.insert(package.searchers, 2, scripts.search)
end

---@return function? frame
local function startGame()
  love.window.setMode(800, 600)
  scripts.load(source.main)()
  return love.run()
end

---@param words string[]
---@param handover string?
---@return integer|string statusOrHandover
local function run(words, handover)
  options.parse(words)
  if not options.game then
    failure.raise("name a game to run")
  end
  if options.headless then
    require("host.system.native").goHeadless()
  end
  source.mount(options.game, words[0])
  installLove()
  loop.frameCount = math.tointeger(tonumber(handover)) or 0
  local status = loop.run(startGame)
  return status == "restart" and tostring(loop.frameCount) or math.tointeger(status) or 0
end

---@param words string[] the command line, with the program at 0
---@param handover string? what the start before this one returned
---@return integer|string statusOrHandover
return function(words, handover)
  local ok, result = pcall(run, words, handover)
  if not ok then
    io.stderr:write("lariat: ", tostring(result), "\n")
  end
  return ok and result or 1
end
