-- Draws the game's worlds over its picture, and shows the fields of the object that was clicked, with graphs.

local camera = require "host.workbench.camera"
local describe = require "host.workbench.describe"
local graphics = require "host.workbench.graphics"
local history = require "host.reload.loading.history"
local lariat = require "lariat"
local newTransform = require "host.math.transform"
local timeline = require "host.replay.timeline"
local ui = require "host.workbench.ui"

local inspector = {}

local ROW, GAP, PADDING = 16, ui.GAP, ui.PADDING
local WIDTH, GRAPH_HEIGHT, GRAPH_FRAMES = 240, 48, 220

---In pixels of the screen: how near a click must come.
local REACH = 8

local debugDraw = lariat.debugDraw

---@type workbench.Watch?
local watch

---Each is its own value: a weak key alone would stay while it is being finalized.
---@type table<lariat.World, lariat.World>
local worlds = setmetatable({}, { __mode = "kv" })
local transform = newTransform()

---@type any
local selected

---@type table<string, number[]>
local samples = {}
local scroll, lastX, lastY = 0, 0, 0

---@param isDrawing boolean
---@return workbench.Watch
function inspector.watchFrame(isDrawing)
  watch = camera.watch(isDrawing)
  return watch
end

---Call once the game has drawn.
function inspector.endFrame()
  if watch then
    watch:close()
    transform = watch:elect() or transform
    worlds = next(watch.worlds) and setmetatable(watch.worlds, getmetatable(worlds)) or worlds
    watch = nil
  end
end

