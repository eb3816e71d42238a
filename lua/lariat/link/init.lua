-- Links a world to a love.physics World. This is only an adapter: it tells the core what Box2D has, and applies the
-- impulses that come back. binding/link.c calls these functions, each with the state that `new` returned.

local Island = require "lariat.link.island"
local Mirror = require "lariat.link.mirror"
local check = require "lariat.check"
local hooks = require "lariat.link.hooks"
local native = require "lariat.native"
local ties = require "lariat.link.ties"

local linkHasEnded = native.linkHasEnded

---Less than this is left to the next step.
local ALLOWED_STRETCH = 0.35 -- px
local MAX_PROJECTIONS = 16 -- a ragdoll's whipped hand can be 40 px out
---This many projections that take up less than that have met a jam, and none is tried again until the stretch grows.
local JAM_MISSES, LEAST_PROGRESS = 3, 0.05 -- px

local adapter = {}

---Each is its own value: a weak key alone would stay while its worlds are being finalized.
---@type table<lariat.link.Mirror, lariat.link.Mirror>
local mirrors = setmetatable({}, { __mode = "kv" })

---@class lariat.link.State
---@field object lariat.Link
---@field mirror lariat.link.Mirror
---@field island lariat.link.Island
---@field step number
---@field jammedAt number the stretch that projections could not take up

---@param object lariat.Link
---@param world lariat.World
---@param physics any
---@return lariat.link.State
function adapter.new(object, world, physics)
  if not Mirror.isA(physics, "World") or physics:isDestroyed() then
    check.reject(physics, "physicsWorld", "a World from love.physics.newWorld")
  end
  hooks.install()
  local mirror = Mirror.new(object, world, physics)
  mirrors[mirror] = mirror
  local island = Island.new(mirror, object.step)
  return { object = object, step = object.step, mirror = mirror, island = island, jammedAt = 0 }
end

---The game's callbacks may destroy anything.
---@param self lariat.link.State
---@return boolean
local function hasEnded(self)
  return linkHasEnded(self.object) or self.mirror.physics:isDestroyed()
end

---Takes up at once what Box2D's own corrections have stretched the ropes by, for as long as that helps.
---@param self lariat.link.State
local function project(self)
  local mirror, misses = self.mirror, 0
  for _ = 1, MAX_PROJECTIONS do
    local stretch = mirror.stretch
    if stretch <= self.jammedAt + ALLOWED_STRETCH or hasEnded(self) then
      return
    end
    self.island:project()
    if not hasEnded(self) then
      mirror.bulk.update(mirror.physics, 0, 0)
    end
    misses = misses + (stretch - mirror.stretch < LEAST_PROGRESS and 1 or 0)
    self.jammedAt = misses >= JAM_MISSES and mirror.stretch or 0
  end
end

---@param self lariat.link.State
---@param onStep fun(step: number)?
---@return boolean? isOrphan whether the physics World had been destroyed
function adapter.step(self, onStep)
  local mirror, island, physics = self.mirror, self.island, self.mirror.physics
  if physics:isDestroyed() then
    return true
  elseif onStep then
    onStep(self.step)
    if hasEnded(self) then
      return
    end
  end
  if mirror.isRewound then
    ties.recover(mirror)
  end
  local update, iterations, hasNeighbours = mirror.bulk.update, island:pull()
  -- The second update finds the contacts that the step has made.
  if not update(physics, self.step, iterations) or hasNeighbours and island.isUnsettled and not update(physics, 0, 0)
    or linkHasEnded(self.object) then
    return
  end
  local stretch, hasLostTie = mirror:follow()
  if hasLostTie then
    ties.dropDestroyed(mirror)
  end
  if hasNeighbours then
    island:learn(stretch)
  end
  local jammedAt = self.jammedAt
  if stretch < jammedAt then
    self.jammedAt = stretch
  elseif stretch > jammedAt + ALLOWED_STRETCH then
    project(self)
  end
end

---@param self lariat.link.State
---@param fixture any
---@return lariat.Obstacle?
function adapter.getObstacle(self, fixture)
  if not Mirror.isA(fixture, "Fixture") then
    check.reject(fixture, "fixture", "a love.physics Fixture")
  elseif fixture:isDestroyed() then
    return nil
  end
  self.mirror:watch(fixture)
  return self.mirror.obstacleOf[fixture]
end

---@param self lariat.link.State
---@param obstacle any
---@return any fixture
function adapter.getFixture(self, obstacle)
  if getmetatable(obstacle) ~= "lariat.Obstacle" then
    check.reject(obstacle, "obstacle", "an Obstacle")
  end
  return self.mirror.fixtureOf[obstacle]
end

---@param self lariat.link.State
function adapter.destroy(self)
  local mirror = self.mirror
  mirrors[mirror] = nil
  for id = 1, mirror.lastId do
    if mirror.rigids[id] then
      mirror:drop(mirror.rigids[id])
    end
  end
  native.linkSolve(self.object, {}) -- gives the ropes back to the world
end

---For hot reload, which is about to put new fixtures wherever the ones that it has destroyed are held.
function native.catchUpLinks()
  for mirror in pairs(mirrors) do
    if not (mirror.world.isDestroyed or Mirror.isGone(mirror.physics)) then
      mirror:catchUpWithAll()
    end
  end
end

native.useLinkAdapter(adapter)
