-- The scenes that real levels are made of and random ones miss: everything lines up, touches or coincides.
local Scene = require "tests.lua.conformance.scene"
local drills = require "tests.lua.conformance.drills"
local expect = require("tests.lua.conformance.certify").expect
local layouts = require "tests.lua.conformance.layouts"
local shapes = require "tests.lua.conformance.shapes"

local between, random = Scene.between, math.random
local barge, mixed, roam = drills.barge, drills.mixed, drills.roam

local function oneOf(...) return (select(random(select("#", ...)), ...)) end

local function grazing(radius, handRadius)
  return { grazing = true, lattice = 16, radius = radius, handRadius = handRadius }
end

local function tileMap(options, share)
  local tiles = layouts.tiles(64, share or 0.22)
  options.plugs = layouts.plugs(tiles, 64)
  return tiles, options
end

local function discGrid(radius, pitch)
  return layouts.grid(pitch or 64, function(x, y) return shapes.circle(x, y, radius) end)
end

local function boxGrid() return layouts.grid(64, function(x, y) return shapes.box(x, y, 32, 32) end) end

local function diamondGrid()
  return layouts.grid(96, function(x, y)
    return shapes.new("polygon", { x - 32, y, x, y - 32, x + 32, y, x, y + 32 })
  end)
end

local function fenceGrid(radius)
  return layouts.grid(96 + radius, function(x, y)
    local dx, dy = table.unpack(oneOf({ 32, 0 }, { 0, 32 }, { 32, 32 }))
    return shapes.new("capsule", { x - dx, y - dy, x + dx, y + dy }, radius)
  end)
end