---@return lariat.World[] worlds those that the game last used, or else those that it loaded
local function listWorlds()
  local list = {}
  for world in pairs(worlds) do
    list[#list + 1] = not world.isDestroyed and world or nil
  end
  for _, nodes in pairs(not list[1] and history.recording and history.recording.built or {}) do
    for _, node in ipairs(nodes) do
      list[#list + 1] = getmetatable(node.live) == "lariat.World" and not node.live.isDestroyed and node.live or nil
    end
  end
  return list
end

---@param world lariat.World
---@param x number
---@param y number
---@param reach number
---@return any? object a body if there is one, or else the nearest line, or else a solid or a sensor
local function pick(world, x, y, reach)
  local found, least = nil, reach
  for _, body in ipairs(world:getBodies()) do
    local gap = math.sqrt((body.x - x) ^ 2 + (body.y - y) ^ 2) - body.radius
    found, least = gap < least and body or found, math.min(gap, least)
  end
  for _, getter in ipairs({ "getRopes", "getSolvers", "getChains" }) do
    for _, line in ipairs(least > 0 and world[getter](world) or {}) do
      local _, nearX, nearY = line:getNearest(x, y)
      local gap = math.sqrt((nearX - x) ^ 2 + (nearY - y) ^ 2)
      found, least = gap < least and line or found, math.min(gap, least)
    end
  end
  for _, object in ipairs(found and {} or world:queryCircle(x, y, reach)) do
    local isObstacle = getmetatable(object) == "lariat.Obstacle"
    found = isObstacle and (not found or found.isSensor) and object or found
  end
  return found
end

---@return table<string, number> readings by the name of their graph
local function measure()
  local kind = getmetatable(selected)
  if kind == "lariat.Body" then
    return { speed = math.sqrt(selected.vx ^ 2 + selected.vy ^ 2) }
  elseif kind == "lariat.Chain" then
    local most = 0
    for _, tension in ipairs(selected:getTensions()) do
      most = math.max(most, tension)
    end
    return { tension = most }
  elseif kind ~= "lariat.Obstacle" then
    return { length = selected.tautLength, tension = kind == "lariat.Rope" and selected.tension or nil }
  end
  local dt = timeline.tape.steps[timeline.position]
  local distance = math.sqrt((selected.x - lastX) ^ 2 + (selected.y - lastY) ^ 2)
  lastX, lastY = selected.x, selected.y
  return { speed = samples.speed and dt and dt > 0 and distance / dt or 0 }
end

---Call after each frame.
function inspector.sample()
  for name, value in pairs(selected and not selected.isDestroyed and measure() or {}) do
    samples[name] = samples[name] or {}
    table.insert(samples[name], value)
    if #samples[name] > GRAPH_FRAMES then
      table.remove(samples[name], 1)
    end
  end
end

---@param x number
---@param y number
---@param button integer
---@return boolean isTaken false if it hits nothing, and so is the game's
function inspector.click(x, y, button)
  local worldX, worldY = transform:inverseTransformPoint(x, y)
  local edgeX, edgeY = transform:inverseTransformPoint(x + REACH, y)
  local reach = math.sqrt((edgeX - worldX) ^ 2 + (edgeY - worldY) ^ 2)
  for _, world in ipairs(button == 1 and listWorlds() or {}) do
    local ok, found = pcall(pick, world, worldX, worldY, reach) -- under a flat transform there is no such point
    if ok and found then
      selected, samples, scroll = found, {}, 0
      inspector.sample()
      return true
    end
  end
  return false
end

---@param pixel number in the world's units
local function highlight(pixel)
  local kind = getmetatable(selected)
  graphics.setColor(ui.ACCENT[1], ui.ACCENT[2], ui.ACCENT[3], 0.6)
  graphics.setLineWidth(4 * pixel)
  if kind == "lariat.Body" or kind == "lariat.Obstacle" and selected.kind == "circle" then
    graphics.circle("line", selected.x, selected.y, selected.radius + 2 * pixel, 48)
  elseif kind ~= "lariat.Obstacle" then
    lariat.draw(selected, { width = 7 * pixel })
  elseif selected.kind == "capsule" or selected.kind == "polyline" then
    graphics.line(selected:getPoints())
  else
    for _, ring in ipairs(selected.kind == "tiles" and selected:getOutlines() or { selected:getPoints() }) do
      graphics.polygon("line", ring)
    end
  end
end

function inspector.drawWorlds()
  ui.box({ 0, 0, 0, 0.3 }, 0, 0, graphics.getDimensions())
  graphics.push("all")
  graphics.replaceTransform(transform)
  for _, world in ipairs(listWorlds()) do
    debugDraw(world)
  end
  local scaleX, _, _, _, skew = transform:getMatrix()
  if selected and not selected.isDestroyed and scaleX ^ 2 + skew ^ 2 > 0 then
    highlight(1 / math.sqrt(scaleX ^ 2 + skew ^ 2))
  end
  graphics.pop()
end

---@param name string
---@param x number
---@param y number
local function drawGraph(name, x, y)
  local values, width, points, most = samples[name], WIDTH - 2 * PADDING, {}, 1e-9
  for _, value in ipairs(values) do
    most = math.max(most, value)
  end
  for i, value in ipairs(values) do
    points[2 * i - 1] = x + width * (1 - (#values - i) / GRAPH_FRAMES)
    points[2 * i] = y + GRAPH_HEIGHT - 2 - (GRAPH_HEIGHT - ui.ROW - 2) * value / most
  end
  ui.box(ui.WELL, x, y, width, GRAPH_HEIGHT, 4)
  ui.text(("%s %.0f"):format(name, values[#values]), ui.ACCENT, x + 6, y)
  ui.text(("peak %.0f"):format(most), ui.DIM, x, y, width - 6, "right")
  if #points > 2 then
    graphics.setColor(ui.ACCENT)
    graphics.setLineJoin("none")
    graphics.line(points)
  end
end

---@param height number
function inspector.drawPanel(height)
  local fields, graphs, x, y = describe.fieldsOf(selected), {}, GAP + PADDING, GAP + PADDING
  if not fields then
    ui.panel(GAP, GAP, WIDTH, ui.ROW + 2 * PADDING)
    return ui.text("Click a rope, body or obstacle", ui.DIM, x, y)
  end
  for _, name in ipairs({ "length", "tension", "speed" }) do
    graphs[#graphs + 1] = samples[name] and name or nil
  end
  local top = ui.ROW + #graphs * (GRAPH_HEIGHT + 4) + 2 * PADDING
  local count = math.max(math.min(#fields, (height - 2 * GAP - top) // ROW), 0)
  scroll = math.max(0, math.min(scroll, #fields - count))
  ui.panel(GAP, GAP, WIDTH, top + count * ROW, function(notches)
    scroll = scroll - math.floor(3 * notches)
  end)
  ui.text(describe.briefly(selected), ui.INK, x, y - 4)
  y = y + ui.ROW
  for _, name in ipairs(graphs) do
    drawGraph(name, x, y)
    y = y + GRAPH_HEIGHT + 4
  end
  for i = 1, count do
    local name, half = fields[scroll + i], WIDTH // 2 - PADDING
    ui.text(name, ui.DIM, x, y + (i - 1) * ROW)
    ui.text(describe.briefly(selected[name]), ui.INK, x + half, y + (i - 1) * ROW, half, "right")
  end
end

return inspector
