-- Keeps the garden in play from one run to the next. The file is some lines of text, an empty one, and the saved
-- world. The world has the rope with its wraps and its slack; the lines say which of its objects is what, by id.

local lariat = require "lariat"
local Garden = require "garden"
local levels = require "levels"

local FILE = "garden.save"

local bookmark = {}

---@param number integer
---@param garden tether.Garden
function bookmark.write(number, garden)
  local lines = {}
  local function add(...)
    lines[#lines + 1] = table.concat({ ... }, " ") .. "\n"
  end
  add("level", number, garden.rope.id, garden.facing)
  for _, obstacle in ipairs(garden.world:getObstacles()) do
    if obstacle.data then
      add(obstacle.data, obstacle.id)
    end
  end
  for _, lantern in ipairs(garden.lanterns) do
    add("lantern", lantern.post.id, lantern.laps)
  end
  for _, firefly in ipairs(garden.fireflies) do
    add("firefly", firefly.x, firefly.y, firefly.isCaught and 1 or 0)
  end
  local isWritten, problem = love.filesystem.write(FILE, table.concat(lines) .. "\n" .. garden.world:save())
  if not isWritten then
    print("The garden could not be saved: " .. problem)
  end
end

function bookmark.remove()
  love.filesystem.remove(FILE)
end

---@param contents string
---@return integer number
---@return tether.Garden
local function parse(contents)
  local text, bytes = contents:match("^(.-\n)\n(.*)$")
  local world = lariat.loadWorld(bytes or "")
  local number, ropeId, facing = text:match("^level (%d+) (%d+) (%S+)")
  local function numberIn(word)
    return (assert(tonumber(word), "a number is missing"))
  end
  local function objectOf(id)
    return (assert(world:getObject(numberIn(id)), "an object is missing"))
  end

  local garden = Garden.around(world, assert(levels[numberIn(number)], "its level is gone"))
  garden.rope, garden.facing = objectOf(ropeId) --[[@as lariat.Rope]], numberIn(facing)
  for kind, a, b, c in text:gmatch("(%a+) (%S+) ?(%S*) ?(%S*)\n") do
    if kind == "lantern" then
      table.insert(garden.lanterns, { post = objectOf(a), laps = numberIn(b), isLit = false, flame = 0 })
    elseif kind == "firefly" then
      table.insert(garden.fireflies, { x = numberIn(a), y = numberIn(b), isCaught = c == "1" })
    elseif kind == "bush" or kind == "hedge" or kind == "gate" then
      objectOf(a).data = kind
      garden.gate = kind == "gate" and objectOf(a) --[[@as lariat.Obstacle]] or garden.gate
    end
  end
  return numberIn(number), garden
end

---@return integer? number nil if there is no file, or it is damaged
---@return tether.Garden?
function bookmark.read()
  local contents = love.filesystem.getInfo(FILE) and love.filesystem.read(FILE)
  if not contents then
    return nil
  end
  local isRead, numberOrProblem, garden = pcall(parse, contents)
  if not isRead then
    print("The saved garden could not be loaded: " .. numberOrProblem)
    return nil
  end
  return numberOrProblem, garden
end

return bookmark
