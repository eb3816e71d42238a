-- Turns the keyboard and mouse, or a gamepad, into what the player means to do.

local DEAD_ZONE = 0.3

---@class grapple.Controls
---@field pad table? the gamepad, if it was touched more lately than the mouse
local controls = {
  run = 0, -- from -1, left, to 1
  reel = 0, -- from -1, in, to 1
  aim = -math.pi / 3, -- an angle
  isFiring = false,
}

---@param ... string
---@return number
local function held(...)
  return love.keyboard.isDown(...) and 1 or 0
end

---@param name string
---@return number
local function axis(name)
  local value = controls.pad and controls.pad:getGamepadAxis(name) or 0
  return math.abs(value) > DEAD_ZONE and value or 0
end

---@param playerX number on the screen
---@param playerY number
function controls.read(playerX, playerY)
  local pad = controls.pad
  controls.run = math.max(-1, math.min(held("d", "right") - held("a", "left") + axis("leftx"), 1))
  controls.reel = math.max(-1, math.min(held("s", "down") - held("w", "up") + axis("lefty"), 1))
  controls.isFiring = love.mouse.isDown(1) or axis("triggerright") > 0
  if not pad then
    controls.aim = math.atan2(love.mouse.getY() - playerY, love.mouse.getX() - playerX)
  elseif axis("rightx") ~= 0 or axis("righty") ~= 0 then
    controls.aim = math.atan2(pad:getGamepadAxis("righty"), pad:getGamepadAxis("rightx"))
  elseif controls.run ~= 0 then
    controls.aim = math.atan2(-1, controls.run) -- ahead and up, so that one stick is enough
  end
end

function love.mousemoved()
  controls.pad = nil
end

---@param pad table
---@param value number
function love.gamepadaxis(pad, _, value)
  controls.pad = math.abs(value) > DEAD_ZONE and pad or controls.pad
end

function love.joystickremoved()
  controls.pad = nil
end

return controls
