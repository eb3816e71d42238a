-- The world, the rope between the climbers, and the rules.

local GRAVITY = 1400
local ROPE_LENGTH = 250
local HAUL_SPEED, HAUL_FORCE = 150, 9000
local SLACK_SPEED = 700 -- at which rope with no load on it is taken in, or let out
local JOLT = 9000 -- a tension that is heard and seen
local LONGEST_FALL = 560 -- below the last cairn
local RESCUE_TIME = 0.5 -- seconds of white-out before the climbers are back there

local lariat = require "lariat"
local Climber = require "climber"
local level = require "level"
local mountain = require "mountain"
local Yeti = require "yeti"

local world = lariat.newWorld(0, GRAVITY)
local rocks, bridge = mountain.build(world, level)
local camp = level.cairns[1]
local first, second = Climber.new(world, camp.x + 45, camp.y), Climber.new(world, camp.x - 45, camp.y)
first.partner, second.partner = second, first

local rope = world:newRope(second.body.x, second.body.y, {
  radius = 2.5,
  spacing = 8,
  layer = "party",
  maxLength = ROPE_LENGTH,
  reelMin = 30,
  reelMax = ROPE_LENGTH,
  reelForce = HAUL_FORCE,
  retractSpeed = 18,
  friction = 0.1,
})
rope:attachAnchor(second.body)
rope:attachHand(first.body)
rope.deployed = 130

---@class belay.Event
---@field name string
---@field x number
---@field y number

---@class belay.Game
---@field events belay.Event[] of this frame, for the view and the sound
---@field fellAt number?
---@field wonAt number?
local game = {
  level = level,
  world = world,
  rocks = rocks,
  bridge = bridge,
  rope = rope,
  climbers = { first, second },
  yeti = Yeti.new(world, level.walkway),
  events = {},
  cairn = 1,
  falls = 0,
  time = 0,
  loadedAt = -1, -- when the rope last pulled
  rescuedAt = -1,
  isSwapped = false,
  isHauling = false,
}

---@param name string
---@param place belay.Place|lariat.Body
function game.announce(name, place)
  game.events[#game.events + 1] = { name = name, x = place.x, y = place.y }
end

---@param climber belay.Climber
---@return boolean
local function hasRopeInHand(climber)
  return climber.isAnchored or climber.isHanging or climber:isBelayed()
end

---Hauling and climbing are one thing to the rope: its winch. What was taken in runs out again at a jump, or
---once both are safe.
local function workRope()
  local way, isNeeded = 0, false
  for _, climber in ipairs(game.climbers) do
    if hasRopeInHand(climber) then
      way = way + (climber.intent.isDown and 1 or 0) - (climber.intent.isUp and 1 or 0)
    end
    isNeeded = isNeeded or game.time > climber.groundedAt
    if climber.jumpedAt == game.time then
      rope.maxLength = ROPE_LENGTH
    end
  end
  if way < 0 and (first.jumpedAt + 0.4 > game.time or second.jumpedAt + 0.4 > game.time) then
    way = 0 -- Up may still be held from the climb to a leg-up
  end
  if way < 0 then
    rope.reelSpeed = rope.maxLength > rope.tautLength + 12 and -SLACK_SPEED or -HAUL_SPEED
  else
    rope.reelSpeed = way > 0 and HAUL_SPEED or isNeeded and 0 or SLACK_SPEED
  end
end

local function rescue()
  local cairn = level.cairns[game.cairn]
  first:letGo()
  second:letGo()
  rope:reset(cairn.x - 30, cairn.y - 40, cairn.x + 30, cairn.y - 40) -- the climbers go with its ends
  rope.maxLength = ROPE_LENGTH
  game.fellAt, game.rescuedAt = nil, game.time
end

---@param place belay.Place
---@return boolean
local function havePassed(place)
  local a, b = first.body, second.body
  return math.min(a.x, b.x) > place.x - 80 and math.max(a.y, b.y) < place.y and game.time == first.groundedAt
end

local function judge()
  local nextCairn = level.cairns[game.cairn + 1]
  if nextCairn and havePassed(nextCairn) then
    game.cairn = game.cairn + 1
    game.announce("cairn", nextCairn)
  end
  if not game.fellAt and math.min(first.body.y, second.body.y) > level.cairns[game.cairn].y + LONGEST_FALL then
    game.fellAt, game.falls = game.time, game.falls + 1
    game.announce("fall", first.body)
  elseif game.fellAt and game.time > game.fellAt + RESCUE_TIME then
    rescue()
  end
  if not game.wonAt and game.yeti.trippedAt and first:isNear(level.summit, 90) and second:isNear(level.summit, 90) then
    game.wonAt = game.time
    game.announce("win", level.summit)
  end
end

---@param seats belay.Seat[]
---@param dt number
function game.update(seats, dt)
  game.time, game.events = game.time + dt, {}
  for i, climber in ipairs(game.climbers) do
    local seat = seats[game.isSwapped and 3 - i or i]
    local other = seats[game.isSwapped and i or 3 - i]
    climber.intent = other.isTaken and not seat.isTaken and climber:tagAlong(game) or seat
    climber:update(game, dt)
  end
  workRope()
  game.yeti:update(game, dt)

  local length, tension = rope.maxLength, rope.tension
  world:update(dt)
  game.loadedAt = rope.tension > 0 and game.time or game.loadedAt
  game.isHauling = rope.tension > 0 and rope.maxLength < length
  if rope.tension > JOLT and tension == 0 then
    game.announce("jolt", first.body)
  end
  judge()
end

return game
