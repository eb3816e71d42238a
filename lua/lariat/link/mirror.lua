-- Keeps an obstacle for each fixture. Following a body costs more than Box2D's step of it, so only those near a line
-- or a Body are followed. Any other is caught up with when something looks its way; see hooks.lua.

local check = require "lariat.check"
local native = require "lariat.native"

local abs, pcall, remove, unpack = math.abs, pcall, table.remove, table.unpack or unpack

---The most that Box2D moves a body in a step, with a little to spare. More than that is a teleport.
local MAX_TRAVEL, MAX_TURN = 2.1, 1.6 -- m, radians
---Room round each zone, in metres, for a body and a line that fly at each other.
local MARGIN = 3
---Steps in a pixel. Fixtures that share a vertex must share it exactly, whatever Box2D's floats have made of it: a rope
---on two corners a hair apart is slow to move.
local GRID = 256

---What is kept for a love.physics Body.
---@class lariat.link.Rigid
---@field id integer
---@field body any
---@field x number where its obstacles are
---@field y number
---@field angle number
---@field fixtures any[] those that have obstacles
---@field ties lariat.link.Tie[]
---@field step integer the last in which it was followed
---@field round integer the last in which it was visited
---@field isTeleported boolean? whether its next move is one, however short
---@field isKeptUp boolean?
---@field isWatched boolean? whether the game has asked for one of its obstacles
---@field island integer? see island.lua

---@class lariat.link.Mirror
---@field world lariat.World
---@field physics any
---@field rigids table<integer, lariat.link.Rigid> by id
---@field rigidOf table<any, lariat.link.Rigid>
---@field obstacleOf table<any, lariat.Obstacle>
---@field fixtureOf table<lariat.Obstacle, any>
---@field ownerOf table<any, lariat.link.Rigid> for each fixture that has an obstacle
---@field seenIn table<any, integer> the last round in which Box2D listed one of those, which proves it alive and active
---@field tieOf table<lariat.Body, lariat.link.Tie> also those that only a snapshot still has
---@field isRewound boolean? whether the world has been restored since the last round
---@field queue lariat.link.Rigid[] to visit, once a query is over
---@field keptUp lariat.link.Rigid[] followed wherever they are
---@field lastId integer
---@field freeIds integer[]
---@field meter number
---@field steps integer
---@field round integer
---@field poses number[] of this round, with `poseLength`
---@field poseLength integer
---@field newcomers any[] fixtures of this round that have no obstacle yet
---@field doomed table[] obstacles and ties of this round that must go
---@field found integer[]
---@field zones number[]
---@field onFixture function
---@field stretch number of the most stretched rope, after the last move
local Mirror = {}
Mirror.__index = Mirror

---@param value any
---@param name string
---@return boolean whether it is one of LÖVE's objects, of that type
function Mirror.isA(value, name)
  local methods = type(value) == "userdata" and getmetatable(value)
  return type(methods) == "table" and methods.typeOf ~= nil and value:typeOf(name)
end

---LÖVE raises for an object that has been released.
---@param object any
---@return boolean
local function isGone(object)
  local ok, isDestroyed = pcall(object.isDestroyed, object)
  return isDestroyed or not ok
end
Mirror.isGone = isGone

