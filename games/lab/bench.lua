-- The tools that the chain scenes share: select, drag, pin, weigh, cut and break.

local lariat = require "lariat"
local sound = require "sound"
local ui = require "ui"

local GRAVITY, DAMPING = 900, 0.4
local RED_TENSION = 12000 -- where the colours end, and where a brittle chain breaks
local PICK_RADIUS = 26
local COLORS = { { 0.4, 0.68, 1 }, { 0.45, 0.92, 0.7 }, ui.ACCENT, ui.ALARM }

---@class lab.Bench
---@field world lariat.World
---@field chains lariat.Chain[]
---@field chain lariat.Chain? the selected one
---@field bead integer
---@field isDragging boolean
---@field staysPinned boolean once the drag is over
---@field blade number[]? where the cutting pointer last was
---@field breaks integer
local Bench = {
  HELP = {
    "Drag", "select and move a bead", "Right-drag", "cut", "P", "pin", "Wheel, Up, Down", "weigh",
    "B", "brittle", "E", "elastic",
  },
  RED_TENSION = RED_TENSION,
  ELASTIC_STIFFNESS = 40,
}
Bench.__index = Bench

---@return lab.Bench
function Bench.new()
  local world = lariat.newWorld(0, GRAVITY)
  world:newBoundary({ 0, -1000, 1024, -1000, 1024, 600, 0, 600 })
  return setmetatable({ world = world, chains = {}, bead = 1, breaks = 0 }, Bench)
end

---A whole chain's mass is 1, so the whole part of a bead's mass is the weight that hangs on it.
---@param chain lariat.Chain
---@param bead integer
---@return integer
local function getWeight(chain, bead)
  return math.floor(chain:getMass(bead))
end

---@param chain lariat.Chain
---@param bead integer
---@param weight integer
local function setWeight(chain, bead, weight)
  chain:setMass(bead, weight + chain:getMass(bead) % 1)
end

---@param ends number[] x1, y1, x2, y2
---@param options lariat.ChainOptions
---@param pins integer[]
---@param weights table<integer, integer>?
function Bench:add(ends, options, pins, weights)
  options.radius, options.damping = 3, DAMPING
  local chain = self.world:newChain(ends[1], ends[2], ends[3], ends[4], options)
  chain.onBreak = function()
    self.breaks = self.breaks + 1
    sound.snap()
  end
  for _, bead in ipairs(pins) do
    chain:pin(bead)
  end
  for bead, weight in pairs(weights or {}) do
    setWeight(chain, bead, weight)
  end
  table.insert(self.chains, chain)
end

---Skips ahead to when all hangs still.
function Bench:settle()
  for _, damping in ipairs({ 20, 20, 20, 20, 20, 20, 20, DAMPING }) do
    for _, chain in ipairs(self.chains) do
      chain.damping = damping
    end
    self.world:update(0.25)
  end
end

---@param x number
---@param y number
function Bench:grab(x, y)
  local nearest = PICK_RADIUS
  self.chain, self.isDragging = nil, true
  for _, chain in ipairs(self.chains) do
    for bead = 1, chain.links + 1 do
      local beadX, beadY = chain:getBead(bead)
      local isBig = chain:isPinned(bead) or getWeight(chain, bead) > 0
      local distance = math.sqrt((beadX - x) ^ 2 + (beadY - y) ^ 2) - (isBig and 10 or 0)
      if distance < nearest then
        self.chain, self.bead, self.staysPinned, nearest = chain, bead, chain:isPinned(bead), distance
      end
    end
  end
end

---@param dt number
function Bench:update(dt)
  local chain = self.chain
  if chain and self.isDragging then
    chain:pin(self.bead, love.mouse.getPosition())
  elseif chain and self.staysPinned then
    chain:pin(self.bead)
  elseif chain then
    chain:unpin(self.bead)
  end
  self.world:update(dt)
end

---@param key string
function Bench:applyKey(key)
  local chain, bead = self.chain, self.bead
  if not chain then
    return
  end
  local weight = getWeight(chain, bead)
  if key == "p" then
    self.staysPinned = not self.staysPinned
  elseif key == "up" then
    setWeight(chain, bead, math.min(math.max(1, 2 * weight), 128))
    sound.thud()
  elseif key == "down" then
    setWeight(chain, bead, math.floor(weight / 2))
  elseif key == "b" then
    chain.breakTension = chain.breakTension == math.huge and RED_TENSION or math.huge
  elseif key == "e" then
    chain.stiffness = chain.stiffness == math.huge and Bench.ELASTIC_STIFFNESS or math.huge
  end
end

---@param chain lariat.Chain
local function drawChain(chain)
  love.graphics.setColor(1, 1, 1)
  lariat.draw(chain, { tension = RED_TENSION, colors = COLORS, outline = 1, twist = chain.stiffness == math.huge })
  for bead = 1, chain.links + 1 do
    local x, y = chain:getBead(bead)
    local weight = getWeight(chain, bead)
    if weight > 0 then
      love.graphics.setColor(ui.TEXT)
      love.graphics.circle("fill", x, y, 8 + 2.5 * weight ^ (1 / 3))
      ui.label(tostring(weight), x, y - 8, ui.PANEL)
    elseif chain:isPinned(bead) then
      ui.drawPin(x, y)
    end
  end
end

function Bench:draw()
  for _, obstacle in ipairs(self.world:getObstacles()) do
    ui.drawObstacle(obstacle)
  end
  for _, chain in ipairs(self.chains) do
    drawChain(chain)
  end
  love.graphics.setColor(1, 1, 1)
  lariat.draw({ 850, 62, 1000, 62 }, { width = 6, colors = COLORS })
  ui.label(("tension, 0 to %d     breaks: %d"):format(RED_TENSION, self.breaks), 905, 72)

  local chain, bead = self.chain, self.bead
  if chain then
    local x, y = chain:getBead(bead)
    love.graphics.setColor(ui.ACCENT)
    love.graphics.setLineWidth(2)
    love.graphics.circle("line", x, y, 22)
    ui.label(("tension %.0f%s%s"):format(
      chain:getTensions()[math.min(bead, chain.links)],
      self.staysPinned and ", pinned" or "",
      chain.breakTension < math.huge and ", brittle" or ""
    ), x, y + 28, ui.ACCENT)
  end
end

---@param drawNotes function the scene's own labels
---@return lab.Callbacks
function Bench:callbacks(drawNotes)
  local on = {}
  function on.update(dt)
    self:update(dt)
  end
  function on.draw()
    drawNotes()
    self:draw()
  end
  function on.mousepressed(x, y, button)
    if button == 1 then
      self:grab(x, y)
    else
      self.blade = { x, y }
    end
  end
  function on.mousereleased()
    self.isDragging, self.blade = false, nil
  end
  function on.mousemoved(x, y)
    if self.blade then
      for _, chain in ipairs(self.chains) do
        chain:cut(self.blade[1], self.blade[2], x, y)
      end
      self.blade = { x, y }
    end
  end
  function on.wheelmoved(_, notches)
    self:applyKey(notches > 0 and "up" or notches < 0 and "down" or "")
  end
  function on.keypressed(key)
    self:applyKey(key)
  end
  return on
end

return Bench
