-- Builds the level in a world.

local ROUNDING = 16 -- of the rock's corners, so that a climber can be hauled over a lip
local BRIDGE_LINKS = 24

local mountain = {}

---Replaces each corner with a parabola.
---@param outline number[]
---@return number[]
local function rounded(outline)
  local points, count = {}, #outline
  for i = 1, count, 2 do
    local x, y = outline[i], outline[i + 1]
    local backX, backY = outline[(i - 3) % count + 1] - x, outline[(i - 2) % count + 1] - y
    local onX, onY = outline[(i + 1) % count + 1] - x, outline[(i + 2) % count + 1] - y
    local back, on = ROUNDING / math.sqrt(backX * backX + backY * backY), ROUNDING / math.sqrt(onX * onX + onY * onY)
    local isConvex = backX * onY < backY * onX
    for step = 0, isConvex and 4 or 0 do
      local from, to = isConvex and back * (4 - step) * (4 - step) / 16 or 0, on * step * step / 16
      points[#points + 1] = x + backX * from + onX * to
      points[#points + 1] = y + backY * from + onY * to
    end
  end
  return points
end

---@param world lariat.World
---@param level belay.Level
---@return lariat.Obstacle[] rocks
---@return lariat.Chain bridge
function mountain.build(world, level)
  local rocks = {}
  for i, outline in ipairs(level.rocks) do
    rocks[i] = world:newPolygon(rounded(outline))
  end
  world:newCapsule(0, 100, 0, -1000, 0) -- the edge of the screen

  local walkway = level.walkway
  world:newRectangle(walkway.left, walkway.y, walkway.right - walkway.left + ROUNDING, 10, { isOneWay = true })

  local span = level.bridge
  local bridge = world:newChain(span.left, span.y, span.right, span.y, {
    links = BRIDGE_LINKS,
    length = span.right - span.left + span.spare,
    radius = 3,
    mass = 0.3,
    damping = 2,
    ignores = rocks, -- it is tied into them
  })
  bridge:pin(1)
  bridge:pin(BRIDGE_LINKS + 1)
  return rocks, bridge
end

return mountain
