-- Keeps an obstacle for each fixture. Following a body costs more than Box2D's step of it, so only those near a line
-- or a Body are followed. Any other is caught up with when something looks its way; see hooks.lua.
--
-- All changes are made in rounds, which visit some fixtures and bodies and then act on what they found. A survey is the
-- round that decides which bodies to follow. Its list stands for as long as the same fixtures are near.

local bulk = require "lariat.link.bulk"
local check = require "lariat.check"
local native = require "lariat.native"
local newObstacle = require "lariat.link.obstacles"

local pcall, remove = pcall, table.remove
local linkHasNews, linkMove, linkZones = native.linkHasNews, native.linkMove, native.linkZones

---The most that Box2D moves a body in a step, with a little to spare. More than that is a teleport.
local MAX_TRAVEL, MAX_TURN = 2.1, 1.6 -- m, radians
---Room round each zone, in metres, for a body and a line that fly at each other.
local MARGIN = 3

---What is kept for a love.physics Body, beside its record in C.
---@class lariat.link.Rigid
---@field id integer
---@field body any
---@field fixtures any[] those that have obstacles
---@field ties lariat.link.Tie[]
---@field round integer the last in which it was visited
---@field isKeptUp boolean?
---@field island integer? see island.lua

---@class lariat.link.Mirror
---@field link lariat.Link
---@field world lariat.World
---@field physics any
---@field bulk lariat.link.Bulk
---@field bodies table<integer, any> by id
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
---@field round integer
---@field visited integer[] the ids of this round, with `visitCount`
---@field visitCount integer
---@field followed integer[] those of the last survey, as far as the first nil
---@field hasUnfollowed boolean? whether there may be other rigids than those
---@field lastChecked integer the id
---@field outliers any[] the fixtures that the survey kept though they are in no zone
---@field tieBodies lariat.Body[] of the ties that it saw
---@field isStale boolean whether something that it went by has changed
---@field newcomers any[] fixtures of this round that have no obstacle yet
---@field doomed table[] obstacles and ties of this round that must go
---@field found any[] fixtures
---@field within lariat.Obstacle[]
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

---@param fixture any
---@return boolean whether it should have an obstacle
local function isSolid(fixture)
  return not isGone(fixture) and not fixture:isSensor() and fixture:getBody():isActive()
end

---@param link lariat.Link
local function setLimits(link)
  local meter = love.physics.getMeter()
  native.linkSetLimits(link, MARGIN * meter, MAX_TRAVEL * meter, MAX_TURN)
end

---@param link lariat.Link
---@param world lariat.World
---@param physics any
---@return lariat.link.Mirror
function Mirror.new(link, world, physics)
  setLimits(link)
  return setmetatable({
    link = link, world = world, physics = physics, bulk = getmetatable(physics).__bulk or bulk,
    rigids = {}, bodies = {}, rigidOf = {}, lastId = 0, freeIds = {},
    obstacleOf = {}, fixtureOf = setmetatable({}, { __mode = "k" }), ownerOf = {}, seenIn = {}, count = 0,
    tieOf = setmetatable({}, { __mode = "k" }), keptUp = {}, watched = {}, isWatched = {},
    round = 0, unseen = 0, visited = {}, visitCount = 0, newcomers = {}, doomed = {}, found = {}, within = {},
    followed = {}, lastChecked = 0, outliers = {}, tieBodies = {}, isStale = true, stretch = 0,
  }, Mirror)
end

---@param body any
---@return lariat.link.Rigid
function Mirror:rigidFor(body)
  local rigid = self.rigidOf[body]
  if not rigid then
    local x, y, angle = body:getTransform()
    local id = remove(self.freeIds) or self.lastId + 1
    self.lastId = math.max(self.lastId, id)
    native.linkBegin(self.link, id, x, y, angle)
    rigid = { id = id, body = body, fixtures = {}, ties = {}, round = 0 }
    self.rigids[id], self.bodies[id], self.rigidOf[body], self.hasUnfollowed = rigid, body, rigid, true
  end
  return rigid
end

---Call when it has gained a tie.
---@param rigid lariat.link.Rigid
function Mirror:keepUp(rigid)
  self.isStale = true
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
  self.count, self.isStale = self.count - 1, true
