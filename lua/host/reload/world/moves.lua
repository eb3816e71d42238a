-- Takes the obstacles, bodies and ropes of one running world to where an edit has put them.
--
-- Things that the edit moves by the same offset are a set-up, and keep their places relative to each other. Otherwise
-- an obstacle is swept, so that ropes stay round it, and the bodies that it only passed are put back.

local coordinates = require "host.reload.world.coordinates"
local grips = require "host.reload.world.grips"
local ropes = require "host.reload.world.ropes"

local coincide = coordinates.coincide

---An object of the running game, as the old code and the new code build it.
---@class reload.Change
---@field live any
---@field old reload.Recipe
---@field new reload.Recipe
---@field isRethreaded boolean? whether the calls that move its ends were edited
---@field offset string? how far the edit moves it, if it moves it whole; equal text for equal offsets
---@field dx number
---@field dy number

---@param change reload.Change
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
local function setOffset(change, x1, y1, x2, y2)
  change.dx, change.dy = x2 - x1, y2 - y1
  if not coincide(x1, y1, x2, y2) then
    change.offset = ("%d %d"):format(math.floor(change.dx * 1024 + 0.5), math.floor(change.dy * 1024 + 0.5))
  end
end

---@param change reload.Change
local function measureOffset(change)
  local old, new = change.old.object, change.new.object
  if change.new.class == "Obstacle" then
    setOffset(change, old.x, old.y, new.x, new.y)
    return
  end
  local from, to = change.old.arguments, change.new.arguments
  setOffset(change, from[1], from[2], to[1], to[2])
  local isRope = change.new.class ~= "Body"
  if isRope and not coincide(old.handX + change.dx, old.handY + change.dy, new.handX, new.handY) then
    change.offset = nil
  end
end

---Whether all that the rope touches moves with it. A loose rope of no length has only its anchor to move.
---@param change reload.Change
---@param changeOf table<any, reload.Change>
---@return boolean
local function movesWhole(change, changeOf)
  local touched = ropes.getTouched(change.live)
  for object in pairs(touched) do
    if not changeOf[object] or changeOf[object].offset ~= change.offset then
      return false
    end
  end
  return change.offset ~= nil and (next(touched) ~= nil or change.new.object.tautLength > 0)
end

---@param old number
---@param new number
---@param live number
---@return number
local function merged(old, new, live)
  return old ~= new and new or live
end

---@param change reload.Change
---@return number x, number y, number angle where the obstacle is to be
local function targetOf(change)
  local old, new, live = change.old.object, change.new.object, change.live
  return merged(old.x, new.x, live.x), merged(old.y, new.y, live.y), merged(old.angle, new.angle, live.angle)
end

---Gives the obstacle its new shape, with its pivot at that point, and disturbs only what it covers there.
---@param change reload.Change
---@param x number
---@param y number
local function setShapeAt(change, x, y)
  -- The dry run may have moved its obstacle since it shaped it, so a copy tells where the shape puts the pivot.
  local recipe, world = change.new, require("lariat").newWorld()
  local copy = recipe.call.original(world, table.unpack(recipe.shape))
  change.live:setShape(table.unpack(coordinates.shift(recipe, x - copy.x, y - copy.y)))
  world:destroy()
end

---@param change reload.Change
---@param isSwept boolean
local function placeObstacle(change, isSwept)
  local live, old, new, x, y, angle = change.live, change.old, change.new, targetOf(change)
  if not isSwept and live.kind ~= "tiles" then
    setShapeAt(change, x, y)
  elseif not coordinates.areCongruent(old, new) then
    -- It is resized where it stands. A pivot that only follows the new size is no move.
    local isPlacedByArguments = type(new.shape[1]) == "number" and live.kind ~= "capsule"
    local dx = isPlacedByArguments and new.object.x - old.object.x - (new.shape[1] - old.shape[1]) or nil
    local dy = isPlacedByArguments and new.object.y - old.object.y - (new.shape[2] - old.shape[2]) or nil
    setShapeAt(change, dx and live.x + dx or x, dy and live.y + dy or y)
  end
  if x ~= live.x or y ~= live.y or angle ~= live.angle then
    live:moveTo(x, y, angle)
  end
end

---@param body lariat.Body
---@param x number
---@param y number
---@param isTied boolean whether ropes end on it, whose wraps a sweep keeps
local function placeBody(body, x, y, isTied)
  if isTied then
    body:moveTo(x, y)
  end
  if not isTied or math.abs(body.x - x) + math.abs(body.y - y) > body.radius then
    local vx, vy = body.vx, body.vy
    body:reset(x, y)
    body.vx, body.vy = vx, vy
  end
end

