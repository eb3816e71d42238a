-- One level in play. A plum hangs from ropes; each cut turns a rope into two loose chains.

local lariat = require "lariat"
local sound = require "sound"

local GRAVITY = 760
local PLUM_RADIUS, ROPE_RADIUS, PLANK_RADIUS = 20, 2.5, 8
local BASKET_WIDTH, BASKET_DEPTH = 150, 64
local BASKET_PACE = 1.1 -- radians a second

---@class snip.Puzzle
---@field level snip.Level
---@field world lariat.World
---@field plum lariat.Body
---@field basket lariat.Obstacle
---@field lines (lariat.Rope|lariat.Chain)[] each one's data is its tie
---@field starTimes table<integer, number> when each star was taken
---@field time number
local Puzzle = { BASKET_WIDTH = BASKET_WIDTH, BASKET_DEPTH = BASKET_DEPTH }
Puzzle.__index = Puzzle

---One concave polygon, with its pivot in the middle of the bowl.
---@param world lariat.World
---@param x number
---@param y number
---@return lariat.Obstacle
local function newBasket(world, x, y)
  local rim, base, half = BASKET_WIDTH / 2, BASKET_WIDTH / 2 - 20, BASKET_DEPTH / 2
  return world:newPolygon({
    x - rim, y - half, x - base, y + half, x + base, y + half, x + rim, y - half,
    x + rim - 6, y - half, x + base - 6, y + half - 8, x - base + 6, y + half - 8, x - rim + 6, y - half,
  })
end

---@param tie snip.Tie
function Puzzle:tie(tie)
  local rope = self.world:newRope(tie[1], tie[2], { radius = ROPE_RADIUS, stiffness = tie.stiffness, data = tie })
  local via = tie.via or {}
  for i = 1, #via, 2 do
    rope:moveHand(via[i], via[i + 1])
  end
  rope:attachHand(self.plum)
  rope.maxLength = rope.tautLength + (tie.slack or 0)
  rope.deployed = rope.maxLength
  table.insert(self.lines, rope)
end

---@param level snip.Level
---@return snip.Puzzle
function Puzzle.new(level)
  local world = lariat.newWorld(0, GRAVITY)
  local self = setmetatable({ level = level, world = world, lines = {}, starTimes = {}, time = 0 }, Puzzle)
  for _, peg in ipairs(level.pegs) do
    world:newCircle(peg[1], peg[2], peg[3])
  end
  for _, plank in ipairs(level.planks) do
    world:newCapsule(plank[1], plank[2], plank[3], plank[4], PLANK_RADIUS)
  end
  self.basket = newBasket(world, level.basket[1], level.basket[2])
  self.plum = world:newBody(level.plum[1], level.plum[2], { radius = PLUM_RADIUS, restitution = 0.2 })
  for _, tie in ipairs(level.ties) do
    self:tie(tie)
  end
  return self
end

---Cuts whatever the blade crossed on its way, however fast it went.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
function Puzzle:swipe(x1, y1, x2, y2)
  for i = 1, #self.lines do
    local line = self.lines[i]
    local length = line.drawnLength
    local nailPiece, plumPiece = line:cut(x1, y1, x2, y2) -- a chain breaks in place, and returns no pieces
    if plumPiece then
      sound.cut(length)
      ---@cast nailPiece lariat.Chain
      nailPiece.data, plumPiece.data = line.data, line.data
      self.lines[i], self.lines[#self.lines + 1] = nailPiece, plumPiece
    end
  end
end

---@param dt number
function Puzzle:update(dt)
  local plum, home = self.plum, self.level.basket
  self.time = self.time + dt
  self.basket:moveTo(home[1] + home[3] * math.sin(BASKET_PACE * self.time), home[2])
  plum.friction = self:isCaught() and 1 or 0
  self.world:update(dt)
  for i, star in ipairs(self.level.stars) do
    if not self.starTimes[i] and (star[1] - plum.x) ^ 2 + (star[2] - plum.y) ^ 2 < (PLUM_RADIUS + 22) ^ 2 then
      self.starTimes[i] = self.time
      sound.star(i)
    end
  end
end

---@return boolean
function Puzzle:isCaught()
  local dx, dy = self.plum.x - self.basket.x, self.plum.y - self.basket.y
  return math.abs(dx) < BASKET_WIDTH / 2 - PLUM_RADIUS and math.abs(dy) < BASKET_DEPTH / 4
end

---@return boolean
function Puzzle:isLost()
  return self.plum.y > 900
end

return Puzzle
