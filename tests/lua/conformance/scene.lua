-- A world in the engine beside its plain-geometry twin. Every move is made in both, then certified.
local certify = require "tests.lua.conformance.certify"
local lariat = require "lariat"
local route = require "tests.lua.conformance.route"
local shapes = require "tests.lua.conformance.shapes"

local Scene = {}
Scene.__index = Scene

Scene.WIDTH, Scene.HEIGHT = 1280, 720

local expect, random = certify.expect, math.random

function Scene.between(low, high) return low + (high - low) * random() end

local function addObstacle(world, shape)
  local p = shape.points
  if shape.kind == "circle" then return world:newCircle(p[1], p[2], shape.radius) end
  if shape.kind == "capsule" then return world:newCapsule(p[1], p[2], p[3], p[4], shape.radius) end
  if shape.kind == "boundary" then return world:newBoundary(shape.given or p) end
  return world:newPolygon(shape.given or p)
end

-- Options: radius, handRadius, maxLength, anchor {x, y}, rope (a Rope, not a bare Solver), gravity,
-- lattice (waypoints snap to it), scale and origin (where the shapes' 1280 x 720 area lies), grazing (moves may
-- touch solids), plugs (shapes of the twin alone, which close the seams between solids that touch).
function Scene.new(list, options)
  local self = setmetatable(options or {}, Scene)
  self.shapes, self.shapeOf, self.word, self.moves = list, {}, {}, 0
  self.radius, self.scale, self.origin = self.radius or 0, self.scale or 1, self.origin or 0
  self.tolerance = 1e-6 * self.scale + 1e-12 * self.origin
  self.world = lariat.newWorld(0, self.gravity or 0)
  for id, shape in ipairs(list) do
    shape.id, shape.obstacle = id, addObstacle(self.world, shape)
    self.shapeOf[shape.obstacle] = shape
  end
  self.solids = self.plugs and table.move(list, 1, #list, #self.plugs + 1, self.plugs) or list
  self.anchor = self.anchor or self:freePoint()
  self.hand = { x = self.anchor.x, y = self.anchor.y }
  local create = self.rope and self.world.newRope or self.world.newSolver
  self.solver = create(self.world, self.anchor.x, self.anchor.y,
    { radius = self.radius, handRadius = self.handRadius, maxLength = self.maxLength })
  return self
end

function Scene:handSize() return self.handRadius or self.radius end

function Scene:isClear(from, to)
  local margin = self:handSize() + (self.grazing and -self.tolerance / 1000 or 0.01 * self.scale)
  return not shapes.blocker(self.solids, from.x, from.y, to.x, to.y, margin)
end

function Scene:snap(x, y)
  local cell = self.lattice
  if cell then return { x = (x // cell) * cell, y = (y // cell) * cell } end
  return { x = x, y = y }
end

function Scene:freePoint()
  while true do
    local x, y = random() * Scene.WIDTH, random() * Scene.HEIGHT
    local point = self:snap(self.origin + x * self.scale, self.origin + y * self.scale)
    if self:isClear(point, point) then return point end
  end
end

-- The lattice point most like `to` that shares a row, a column or a diagonal with `from`.
function Scene:alongLattice(from, to)
  local dx, dy = to.x - from.x, to.y - from.y
  local way = math.floor(math.atan(dy, dx) / (math.pi / 4) + 0.5) * math.pi / 4
  local reach = math.floor(math.max(math.abs(dx), math.abs(dy)) / self.lattice + 0.5) * self.lattice
  return {
    x = from.x + reach * math.floor(math.cos(way) + 0.5),
    y = from.y + reach * math.floor(math.sin(way) + 0.5),
  }
end

-- Waypoints with a clear straight way between them. They keep turning about a solid, so the rope winds.
function Scene:wander(start, count)
  local points, pivot, way = { start }, nil, 1
  for _ = 1, count * 60 do
    if #points > count then break end
    local from = points[#points]
    if not pivot or random() < 0.08 then pivot, way = self.shapes[random(#self.shapes)], random(2) * 2 - 3 end
    local angle = math.atan(from.y - pivot.y, from.x - pivot.x) + way * Scene.between(0.1, 1.6)
    local reach = Scene.between(20, 260) * self.scale
    local to = self:snap(pivot.x + reach * math.cos(angle), pivot.y + reach * math.sin(angle))
    if random() < 0.2 then
      to = self:snap(from.x + Scene.between(-90, 90) * self.scale, from.y + Scene.between(-90, 90) * self.scale)
    end
    if self.grazing and random() < 0.6 then to = self:alongLattice(from, to) end
    if self:isClear(from, to) then points[#points + 1] = to end
  end
  return points
end

function Scene:check()
  self.moves = self.moves + 1
  if self.rope then self.world:update(1 / 60) end
  certify.taut(self, self.solver)
  if self.maxLength then
    expect(self.solver.tautLength <= self.maxLength + self.tolerance,
      "leash overrun: %.9f", self.solver.tautLength)
  end
  if self.rope then
    self.longest = math.max(self.longest or 0, self.solver.tautLength)
    expect(self.solver.deployed >= self.longest - self.tolerance,
      "deployed fell to %g from %g", self.solver.deployed, self.longest)
    self.drawnLength = certify.stroke(self, self.solver)
  end
end

-- Aims the hand at a point. Where solids or the leash may deflect it, keep the move short: the twin
-- takes the straight way to where the hand ended.
function Scene:aimHand(x, y)
  x, y = self.solver:moveHand(x, y)
  route.extend(self.word, self.shapes, self.hand.x, self.hand.y, x, y)
  self.hand = { x = x, y = y }
  self:check()
end

function Scene:moveHand(x, y)
  self:aimHand(x, y)
  expect(math.abs(self.hand.x - x) + math.abs(self.hand.y - y) <= self.tolerance,
    "hand stopped at (%g, %g) on a clear way to (%g, %g)", self.hand.x, self.hand.y, x, y)
end

function Scene:moveAnchor(x, y)
  self.solver:moveAnchor(x, y)
  self.word = route.afterAnchorMove(self.word, self.shapes, self.anchor.x, self.anchor.y, x, y)
  self.anchor = { x = x, y = y }
  self:check()
end

function Scene:moveShape(shape, dx, dy, turn)
  local fromX, fromY = shape.coreX, shape.coreY
  shapes.move(shape, dx, dy, turn)
  shape.obstacle:moveTo(shape.x, shape.y, shape.angle)
  self.word = route.afterShapeMove(self.word, self.shapes, shape, fromX, fromY, self.anchor, self.hand)
  self:check()
end

function Scene:removeShape(index)
  local shape = table.remove(self.shapes, index)
  self.shapeOf[shape.obstacle] = nil
  shape.obstacle:destroy()
  self.word = route.afterRemoval(self.word, shape)
  self:check()
end

-- Calls `move` along the waypoints, in steps of at most `step`.
function Scene:follow(points, step, move)
  move = move or self.moveHand
  for i = 2, #points do
    local from, to = points[i - 1], points[i]
    local count = math.max(1, math.ceil(math.sqrt((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2) / (step * self.scale)))
    for k = 1, count - 1 do move(self, from.x + (to.x - from.x) * k / count, from.y + (to.y - from.y) * k / count) end
    move(self, to.x, to.y)
  end
end

-- Walks the waypoints out and back, at different speeds. The rope must end with no length.
function Scene:outAndBack(points, stepOut, stepBack)
  local back = {}
  for i = #points, 1, -1 do back[#back + 1] = points[i] end
  self:follow(points, stepOut)
  self:follow(back, stepBack)
  expect(self.solver.tautLength <= self.tolerance, "%g of rope is left after a full retrace", self.solver.tautLength)
end

return Scene