---@class reload.Mover
---@field world lariat.World
---@field transaction reload.Transaction
---@field touched table<any, true> what the ropes wrap or are attached to, once those that move whole are taken up
---@field places table<lariat.Body, number[]> where the bodies were
local Mover = {}
Mover.__index = Mover

---@return lariat.Body[] bodies those that were pushed, though no solid now covers the place where they were
function Mover:findPassedBodies()
  local passed = {}
  for _, body in ipairs(self.world:getBodies()) do
    local x, y = table.unpack(self.places[body])
    if not coincide(x, y, body.x, body.y) then
      local probe = self.world:newSolver(x, y, { radius = body.radius })
      passed[#passed + 1] = coincide(x, y, probe.handX, probe.handY) and body or nil
      probe:destroy()
    end
  end
  return passed
end

---@return boolean whether the sweeps have pushed a tied body or caught its rope, neither of which can be put back
function Mover:hasDisturbedLoads()
  for _, body in ipairs(self:findPassedBodies()) do
    if self.touched[body] then
      return true
    end
  end
  for _, rope in ipairs(self.world:getRopes()) do
    for object in pairs((rope.handAttachment or rope.anchorAttachment) and ropes.getTouched(rope) or {}) do
      if not self.touched[object] then
        return true
      end
    end
  end
  return false
end

---@param changes reload.Change[]
function Mover:placeObstacles(changes)
  local function placeAll(sweepsAll)
    for _, change in ipairs(changes) do
      placeObstacle(change, sweepsAll or self.touched[change.live] or false)
    end
    return not self:hasDisturbedLoads()
  end
  if not self.transaction:try(self.world, function() return placeAll(true) end) then
    placeAll(false)
  end
  for _, body in ipairs(self:findPassedBodies()) do
    placeBody(body, self.places[body][1], self.places[body][2], self.touched[body])
  end
end

---@param change reload.Change
---@param isInSetUp boolean
function Mover:moveBody(change, isInSetUp)
  local x, y = table.unpack(self.places[change.live])
  local from, to = change.old.arguments, change.new.arguments
  if isInSetUp then
    x, y = x + change.dx, y + change.dy
  else
    x, y = merged(from[1], to[1], x), merged(from[2], to[2], y)
  end
  placeBody(change.live, x, y, self.touched[change.live])
end

---@param change reload.Change
local function moveEnds(change)
  local old, new, live = change.old.object, change.new.object, change.live
  local x, y = merged(old.anchorX, new.anchorX, live.anchorX), merged(old.anchorY, new.anchorY, live.anchorY)
  if not coincide(x, y, live.anchorX, live.anchorY) then
    ropes.moveAnchor(live, x, y)
  end
  local isHandPlaced = change.isRethreaded and not select(2, ropes.getAttachments(new))
  if isHandPlaced and not select(2, ropes.getAttachments(live)) then
    live:moveHand(merged(old.handX, new.handX, live.handX), merged(old.handY, new.handY, live.handY))
  end
end

---@param world lariat.World
---@param changes reload.Change[] to objects of that world whose places or shapes were edited
---@param transaction reload.Transaction
---@return table<any, true> carried the ropes and bodies that moved as part of a set-up
return function(world, changes, transaction)
  local self = setmetatable({ world = world, transaction = transaction, touched = {}, places = {} }, Mover)
  local byClass, changeOf, isSetUp = { Obstacle = {}, Body = {}, Rope = {} }, {}, {}
  byClass.Solver = byClass.Rope
  for _, change in ipairs(changes) do
    measureOffset(change)
    table.insert(byClass[change.new.class], change)
    changeOf[change.live] = change
    isSetUp[change.new.class ~= "Body" and change.offset or ""] = true
  end
  for _, body in ipairs(world:getBodies()) do
    self.places[body] = { body.x, body.y }
  end

  local carried, layers = {}, {}
  for _, change in ipairs(byClass.Rope) do
    if movesWhole(change, changeOf) then
      carried[change.live], transaction.muted[change.live] = true, true
      layers[#layers + 1] = ropes.carry(change.live, change.dx, change.dy, transaction.successors)
    end
  end
  for _, rope in ipairs(ropes.of(world)) do
    for object in pairs(ropes.getTouched(rope)) do
      self.touched[object] = true
    end
  end

  local holds = {}
  self:placeObstacles(byClass.Obstacle)
  for _, change in ipairs(byClass.Body) do
    for _, hold in ipairs(grips.release(change.live)) do
      holds[#holds + 1] = hold
    end
    carried[change.live] = isSetUp[change.offset]
    self:moveBody(change, carried[change.live])
  end
  for _, change in ipairs(byClass.Rope) do
    if not carried[change.live] then
      moveEnds(change)
    end
  end
  for _, lay in ipairs(layers) do
    lay()
  end
  for _, hold in ipairs(holds) do
    grips.retake(hold, nil, transaction.successors)
  end
  return carried
end
