-- One job: its two worlds, the things in them, and the rule that says when it is done.

local Crane = require "crane"
local lariat = require "lariat"
local P = love.physics

local GRAVITY, STEP = 980, 1 / 120
local QUAY, WATER, SEABED = 520, 556, 660 -- their y
local CRATE, BALL, BRICK_WIDTH, BRICK_HEIGHT, BARGE = 56, 60, 32, 18, 250 -- sizes
local CENTER, SINKS = { { 0, 0 } }, 1000 -- the floats and the draft of what does not float
local AT_REST = 12 -- px/s
local HOLD_TIME = 1 -- for which the goal must stay met
local LEAST_BUMP = 50 -- px/s

---@class crane.Thing
---@field kind "crate"|"ball"|"brick"|"barge"
---@field body any
---@field size number
---@field eyes number[][]? where a sling can be tied, if it can be lifted
---@field slingCount integer
---@field slingLength number
---@field swayDamping number
---@field floats number[][] the points that water lifts
---@field draft number the depth of those at which it floats
---@field isWet boolean?

---@class crane.Event
---@field name string
---@field x number
---@field y number
---@field strength number from 0 to 1

---@class crane.Yard
---@field job crane.Job
---@field physics any
---@field world lariat.World
---@field link lariat.Link
---@field crane crane.Crane
---@field things crane.Thing[]
---@field barge crane.Thing?
---@field mooring lariat.Rope?
---@field quayEnd number
---@field events crane.Event[] since the last frame
---@field time number
---@field progress number from 0 to 1
---@field mostStanding integer? bricks above the line
---@field heldFor number
---@field doneAt number?
local Yard = { QUAY = QUAY, WATER = WATER, BRICK_HEIGHT = BRICK_HEIGHT }
Yard.__index = Yard

