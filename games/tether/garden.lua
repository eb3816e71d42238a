-- One level in play: its world, its rules and its undo.

local lariat = require "lariat"

local WALK_SPEED = 250
local RETRACT_SPEED = 45 -- the spool slowly takes up the slack
local GATE_SPEED = 220
local PLAYER_RADIUS, LANTERN_RADIUS = 12, 19
local REACH = 30 -- for fireflies and the exit
local UNDO_STRIDE, UNDO_STEPS = 12, 600 -- a snapshot for every so many pixels walked, and how many to keep

---@class tether.Lantern
---@field post lariat.Obstacle
---@field laps number
---@field isLit boolean
---@field flame number follows isLit, from 0 to 1

---@class tether.Firefly
---@field x number
---@field y number
---@field isCaught boolean

---@class tether.Garden
---@field level tether.Level
---@field world lariat.World
---@field rope lariat.Rope its hand is the player
---@field lanterns tether.Lantern[]
---@field fireflies tether.Firefly[]
---@field gate lariat.Obstacle?
---@field history { snapshot: lariat.Snapshot, caught: boolean[] }[]
---@field walked number
---@field facing number
local Garden = { LEFT = 40, TOP = 88, RIGHT = 984, BOTTOM = 584 }
Garden.__index = Garden

---A garden that knows none of its world's objects yet.
---@param world lariat.World
---@param level tether.Level
---@return tether.Garden
function Garden.around(world, level)
  local self = setmetatable({ level = level, world = world, lanterns = {}, fireflies = {}, history = {} }, Garden)
  self.walked, self.facing = 0, 0
  return self
end

---@param level tether.Level
---@return tether.Garden
function Garden.new(level)
  local world = lariat.newWorld()
  local self = Garden.around(world, level)

  -- Each obstacle's data tells the view what it is.
  world:newBoundary({ self.LEFT, self.TOP, self.RIGHT, self.TOP, self.RIGHT, self.BOTTOM, self.LEFT, self.BOTTOM })
  for _, bush in ipairs(level.bushes) do
    world:newCircle(bush[1], bush[2], bush[3], { data = "bush" })
  end
  for _, hedge in ipairs(level.hedges) do
    world:newRectangle(hedge[1], hedge[2], hedge[3], hedge[4], { data = "hedge" })
  end
  for i, place in ipairs(level.lanterns) do
    local post = world:newCircle(place[1], place[2], LANTERN_RADIUS)
    self.lanterns[i] = { post = post, laps = place[3] or 0, isLit = false, flame = 0 }
  end
  for i, place in ipairs(level.fireflies) do
    self.fireflies[i] = { x = place[1], y = place[2], isCaught = false }
  end
  local gate = level.gate
  self.gate = gate and world:newRectangle(gate[1], gate[2], gate[3], gate[4], { data = "gate" })

  self.rope = world:newRope(level.spool[1], level.spool[2], {
    radius = 3,
    handRadius = PLAYER_RADIUS,
    maxLength = level.length,
    retractSpeed = RETRACT_SPEED,
    anchorHeight = 16,
    handHeight = 14,
  })
  self:restart()
  return self
end

function Garden:restart()
  local x, y = self.level.spool[1], self.level.spool[2]
  self.rope:reset(x, y, x + 50, y)
  self.history = {}
  for _, firefly in ipairs(self.fireflies) do
    firefly.isCaught = false
  end
end

---Starts again, and winds the rope as it is in another garden of this level.
---@param other tether.Garden
function Garden:retrace(other)
  self:restart()
  if self.gate and other.gate then
    self.gate:moveTo(self.gate.x, other.gate.y)
  end
  local nodes = other.rope:getNodes()
  for i = 1, #nodes, 2 do
    self.rope:moveHand(nodes[i], nodes[i + 1])
  end
  for i, firefly in ipairs(self.fireflies) do
    firefly.isCaught = other.fireflies[i] ~= nil and other.fireflies[i].isCaught
  end
end

---A snapshot holds the rope and the gate. The fireflies are not part of the world, so they are kept beside it.
function Garden:remember()
  local caught = {}
  for i, firefly in ipairs(self.fireflies) do
    caught[i] = firefly.isCaught
  end
  table.insert(self.history, { snapshot = self.world:snapshot(), caught = caught })
  if #self.history > UNDO_STEPS then
    table.remove(self.history, 1)
  end
end

function Garden:undo()
  local step = table.remove(self.history)
  if step then
    self.world:restore(step.snapshot)
    for i, firefly in ipairs(self.fireflies) do
      firefly.isCaught = step.caught[i]
    end
  end
end

---@param x number
---@param y number
---@return boolean
function Garden:isNear(x, y)
  return (x - self.rope.handX) ^ 2 + (y - self.rope.handY) ^ 2 < REACH ^ 2
end

---There is no collision code here: moveHand slides along solids and along the rope's limit.
---@param dirX number with dirY, at most 1 long
---@param dirY number
---@param dt number
function Garden:walk(dirX, dirY, dt)
  local rope = self.rope
  local stride = math.sqrt(dirX ^ 2 + dirY ^ 2) * WALK_SPEED * dt
  if stride == 0 then
    return
  end
  if #self.history == 0 or self.walked % UNDO_STRIDE + stride >= UNDO_STRIDE then
    self:remember()
  end
  rope:moveHand(rope.handX + dirX * WALK_SPEED * dt, rope.handY + dirY * WALK_SPEED * dt)
  self.walked = self.walked + stride

  local turn = (math.atan2(dirY, dirX) - self.facing + math.pi) % (2 * math.pi) - math.pi
  self.facing = self.facing + turn * math.min(1, 16 * dt)
  for _, firefly in ipairs(self.fireflies) do
    firefly.isCaught = firefly.isCaught or self:isNear(firefly.x, firefly.y)
  end
end

---@param dt number
function Garden:update(dt)
  for _, lantern in ipairs(self.lanterns) do
    lantern.isLit = math.abs(self.rope:getWinding(lantern.post)) > lantern.laps
    lantern.flame = lantern.flame + ((lantern.isLit and 1 or 0) - lantern.flame) * math.min(1, 9 * dt)
  end
  local gate, shut = self.gate, self.level.gate
  if gate and shut then
    local goalY = shut[2] + shut[4] * (self.lanterns[1].isLit and -0.4 or 0.5)
    gate:moveTo(gate.x, gate.y + math.max(-GATE_SPEED * dt, math.min(goalY - gate.y, GATE_SPEED * dt)))
  end
  self.world:update(dt)
end

---@return boolean
function Garden:isExitOpen()
  local isOpen = true
  for _, lantern in ipairs(self.lanterns) do
    isOpen = isOpen and lantern.isLit
  end
  for _, firefly in ipairs(self.fireflies) do
    isOpen = isOpen and firefly.isCaught
  end
  return isOpen
end

---@return boolean
function Garden:isSolved()
  return self:isExitOpen() and self:isNear(self.level.exit[1], self.level.exit[2])
end

return Garden
