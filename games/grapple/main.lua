-- Grapple: swing across the canyon. Change any of these numbers and save, even in mid-swing.

local GRAVITY = 1500
local RUN_SPEED = 270
local RUN_ACCELERATION, AIR_ACCELERATION = 2600, 1100
local SWING_ACCELERATION = 480
local SWING_DAMPING, SKID_DAMPING = 0.5, 4 -- a swing left alone; a landing faster than a run
local KNEE_DAMPING = 9 -- takes the bounce out of a bridge
local JUMP_SPEED = 530
local ROPE_JUMP_SPEED = 330 -- added by a jump off a rope or a vine
local JUMP_GRACE = 0.1 -- seconds by which a jump may be early or late
local ROPE_RANGE = 420
local ROPE_STIFFNESS = math.huge -- try 25, for a bungee
local REEL_SPEED = 230
local REEL_FORCE = 9000
local TAKE_UP_TIME = 0.5 -- seconds after a shot in which slack is reeled in
local REWIND_SPEED = 2600 -- of the hook, once it is let go
local HANDLE_LENGTH = 44 -- the rope reels in to this under a trolley
local VINE_REACH = 22
local CLIMB_SPEED = 140
local REGRAB_TIME = 0.45 -- seconds before the same vine is caught again

local lariat = require "lariat"
local aim = require "aim"
local controls = require "controls"
local Course = require "course"
local hud = require "hud"
local sound = require "sound"
local view = require "view"

-- What is built here, as the file loads, follows each save.
local world = lariat.newWorld(0, GRAVITY)
local course = Course.new(world, require "level")
local start = course:marked("start")[1]
local player = world:newBody(start.x, start.y, { radius = 13, layer = "player", isSolid = true })
local rope = world:newRope(start.x, start.y, {
  stiffness = ROPE_STIFFNESS,
  reelForce = REEL_FORCE,
  reelMin = 30,
  reelMax = ROPE_RANGE * 1.25,
  retractSpeed = 300,
  ignores = { "player" },
})
rope:attachHand(player)

---@class grapple.Game
---@field shot grapple.Shot where the hook would land now
---@field grip lariat.Grip? on a vine
---@field lastVine lariat.Chain?
---@field wonAt number?
---@field bursts { x: number, y: number, time: number, color: string }[]
local game = {
  course = course,
  player = player,
  rope = rope,
  controls = controls,
  shot = { x = start.x, y = start.y },
  checkpoint = { x = start.x, y = start.y },
  bursts = {},
  gems = 0,
  falls = 0,
  time = 0,
  firedAt = -1,
  groundedAt = -1,
  landedAt = -1,
  jumpAskedAt = -1,
  leftVineAt = -1,
  respawnedAt = -1,
  isHookSpent = false, -- until the button is released
}

---@param place { x: number, y: number }|lariat.Body|lariat.Obstacle|grapple.Shot
---@param color string from the palette
---@param noise string from sound.lua
---@param delay number?
local function burst(place, color, noise, delay)
  table.insert(game.bursts, 1, { x = place.x, y = place.y, time = game.time + (delay or 0), color = color })
  game.bursts[9] = nil
  sound.play(noise)
end

local function unhook()
  rope:attachAnchor(nil)
  rope.maxLength, rope.reelSpeed = math.huge, 0
end

local function leaveVine()
  if game.grip then
    game.grip:destroy()
    game.grip, game.leftVineAt = nil, game.time
  end
end

local function fire()
  local shot = game.shot
  rope:attachHand(nil) -- or reset would stop the player
  rope:reset(shot.x, shot.y, player.x, player.y)
  rope:attachHand(player)
  game.firedAt, game.isHookSpent = game.time, true
  sound.play("fire")
  if shot.target and rope:attachAnchor(shot.target) then
    rope.maxLength = rope.tautLength
    leaveVine()
    burst(shot, "rope", "hook", view.FLIGHT_TIME)
  end
end

---@param dt number
local function updateRope(dt)
  if not controls.isFiring then
    game.isHookSpent = false
    unhook()
  elseif not game.isHookSpent then
    fire()
  end

  local hooked = rope.anchorAttachment
  if hooked then
    local isDrawnUp = hooked.layer == "trolleys" and rope.maxLength > HANDLE_LENGTH
    rope.reelSpeed = (isDrawnUp and -1 or controls.reel) * REEL_SPEED
    if (player:getContact() or game.time < game.firedAt + TAKE_UP_TIME) and controls.reel <= 0 then
      local snug = math.max(rope.tautLength + 1, HANDLE_LENGTH) -- slack would end in a jerk
      rope.maxLength = math.min(rope.maxLength, snug)
    end
  elseif game.time > game.firedAt + view.FLIGHT_TIME then
    local x, y = rope:getPointAt(REWIND_SPEED * dt)
    rope:moveAnchor(x, y)
    rope.deployed = 0
  end
