-- Windows: an exported game is the program with a zip archive on its end, and has no console.

local files = require "host.filesystem.native"
local options = require "host.options"

local windows = {}

---@param program string
---@return string? game
function windows.findPackedGame(program)
  if files.mount(program, "packed") then
    local hasGame = files.stat("packed/main.lua")
    files.unmount(program)
    return hasGame and program or nil
  end
end

---@param message string
function windows.complain(message)
  io.stderr:write("lariat: ", message, "\n")
  if options.isFused and not options.headless then
    require("host.window.native").showMessageBox("The game cannot run", message, "error", 1, 1, "OK")
  end
end

return windows
