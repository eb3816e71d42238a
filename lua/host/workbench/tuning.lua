-- Sliders for the numbers at the top level of the game's files. A slider edits the numeral in the text that hot reload
-- gets, so all that is computed from it follows. The file itself changes only when the value is kept.

local findNumbers = require "host.workbench.numbers"
local input = require "host.workbench.input"
local native = require "host.reload.native"
local reload = require "host.reload"
local source = require "host.filesystem.source"
local system = require "host.system.native"
local ui = require "host.workbench.ui"

local tuning = {}

local ROW, GAP, PADDING = ui.ROW, ui.GAP, ui.PADDING
local WIDTH, NAME_WIDTH, SLIDER_WIDTH, VALUE_WIDTH, KEEP_WIDTH = 390, 140, 110, 50, 40
local MOST_ROWS = 14

---In seconds. Each value is a reload, and a drag would otherwise ask for one in every frame.
local APPLY_INTERVAL = 0.1

---The files as they are saved.
---@type table<string, { text: string, numbers: workbench.Number[]? }>
local files = {}

---By path and name: the numeral that a slider has put in the place of the file's.
---@type table<string, table<string, { saved: string, tuned: string }>>
local changes = {}

---Whether each file's numbers are listed, and how many rows are scrolled off the top.
local view = { isOpen = {}, scroll = 0 }

---@type table<string, true>
local unapplied = {}
local nextApply = 0

---@param path string
---@return workbench.Number[]
local function numbersOf(path)
  local file = files[path]
  file.numbers = file.numbers or findNumbers(file.text)
  return file.numbers
end

---@param text string
---@param number workbench.Number
---@param numeral string
---@return string
local function substitute(text, number, numeral)
  return text:sub(1, number.first - 1) .. numeral .. text:sub(number.last + 1)
end

---A save that edits a tuned numeral wins over its slider.
---@param path string
---@param text string as saved
---@return string text with the sliders' values
function tuning.rewrite(path, text)
  files[path] = files[path] and files[path].text == text and files[path] or { text = text }
  local numbers = next(changes[path] or {}) and numbersOf(path) or {}
  for i = #numbers, 1, -1 do
    local change = changes[path][numbers[i].name]
    if change and change.saved == numbers[i].numeral then
      text = substitute(text, numbers[i], change.tuned)
    else
      changes[path][numbers[i].name] = nil
    end
  end
  return text
end

---@param path string
---@param number workbench.Number
---@param numeral string
local function set(path, number, numeral)
  changes[path] = changes[path] or {}
  local isChanged = tonumber(numeral) ~= tonumber(number.numeral)
  changes[path][number.name], unapplied[path] = isChanged and { saved = number.numeral, tuned = numeral } or nil, true
end

---Call between frames.
function tuning.update()
  if next(unapplied) and system.getTime() >= nextApply then
    reload.recheck(unapplied)
    unapplied, nextApply = {}, system.getTime() + APPLY_INTERVAL
  end
end

---@param location string
---@param old string
---@param new string
---@return string? problem
local function replaceFile(location, old, new)
  local file = io.open(location, "r+b")
  local text = file and file:read("a")
  if file and file:close() and text ~= old then
    return "it has been saved since"
  end
  return not (text and native.replaceFile(location, new)) and "it cannot be written" or nil
end

---@param path string
---@param number workbench.Number
---@param text string of the file that the number was found in
local function keep(path, number, text)
  local change = changes[path][number.name]
  local problem = change and replaceFile(reload.locationOf(path), text, substitute(text, number, change.tuned))
  if problem then
    ui.say(("%s is not changed: %s"):format(path, problem), ui.ALARM)
  elseif change then
    ui.say(("%s = %s is saved in %s"):format(number.name, change.tuned, path))
    tuning.rewrite(path, substitute(text, number, change.tuned))
  end
end

---A slider runs from zero to twice the saved value, and can be dragged past its far end.
---@param saved number
---@return number start
---@return number span
local function rangeOf(saved)
  if saved == 0 then
    return math.type(saved) == "integer" and -10 or -1, math.type(saved) == "integer" and 20 or 2
  end
  return 0, 2 * saved
end

