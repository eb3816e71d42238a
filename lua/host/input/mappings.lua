-- Gamepad mappings, which say what each of a joystick's buttons is. They are lines in SDL's format:
-- "GUID,name,a:b0,leftx:a0,dpup:h0.1".

local check = require "host.check"
local controls = require "host.input.controls"
local data = require "host.filesystem.data"
local live = require "host.input.live"
local native = require "host.input.native"

local mappings = {}

local PLATFORM = require("host.system.native").getOS():gsub("OS X", "Mac OS X")
local INPUT_TYPES = { a = "axis", b = "button", h = "hat" }
local HAT_BITS = { c = 0, u = 1, r = 2, ru = 3, d = 4, rd = 6, l = 8, lu = 9, ld = 12 }
local CONTROLS = table.move(controls.AXES, 1, #controls.AXES, #controls.BUTTONS + 1, { table.unpack(controls.BUTTONS) })
local SDL_NAMES = { triggerleft = "lefttrigger", triggerright = "righttrigger" }

---The GUIDs whose mappings the game has loaded or changed.
local touched = {}

---@param line string
---@return boolean ok
local function add(line)
  local ok = native.addGamepadMapping(line)
  touched[line:match("%w+")] = ok or nil
  return ok
end

---@param control any
---@return string name as SDL has it
local function checkControl(control)
  return SDL_NAMES[control] or (check.enum(control, "gamepad axis or button", CONTROLS))
end

---@param guid string
---@return string?
function mappings.getString(guid)
  return native.getGamepadMapping(check.string(guid, "guid"))
end

---@param guid string
---@param control string
---@return string? inputType
---@return integer? index
---@return string? hatDirection
function mappings.get(guid, control)
  local pattern = "," .. checkControl(control) .. ":[+-]?([abh])(%d+)%.?(%d*)"
  local letter, index, bits = (mappings.getString(guid) or ""):match(pattern)
  local direction
  for name, value in pairs(HAT_BITS) do
    direction = tonumber(bits) == value and name or direction
  end
  return INPUT_TYPES[letter], index and math.floor(index + 1), direction
end

---@param guid string
---@param control string
---@param inputType string
---@param index integer
---@param hatDirection string?
---@return boolean ok
function mappings.set(guid, control, inputType, index, hatDirection)
  if not check.string(guid, "guid"):find("^" .. ("%x"):rep(32) .. "$") then
    check.raise("Invalid joystick GUID: %s", guid)
  end
  local letter = check.enum(inputType, "joystick input type", { "axis", "button", "hat" }):sub(1, 1)
  local input = letter .. check.integer(index, "inputindex") - 1
  if letter == "h" then
    input = input .. "." .. HAT_BITS[check.enum(hatDirection, "joystick hat", controls.HATS)]
  end
  control = checkControl(control)
  local others = (mappings.getString(guid) or guid .. ",Controller"):gsub("," .. control .. ":[^,]*", "")
  local ok = add(("%s,%s:%s,"):format(others:gsub(",$", ""), control, input))
  live.openJoysticks()
  return ok
end

---@param source string a file of mappings, or their text
function mappings.load(source)
  local text, isValid = data.read(source) or source, false
  for line in text:gmatch("[^\r\n]+") do
    if line:find("^%s*%w+,[^,]*,[%w+-]+:") then
      local isForElsewhere = (line:match("platform:([^,]*)") or PLATFORM) ~= PLATFORM
      isValid = isForElsewhere or add(line:match("%S.*")) or isValid
    end
  end
  if not isValid and text:find("%S") then
    check.raise("Invalid gamepad mappings: neither a file nor a line in SDL's format")
  end
  live.openJoysticks()
end

---@param path string? where in the save folder to write them
---@return string text the mappings that the game has loaded or changed, and those of its gamepads
function mappings.save(path)
  for _, joystick in ipairs(love.joystick.getJoysticks()) do
    touched[joystick:getGUID()] = true
  end
  local lines = {}
  for guid in pairs(touched) do
    local line = mappings.getString(guid)
    lines[#lines + 1] = line and ("%s,platform:%s,\n"):format(line:gsub(",platform:[^,]*", ""):gsub(",$", ""), PLATFORM)
  end
  table.sort(lines)
  if path then
    assert(love.filesystem.write(path, table.concat(lines)))
  end
  return table.concat(lines)
end

return mappings
