-- The yeti charges up and down its walkway. It is a solid body, so the rope wraps it and holds it back: it drags loose
-- climbers along, and trips on a rope whose ends are both anchored.

local RADIUS, MASS = 31, 6
local SPEED, ACCELERATION = 300, 900
local TURN_TIME = 0.7 -- seconds that it stands at each end
local PATIENCE = 0.6 -- seconds for which it pushes against what will not give
local MARGIN = 90 -- from the walkway's ends to where it starts to stop
local TRIP_TENSION = 3000
local SHOVE_X, SHOVE_Y = 420, -380

---@class belay.Yeti
---@field body lariat.Body
---@field facing number
---@field turnedAt number
---@field movedAt number
---@field trippedAt number?
local Yeti = {}
Yeti.__index = Yeti

---@param world lariat.World
---@param walkway { left: number, right: number, y: number }
---@return belay.Yeti
function Yeti.new(world, walkway)
  local options = { radius = RADIUS, mass = MASS, isSolid = true }
  local body = world:newBody(walkway.right - MARGIN, walkway.y - RADIUS, options)
  return setmetatable({ body = body, facing = -1, turnedAt = 0, movedAt = 0 }, Yeti)
end

---@param game belay.Game
function Yeti:trip(game)
  local body, walkway = self.body, game.level.walkway
  local room = self.facing > 0 and walkway.right - body.x or body.x - walkway.left
  self.trippedAt = game.time
  body:ignore("party")
  body.vx, body.vy, body.restitution, body.friction = self.facing * math.min(0.7 * room, 200), -520, 0.4, 0.6
  game.announce("trip", body)
end

---@param game belay.Game
function Yeti:shove(game)
  for _, climber in ipairs(game.climbers) do
    local body = climber.body
    if climber:isNear(self.body, RADIUS + body.radius + 2) and game.time > climber.jumpedAt + 0.3 then
      climber:letGo()
      climber.jumpedAt, body.vx, body.vy = game.time, body.x > self.body.x and SHOVE_X or -SHOVE_X, SHOVE_Y
      game.announce("shove", body)
    end
  end
end

---@param game belay.Game
---@param dt number
function Yeti:update(game, dt)
  local body, walkway, first, second = self.body, game.level.walkway, game.climbers[1], game.climbers[2]
  if self.trippedAt then
    return
  elseif first.isAnchored and second.isAnchored and game.rope:getWinding(body) ~= 0
    and game.rope.tension > TRIP_TENSION then
    return self:trip(game)
  end
  self:shove(game)

  local isWaiting = game.time < self.turnedAt + TURN_TIME
  self.movedAt = (isWaiting or body.vx * self.facing > 20) and game.time or self.movedAt
  local room = self.facing > 0 and walkway.right - body.x or body.x - walkway.left
  if room < MARGIN or game.time > self.movedAt + PATIENCE then
    self.facing, self.turnedAt = -self.facing, game.time
    game.announce("roar", body)
  end
  local wanted = ((isWaiting and 0 or self.facing * SPEED) - body.vx) / dt
  body:applyForce(MASS * math.max(-ACCELERATION, math.min(wanted, ACCELERATION)), 0)
  if body.y > walkway.y then -- it has been pulled off its end
    body:reset(walkway.right - MARGIN, walkway.y - 400)
  end
end

return Yeti
