-- Proves that a solver's path is the shortest one of its class. In a plane with holes, a path that is
-- clear of every solid and cannot be shortened locally is the only shortest path of its homotopy
-- class, so no second solver is needed to know the right length.
local route = require "tests.lua.conformance.route"
local shapes = require "tests.lua.conformance.shapes"

local certify = {}

local abs, cos, sin, sqrt = math.abs, math.cos, math.sin, math.sqrt
local ANGLE_TOLERANCE = 1e-6
local ARC_STEP = 0.2

local function expect(holds, message, ...)
  if not holds then error(message:format(...), 0) end
end
certify.expect = expect

local function expectClear(scene, what, x1, y1, x2, y2, margin)
  local shape, distance = shapes.blocker(scene.solids, x1, y1, x2, y2, margin)
  if shape then
    expect(false, "%s (%.6f, %.6f)-(%.6f, %.6f) is %.3g inside %s %d", what, x1, y1, x2, y2, margin - distance,
      shape.kind, shape.id)
  end
end

local function cornerAt(scene, shape, wrap)
  local points, corner = shape.points, nil
  for i = 0, #points - 2, 2 do
    if abs(points[i + 1] - wrap.x) + abs(points[i + 2] - wrap.y) <= scene.tolerance then corner = i end
  end
  return corner
end

-- A tile map or a polyline is many shapes of the twin, which `partsOf` lists.
local function wrappedShape(scene, wrap)
  local parts = scene.partsOf and scene.partsOf[wrap.obstacle] or { scene.shapeOf[wrap.obstacle] }
  for _, shape in ipairs(parts) do
    if cornerAt(scene, shape, wrap) then return shape end
  end
  return parts[1]
end

-- A wrap must sit on a real corner and push against it from outside.
local function checkCorner(scene, wrap)
  local shape = wrappedShape(scene, wrap)
  expect(shape, "wrap names an obstacle that is not in the world")
  expect(abs(wrap.radius - shape.radius - scene.radius) <= scene.tolerance, "wrap has radius %g", wrap.radius)
  expect(abs(wrap.side) == 1 and wrap.side * wrap.span >= -ANGLE_TOLERANCE,
    "wrap on %s %d is held past its release: side %g, span %g", shape.kind, shape.id, wrap.side, wrap.span)
  local points, n, corner = shape.points, #shape.points, cornerAt(scene, shape, wrap)
  expect(corner, "wrap at (%g, %g) is no corner of %s %d", wrap.x, wrap.y, shape.kind, shape.id)
  if n == 2 then return end
  expect(abs(wrap.span) <= math.pi + ANGLE_TOLERANCE, "span %g at a corner", wrap.span)
  for _, neighbour in ipairs({ (corner + 2) % n, (corner - 2) % n }) do
    local dx, dy = points[neighbour + 1] - wrap.x, points[neighbour + 2] - wrap.y
    for _, angle in ipairs({ wrap.angle, wrap.angle + wrap.span }) do
      expect(dx * cos(angle) + dy * sin(angle) <= ANGLE_TOLERANCE * sqrt(dx * dx + dy * dy) + scene.tolerance,
        "wrap at (%g, %g) does not rest on its corner", wrap.x, wrap.y)
    end
  end
end

-- The point where a leg meets a wrap, and the direction in which the rope runs there.
local function contact(wrap, angle)
  return { x = wrap.x + wrap.radius * cos(angle), y = wrap.y + wrap.radius * sin(angle),
    dx = -wrap.side * sin(angle), dy = wrap.side * cos(angle) }
end

local function checkLeg(scene, from, to)
  local dx, dy = to.x - from.x, to.y - from.y
  local length = sqrt(dx * dx + dy * dy)
  local allowed = scene.tolerance + ANGLE_TOLERANCE * length
  for _, point in ipairs({ from, to }) do
    if point.dx then
      expect(abs(point.dx * dy - point.dy * dx) <= allowed and point.dx * dx + point.dy * dy >= -allowed,
        "leg is not tangent at (%g, %g)", point.x, point.y)
    end
  end
  if from.dx and to.dx then
    expect(abs(from.dx - to.dx) + abs(from.dy - to.dy) <= 1e-3, "path kinks between wraps at (%g, %g)", to.x, to.y)
  end
  expectClear(scene, "leg", from.x, from.y, to.x, to.y, scene.radius - scene.tolerance)
  return length
