-- Keeps an obstacle for each fixture. Following a body costs more than Box2D's step of it, so only those near a line
-- or a Body are followed. Any other is caught up with when something looks its way; see hooks.lua.

local check = require "lariat.check"
local native = require "lariat.native"

local abs, pcall, remove = math.abs, pcall, table.remove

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
---@field island integer? see island.lua

---@class lariat.link.Mirror
---@field world lariat.World
---@field physics any
---@field rigids table<integer, lariat.link.Rigid> by id
---@field rigidOf table<any, lariat.link.Rigid>
---@field obstacleOf table<any, lariat.Obstacle>
---@field fixtureOf table<lariat.Obstacle, any>
---@field ownerOf table<any, lariat.link.Rigid> for each fixture that has an obstacle
---@field seenIn table<any, integer> the last round in which one of those was met
---@field count integer of those fixtures
---@field unseen integer at most, in this round
---@field tieOf table<lariat.Body, lariat.link.Tie> also those that only a snapshot still has
---@field isRewound boolean? whether the world has been restored since the last round
---@field watched any[] the fixtures whose obstacles the game has asked for
---@field isWatched table<any, true>
---@field keptUp lariat.link.Rigid[] those with ties, which are followed wherever they are
---@field lastId integer
---@field freeIds integer[]
---@field meter number
---@field steps integer
---@field round integer
---@field poses number[] of this round, with `poseLength`
---@field poseLength integer
---@field newcomers any[] fixtures of this round that have no obstacle yet
---@field doomed table[] obstacles and ties of this round that must go
---@field found lariat.Obstacle[]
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
    count = 0, unseen = 0,
    ownerOf = {}, seenIn = {}, watched = {}, isWatched = {}, tieOf = setmetatable({}, { __mode = "k" }),
  }, Mirror)
  function self.onFixture(fixture)
    self:meet(fixture)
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
    local id, x, y, angle = remove(self.freeIds) or self.lastId, body:getTransform()
    rigid = { id = id, body = body, x = x, y = y, angle = angle, fixtures = {}, ties = {}, step = 0, round = 0 }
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

