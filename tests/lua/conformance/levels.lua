-- Tile maps and polylines. A map's twin has a shape for each solid tile, and is edited along with it.
local Scene = require "tests.lua.conformance.scene"
local certify = require "tests.lua.conformance.certify"
local drills = require "tests.lua.conformance.drills"
local route = require "tests.lua.conformance.route"
local shapes = require "tests.lua.conformance.shapes"

local between, expect, random = Scene.between, certify.expect, math.random

-- The map starts far up and to the left, so that the scene lies across the seams of its blocks.
local SIZE, SKIPPED, COLUMNS, ROWS = 64, 26, 20, 11

local Level = {}
Level.__index = Level

-- A smooth map is a diamond in each tile, and the hull of the diamonds about each crossing of the grid.
function Level:newTile(column, row)
  local x, y, half = column * SIZE, row * SIZE, SIZE / 2
  local diamond = { x + half, y, x + SIZE, y + half, x + half, y + SIZE, x, y + half }
  local shape = self.isSmooth and shapes.new("polygon", diamond) or shapes.box(x, y, SIZE, SIZE)
  self.lastId = self.lastId + 1
  shape.id, shape.column, shape.row = self.lastId, column, row
  return shape
end

function Level:has(column, row) return self.map:getTile(SKIPPED + column + 1, SKIPPED + row + 1) end

