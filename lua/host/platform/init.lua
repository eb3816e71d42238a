-- What the host's Lua does differently on each platform. These defaults are those of Linux and macOS.

---@class host.Platform
local platform = {}

---@param _ string the program's path
---@return string? game the one that `lariat export` packed into the program
function platform.findPackedGame(_) end

---Called once `love` is built, and before the window opens.
function platform.adapt() end

---Called after each of the game's frames.
function platform.endFrame() end

---Tells the user why the program ends.
---@param message string
function platform.complain(message)
  io.stderr:write("lariat: ", message, "\n")
end

local port = ({ Windows = "host.platform.windows", Web = "host.platform.web" })[require("host.system.native").getOS()]
return port and setmetatable(require(port), { __index = platform }) or platform