-- Posts of two parts, with corners and ends that lie exactly on the rim of a disc.
local function compoundGrid()
  local list = discGrid(16, 96)
  for i = 1, #list do
    local x, y = list[i].x, list[i].y
    list[#list + 1] = oneOf(shapes.box(x - 16, y, 32, 32), shapes.box(x, y - 16, 32, 32), shapes.box(x, y, 16, 16),
      shapes.circle(x + 8, y, 8), shapes.circle(x, y, 8), shapes.new("capsule", { x, y, x + 32, y }, 16))
    list[#list].coreX = nil
  end
  return list
end

local function wall(x, y, reach)
  local angle = random() * 7
  local dx, dy = reach * math.cos(angle), reach * math.sin(angle)
  return shapes.new("capsule", { x - dx, y - dy, x + dx, y + dy }, 0)
end

local function sliver(x, y, reach)
  local shape = shapes.box(x - reach, y, 2 * reach, oneOf(1e-2, 1e-4, 1e-6))
  shapes.move(shape, 0, 0, oneOf(0, random() * 7))
  shape.angle = 0
  return shape
end

local function twice(list)
  for i = 1, #list do list[#list + 1] = shapes.new(list[i].kind, list[i].points, list[i].radius) end
  -- A twin's ray must not coincide with its original's.
  for i = #list // 2 + 1, #list do list[i].coreX = nil end
  return list
end

local function bothEnds(list, options)
  local scene = Scene.new(list, options)
  for _ = 1, 3 do
    scene:follow(scene:wander(scene.hand, 10), drills.anySpeed())
    scene:follow(scene:wander(scene.anchor, 10), drills.anySpeed(), Scene.moveAnchor)
  end
end

local function wound(list, options)
  local scene = Scene.new(list, options)
  scene:follow(scene:wander(scene.hand, 20), math.huge)
  return scene
end

-- Lowers the limit a little at a time, until the hand is back at the anchor.
local function reelIn(scene)
  local solver = scene.solver
  while solver.tautLength > 1 do
    local limit = math.max(solver.tautLength - 3, 0)
    solver.maxLength = limit
    expect(math.abs(solver.tautLength - limit) <= 1e-6, "drawn in to %.9f, not %.9f", solver.tautLength, limit)
    scene:aimHand(solver.handX, solver.handY)
  end
end

-- Slides shapes along the lattice, clear of each other and of the ends, so that faces meet legs flat on.
local function shunt(scene, count)
  for _ = 1, count do
    local shape = scene.shapes[random(#scene.shapes)]
    local dx, dy = 16 * random(-3, 3), 16 * random(-3, 3)
    local solids = { shapes.circle(scene.anchor.x, scene.anchor.y, 1), shapes.circle(scene.hand.x, scene.hand.y, 1) }
    table.move(scene.shapes, 1, #scene.shapes, 3, solids)
    if not shapes.blocker(solids, shape.x, shape.y, shape.x + dx, shape.y + dy, 24 + 2 * scene.radius, shape) then
      scene:moveShape(shape, dx, dy, oneOf(0, 0, 0, math.pi / 2))
    end
  end
end

-- Presses a wrapped shape against its nearest neighbour, with whatever rope lies between, and takes it back.
-- The twin never hears of it.
local function pinch(scene, count)
  local ends = { shapes.circle(scene.anchor.x, scene.anchor.y, 1), shapes.circle(scene.hand.x, scene.hand.y, 1) }
  local wraps = scene.solver:getWraps()
  for _ = 1, math.min(count, 2 * #wraps) do
    local shape, steps = scene.shapeOf[wraps[random(#wraps)].obstacle], oneOf(1, 8)
    local reach, gap, nearest = (shape.right - shape.left) / 2, math.huge, nil
    for _, other in ipairs(scene.shapes) do
      local apart = shapes.distance(other, shape.x, shape.y) - reach
      if other ~= shape and (apart < gap or apart == gap and random(2) == 1) then gap, nearest = apart, other end
    end
    local dx, dy = nearest.x - shape.x, nearest.y - shape.y
    local travel = (gap + oneOf(-1, 0, 4, 10)) / math.sqrt(dx * dx + dy * dy)
    dx, dy = dx * travel, dy * travel
    if not shapes.blocker(ends, shape.x, shape.y, shape.x + dx, shape.y + dy, 1.5 * reach + 3) then
      for step = 1 - steps, steps do
        local share = 1 - math.abs(step) / steps
        shape.obstacle:moveTo(shape.x + dx * share, shape.y + dy * share)
      end
      expect(not scene.solver.isPinched, "still pinched after the solids have parted")
      scene:check()
    end
  end
end

local function scaled(scale) return roam(layouts.transformed(mixed(16, 2), scale, 0), { scale = scale }) end

return {
  { "grid-discs", function() roam(discGrid(16), grazing(0)) end },
  { "grid-discs-thick", function() roam(discGrid(12), grazing(4)) end },
  { "grid-discs-snug", function() roam(discGrid(16), grazing(oneOf(2, 16), 16)) end },
  { "grid-boxes", function() roam(boxGrid(), grazing(0)) end },
  { "grid-corridors", function() roam(boxGrid(), grazing(oneOf(0, 2, 16), 16)) end },
  { "grid-diamonds", function() roam(diamondGrid(), grazing(0)) end },
  { "grid-capsules", function() roam(fenceGrid(16), grazing(0)) end },
  { "grid-fences", function() roam(fenceGrid(0), { lattice = 16, radius = oneOf(0, 2) }) end },
  { "grid-fences-thick", function() roam(fenceGrid(0), grazing(16)) end },
  { "grid-compound", function() roam(compoundGrid(), { lattice = 16, radius = oneOf(0, 2) }) end },
  { "grid-compound-remove", function()
    local scene = wound(compoundGrid(), { lattice = 16, radius = oneOf(0, 2) })
    while #scene.shapes > 0 do scene:removeShape(#scene.shapes) end
  end },
  { "grid-tiles", function() roam(tileMap(grazing(0))) end },
  { "grid-tiles-thick", function() roam(tileMap(grazing(oneOf(16, 32)), 0.15)) end },
  { "grid-anchor", function() bothEnds(oneOf(discGrid(16), boxGrid(), diamondGrid()), grazing(0)) end },
  { "grid-anchor-tiles", function() bothEnds(tileMap(grazing(oneOf(0, 16)))) end },
  { "grid-barge", function() barge(Scene.new(layouts.tiles(64, 0.25), { lattice = 16, radius = oneOf(0, 2) }), 6) end },
  { "grid-leash", function()
    barge(Scene.new(layouts.tiles(64, 0.2), { lattice = 16, radius = oneOf(0, 2), maxLength = 32 * random(4, 12) }), 6)
  end },
  { "grid-reel", function() reelIn(wound(oneOf(discGrid(16), boxGrid()), grazing(oneOf(0, 16)))) end },
  { "grid-remove", function()
    local scene = wound(oneOf(discGrid(16), boxGrid(), diamondGrid()), grazing(0))
    while #scene.shapes > 0 do scene:removeShape(random(#scene.shapes)) end
  end },
  { "grid-shunt", function()
    local list = layouts.grid(96, function(x, y)
      return oneOf(shapes.box(x, y, 32, 32), shapes.circle(x + 16, y + 16, 16))
    end)
    shunt(wound(list, { lattice = 16, radius = oneOf(0, 2) }), 150)
  end },
  { "grid-pinch", function()
    pinch(wound(oneOf(discGrid(16), boxGrid()), { lattice = 16, radius = oneOf(0, 2) }), 40)
  end },
  { "grid-slack", function() drills.slackRoam(oneOf(discGrid(14), boxGrid()), grazing(2), 16) end },
  { "odd-rim", function()
    local radius, thickness, angle = between(5, 60), oneOf(0, 2), oneOf(0, math.pi / 2, random() * 7)
    local function out(reach) return { x = 600 + reach * math.cos(angle), y = 300 + reach * math.sin(angle) } end
    local anchor = out(radius + thickness)
    local scene = Scene.new({ shapes.circle(600, 300, radius) }, { anchor = anchor, radius = thickness })
    local points = scene:wander(out(90), 30)
    table.insert(points, 1, anchor)
    scene:outAndBack(points, drills.anySpeed(), drills.anySpeed())
  end },
  { "odd-walls", function() roam(layouts.scatter(wall, 30, -30), { radius = oneOf(0, 2) }) end },
  { "odd-slivers", function() roam(layouts.scatter(sliver, 30, -30), { radius = oneOf(0, 2) }) end },
  { "odd-specks", function()
    roam(layouts.scatter(function(x, y) return shapes.circle(x, y, oneOf(1e-2, 1e-5)) end, 30, 2))
  end },
  { "odd-twins", function() roam(twice(mixed(12, 2)), { radius = oneOf(0, 2) }) end },
  { "odd-twins-grid", function() roam(twice(oneOf(discGrid(16), boxGrid())), grazing(0)) end },
  { "odd-sloppy", function() roam(layouts.sloppy(mixed(16, 2)), { radius = oneOf(0, 2) }) end },
  { "odd-sloppy-grid", function() roam(layouts.sloppy(boxGrid()), grazing(oneOf(0, 16))) end },
  { "odd-pinch", function()
    pinch(wound(layouts.scatter(layouts.disc, 30, 6), { radius = oneOf(0, 2) }), 40)
  end },
  { "odd-slack-walls", function()
    drills.slackRoam(layouts.scatter(oneOf(wall, sliver), 20, -30), { radius = oneOf(0, 2), gravity = 980 }, 60)
  end },
  { "odd-tiny", function() scaled(1e-6) end },
  { "odd-huge", function() scaled(1e5) end },
  { "odd-reel", function() reelIn(wound(mixed(20, -10), { radius = oneOf(0, 2) })) end },
}
