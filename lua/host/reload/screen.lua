-- What the window shows when something is wrong: a banner over the running game, or the error screen in its place.

local eachLine = require "host.each_line"
local native = require "host.reload.native"
local printable = require "host.printable"

local screen = {}

local MARGIN, PADDING = 40, 10
local INK, DIM, ALARM = { 0.93, 0.93, 0.95 }, { 0.6, 0.63, 0.7 }, { 1, 0.45, 0.42 }
local BACKDROP, HIGHLIGHT, BANNER = { 0.09, 0.1, 0.13 }, { 0.27, 0.13, 0.15 }, { 0.55, 0.1, 0.12, 0.94 }
local NOTICE = { 0.45, 0.3, 0.04, 0.94 }
local CONTEXT_LINES, MOST_NOTICES = 2, 4

---love.graphics, whatever the game does to its own copy.
local graphics
local fonts = {}

---Why a save is not running.
---@type string?
screen.banner = nil

---The parts of a save that are not.
---@type string[]
screen.notices = {}

---@param size integer
---@return any font
local function useFont(size)
  fonts[size] = fonts[size] or graphics.newFont(size)
  graphics.setFont(fonts[size])
  return fonts[size]
end

---@param text string
---@param size integer
---@param width number
---@return number height
local function measure(text, size, width)
  local font = useFont(size)
  return #select(2, font:getWrap(printable(text), width)) * font:getHeight()
end

---@param text string
---@param size integer
---@param color number[]
---@param x number
---@param y number
---@return number y below it
local function write(text, size, color, x, y)
  local width = math.max(graphics.getWidth() - 2 * x, size)
  local height = measure(text, size, width)
  graphics.setColor(color)
  graphics.printf(printable(text), x, y, width)
  return y + height
end

---@param color number[]
---@param y number
---@param height number
local function band(color, y, height)
  graphics.setColor(color)
  graphics.rectangle("fill", 0, y, graphics.getWidth(), height)
end

---@param draw function called with the default settings, after which the game gets its own back
local function aside(draw)
  graphics.push("all")
  graphics.reset()
  draw()
  graphics.pop()
end

---@param text string
---@param color number[]
---@param y number
---@return number y below it
local function drawBand(text, color, y)
  band(color, y, measure(text, 14, math.max(graphics.getWidth() - 2 * PADDING, 14)) + 2 * PADDING)
  return write(text, 14, INK, PADDING, y + PADDING) + PADDING
end

local function drawBanner()
  local y, count = screen.banner and drawBand("Not reloaded: " .. screen.banner, BANNER, 0) or 0, #screen.notices
  if count > 0 then
    local rest = count > MOST_NOTICES and ("\nand %d more, on stderr"):format(count - MOST_NOTICES) or ""
    drawBand(table.concat(screen.notices, "\n", 1, math.min(count, MOST_NOTICES)) .. rest, NOTICE, y)
  end
end

---@param text string the file's
---@param line integer
---@param y number
---@return number y below it
local function drawExcerpt(text, line, y)
  local number, height = 0, useFont(14):getHeight() + 4
  for code in eachLine(text) do
    number = number + 1
    if math.abs(number - line) <= CONTEXT_LINES then
      band(number == line and HIGHLIGHT or BACKDROP, y, height)
      graphics.setColor(number == line and INK or DIM)
      graphics.printf(tostring(number), MARGIN, y + 2, 40, "right")
      graphics.print(printable(code), MARGIN + 56, y + 2)
      y = y + height
    end
  end
  return y + 18
end

---Leaves the drawing that an error cut short.
function screen.recover()
  graphics = require("host.graphics.native").api
  while graphics.getStackDepth() > 0 do
    graphics.pop()
  end
  graphics.setCanvas()
end

---@param problem reload.Problem
---@param text string? of the file that it names
---@param remedy string
---@param drawOver function?
function screen.showError(problem, text, remedy, drawOver)
  aside(function()
    graphics.clear(BACKDROP)
    local path, line, reason = problem.message:match("^([^\n]-):(%d+): (.*)$")
    local y = write(path and ("%s, line %s"):format(path, line) or "Error", 22, ALARM, MARGIN, MARGIN + 10) + 8
    y = write(reason or problem.message, 17, INK, MARGIN, y) + 18
    y = text and drawExcerpt(text, tonumber(line) --[[@as integer]], y) or y
    write(problem.traceback or "", 14, DIM, MARGIN, y)

    local keys = remedy .. "      F5 restarts      C copies this      Esc quits"
    local top = graphics.getHeight() - measure(keys, 14, math.max(graphics.getWidth() - 2 * MARGIN, 14)) - 2 * PADDING
    band({ 0.14, 0.16, 0.2 }, top, graphics.getHeight())
    write(keys, 14, INK, MARGIN, top + PADDING)
    drawBanner()
  end)
  if drawOver then
    drawOver()
  end
  graphics.present()
end

---Puts the banner over each frame, whichever love.run presents it. Call it once the window is open.
function screen.install()
  graphics = require("host.graphics.native").api
  function love.graphics.present()
    if screen.banner or screen.notices[1] then
      aside(drawBanner)
    end
    graphics.present()
    native.renew()
  end
end

return screen
