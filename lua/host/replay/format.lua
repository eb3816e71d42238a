-- The replay file's vocabulary, which its reader and its writer share. docs/program.md describes the format.

local controls = require "host.input.controls"

local format = { MAGIC = "lariat-replay", VERSION = 1 }

---@class host.Field
---@field name string
---@field kind "integer"|"number"|"boolean"|"string"|"key"|"choice"
---@field low number?
---@field high number?
---@field choices string[]?
---@field default any the value, or a function of the line so far, if the field may be left out

---@return host.Field
local function field(name, kind, default, low, high)
  return { name = name, kind = kind, default = default, low = low, high = high }
end

---@return host.Field
local function choice(name, choices)
  return { name = name, kind = "choice", choices = choices }
end

local function coordinate(name, default)
  return field(name, "number", default, -1e9, 1e9)
end

local function count(name, default)
  return field(name, "integer", default, 0, 1024)
end

local x, y, isTouch = coordinate("x"), coordinate("y"), field("istouch", "boolean", false)
local key, text, isOn = field("key", "key"), field("text", "string"), field("state", "boolean")
local joystick, position = field("joystick", "integer", nil, 1, 1024), field("value", "number", nil, -1, 1)
local mouseButton = { x, y, count("button", 1), isTouch, count("presses", 1) }
local finger = {
  field("id", "integer", nil, 1, 2 ^ 53), x, y, coordinate("dx", 0), coordinate("dy", 0),
  field("pressure", "number", 1, 0, 1e3),
}
local gamepadButton = { joystick, choice("button", controls.BUTTONS) }
local scancode = field("scancode", "key", function(line)
  return line[2]
end)

---The fields of each kind of line.
---@type table<string, host.Field[]>
format.LINES = {
  seed = { field("seed", "integer", nil, 0, 2 ^ 53) },
  time = { field("seconds", "integer", nil, 0, 2 ^ 35) },
  frames = { field("count", "integer", nil, 0, 2 ^ 53), field("dt", "number", 1 / 60, 0, 1e6) },
  ["end"] = { field("checksum", "string", "") },

  quit = {},
  focus = { isOn },
  mousefocus = { isOn },
  visible = { isOn },
  resize = { field("width", "integer", nil, 1, 16384), field("height", "integer", nil, 1, 16384) },
  keypressed = { key, scancode, field("isrepeat", "boolean", false) },
  keyreleased = { key, scancode },
  textinput = { text },
  textedited = { text, field("start", "integer", 0, -1, 2 ^ 31), field("length", "integer", 0, -1, 2 ^ 31) },
  mouseat = { x, y },
  mousemoved = { x, y, coordinate("dx", 0), coordinate("dy", 0), isTouch },
  mousepressed = mouseButton,
  mousereleased = mouseButton,
  wheelmoved = { x, y },
  touchpressed = finger,
  touchmoved = finger,
  touchreleased = finger,
  joystickadded = {
    joystick,
    field("name", "string", "Gamepad"),
    field("guid", "string", ("0"):rep(32)),
    field("isgamepad", "boolean", true),
    count("axes", #controls.AXES),
    count("buttons", #controls.BUTTONS),
    count("hats", 0),
  },
  joystickremoved = { joystick },
  joystickpressed = { joystick, count("button") },
  joystickreleased = { joystick, count("button") },
  joystickaxis = { joystick, count("axis"), position },
  joystickhat = { joystick, count("hat"), choice("direction", controls.HATS) },
  gamepadpressed = gamepadButton,
  gamepadreleased = gamepadButton,
  gamepadaxis = { joystick, choice("axis", controls.AXES), position },
}

---@param wanted host.Field
---@param line host.Event
---@return any
function format.getDefault(wanted, line)
  if type(wanted.default) == "function" then
    return wanted.default(line)
  end
  return wanted.default
end

---@param value any
---@return string word that reads back as exactly that value
local function serializeValue(value)
  if value == 1 / 60 then
    return "1/60"
  elseif type(value) == "number" then
    local short = ("%.14g"):format(value + 0)
    return tonumber(short) == value and short or ("%.17g"):format(value)
  elseif type(value) == "string" and (value == "" or value:find('[%c "#\x80-\xFF]')) then
    local unsafe = utf8.len(value) and '[%c"\\]' or '[%c"\\\x80-\xFF]'
    local escaped = value:gsub(unsafe, function(char)
      return ("\\x%02X"):format(char:byte())
    end)
    return '"' .. escaped .. '"'
  end
  return tostring(value)
end

---@param line host.Event
---@return string text in its shortest form, with its newline
function format.serialize(line)
  local fields, words = format.LINES[line[1]], { line[1] }
  local last = #fields
  while last > 0 and line[last + 1] == format.getDefault(fields[last], line) do
    last = last - 1
  end
  for i = 2, last + 1 do
    words[i] = serializeValue(line[i])
  end
  return table.concat(words, " ") .. "\n"
end

format.EMPTY_CHECKSUM = 0x811C9DC5

---FNV-1a. It covers lines as `serialize` writes them, so comments, spacing and line endings do not matter.
---@param checksum integer
---@param line string
---@return integer
function format.addToChecksum(checksum, line)
  for i = 1, #line do
    checksum = (checksum ~ line:byte(i)) * 0x01000193 & 0xFFFFFFFF
  end
  return checksum
end

return format
