-- The bar along the bottom, which shows the play and scrubs through it, and the card of keys.

local graphics = require "host.workbench.graphics"
local time = require "host.workbench.time"
local timeline = require "host.replay.timeline"
local ui = require "host.workbench.ui"

local timebar = {}

local ROW, GAP, PADDING = ui.ROW, ui.GAP, ui.PADDING
local HEIGHT, BUTTON, READOUT, HELP_WIDTH, KEY_WIDTH = 36, 28, 170, 310, 36

---The frame that the knob is being dragged to.
---@type integer?
local wanted

---@param frame integer
---@return string
local function describe(frame)
  local seconds, steps = 0, timeline.tape.steps
  for i = 1, math.min(frame, #steps) do
    seconds = seconds + steps[i]
  end
  return ("%d:%05.2f   %d / %d"):format(seconds // 60, seconds % 60, frame, #steps)
end

---@param x number of its middle
---@param y number
---@param direction integer
local function triangle(x, y, direction)
  graphics.polygon("fill", x - 4 * direction, y - 5, x + 4 * direction, y, x - 4 * direction, y + 5)
end

---@param x number
---@param y number
---@return number x beyond them
local function drawButtons(x, y)
  local middle = y + ROW / 2
  for direction = -1, 1 do
    ui.button("", ui.INK, x, y, BUTTON, direction == 0 and time.togglePause or function()
      time.step(direction)
    end)
    local centre = x + BUTTON / 2
    if direction ~= 0 then
      triangle(centre - direction, middle, direction)
      ui.box(ui.INK, centre + 4 * direction - 1, middle - 5, 2, 10)
    elseif time.isPaused then
      triangle(centre + 1, middle, 1)
    else
      ui.box(ui.INK, centre - 4, middle - 5, 3, 10)
      ui.box(ui.INK, centre + 1, middle - 5, 3, 10)
    end
    x = x + BUTTON + 4
  end
  local isSlow = time.slowness > 1
  ui.button(isSlow and "1/" .. time.slowness or "1×", isSlow and ui.CHANGED or ui.INK, x, y, 36, time.cycleSpeed)
  return x + 36
end

---A tick above the bar for each press, and one below it for each edit and console line.
---@param x number
---@param y number
---@param width number
local function drawMarks(x, y, width)
  local tape, isMarked = timeline.tape, {}
  local scale = width / math.max(#tape.steps, 1)
  for frame, events in next, tape.events do
    local column = math.floor(frame * scale)
    for _, entry in ipairs(events) do
      if not isMarked[column] and entry[1]:find("pressed$") and entry[4] ~= true then
        isMarked[column] = true
        ui.box(ui.DIM, x + column, y, 1, 5)
      end
    end
  end
  for frame, actions in next, tape.actions do
    if actions[1] then
      ui.box(ui.CHANGED, x + math.floor(frame * scale) - 1, y + ROW - 5, 2, 5)
    end
  end
end

---@param width number
---@param height number
---@return number height that is left above it
function timebar.draw(width, height)
  local top, count = height - HEIGHT - GAP, #timeline.tape.steps
  local y = top + (HEIGHT - ROW) // 2
  ui.panel(GAP, top, width - 2 * GAP, HEIGHT)
  local left = drawButtons(GAP + PADDING, y) + 2 * GAP
  local length = math.max(width - GAP - PADDING - READOUT - left, 1)
  local frame = wanted or timeline.position
  drawMarks(left, y, length)
  ui.slider(frame / math.max(count, 1), wanted and ui.CHANGED or ui.ACCENT, {
    left, y, length, ROW,
    drag = function(x)
      time.setPaused(true)
      wanted = math.floor(math.max(0, math.min((x - left) / length, 1)) * count + 0.5)
    end,
    drop = function()
      time.seek(wanted --[[@as integer]])
      wanted = nil
    end,
  })
  ui.text(describe(frame), wanted and ui.CHANGED or ui.INK, left + length, y, READOUT, "right")
  if timeline.hasFuture() and not time.isPaused and not timeline.target then
    local hint = "Playing your input. Press something to take over"
    ui.box(ui.PANEL, left - PADDING, top - ROW - 4, ui.measure(hint) + 2 * PADDING, ROW, 6)
    ui.text(hint, ui.DIM, left, top - ROW - 4)
  end
  return top
end

---Stands for the game while it is being wound.
---@param width number
---@param height number
function timebar.drawBackdrop(width, height)
  graphics.clear(ui.PANEL[1], ui.PANEL[2], ui.PANEL[3])
  local share, left, y = timeline.position / math.max(timeline.target or 0, 1), width // 3, height // 2
  ui.text(("Winding to frame %d. Esc stops here"):format(timeline.target or 0), ui.INK, 0, y - 2 * ROW, width, "center")
  ui.box(ui.WELL, left, y, left, 6, 3)
  ui.box(ui.ACCENT, left, y, left * math.min(share, 1), 6, 3)
end

---@param controls workbench.Control[]
---@param width number
---@param height number
function timebar.drawHelp(controls, width, height)
  local tall = #controls * (ROW + 2) + 2 * PADDING
  local x, y = (width - HELP_WIDTH) // 2, math.max((height - tall) // 2, 0)
  ui.panel(x, y, HELP_WIDTH, tall)
  for i, control in ipairs(controls) do
    local top = y + PADDING + (i - 1) * (ROW + 2)
    if control.action then
      ui.button(control.key:upper(), ui.ACCENT, x + PADDING, top, KEY_WIDTH, control.action)
    else
      ui.text(control.key:upper(), ui.ACCENT, x + PADDING, top, KEY_WIDTH, "center")
    end
    ui.text(control.help, ui.INK, x + 2 * PADDING + KEY_WIDTH, top)
  end
end

return timebar
