-- A rope, a grip or a pin holds a rigid body by a tie: an immovable Body that rides on it.

local check = require "lariat.check"
local native = require "lariat.native"

local ties = {}

---A point that is less deep than this in a fixture is on its surface.
local SURFACE_DEPTH = 0.5 -- px
---More than the rounding of a point on an edge.
local NUDGE = 0.02 -- px

---@class lariat.link.Tie
---@field body lariat.Body
---@field line any the rope or chain that it was made for
---@field isInside boolean whether that line passes through the rigid body
---@field rigid lariat.link.Rigid
---@field x number in its frame
---@field y number

---@param fixtures any[]
---@param x number
---@param y number
---@return boolean
local function isCovered(fixtures, x, y)
  for _, fixture in ipairs(fixtures) do
    if fixture:testPoint(x, y) then
      return true
    end
  end
  return false
end

---@param fixtures any[]
---@param x number
---@param y number
---@return boolean
local function isInside(fixtures, x, y)
  for eighth = 1, 8 do
    local angle = eighth * math.pi / 4
    if not isCovered(fixtures, x + SURFACE_DEPTH * math.cos(angle), y + SURFACE_DEPTH * math.sin(angle)) then
      return false
    end
  end
  return true
end

---How deep a point is in a convex polygon, and the way out by the nearest edge.
---@param points number[]
---@param x number
---@param y number
---@return number depth, number outX, number outY
local function depthIn(points, x, y)
  local least, outX, outY = math.huge, 0, 0
  for i = 1, #points, 2 do
    local dx, dy = points[(i + 1) % #points + 1] - points[i], points[(i + 2) % #points + 1] - points[i + 1]
    local length = math.sqrt(dx * dx + dy * dy)
    local depth = (dx * (y - points[i + 1]) - dy * (x - points[i])) / length
    if depth < least then
      least, outX, outY = depth, dy / length, -dx / length
    end
  end
  return least, outX, outY
end

---A ray's hit on an obstacle that is inset lies inside the fixture, but is meant to be on its surface.
---@param obstacle lariat.Obstacle
---@param fixture any
---@param x number
---@param y number
---@return number x, number y
local function toSurface(obstacle, fixture, x, y)
  local shape, body, points = fixture:getShape(), fixture:getBody(), obstacle:getPoints()
  if obstacle.kind == "circle" then
    local dx, dy = x - points[1], y - points[2]
    local distance = math.sqrt(dx * dx + dy * dy)
    if distance > 0 and math.abs(distance - obstacle.radius) < NUDGE then
      return points[1] + dx * shape:getRadius() / distance, points[2] + dy * shape:getRadius() / distance
    end
  elseif obstacle.kind == "polygon" and math.abs((depthIn(points, x, y))) < NUDGE then
    local depth, outX, outY = depthIn({ body:getWorldPoints(shape:getPoints()) }, x, y)
    if depth > NUDGE then
      return x + depth * outX, y + depth * outY
    end
  end
  return x, y
end

---@param mirror lariat.link.Mirror
---@param tie lariat.link.Tie
---@param isIgnored boolean
local function passThrough(mirror, tie, isIgnored)
  for _, fixture in ipairs(tie.isInside and not tie.line.isDestroyed and tie.rigid.fixtures or {}) do
    local obstacle = mirror.obstacleOf[fixture]
    if not obstacle.isDestroyed then
      obstacle:ignore(tie.line, isIgnored)
    end
  end
end

---@param mirror lariat.link.Mirror
---@param tie lariat.link.Tie
local function add(mirror, tie)
  local rigid = tie.rigid
  native.linkAdd(mirror.link, rigid.id, tie.body, tie.x, tie.y)
  rigid.ties[#rigid.ties + 1], mirror.tieOf[tie.body] = tie, tie
  mirror:keepUp(rigid)
  passThrough(mirror, tie, true)
end

---@param mirror lariat.link.Mirror
---@param rigid lariat.link.Rigid
---@param x number
---@param y number
---@param reach number
---@return any[] fixtures those of the body that have obstacles, and may be within reach of the point
local function findFixtures(mirror, rigid, x, y, reach)
  local fixtures, isFound = {}, {}
  mirror:catchUpIn(x - reach, y - reach, x + reach, y + reach)
  mirror.physics:queryBoundingBox(x - reach, y - reach, x + reach, y + reach, function(fixture)
    if mirror.ownerOf[fixture] == rigid and not isFound[fixture] then
      fixtures[#fixtures + 1], isFound[fixture] = fixture, true
    end
    return true
  end)
  return fixtures
end

---@param mirror lariat.link.Mirror
---@param line any
---@param body any of love.physics
---@param x any by default its centre of mass
---@param y any
---@return lariat.Body tie which the core destroys in the first step that no line holds it
function ties.new(mirror, line, body, x, y)
  if body:isDestroyed() then
    check.raise("the love.physics Body has been destroyed")
  elseif x == nil and y == nil then
    x, y = body:getWorldCenter()
  end
  check.coordinate(x, "x")
  check.coordinate(y, "y")
  mirror:checkWorldOf(body)
  local rigid, ignores, hasLines = mirror:rigidFor(body), line.ignores, false
  mirror:catchUpWithRigids({ rigid.id })
  local fixtures = findFixtures(mirror, rigid, x, y, line.radius + 1)
  for _, fixture in ipairs(fixtures) do
    x, y = toSurface(mirror.obstacleOf[fixture], fixture, x, y)
  end
  local tie = { line = line, rigid = rigid, isInside = isInside(fixtures, x, y) }
  for _, fixture in ipairs(fixtures) do
    local obstacle = mirror.obstacleOf[fixture]
    local canMakeRoom = tie.isInside or obstacle.kind == "circle" or obstacle.kind == "polygon"
    ignores[#ignores + 1], hasLines = canMakeRoom and obstacle or nil, hasLines or not canMakeRoom
  end
  -- An edge cannot shrink from a tie, so the tie stands off it, on the line's side.
  if hasLines then
    local _, nearX, nearY = line:getNearest(x, y)
    local share = NUDGE / math.max(math.abs(nearX - x) + math.abs(nearY - y), NUDGE)
    x, y = x + share * (nearX - x), y + share * (nearY - y)
  end
  local options = { radius = line.radius, mass = math.huge, layer = line.layer, ignores = ignores }
  tie.body = native.hookMethod("World", "newBody")(mirror.world, x, y, options)
  tie.x, tie.y = body:getLocalPoint(hasLines and tie.body.x or x, hasLines and tie.body.y or y)
  native.showAs(tie.body, body)
  add(mirror, tie)
  return tie.body
end

---A line that has let go of a body wraps it again.
---@param mirror lariat.link.Mirror
function ties.dropDestroyed(mirror)
  local keptUp = mirror.keptUp
  mirror.isStale = true
  for i = 1, #keptUp do
    local list = keptUp[i].ties
    for index = #list, 1, -1 do
      if list[index] and list[index].body.isDestroyed then
        local tie, isStillInside = table.remove(list, index), false
        for _, other in ipairs(list) do
          isStillInside = isStillInside or other.line == tie.line and other.isInside
        end
        passThrough(mirror, tie, isStillInside)
      end
    end
  end
end

---A restore brings back old obstacles and ties, in old places. Box2D is not wound back, so they must follow it.
---@param mirror lariat.link.Mirror
function ties.recover(mirror)
  local revived = {}
  mirror.isRewound = false
  for obstacle, fixture in pairs(mirror.fixtureOf) do
    revived[#revived + 1] = mirror.obstacleOf[fixture] ~= obstacle and not obstacle.isDestroyed and obstacle or nil
  end
  for body in pairs(mirror.tieOf) do
    revived[#revived + 1] = not body.isDestroyed and body or nil
  end
  table.sort(revived, function(a, b)
    return a.id < b.id
  end)
  for _, rigid in pairs(mirror.rigids) do
    native.linkTeleport(mirror.link, rigid.id)
    rigid.ties = {}
  end
  mirror:catchUpWithAll()
  for _, object in ipairs(revived) do
    local tie = mirror.tieOf[object]
    if tie and mirror.rigids[tie.rigid.id] == tie.rigid then
      add(mirror, tie)
      native.linkTeleport(mirror.link, tie.rigid.id)
    else
      object:destroy()
    end
  end
  mirror:catchUpWithAll()
end

return ties
