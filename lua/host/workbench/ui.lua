-- The look of the tools, and their share of the mouse. Drawing a widget lists its area, and events go to the areas that
-- were drawn last.

local graphics = require "host.workbench.graphics"
local printable = require "host.printable"
local system = require "host.system.native"

local ui = {
  PANEL = { 0.055, 0.065, 0.09, 0.93 },
  WELL = { 1, 1, 1, 0.09 },
  INK = { 0.92, 0.93, 0.96 },
  DIM = { 0.56, 0.61, 0.7 },
  ACCENT = { 0.36, 0.72, 1 },
  CHANGED = { 1, 0.76, 0.3 },
  ALARM = { 1, 0.47, 0.44 },
  ---In pixels: the height of a line, the space between panels, and that inside one.
  ROW = 20,
  GAP = 8,
  PADDING = 10,
}

local FONT_SIZE, MESSAGE_SECONDS, KNOB = 12, 3, 6.5

---@class workbench.Area
---@field click function?
---@field drag fun(x: number)? from the press on
---@field drop function? at the release
---@field scroll fun(notches: number)?
---@field [integer] number x, y, width and height

---@type workbench.Area[]
local areas = {}

---@type workbench.Area?
local dragged
local mouseX, mouseY = -1, -1
local font, message, messageEnds

---@param x number
---@param y number
---@param width number
---@param height number
---@return boolean
local function isUnderMouse(x, y, width, height)
  return mouseX >= x and mouseX < x + width and mouseY >= y and mouseY < y + height
end

---@param handler string?
---@return workbench.Area? topmost under the mouse, with that handler
local function findArea(handler)
  for i = #areas, 1, -1 do
    if isUnderMouse(table.unpack(areas[i])) and (not handler or areas[i][handler]) then
      return areas[i]
    end
  end
end

---@param name string
---@param x any
---@param y any
---@param button any
---@return boolean isTaken
function ui.handle(name, x, y, button)
  if name == "wheelmoved" then
    local area = findArea("scroll")
    if area then
      area.scroll(y)
    end
    return findArea() ~= nil
  elseif name ~= "mousemoved" and name ~= "mousepressed" and name ~= "mousereleased" then
    return false
  end
  mouseX, mouseY = x, y
  local area = dragged or findArea()
  if area and name == "mousepressed" and button == 1 then
    dragged = area
    if area.click then
      area.click()
    end
  end
  if dragged and dragged.drag then
    dragged.drag(x)
  end
  if dragged and name == "mousereleased" and button == 1 then
    local drop = dragged.drop
    dragged = nil
    if drop then
      drop()
    end
  end
  return area ~= nil
end

---@param area workbench.Area
---@return boolean isHovered
function ui.area(area)
  areas[#areas + 1] = area
  return not dragged and isUnderMouse(table.unpack(area))
end

---@param color number[]
---@param x number
---@param y number
---@param width number
---@param height number
---@param radius number?
function ui.box(color, x, y, width, height, radius)
  graphics.setColor(color)
  graphics.rectangle("fill", x, y, width, height, math.min(radius or 0, width / 2))
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param scroll (fun(notches: number))?
function ui.panel(x, y, width, height, scroll)
  ui.box(ui.PANEL, x, y, width, height, 6)
  graphics.setColor(ui.WELL)
  graphics.rectangle("line", x + 0.5, y + 0.5, width - 1, height - 1, 6)
  ui.area({ x, y, width, height, scroll = scroll })
end

---@param text string
---@return number width
function ui.measure(text)
  return font:getWidth(printable(text))
end

---@param text string
---@param width number
---@return string[] lines
function ui.wrap(text, width)
  return (select(2, font:getWrap(printable(text), width)))
end

---One line, in a row that starts at `y`. It loses its start if it is too long.
---@param text string
---@param color number[]
---@param x number
---@param y number
---@param width number?
---@param align "center"|"right"|nil
function ui.text(text, color, x, y, width, align)
  text = printable(text)
  while width and font:getWidth(text) > width and utf8.len(text) > 3 do
    text = "…" .. text:sub(utf8.offset(text, 3))
  end
  local spare = align and width - font:getWidth(text) or 0
  graphics.setColor(color)
  graphics.print(text, math.floor(x + (align == "center" and spare / 2 or spare)), y + (ui.ROW - font:getHeight()) // 2)
end

---@param label string
---@param color number[]
---@param x number
---@param y number
---@param width number
---@param click function
function ui.button(label, color, x, y, width, click)
  local isHovered = ui.area({ x, y, width, ui.ROW, click = click })
  ui.box({ color[1], color[2], color[3], isHovered and 0.35 or 0.15 }, x, y + 1, width, ui.ROW - 2, 4)
  ui.text(label, color, x, y, width, "center")
end

---A bar that is filled up to a knob.
---@param share number from 0 to 1
---@param color number[]
---@param area workbench.Area
function ui.slider(share, color, area)
  local x, y, width, height = table.unpack(area)
  local filled, middle = width * math.max(0, math.min(share, 1)), y + height / 2
  ui.box(ui.WELL, x, middle - 2, width, 4, 2)
  ui.box(color, x, middle - 2, filled, 4, 2)
  area[1], area[3] = x - KNOB, width + 2 * KNOB -- the knob sticks out at either end
  graphics.circle("fill", x + filled, middle, ui.area(area) and KNOB or 5, 20)
end

---Shows a line for a few seconds.
---@param text string
---@param color number[]?
function ui.say(text, color)
  message, messageEnds = { text, color or ui.INK }, nil
end

---@return boolean
function ui.hasMessage()
  message = not (messageEnds and system.getTime() > messageEnds) and message or nil
  return message ~= nil
end

---@param width number of the window
local function drawMessage(width)
  messageEnds = messageEnds or system.getTime() + MESSAGE_SECONDS
  local across = math.min(ui.measure(message[1]), width - 4 * ui.PADDING)
  local left = (width - across) // 2
  ui.box(ui.PANEL, left - ui.PADDING, ui.GAP, across + 2 * ui.PADDING, ui.ROW + ui.GAP, 6)
  ui.text(message[1], message[2], left, ui.GAP * 3 // 2, across)
end

---For a frame that shows no tool.
function ui.clear()
  areas = areas[1] and {} or areas
end

---Draws with the default settings, after which the game gets its own back.
---@param draw fun(width: number, height: number)
function ui.frame(draw)
  ui.clear()
  font = font or graphics.newFont(FONT_SIZE)
  graphics.push("all")
  graphics.reset()
  graphics.setFont(font)
  draw(graphics.getDimensions())
  if ui.hasMessage() then
    drawMessage(graphics.getWidth())
  end
  if areas[1] and love.mouse and (love.mouse.getRelativeMode() or not love.mouse.isVisible()) then
    graphics.setColor(ui.INK)
    graphics.polygon("fill", mouseX, mouseY, mouseX + 10, mouseY + 10, mouseX, mouseY + 14)
  end
  graphics.pop()
end

return ui
