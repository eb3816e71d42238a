-- From the command line to a running game. launch.c calls this module once for each start.

require "host.luajit"

-- Games take names such as `debug`, `type` and `next` for their own globals, so the host keeps a copy.
for name, value in pairs(_G) do
  _ENV[name] = value
end

local export = require "host.export"
local failure = require "host.failure"
local files = require "host.filesystem.native"
local handovers = require "host.handover"
local loop = require "host.loop"
local options = require "host.options"
local platform = require "host.platform"
local scripts = require "host.scripts"
local source = require "host.filesystem.source"
local system = require "host.system.native"

local function installLove()
  require "host.love"
  scripts.install()
  require("host.absent").fillModules()
  platform.adapt()
end

---Whether the game itself chose to stop, and so has had its love.quit.
local hasQuit = false

---@param session table
---@return function? frame
local function startGame(session)
  require("host.conf").apply()
  require("host.reload.screen").install()
  require("host.input.event").start()
  local frame = loop.load(scripts.load(source.main))
  hasQuit = type(frame) ~= "function"
  return not hasQuit and function()
    local status = frame()
    hasQuit = status and true
    return status or session.isOver() and 0
  end or nil
end

---@param status any
local function finishGame(status)
  if options.screenshot then
    local ok, problem = pcall(require("host.graphics").screenshot, options.screenshot)
    if not ok then
      failure.raise("cannot save the screenshot '%s' (%s). Name a writable file", options.screenshot, problem)
    end
  end
  -- A game that was left on its error screen is in no state to save.
  if love.quit and not hasQuit and status == 0 then
    assert(xpcall(love.quit, debug.traceback))
  end
end

---@param handover string?
---@return integer|string statusOrHandover
local function play(handover)
  if options.headless then
    system.goHeadless()
  end
  source.mount(options.game)
  installLove()

  local session = require "host.replay.session"
  local before = handovers.read(handover)
  local seed = session.open(before.session)
  math.randomseed(seed)
  love.math.setRandomSeed(seed)
  loop.frameCount, loop.workbench = before.frameCount or 0, options.workbench and require "host.workbench" or nil
  if loop.workbench then
    loop.workbench.open(before.workbench)
  end

  local status = loop.run(function()
    return startGame(session)
  end)
  local isGoingBack = loop.workbench and loop.workbench.wantsRestart()
  if status == "restart" and loop.frameCount ~= options.frames and (isGoingBack or not session.isOver()) then
    return handovers.write({
      frameCount = loop.frameCount,
      session = session.getHandover(isGoingBack),
      workbench = loop.workbench and loop.workbench.getHandover(),
    })
  end
  finishGame(status)
  return math.tointeger(tonumber(status)) or 0
end

---@param words string[]
---@param handover string?
---@return integer|string statusOrHandover
local function runCommand(words, handover)
  assert(files.start(words[0]))
  options.game = platform.findPackedGame(words[0])
  options.isFused = options.game ~= nil
  if not options.isFused and export.isAsked(words) then
    export.run(words, installLove)
    return 0
  end
  options.parse(words)
  if options.help then
    print(options.HELP)
  elseif options.version then
    print("Lariat " .. system.VERSION)
  elseif options.game == "new" then
    require("host.starter")(options.gameArguments[1])
  elseif options.game then
    rawset(_G, "arg", { [-2] = words[0], options.game, table.unpack(options.gameArguments) })
    return play(handover)
  else
    failure.raise("name a game to run, or make one with: lariat new DIR\n\n%s", options.HELP)
  end
  return 0
end

---@param words string[] the command line, with the program at 0
---@param handover string? what the start before this one returned
---@return integer|string statusOrHandover
return function(words, handover)
  local ok, result = pcall(runCommand, words, handover)
  if not ok then
    platform.complain(tostring(result))
  end
  return ok and result or 1
end
