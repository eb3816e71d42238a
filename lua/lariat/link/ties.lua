-- A rope, a grip or a pin holds a rigid body by a tie: an immovable Body that rides on it.

local check = require "lariat.check"
local native = require "lariat.native"

local ties = {}

---A point that is less deep than this in a fixture is on its surface.
local SURFACE_DEPTH = 0.5 -- px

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
  native.linkAdd(mirror.world, tie.body, rigid.id, rigid.x, rigid.y, rigid.angle, tie.x, tie.y)
  rigid.ties[#rigid.ties + 1], mirror.tieOf[tie.body] = tie, tie
  mirror:keepUp(rigid)
  passThrough(mirror, tie, true)
end

---@param mirror lariat.link.Mirror
---@param line any
---@param body any of love.physics
---@param x number? by default its centre of mass
---@param y number?
---@return lariat.Body tie which the core destroys in the first step that no line holds it
function ties.new(mirror, line, body, x, y)
  if body:isDestroyed() then
    check.raise("the love.physics Body has been destroyed")
  elseif x == nil and y == nil then
    x, y = body:getWorldCenter()
  end
  check.coordinate(x, "x")
  check.coordinate(y, "y")
  local rigid, ignores = mirror:catchUpWith(body), line.ignores
  for _, fixture in ipairs(rigid.fixtures) do
    ignores[#ignores + 1] = mirror.obstacleOf[fixture]
  end
  local tie = { line = line, rigid = rigid, isInside = not rigid.fixtures[1] or isInside(rigid.fixtures, x, y) }
  local options = { radius = line.radius, mass = math.huge, layer = line.layer, ignores = ignores }
  tie.body = native.hookMethod("World", "newBody")(mirror.world, x, y, options)
  tie.x, tie.y = body:getLocalPoint(x, y)
  native.showAs(tie.body, body)
  add(mirror, tie)
  return tie.body
end

---A line that has let go of a body wraps it again.
---@param mirror lariat.link.Mirror
function ties.dropDestroyed(mirror)
  local keptUp = mirror.keptUp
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
    rigid.isTeleported, rigid.ties = true, {}
  end
  mirror:catchUpWithAll()
  for _, object in ipairs(revived) do
    local tie = mirror.tieOf[object]
    if tie and mirror.rigids[tie.rigid.id] == tie.rigid then
      add(mirror, tie)
      tie.rigid.isTeleported = true
    else
      object:destroy()
    end
  end
  mirror:catchUpWithAll()
end

return ties
