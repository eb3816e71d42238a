-- Draws what the level is furnished with: machines, vines, bridges, planks, flags, gems, signs and wires.

local lariat = require "lariat"
local palette = require "palette"
local textures = require "textures"

local RAIL_HEIGHT = 38 -- of a bridge's hand rope
local VINE = { width = 28, texture = textures.vine, taper = { 1, 1, 1, 1, 1, 0.9, 0.45 } }
local BOARDS = { width = 13, texture = textures.boards }
local CHAIN = { width = 8, texture = textures.links }
local CABLE = { width = 3, twist = true, outline = 1, outlineColor = palette.stone }
local WIRE_GLOW = { width = 0, glow = 30 } -- a glow round each arc would double a frame's cost
local ARC = { outline = 1, outlineColor = palette.spark }
local GEM_GLOW = { glow = 24 }

local graphics = love.graphics
local signFont = graphics.newFont(14)
local stroke = {}
local props = {}

---@param color number[]
---@param x number
---@param y number
---@param radius number
local function disc(color, x, y, radius)
  graphics.setColor(color)
  graphics.circle("fill", x, y, radius)
end
props.disc = disc

---@param color number[]
---@param x number
---@param y number
---@param width number
---@param height number
local function bar(color, x, y, width, height)
  graphics.setColor(color)
  graphics.rectangle("fill", x, y, width, height, 2)
end

local GROUND = { ignores = { "player", "planks" } }

---A post from there down to the ground.
---@param course grapple.Course
---@param x number
---@param y number
local function post(course, x, y)
  local _, _, foot = course.world:rayCast(x, y, x, course.height, GROUND)
  bar(palette.timber, x - 3, y, 6, (foot or course.height) - y + 4)
end

---@param ferry lariat.Obstacle
local function drawFerry(ferry)
  local dock = ferry.data
  local left, top = ferry.x - dock.width / 2, ferry.y - dock.height / 2
  bar(palette.stone, dock.x, top + dock.height + 3, dock.width + dock.properties.distance, 3)
  bar(palette.stone, left, top, dock.width, dock.height)
  disc(palette.iron, left + 18, top + dock.height - 3, 7)
  disc(palette.iron, left + dock.width - 18, top + dock.height - 3, 7)
  bar(palette.gold, left, top, dock.width, 4)
end

---@param x number
---@param y number
---@param radius number
---@param angle number
local function drawWheel(x, y, radius, angle)
  disc(palette.stone, x, y, radius)
  for spoke = 1, 5 do
    local turn = angle + spoke * 2 * math.pi / 5
    disc(palette.iron, x + 0.6 * radius * math.cos(turn), y + 0.6 * radius * math.sin(turn), 0.18 * radius)
  end
  disc(palette.gold, x, y, 0.2 * radius)
end

---@param body lariat.Body|lariat.Obstacle
local function drawEyelet(body)
  disc(palette.stone, body.x, body.y, body.radius)
  disc(palette.iron, body.x, body.y, body.radius - 3)
  disc(palette.gold, body.x, body.y, math.max(body.radius / 3, 7))
  disc(palette.stone, body.x, body.y, 3)
end

---@param pulley grapple.Pulley
---@param wheels lariat.Obstacle[]
local function drawPulley(pulley, wheels)
  local gate, weight = pulley.gate, pulley.weight
  local half, top = gate.data.width / 2, gate.y - gate.data.height / 2
  bar(palette.iron, gate.x - 2, weight.y, 4, gate.y - weight.y)
  graphics.polygon("fill", gate:getPoints())
  graphics.setColor(palette.gold)
  for y = top + 12, top + gate.data.height - 12, 18 do
    graphics.polygon("fill", gate.x - half, y, gate.x + half, y - 8, gate.x + half, y, gate.x - half, y + 8)
  end
  graphics.setColor(1, 1, 1)
  lariat.draw(pulley.cable, CHAIN)
  for _, wheel in ipairs(wheels) do
    graphics.setColor(palette.stone)
    graphics.polygon("fill", wheel.x - 14, 0, wheel.x + 14, 0, wheel.x, wheel.y)
    drawWheel(wheel.x, wheel.y, wheel.radius - 2, -weight.y / wheel.radius)
  end
  drawEyelet(weight)
  drawEyelet(pulley.boulder)
end

---@param course grapple.Course
---@param zipLine grapple.ZipLine
local function drawZipLine(course, zipLine)
  local cable, trolley = zipLine.cable, zipLine.trolley
  post(course, cable.anchorX, cable.anchorY - 14)
  post(course, cable.handX, cable.handY - 14)
  graphics.setColor(palette.hero)
  lariat.draw(cable, CABLE)
  drawWheel(trolley.x, trolley.y - 11, 10, zipLine.grip.distance / 10)
  drawEyelet(trolley)
end

---The hand rope is the bridge's own line, drawn again higher up.
---@param bridge lariat.Chain
local function drawBridge(bridge)
  for bead = 1, bridge.links + 1, 2 do
    local x, y = bridge:getBead(bead)
    if bridge:isPinned(bead) then
      bar(palette.timber, x - 4, y - RAIL_HEIGHT - 10, 8, RAIL_HEIGHT + 10)
    else
      bar(palette.timber, x - 1, y - RAIL_HEIGHT, 2, RAIL_HEIGHT)
    end
  end
  graphics.push()
  graphics.translate(0, -RAIL_HEIGHT)
  graphics.setColor(palette.rope)
  lariat.draw(bridge, CABLE)
  graphics.pop()
  graphics.setColor(1, 1, 1)
  lariat.draw(bridge, BOARDS)