end

-- Checks the solver against `scene.word`, the class that the moves so far must have produced. Without
-- one, any class will do, and becomes the word.
function certify.taut(scene, solver)
  local from, length = scene.anchor, 0
  local polyline = { from.x, from.y }
  for _, wrap in ipairs(solver:getWraps()) do
    checkCorner(scene, wrap)
    length = length + checkLeg(scene, from, contact(wrap, wrap.angle)) + wrap.radius * abs(wrap.span)
    local steps = math.max(1, math.ceil(abs(wrap.span) / ARC_STEP))
    for step = 0, steps do
      from = contact(wrap, wrap.angle + wrap.span * step / steps)
      if step * ARC_STEP < 7 then
        expectClear(scene, "arc", from.x, from.y, from.x, from.y, scene.radius - scene.tolerance)
      end
      -- Lifted a little, so that a path along a thin wall is on one side of it.
      polyline[#polyline + 1] = from.x + wrap.side * from.dy * scene.tolerance / 100
      polyline[#polyline + 1] = from.y - wrap.side * from.dx * scene.tolerance / 100
    end
  end
  length = length + checkLeg(scene, from, scene.hand)
  polyline[#polyline + 1], polyline[#polyline + 2] = scene.hand.x, scene.hand.y
  scene.polyline, scene.word = polyline, scene.word or route.ofPolyline(scene.shapes, polyline)
  local found, wanted = route.text(route.ofPolyline(scene.shapes, polyline)), route.text(scene.word)
  expect(found == wanted, "taut path changed sides: its route is [%s], not [%s]", found, wanted)
  expect(abs(solver.tautLength - length) <= scene.tolerance + 1e-9 * length,
    "tautLength is %.9f, the path measures %.9f", solver.tautLength, length)
end

-- Checks what would be drawn: unbroken, outside every solid, in the taut path's class. Returns its length.
function certify.stroke(scene, rope)
  local stroke, gap = rope:getStroke(), 1e-2 * scene.scale
  local x, y, length = scene.anchor.x, scene.anchor.y, 0
  local polyline = { x, y }
  for i = 1, #stroke, 6 do
    local x0, y0, x1, y1, x2, y2 = table.unpack(stroke, i, i + 5)
    expect(abs(x0 - x) + abs(y0 - y) <= gap, "stroke has a gap at (%g, %g)", x, y)
    -- A rope of no thickness lies on the surface, and the chords that sample it cut under its curve by this much.
    local dip = scene.radius == 0 and sqrt((x0 - 2 * x1 + x2) ^ 2 + (y0 - 2 * y1 + y2) ^ 2) / 64 + scene.tolerance or 0
    for step = 1, 4 do
      local t, s = step / 4, 1 - step / 4
      local nextX, nextY = s * s * x0 + 2 * s * t * x1 + t * t * x2, s * s * y0 + 2 * s * t * y1 + t * t * y2
      expectClear(scene, "stroke", x, y, nextX, nextY, -dip)
      length = length + sqrt((nextX - x) ^ 2 + (nextY - y) ^ 2)
      x, y = nextX, nextY
      polyline[#polyline + 1], polyline[#polyline + 2] = x, y
    end
  end
  expect(abs(scene.hand.x - x) + abs(scene.hand.y - y) <= gap, "stroke ends at (%g, %g), off the hand", x, y)
  polyline[#polyline + 1], polyline[#polyline + 2] = scene.hand.x, scene.hand.y
  local found, wanted = route.text(route.ofPolyline(scene.shapes, polyline)), route.text(scene.word)
  expect(found == wanted, "drawn rope changed sides: its route is [%s], not [%s]", found, wanted)
  expect(length <= rope.deployed * 1.02 + scene.scale,
    "drawn rope is %.1f long, %.1f is deployed", length, rope.deployed)
  return length
end

return certify
