-- The camera, and the player: an uncoiling rope, a scarf and sparks.

local lariat = require "lariat"
local palette = require "palette"
local props = require "props"
local scenery = require "scenery"

local view = { FLIGHT_TIME = 0.12, cameraX = 0, showsWorkings = false }

local UNCOIL = { flightTime = view.FLIGHT_TIME, settleTime = 0.36, amplitude = 21, reverse = true }
local SCARF = { lag = 0.018, hangX = -20, hangY = 12, maxLength = 70 }
local ROPE_STYLE = { width = 4, twist = true, outline = 1, outlineColor = palette.stone }

local effects, graphics, disc = lariat.effects, love.graphics, props.disc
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
    disc(palette.stone, stroke[1], stroke[2], 6) -- the hook
    disc(palette.hero, stroke[1], stroke[2], 4.5)
  end
end

---@param game grapple.Game
local function drawHero(game)
  local player, look = game.player, game.controls.aim
  graphics.setColor(palette.scarf)
  lariat.draw(effects.scarf(neck, game.time, SCARF, stroke), { width = 9 })

  local squash = 0.25 * math.max(0, 1 - (game.time - game.landedAt) / 0.15)
  local stretch = 1 + math.min(math.abs(player.vy) / 4000, 0.18) - squash
  local hop = game.time - game.groundedAt < 0.05 and math.abs(game.controls.run * math.sin(player.x / 14)) * 3 or 0
  graphics.push()
  graphics.translate(player.x, player.y - hop + squash * player.radius)
  graphics.rotate(player.vx / 1800)
  graphics.scale(1 / stretch, stretch)
  disc(palette.stone, 0, 0, player.radius + 1.5)
  disc(palette.hero, 0, 0, player.radius)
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
    for ray = 1, life > 0 and life <= 1 and 9 or 0 do
      local angle, reach = ray * 0.7 + burst.time, (26 + ray % 3 * 9) * (1 - life ^ 3)
      disc(palette[burst.color], burst.x + reach * math.cos(angle), burst.y + reach * math.sin(angle), 4 * life)
    end
  end
end

---@param left number
---@param right number
---@return boolean
local function isSeen(left, right)
  local margin = 64 -- for what is drawn round a thing
  return right > view.cameraX - margin and left < view.cameraX + 1024 + margin
end

---@param game grapple.Game
function view.draw(game)
  local cameraX = math.floor(view.cameraX + 0.5)
  scenery.drawSky(view.cameraX)
  graphics.push()
  graphics.translate(-cameraX, 0)
  props.draw(game, isSeen)
  scenery.drawStone(game.course.stone, cameraX)
  props.drawSigns(game.course)
  drawRope(game)
  drawHero(game)
  drawBursts(game)
  if view.showsWorkings then
    lariat.debugDraw(game.course.world)
  end
  graphics.pop()
end

return view
