-- Draws the bodies and the ropes.

local Crane = require "crane"
local Yard = require "yard"
local lariat = require "lariat"
local paint = require "paint"

local CABLE = { width = 3, twist = 7, outline = 0.5 }
local SLING = { width = 3.5, twist = true, outline = 0.6 }
local CHAIN = { width = 5, dash = 7, gap = 2, outline = 0.8 }

local graphics, box, disc, line = love.graphics, paint.box, paint.disc, paint.line
local props = {}

---Draws in a body's own frame.
---@param body any
---@param draw function
---@param ... any
local function drawOn(body, draw, ...)
  graphics.push()
  graphics.translate(body:getPosition())
  graphics.rotate(body:getAngle())
  draw(...)
  graphics.pop()
end

---@type table<string, fun(size: number, number: integer)>
local THINGS = {}

function THINGS.crate(size, number)
  local half, wood = size / 2, paint.mix(paint.wood, paint.hemp, paint.chance(number, 1) / 3)
  box(paint.mix(paint.plank, paint.ink, 0.4), -half - 0.3, -half - 0.3, size + 0.6, size + 0.6, 2)
  for i = 0, 3 do
    box(paint.mix(wood, paint.plank, 0.55 + i % 2 / 6), -half + 7, -half + 7.5 + 10.4 * i, size - 14, 9.4)
  end
  line(wood, 7, 6 - half, half - 6, half - 6, 6 - half)
  paint.use(wood)
  graphics.rectangle("line", 4.5 - half, 4.5 - half, size - 9, size - 9)
  for corner = 0, 3 do
    local x, y = corner % 2 * (size - 10) - half, math.floor(corner / 2) * (size - 10) - half
    box(paint.iron, x, y, 10, 10, 2)
    disc(paint.steel, x + 5, y + 5, 1.4)
  end
end

function THINGS.brick(size, number)
  local height = Yard.BRICK_HEIGHT
  box(paint.dust, -size / 2 - 0.5, -height / 2 - 0.3, size + 1, height + 0.6, 2)
  local color = paint.mix(paint.brick, paint.paleBrick, paint.chance(number, 2))
  box(color, 0.4 - size / 2, 0.7 - height / 2, size - 0.8, height - 1.4, 2)
end

function THINGS.ball(size)
  paint.use(paint.iron)
  graphics.setLineWidth(3.5)
  graphics.circle("line", 0, -size / 2 - 1, 6)
  disc(paint.ink, 0, 0, size / 2)
  disc(paint.iron, -2, -3, size / 2 - 5)
  disc(paint.mix(paint.iron, paint.steel, 0.3), -9, -11, 8)
  disc(paint.steel, -11, -13, 3)
end

function THINGS.barge(size)
  local half = size / 2
  paint.use(paint.red)
  graphics.polygon("fill", -half, -18, half, -18, half - 22, 22, 22 - half, 22)
  paint.use(paint.ink)
  graphics.polygon("fill", -half, -18, half, -18, half - 10, 0, 10 - half, 0)
  box(paint.steel, -half, -18, size, 3)
  for _, x in ipairs({ -half, half - 8 }) do
    box(paint.iron, x, -32, 8, 15, 2)
  end
  paint.use(paint.foam)
  graphics.setLineWidth(2)
  for x = -80, 80, 40 do
    graphics.circle("line", x, -7, 3.5)
  end
end

---@param radius number
---@param color number[]
local function drawWheel(radius, color)
  disc(paint.ink, 0, 0, radius)
  disc(color, 0, 0, radius - 2)
  for i = 1, 3 do
    disc(paint.ink, 0.52 * radius * math.cos(i * 2.094), 0.52 * radius * math.sin(i * 2.094), 0.21 * radius)
  end
  disc(paint.steel, 0, 0, 2.5)
end

local function drawTrolley()
  box(paint.mix(paint.red, paint.ink, 0.35), -40, -26, 16, 30, 5)
  box(paint.mix(paint.red, paint.ink, 0.35), 24, -26, 16, 30, 5)
  box(paint.red, -52, -38, 104, 17, 4)
  for x = -38, 38, 76 do
    disc(paint.ink, x, -36, 6.5)
    disc(paint.steel, x, -36, 2.5)
  end
  paint.stripes(-24, -33, 49, 8)
end

local function drawHook()
  local drop = Crane.HOOK_DROP
  paint.use(paint.ink)
  graphics.setLineWidth(5)
  graphics.line(0, 22, 0, drop - 14)
  graphics.arc("line", "open", 0, drop - 6, 8, -math.pi / 2, 1.1 * math.pi, 20)
  box(paint.red, -4.5, -5, 9, 28, 4)
  paint.stripes(-10, 19, 21, 5)
  disc(paint.steel, 0, 0, 2.5)
end

---@param yard crane.Yard
function props.drawThings(yard)
  for number, thing in ipairs(yard.things) do
    drawOn(thing.body, THINGS[thing.kind], thing.size, number)
  end
  if yard.mooring then
    paint.use(paint.hemp)
    lariat.draw(yard.mooring, SLING)
  end
end

---@param crane crane.Crane
function props.drawCrane(crane)
  drawOn(crane.trolley, drawTrolley)
  paint.use(paint.mix(paint.iron, paint.steel, 0.4))
  lariat.draw(crane.rope, CABLE)
  for _, wheel in ipairs(crane.wheels) do
    drawOn(wheel, drawWheel, wheel:getFixtures()[1]:getShape():getRadius(), paint.steel)
  end

  box(paint.iron, Crane.RIGHT - 8, 90, 24, 32, 3)
  graphics.push()
  graphics.translate(Crane.RIGHT, Crane.WHEEL_Y + 3)
  graphics.rotate(-crane.rope.maxLength / 18)
  drawWheel(19, paint.red)
  graphics.pop()

  local isChain = crane.load and crane.load.kind == "ball"
  paint.use(isChain and paint.kerb or paint.hemp)
  lariat.draw(crane.slings, isChain and CHAIN or SLING)
  drawOn(crane.hook, drawHook)
end

return props
