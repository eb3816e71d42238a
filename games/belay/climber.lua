-- One climber: walking, jumping, swinging and anchoring. Change any of these numbers and save.

local RADIUS = 13
local RUN_SPEED = 215
local RUN_FORCE, AIR_FORCE, SWING_FORCE = 2300, 1200, 430
local HUG_FORCE = 1400 -- into the ground, so that a runner follows it over a hump
local SWING_DRAG = 220 -- over the rope's length, because a swing would speed up as that is taken in
local FOOTING = 0.7 -- friction of one who stands still. Under 1, so a partner's fall drags them unless they dig in
local JUMP_SPEED, LEG_UP_SPEED = 505, 735
local JUMP_GRACE = 0.12 -- seconds by which a jump may be early or late
local LEG_UP_REACH = 52
local PITON_REACH = 40
local PITON_DROP = 17 -- from a piton to the middle of one who hangs on it
local SETTLE_RATE = 18 -- per second, toward that place

---@class belay.Climber
---@field body lariat.Body
---@field partner belay.Climber
---@field intent belay.Intent
---@field ground? lariat.Obstacle|lariat.Chain|lariat.Rope|lariat.Body
---@field isAnchored boolean dug in, or on a piton
---@field isHanging boolean on the rope
---@field piton belay.Place?
---@field lastPiton belay.Place? which a jump from it falls past
---@field normalX number of the ground that it was last on
---@field normalY number
---@field facing number
---@field stride number how far it has walked
---@field groundedAt number
---@field jumpAskedAt number
---@field jumpedAt number
---@field landedAt number
local Climber = {}
Climber.__index = Climber

---@param world lariat.World
---@param x number
---@param y number
---@return belay.Climber
function Climber.new(world, x, y)
  return setmetatable({
    body = world:newBody(x, y - RADIUS, { radius = RADIUS, isSolid = true, layer = "party", ignores = { "party" } }),
    intent = { run = 0 },
    isAnchored = false,
    isHanging = false,
    normalX = 0,
    normalY = -1,
    facing = 1,
    stride = 0,
    groundedAt = -1,
    jumpAskedAt = -1,
    jumpedAt = -1,
    landedAt = -1,
  }, Climber)
end

---@param place belay.Place|lariat.Body
---@param reach number
---@return boolean
function Climber:isNear(place, reach)
  local dx, dy = place.x - self.body.x, place.y - self.body.y
  return dx * dx + dy * dy < reach * reach
end

---@return boolean whether the partner is anchored above
function Climber:isBelayed()
  return self.partner.isAnchored and self.partner.body.y < self.body.y - 60
end

---An anchor is a body that nothing can move.
---@param piton belay.Place?
function Climber:anchor(piton)
  self.isAnchored, self.piton, self.lastPiton = true, piton, piton
  self.body.mass, self.body.vx, self.body.vy = math.huge, 0, 0
end

function Climber:letGo()
  self.isAnchored, self.piton, self.body.mass = false, nil, 1
end

---@param game belay.Game
function Climber:feelGround(game)
  local ground, normalX, normalY = self.body:getContact()
  self.ground = ground and normalY < -0.5 and game.time > self.jumpedAt + JUMP_GRACE and ground or nil
  if self.ground then
    self.normalX, self.normalY = normalX, normalY
  end
  if self.ground and game.time > self.groundedAt + 0.25 then
    self.landedAt = game.time
    game.announce("land", self.body)
  end
  if self.ground or self.isAnchored then
    self.groundedAt = game.time
  end
  self.isHanging = game.time > self.groundedAt and game.time < game.loadedAt + JUMP_GRACE
    and game.loadedAt > self.jumpedAt + JUMP_GRACE
end

---@param game belay.Game
---@param dt number
function Climber:holdOn(game, dt)
  local body, piton = self.body, self.piton
  if piton and self.intent.isUp and self:isBelayed() then
    self:letGo()
  elseif piton then
    local share = math.min(SETTLE_RATE * dt, 1)
    if not self:isNear({ x = piton.x, y = piton.y + PITON_DROP }, 0.5) then
      body:moveTo(body.x + (piton.x - body.x) * share, body.y + (piton.y + PITON_DROP - body.y) * share)
    end
  elseif self.intent.run ~= 0 and not self.intent.isDown and not self.intent.isUp then
    self:letGo()
    self.groundedAt = game.time
  end
end

