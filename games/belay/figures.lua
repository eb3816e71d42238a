-- The climbers, the yeti and the flag.

local paint = require "paint"
local palette = require "palette"

local graphics, limb = love.graphics, paint.limb
local figures = {}

---@param color number[]
---@param x number
---@param y number
---@param radius number
local function disc(color, x, y, radius)
  paint.use(color)
  graphics.circle("fill", x, y, radius, 28)
end

---@param x number of its foot
---@param y number
---@param height number
---@param time number
function figures.drawFlag(x, y, height, time)
  local size = height / 8
  for strip = 0, 5 do
    local x1, x2 = x - strip * size * 0.8, x - (strip + 1) * size * 0.8
    local y1 = y - height + math.sin(7 * time - strip) * strip * size / 14
    local y2 = y - height + math.sin(7 * time - strip - 1) * (strip + 1) * size / 14
    for half, color in ipairs(palette.coats) do
      local top, foot = (half - 1) * 1.5 * size, half * 1.5 * size
      paint.use(color)
      graphics.polygon("fill", x1, y1 + top, x2, y2 + top, x2, y2 + foot, x1, y1 + foot)
    end
  end
  limb(palette.steel, 1.5 + size / 6, x, y, x, y - height - 2)
end

---Where the hands are, about the middle of a climber who faces right.
---@param climber belay.Climber
---@param game belay.Game
---@param pullX number the way in which the rope leaves
---@param pullY number
---@return number, number, number, number
local function handsOf(climber, game, pullX, pullY)
  local swing = math.sin(climber.stride / 11)
  if game.wonAt then
    return -11, -17 + 3 * math.sin(12 * game.time), 12, -17 - 3 * math.sin(12 * game.time)
  elseif climber.isHanging or climber.isAnchored and game.rope.tension > 0 then
    local reach = game.isHauling and climber.intent.isUp and 4 * math.sin(16 * game.time) or 2
    local nearX, nearY = (13 - reach) * pullX, (13 - reach) * pullY
    if climber.piton then
      return 0, -18, nearX, nearY
    end
    return (13 + reach) * pullX, (13 + reach) * pullY, nearX, nearY
  elseif climber.isAnchored then
    return climber.piton and 0 or 12, climber.piton and -18 or 0, climber.piton and 7 or 10, 4
  elseif not climber.ground then
    return -12, -7, 13, -8
  end
  return -8 * swing * climber.intent.run, 5, 8 * swing * climber.intent.run, 5
end

---@param climber belay.Climber
---@param coat number[]
---@param game belay.Game
---@param pullX number
---@param pullY number
function figures.drawClimber(climber, coat, game, pullX, pullY)
  local body, facing, time = climber.body, climber.facing, game.time
  local isDugIn, sleeve = climber.isAnchored and not climber.piton, paint.mix(coat, palette.ink, 0.3)
  local squash = 1 - 0.25 * math.exp(-14 * (time - climber.landedAt)) + 0.2 * math.exp(-9 * (time - climber.jumpedAt))
  local lean = climber.isHanging and 0.6 * pullX or isDugIn and game.rope.tension > 0 and -0.3 * pullX or body.vx / 1600
  local swing = climber.ground and math.sin(climber.stride / 11) * math.min(math.abs(body.vx) / 100, 1)
    or isDugIn and 1.2 or 0.5 * math.sin(5 * time)
  graphics.push()
  graphics.translate(body.x, body.y)
  graphics.rotate(lean)
  graphics.translate(0, body.radius * (1 - squash))
  graphics.scale(facing / squash, squash)

  local along, across = math.cos(lean), math.sin(lean)
  local farX, farY, nearX, nearY = handsOf(climber, game, facing * (pullX * along + pullY * across),
    pullY * along - pullX * across)
  for side = -1, 1, 2 do
    limb(palette.ink, 5, 2 * side, 6, 2 * side + 6 * side * swing, 10.5)
  end
  graphics.translate(0, isDugIn and 2.5 or -math.abs(swing))
  limb(sleeve, 4.5, 0, -2, farX, farY)
  if isDugIn then -- the axe
    limb(palette.wood, 2.5, 12, -7, 15, 13)
    limb(palette.steel, 3, 7, -6, 18, -8)
  end
  paint.use(palette.wood)
  graphics.rectangle("fill", -14, -8, 9, 14, 3)
  limb(coat, 16, 0, -2, 0, 1)
  limb(palette.rope, 2, -7, 4, 7, 4)
  disc(palette.skin, 2, -11, 7)
  paint.use(coat)
  graphics.arc("fill", 1.5, -13, 8.3, -math.pi - 0.25, 0, 16)
  disc(palette.snow, -1, -22, 2.8)
  paint.use(palette.ink)
  for x = 3, 7, 4 do
    graphics.ellipse("fill", x, -10.3, 1.1, (time + coat[1]) % 3.3 > 3.2 and 0.3 or 1.7, 10)
  end
  limb(sleeve, 4.5, 0, -2, nearX, nearY)
  disc(palette.snow, nearX, nearY, 2.7)
  graphics.pop()
