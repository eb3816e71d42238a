-- Builds the level into a world. The level is level.tmx, as Tiled exports it, and each object's name says what it is.

local lariat = require "lariat"
local machines = require "machines"

local VINE = { mass = 0.25, radius = 3, damping = 2.5, layer = "vines", ignores = { "player" } }
local BRIDGE = { links = 28, mass = 0.3, radius = 4, stiffness = 500, damping = 2, layer = "bridges" }
BRIDGE.ignores = { "default" } -- the stone that its ends are set in

---@class grapple.Course
---@field world lariat.World
---@field width number
---@field height number
---@field stone lariat.Obstacle the tile map
---@field obstacles table<string, lariat.Obstacle[]> by name; each has its Tiled object as `data`
---@field marks table<string, table[]> the Tiled objects of the layer "things", by name
---@field targets (lariat.Obstacle|lariat.Body)[] what the aim snaps to
---@field vines lariat.Chain[]
---@field bridges lariat.Chain[]
---@field zipLines grapple.ZipLine[]
---@field pulley grapple.Pulley?
local Course = {}
Course.__index = Course

local NONE = {}

---@param lists table<string, any[]>
---@param name string
---@param item any
local function file(lists, name, item)
  lists[name] = lists[name] or {}
  table.insert(lists[name], item)
end

---@param mark table a polyline
---@return number x1, number y1, number x2, number y2
local function endsOf(mark)
  local first, last = mark.polyline[1], mark.polyline[#mark.polyline]
  return mark.x + first.x, mark.y + first.y, mark.x + last.x, mark.y + last.y
end

---@param name string
---@return lariat.Obstacle[]
function Course:all(name)
  return self.obstacles[name] or NONE
end

---@param name string
---@return table[]
function Course:marked(name)
  return self.marks[name] or NONE
end

function Course:hangLines()
  local world = self.world
  self.vines, self.bridges, self.zipLines = {}, {}, {}
  for i, mark in ipairs(self:marked("vine")) do
    local x1, y1, x2, y2 = endsOf(mark)
    self.vines[i] = world:newChain(x1, y1, x2, y2, VINE)
    self.vines[i]:pin(1)
  end
  for i, mark in ipairs(self:marked("bridge")) do
    local x1, y1, x2, y2 = endsOf(mark)
    self.bridges[i] = world:newChain(x1, y1, x2, y2, BRIDGE)
    self.bridges[i]:pin(1)
    self.bridges[i]:pin(BRIDGE.links + 1)
  end
  for i, mark in ipairs(self:marked("zip line")) do
    self.zipLines[i] = machines.newZipLine(world, endsOf(mark))
    table.insert(self.targets, self.zipLines[i].trolley)
  end
end

---@param world lariat.World
---@param map table
---@return grapple.Course
function Course.new(world, map)
  local self = setmetatable({ obstacles = {}, marks = {}, targets = {} }, Course)
  self.world, self.width, self.height = world, map.width * map.tilewidth, map.height * map.tileheight
  local depth = self.height + 128
  world:newBoundary({ 0, -8, self.width, -8, self.width, depth, 0, depth })

  for _, obstacle in ipairs(lariat.loadTiled(world, map)) do
    file(self.obstacles, obstacle.data.name, obstacle)
  end
  for _, layer in ipairs(map.layers) do
    for _, mark in ipairs(layer.name == "things" and layer.objects or NONE) do
      file(self.marks, mark.name, mark)
    end
  end
  self.stone = self:all("stone")[1]
  for i, peg in ipairs(self:all("peg")) do
    self.targets[i] = peg
  end
  self:hangLines()

  local boulder, weight, gate = self:marked("boulder")[1], self:marked("weight")[1], self:all("gate")[1]
  if boulder and weight and gate and self.obstacles.wheel then
    self.pulley = machines.newPulley(world, self:all("wheel"), boulder, weight, gate)
    table.insert(self.targets, self.pulley.boulder)
  end
  return self
end

---@param time number
---@param player lariat.Body
---@param hooked any what the player's hook is in
function Course:update(time, player, hooked)
  for _, ferry in ipairs(self:all("ferry")) do
    machines.moveFerry(ferry, time)
  end
  for _, zipLine in ipairs(self.zipLines) do
    machines.runZipLine(zipLine, hooked == zipLine.trolley and player or nil)
  end
  if self.pulley then
    machines.liftGate(self.pulley)
  end
end

return Course