function Level:smoothPlug(column, row)
  local around, points = { { -1, -1 }, { 0, -1 }, { 0, 0 }, { -1, 0 } }, {}
  local function add(x, y) table.move({ (x + 0.5) * SIZE, (y + 0.5) * SIZE }, 1, 2, #points + 1, points) end
  for i, this in ipairs(around) do
    local following = around[i % 4 + 1]
    local x1, y1, x2, y2 = column + this[1], row + this[2], column + following[1], row + following[2]
    if self:has(x1, y1) then add(x1, y1) end
    if self:has(x1, y1) ~= self:has(x2, y2) then add((x1 + x2) / 2, (y1 + y2) / 2) end
  end
  return #points > 0 and shapes.new("polygon", points) or nil
end

function Level:updateSolids()
  local solids = table.move(self.scene.shapes, 1, #self.scene.shapes, 1, {})
  for row = 0, self.isSmooth and ROWS or -1 do
    for column = 0, COLUMNS do solids[#solids + 1] = self:smoothPlug(column, row) end
  end
  self.scene.solids = solids
end

function Level.new(options)
  local self = setmetatable({ isSmooth = random(2) == 1, lastId = 0 }, Level)
  options.anchor = { x = -30, y = between(100, 600) }
  self.scene = Scene.new({}, options)
  self.map = self.scene.world:newTiles(-SKIPPED * SIZE, -SKIPPED * SIZE, SKIPPED + COLUMNS, SKIPPED + ROWS, SIZE, SIZE,
    { isSmooth = self.isSmooth })
  for row = 0, ROWS - 1 do
    for column = 0, COLUMNS - 1 do
      if random() < 0.2 then
        self.map:setTile(SKIPPED + column + 1, SKIPPED + row + 1, true)
        table.insert(self.scene.shapes, self:newTile(column, row))
      end
    end
  end
  self.scene.partsOf = { [self.map] = self.scene.shapes }
  self:updateSolids()
  return self
end

local function isIn(column, row, x, y, radius)
  return ((column + 0.5) * SIZE - x) ^ 2 + ((row + 0.5) * SIZE - y) ^ 2 <= radius ^ 2
end

-- Near a wrap, or else anywhere.
function Level:anyPlace()
  local wraps = self.scene.solver:getWraps()
  local near = wraps[random(#wraps + 2)] or { x = between(0, Scene.WIDTH), y = between(0, Scene.HEIGHT) }
  return near.x + between(-50, 50), near.y + between(-50, 50), between(20, 90)
end

-- The path keeps its way round every tile that is left.
function Level:carve(x, y, radius)
  local scene = self.scene
  self.map:carve(x, y, radius)
  for i = #scene.shapes, 1, -1 do
    if isIn(scene.shapes[i].column, scene.shapes[i].row, x, y, radius) then
      scene.word = route.afterRemoval(scene.word, table.remove(scene.shapes, i))
    end
  end
  self:updateSolids()
  scene:check()
end

local function meets(line, solids, margin)
  for i = 3, #line, 2 do
    if shapes.blocker(solids, line[i - 2], line[i - 1], line[i], line[i + 1], margin) then return true end
  end
  return false
end

-- New tiles that miss the path leave it exactly as it was. Those on it send it a way of its own choosing.
function Level:fill(x, y, radius)
  local scene, solver = self.scene, self.scene.solver
  local before, length, count = scene.world:snapshot(), solver.tautLength, #scene.shapes
  for row = 0, ROWS - 1 do
    for column = 0, COLUMNS - 1 do
      if isIn(column, row, x, y, radius) and not self:has(column, row) then
        table.insert(scene.shapes, self:newTile(column, row))
      end
    end
  end
  local list = {}
  for i = 1, (SKIPPED + COLUMNS) * (SKIPPED + ROWS) do list[i] = false end
  for _, tile in ipairs(scene.shapes) do
    list[(SKIPPED + tile.row) * (SKIPPED + COLUMNS) + SKIPPED + tile.column + 1] = true
  end
  self.map:setTiles(list)
  self:updateSolids()
  local line, added, hand = scene.polyline, { table.unpack(scene.shapes, count + 1) }, scene.hand
  local isCovered = meets(line, scene.solids, 0.99 * scene.radius - 1e-6) or meets(line, added, scene.radius + 1e-6)
  local isHandCovered = shapes.blocker(scene.solids, hand.x, hand.y, hand.x, hand.y, scene.radius)
  if solver.isPinched or isHandCovered then
    expect(isCovered or isHandCovered, "tiles that miss the path pinched it")
    scene.world:restore(before)
    while #scene.shapes > count do table.remove(scene.shapes) end
    self:updateSolids()
  elseif isCovered then
    scene.word = nil
  else
    expect(solver.tautLength == length, "tiles that miss the path changed its length by %g", solver.tautLength - length)
    scene.word = route.ofPolyline(scene.shapes, line)
  end
  scene:check()
end

local function blast(options, rounds, step)
  local level = Level.new(options)
  local scene = level.scene
  scene:check()
  for _ = 1, rounds do
    scene:follow(scene:wander(scene.hand, 6), step or drills.anySpeed())
    level:fill(level:anyPlace())
    if #scene.shapes > 12 then level:carve(level:anyPlace()) end
  end
end

-- Each wall is a capsule of the twin.
local function walls(options)
  options.anchor = { x = -200, y = 300 }
  local scene = Scene.new({}, options)
  scene.partsOf = {}
  for _ = 1, 8 do
    local points, parts, radius = { between(200, 1100), between(150, 550) }, {}, random(0, 1) * between(1, 12)
    for i = 3, 2 * random(2, 5), 2 do
      points[i], points[i + 1] = points[i - 2] + between(-80, 80), points[i - 1] + between(-80, 80)
      parts[#parts + 1] = shapes.new("capsule", { table.unpack(points, i - 2, i + 1) }, radius)
      table.insert(scene.shapes, parts[#parts])
      parts[#parts].id = #scene.shapes
    end
    scene.partsOf[scene.world:newPolyline(points, radius)] = parts
  end
  scene:outAndBack(scene:wander(scene.hand, 40), drills.anySpeed(), drills.anySpeed())
end

return {
  { "map-roam", function()
    local scene = Level.new({ radius = random(0, 1) * 3 }).scene
    scene:outAndBack(scene:wander(scene.hand, 50), drills.anySpeed(), drills.anySpeed())
  end },
  { "map-edited", function() blast({ radius = random(0, 1) * 3 }, 8) end },
  { "slack-map-edited", function() blast({ rope = true, radius = 2, gravity = random(0, 1) * 980 }, 4, 60) end },
  { "polylines", function() walls({ radius = random(0, 1) * 2 }) end },
}
