-- Where a shot would land.

local SNAP_ANGLE = 0.3 -- a peg this near to the aim gets the shot
local FILTER = { ignores = { "player", "planks" } }

---@class grapple.Shot
---@field x number
---@field y number
---@field target lariat.Obstacle|lariat.Body|nil none for a miss

---@param course grapple.Course
---@param from lariat.Body
---@param angle number
---@param range number
---@return grapple.Shot
return function(course, from, angle, range)
  local x, y = from.x + range * math.cos(angle), from.y + range * math.sin(angle)
  local obstacle, hitX, hitY = course.world:rayCast(from.x, from.y, x, y, FILTER)
  local shot, bestMiss = { x = hitX or x, y = hitY or y }, SNAP_ANGLE
  shot.target = obstacle and obstacle.kind ~= "boundary" and obstacle or nil -- the sky holds no hook

  for _, target in ipairs(course.targets) do
    local dx, dy = target.x - from.x, target.y - from.y
    local miss = math.abs((math.atan2(dy, dx) - angle + math.pi) % (2 * math.pi) - math.pi)
    if miss < bestMiss and dx * dx + dy * dy < range * range then
      -- A ray stops at a peg, and passes through a body.
      obstacle, hitX, hitY = course.world:rayCast(from.x, from.y, target.x, target.y, FILTER)
      if obstacle == nil or obstacle == target then
        shot, bestMiss = { x = hitX or target.x, y = hitY or target.y, target = target }, miss
      end
    end
  end
  return shot
end