---@param name string
---@param x number
---@param y number
---@param strength number?
function Yard:emit(name, x, y, strength)
  self.events[#self.events + 1] = { name = name, x = x, y = y, strength = math.min(strength or 1, 1) }
end

---@param left number
---@param top number
---@param right number
---@param bottom number
function Yard:addWall(left, top, right, bottom)
  local body = P.newBody(self.physics, (left + right) / 2, (top + bottom) / 2)
  P.newFixture(body, P.newRectangleShape(right - left, bottom - top)):setFriction(0.8)
end

---@param thing table the start of a crane.Thing
---@param x number
---@param y number
---@param density number
---@param ... any shapes
---@return crane.Thing
function Yard:add(thing, x, y, density, ...)
  thing.body = P.newBody(self.physics, x, y, "dynamic")
  thing.body:setUserData(thing)
  for _, shape in ipairs({ ... }) do
    P.newFixture(thing.body, shape, density):setFriction(thing.kind == "brick" and 0.5 or 0.8)
  end
  self.things[#self.things + 1] = thing
  return thing
end

---@param x number
---@param height number
function Yard:addCrate(x, height)
  local half = CRATE / 2
  local corners = { { -half, -half }, { half, -half }, { half, half }, { -half, half } }
  local crate = { kind = "crate", size = CRATE, eyes = corners, floats = corners, draft = 14 }
  crate.slingCount, crate.slingLength, crate.swayDamping = 2, 46, 2.2
  self:add(crate, x, QUAY - height - half, 3, P.newRectangleShape(CRATE, CRATE)).body:setAngularDamping(1)
end

---@param x number
function Yard:addBall(x)
  local ball = { kind = "ball", size = BALL, eyes = { { 0, -BALL / 2 } }, slingCount = 1, slingLength = 60 }
  ball.swayDamping, ball.floats, ball.draft = 0.15, CENTER, SINKS
  self:add(ball, x, QUAY - BALL / 2, 22, P.newCircleShape(BALL / 2)).body:setAngularDamping(3)
end

---Rows of two bricks and of a brick between two halves, by turns.
---@param x number
---@param rows integer
function Yard:addChimney(x, rows)
  for row = 1, rows do
    local left, y = x - BRICK_WIDTH, QUAY - (row - 0.5) * (BRICK_HEIGHT + 0.45)
    for _, share in ipairs(row % 2 == 1 and { 1, 1 } or { 0.5, 1, 0.5 }) do
      local width = share * BRICK_WIDTH
      local shape = P.newRectangleShape(width - 1, BRICK_HEIGHT)
      self:add({ kind = "brick", size = width - 1, floats = CENTER, draft = SINKS }, left + width / 2, y, 2.5, shape)
      left = left + width
    end
  end
end

---@param x number
function Yard:addBarge(x)
  local half, floats = BARGE / 2, {}
  for i = -2, 2 do
    floats[#floats + 1] = { i * half / 2.2, 22 }
  end
  self.barge = self:add({ kind = "barge", size = BARGE, floats = floats, draft = 12 }, x, WATER - 10, 5,
    P.newPolygonShape(-half, -18, half, -18, half - 22, 22, 22 - half, 22),
    P.newRectangleShape(4 - half, -25, 8, 14), P.newRectangleShape(half - 4, -25, 8, 14))
  self.mooring = self.world:newRope(self.quayEnd - 26, QUAY - 14, { ignores = { "default", "hook", "wheels" } })
  self.mooring:attachHand(self.barge.body, x + 4 - half, WATER - 38)
  self.mooring.maxLength = self.mooring.tautLength + 12
  self.mooring.deployed = self.mooring.maxLength
end

---@param a any the fixtures
---@param b any
---@param contact any
function Yard:noteBump(a, b, contact)
  local x, y = contact:getPositions()
  if not x then
    return
  end
  local normalX, normalY = contact:getNormal()
  local ax, ay = a:getBody():getLinearVelocityFromWorldPoint(x, y)
  local bx, by = b:getBody():getLinearVelocityFromWorldPoint(x, y)
  local speed, kinds = (ax - bx) * normalX + (ay - by) * normalY, {}
  for _, fixture in ipairs({ a, b }) do
    kinds[(fixture:getBody():getUserData() or {}).kind or "other"] = true
  end
  if speed > LEAST_BUMP then
    self:emit(kinds.ball and "ball" or kinds.brick and "brick" or kinds.crate and "crate" or "hook", x, y, speed / 400)
  end
end

---@param job crane.Job
---@return crane.Yard
function Yard.new(job)
  local self = setmetatable({ job = job, things = {}, events = {}, time = 0, progress = 0, heldFor = 0 }, Yard)
  self.physics, self.world = P.newWorld(0, GRAVITY), lariat.newWorld(0, GRAVITY)
  self.link = self.world:linkPhysics(self.physics, { step = STEP, onStep = function(step) self:step(step) end })
  self.physics:setCallbacks(function(...) self:noteBump(...) end)

  self.quayEnd = job.quayEnd or 1100
  self:addWall(-100, QUAY, self.quayEnd, SEABED)
  self:addWall(-100, SEABED, 1100, SEABED + 100)
  self:addWall(-100, -200, Crane.LEFT - 12, SEABED)
  self:addWall(Crane.RIGHT + 12, -200, 1100, SEABED)
  for _, shed in ipairs(job.sheds or {}) do
    self:addWall(shed.x - shed.width / 2, QUAY - shed.height, shed.x + shed.width / 2, QUAY)
  end
  for _, place in ipairs(job.crates or {}) do
    self:addCrate(place[1], place[2])
  end
  for _, chimney in ipairs(job.chimneys or {}) do
    self:addChimney(chimney.x, chimney.rows)
  end
  if job.ball then
    self:addBall(job.ball)
  end
  if job.barge then
    self:addBarge(job.barge)
  end
  self.crane = Crane.new(self.link, self.physics, 330)
  return self
end

function Yard:destroy()
  self.world:destroy()
  self.physics:destroy()
end

---@param x number
---@return number y of the water there
function Yard:getSurface(x)
  return WATER + 1.5 * math.sin(x / 45 - 1.7 * self.time) + math.sin(x / 23 + 1.1 * self.time)
end

---Each point bears its share of the weight when it is as deep as the draft, and drags.
---@param thing crane.Thing
function Yard:float(thing)
  local body, wasWet = thing.body, thing.isWet
  local share = body:getMass() / #thing.floats
  thing.isWet = false
  for _, point in ipairs(thing.floats) do
    local x, y = body:getWorldPoint(point[1], point[2])
    local depth = x > self.quayEnd and math.min((y - self:getSurface(x)) / thing.draft, 3) or 0
    if depth > 0 then
      local vx, vy = body:getLinearVelocityFromWorldPoint(x, y)
      body:applyForce(-3 * share * vx, -share * (GRAVITY * depth + 8 * vy), x, y)
      thing.isWet = true
    end
  end
  if thing.isWet and not wasWet and thing ~= self.barge then
    self:emit("splash", body:getX(), WATER, select(2, body:getLinearVelocity()) * thing.size / 3e4)
  end
end

---@param step number
function Yard:step(step)
  self.time = self.time + step
  self.crane:step(step)
  for _, thing in ipairs(self.things) do
    if thing.body:getX() + thing.size > self.quayEnd then
      self:float(thing)
    end
  end
  if self.barge then -- the tide sets her back to her berth
    self.barge.body:applyForce(self.barge.body:getMass() * 2 * (self.job.barge - self.barge.body:getX()), 0)
  end
end

function Yard:toggleHook()
  local crane = self.crane
  local thing, x, y = crane:findLoad(self.things), crane:getThroat()
  if crane.load then
    crane:release()
    self:emit("release", x, y)
  else
    self:emit(thing and crane:take(thing) and "take" or "miss", x, y)
  end
end

---@param thing crane.Thing
---@return boolean whether it has been set down, and stays there
function Yard:isSettled(thing)
  local vx, vy = thing.body:getLinearVelocity()
  return thing ~= self.crane.load and vx * vx + vy * vy < AT_REST ^ 2
end

---@param thing crane.Thing
---@return number
local function heightOf(thing)
  local top = math.huge
  for i, value in ipairs({ thing.body:getWorldPoints(thing.body:getFixtures()[1]:getShape():getPoints()) }) do
    top = i % 2 == 0 and math.min(top, value) or top
  end
  return QUAY - top
end

---Each gives the share of the job that is done.
---@type table<string, fun(yard: crane.Yard): number>
local GOALS = {}

function GOALS.stack(yard)
  local zone, highest = assert(yard.job.zone), 0
  for _, thing in ipairs(yard.things) do
    if math.abs(thing.body:getX() - zone.x) < zone.width / 2 and yard:isSettled(thing) then
      highest = math.max(highest, heightOf(thing))
    end
  end
  return highest / zone.height
end

function GOALS.clear(yard)
  local standing = 0
  for _, thing in ipairs(yard.things) do
    standing = standing + (thing.kind == "brick" and heightOf(thing) > yard.job.zone.height and 1 or 0)
  end
  yard.mostStanding = math.max(yard.mostStanding or 1, standing)
  return 1 - standing / yard.mostStanding
end

function GOALS.ship(yard)
  local aboard = 0
  for _, thing in ipairs(yard.things) do
    local x, y = yard.barge.body:getLocalPoint(thing.body:getPosition())
    aboard = aboard + (thing.kind == "crate" and math.abs(x) < BARGE / 2 and y < 0 and yard:isSettled(thing) and 1 or 0)
  end
  return aboard / #yard.job.crates
end

---@param dt number
function Yard:update(dt)
  self.link:update(dt)
  if not self.doneAt then
    self.progress = math.min(GOALS[self.job.goal](self), 1)
    self.heldFor = self.progress == 1 and self.heldFor + dt or 0
    if self.heldFor >= HOLD_TIME then
      self.doneAt = self.time
      self:emit("done", self.job.zone and self.job.zone.x or self.crane.trolley:getX(), QUAY - 120)
    end
  end
end

return Yard
