-- Draws a garden: first what lies on the ground, then the rope among the props, from back to front.

local lariat = require "lariat"
local palette = require "palette"
local props = require "props"

local ROPE_STYLE = { width = 6, twist = true, outline = 1, coil = true }
local SHADOW_X, SHADOW_Y = 5, 7

local graphics = love.graphics
local view = {}

---@param garden tether.Garden
---@param lantern tether.Lantern
---@return number[]
local function flameColor(garden, lantern)
  return garden.gate and lantern == garden.lanterns[1] and palette.gateFlame or palette.flame
end

---@param garden tether.Garden
---@param time number
local function drawLawn(garden, time)
  local left, top, width, depth = garden.LEFT, garden.TOP, garden.RIGHT - garden.LEFT, garden.BOTTOM - garden.TOP
  graphics.setColor(palette.earth)
  graphics.setLineWidth(10)
  graphics.rectangle("line", left - 4, top - 4, width + 8, depth + 8, 8)
  for i = 0, 15 do
    graphics.setColor(i % 2 == 0 and palette.lawn or palette.stripe)
    graphics.rectangle("fill", left + i * width / 16, top, width / 16, depth)
  end
  graphics.setColor(palette.tuft)
  for i = 1, 90 do
    local x, y = left + 10 + i * i * 0.7549 % 1 * (width - 20), top + 14 + i * 0.618 % 1 * (depth - 20)
    local sway = 1.5 * math.sin(1.7 * time + x / 90)
    for blade = -1, 1 do
      local root = x + 2 * blade
      graphics.polygon("fill", root - 1.2, y, root + 1.2, y, root + 3 * blade + sway, y - 9 + 3 * blade ^ 2)
    end
  end
end

---@param garden tether.Garden
local function drawShadows(garden)
  local rope = garden.rope
  graphics.push()
  graphics.setColor(palette.shadow)
  graphics.translate(SHADOW_X / 2, SHADOW_Y / 2)
  lariat.draw(rope, { width = ROPE_STYLE.width + 1 })
  graphics.translate(SHADOW_X / 2, SHADOW_Y / 2)
  for _, obstacle in ipairs(garden.world:getObstacles()) do
    if obstacle.kind == "circle" then
      graphics.circle("fill", obstacle.x, obstacle.y, obstacle.radius + 1)
    elseif obstacle.kind == "rectangle" then
      graphics.polygon("fill", obstacle:getPoints())
    end
  end
  graphics.circle("fill", rope.anchorX, rope.anchorY, 23)
  graphics.circle("fill", rope.handX, rope.handY, rope.handRadius)
  graphics.pop()
end

---A ring of dashes, of which a share is bright.
---@param x number
---@param y number
---@param radius number
---@param dashes integer
---@param turn number
---@param share number
---@param color number[]
local function drawRing(x, y, radius, dashes, turn, share, color)
  graphics.setLineWidth(4)
  for i = 0, dashes - 1 do
    local from, span = turn + 2 * math.pi * i / dashes, 2 * math.pi / dashes - 0.25
    graphics.setColor(color[1], color[2], color[3], 0.22)
    graphics.arc("line", "open", x, y, radius, from, from + span)
    if share * dashes > i + 0.02 then
      graphics.setColor(color)
      graphics.arc("line", "open", x, y, radius, from, from + span * math.min(1, share * dashes - i))
    end
  end
end

---@param game tether.Game
local function drawMarks(game)
  local garden = game.garden()
  for _, lantern in ipairs(garden.lanterns) do
    local post, color = lantern.post, flameColor(garden, lantern)
    props.glow(post.x, post.y, 170, color, 0.5 * lantern.flame)
    local share = math.abs(garden.rope:getWinding(post)) / math.max(lantern.laps, 1)
    drawRing(post.x, post.y, 52, lantern.laps, -math.pi / 2, share, color)
  end
  local x, y, openness = garden.level.exit[1], garden.level.exit[2], garden:isExitOpen() and 1 or 0
  local reach = 90 + 8 * math.sin(4 * game.time) + 150 * math.min(game.solvedFor or 0, 1)
  props.glow(x, y, reach, palette.exit, openness / 2)
  drawRing(x, y, 30, 6, game.time * (0.2 + openness), openness, palette.exit)
  graphics.circle("fill", x, y, 6)
end

---@param game tether.Game
local function drawRopeAndProps(game)
  local garden, camera = game.garden(), game.camera
  local rope, standing = garden.rope, {}
  local function add(x, y, draw, ...)
    standing[#standing + 1] = { x = x, y = y, draw = draw, ... }
  end
  for _, obstacle in ipairs(garden.world:getObstacles()) do
    if obstacle.data then -- the gate counts as far back, so that it slides in under its hedge
      add(obstacle.x, obstacle.y - (obstacle == garden.gate and 160 or 0), props[obstacle.data], obstacle)
    end
  end
  for _, lantern in ipairs(garden.lanterns) do
    add(lantern.post.x, lantern.post.y, props.lantern, lantern, flameColor(garden, lantern), game.time)
  end
  -- These two count from their front edges, so that they hide the rope's ends.
  add(rope.anchorX, rope.anchorY + 20, props.spool, rope)
  add(rope.handX, rope.handY + rope.handRadius, props.player, garden)

  graphics.setColor(rope.isTaut and palette.taut or palette.rope)
  camera:draw(rope, ROPE_STYLE, standing, function(prop)
    prop.draw(camera, prop[1], prop[2], prop[3])
  end)
end

---@param game tether.Game
local function drawFireflies(game)
  local garden = game.garden()
  for i, firefly in ipairs(garden.fireflies) do
    local x, y, orbit, angle = firefly.x, firefly.y, 7, 2.5 * game.time + 2 * i
    if firefly.isCaught then
      x, y, orbit = garden.rope.handX, garden.rope.handY, 24
    end
    x, y = game.camera:project(x + orbit * math.cos(angle), y + orbit * math.sin(1.3 * angle), 30)
    props.glow(x, y, firefly.isCaught and 22 or 44, palette.firefly, 0.7)
    graphics.setColor(1, 1, 1, 0.6)
    graphics.ellipse("fill", x, y - 2, 6 + 2 * math.sin(40 * game.time), 2)
    graphics.setColor(palette.firefly)
    graphics.circle("fill", x, y, 3.5)
  end
end

---@param game tether.Game
function view.draw(game)
  local garden = game.garden()
  graphics.clear(palette.night)
  graphics.push()
  game.camera:apply()
  drawLawn(garden, game.time)
  drawMarks(game)
  drawShadows(garden)
  graphics.pop()
  drawRopeAndProps(game)
  drawFireflies(game)

  if game.showsWorkings then
    graphics.setColor(0, 0, 0, 0.65)
    graphics.rectangle("fill", 0, 0, graphics.getDimensions())
    graphics.push()
    game.camera:apply()
    lariat.debugDraw(garden.world)
    graphics.pop()
  end
end

return view
