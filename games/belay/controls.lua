-- Two seats, each with its keys and a gamepad. A seat says what its player means to do.

local LETTERS = { left = { "a" }, right = { "d" }, up = { "w" }, down = { "s" }, jump = { "space" } }
local ARROWS =
  { left = { "left" }, right = { "right" }, up = { "up" }, down = { "down" }, jump = { "return", "rshift" } }
local DEAD_ZONE = 0.35
local PRESSED = 0.6 -- of the stick, up or down, so that running does not dig in

---@class belay.Intent
---@field run number from -1, left, to 1
---@field isUp boolean?
---@field isDown boolean?
---@field jumps boolean? in this frame

---@class belay.Seat: belay.Intent
---@field keys table<string, string[]>
---@field pad table?
---@field isTaken boolean? someone has used it

local controls = {
  ---@type belay.Seat[]
  seats = {
    { run = 0, keys = LETTERS },
    { run = 0, keys = ARROWS },
  },
}

---@param seat belay.Seat
---@param way string
---@return number
local function held(seat, way)
  return (love.keyboard.isScancodeDown(seat.keys[way]) or seat.pad and seat.pad:isGamepadDown("dp" .. way)) and 1 or 0
end

---@param seat belay.Seat
---@param name string
---@return number
local function axis(seat, name)
  local value = seat.pad and seat.pad:getGamepadAxis(name) or 0
  return math.abs(value) > DEAD_ZONE and value or 0
end

---Gamepads take the seats in the order in which they were plugged in.
local function dealPads()
  local pads = {}
  for _, joystick in ipairs(love.joystick.getJoysticks()) do
    pads[#pads + 1] = joystick:isGamepad() and joystick or nil
  end
  for i, seat in ipairs(controls.seats) do
    seat.pad = pads[i]
  end
end

love.joystickadded, love.joystickremoved = dealPads, dealPads

function controls.read()
  for _, seat in ipairs(controls.seats) do
    local vertical = held(seat, "down") - held(seat, "up") + axis(seat, "lefty")
    seat.run = math.max(-1, math.min(held(seat, "right") - held(seat, "left") + axis(seat, "leftx"), 1))
    seat.isUp, seat.isDown = vertical < -PRESSED, vertical > PRESSED
    seat.isTaken = seat.isTaken or seat.run ~= 0 or seat.isUp or seat.isDown or seat.jumps
  end
end

function controls.endFrame()
  for _, seat in ipairs(controls.seats) do
    seat.jumps = false
  end
end

---@param scancode string
function controls.pressKey(scancode)
  for _, seat in ipairs(controls.seats) do
    for _, key in ipairs(seat.keys.jump) do
      seat.jumps = seat.jumps or key == scancode
    end
  end
end

---@param pad table
---@param button string
function controls.pressButton(pad, button)
  dealPads()
  for _, seat in ipairs(controls.seats) do
    seat.jumps = seat.jumps or seat.pad == pad and button == "a"
  end
end

return controls
