-- LÖVE's names for keys and scancodes. Most are SDL's own, in lower case and without spaces.

local native = require "host.input.native"

local keys = {}

local SCANCODE_COUNT, SCANCODE_FLAG = 287, 1 << 30
local CONTROL_KEYS =
  { [8] = "backspace", [9] = "tab", [13] = "return", [27] = "escape", [32] = "space", [127] = "delete" }
local PREFIXES = { keypad = "kp", left = "l", right = "r" }
local IRREGULAR = { [50] = "nonus#", [100] = "nonusbackslash", [134] = "kp=400", [158] = "return2", [257] = "mode" }
for i = 1, 9 do
  IRREGULAR[134 + i], IRREGULAR[143 + i] = "international" .. i, "lang" .. i
end

local scancodeNames = {}

---SDL's number for each name of a scancode.
---@type table<string, integer>
keys.scancodes = { unknown = 0 }

for scancode = 1, SCANCODE_COUNT do
  local name = native.getScancodeName(scancode):lower():gsub("^(%a+) ", PREFIXES):gsub(" / ", ""):gsub(" ", "")
  name = IRREGULAR[scancode] or name
  if name ~= "" then
    scancodeNames[scancode], keys.scancodes[name] = name, scancode
  end
end

---@param scancode integer
---@return string
function keys.nameScancode(scancode)
  return scancodeNames[scancode] or "unknown"
end

---@param keycode integer
---@return string
function keys.nameKey(keycode)
  if keycode & SCANCODE_FLAG ~= 0 then
    return (keys.nameScancode(keycode ~ SCANCODE_FLAG):gsub("^ac", "app"))
  end
  return CONTROL_KEYS[keycode] or (keycode > 32 and keycode < 127 and string.char(keycode):lower()) or "unknown"
end

---@param name string
---@return boolean
function keys.isKey(name)
  return keys.scancodes[name] ~= nil or keys.scancodes[name:gsub("^app", "ac")] ~= nil or name:find("^%p$") ~= nil
end

return keys
