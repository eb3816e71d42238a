-- Runs inside a game. It lets a script play by looking at the game's state, and prints the input as a replay.

local pilot = {}

local waited = 0

local function flush()
  if waited > 0 then
    print("frames " .. waited)
    waited = 0
  end
end

function pilot.note(text)
  flush()
  print("# " .. text)
end

local function send(event, ...)
  flush()
  print(event .. " " .. table.concat({ ... }, " "))
  love.event.push(event, ...)
end

function pilot.wait(frames)
  for _ = 1, frames do
    waited = waited + 1
    coroutine.yield()
  end
end

function pilot.waitUntil(condition, patience)
  for _ = 1, patience or 600 do
    if condition() then
      return
    end
    pilot.wait(1)
  end
  error("waited in vain", 2)
end

function pilot.press(key)
  send("keypressed", key, key)
end

function pilot.release(key)
  send("keyreleased", key, key)
end

function pilot.hold(key, frames)
  pilot.press(key)
  pilot.wait(frames or 1)
  pilot.release(key)
end

local mouseX, mouseY = 0, 0

function pilot.point(x, y)
  local fromX, fromY = mouseX, mouseY
  mouseX, mouseY = math.floor(x + 0.5), math.floor(y + 0.5)
  send("mousemoved", mouseX, mouseY, mouseX - fromX, mouseY - fromY)
end

function pilot.mouseDown(button)
  send("mousepressed", mouseX, mouseY, button or 1)
end

function pilot.mouseUp(button)
  send("mousereleased", mouseX, mouseY, button or 1)
end

local script

function pilot.step(game)
  script = script or coroutine.wrap(function()
    local succeeded, failure = xpcall(assert(love.filesystem.load("script.lua")), debug.traceback, game, pilot)
    flush()
    assert(succeeded, failure)
    love.event.quit()
  end)
  script()
end

return pilot
