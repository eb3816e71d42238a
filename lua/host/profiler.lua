-- F3 shows where the frame's time goes. While it is hidden, nothing is measured.

local event = require "host.input.event"
local system = require "host.system.native"

local profiler = {}

local getTime = system.getTime

---Lariat's stages come out of the time of whichever stage called them.
local STAGES = {
  { name = "events", color = { 0.62, 0.66, 0.72 } },
  { name = "update", color = { 0.36, 0.66, 1 } },
  { name = "solve", color = { 1, 0.8, 0.3 } },
  { name = "simulate", color = { 1, 0.56, 0.26 } },
  { name = "stroke", color = { 1, 0.4, 0.5 } },
  { name = "draw", color = { 0.42, 0.85, 0.52 } },
  { name = "present", color = { 0.7, 0.54, 1 } },
}
local STAGE_OF = {
  moveHand = "solve",
  moveAnchor = "solve",
  moveTo = "solve",
  peek = "solve",
  untangle = "solve",
  update = "simulate",
  getStroke = "stroke",
  draw = "stroke",
}
local SAMPLE_SECONDS = 0.5
local WIDTH, ROW, MARGIN, BAR = 250, 17, 10, 100

local isShown, font = false, nil
local stage, since = nil, 0

---Seconds by stage: in the sample being taken, and for each frame of the last one.
local totals, means = {}, {}
local frames, sampleStart, frameTime = 0, 0, 0

---@param name string? nil for time that is nobody's
---@return string? left the stage that this ends
function profiler.enter(name)
  if not isShown then
    return nil
  end
  local left, now = stage, getTime()
  if left then
    totals[left] = (totals[left] or 0) + now - since
  end
  stage, since = name, now
  return left
end

---@param left string?
---@param ... any
---@return any ...
local function returnTo(left, ...)
  profiler.enter(left)
  return ...
end

---The function behind each timed one.
local originals = setmetatable({}, { __mode = "k" })

---@param functions table
local function instrument(functions)
  for name, fn in pairs(functions) do
    if isShown and STAGE_OF[name] and type(fn) == "function" and not originals[fn] then
      functions[name] = function(...)
        return returnTo(profiler.enter(STAGE_OF[name]), fn(...))
      end
      originals[functions[name]] = fn
    elseif not isShown and originals[fn] then
      functions[name] = originals[fn]
    end
  end
end

local function toggle()
  isShown, stage, totals, frames, sampleStart, frameTime = not isShown, nil, {}, 0, getTime(), 0
  instrument(package.loaded.lariat or {})
  for name, metatable in pairs(debug.getregistry()) do
    if type(name) == "string" and name:find("^lariat%.") and type(metatable) == "table" then
      instrument(metatable.members or {})
    end
  end
end

event.watch(function(name, key, _, isRepeat)
  if name == "keypressed" and key == "f3" and not isRepeat then
    toggle()
  end
end)

local function endFrame()
  frames = frames + 1
  local elapsed = getTime() - sampleStart
  if elapsed >= SAMPLE_SECONDS or frameTime == 0 then
    for _, row in ipairs(STAGES) do
      means[row.name] = (totals[row.name] or 0) / frames
    end
    frameTime, totals, frames, sampleStart = elapsed / frames, {}, 0, getTime()
  end
end

---@param label string
---@param seconds number
---@param y number
local function printRow(label, seconds, y)
  love.graphics.print(label, MARGIN, y)
  love.graphics.printf(("%.2f ms"):format(seconds * 1000), 0, y, WIDTH - BAR - 2 * MARGIN, "right")
end

---Draws over the finished frame.
function profiler.draw()
  if not isShown then
    return
  end
  local graphics, left = love.graphics, profiler.enter(nil)
  endFrame()
  font = font or graphics.newFont(12)
  graphics.push("all")
  graphics.reset()
  graphics.setFont(font)
  graphics.translate(graphics.getWidth() - WIDTH - MARGIN, MARGIN)
  graphics.setColor(0.04, 0.05, 0.07, 0.86)
  graphics.rectangle("fill", 0, 0, WIDTH, (#STAGES + 1) * ROW + 2 * MARGIN, 5)

  graphics.setColor(1, 1, 1)
  printRow("frame", frameTime, MARGIN)
  graphics.printf(("%.0f fps"):format(1 / frameTime), 0, MARGIN, WIDTH - MARGIN, "right")
  for i, row in ipairs(STAGES) do
    local y = MARGIN + i * ROW
    graphics.setColor(row.color)
    printRow(row.name, means[row.name], y)
    graphics.rectangle("fill", WIDTH - BAR - MARGIN, y + 3, math.max(BAR * means[row.name] / frameTime, 1), ROW - 8)
  end
  graphics.pop()
  profiler.enter(left)
end

return profiler
