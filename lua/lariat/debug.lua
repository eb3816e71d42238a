-- lariat.debugDraw: all that a world knows, in marks whose size on the screen does not depend on the zoom.

local check = require "lariat.check"
local draw = require "lariat.draw"
local things = require "lariat.thing"

local SOLID = { 0.62, 0.68, 0.76, 0.9 }
local ONE_WAY, SENSOR = { 0.45, 0.8, 0.55, 0.9 }, { 1, 0.55, 0.8, 0.8 }
local TAUT = { 1, 0.8, 0.25 }
local SLACK = { 0.72, 0.55, 1 }
local BOOKMARK = { 0.55, 0.85, 0.8, 0.45 }
local CLOCKWISE, ANTICLOCKWISE = { 0.35, 0.9, 0.5 }, { 0.35, 0.75, 1 }
local TROUBLE = { 1, 0.25, 0.25 }
local GRIP = { 1, 0.55, 0.15 }
local BODY, ASLEEP = { 0.95, 0.95, 0.95 }, { 0.45, 0.5, 0.65 }

local checkOptions = check.options("options", { obstacles = check.flag, labels = check.flag, heatMap = check.size })

local graphics ---@type table
local pixel, hasLabels = 1, true
local left, top, right, bottom -- of a box round the screen
local objects, points, bookmarks, records, lobes, tensions = {}, {}, {}, {}, {}, {}
local rings, lines, lineCount, style = {}, {}, 0, {}

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
local function addLine(x1, y1, x2, y2)
  local n = lineCount
  lines[n + 1], lines[n + 2], lines[n + 3], lines[n + 4] = x1, y1, (x1 + x2) / 2, (y1 + y2) / 2
  lines[n + 5], lines[n + 6] = x2, y2
  lineCount = n + 6
end

---@param x number
---@param y number
---@param radius number
---@param angle number
---@param span number
---@param growth number of the radius, over the whole span
local function addSpiral(x, y, radius, angle, span, growth)
  local steps = math.max(1, math.min(math.ceil(math.abs(span) / 0.15), 2000))
  local lastX, lastY = x + radius * math.cos(angle), y + radius * math.sin(angle)
  for step = 1, steps do
    local turned, reach = angle + span * step / steps, radius + growth * step / steps
    local nextX, nextY = x + reach * math.cos(turned), y + reach * math.sin(turned)
    addLine(lastX, lastY, nextX, nextY)
    lastX, lastY = nextX, nextY
  end
end

---@param thing any
---@param color number[]
---@param width number in pixels
local function stroke(thing, color, width)
  graphics.setColor(color)
  style.width = width * pixel
  draw.draw(thing, style)
end

---@param color number[]
---@param width number in pixels
local function strokeLines(color, width)
  check.cut(lines, lineCount)
  lineCount = 0
  stroke(lines, color, width)
end

---@param list number[]
---@param first integer
---@param last integer
local function addDots(list, first, last)
  for i = 2 * first - 1, 2 * last, 2 do
    addLine(list[i], list[i + 1], list[i], list[i + 1])
  end
end

---@param x number
---@param y number
---@param format string
---@param ... any
local function label(x, y, format, ...)
  if hasLabels then
    graphics.print(format:format(...), x, y, 0, pixel, pixel, -7, 18)
  end
end

---@param object lariat.Obstacle|lariat.Body
---@param color number[]
local function labelLayer(object, color)
  if object.layer ~= "default" then
    graphics.setColor(color)
    label(object.x, object.y - object.radius, "%s", object.layer)
  end
end

---Most of a large level is off the screen.
---@param ring lariat.Points
local function addRing(ring)
  for i = 1, #ring, 2 do
    local following = (i + 1) % #ring + 1
    local x1, y1, x2, y2 = ring[i], ring[i + 1], ring[following], ring[following + 1]
    local isAcross = math.max(x1, x2) > left and math.min(x1, x2) < right
    if isAcross and math.max(y1, y2) > top and math.min(y1, y2) < bottom then
      addLine(x1, y1, x2, y2)
    end
  end
end

