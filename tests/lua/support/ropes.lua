-- Moves and measures for the tests of solvers and ropes.
local ropes = {}

function ropes.distance(x1, y1, x2, y2)
  return math.sqrt((x2 - x1) ^ 2 + (y2 - y1) ^ 2)
end

---Checks the values after the list against it, to 1e-6 or the list's `within`.
function ropes.near(expected, ...)
  for i, value in ipairs(expected) do
    local actual = select(i, ...)
    if not (actual and math.abs(actual - value) <= (expected.within or 1e-6)) then
      error(("value %d is %s, not %.12g"):format(i, actual, value), 2)
    end
  end
end

---Takes the hand through a flat list of points.
function ropes.walk(solver, points)
  for i = 1, #points, 2 do
    solver:moveHand(points[i], points[i + 1])
  end
  return solver
end

---A solver that starts at the first point and has walked through the rest.
function ropes.solver(world, points, options)
  return ropes.walk(world:newSolver(points[1], points[2], options), points)
end

function ropes.rope(world, points, options)
  return ropes.walk(world:newRope(points[1], points[2], options), points)
end

---Takes the hand round the origin at its present distance; positive turns are clockwise on screen.
function ropes.orbit(solver, turns)
  local reach, start = ropes.distance(0, 0, solver.handX, solver.handY), math.atan(solver.handY, solver.handX)
  local steps = math.ceil(math.abs(turns) * 8)
  for step = 1, steps do
    local angle = start + 2 * math.pi * turns * step / steps
    solver:moveHand(reach * math.cos(angle), reach * math.sin(angle))
  end
  return solver
end

---The taut length between two points `reach` from a disc's centre, `turns` apart round it.
function ropes.lapLength(reach, radius, turns)
  return 2 * math.sqrt(reach ^ 2 - radius ^ 2) + radius * (2 * math.pi * turns - 2 * math.acos(radius / reach))
end

function ropes.polylineLength(points)
  local length = 0
  for i = 3, #points, 2 do
    length = length + ropes.distance(points[i - 2], points[i - 1], points[i], points[i + 1])
  end
  return length
end

---The stroke as a polyline, eight pieces to a curve.
function ropes.drawn(line)
  local stroke = line:getStroke()
  local points = { stroke[1], stroke[2] }
  for i = 1, #stroke, 6 do
    for step = 1, 8 do
      local t, s = step / 8, 1 - step / 8
      for k = i, i + 1 do
        points[#points + 1] = s * s * stroke[k] + 2 * s * t * stroke[k + 2] + t * t * stroke[k + 4]
      end
    end
  end
  return points
end

---The least and the greatest of `measure(x, y)` over a flat list of points.
function ropes.range(points, measure)
  local least, most = math.huge, -math.huge
  for i = 1, #points, 2 do
    local value = measure(points[i], points[i + 1])
    least, most = math.min(least, value), math.max(most, value)
  end
  return least, most
end

function ropes.lowest(points)
  return (select(2, ropes.range(points, function(_, y) return y end)))
end

---How near a list of points comes to one point.
function ropes.clearance(points, x, y)
  return (ropes.range(points, function(px, py) return ropes.distance(x, y, px, py) end))
end

---The turns that a polyline makes about a point.
function ropes.turnsAbout(points, x, y)
  local angle = 0
  for i = 3, #points, 2 do
    local ax, ay, bx, by = points[i - 2] - x, points[i - 1] - y, points[i] - x, points[i + 1] - y
    angle = angle + math.atan(ax * by - ay * bx, ax * bx + ay * by)
  end
  return angle / (2 * math.pi)
end

---Collects a solver's events, such as "+100,0" for a wrap and "-100,0" for an unwrap.
function ropes.listen(solver)
  local log = {}
  local function note(sign)
    return function(_, _, x, y) log[#log + 1] = ("%s%g,%g"):format(sign, x, y) end
  end
  solver.onWrap, solver.onUnwrap = note("+"), note("-")
  return log
end

return ropes