---@param fixture any one that has an obstacle
function Mirror:dropFixture(fixture)
  local fixtures = self.ownerOf[fixture].fixtures
  for index = #fixtures, 1, -1 do
    if fixtures[index] == fixture then
      remove(fixtures, index)
      break
    end
  end
  self.doomed[#self.doomed + 1] = self.obstacleOf[fixture]
  self.obstacleOf[fixture], self.ownerOf[fixture], self.seenIn[fixture] = nil, nil, nil
  self.count = self.count - 1
end

---@param rigid lariat.link.Rigid
function Mirror:forget(rigid)
  for _, tie in ipairs(rigid.ties) do
    self.doomed[#self.doomed + 1] = tie.body
  end
  for index = #rigid.fixtures, 1, -1 do
    self:dropFixture(rigid.fixtures[index])
  end
  rigid.ties = {}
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
  rigid.step, rigid.round = self.steps, self.round
end

---Notes what has become of a body, once in a round.
---@param rigid lariat.link.Rigid
function Mirror:visit(rigid)
  if rigid.round == self.round or self.rigids[rigid.id] ~= rigid then
    return
  elseif isGone(rigid.body) then
    self:forget(rigid)
  else
    self:notePose(rigid)
  end
end

---Notes a fixture that is known to be alive and active.
---@param fixture any
function Mirror:meet(fixture)
  local rigid, round = self.ownerOf[fixture], self.round
  if rigid and self.seenIn[fixture] == round then
    return
  end
  local isSensor = fixture:isSensor()
  if rigid and (isSensor or self.obstacleOf[fixture].isDestroyed) then
    self:dropFixture(fixture)
  elseif rigid then
    self.seenIn[fixture], self.unseen = round, self.unseen - 1
  end
  if not (isSensor or self.ownerOf[fixture]) then
    rigid, self.newcomers[#self.newcomers + 1] = self:rigidFor(fixture:getBody()), fixture
  end
  if rigid and rigid.round ~= round then
    self:notePose(rigid)
  end
end

---Notes what has become of any fixture.
---@param fixture any
function Mirror:inspect(fixture)
  local rigid = self.ownerOf[fixture]
  if not isGone(fixture) and fixture:getBody():isActive() then
    self:meet(fixture)
  elseif rigid then
    self:dropFixture(fixture)
    self:visit(rigid)
  end
end

---Notes the fixtures that are in a box, and those that were.
---@param left number
---@param top number
---@param right number
---@param bottom number
function Mirror:visitBox(left, top, right, bottom)
  local margin = MARGIN * self.meter
  left, top, right, bottom = left - margin, top - margin, right + margin, bottom + margin
  self.physics:queryBoundingBox(left, top, right, bottom, self.onFixture)
  if self.unseen == 0 then
    return
  end
  local found = native.linkWithin(self.world, self.found, left, top, right, bottom)
  for i = 1, #found do
    local fixture = self.fixtureOf[found[i]]
    if self.seenIn[fixture] ~= self.round and self.ownerOf[fixture] then
      self:inspect(fixture)
    end
  end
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
  self.ownerOf[fixture], self.count = rigid, self.count + 1
  native.linkAdd(self.world, obstacle, rigid.id, rigid.x, rigid.y, rigid.angle)
end

function Mirror:beginRound()
  self.round, self.unseen, self.meter = self.round + 1, self.count, love.physics.getMeter()
end

---Does what the visits have called for. The game's callbacks may run, and begin rounds of their own.
---@param step number? of time, if this ends one
function Mirror:endRound(step)
  local length, world = self.poseLength, self.world
  self.poseLength = 0
  if length > 0 or step then
    self.stretch = native.linkMove(world, self.poses, length, step)
  end
  if self.doomed[1] then
    self:destroyDoomed()
  end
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
  local zones, keptUp, watched = self.zones, self.keptUp, self.watched
  for i = 1, native.linkZones(self.world, zones, step), 4 do
    self:visitBox(zones[i], zones[i + 1], zones[i + 2], zones[i + 3])
  end
  for index = #keptUp, 1, -1 do
    local rigid = keptUp[index]
    self:visit(rigid)
    if not rigid.ties[1] then
      remove(keptUp, index).isKeptUp = false
    end
  end
  for index = #watched, 1, -1 do
    local fixture = watched[index]
    if self.seenIn[fixture] ~= self.round then
      self:inspect(fixture)
    end
    if not self.ownerOf[fixture] then
      self.isWatched[remove(watched, index)] = nil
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
function Mirror:checkWorldOf(body)
  if body:getWorld() ~= self.physics then
    check.raise("that is part of another love.physics World than the one that this world is linked to")
  end
end

---From now on its obstacle is kept up wherever it is, since the game may look at that.
---@param fixture any
function Mirror:watch(fixture)
  self:checkWorldOf(fixture:getBody())
  self:beginRound()
  self:inspect(fixture)
  self:endRound()
  if self.obstacleOf[fixture] and not self.isWatched[fixture] then
    self.isWatched[fixture], self.watched[#self.watched + 1] = true, fixture
  end
end

function Mirror:catchUpWithAll()
  self:beginRound()
  for id = 1, self.lastId do
    local rigid = self.rigids[id]
    for index = rigid and #rigid.fixtures or 0, 1, -1 do
      if rigid.fixtures[index] then
        self:inspect(rigid.fixtures[index])
      end
    end
    if rigid then
      self:visit(rigid)
    end
  end
  for _, body in ipairs(self.physics:getBodies()) do
    for _, fixture in ipairs(body:isActive() and body:getFixtures() or {}) do
      self:meet(fixture)
    end
  end
  self:endRound()
end

return Mirror