---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param radius number
local function addCapsule(x1, y1, x2, y2, radius)
  ---@diagnostic disable-next-line: deprecated
  local side = (math.atan2 or math.atan)(y2 - y1, x2 - x1) + math.pi / 2
  local dx, dy = radius * math.cos(side), radius * math.sin(side)
  addSpiral(x1, y1, radius, side, math.pi, 0)
  addLine(x1 - dx, y1 - dy, x2 - dx, y2 - dy)
  addSpiral(x2, y2, radius, side + math.pi, math.pi, 0)
  addLine(x2 + dx, y2 + dy, x1 + dx, y1 + dy)
end

---@param obstacle lariat.Obstacle
local function addOutline(obstacle)
  local p, radius, kind = obstacle:getPoints(points), obstacle.radius, obstacle.kind
  if kind == "circle" then
    addSpiral(p[1], p[2], radius, 0, 2 * math.pi, 0)
  elseif kind == "capsule" or kind == "polyline" then
    for i = 3, #p, 2 do
      addCapsule(p[i - 2], p[i - 1], p[i], p[i + 1], radius)
    end
  elseif kind == "tiles" then
    for _, ring in ipairs(obstacle:getOutlines(rings)) do
      addRing(ring)
    end
  else
    addRing(p)
  end
end

---A span is a spiral just outside the rope, so that its laps can be counted.
---@param wraps lariat.Wrap[]
---@param side integer
---@param color number[]
local function drawWraps(wraps, side, color)
  graphics.setColor(color)
  for _, wrap in ipairs(wraps) do
    if wrap.side == side then
      local x, y, radius, exit = wrap.x, wrap.y, wrap.radius + 8 * pixel, wrap.angle + wrap.span
      local growth = 5 * pixel * math.abs(wrap.span) / (2 * math.pi)
      addLine(x, y, x + radius * math.cos(wrap.angle), y + radius * math.sin(wrap.angle))
      addSpiral(x, y, radius, wrap.angle, wrap.span, growth)
      addLine(x + (radius + growth) * math.cos(exit), y + (radius + growth) * math.sin(exit), x, y)
      label(x, y, "%+.2f", wrap.span / (2 * math.pi))
    end
  end
  strokeLines(color, 1)
end

---@param solver lariat.Solver
local function drawSolver(solver)
  local nodes, color = solver:getNodes(points), solver.isTaut and TROUBLE or TAUT
  for i = 3, #nodes, 2 do
    addLine(nodes[i - 2], nodes[i - 1], nodes[i], nodes[i + 1])
  end
  strokeLines(color, 1.5)
  addLine(solver.anchorX, solver.anchorY, solver.anchorX, solver.anchorY)
  addLine(solver.handX, solver.handY, solver.handX, solver.handY)
  strokeLines(color, 8)
  label(solver.handX, solver.handY, "%.0f", solver.tautLength)
  solver:getWraps(records)
  drawWraps(records, 1, CLOCKWISE)
  drawWraps(records, -1, ANTICLOCKWISE)
end

---@param first integer
---@param last integer
local function addBookmarks(first, last)
  for i = 2 * first - 1, 2 * last, 2 do
    addLine(points[i], points[i + 1], bookmarks[i], bookmarks[i + 1])
  end
end

