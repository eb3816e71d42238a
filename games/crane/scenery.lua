-- What does not move with the physics: the harbour, the quay and the gantry.

local Crane = require "crane"
local Yard = require "yard"
local paint = require "paint"

local WIDTH, HEIGHT, HORIZON = 1024, 640, 468
local QUAY = Yard.QUAY

local graphics, box, chance, disc, line = love.graphics, paint.box, paint.chance, paint.disc, paint.line
local scenery = {}
local skyMesh

local function drawSky()
  if not skyMesh then
    local vertices = {}
    for _, band in ipairs({ { -20, paint.zenith }, { 250, paint.sky }, { HORIZON, paint.horizon } }) do
      for _, x in ipairs({ -20, WIDTH + 20 }) do
        vertices[#vertices + 1] = { x, band[1], 0, 0, band[2][1], band[2][2], band[2][3] }
      end
    end
    skyMesh = graphics.newMesh(vertices, "strip", "static")
  end
  paint.use(paint.white)
  graphics.draw(skyMesh)
  for ring = 4, 0, -1 do
    paint.use(paint.sun, ring == 0 and 1 or 0.1)
    graphics.circle("fill", 560, 392, 34 + 7 * ring * (ring + 1), 64)
  end
end

---@param time number
local function drawCloudsAndGulls(time)
  for i = 1, 6 do
    local x, y = (chance(i, 1) * 1400 + (3 + i) * time) % 1400 - 200, 150 + 38 * i
    local width, color = 110 + 110 * chance(i, 2), paint.mix(paint.cloud, paint.sun, i / 6)
    box(color, x, y, width, 14, 7)
    box(color, x + width * 0.2, y - 10, width * 0.45, 20, 10)
  end
  for i = 1, 4 do
    local x, y = (chance(i, 3) * 1200 - (14 + 3 * i) * time) % 1200 - 80, 170 + 28 * i + 8 * math.sin(time / 2 + i)
    local flap = 3 * math.sin(5 * time + 2 * i)
    line(paint.foam, 1.5, x - 8, y - flap, x - 4, y - 3, x, y, x + 4, y - 3, x + 8, y - flap)
  end
end

---@param x number
---@param size number
local function drawFarCrane(x, size)
  local top = HORIZON - 70 * size
  line(paint.near, 3 * size, x - 14 * size, HORIZON, x - 9 * size, top, x + 9 * size, top, x + 14 * size, HORIZON)
  line(paint.near, 4 * size, x - 30 * size, top, x + 62 * size, top)
  line(paint.near, 1.2, x - 28 * size, top, x, top - 26 * size, x + 55 * size, top, x + 55 * size, top + 30 * size)
  line(paint.near, 3 * size, x, top, x, top - 26 * size)
end

---@param time number
local function drawHarbour(time)
  for i = 0, 38 do
    local height = (14 + 70 * chance(i, 4) ^ 2) * math.min(math.abs(i * 27 - 560) / 260, 1)
    box(paint.far, i * 27 - 10, HORIZON - height, 24 + 12 * chance(i, 5), height)
  end
  for i = 0, 13 do
    local height = 9 * math.ceil(3 * chance(i, 6))
    box(paint.near, (i < 8 and 10 or 560) + 34 * i, HORIZON - height, 32, height)
  end
  drawFarCrane(110, 1)
  drawFarCrane(230, 0.85)
  drawFarCrane(880, 0.95)
  box(paint.sea, -20, HORIZON, WIDTH + 40, HEIGHT)
  for i = 1, 11 do
    local width = 30 + 9 * i + 14 * math.sin(1.3 * time + 2.4 * i)
    paint.use(paint.sun, 0.55 - i / 26)
    graphics.rectangle("fill", 560 - width / 2 + 16 * (chance(i, 7) - 0.5), HORIZON + 7 * i - 4, width, 2.5)
  end
end

---A girder of two chords and a zigzag, from (0, 0) along x.
---@param length number
---@param depth number
local function drawTruss(length, depth)
  local bays = math.floor(length / depth + 0.5)
  for i = 0, bays - 1 do
    line(paint.amber, 3.5, i * length / bays, i % 2 * depth, (i + 1) * length / bays, (i + 1) % 2 * depth)
  end
  box(paint.yellow, 0, -3, length, 6)
  box(paint.yellow, 0, depth - 3, length, 6)
end

---@param yard crane.Yard
function scenery.drawGantry(yard)
  for _, x in ipairs({ Crane.LEFT - 15, Crane.RIGHT + 43 }) do
    graphics.push()
    graphics.translate(x, 60)
    graphics.rotate(math.pi / 2)
    drawTruss(QUAY - 74, 28)
    graphics.pop()
    box(paint.stone, x - 36, QUAY, 44, HEIGHT)
    paint.stripes(x - 33, QUAY - 14, 38, 9)
    box(paint.iron, x - 35, QUAY - 5, 42, 5)
  end
  graphics.push()
  graphics.translate(4, 58)
  drawTruss(WIDTH - 8, 28)
  graphics.pop()
  box(paint.iron, 4, 89, WIDTH - 8, 3)
  box(paint.iron, Crane.LEFT - 12, 90, 15, 19, 3)
  disc(paint.red, WIDTH - 14, 50, 3.5)
  paint.use(paint.red, 0.4 * math.max(math.sin(3 * yard.time), 0))
  graphics.circle("fill", WIDTH - 14, 50, 10)
end

---@param shed { x: number, width: number, height: number }
local function drawShed(shed)
  local left, top = shed.x - shed.width / 2, QUAY - shed.height
  box(paint.teal, left, top, shed.width, shed.height)
  for x = left + 6, left + shed.width - 4, 10 do
    box(paint.mix(paint.teal, paint.ink, 0.2), x, top, 2, shed.height)
  end
  box(paint.iron, left - 2, top, shed.width + 4, 9, 2)
  box(paint.ink, left + 18, QUAY - 70, 62, 70)
  box(paint.steel, left + 18, QUAY - 70, 62, 26)
  box(paint.iron, left + 97, top + 34, 36, 28, 2)
  box(paint.horizon, left + 100, top + 37, 30, 22)
end

---@param yard crane.Yard
function scenery.drawQuay(yard)
  local right = math.min(yard.quayEnd, WIDTH + 20)
  for _, shed in ipairs(yard.job.sheds or {}) do
    drawShed(shed)
  end
  box(paint.mix(paint.stone, paint.ink, 0.45), -20, QUAY, right + 20, HEIGHT)
  for row = 0, 3 do
    for x = -60 + row % 2 * 36, right - 4, 72 do
      local color = paint.mix(paint.stone, paint.ink, row / 9 + chance(x, row) / 6)
      box(color, x, QUAY + 14 + 30 * row, math.min(69, right - x), 27, 3)
    end
  end
  box(paint.kerb, -20, QUAY, right + 20, 11)
  if yard.mooring then
    box(paint.ink, yard.mooring.anchorX - 6, QUAY - 20, 12, 20)
    box(paint.ink, yard.mooring.anchorX - 10, QUAY - 25, 20, 7, 3)
  end
end

---In front of whatever floats.
---@param yard crane.Yard
function scenery.drawWater(yard)
  local surface = {}
  paint.use(paint.water, 0.82)
  for x = yard.quayEnd, WIDTH + 20, 12 do
    local y = yard:getSurface(x)
    graphics.polygon("fill", x, y, x + 12, yard:getSurface(x + 12), x + 12, HEIGHT + 20, x, HEIGHT + 20)
    surface[#surface + 1], surface[#surface + 2] = x, y
  end
  if surface[4] then
    paint.use(paint.foam, 0.8)
    graphics.setLineWidth(2)
    graphics.line(surface)
  end
end

---@param time number
function scenery.drawBackground(time)
  drawSky()
  drawCloudsAndGulls(time)
  drawHarbour(time)
end

return scenery