---A whole number stays one, unless Shift is held for finer steps.
---@param saved number
---@param share number
---@return string numeral
local function numeralAt(saved, share)
  local start, span = rangeOf(saved)
  local isWhole = math.type(saved) == "integer" and not input.isShifted()
  local digit = math.floor(math.log(math.abs(span), 10)) - (input.isShifted() and 3 or 2)
  local step = 10.0 ^ (isWhole and math.max(digit, 0) or digit)
  local value = math.floor((start + span * math.max(share, 0)) / step + 0.5) * step + 0.0
  local numeral = ("%.12g"):format(value)
  return numeral .. (math.type(saved) == "float" and not numeral:find("[.e]") and ".0" or "")
end

---@param path string
---@param number workbench.Number
---@param x number
---@param y number
local function drawNumber(path, number, x, y)
  local change, saved, text = (changes[path] or {})[number.name], tonumber(number.numeral), files[path].text
  ---@cast saved number
  local numeral, color = change and change.tuned or number.numeral, change and ui.CHANGED or ui.ACCENT
  local start, span = rangeOf(saved)
  local left = x + NAME_WIDTH + GAP
  ui.text(number.name, change and color or ui.INK, x, y, NAME_WIDTH)
  ui.slider((tonumber(numeral) - start) / span, color, {
    left, y, SLIDER_WIDTH, ROW,
    drag = function(mouseX)
      set(path, number, numeralAt(saved, (mouseX - left) / SLIDER_WIDTH))
    end,
  })
  ui.text(numeral, change and color or ui.DIM, left + SLIDER_WIDTH, y, VALUE_WIDTH, "right")
  if change then
    local right = left + SLIDER_WIDTH + VALUE_WIDTH + 4
    ui.button("keep", color, right, y, KEEP_WIDTH, function()
      keep(path, number, text)
    end)
    ui.button("×", ui.DIM, right + KEEP_WIDTH + 2, y, ROW - 2, function()
      set(path, number, number.numeral)
    end)
  end
end

---@return { path: string, number: workbench.Number? }[] rows a heading for each file, the main one first
local function listRows()
  local paths, rows = {}, {}
  for path in pairs(files) do
    paths[#paths + 1] = path ~= "conf.lua" and numbersOf(path)[1] and path or nil
  end
  table.sort(paths, function(a, b)
    return b ~= source.main and (a == source.main or a < b)
  end)
  for i, path in ipairs(paths) do
    rows[#rows + 1] = { path = path }
    view.isOpen[path] = view.isOpen[path] or view.isOpen[path] == nil and i == 1
    for _, number in ipairs(view.isOpen[path] and numbersOf(path) or {}) do
      rows[#rows + 1] = { path = path, number = number }
    end
  end
  return rows
end

---@param path string
---@param x number
---@param y number
local function drawHeading(path, x, y)
  local width = WIDTH - 2 * PADDING
  local isHovered = ui.area({ x, y, width, ROW, click = function() view.isOpen[path] = not view.isOpen[path] end })
  ui.box(ui.WELL, x - 4, y + 1, width + 8, ROW - 2, 4)
  ui.text(path, next(changes[path] or {}) and ui.CHANGED or isHovered and ui.INK or ui.DIM, x, y, width - 40)
  ui.text(view.isOpen[path] and "–" or "+" .. #numbersOf(path), ui.DIM, x, y, width, "right")
end

---@param width number
---@param height number
---@return number width that is left beside it
function tuning.draw(width, height)
  local rows, x = listRows(), width - WIDTH - GAP
  local count = math.max(math.min(#rows, MOST_ROWS, (height - 2 * GAP - 2 * PADDING) // ROW), 1)
  view.scroll = math.max(0, math.min(view.scroll, #rows - count))
  ui.panel(x, GAP, WIDTH, count * ROW + 2 * PADDING, function(notches)
    view.scroll = view.scroll - math.floor(3 * notches)
  end)
  if #rows > count then
    ui.box(ui.DIM, x + WIDTH - 4, GAP + PADDING + count * ROW * view.scroll / #rows, 2, count * ROW * count / #rows, 1)
  end
  for i = 1, count do
    local row, y = rows[view.scroll + i], GAP + PADDING + (i - 1) * ROW
    if not row then
      ui.text("No file has a number at its top level", ui.DIM, x + PADDING, y)
    elseif row.number then
      drawNumber(row.path, row.number, x + PADDING, y)
    else
      drawHeading(row.path, x + PADDING, y)
    end
  end
  return x
end

---@return table
function tuning.getHandover()
  return { changes = changes, view = view }
end

---@param handover table
function tuning.resume(handover)
  changes, view = handover.changes, handover.view
end

return tuning