---@param rope lariat.Rope
local function drawRope(rope)
  local count = math.floor(#rope:getBeads(points) / 2)
  rope:getBookmarks(bookmarks)
  addBookmarks(1, count)
  strokeLines(BOOKMARK, 1)
  stroke(rope, SLACK, 1)
  addDots(points, 1, count)
  strokeLines(SLACK, 4)
  for _, lobe in ipairs(rope:getLobes(lobes)) do
    if lobe.defect ~= 0 then
      addBookmarks(lobe.firstBead, lobe.lastBead)
      strokeLines(TROUBLE, 1)
      addDots(points, lobe.firstBead, lobe.lastBead)
      strokeLines(TROUBLE, 6)
      label(lobe.obstacle.x, lobe.obstacle.y, "defect %+d", lobe.defect)
    end
  end
  drawSolver(rope)
end

---A chain is coloured by tension, up to its own greatest.
---@param chain lariat.Chain
local function drawChain(chain)
  local most = 1e-9
  for _, tension in ipairs(chain:getTensions(tensions)) do
    most = math.max(most, tension)
  end
  graphics.setColor(1, 1, 1)
  draw.draw(chain, { width = 2 * pixel, tension = math.min(most, 1e9) })
  chain:getBeads(points)
  addDots(points, 1, math.floor(#points / 2))
  strokeLines(BODY, 3)
end

---A body's line shows where it would be in a tenth of a second. A solid one has a second rim.
---@param body lariat.Body
local function addBody(body)
  addSpiral(body.x, body.y, body.radius, 0, 2 * math.pi, 0)
  if body.isSolid then
    addSpiral(body.x, body.y, math.max(body.radius - 3 * pixel, 0), 0, 2 * math.pi, 0)
  end
  addLine(body.x, body.y, body.x + body.vx / 10, body.y + body.vy / 10)
end

---A ring if it slides, and a dot if it holds fast.
---@param grip lariat.Grip
local function drawGrip(grip)
  local x, y = grip.body.x, grip.body.y
  if grip.friction < math.huge then
    addSpiral(x, y, 4 * pixel, 0, 2 * math.pi, 0)
    strokeLines(GRIP, 2)
  else
    addLine(x, y, x, y)
    strokeLines(GRIP, 10)
  end
  label(x, y, "%.0f", grip.distance)
end

---@param world lariat.World
---@param getter string
---@param action function
local function forEach(world, getter, action)
  for _, object in ipairs(world[getter](world, objects)) do
    action(object)
  end
  check.cut(objects, 0) -- they would keep their world alive
end

---@param world lariat.World
local function drawObstacles(world)
  for _, color in ipairs({ SOLID, ONE_WAY, SENSOR }) do
    forEach(world, "getObstacles", function(obstacle)
      if color == (obstacle.isSensor and SENSOR or obstacle.isOneWay and ONE_WAY or SOLID) then
        addOutline(obstacle)
        labelLayer(obstacle, color)
      end
    end)
    strokeLines(color, 1)
  end
end

---@param world lariat.World
local function drawBodies(world)
  for _, color in ipairs({ ASLEEP, BODY }) do
    forEach(world, "getBodies", function(body)
      if color == (body.isAsleep and ASLEEP or BODY) then
        addBody(body)
        labelLayer(body, color)
      end
    end)
    strokeLines(color, 1)
  end
end

---@param world lariat.World
---@param options lariat.DebugOptions
local function drawWorld(world, options)
  if options.heatMap then
    graphics.setColor(1, 1, 1, 0.8)
    for _, getter in ipairs({ "getSolvers", "getRopes", "getChains" }) do
      forEach(world, getter, function(thing)
        draw.draw(thing, { width = 0, heatMap = options.heatMap })
      end)
    end
  end
  if options.obstacles ~= false then
    drawObstacles(world)
  end
  forEach(world, "getChains", drawChain)
  forEach(world, "getRopes", drawRope)
  forEach(world, "getSolvers", drawSolver)
  forEach(world, "getGrips", drawGrip)
  drawBodies(world)
end

---@param world lariat.World
---@param options lariat.DebugOptions?
return function(world, options)
  if not things.isLiving(world, "World") then
    check.reject(world, "world", "a World that has not been destroyed")
  end
  options, graphics = checkOptions(options), check.graphics("lariat.debugDraw")
  local finePixel, _
  finePixel, _, left, top, right, bottom = draw.measureScreen(graphics)
  if not finePixel then
    return
  end
  pixel, hasLabels, lineCount = finePixel, options.labels ~= false, 0
  graphics.push("all")
  graphics.setShader()
  graphics.setBlendMode("alpha")
  local succeeded, failure = pcall(drawWorld, world, options)
  graphics.pop()
  check.cut(records, 0)
  check.cut(lobes, 0)
  if not succeeded then
    error(failure, 0)
  end
end
