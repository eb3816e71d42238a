-- A wrapped rope, and obstacles to add, drag, turn and remove under it.

local lariat = require "lariat"
local sound = require "sound"
local ui = require "ui"

local scene = {
  name = "Obstacles",
  help = {
    "Drag", "an end or a shape", "Wheel", "turn", "Right-click", "remove", "C B V W", "add a circle, box, vee, wall",
    "S", "slack", "G", "gravity", "Tab", "workings",
  },
}

---@type table<string, fun(world: lariat.World, x: number, y: number): lariat.Obstacle>
local SHAPES = {
  c = function(world, x, y)
    return world:newCircle(x, y, 34)
  end,
  b = function(world, x, y)
    return world:newRectangle(x - 50, y - 32, 100, 64)
  end,
  v = function(world, x, y)
    return world:newPolygon({ x - 45, y - 55, x, y - 15, x + 45, y - 55, x + 45, y, x, y + 40, x - 45, y })
  end,
  w = function(world, x, y)
    return world:newCapsule(x - 70, y, x + 70, y, 6)
  end,
}

---@param rope lariat.Rope
---@param points number[]
local function lead(rope, points)
  for i = 1, #points, 2 do
    rope:moveHand(points[i], points[i + 1])
  end
end

---@return lab.Callbacks
function scene.start()
  local world = lariat.newWorld()
  world:newBoundary({ 0, 40, 1024, 40, 1024, 600, 0, 600 })
  SHAPES.b(world, 260, 230)
  SHAPES.v(world, 450, 420)
  SHAPES.c(world, 650, 240)
  SHAPES.w(world, 810, 430):moveTo(810, 400, 1.5)
  local rope = world:newRope(80, 380, { radius = 3, handRadius = 8, maxLength = 2600, retractSpeed = 30 })
  rope.onWrap = sound.wrap
  lead(rope, { 190, 160, 350, 160, 400, 520, 520, 500 })
  lead(rope, lariat.paths.arc(650, 240, 80, math.pi, 4 * math.pi))
  lead(rope, { 740, 500, 880, 500, 950, 300 })

  local on, showsWorkings = {}, false
  local drag ---@type fun(x: number, y: number)?

  ---A ray that starts in a solid hits it at once.
  ---@return lariat.Obstacle?
  local function underMouse()
    local x, y = love.mouse.getPosition()
    local obstacle = world:rayCast(x, y, x, y) --[[@as lariat.Obstacle?]]
    return obstacle and obstacle.kind ~= "boundary" and obstacle or nil
  end

  function on.mousepressed(x, y, button)
    local obstacle = underMouse()
    if button == 2 and obstacle then
      obstacle:destroy()
      drag = nil
    elseif obstacle then
      local offsetX, offsetY = obstacle.x - x, obstacle.y - y
      drag = function(toX, toY)
        obstacle:moveTo(toX + offsetX, toY + offsetY)
      end
    elseif button == 1 then
      local move = math.abs(x - rope.anchorX) + math.abs(y - rope.anchorY) < 30 and rope.moveAnchor or rope.moveHand
      drag = function(toX, toY)
        move(rope, toX, toY)
      end
    end
  end

  function on.mousereleased()
    drag = nil
  end

  function on.wheelmoved(_, notches)
    local obstacle = underMouse()
    if obstacle then
      obstacle:moveTo(obstacle.x, obstacle.y, obstacle.angle + 0.2 * notches)
    end
  end

  function on.keypressed(key)
    if SHAPES[key] then
      SHAPES[key](world, love.mouse.getPosition())
    elseif key == "s" then
      rope.deployed = math.min(rope.deployed + 200, rope.maxLength)
    elseif key == "g" then
      world.gravityY = 900 - world.gravityY
    elseif key == "tab" then
      showsWorkings = not showsWorkings
    end
  end

  function on.update(dt)
    if drag then
      drag(love.mouse.getPosition())
    end
    world:update(dt)
  end

  function on.draw()
    local hovered = underMouse()
    for _, obstacle in ipairs(world:getObstacles()) do
      ui.drawObstacle(obstacle, obstacle == hovered and ui.TEXT or nil)
    end
    if showsWorkings then
      lariat.debugDraw(world, { obstacles = false })
    else
      love.graphics.setColor(rope.isTaut and ui.ALARM or ui.ACCENT)
      lariat.draw(rope, { twist = true, outline = 1, coil = true })
    end
    ui.drawPin(rope.anchorX, rope.anchorY)
    ui.drawPin(rope.handX, rope.handY)
    ui.label(("taut %.1f     slack %.1f     wraps %d"):format(rope.tautLength, rope.slack, rope.wrapCount), 512, 56)
  end

  return on
end

return scene
