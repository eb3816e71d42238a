-- The camera, and all that moves. The three effects are here: an uncoiling rope, lightning and a scarf.

local lariat = require "lariat"
local palette = require "palette"
local scenery = require "scenery"

local view = { FLIGHT_TIME = 0.11, cameraX = 0, showsWorkings = false }

local UNCOIL = { flightTime = view.FLIGHT_TIME, settleTime = 0.3, amplitude = 12, reverse = true }
local SCARF = { lag = 0.018, hangX = -20, hangY = 12, maxLength = 70 }
local ROPE_STYLE = { width = 4, twist = true, outline = 1, outlineColor = palette.stone }

local effects, graphics = lariat.effects, love.graphics
local signFont = graphics.newFont(14)
local neck, stroke = effects.newRecorder(), {}

---@param game grapple.Game
---@param dt number
function view.update(game, dt)
  local player = game.player
  local goal = math.max(0, math.min(player.x - 420 + 0.15 * player.vx, game.course.width - 1024))
  view.cameraX = view.cameraX + (goal - view.cameraX) * (1 - math.exp(-5 * dt))
  if game.respawnedAt == game.time then
    neck:clear()
  end
  neck:record(game.time, player.x, player.y + 4)
end

---@param color number[]
---@param place { x: number, y: number }|lariat.Obstacle|lariat.Body
---@param radius number
local function disc(color, place, radius)
  graphics.setColor(color)
  graphics.circle("fill", place.x, place.y, radius)
end

---@param course grapple.Course
local function drawMachines(course)
  local ferry, gate, weight, boulder = course.ferry, course.gate, course.weight, course.boulder
  local left, width = ferry.x - ferry.data.width / 2, ferry.data.width
  graphics.setColor(palette.stone)
  graphics.rectangle("fill", ferry.data.x, ferry.y + 12, width + course.level.ferry.tiles * course.TILE, 3)
  graphics.rectangle("fill", left, ferry.y - 9, width, 18, 3)
  disc(palette.iron, { x = left + 18, y = ferry.y + 6 }, 7)
  disc(palette.iron, { x = left + width - 18, y = ferry.y + 6 }, 7)
  graphics.setColor(palette.gold)
  graphics.rectangle("fill", left, ferry.y - 9, width, 4, 2)

  graphics.setColor(palette.iron)
  graphics.rectangle("fill", gate.x - 2, weight.y, 4, gate.y - weight.y)
  graphics.polygon("fill", gate:getPoints())
  graphics.setColor(palette.gold)
  for y = gate.y - 36, gate.y + 36, 18 do
    graphics.polygon("fill", gate.x - 12, y, gate.x + 12, y - 8, gate.x + 12, y, gate.x - 12, y + 8)
  end

  graphics.setColor(palette.gold)
  lariat.draw(course.cable, ROPE_STYLE)
  for _, wheel in ipairs(course.wheels) do
    disc(palette.stone, wheel, wheel.radius)
    graphics.polygon("fill", wheel.x - 14, 0, wheel.x + 14, 0, wheel.x, wheel.y)
    for spoke = 1, 5 do
      local angle = weight.y / wheel.radius + spoke * 2 * math.pi / 5
      disc(palette.iron, { x = wheel.x + 17 * math.cos(angle), y = wheel.y + 17 * math.sin(angle) }, 5)
    end
    disc(palette.gold, wheel, 5)
  end
  for _, body in ipairs({ weight, boulder }) do
    disc(palette.stone, body, body.radius)
    disc(palette.iron, body, body.radius - 3)
    disc(palette.gold, body, body.radius / 3)
    disc(palette.stone, body, body.radius / 6)
  end
end

---@param place grapple.Place
---@param color number[]
---@param size number
---@param time number
local function drawFlag(place, color, size, time)
  local x, top = place.x, place.y + 16 - 44 * size
  graphics.setColor(palette.stone)
  graphics.rectangle("fill", x - 1.5, top, 3, 44 * size)
  graphics.setColor(color)
  graphics.polygon("fill", x + 1, top, x + 26 * size, top + (8 + 2 * math.sin(6 * time)) * size, x + 1, top + 17 * size)
end

