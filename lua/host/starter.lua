-- `lariat new DIR`: a small game to start from, with the definitions that let an editor complete the API.

local fail = require("host.failure").raise
local files = require "host.filesystem.native"
local save = require "host.filesystem.save"
local source = require "host.filesystem.source"
local system = require "host.system.native"

local MAIN = [[
-- Run this with `lariat . --workbench`, then edit and save it: the game changes as it runs.

local lariat = require "lariat"

local ROPE_WIDTH = 4
local POSTS = { { 300, 200, 40 }, { 500, 400, 60 }, { 620, 160, 24 } }

local world = lariat.newWorld()
for _, post in ipairs(POSTS) do
  world:newCircle(post[1], post[2], post[3])
end
local rope = world:newRope(100, 300, { maxLength = 1200 })

function love.update(dt)
  rope:moveHand(love.mouse.getPosition())
  world:update(dt)
end

function love.draw()
  love.graphics.clear(0.09, 0.11, 0.15)
  love.graphics.setColor(0.3, 0.4, 0.5)
  for _, post in ipairs(world:getObstacles()) do
    love.graphics.circle("fill", post.x, post.y, post.radius)
  end

  love.graphics.setColor(1, rope.isTaut and 0.4 or 0.8, 0.35)
  lariat.draw(rope, { width = ROPE_WIDTH })
  love.graphics.circle("fill", rope.handX, rope.handY, 7)
  love.graphics.print(("Wind the rope round the posts with the mouse: %.0f px"):format(rope.tautLength), 10, 10)
end
]]

local CONF = [[
function love.conf(t)
  t.window.title = %q
  t.window.width, t.window.height = 800, 600
  t.window.highdpi = true
end
]]

local EDITOR_SETTINGS = [[
{
  "runtime.version": "Lua 5.4",
  "diagnostics.globals": ["love"],
  "workspace.library": [".lariat"]
}
]]

---@param folder string
---@return table<string, string> contents by path
local function listFiles(folder)
  local contents = { ["main.lua"] = MAIN, ["conf.lua"] = CONF:format(folder:match("[^/]*$")) }
  contents[".luarc.json"] = EDITOR_SETTINGS
  for path, text in pairs(system.getEmbeddedFiles("lua/definitions/")) do
    contents[".lariat/" .. path] = text
  end
  return contents
end

---@param directory string as it was typed
return function(directory)
  if not directory then
    fail("name the folder to make, as in: lariat new my-game")
  end
  local folder = source.resolve(directory)
  local contents = listFiles(folder)
  for _, name in ipairs({ "main.lua", "conf.lua", ".luarc.json", ".lariat" }) do
    if files.mount(folder, "") and files.stat(name) then
      fail("'%s' already has a %s, so nothing was written. Name a new folder", directory, name)
    end
  end

  for path, text in pairs(contents) do
    save.makeFolder((folder .. "/" .. path):match("^(.*)/"))
    local file <close>, problem = io.open(folder .. "/" .. path, "wb")
    if not (file and file:write(text) and file:flush()) then
      fail("cannot write the game in '%s' (%s). Name a folder that can be written", directory, problem or path)
    end
  end
  local quote = directory:find("[^%w/._-]") and '"' or ""
  print("Made a game. Play it with: lariat " .. quote .. directory .. quote .. " --workbench")
end
