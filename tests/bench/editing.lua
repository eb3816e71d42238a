-- Times the workbench and hot reload in the program, by the wall clock. Run it from the project's root.
local games = require "tests.host.support.games"
local program = require "tests.host.support.program"
local session = require "tests.host.support.session"

local TWO_MINUTES, ROUNDS = 7200, 5
local NOW = "local now = require('host.system.native').getTime\n"

local function printRow(work, cost, comparison, target)
  print(("| %s | %s |  | %s | %s |"):format(work, cost, comparison or "", target or ""))
end

local function milliseconds(seconds)
  return ("%.3g ms"):format(1e3 * seconds)
end

---The number that a copy of Grapple prints, with this code in its conf.lua.
local function measure(code, arguments)
  local game = games.copy("grapple", { code = NOW .. code })
  local result = game:run(arguments)
  game:remove()
  return (assert(tonumber(result.stdout:match("%S+")), result.stderr))
end

---The median time of a whole turn of the loop.
local function timeFrame(isDrawn, frames, arguments)
  return measure(([[
    local times, last = {}, 0
    function beforeFrame(frame)
      times[frame], last = now() - last, now()
      if frame == %d then table.sort(times) print(times[frame // 2]) end
      return %s
    end]]):format(frames, isDrawn), ("--frames %d %s"):format(frames, arguments))
end

local function benchHidden()
  local plain, hidden, drawn = math.huge, math.huge, timeFrame(true, 30, "")
  for _ = 1, ROUNDS do
    plain, hidden = math.min(plain, timeFrame(false, 2000, "")), math.min(hidden, timeFrame(false, 2000, "--workbench"))
  end
  local share = 100 * (hidden - plain) / drawn
  printRow("The workbench, hidden, in `games/grapple`", ("%.1f µs a frame"):format(1e6 * (hidden - plain)),
    ("%.2f%% of a frame"):format(share), share <= 5 and "≤ 5%" or "≤ 5%, **missed**")
end

---Plays the first half of the winning replay over and over without drawing, and then goes back one frame.
local function benchGoingBack()
  local round = program.readFile("tests/host/replays/grapple.replay"):match("\n(.*\n)end")
  local folder = program.newGame({})
  folder:write("long.replay", "lariat-replay 1\n" .. round:sub(1, #round // 2):match(".*\n"):rep(60) .. "end\n")
  local code = ([[
    local time, timeline = require "host.workbench.time", require "host.replay.timeline"
    local isWinding, started = timeline.target ~= nil, nil
    function beforeFrame(frame)
      started = started or now()
      if frame == %d and not isWinding then
        love.filesystem.write("times", ("%%.6f %%.6f"):format(now() - started, now()))
        time.seek(frame - 2)
      elseif frame == %d - 2 and isWinding then
        local played, asked = love.filesystem.read("times"):match("(%%S+) (%%S+)")
        print(played, started - asked, now() - started)
        os.exit(0)
      end
      return false
    end]]):format(TWO_MINUTES, TWO_MINUTES)
  local game = games.copy("grapple", { code = NOW .. code })
  local result = game:run("--workbench --replay " .. program.quote(folder.path .. "/long.replay"))
  game:remove()
  folder:remove()
  local played, starting, winding = result.stdout:match("(%S+)\t(%S+)\t(%S+)")
  assert(played, result.stderr)
  printRow("Going back in two minutes of it", ("%.2f s, after %.2f s to restart"):format(winding, starting),
    ("%.2fx its frames without drawing"):format(winding / played))
end

---Each edit is a pattern, and raises the number that follows it by one.
local function benchReload(work, files, path, inFunction, atTop)
  local game, costs = session.start(files), {}
  game:eval("play and play()")
  for i, before in ipairs({ inFunction, atTop }) do
    for _ = 1, ROUNDS do
      local text = game.game:read(path):gsub(before .. "(%d+)", function(start, number)
        return start .. number + 1
      end, 1)
      game.game:write("../edited", text)
      costs[i] = math.min(costs[i] or math.huge, game:eval(NOW .. ([[
        local folder, reload = love.filesystem.getSource(), require "host.reload"
        os.rename(folder .. "/../edited", folder .. "/%s")
        while true do
          local started = now()
          if reload.poll() then return now() - started end
        end]]):format(path)))
    end
    costs[i] = milliseconds(costs[i])
  end
  session.stopAll()
  printRow("Hot reload of " .. work, ("%s in a function, %s elsewhere"):format(table.unpack(costs)))
end

local function filesOf(folder)
  local files = {}
  for path in program.shell("ls " .. folder).stdout:gmatch("%S+%.lua") do
    files[path] = program.readFile(folder .. "/" .. path)
  end
  return files
end

benchHidden()
benchGoingBack()
benchReload("`games/tether`", filesOf("games/tether"), "garden.lua", "(math.min%(1, )", "(WALK_SPEED = )")
benchReload("10,000 tables built in loading, beside 100,000 built in play", [[
  local SPEED = 1
  loaded, played = {}, {}
  for i = 1, 10000 do loaded[i] = { x = i } end
  function love.update() return SPEED + 1 end
  function play() for i = 1, 100000 do played[i] = { x = i } end end
]], "main.lua", "(SPEED %+ )", "(SPEED = )")
