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
---@field isHeld fun(): boolean whether the line still has it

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
---@param rigid lariat.link.Rigid
---@param object any
---@param isIgnored boolean
local function ignoreAll(mirror, rigid, object, isIgnored)
  for _, fixture in ipairs(rigid.fixtures) do
    mirror.obstacleOf[fixture]:ignore(object, isIgnored)
  end
end

---@param mirror lariat.link.Mirror
---@param line any
---@param body any of love.physics
---@param x number? by default its centre of mass
---@param y number?
---@return lariat.link.Tie tie to be given its `isHeld`
function ties.new(mirror, line, body, x, y)
  if body:isDestroyed() then
    check.raise("the love.physics Body has been destroyed")
  elseif x == nil and y == nil then
    x, y = body:getWorldCenter()
  end
  check.coordinate(x, "x")
  check.coordinate(y, "y")
  local rigid, ignores = mirror:catchUpWith(body), {}
  for i, fixture in ipairs(rigid.fixtures) do
    ignores[i] = mirror.obstacleOf[fixture]
  end
  local options = { radius = line.radius, mass = math.huge, layer = line.layer, ignores = ignores }
  for _, ignored in ipairs(line.ignores) do
    ignores[#ignores + 1] = ignored
  end
  local tie = { line = line, isInside = not rigid.fixtures[1] or isInside(rigid.fixtures, x, y) }
  tie.body = native.hookMethod("World", "newBody")(mirror.world, x, y, options)
  native.showAs(tie.body, body)
  native.linkAdd(mirror.world, tie.body, rigid.id, rigid.x, rigid.y, rigid.angle)
  if tie.isInside then
    ignoreAll(mirror, rigid, line, true)
  end
  for i = 1, tie.isInside and 0 or #rigid.fixtures do
    tie.body:ignore(ignores[i], false)
  end
  rigid.ties[#rigid.ties + 1] = tie
  mirror:keepUp(rigid)
  return tie
end

---A rope that is cut leaves chains, which are pinned where it was tied.
---@param mirror lariat.link.Mirror
---@param tie lariat.link.Tie
---@return boolean
local function isInUse(mirror, tie)
  if tie.body.isDestroyed then
    return false
  elseif not tie.line.isDestroyed then
    return tie.isHeld()
  end
  for _, chain in ipairs(mirror.world:getChains()) do
    local x, y = chain:nearest(tie.body.x, tie.body.y)
    if math.abs(x - tie.body.x) + math.abs(y - tie.body.y) < 1 then
      tie.line, tie.isHeld = chain, function()
        return true
      end
      return true
    end
  end
  return false
end

---@param mirror lariat.link.Mirror
---@param rigid lariat.link.Rigid
---@param index integer
local function drop(mirror, rigid, index)
  local tie = table.remove(rigid.ties, index)
  local isStillInside = false
  for _, other in ipairs(rigid.ties) do
    isStillInside = isStillInside or other.line == tie.line and other.isInside
  end
  tie.body:destroy()
  if tie.isInside and not (isStillInside or tie.line.isDestroyed) then
    ignoreAll(mirror, rigid, tie.line, false)
  end
end

---@param mirror lariat.link.Mirror
function ties.dropUnused(mirror)
  for _, rigid in ipairs(mirror.keptUp) do
    for index = #rigid.ties, 1, -1 do
      if rigid.ties[index] and not isInUse(mirror, rigid.ties[index]) then
        drop(mirror, rigid, index)
      end
    end
  end
end

return ties
