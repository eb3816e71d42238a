-- The usual way to make a rope, for comparison: Verlet particles, relaxed links, and a push out of each disc.
-- It has no memory of which side of a disc it was on.

local LINKS, PASSES, KEPT_SPEED = 32, 8, 0.97

---@class lab.PushOutRope
---@field points number[]
---@field before number[]
---@field linkLength number
---@field radius number
local PushOutRope = {}
PushOutRope.__index = PushOutRope

---@param rope lariat.Rope whose shape, length and thickness it starts with
---@return lab.PushOutRope
function PushOutRope.new(rope)
  local points, before = {}, {}
  for i = 0, LINKS do
    points[2 * i + 1], points[2 * i + 2] = rope:getPointAt(rope.deployed * i / LINKS)
    before[2 * i + 1], before[2 * i + 2] = points[2 * i + 1], points[2 * i + 2]
  end
  local self = { points = points, before = before, linkLength = rope.deployed / LINKS, radius = rope.radius }
  return setmetatable(self, PushOutRope)
end

function PushOutRope:relaxLinks()
  local points = self.points
  for i = 1, #points - 2, 2 do
    local dx, dy = points[i + 2] - points[i], points[i + 3] - points[i + 1]
    local share = 0.5 - 0.5 * self.linkLength / math.max(math.sqrt(dx * dx + dy * dy), 1e-9)
    points[i], points[i + 1] = points[i] + dx * share, points[i + 1] + dy * share
    points[i + 2], points[i + 3] = points[i + 2] - dx * share, points[i + 3] - dy * share
  end
end

---@param disc lariat.Obstacle
function PushOutRope:pushOutOf(disc)
  local points, x, y, reach = self.points, disc.x, disc.y, disc.radius + self.radius
  for i = 1, #points, 2 do
    local dx, dy = points[i] - x, points[i + 1] - y
    local distance = math.sqrt(dx * dx + dy * dy)
    if distance < reach and distance > 0 then
      points[i], points[i + 1] = x + dx * reach / distance, y + dy * reach / distance
    end
  end
end

---@param dt number always the same
---@param leader lariat.Rope whose ends, gravity and discs it shares
function PushOutRope:step(dt, leader)
  local points, before, discs = self.points, self.before, leader.world:getObstacles()
  for i = 1, #points do
    local fall = i % 2 == 0 and leader.world.gravityY * dt * dt or 0
    points[i], before[i] = points[i] + (points[i] - before[i]) * KEPT_SPEED + fall, points[i]
  end
  for _ = 1, PASSES do
    self:relaxLinks()
    for _, disc in ipairs(discs) do
      self:pushOutOf(disc)
    end
    points[1], points[2] = leader.anchorX, leader.anchorY
    points[#points - 1], points[#points] = leader.handX, leader.handY
  end
end

return PushOutRope