---@param game grapple.Game
local function drawFixtures(game)
  local course, time = game.course, game.time
  for _, sign in ipairs(course.level.signs) do
    local width, lines = signFont:getWrap(sign[3], 300)
    local x, y = sign[1] * course.TILE, sign[2] * course.TILE
    graphics.setColor(palette.sign)
    graphics.rectangle("fill", x - width / 2 - 12, y - 8, width + 24, #lines * signFont:getHeight() + 16, 8)
    graphics.setColor(palette.hero)
    graphics.printf(sign[3], signFont, x - 150, y, 300, "center")
  end
  for _, peg in ipairs(course.places.o) do
    disc(palette.stone, peg, 11)
    disc(palette.gold, peg, 7.5)
    disc(palette.stone, peg, 3)
  end
  for _, flag in ipairs(course.places.C) do
    drawFlag(flag, flag.x <= game.checkpoint.x and palette.gold or palette.iron, 1, time)
  end
  drawFlag(course.places.G[1], palette.gem, 1.9, time)

  graphics.setColor(palette.gem)
  for _, gem in ipairs(course.places["*"]) do
    if not game.taken[gem] then
      local x, y, half = gem.x, gem.y + 3 * math.sin(3 * time + gem.x), 2 + 6 * math.abs(math.cos(2 * time))
      lariat.draw({ x, y, x, y }, { glow = 24 })
      graphics.polygon("fill", x, y - 11, x + half, y, x, y + 11, x - half, y)
    end
  end
end

---@param game grapple.Game
local function drawWires(game)
  for seed, wire in ipairs(game.course.wires) do
    local left, right, y = wire.x, wire.x + wire.width, wire.y + 10
    graphics.setColor(palette.spark)
    lariat.draw({ left, y, right, y }, { width = 0, glow = 30 }) -- a glow round each arc would double a frame's cost
    graphics.setColor(0.9, 0.97, 1)
    effects.lightning({ left, y, right, y }, game.time, { seed = seed, amplitude = 12 }, stroke)
    lariat.draw(stroke, { outline = 1, outlineColor = palette.spark })
    disc(palette.iron, { x = left, y = y }, 8)
    disc(palette.iron, { x = right, y = y }, 8)
  end
end

---@param game grapple.Game
local function drawRope(game)
  local rope, player, shot, age = game.rope, game.player, game.shot, game.time - game.firedAt
  if not rope.anchorAttachment then
    graphics.setColor(1, 1, 1, shot.target and 0.6 or 0.2)
    lariat.draw({ player.x, player.y, shot.x, shot.y }, { width = 3, dash = 3, gap = 13, offset = 30 * game.time })
    if shot.target then
      graphics.setLineWidth(2)
      graphics.circle("line", shot.x, shot.y, 9 + math.sin(8 * game.time))
    end
  end
  if rope.anchorAttachment or rope.tautLength > 3 * player.radius then
    graphics.setColor(palette.rope)
    lariat.draw(effects.uncoil(rope, age, UNCOIL, stroke), ROPE_STYLE)
    if age > view.FLIGHT_TIME then
      disc(palette.hero, { x = rope.anchorX, y = rope.anchorY }, 4.5)
    end
  end
end

---@param game grapple.Game
local function drawHero(game)
  local player, look = game.player, game.controls.aim
  graphics.setColor(palette.scarf)
  lariat.draw(effects.scarf(neck, game.time, SCARF, stroke), { width = 9 })

  local stretch = 1 + math.min(math.abs(player.vy) / 4000, 0.18)
  local hop = game.time - game.groundedAt < 0.05 and math.abs(game.controls.run * math.sin(player.x / 14)) * 3 or 0
  graphics.push()
  graphics.translate(player.x, player.y - hop)
  graphics.rotate(player.vx / 1800)
  graphics.scale(1 / stretch, stretch)
  disc(palette.stone, { x = 0, y = 0 }, player.radius + 1.5)
  disc(palette.hero, { x = 0, y = 0 }, player.radius)
  graphics.setColor(palette.scarf)
  graphics.rectangle("fill", -13, 3, 26, 6, 3)
  graphics.setColor(palette.stone)
  for side = -1, 1, 2 do
    local openness = game.time % 3.1 > 3 and 0.2 or 1
    graphics.ellipse("fill", 4 * math.cos(look) + 3.5 * side, 1.5 * math.sin(look) - 3.5, 1.8, 3 * openness)
  end
  graphics.pop()
end

---@param game grapple.Game
local function drawBursts(game)
  for _, burst in ipairs(game.bursts) do
    local life = 1 - (game.time - burst.time) / 0.45
    for ray = 1, life > 0 and 9 or 0 do
      local angle, reach = ray * 0.7 + burst.time, (26 + ray % 3 * 9) * (1 - life ^ 3)
      local place = { x = burst.x + reach * math.cos(angle), y = burst.y + reach * math.sin(angle) }
      disc(palette[burst.color], place, 4 * life)
    end
  end
end

---@param game grapple.Game
function view.draw(game)
  local cameraX = math.floor(view.cameraX + 0.5)
  scenery.drawSky(view.cameraX)
  graphics.push()
  graphics.translate(-cameraX, 0)
  drawFixtures(game)
  drawMachines(game.course)
  drawWires(game)
  scenery.drawStone(game.course, cameraX)
  drawRope(game)
  drawHero(game)
  drawBursts(game)
  if view.showsWorkings then
    lariat.debugDraw(game.course.world)
  end
  graphics.pop()
end

return view