end

---@param canopy table a Tiled rectangle
local function drawCanopy(canopy)
  for layer, color in ipairs(palette.canopy) do
    for x = 0, canopy.width, 24 do
      local arch = math.min(1, 4 * math.sin(math.pi * x / canopy.width))
      local y = canopy.height * arch - 14 * layer - 18 + 8 * math.sin(0.11 * x + 2 * layer)
      local radius = 27 + 6 * math.sin(0.37 * x + layer)
      disc(color, canopy.x + x, canopy.y + y, radius)
      graphics.rectangle("fill", canopy.x + x - 14, canopy.y, 28, math.max(y, 0))
    end
  end
end

---@param flag lariat.Obstacle
---@param color number[]
---@param size number
---@param time number
local function drawFlag(flag, color, size, time)
  local x, top = flag.x, flag.data.y + flag.data.height - 44 * size
  bar(palette.stone, x - 1.5, top, 3, 44 * size)
  graphics.setColor(color)
  graphics.polygon("fill", x + 1, top, x + 26 * size, top + (8 + 2 * math.sin(6 * time)) * size, x + 1, top + 17 * size)
end

---@param gem lariat.Obstacle
---@param time number
local function drawGem(gem, time)
  local x, y, half = gem.x, gem.y + 3 * math.sin(3 * time + gem.x), 2 + 6 * math.abs(math.cos(2 * time))
  graphics.setColor(palette.gem)
  lariat.draw({ x, y, x, y }, GEM_GLOW)
  graphics.polygon("fill", x, y - 11, x + half, y, x, y + 11, x - half, y)
end

---@param wire lariat.Obstacle
---@param time number
local function drawWire(wire, time)
  local area = wire.data
  local left, right, y = area.x, area.x + area.width, area.y + 2
  graphics.setColor(palette.spark)
  lariat.draw({ left, y, right, y }, WIRE_GLOW)
  graphics.setColor(0.9, 0.97, 1)
  lariat.draw(lariat.effects.lightning({ left, y, right, y }, time, { seed = area.id, amplitude = 12 }, stroke), ARC)
  disc(palette.iron, left, y, 8)
  disc(palette.iron, right, y, 8)
end

---@param sign table a Tiled text
local function drawSign(sign)
  local width, lines = signFont:getWrap(sign.text, sign.width)
  local left = sign.x + (sign.width - width) / 2
  graphics.setColor(palette.sign)
  graphics.rectangle("fill", left - 12, sign.y - 8, width + 24, #lines * signFont:getHeight() + 16, 8)
  graphics.setColor(palette.hero)
  graphics.printf(sign.text, signFont, sign.x, sign.y, sign.width, "center")
end

---What is behind the stone.
---@param game grapple.Game
---@param isSeen fun(left: number, right: number): boolean
function props.draw(game, isSeen)
  local course, time = game.course, game.time

  ---@param name string
  ---@param draw fun(obstacle: lariat.Obstacle, time: number)
  local function each(name, draw)
    for _, obstacle in ipairs(course:all(name)) do
      if not obstacle.isDestroyed and isSeen(obstacle.data.x, obstacle.data.x + obstacle.data.width) then
        draw(obstacle, time)
      end
    end
  end

  each("plank", function(plank)
    post(course, plank.data.x + 10, plank.y)
    post(course, plank.data.x + plank.data.width - 10, plank.y)
  end)
  for _, zipLine in ipairs(course.zipLines) do
    drawZipLine(course, zipLine)
  end
  each("plank", function(plank)
    bar(palette.wood, plank.data.x, plank.data.y, plank.data.width, plank.data.height)
    bar(palette.rim, plank.data.x, plank.data.y, plank.data.width, 3)
  end)
  each("ramp", function(ramp) -- a sagging bridge would leave a step at the ledge
    graphics.setColor(palette.stone)
    graphics.polygon("fill", ramp:getPoints())
  end)
  for _, bridge in ipairs(course.bridges) do
    drawBridge(bridge)
  end
  graphics.setColor(1, 1, 1)
  lariat.draw(course.vines, VINE)
  for _, canopy in ipairs(course:marked("canopy")) do
    if isSeen(canopy.x, canopy.x + canopy.width) then
      drawCanopy(canopy)
    end
  end
  if course.pulley then
    drawPulley(course.pulley, course:all("wheel"))
  end
  for _, ferry in ipairs(course:all("ferry")) do
    drawFerry(ferry)
  end
  each("peg", drawEyelet)
  each("flag", function(flag)
    drawFlag(flag, flag.x <= game.checkpoint.x and palette.gold or palette.iron, 1, time)
  end)
  each("goal", function(goal)
    drawFlag(goal, palette.gem, 1.9, time)
  end)
  each("gem", drawGem)
  each("wire", drawWire)
end

---@param course grapple.Course
function props.drawSigns(course)
  for _, sign in ipairs(course:marked("sign")) do
    drawSign(sign)
  end
end

return props
