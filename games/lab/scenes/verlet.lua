-- A plain push-out Verlet rope beside Lariat's, with the same length, discs and hand.

local lariat = require "lariat"
local PushOutRope = require "pushout"
local sound = require "sound"
local ui = require "ui"

local STEP, LENGTH, HALF = 1 / 60, 560, 512
local DRUM_X, DRUM_Y, DRUM_RADIUS = 250, 330, 14

local scene = { name = "Push-out", help = { "Drag", "take over the hand, on either side", "R", "run the demo again" } }

---The demo, as one place for the hand at each step.
---@return { x: number, y: number, caption: string }[]
local function script()
  local steps, paths = {}, lariat.paths
  local function add(caption, points, speed, rest)
    points = paths.densify(points, speed * STEP)
    for i = 1, #points / 2 + rest / STEP do
      local at = math.min(2 * i, #points)
      steps[#steps + 1] = { x = points[at - 1], y = points[at], caption = caption }
    end
  end
  add("Wind two laps, slowly", paths.arc(DRUM_X, DRUM_Y, 110, -math.pi / 2, 3.5 * math.pi), 420, 0)
  add("Pull, and hold still", { DRUM_X, DRUM_Y - 110, 440, 300 }, 200, 2.5)
  add("Unwind, fast", paths.arc(DRUM_X, DRUM_Y, 130, 0, -4.5 * math.pi), 2400, 1)
  add("Wind two laps, fast", paths.arc(DRUM_X, DRUM_Y, 130, -math.pi / 2, 3.5 * math.pi), 2400, 0)
  add("Pull, and count the laps", { DRUM_X, DRUM_Y - 130, 440, 300 }, 900, 3)
  return steps
end

---The same measures for both ropes, from their beads alone.
---@param points number[]
---@param before number[] a step earlier
---@return number laps round the drum
---@return number length
---@return number motion of the bead that moved furthest
local function measure(points, before)
  local angle, length, motion = 0, 0, 0
  for i = 1, #points - 2, 2 do
    local ax, ay, bx, by = points[i] - DRUM_X, points[i + 1] - DRUM_Y, points[i + 2] - DRUM_X, points[i + 3] - DRUM_Y
    angle = angle + math.atan2(ax * by - ay * bx, ax * bx + ay * by)
    length = length + math.sqrt((bx - ax) ^ 2 + (by - ay) ^ 2)
    if #before == #points then
      motion = math.max(motion, math.sqrt((points[i] - before[i]) ^ 2 + (points[i + 1] - before[i + 1]) ^ 2))
    end
  end
  return angle / (2 * math.pi), length, motion
end

---@return lab.Callbacks
function scene.start()
  local world = lariat.newWorld(0, 600)
  world:newCircle(DRUM_X, DRUM_Y, DRUM_RADIUS)
  local rope = world:newRope(60, 250, { radius = 2.5, maxLength = LENGTH, onWrap = sound.wrap })
  rope:moveHand(DRUM_X, DRUM_Y - 110)
  rope.deployed = LENGTH
  for _ = 1, 120 do
    world:update(STEP)
  end

  local plain, steps = PushOutRope.new(rope), script()
  local on, played, due, beadsBefore = {}, 0, 0, {}

  function on.update(dt)
    due = math.min(due + dt, 4 * STEP)
    while due >= STEP do
      due, played, beadsBefore = due - STEP, played + 1, rope:getBeads()
      if love.mouse.isDown(1) then
        played = math.huge
        rope:moveHand(love.mouse.getX() % HALF, love.mouse.getY())
      elseif steps[played] then
        rope:moveHand(steps[played].x, steps[played].y)
      end
      world:update(STEP)
      plain:step(STEP, rope)
    end
  end

  local function drawSide(title, points, before)
    for _, disc in ipairs(world:getObstacles()) do
      ui.drawObstacle(disc)
    end
    ui.drawPin(rope.anchorX, rope.anchorY)
    ui.drawPin(rope.handX, rope.handY)
    local laps, length, motion = measure(points, before)
    local isWrong = math.abs(laps - measure(rope:getBeads(), {})) > 0.5
    ui.label(title, HALF / 2, 62, ui.TEXT)
    local stretch = math.max(0, 100 * (length / LENGTH - 1))
    local figures = ("laps %.2f     stretch %.0f%%     motion %.2f px"):format(laps, stretch, motion)
    ui.label(figures, HALF / 2, 86, isWrong and ui.ALARM or nil)
    ui.label(isWrong and "It has passed through the drum" or "", HALF / 2, 110, ui.ALARM)
  end

  function on.draw()
    love.graphics.setColor(ui.PANEL)
    love.graphics.rectangle("fill", HALF - 2, 0, 4, 560)
    ui.label(steps[played] and steps[played].caption or "Your turn: drag the hand", HALF, 570, ui.ACCENT)
    love.graphics.setColor(ui.ALARM)
    for i = 1, #plain.points, 2 do
      love.graphics.circle("fill", plain.points[i], plain.points[i + 1], rope.radius + 1)
    end
    love.graphics.setLineWidth(rope.radius)
    love.graphics.setLineJoin("none")
    love.graphics.line(plain.points)
    drawSide("Push-out Verlet, in Lua", plain.points, plain.before)
    love.graphics.translate(HALF, 0)
    love.graphics.setColor(ui.ACCENT)
    lariat.draw(rope, { twist = true, coil = true })
    drawSide("Lariat", rope:getBeads(), beadsBefore)
  end

  return on
end

return scene
