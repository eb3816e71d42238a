-- love.keyboard. Which keys are down follows from the events alone, wherever they came from.

local check = require "host.check"
local keys = require "host.input.keys"
local native = require "host.input.native"
local reactions = require "host.input.reactions"

local keyboard = { hasScreenKeyboard = native.hasScreenKeyboard }
love.keyboard = keyboard

local downKeys, downScancodes = {}, {}
local hasKeyRepeat, hasTextInput = false, true

for name, isDown in pairs({ keypressed = true, keyreleased = false }) do
  reactions[name] = function(key, scancode, isRepeat)
    downKeys[key or "unknown"], downScancodes[scancode or key or "unknown"] = isDown, isDown
    return isRepeat and not hasKeyRepeat and reactions.DROP
  end
end

---@param key any
---@return string
local function checkKey(key)
  key = check.string(key, "key")
  return keys.isKey(key) and key or check.raise("Invalid key constant: %s", key) --[[@as string]]
end

---@param scancode any
---@return string
local function checkScancode(scancode)
  scancode = check.string(scancode, "scancode")
  return keys.scancodes[scancode] and scancode or check.raise("Invalid scancode: %s", scancode) --[[@as string]]
end

---@param down table<string, boolean>
---@param checkName fun(name: any): string
---@return fun(...: any): boolean isAnyDown
local function asking(down, checkName)
  return function(...)
    local list, isAnyDown = type((...)) == "table" and ..., false
    for i = 1, list and #list or select("#", ...) do
      isAnyDown = down[checkName(list and list[i] or (select(i, ...)))] or isAnyDown
    end
    return isAnyDown
  end
end

keyboard.isDown = asking(downKeys, checkKey)
keyboard.isScancodeDown = asking(downScancodes, checkScancode)

---@param scancode string
---@return string key
function keyboard.getKeyFromScancode(scancode)
  return keys.nameKey(native.getKeyFromScancode(keys.scancodes[checkScancode(scancode)]))
end

---@param key string
---@return string scancode
function keyboard.getScancodeFromKey(key)
  local found
  key = checkKey(key)
  for _, scancode in pairs(keys.scancodes) do
    if keys.nameKey(native.getKeyFromScancode(scancode)) == key then
      found = math.min(found or scancode, scancode)
    end
  end
  return keys.nameScancode(found)
end

---@param enabled boolean
function keyboard.setKeyRepeat(enabled)
  hasKeyRepeat = check.boolean(enabled, "enable")
end

---@return boolean
function keyboard.hasKeyRepeat()
  return hasKeyRepeat
end

---@param enabled boolean
---@param ... number x, y, width and height of where the text appears, for an input method's window
function keyboard.setTextInput(enabled, ...)
  local area = { ... }
  for i = 1, #area > 0 and 4 or 0 do
    area[i] = check.integer(area[i], "area")
  end
  hasTextInput = check.boolean(enabled, "enable")
  native.setTextInput(enabled, table.unpack(area))
end

---@return boolean
function keyboard.hasTextInput()
  return hasTextInput
end
