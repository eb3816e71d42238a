-- Grapple: swing across the canyon. Change any of these numbers and save, even in mid-swing.

local GRAVITY = 1500
local RUN_SPEED = 270
local RUN_ACCELERATION, AIR_ACCELERATION = 2600, 1100
local SWING_ACCELERATION = 480
local JUMP_SPEED = 530
local ROPE_JUMP_SPEED = 330 -- added by a jump off the rope
local JUMP_GRACE = 0.1 -- seconds by which a jump may be early or late
local ROPE_RANGE = 420
local ROPE_STIFFNESS = math.huge -- try 25, for a bungee
local REEL_SPEED = 230
local REEL_FORCE = 9000
local REWIND_SPEED = 2600 -- of the hook, once it is let go

local lariat = require "lariat"
local aim = require "aim"
local controls = require "controls"
local Course = require "course"
local hud = require "hud"
local view = require "view"

-- What is built here, as the file loads, follows each save.
local world = lariat.newWorld(0, GRAVITY)
local course = Course.new(world, require "level")
local start = course.places.P[1]
local player = world:newBody(start.x, start.y, { radius = 13 })
local rope = world:newRope(start.x, start.y, {
  stiffness = ROPE_STIFFNESS,
  reelForce = REEL_FORCE,
  reelMin = 30,
  reelMax = ROPE_RANGE * 1.25,
  retractSpeed = 300,
})
rope:attachHand(player)

---@class grapple.Game
---@field shot grapple.Shot where the hook would land now
---@field wonAt number?
---@field taken table<grapple.Place, boolean> gems
---@field bursts { x: number, y: number, time: number, color: string }[]
local game = {
  course = course,
  player = player,
  rope = rope,
  controls = controls,
  shot = { x = start.x, y = start.y },
  checkpoint = start,
  taken = {},
  bursts = {},
  falls = 0,
  time = 0,
  firedAt = -1,
  groundedAt = -1,
  jumpAskedAt = -1,
  respawnedAt = -1,
  isHookSpent = false, -- until the button is released
}

---@param place grapple.Place|lariat.Body|grapple.Shot
---@param color string from the palette
local function burst(place, color)
  table.insert(game.bursts, 1, { x = place.x, y = place.y, time = game.time, color = color })
  game.bursts[9] = nil
end

local function letGo()
  rope:attachAnchor(nil)
  rope.maxLength, rope.reelSpeed = math.huge, 0
end

local function fire()
  local shot = game.shot
  rope:attachHand(nil) -- or reset would stop the player
  rope:reset(shot.x, shot.y, player.x, player.y)
  rope:attachHand(player)
  game.firedAt, game.isHookSpent = game.time, true
  if shot.target and rope:attachAnchor(shot.target) then
    rope.maxLength = rope.tautLength
    burst(shot, "rope")
  end
end

---@param dt number
local function updateRope(dt)
  if not controls.isFiring then
    game.isHookSpent = false
    letGo()
  elseif not game.isHookSpent then
    fire()
  end

  if rope.anchorAttachment then
    rope.reelSpeed = controls.reel * REEL_SPEED
    if player:getContact() and controls.reel <= 0 then
      rope.maxLength = math.min(rope.maxLength, rope.tautLength + 1) -- a run-up leaves no slack to fall through
    end
  elseif game.time > game.firedAt + view.FLIGHT_TIME then
    local x, y = rope:getPointAt(REWIND_SPEED * dt)
    rope:moveAnchor(x, y)
    rope.deployed = 0
  end
end

---@param dt number
local function updatePlayer(dt)
  local ground, _, normalY = player:getContact()
  local isGrounded = ground and normalY < -0.7
  game.groundedAt = isGrounded and game.time or game.groundedAt

  -- Friction stops a player who stands still, and carries them on the ferry.
  player.friction = isGrounded and controls.run == 0 and 1.6 or 0
  if rope.anchorAttachment and not isGrounded then
    player:applyForce(controls.run * SWING_ACCELERATION, 0)
  else
    local wanting = math.max(0, RUN_SPEED - player.vx * controls.run) -- steering never brakes a fast flight
    player.vx = player.vx + controls.run * math.min(wanting, (isGrounded and RUN_ACCELERATION or AIR_ACCELERATION) * dt)
  end
  player.damping = rope.anchorAttachment and controls.run == 0 and 0.5 or 0

  if game.time < game.jumpAskedAt + JUMP_GRACE then
    if game.time < game.groundedAt + JUMP_GRACE then
      player.vy, game.jumpAskedAt, game.groundedAt = -JUMP_SPEED, -1, -1
    elseif rope.anchorAttachment then
      letGo()
      player.vy, game.jumpAskedAt = math.min(player.vy, 0) - ROPE_JUMP_SPEED, -1
    end
  end
end

---@param place grapple.Place
---@param reach number
---@return boolean
local function isNear(place, reach)
  return (place.x - player.x) ^ 2 + (place.y - player.y) ^ 2 < reach ^ 2
end

local function touchThings()
  for _, gem in ipairs(course.places["*"]) do
    if not game.taken[gem] and isNear(gem, 38) then
      game.taken[gem] = true
      burst(gem, "gem")
    end
  end
  for _, flag in ipairs(course.places.C) do
    if flag.x > game.checkpoint.x and player.x > flag.x and player.y < flag.y + Course.TILE then
      game.checkpoint = flag
      burst(flag, "gold")
    end
  end
  if not game.wonAt and isNear(course.places.G[1], 44) then
    game.wonAt = game.time
    burst(player, "gold")
  end
  if course:symbolAt(player.x, player.y) == "~" or player.y > #course.level.map * Course.TILE then
    burst(player, "spark")
    letGo()
    rope:reset(game.checkpoint.x, game.checkpoint.y, game.checkpoint.x, game.checkpoint.y) -- the player goes with it
    game.falls, game.respawnedAt = game.falls + 1, game.time
  end
end

---@param dt number
function love.update(dt)
  dt = math.min(dt, 1 / 15)
  game.time = game.time + dt
  controls.read(player.x - view.cameraX, player.y)
  game.shot = aim(course, player, controls.aim, ROPE_RANGE)
  updateRope(dt)
  updatePlayer(dt)
  course:moveMachines(game.time)
  world:update(dt)
  touchThings()
  view.update(game, dt)
end

---@param key string
function love.keypressed(key)
  if key == "space" then
    game.jumpAskedAt = game.time
  elseif key == "tab" then
    view.showsWorkings = not view.showsWorkings
  elseif key == "r" then
    love.event.quit("restart")
  elseif key == "escape" then
    love.event.quit()
  end
end

---@param pad table
---@param button string
function love.gamepadpressed(pad, button)
  controls.pad = pad
  love.keypressed(({ a = "space", back = "tab", start = "r" })[button] or "")
end

function love.draw()
  view.draw(game)
  hud.draw(game)
end
