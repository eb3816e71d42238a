-- Checks a solver's queries and events against its certified wraps.
local expect = require("tests.lua.conformance.certify").expect
local shapes = require "tests.lua.conformance.shapes"

local queries = {}

local abs = math.abs

local function checkNodes(scene)
  local nodes, length = scene.solver:getNodes(), 0
  for i = 3, #nodes, 2 do
    local x1, y1, x2, y2 = table.unpack(nodes, i - 2, i + 1)
    expect(not shapes.blocker(scene.shapes, x1, y1, x2, y2, -1e-6), "getNodes enters a solid at (%g, %g)", x2, y2)
    length = length + math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
  end
  expect(abs(length / scene.solver.tautLength - 1) <= 0.005,
    "getNodes is %g long, not %g", length, scene.solver.tautLength)
end

local function checkWinding(scene)
  local turns = {}
  for _, wrap in ipairs(scene.solver:getWraps()) do
    turns[wrap.obstacle] = (turns[wrap.obstacle] or 0) + wrap.span / (2 * math.pi)
  end
  for _, shape in ipairs(scene.shapes) do
    expect(abs(scene.solver:getWinding(shape.obstacle) - (turns[shape.obstacle] or 0)) <= 1e-9,
      "getWinding is off the spans")
  end
end

-- A small move along the pull shortens the path by just as much.
local function checkPull(scene)
  local dx, dy = scene.solver:getPull()
  local saved = scene.solver.tautLength - scene.solver:peek(scene.hand.x + 1e-3 * dx, scene.hand.y + 1e-3 * dy)
  expect(abs(saved - 1e-3) <= 1e-6, "a move of 0.001 along getPull saves %g", saved)
end

local function checkRay(scene)
  local from, to = scene.hand, scene:freePoint()
  local obstacle, x, y, normalX, normalY = scene.world:rayCast(from.x, from.y, to.x, to.y)
  expect(not shapes.blocker(scene.shapes, from.x, from.y, x or to.x, y or to.y, -1e-6),
    "rayCast passed through a solid")
  if not obstacle then return end
  local shape = scene.shapeOf[obstacle]
  expect(abs(shapes.distance(shape, x, y)) <= 1e-6, "rayCast hit is off the surface")
  expect(abs(shapes.distance(shape, x + 1e-3 * normalX, y + 1e-3 * normalY) - 1e-3) <= 1e-5,
    "rayCast normal is wrong")
end

function queries.along(scene, count)
  local solver, held = scene.solver, 0
  solver.onWrap = function() held = held + 1 end
  solver.onUnwrap = function() held = held - 1 end
  for _, point in ipairs({ table.unpack(scene:wander(scene.hand, count), 2) }) do
    local foretold = solver:peek(point.x, point.y)
    scene:check()
    scene:moveHand(point.x, point.y)
    expect(abs(foretold - solver.tautLength) <= 1e-6, "peek gave %g, the move %g", foretold, solver.tautLength)
    expect(held == solver.wrapCount and held == #solver:getWraps(),
      "events count %d wraps, wrapCount is %d", held, solver.wrapCount)
    checkNodes(scene)
    checkWinding(scene)
    checkPull(scene)
    checkRay(scene)
  end
end

return queries
