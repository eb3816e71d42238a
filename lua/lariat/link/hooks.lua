-- What the methods of a linked world do first. Those that look at the solids have the mirror catch up where they will
-- look, and those that take a Body are given a tie in place of a love.physics Body.

local Mirror = require "lariat.link.mirror"
local native = require "lariat.native"
local ties = require "lariat.link.ties"

local max, min, select, type = math.max, math.min, select, type

local hooks = {}

local nodes = {}

---@param mirror lariat.link.Mirror
---@return boolean
local function canLook(mirror)
  if Mirror.isGone(mirror.physics) then
    return false
  elseif mirror.isRewound then
    ties.recover(mirror)
  end
  return true
end

---@param value any
---@return boolean
local function isCoordinate(value)
  return type(value) == "number" and value >= -1e9 and value <= 1e9
end

---Catches up in the box round an object and some points. The method itself reports bad arguments.
---@param mirror lariat.link.Mirror
---@param object any
---@param ... any x and y by turns
local function lookAround(mirror, object, ...)
  local class, count = getmetatable(object), 0
  if class == "lariat.Rope" or class == "lariat.Solver" then
    count = #object:getNodes(nodes)
  elseif class == "lariat.Body" then
    count, nodes[1], nodes[2] = 2, object.x, object.y
  end
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if not isCoordinate(value) then
      break
    end
    count, nodes[count + 1] = count + 1, value
  end
  local left, top, right, bottom = nodes[1], nodes[2], nodes[1], nodes[2]
  for i = 3, count - 1, 2 do
    left, right = min(left, nodes[i]), max(right, nodes[i])
    top, bottom = min(top, nodes[i + 1]), max(bottom, nodes[i + 1])
  end
  if count >= 2 and canLook(mirror) then
    mirror:catchUpIn(left, top, right, bottom)
  end
end

---@param link lariat.link.State
---@param object any
---@param ... any
local function look(link, object, ...)
  lookAround(link.mirror, object, ...)
end

---@param link lariat.link.State
---@param world lariat.World
---@param x any
---@param y any
---@param radius any
local function lookInCircle(link, world, x, y, radius)
  if type(x) == "number" and type(y) == "number" and type(radius) == "number" then
    look(link, world, x - radius, y - radius, x + radius, y + radius)
  end
end

---@param link lariat.link.State
---@param world lariat.World
---@param x any
---@param y any
---@param width any
---@param height any
local function lookInRectangle(link, world, x, y, width, height)
  if type(x) == "number" and type(y) == "number" and type(width) == "number" and type(height) == "number" then
    look(link, world, x, y, x + width, y + height)
  end
end

---@param link lariat.link.State
local function lookEverywhere(link)
  if canLook(link.mirror) then
    link.mirror:catchUpWithAll()
  end
end

---@param link lariat.link.State
---@param line any
---@param body any
---@param x any
---@param y any
---@return lariat.Body
local function newTie(link, line, body, x, y)
  canLook(link.mirror)
  local tie = ties.new(link.mirror, line, body, x, y)
  lookAround(link.mirror, line, tie.x, tie.y)
  return tie
end

---@param link lariat.link.State
---@param rope lariat.Rope
---@param target any
---@param x any
---@param y any
---@return lariat.Body?
local function attach(link, rope, target, x, y)
  if Mirror.isA(target, "Body") then
    return newTie(link, rope, target, x, y)
  elseif getmetatable(target) == "lariat.Body" and not target.isDestroyed then
    look(link, rope, target.x, target.y)
  end
end

---@param link lariat.link.State
---@param line any
---@param body any
---@param options any
---@return lariat.Body?, table?
local function grip(link, line, body, options)
  if Mirror.isA(body, "Body") and (options == nil or type(options) == "table") then
    local rest = {}
    for name, value in pairs(options or {}) do
      rest[name] = value
    end
    rest.x, rest.y = nil, nil
    return newTie(link, line, body, options and options.x, options and options.y), rest
  end
end

---@param link lariat.link.State
---@param chain lariat.Chain
---@param bead any
---@param body any
---@return any, lariat.Body?
local function pin(link, chain, bead, body, x, y)
  if Mirror.isA(body, "Body") then
    return bead, newTie(link, chain, body, x, y)
  end
end

---@param link lariat.link.State
---@param body any what an end is attached to
---@param dx number
---@param dy number
local function shift(link, body, dx, dy)
  if Mirror.isA(body, "Body") and not body:isDestroyed() then
    body:setPosition(body:getX() + dx, body:getY() + dy)
    body:setLinearVelocity(0, 0)
    body:setAngularVelocity(0)
    body:setAwake(true)
    local id = link.mirror:rigidFor(body).id
    native.linkTeleport(link.object, id)
    link.mirror:catchUpWithRigids({ id })
  end
end

---A physics body on an end goes with it, as one of the world's own does.
---@param link lariat.link.State
---@param rope lariat.Rope
---@param ... any
local function reset(link, rope, ...)
  look(link, rope, ...)
  local anchorX, anchorY, handX, handY = ...
  if isCoordinate(anchorX) and isCoordinate(anchorY) and isCoordinate(handX) and isCoordinate(handY) then
    local limit = rope.maxLength
    shift(link, rope.anchorAttachment, anchorX - rope.anchorX, anchorY - rope.anchorY)
    shift(link, rope.handAttachment, handX - rope.handX, handY - rope.handY)
    rope.maxLength = limit
  end
end

---@param link lariat.link.State
local function restore(link)
  link.mirror.isRewound = true
end

local PATHS = { moveAnchor = look, moveHand = look, peek = look, reset = look, untangle = lookEverywhere }
local HOOKS = {
  { "World", {
    newBody = look, newChain = look, newRope = look, newSolver = look, rayCast = look,
    queryCircle = lookInCircle, queryRectangle = lookInRectangle, getObstacles = lookEverywhere, restore = restore,
  } },
  { "Solver", PATHS },
  { "Rope", PATHS },
  { "Rope", { attachAnchor = attach, attachHand = attach, newGrip = grip, reset = reset } },
  { "Chain", { newGrip = grip, pin = pin } },
  { "Body", { moveTo = look, reset = look } },
}

---A program that links no world pays nothing.
function hooks.install()
  for _, entry in ipairs(HOOKS) do
    for name, hook in pairs(entry[2]) do
      native.hookMethod(entry[1], name, hook)
    end
  end
  HOOKS = {}
end

return hooks
