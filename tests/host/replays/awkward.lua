-- Makes the pictures of the awkward cases in docs/rope.md. Each shows a scene after each of its steps:
--
--   lua5.4 tests/host/replays/awkward.lua

local program = require "tests.host.support.program"

local GAME = [[
local lariat = require "lariat"
local graphics, world, rope, mover = love.graphics, lariat.newWorld(), nil, nil

local function lay(points, options)
  options = options or {}
  options.radius = 2
  rope = world:newRope(points[1], points[2], options)
  for i = 3, #points, 2 do rope:moveHand(points[i], points[i + 1]) end
end

local function wait(seconds)
  for _ = 1, 60 * seconds do world:update(1 / 60) end
end

local function doorway(gap)
  world:newRectangle(120, -900, 20, 985 - gap / 2)
  world:newRectangle(120, 85 + gap / 2, 20, 900)
end

local steps = { %s }

local function drawWorld()
  for _, obstacle in ipairs(world:getObstacles()) do
    graphics.setColor(obstacle == mover and { 0.35, 0.6, 0.8 } or { 0.3, 0.35, 0.45 })
    if obstacle.kind == "circle" then
      graphics.circle("fill", obstacle.x, obstacle.y, obstacle.radius)
    else
      graphics.polygon("fill", obstacle:getPoints())
    end
  end
  graphics.setColor(rope.isPinched and { 1, 0.4, 0.38 } or { 0.85, 0.68, 0.42 })
  lariat.draw(rope)
  graphics.setColor(0.9, 0.93, 0.98)
  graphics.circle("fill", rope.anchorX, rope.anchorY, 4)
  graphics.circle("fill", rope.handX, rope.handY, math.max(rope.handRadius, 4))
end

function love.draw()
  graphics.clear(0.05, 0.06, 0.08)
  for panel = 1, #steps / 2 do
    steps[2 * panel]()
    graphics.setScissor(266 * panel - 264, 2, 264, 170)
    graphics.clear(0.09, 0.1, 0.14)
    drawWorld()
    graphics.setScissor()
    graphics.printf(steps[2 * panel - 1], 2, 178, 264, "center")
    graphics.translate(266, 0)
  end
end
]]

-- Each is a caption and a step, three times.
local PICTURES = {
  ["new-obstacle"] = [[
    "A straight rope", function() lay({ 25, 85, 240, 85 }) end,
    "A post on it: the short way round", function() mover = world:newCircle(100, 97, 30) end,
    "A box on its hand: moved out", function() mover = world:newRectangle(222, 50, 40, 80) end]],
  ["new-door"] = [[
    "Through a doorway", function() doorway(60) lay({ 25, 85, 240, 85 }) end,
    "A door on it: pinched", function() mover = world:newRectangle(120, 55, 20, 60) end,
    "The door is destroyed", function() mover:destroy() end]],
  ["new-in-slack"] = [[
    "Hanging slack", function() world.gravityY = 900 lay({ 30, 35, 235, 35 }, { deployed = 330 }) wait(6) end,
    "A post inside the loop", function() mover = world:newCircle(132, 90, 22) end,
    "Drawn home, to the path's side", function() wait(3) end]],
  ["pinch"] = [[
    "Between a crate and the floor", function()
      world:newRectangle(0, 125, 270, 50)
      mover = world:newRectangle(90, 15, 80, 50)
      lay({ 25, 85, 240, 85 })
    end,
    "Pinched, but it still slides through", function() mover:moveTo(130, 105) rope:moveHand(240, 40) end,
    "Lifted: as if never pinched", function() mover:moveTo(130, 28) rope:moveHand(240, 85) rope.deployed = 0 end]],
  ["crush"] = [[
    "A hand on the floor", function()
      world:newRectangle(0, 125, 270, 50)
      mover = world:newRectangle(130, 15, 100, 50)
      lay({ 25, 60, 160, 113 }, { handRadius = 12 })
    end,
    "A crate touches it", function() mover:moveTo(180, 76) end,
    "Squeezed out, to the nearest room", function() mover:moveTo(180, 100) end]],
  ["stuck"] = [[
    "A hand wider than the gap", function()
      doorway(14)
      lay({ 230, 85 }, { handRadius = 16 })
      rope:moveAnchor(25, 85)
    end,
    "maxLength = 160: drawn in", function() rope.maxLength = 160 end,
    "maxLength = 50: it stays too long", function() rope.maxLength = 50 end]],
}

for name, steps in pairs(PICTURES) do
  local game = program.newGame({
    ["main.lua"] = GAME:format(steps),
    ["conf.lua"] = "function love.conf(t) t.window.width, t.window.height, t.window.msaa = 800, 200, 4 end",
  })
  local result = game:run("--frames 1 --screenshot " .. program.quote(game.root .. "/shot.png"))
  assert(result.status == 0, result.stderr)
  assert(os.execute(("convert %s -alpha off -strip docs/images/%s.png"):format(
    program.quote(game.root .. "/shot.png"), name)))
  game:remove()
end
