-- Saves screenshots and replays in the working folder, under names that are not taken.

local session = require "host.replay.session"
local source = require "host.filesystem.source"
local ui = require "host.workbench.ui"

local capture = {}

local wantsScreenshot = false

---@param extension string
---@param write fun(path: string)
local function save(extension, write)
  local number = 0
  local path
  repeat
    number = number + 1
    path = ("%s-%03d.%s"):format(source.name, number, extension)
    local taken <close> = io.open(path, "rb")
  until not taken
  local ok, problem = pcall(write, path)
  local report = ok and "saved " .. source.resolve(path) or "not saved: " .. tostring(problem)
  io.stderr:write("lariat: ", report, "\n")
  ui.say(report:gsub("^%l", string.upper), not ok and ui.ALARM or nil)
end

function capture.saveReplay()
  save("replay", session.saveTimeline)
end

function capture.askForScreenshot()
  wantsScreenshot = true
end

---Call when the screen holds the game's picture, before the tools are drawn.
function capture.takeScreenshot()
  if wantsScreenshot then
    wantsScreenshot = false
    save("png", require("host.graphics").screenshot)
  end
end

return capture