end

---@param rigid lariat.link.Rigid
function Mirror:forget(rigid)
  for _, tie in ipairs(rigid.ties) do
    self.doomed[#self.doomed + 1] = tie.body
  end
  for index = #rigid.fixtures, 1, -1 do
    self:dropFixture(rigid.fixtures[index])
  end
  rigid.ties, self.freeIds[#self.freeIds + 1], self.isStale = {}, rigid.id, true
  self.rigids[rigid.id], self.bodies[rigid.id], self.rigidOf[rigid.body] = nil, nil, nil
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

---Lists a body that is known to be alive, once in a round.
---@param rigid lariat.link.Rigid
function Mirror:list(rigid)
  if rigid.round ~= self.round then
    self.visitCount = self.visitCount + 1
    self.visited[self.visitCount], rigid.round = rigid.id, self.round
  end
end

---Notes what has become of a body.
---@param rigid lariat.link.Rigid
function Mirror:visit(rigid)
  if rigid.round == self.round or self.rigids[rigid.id] ~= rigid then
    return
  elseif isGone(rigid.body) then
    self:forget(rigid)
  else
    self:list(rigid)
  end
end

---Notes a fixture that is known to be solid.
---@param fixture any
function Mirror:meet(fixture)
  local rigid = self.ownerOf[fixture]
  if rigid and self.seenIn[fixture] == self.round then
    return
  elseif rigid and not self.obstacleOf[fixture].isDestroyed then
    self.seenIn[fixture], self.unseen = self.round, self.unseen - 1
  else
    if rigid then
      self:dropFixture(fixture)
    end
    rigid, self.newcomers[#self.newcomers + 1] = self:rigidFor(fixture:getBody()), fixture
  end
  self:list(rigid)
end

---Notes what has become of any fixture.
---@param fixture any
function Mirror:inspect(fixture)
  local rigid = self.ownerOf[fixture]
  if isSolid(fixture) then
    self:meet(fixture)
  elseif rigid then
    self:dropFixture(fixture)
    self:visit(rigid)
  end
end

---@param count integer of `found`
function Mirror:meetFound(count)
  for i = 1, count do
    self:meet(self.found[i])
  end
end

---Notes the fixtures whose obstacles are in the zones, and that this round has not met.
---@param inspect fun(self: lariat.link.Mirror, fixture: any)
function Mirror:inspectLeftBehind(inspect)
  local zone = 1
  while self.unseen > 0 and native.linkWithin(self.link, self.within, zone) do
    for _, obstacle in ipairs(self.within) do
      local fixture = self.fixtureOf[obstacle]
      if self.seenIn[fixture] ~= self.round and self.ownerOf[fixture] then
        inspect(self, fixture)
      end
    end
    zone = zone + 1
  end
end

---@param fixture any
function Mirror:addObstacle(fixture)
  local rigid, ignores = self.rigidOf[fixture:getBody()], {}
  for _, tie in ipairs(rigid.ties) do
    ignores[#ignores + 1] = tie.isInside and not tie.line.isDestroyed and tie.line or nil
  end
  local x, y, angle = native.linkGetShown(self.link, rigid.id)
  local obstacle = newObstacle(self.world, fixture:getShape(), x, y, { angle = angle, ignores = ignores })
  self.obstacleOf[fixture], self.fixtureOf[obstacle], rigid.fixtures[#rigid.fixtures + 1] = obstacle, fixture, fixture
  self.ownerOf[fixture], self.count = rigid, self.count + 1
  native.linkAdd(self.link, rigid.id, obstacle)
end

function Mirror:beginRound()
  self.round, self.unseen, self.visitCount = self.round + 1, self.count, 0
  setLimits(self.link)
end

---Reads the poses of the bodies that the round has visited.
---@return integer[] ids
function Mirror:readVisited()
  self.visited[self.visitCount + 1] = nil
  self.bulk.readPoses(self.link, self.bodies, self.visited)
  return self.visited
end

---Destroys and makes what a round has called for.
function Mirror:settle()
  self:destroyDoomed()
  while self.newcomers[1] and not native.linkHasEnded(self.link) do
    local fixture = remove(self.newcomers)
    if not (self.obstacleOf[fixture] or isGone(fixture)) and self.rigidOf[fixture:getBody()] then
      self:addObstacle(fixture)
    end
  end
end

---The game's callbacks may run, and begin rounds of their own.
function Mirror:endRound()
  self.stretch = linkMove(self.link, self:readVisited()) or self.stretch
  self:settle()
end

---@param fixture any
function Mirror:inspectOutlier(fixture)
  self:inspect(fixture)
  self.outliers[#self.outliers + 1] = self.ownerOf[fixture] and fixture or nil
end

---@return boolean
function Mirror:areOutliersSound()
  for _, fixture in ipairs(self.outliers) do
    if not isSolid(fixture) or self.obstacleOf[fixture].isDestroyed then
      return false
    end
  end
  return true
end

---@param list any[]
local function clear(list)
  for i = #list, 1, -1 do
    list[i] = nil
  end
end

---Looks at one body in turn, so that those which were destroyed far away go at last.
function Mirror:checkNext()
  self.lastChecked = self.lastChecked % self.lastId + 1
  local rigid = self.rigids[self.lastChecked]
  if rigid and isGone(rigid.body) then
    self:forget(rigid)
  end
end

---Follows the bodies that are in the zones or were left there, those with ties, and those that the game watches.
---@param foundCount integer
function Mirror:survey(foundCount)
  local keptUp, watched, tieBodies = self.keptUp, self.watched, self.tieBodies
  clear(self.outliers)
  clear(tieBodies)
  self:beginRound()
  self:meetFound(foundCount)
  self:inspectLeftBehind(self.inspectOutlier)
  for index = #keptUp, 1, -1 do
    local rigid = keptUp[index]
    self:visit(rigid)
    for _, tie in ipairs(rigid.ties) do
      tieBodies[#tieBodies + 1] = tie.body
    end
    if not rigid.ties[1] then
      remove(keptUp, index).isKeptUp = false
    end
  end
  for index = #watched, 1, -1 do
    local fixture = watched[index]
    if self.seenIn[fixture] ~= self.round then
      self:inspectOutlier(fixture)
    end
    if not self.ownerOf[fixture] then
      self.isWatched[remove(watched, index)] = nil
    end
  end
  self.hasUnfollowed = self.lastId - #self.freeIds > self.visitCount
  self.followed, self.visited = self:readVisited(), self.followed
  self.isStale = self.doomed[1] ~= nil or self.newcomers[1] ~= nil
end

---Ends a step.
---@return number stretch
---@return boolean hasLostTie
function Mirror:follow()
  local link, found, calls = self.link, self.found, self.bulk
  if self.hasUnfollowed then
    self:checkNext()
  end
  linkZones(link)
  local count = calls.findFixtures(link, self.physics, found)
  local needsSurvey = linkHasNews(link, found, count) or self.isStale
    or self.outliers[1] and not self:areOutliersSound() or not calls.readPoses(link, self.bodies, self.followed)
  if needsSurvey then
    self:survey(count)
  end
  local stretch, hasLostTie = linkMove(link, self.followed, self.tieBodies)
  self.stretch = stretch
  if needsSurvey then
    self:settle()
  end
  return stretch, hasLostTie
end

---Notes the fixtures that are in a box, and those that were.
---@param left number
---@param top number
---@param right number
---@param bottom number
function Mirror:catchUpIn(left, top, right, bottom)
  self:beginRound()
  linkZones(self.link, left, top, right, bottom)
  self:meetFound(self.bulk.findFixtures(self.link, self.physics, self.found))
  self:inspectLeftBehind(self.inspect)
  self:endRound()
end

---@param ids integer[] as far as the first nil
function Mirror:catchUpWithRigids(ids)
  self:beginRound()
  for _, id in ipairs(ids) do
    if self.rigids[id] then
      self:visit(self.rigids[id])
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
    self.isWatched[fixture], self.watched[#self.watched + 1], self.isStale = true, fixture, true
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
      if not fixture:isSensor() then
        self:meet(fixture)
      end
    end
  end
  self:endRound()
end

return Mirror
