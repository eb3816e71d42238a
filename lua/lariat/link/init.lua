-- Links a world to a love.physics World. This is only an adapter: it tells the core what Box2D has, and applies the
-- impulses that come back. binding/link.c calls these functions, each with the state that `new` returned.

local Island = require "lariat.link.island"
local Mirror = require "lariat.link.mirror"
local check = require "lariat.check"
local hooks = require "lariat.link.hooks"
local native = require "lariat.native"
local ties = require "lariat.link.ties"

local error, pcall, min = error, pcall, math.min

---A longer frame is cut short, as it is by world:update.
local LONGEST_FRAME = 0.25
---Of a step. Frames that add up to a step but for rounding must not leave it for the next.
local ROUNDING = 1e-6

---Less than this is left to the next step.
local ALLOWED_STRETCH = 0.35 -- px
local MAX_PROJECTIONS = 4
---A projection that takes up less than this has met a jam, and is not tried again until the stretch grows.
local LEAST_PROGRESS = 0.05 -- px

local adapter = {}

---@type table<lariat.link.Mirror, true>
local mirrors = setmetatable({}, { __mode = "k" })

---@class lariat.link.State
---@field object lariat.Link
---@field mirror lariat.link.Mirror
---@field island lariat.link.Island
---@field step number
---@field remainder number
---@field jammedAt number the stretch that projections could not take up
---@field isUpdating boolean?

---@param object lariat.Link
---@param world lariat.World
---@param physics any
---@return lariat.link.State
function adapter.new(object, world, physics)
  if not Mirror.isA(physics, "World") or physics:isDestroyed() then
    check.reject(physics, "physicsWorld", "a World from love.physics.newWorld")
  end
  hooks.install()
  local mirror = Mirror.new(world, physics)
  mirrors[mirror] = true
  local island = Island.new(mirror)
  return { object = object, step = object.step, mirror = mirror, island = island, remainder = 0, jammedAt = 0 }
end

---The game's callbacks may destroy anything.
---@param self lariat.link.State
---@return boolean
local function hasEnded(self)
  return self.object.isDestroyed or self.mirror.physics:isDestroyed()
end

---Takes up at once what Box2D's own corrections have stretched the ropes by, for as long as that helps.
---@param self lariat.link.State
---@param step number
local function project(self, step)
  local mirror = self.mirror
  for _ = 1, MAX_PROJECTIONS do
    local stretch = mirror.stretch
    if stretch <= self.jammedAt + ALLOWED_STRETCH or hasEnded(self) then
      return
    end
    self.island:learn(stretch)
    self.island:project(step)
    if not hasEnded(self) then
      mirror.physics:update(0)
    end
    self.jammedAt = stretch - mirror.stretch < LEAST_PROGRESS and mirror.stretch or 0
  end
end

---@param self lariat.link.State
---@param step number
local function takeSteps(self, step)
  local mirror, island = self.mirror, self.island
  while self.remainder >= step * (1 - ROUNDING) do
    self.remainder = self.remainder - step
    local onStep = self.object.onStep
    if onStep then
      onStep(step)
      if hasEnded(self) then
        return
      end
    end
    if mirror.isRewound then
      ties.recover(mirror)
    end
    island:pull(step)
    mirror.physics:update(step)
    if hasEnded(self) then
      return
    elseif island.isUnsettled then
      mirror.physics:update(0) -- finds the contacts that the step has made
    end
    mirror:follow(step)
    ties.dropDestroyed(mirror)
    self.jammedAt = min(self.jammedAt, mirror.stretch)
    if mirror.stretch > 0 then
      island:learn(mirror.stretch)
      project(self, step)
    end
    if self.remainder >= step * (1 - ROUNDING) and hasEnded(self) then
      return
    end
  end
end

---@param self lariat.link.State
---@param dt number
function adapter.update(self, dt)
  if self.isUpdating then
    check.raise("link:update cannot be called from a callback of its own")
  elseif Mirror.isGone(self.mirror.physics) then
    check.raise("link:update: its love.physics World has been destroyed; destroy the link too")
  end
  self.remainder, self.isUpdating = self.remainder + min(dt, LONGEST_FRAME), true
  local ok, problem = pcall(takeSteps, self, self.step)
  self.isUpdating = false
  if not ok then
    error(problem, 0)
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
  native.linkSolve(mirror.world, self.object.step, {}, 0, {}, 0, {}, 0, {}) -- gives the ropes back to the world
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
