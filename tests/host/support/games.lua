-- Runs a copy of a bundled game, with a few lines after its conf.lua that watch it or play it.

local program = require "tests.host.support.program"

local games = {}

-- Software rendering is slow, so most frames are neither drawn nor shown.
-- The game's state becomes the global `game`.
local WATCHER = [[
local run, conf = love.run, love.conf
function love.conf(t)
  if conf then conf(t) end
  t.window.msaa = isSmooth and t.window.msaa or 0
end
function love.run()
  local step, frame, graphics = run(), 0, love.graphics
  local quit = love.quit
  function love.quit()
    report()
    return quit and quit()
  end
  local draw, clear, present, skip = love.draw, graphics.clear, graphics.present, function() end
  for i = 1, 255 do
    local name, value = debug.getupvalue(love.update, i)
    if name == "game" then game = value end
  end
  return function()
    frame = frame + 1
    local isDrawn = beforeFrame and beforeFrame(frame)
    if isDrawn == nil then isDrawn = frame % 40 == 1 end
    love.draw, graphics.clear, graphics.present = skip, skip, skip
    if isDrawn then love.draw, graphics.clear, graphics.present = draw, clear, present end
    return step()
  end
end
]]

---Options: `report`, expressions to print at the end; `code`, which may define beforeFrame(frame) and have it say
---whether to draw that frame; and `isSmooth`, to keep the window's antialiasing.
function games.copy(name, options)
  local game = program.newGame({})
  assert(program.shell(("cp -R games/%s/. %s"):format(name, program.quote(game.path))).status == 0)
  game:write("conf.lua", table.concat({
    game:read("conf.lua") or "",
    ("local isSmooth = %s"):format(options.isSmooth),
    ("local function report() print(%s) end"):format(options.report or ""),
    WATCHER,
    options.code,
  }, "\n"))
  return game
end

---Plays a replay's text in a copy, removes the copy, and returns what it printed.
function games.play(game, replay)
  game:write("../input.replay", replay)
  local result = game:run("--replay " .. program.quote(game.root .. "/input.replay"))
  game:remove()
  assert(result.status == 0, result.stderr)
  return (result.stdout:gsub("\n$", ""))
end

return games