end

---@param yeti belay.Yeti
---@param time number
function figures.drawYeti(yeti, time)
  local body, radius = yeti.body, yeti.body.radius
  local since = yeti.trippedAt and time - yeti.trippedAt
  local swing = since and 0 or math.sin(body.x / 16) * math.min(math.abs(body.vx) / 150, 1)
  graphics.push()
  graphics.translate(body.x, body.y)
  graphics.scale(yeti.facing, 1)
  graphics.rotate(since and (4 * math.pi - 0.35) * (1 - math.max(0, 1 - since / 1.3) ^ 2) or math.abs(body.vx) / 1500)
  for side = -1, 1, 2 do
    limb(palette.yetiSkin, 11, side * (7 + 12 * swing), radius - 5, side * (7 + 12 * swing) + 7, radius - 5)
  end
  graphics.translate(0, -2 - 3 * math.abs(swing))
  if not since then
    figures.drawFlag(-radius + 4, 0, 62, time)
  end
  for layer, color in ipairs({ palette.snowShade, palette.snow }) do
    for tuft = 1, 14 do
      local x, y = (radius - 7) * math.cos(tuft * math.pi / 7), (radius - 7) * math.sin(tuft * math.pi / 7)
      disc(color, x + layer - 1, y - 2 * layer + 2, 10.5 - 2 * layer)
    end
    disc(color, 0, 0, radius - 6)
  end
  limb(palette.yetiSkin, 23, 9, -8, 16, -8)
  for x = 8, 19, 11 do
    if since then
      limb(palette.ink, 1.6, x - 2.5, -14, x + 2.5, -9)
      limb(palette.ink, 1.6, x - 2.5, -9, x + 2.5, -14)
    else
      disc(palette.snow, x, -12, 3.6)
      disc(palette.ink, x + 1, -11.5, 1.9)
      limb(palette.ink, 2, x - 4, x < 10 and -18 or -15, x + 4, x < 10 and -15 or -18)
    end
  end
  limb(palette.ink, not since and time < yeti.turnedAt + 0.6 and 9 or 4, 10, -2, 17, -2)
  paint.use(palette.snow)
  graphics.polygon("fill", 8, 1, 12, 1, 10, -5)
  graphics.polygon("fill", 15, 1, 19, 1, 17, -5)
  limb(palette.snowShade, 11, -8, 4, -6 - 14 * swing, 17)
  disc(palette.yetiSkin, -6 - 15 * swing, 19, 5.5)
  graphics.pop()
  for star = 1, since and since > 1 and 3 or 0 do
    local angle = 4 * time + 2.1 * star
    disc(palette.rope, body.x + 22 * math.cos(angle), body.y - radius - 12 + 5 * math.sin(angle), 3)
  end
end

return figures
