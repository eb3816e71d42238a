-- Builds the level's map into a world, and runs its two machines: the ferry and the pulley.

local TILE = 32
local BOULDER_MASS, WEIGHT_MASS = 4, 2 -- the player's is 1

---@class grapple.Place
---@field x number
---@field y number

---@class grapple.Run a row of like tiles
---@field x number
---@field y number
---@field width number

---@class grapple.Course
---@field world lariat.World
---@field level table
---@field width number
---@field places table<string, grapple.Place[]> the centres of each kind of tile
---@field wires grapple.Run[]
---@field targets (lariat.Obstacle|lariat.Body)[] what the aim snaps to
---@field ferry lariat.Obstacle
---@field wheels lariat.Obstacle[]
---@field boulder lariat.Body
---@field weight lariat.Body
---@field cable lariat.Rope
---@field gate lariat.Obstacle
local Course = { TILE = TILE }
Course.__index = Course

---@param map string[]
---@param pattern string
---@return grapple.Run[]
local function findRuns(map, pattern)
  local runs = {}
  for row, line in ipairs(map) do
    for first, beyond in line:gmatch("()" .. pattern .. "()") do
      runs[#runs + 1] = { x = (first - 1) * TILE, y = (row - 1) * TILE, width = (beyond - first) * TILE }
    end
  end
  return runs
end

---A rope is threaded as it would be by hand: tie one end, and carry the other over the wheels.
function Course:buildPulley()
  local world, places = self.world, self.places
  local boulder, weight, gate = places.B[1], places.W[1], places["|"]
  self.wheels = {}
  for i, wheel in ipairs(places.O) do
    self.wheels[i] = world:newCircle(wheel.x, wheel.y, 28)
  end
  self.boulder = world:newBody(boulder.x, boulder.y - 8, { radius = 24, mass = BOULDER_MASS, friction = 0.06 })
  self.weight = world:newBody(weight.x, weight.y, { radius = 15, mass = WEIGHT_MASS, friction = 1, damping = 2 })
  self.gate = world:newRectangle(gate[1].x - 12, gate[1].y - TILE / 2, 24, #gate * TILE)
  self.targets[#self.targets + 1] = self.boulder

  local first, last = places.O[1], places.O[#places.O]
  self.cable = world:newRope(self.boulder.x, self.boulder.y)
  self.cable:attachAnchor(self.boulder)
  self.cable:moveHand(first.x - 44, first.y)
  self.cable:moveHand(first.x - 44, first.y - 38)
  self.cable:moveHand(last.x + 40, last.y - 38)
  self.cable:attachHand(self.weight)
  self.cable.maxLength = self.cable.tautLength + 4
end

---@param world lariat.World
---@param level table
---@return grapple.Course
function Course.new(world, level)
  local map = level.map
  local self = setmetatable({ world = world, level = level, width = #map[1] * TILE, places = {}, targets = {} }, Course)
  for symbol in ("oPCG*BOW|"):gmatch(".") do
    self.places[symbol] = {}
    for i, tile in ipairs(findRuns(map, "[" .. symbol .. "]")) do
      self.places[symbol][i] = { x = tile.x + TILE / 2, y = tile.y + TILE / 2 }
    end
  end

  local depth = (#map + 4) * TILE
  world:newBoundary({ 0, -8, self.width, -8, self.width, depth, 0, depth })

  -- Nothing catches on the seams between these, so there is no need to trace outlines.
  for _, run in ipairs(findRuns(map, "#+")) do
    world:newRectangle(run.x, run.y, run.width, TILE)
  end
  for i, peg in ipairs(self.places.o) do
    self.targets[i] = world:newCircle(peg.x, peg.y, 11)
  end
  local dock = findRuns(map, "=+")[1]
  self.ferry = world:newRectangle(dock.x, dock.y, dock.width, 18, { data = dock })
  self.wires = findRuns(map, "~+")
  self:buildPulley()
  return self
end

---@param x number
---@param y number
---@return string
function Course:symbolAt(x, y)
  local line, column = self.level.map[math.floor(y / TILE) + 1] or "", math.floor(x / TILE) + 1
  return line:sub(column, column)
end

---moveTo is swept, so these carry and push whatever they meet.
---@param time number
function Course:moveMachines(time)
  local dock, trip, bars = self.ferry.data, self.level.ferry, self.places["|"]
  local share = math.max(0, math.min(1, 0.5 - 0.56 * math.cos(2 * math.pi * time / trip.seconds))) -- rests at each end
  self.ferry:moveTo(dock.x + dock.width / 2 + share * trip.tiles * TILE, self.ferry.y)

  local lift = math.max(0, self.places.W[1].y - self.weight.y)
  self.gate:moveTo(self.gate.x, (bars[1].y + bars[#bars].y) / 2 - lift)
end

return Course