---@param game belay.Game
function Climber:seekHold(game)
  if self.lastPiton and (self.ground or self.isHanging) and not self:isNear(self.lastPiton, PITON_REACH + 5) then
    self.lastPiton = nil
  end
  local isPassing = game.isHauling and self:isBelayed() and math.abs(self.body.vx) < RUN_SPEED / 2
  for _, piton in ipairs(game.level.pitons) do
    local isFree = piton ~= self.lastPiton and piton ~= self.partner.piton
    if isFree and not isPassing and self:isNear(piton, PITON_REACH) then
      self:anchor(piton)
      return game.announce("clip", piton)
    end
  end
  if self.intent.isDown and self.ground and self.ground ~= game.bridge and self.ground ~= game.yeti.body then
    self:anchor()
    game.announce("dig", self.body)
  end
end

---@param game belay.Game
---@param dt number
function Climber:steer(game, dt)
  local body, run = self.body, self.intent.run
  body.friction = self.ground and run == 0 and FOOTING or 0
  body.damping = self.isHanging and run == 0 and SWING_DRAG / math.max(game.rope.tautLength, 30) or 0
  if game.time < self.groundedAt + JUMP_GRACE then
    body:applyForce(-self.normalX * HUG_FORCE * math.abs(run), -self.normalY * HUG_FORCE * math.abs(run))
  end
  if self.isHanging then
    body:applyForce(run * SWING_FORCE, 0)
  elseif self.ground then
    local alongX, alongY = -self.normalY, self.normalX
    local force = (run * RUN_SPEED - body.vx * alongX - body.vy * alongY) / dt
    local most = run == 0 and game.rope.tension > 0 and 0 or RUN_FORCE -- only footing resists the rope
    force = math.max(-most, math.min(force, most))
    body:applyForce(force * alongX, force * alongY)
    local steps = math.floor(self.stride / 34)
    self.stride = self.stride + math.abs(body.vx * run) * dt
    if math.floor(self.stride / 34) > steps then
      game.announce("step", body)
    end
  else
    local wanting = math.max(0, RUN_SPEED - body.vx * run) -- steering never brakes a fast flight
    body:applyForce(run * math.min(wanting / dt, AIR_FORCE), 0)
  end
end

---@param game belay.Game
function Climber:jump(game)
  local partner, body = self.partner, self.body
  local hasLegUp = partner.isAnchored and self:isNear(partner.body, LEG_UP_REACH)
  if game.time < self.jumpedAt + 0.5 and body.vy < 0 or not (hasLegUp or game.time < self.groundedAt + JUMP_GRACE) then
    return
  end
  if self.piton then
    body.vx = self.intent.run * RUN_SPEED
  end
  local isDropping = self.piton and self:isAtRopesEnd(game)
  self:letGo()
  body.vy = isDropping and 0 or hasLegUp and -LEG_UP_SPEED or -JUMP_SPEED
  self.ground, self.isHanging = nil, false
  self.jumpAskedAt, self.groundedAt, self.jumpedAt = -1, -1, game.time
  game.announce(hasLegUp and "legUp" or "jump", body)
end

---From there a jump would only end in a jolt, while a drop begins a clean swing.
---@param game belay.Game
---@return boolean
function Climber:isAtRopesEnd(game)
  return self.partner.isAnchored and math.abs(self.partner.body.x - self.body.x) > 0.8 * game.rope.reelMax
end

---@param game belay.Game
---@param dt number
function Climber:update(game, dt)
  local intent = self.intent
  self.facing = intent.run > 0 and 1 or intent.run < 0 and -1 or self.facing
  self.jumpAskedAt = intent.jumps and game.time or self.jumpAskedAt
  self:feelGround(game)
  if self.isAnchored then
    self:holdOn(game, dt)
  else
    self:seekHold(game)
  end
  if game.time < self.jumpAskedAt + JUMP_GRACE then
    self:jump(game)
  end
  if not self.isAnchored then
    self:steer(game, dt)
  end
end

---What a climber whom nobody plays means to do: keep up with the other, but never step off an edge.
---@param game belay.Game
---@return belay.Intent
function Climber:tagAlong(game)
  local body, ahead = self.body, self.partner.body.x - self.body.x
  local way = ahead > 0 and 1 or -1
  if self.isAnchored or math.abs(ahead) < 44 or game.time > self.groundedAt + 0.2 then
    return { run = 0 }
  end
  local x, y = body.x + 34 * way, body.y
  local hasFloor = game.world:rayCast(x, y, x, y + 60) or game.bridge:intersect(x, y - 30, x, y + 60)
  return { run = hasFloor and way * math.min((math.abs(ahead) - 34) / 40, 1) or 0 }
end

return Climber
