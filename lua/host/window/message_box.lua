-- love.window.showMessageBox. With nobody to answer, a headless run prints the box and presses its default button.

local check = require "host.check"
local native = require "host.window.native"
local options = require "host.options"

---@param title string
---@param message string
---@param buttons table
---@param kind string?
---@return integer pressed
local function show(title, message, buttons, kind)
  title, message = check.string(title, "title"), check.string(message, "message")
  kind = check.enum(kind or "info", "message box type", { "info", "warning", "error" })
  if options.headless then
    io.stderr:write(title, ": ", message, "\n")
    return buttons.enterbutton or 1
  end
  local enter, escape = buttons.enterbutton or 0, buttons.escapebutton or 0
  return native.showMessageBox(title, message, kind, enter, escape, table.unpack(buttons))
end

---@param title string
---@param message string
---@param buttons table|string|nil or the kind
---@param kind string?
---@return integer|boolean pressed the button, if there are any; else whether the box was shown
return function(title, message, buttons, kind)
  if type(buttons) == "table" then
    return show(title, message, buttons, kind)
  end
  return show(title, message, { "OK", enterbutton = 1, escapebutton = 1 }, buttons) > 0
end