---@param world lariat.World
---@param physics any
---@return lariat.link.Mirror
function Mirror.new(world, physics)
  local self = setmetatable({
    world = world, physics = physics, rigids = {}, rigidOf = {}, obstacleOf = {}, keptUp = {},
    fixtureOf = setmetatable({}, { __mode = "k" }), lastId = 0, freeIds = {}, steps = 0, round = 0, stretch = 0,
    poses = {}, poseLength = 0, newcomers = {}, doomed = {}, found = {}, zones = {},
    ownerOf = {}, seenIn = {}, queue = {}, tieOf = setmetatable({}, { __mode = "k" }),
  }, Mirror)
  local ownerOf, seenIn, queue, newcomers = self.ownerOf, self.seenIn, self.queue, self.newcomers
  function self.onFixture(fixture)
    local rigid = ownerOf[fixture]
    if rigid then
      seenIn[fixture] = self.round
    elseif not fixture:isSensor() then
      rigid, newcomers[#newcomers + 1] = self:rigidFor(fixture:getBody()), fixture
    end
    queue[#queue + 1] = rigid
    return true
  end
  return self
end

---@param body any
---@return lariat.link.Rigid
function Mirror:rigidFor(body)
  local rigid = self.rigidOf[body]
  if not rigid then
    if not self.freeIds[1] then
      self.lastId = self.lastId + 1
    end
    rigid = { id = remove(self.freeIds) or self.lastId, body = body, fixtures = {}, ties = {}, step = 0, round = 0 }
    rigid.x, rigid.y, rigid.angle = body:getTransform()
    self.rigids[rigid.id], self.rigidOf[body] = rigid, rigid
  end
  return rigid
end

---@param rigid lariat.link.Rigid
function Mirror:keepUp(rigid)
  if not rigid.isKeptUp then
    rigid.isKeptUp, self.keptUp[#self.keptUp + 1] = true, rigid
  end
end

---@param rigid lariat.link.Rigid
---@param index integer
function Mirror:dropFixture(rigid, index)
  local fixture = remove(rigid.fixtures, index)
  self.doomed[#self.doomed + 1], self.obstacleOf[fixture] = self.obstacleOf[fixture], nil
  self.ownerOf[fixture], self.seenIn[fixture] = nil, nil
end

---@param rigid lariat.link.Rigid
function Mirror:forget(rigid)
  for _, tie in ipairs(rigid.ties) do
    self.doomed[#self.doomed + 1] = tie.body
  end
  for index = #rigid.fixtures, 1, -1 do
    self:dropFixture(rigid, index)
  end
  rigid.ties, rigid.isWatched = {}, false
  self.rigids[rigid.id], self.rigidOf[rigid.body], self.freeIds[#self.freeIds + 1] = nil, nil, rigid.id
end

function Mirror:destroyDoomed()
  while self.doomed[1] do
    remove(self.doomed):destroy()
  end
end

---@param rigid lariat.link.Rigid
function Mirror:drop(rigid)
  self:forget(rigid)
  self:destroyDoomed()
end

---@param rigid lariat.link.Rigid
---@return boolean whether its body is still there, where its obstacles are
function Mirror.isUpToDate(rigid)
  local ok, x, y, angle = pcall(rigid.body.getTransform, rigid.body)
  return ok and x == rigid.x and y == rigid.y and angle == rigid.angle
end

---@param rigid lariat.link.Rigid
function Mirror:notePose(rigid)
  local x, y, angle = rigid.body:getTransform()
  if x ~= rigid.x or y ~= rigid.y or angle ~= rigid.angle or rigid.isTeleported then
    local dx, dy, reach = x - rigid.x, y - rigid.y, MAX_TRAVEL * self.meter
    local isTeleport = rigid.isTeleported or rigid.step < self.steps - 1 or dx * dx + dy * dy > reach * reach
      or abs(angle - rigid.angle) > MAX_TURN
    local poses, at = self.poses, self.poseLength
    poses[at + 1], poses[at + 2], poses[at + 3], poses[at + 4] = rigid.id, x, y, angle
    poses[at + 5], self.poseLength = isTeleport and 1 or 0, at + 5
    rigid.x, rigid.y, rigid.angle, rigid.isTeleported = x, y, angle, false
  end
end

---Notes what has become of a body, once in a round.
---@param rigid lariat.link.Rigid
function Mirror:visit(rigid)
  local body, fixtures, round = rigid.body, rigid.fixtures, self.round
  if rigid.round == round or self.rigids[rigid.id] ~= rigid then
    return
  elseif self.seenIn[fixtures[1]] ~= round and isGone(body) then
    return self:forget(rigid)
  end
  for index = #fixtures, 1, -1 do
    local fixture = fixtures[index]
    if self.seenIn[fixture] ~= round and (isGone(fixture) or not body:isActive()) or fixture:isSensor() then
      self:dropFixture(rigid, index)
    elseif self.obstacleOf[fixture].isDestroyed then
      self:dropFixture(rigid, index)
      self.newcomers[#self.newcomers + 1] = fixture
    end
  end
  self:notePose(rigid)
  rigid.step, rigid.round = self.steps, round
end

function Mirror:visitQueue()
  local queue = self.queue
  for i = 1, #queue do
    self:visit(queue[i])
    queue[i] = nil
  end
end

---Visits the bodies that are in a box, and those that were.
---@param left number
---@param top number
---@param right number
---@param bottom number
function Mirror:visitBox(left, top, right, bottom)
  local margin, found = MARGIN * self.meter, self.found
  left, top, right, bottom = left - margin, top - margin, right + margin, bottom + margin
  self.physics:queryBoundingBox(left, top, right, bottom, self.onFixture)
  self:visitQueue()
  for i = 1, native.linkWithin(self.world, found, left, top, right, bottom) do
    local rigid = self.rigids[found[i]]
    if rigid and rigid.round ~= self.round then
      self:visit(rigid)
    end
  end
end

---@param body any
function Mirror:visitAllOf(body)
  for _, fixture in ipairs(body:isActive() and body:getFixtures() or {}) do
    self.onFixture(fixture)
  end
  self:visit(self:rigidFor(body))
  self:visitQueue()
end

---@param world lariat.World
---@param name string
---@param ... any
---@return lariat.Obstacle
local function make(world, name, ...)
  return native.hookMethod("World", name)(world, ...)
end

---@param value number
---@return number
local function snap(value)
  return math.floor(value * GRID + 0.5) / GRID
end

---@param world lariat.World
---@param rigid lariat.link.Rigid
---@param shape any
---@param options table
---@return lariat.Obstacle
local function newObstacle(world, rigid, shape, options)
  local kind, x, y = shape:getType(), rigid.x, rigid.y
  local points = kind == "circle" and { shape:getPoint() } or kind ~= "chain" and { shape:getPoints() } or {}
  for i = 1, kind == "chain" and shape:getVertexCount() or 0 do
    points[2 * i - 1], points[2 * i] = shape:getPoint(i)
  end
  for i = 1, #points, 2 do
    points[i], points[i + 1] = snap(points[i]) + x, snap(points[i + 1]) + y
  end
  if kind == "circle" then
    return make(world, "newCircle", points[1], points[2], abs(shape:getRadius()), x, y, options)
  elseif kind == "chain" then
    return make(world, "newPolyline", points, 0, x, y, options)
  end
  local ok, polygon = pcall(make, world, "newPolygon", points, x, y, options)
  -- An edge, or a rectangle with no height.
  local last = kind == "edge" and 3 or 5
  return ok and polygon
    or make(world, "newCapsule", points[1], points[2], points[last], points[last + 1], 0, x, y, options)
end

---@param fixture any
function Mirror:addObstacle(fixture)
  local rigid, ignores = self.rigidOf[fixture:getBody()], {}
  for _, tie in ipairs(rigid.ties) do
    ignores[#ignores + 1] = tie.isInside and not tie.line.isDestroyed and tie.line or nil
  end
  local obstacle = newObstacle(self.world, rigid, fixture:getShape(), { angle = rigid.angle, ignores = ignores })
  self.obstacleOf[fixture], self.fixtureOf[obstacle], rigid.fixtures[#rigid.fixtures + 1] = obstacle, fixture, fixture
  self.ownerOf[fixture] = rigid
  native.linkAdd(self.world, obstacle, rigid.id, rigid.x, rigid.y, rigid.angle)
end

function Mirror:beginRound()
  self.round, self.meter = self.round + 1, love.physics.getMeter()
end

---Does what the visits have called for. The game's callbacks may run, and begin rounds of their own.
---@param step number? of time, if this ends one
function Mirror:endRound(step)
  local length, world = self.poseLength, self.world
  self.poseLength = 0
  if length > 0 or step then
    self.stretch = native.linkMove(world, self.poses, length, step)
  end
  self:destroyDoomed()
  while self.newcomers[1] and not world.isDestroyed do
    local fixture = remove(self.newcomers)
    if not (self.obstacleOf[fixture] or isGone(fixture)) and self.rigidOf[fixture:getBody()] then
      self:addObstacle(fixture)
    end
  end
end

---Ends a step.
---@param step number
function Mirror:follow(step)
  self.steps = self.steps + 1
  self:beginRound()
  local zones, keptUp = self.zones, self.keptUp
  for i = 1, native.linkZones(self.world, zones, step), 4 do
    self:visitBox(unpack(zones, i, i + 3))
  end
  for index = #keptUp, 1, -1 do
    local rigid = keptUp[index]
    self:visit(rigid)
    if not (rigid.ties[1] or rigid.isWatched) then
      rigid.isKeptUp = remove(keptUp, index) == nil
    end
  end
  -- One more in turn, so that those which were destroyed far away go at last.
  local rigid = self.rigids[self.steps % (self.lastId + 1)]
  if rigid and rigid.round ~= self.round and isGone(rigid.body) then
    self:forget(rigid)
  end
  self:endRound(step)
end

---@param left number
---@param top number
---@param right number
---@param bottom number
function Mirror:catchUpIn(left, top, right, bottom)
  self:beginRound()
  self:visitBox(left, top, right, bottom)
  self:endRound()
end

---@param ids integer[]
---@param count integer
function Mirror:catchUpWithRigids(ids, count)
  self:beginRound()
  for i = 1, count do
    if self.rigids[ids[i]] then
      self:visit(self.rigids[ids[i]])
    end
  end
  self:endRound()
end

---@param body any
---@return lariat.link.Rigid
function Mirror:catchUpWith(body)
  if body:getWorld() ~= self.physics then
    check.raise("that is part of another love.physics World than the one that this world is linked to")
  end
  self:beginRound()
  self:visitAllOf(body)
  self:endRound()
  return self.rigidOf[body]
end

function Mirror:catchUpWithAll()
  self:beginRound()
  for id = 1, self.lastId do
    if self.rigids[id] then
      self:visit(self.rigids[id])
    end
  end
  local bodies = self.physics:getBodies()
  for index = 1, #bodies do
    self:visitAllOf(bodies[index])
  end
  self:endRound()
end

return Mirror