end

---A player who flies into a vine takes hold of it.
local function updateVine()
  if game.grip and game.grip.isDestroyed then -- a save has taken the vine away
    game.grip = nil
  elseif game.grip then
    game.grip.slideSpeed = controls.reel * CLIMB_SPEED
  elseif not rope.anchorAttachment and game.groundedAt < game.time then
    for _, thing in ipairs(world:queryCircle(player.x, player.y, VINE_REACH)) do
      if thing.layer == "vines" and (thing ~= game.lastVine or game.time > game.leftVineAt + REGRAB_TIME) then
        ---@cast thing lariat.Chain
        game.grip, game.lastVine = thing:newGrip(player), thing
        burst(player, "leaf", "rustle")
        return
      end
    end
  end
end

---@param plank lariat.Obstacle
local function dropThrough(plank)
  player:ignore(plank)
  player:moveTo(player.x, player.y + 1) -- a body that is part-way in goes on through
  player:ignore(plank, false)
end

---@param dt number
local function updatePlayer(dt)
  local ground, _, normalY = player:getContact()
  local isGrounded = ground and normalY < -0.7
  local isHanging = rope.anchorAttachment or game.grip
  if isGrounded and game.time > game.groundedAt + 2 * JUMP_GRACE then
    game.landedAt = game.time
    sound.play("land")
  end
  game.groundedAt = isGrounded and game.time or game.groundedAt
  if ground and ground.layer == "planks" and controls.reel > 0.7 and not isHanging then
    dropThrough(ground --[[@as lariat.Obstacle]])
  end

  -- Friction stops a player who stands still, and carries them on the ferry.
  player.friction = isGrounded and controls.run == 0 and not isHanging and 1.6 or 0
  if ground and ground.layer == "bridges" then
    ground.friction = player.friction -- on a line, it is the line's that counts
    player:applyForce(0, -KNEE_DAMPING * math.max(player.vy, 0))
  end
  if isHanging and not isGrounded then
    player:applyForce(controls.run * SWING_ACCELERATION, 0)
  else
    local wanting = math.max(0, RUN_SPEED - player.vx * controls.run) -- steering never brakes a fast flight
    player.vx = player.vx + controls.run * math.min(wanting, (isGrounded and RUN_ACCELERATION or AIR_ACCELERATION) * dt)
  end
  local isSkidding = isGrounded and (math.abs(player.vx) > RUN_SPEED + 1 or isHanging and controls.run == 0)
  player.damping = isSkidding and SKID_DAMPING or isHanging and controls.run == 0 and SWING_DAMPING or 0

  local canJump = game.time < game.groundedAt + JUMP_GRACE
  if game.time < game.jumpAskedAt + JUMP_GRACE and (canJump or isHanging) then
    if not canJump then
      unhook()
    end
    leaveVine()
    player.vy = canJump and -JUMP_SPEED or math.min(player.vy, 0) - ROPE_JUMP_SPEED
    game.jumpAskedAt, game.groundedAt = -1, -1
    sound.play("jump")
  end
end

-- What the player's touch does to each kind of sensor.
---@type table<string, fun(sensor: lariat.Obstacle)>
local touches = {}

function touches.gem(gem)
  game.gems = game.gems + 1
  burst(gem, "gem", "gem")
  gem:destroy()
end

function touches.flag(flag)
  if flag.x > game.checkpoint.x then
    game.checkpoint = { x = flag.x, y = flag.data.y + flag.data.height - player.radius }
    burst(game.checkpoint, "gold", "flag")
  end
end

function touches.goal()
  if not game.wonAt then
    game.wonAt = game.time
    burst(player, "gold", "win")
  end
end

function touches.wire()
  burst(player, "spark", "zap")
  unhook()
  leaveVine()
  rope:reset(game.checkpoint.x, game.checkpoint.y, game.checkpoint.x, game.checkpoint.y) -- the player goes with it
  game.falls, game.respawnedAt = game.falls + 1, game.time
end

---@param sensor lariat.Obstacle
---@param object lariat.Body|lariat.Line
local function onEnter(sensor, object)
  if object == player then
    touches[sensor.data.name](sensor)
  end
end

for name in pairs(touches) do
  for _, sensor in ipairs(course:all(name)) do
    sensor.onEnter = onEnter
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
  updateVine()
  course:update(game.time, player, rope.anchorAttachment)
  world:update(dt)
  view.update(game, dt)
  local hooked = rope.anchorAttachment
  sound.whirr(hooked and hooked.layer == "trolleys" and math.abs(player.vx) or 0)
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
