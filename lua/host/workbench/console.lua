-- A prompt that runs Lua in the game, between frames.

local describe = require "host.workbench.describe"
local graphics = require "host.workbench.graphics"
local input = require "host.workbench.input"
local native = require "host.input.native"
local protect = require "host.reload.protect"
local scope = require "host.workbench.scope"
local system = require "host.system.native"
local ui = require "host.workbench.ui"

local console = {
  ---Whether the next text is that of the key which opened the console.
  skipsText = false,
}

local ROW, GAP, PADDING = 16, ui.GAP, ui.PADDING
local VISIBLE_ROWS, KEPT_ENTRIES, STUCK_SECONDS = 12, 200, 5

---@type { text: string, color: string, rows: string[]?, width: number? }[], string[]
local log, past = {}, {}

---The line, on each side of the cursor.
local before, after = "", ""

---Lines that have been entered, and wait for the frame to end.
---@type string[]
local entered = {}

---How many lines back in the past the prompt is, and how many rows the log is scrolled back.
local recalled, scroll = 0, 0
local isActive = false

---@param text string
---@param color string the name of one of ui's
local function show(text, color)
  for line in (text .. "\n"):gmatch("([^\n]*)\n") do
    log[#log + 1] = { text = line, color = color }
  end
  log, scroll = table.move(log, math.max(#log - KEPT_ENTRIES, 0) + 1, #log, 1, {}), 0
end

---@param write fun(value: any): string
---@param ... any
local function showValues(write, ...)
  local texts = {}
  for i = 1, select("#", ...) do
    texts[i] = write((select(i, ...)))
  end
  if texts[1] then
    show(table.concat(texts, "    "), "INK")
  end
end

---@param line string
---@param isQuiet boolean? for a line that is run again on the way back to a frame
function console.run(line, isQuiet)
  local function report(...)
    return isQuiet or showValues(...)
  end
  local path, code = scope.split(line)
  local environment = scope.newEnvironment(path, {
    print = function(...)
      report(tostring, ...)
    end,
  })
  local depth, canvas = graphics.getStackDepth(), graphics.getCanvas()
  local problem = protect(STUCK_SECONDS, function()
    local chunk, mistake = load("return " .. code, "=console", "t", environment)
    if not chunk then
      chunk, mistake = load(code, "=console", "t", environment)
    end
    report(describe.fully, (chunk or error(mistake, 0))())
  end)
  -- A line that leaves drawing half done must not make the game's next frame fail.
  for _ = depth + 1, graphics.getStackDepth() do
    graphics.pop()
  end
  graphics.setCanvas(canvas)
  if problem and not isQuiet then
    show(problem.message:gsub("^console:1: ", ""), "ALARM")
  end
end

---@return string? line
function console.takeCommand()
  local line = table.remove(entered, 1)
  if line then
    show("> " .. line, "DIM")
  end
  return line
end

---@param text string
function console.type(text)
  before = before .. text:gsub("%c", " ")
end

local function complete()
  local names, word = scope.complete(before)
  local first, last, length = names[1] or word, names[#names] or word, #word
  while length < #first and first:byte(length + 1) == last:byte(length + 1) do
    length = length + 1
  end
  before = before .. first:sub(#word + 1, length)
  if #names > 1 then
    show(table.concat(names, "   "), "ACCENT")
  end
end

---@param lines integer
local function recall(lines)
  recalled = math.max(0, math.min(recalled + lines, #past))
  before, after = past[#past + 1 - recalled] or "", ""
end

local function enter()
  local line = before .. after
  if line:find("%S") then
    entered[#entered + 1], past[#past + 1] = line, line ~= past[#past] and line or nil
  end
  before, after, recalled = "", "", 0
end

local FIRST, LAST = "^" .. utf8.charpattern, utf8.charpattern .. "$"

---@type table<string, function>
local KEYS = {
  ["return"] = enter,
  kpenter = enter,
  tab = complete,
  up = function() recall(1) end,
  down = function() recall(-1) end,
  backspace = function() before = before:gsub(LAST, "") end,
  delete = function() after = after:gsub(FIRST, "") end,
  left = function() before, after = before:gsub(LAST, ""), (before:match(LAST) or "") .. after end,
  right = function() before, after = before .. (after:match(FIRST) or ""), (after:gsub(FIRST, "")) end,
  home = function() before, after = "", before .. after end,
  ["end"] = function() before, after = before .. after, "" end,
  pageup = function() scroll = scroll + VISIBLE_ROWS - 1 end,
  pagedown = function() scroll = scroll - VISIBLE_ROWS + 1 end,
  v = function() return input.hasControl() and console.type(system.getClipboardText()) end,
}

---@param key string
function console.press(key)
  if KEYS[key] then
    KEYS[key]()
  end
end

---A game may have turned text input off.
---@param isOpen boolean
function console.setActive(isOpen)
  if isOpen ~= isActive then
    isActive = isOpen
    native.setTextInput(isOpen or not love.keyboard or love.keyboard.hasTextInput())
  end
end

---@param width number
---@param height number
---@return number height that is left above it
function console.draw(width, height)
  local x, across, rows = GAP + PADDING, width - 2 * (GAP + PADDING), {}
  for _, entry in ipairs(log) do
    entry.rows = entry.width == across and entry.rows or ui.wrap(entry.text, across)
    entry.width = across
    for _, text in ipairs(entry.rows) do
      rows[#rows + 1] = { text, ui[entry.color] }
    end
  end
  local count = math.min(#rows, VISIBLE_ROWS)
  local tall = count * ROW + ui.ROW + 2 * GAP
  local top = height - GAP - tall
  scroll = math.max(0, math.min(scroll, #rows - count))
  ui.panel(GAP, top, width - 2 * GAP, tall, function(notches)
    scroll = scroll + math.floor(3 * notches)
  end)
  for i = 1, count do
    local row = rows[#rows - scroll - count + i]
    ui.text(row[1], row[2], x, top + GAP + (i - 1) * ROW - 2)
  end

  local y, left = top + GAP + count * ROW, x + ui.measure("> ")
  local cursor = math.min(left + ui.measure(before), x + across)
  ui.text(">", ui.ACCENT, x, y)
  ui.text(before, ui.INK, left, y, cursor - left)
  ui.text(ui.wrap(after, math.max(x + across - cursor, 1))[1] or "", ui.INK, cursor, y)
  ui.box(ui.ACCENT, cursor, y + 3, 1, ui.ROW - 6)
  return top
end

---@return table
function console.getHandover()
  return { log = log, past = past }
end

---@param handover table
function console.resume(handover)
  log, past = handover.log, handover.past
end

return console
