-- The ferry, the zip line, and the pulley that lifts a gate. Masses are in players.

local BOULDER = { radius = 24, mass = 4, friction = 0.06, ignores = { "player" } } -- or it would block the way
local WEIGHT = { radius = 15, mass = 2, friction = 1, damping = 2, ignores = { "player" } }
local TROLLEY = { radius = 9, mass = 1, damping = 0.3, layer = "trolleys", ignores = { "player" } }
local STAKE = { radius = 3, mass = math.huge, ignores = { "player" } }
local ZIP_SLACK = 1.003 -- its length over its span; a load then sags by 4% of the span
local TROLLEY_HOME = 36 -- how far down the line it waits
local RETURN_SPEED = 500
local STEADYING = 4 -- force for each px/s at which a rider swings under it

local machines = {}

---moveTo is swept, so the ferry carries and pushes whatever it meets.
---@param ferry lariat.Obstacle
---@param time number
function machines.moveFerry(ferry, time)
  local dock, trip = ferry.data, ferry.data.properties
  local share = math.max(0, math.min(1, 0.5 - 0.56 * math.cos(2 * math.pi * time / trip.seconds))) -- rests at each end
  ferry:moveTo(dock.x + dock.width / 2 + share * trip.distance, ferry.y)
end

---@class grapple.ZipLine
---@field cable lariat.Rope
---@field trolley lariat.Body
---@field grip lariat.Grip

---@param world lariat.World
---@param x1 number its top
---@param y1 number
---@param x2 number
---@param y2 number
---@return grapple.ZipLine
function machines.newZipLine(world, x1, y1, x2, y2)
  local cable = world:newRope(x1, y1, { ignores = { "player" } })
  cable:attachHand(world:newBody(x2, y2, STAKE))
  cable.maxLength = ZIP_SLACK * cable.tautLength
  local x, y = cable:getPointAt(TROLLEY_HOME)
  local trolley = world:newBody(x, y, TROLLEY)
  return { cable = cable, trolley = trolley, grip = cable:newGrip(trolley) }
end

---The trolley rolls freely under a rider, and climbs home without one.
---@param zipLine grapple.ZipLine
---@param rider lariat.Body?
function machines.runZipLine(zipLine, rider)
  local grip, trolley = zipLine.grip, zipLine.trolley
  local away = grip.distance - TROLLEY_HOME
  grip.friction = rider and 0 or math.huge
  grip.slideSpeed = (rider or away < 1) and 0 or -math.min(4 * away, RETURN_SPEED)
  if rider then
    local steadying = STEADYING * (trolley.vx - rider.vx)
    rider:applyForce(steadying, 0)
    trolley:applyForce(-steadying, 0)
  end
end

---@class grapple.Pulley
---@field cable lariat.Rope
---@field boulder lariat.Body
---@field weight lariat.Body whose `data` is the mark where it starts
---@field gate lariat.Obstacle

---A rope is threaded as it would be by hand: tie one end, and carry the other over the wheels.
---@param world lariat.World
---@param wheels lariat.Obstacle[] from left to right
---@param boulderMark table
---@param weightMark table
---@param gate lariat.Obstacle
---@return grapple.Pulley
function machines.newPulley(world, wheels, boulderMark, weightMark, gate)
  local boulder = world:newBody(boulderMark.x, boulderMark.y, BOULDER)
  local weight = world:newBody(weightMark.x, weightMark.y, WEIGHT)
  local cable = world:newRope(boulder.x, boulder.y, { ignores = { "player" } })
  local first, last = wheels[1], wheels[#wheels]
  local clear = first.radius + 14
  cable:attachAnchor(boulder)
  cable:moveHand(first.x - clear, first.y)
  cable:moveHand(first.x - clear, first.y - clear)
  cable:moveHand(last.x + clear, last.y - clear)
  cable:attachHand(weight)
  cable.maxLength = cable.tautLength + 4
  weight.data = weightMark
  return { cable = cable, boulder = boulder, weight = weight, gate = gate }
end

---@param pulley grapple.Pulley
function machines.liftGate(pulley)
  local gate, weight = pulley.gate, pulley.weight
  gate:moveTo(gate.x, gate.data.y + gate.data.height / 2 - math.max(0, weight.data.y - weight.y))
end

return machines
