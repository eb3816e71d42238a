-- What stands up from the lawn. Each is drawn through the ground camera, so one routine serves both views.

local lariat = require "lariat"
local palette = require "palette"

local graphics = love.graphics
local props = {}

---A soft light, added to what is under it.
---@param x number
---@param y number
---@param reach number
---@param color number[]
---@param strength number
function props.glow(x, y, reach, color, strength)
  if strength > 0.01 then
    graphics.setBlendMode("add")
    graphics.setColor(color[1], color[2], color[3], strength)
    lariat.draw({ x, y, x, y }, { width = 0, glow = reach })
    graphics.setBlendMode("alpha")
  end
end

---@param camera lariat.GroundCamera
---@param place { x: number, y: number }
---@param radius number
---@param bottom number height
---@param top number height
---@param sideColor number[]
---@param topColor number[]
local function cylinder(camera, place, radius, bottom, top, sideColor, topColor)
  local x, low = camera:project(place.x, place.y, bottom)
  local _, high = camera:project(place.x, place.y, top)
  local depth = radius * math.cos(camera.tilt)
  graphics.setColor(sideColor)
  graphics.ellipse("fill", x, low, radius, depth, 32)
  graphics.rectangle("fill", x - radius, high, 2 * radius, low - high)
  graphics.setColor(topColor)
  graphics.ellipse("fill", x, high, radius, depth, 32)
end

---@param camera lariat.GroundCamera
---@param obstacle lariat.Obstacle a rectangle
---@param height number
---@param sideColor number[]
---@param topColor number[]
---@return number left of its top face, on the screen
---@return number top
---@return number width
---@return number depth
local function box(camera, obstacle, height, sideColor, topColor)
  local corners = obstacle:getPoints()
  local width, depth = 2 * math.abs(corners[1] - obstacle.x), 2 * math.abs(corners[2] - obstacle.y)
  local left, top = camera:project(obstacle.x - width / 2, obstacle.y - depth / 2, height)
  depth = depth * math.cos(camera.tilt)
  graphics.setColor(sideColor)
  graphics.rectangle("fill", left, top, width, depth + height * math.sin(camera.tilt), 3)
  graphics.setColor(topColor)
  graphics.rectangle("fill", left, top, width, depth, 3)
  return left, top, width, depth
end

---@param camera lariat.GroundCamera
---@param hedge lariat.Obstacle
function props.hedge(camera, hedge)
  local left, top, width, depth = box(camera, hedge, 34, palette.leafDark, palette.leaf)
  for i = 1, width * depth / math.cos(camera.tilt) / 130 do
    local x, y = left + 6 + i * i * 0.7549 % 1 * (width - 12), top + 4 + i * 0.618 % 1 * (depth - 8)
    graphics.setColor(i % 17 == 0 and palette.blossom or palette.leafLight)
    graphics.circle("fill", x, y, i % 17 == 0 and 2 or 1.5 + i % 3, 8)
  end
end

---@param camera lariat.GroundCamera
---@param gate lariat.Obstacle
function props.gate(camera, gate)
  local left, top, width, depth = box(camera, gate, 26, palette.woodDark, palette.wood)
  graphics.setColor(palette.gateFlame)
  for i = 1, 7 do
    graphics.circle("fill", left + width / 2, top + depth * i / 8, 2.5)
  end
end

---@param camera lariat.GroundCamera
---@param bush lariat.Obstacle
function props.bush(camera, bush)
  local radius = bush.radius
  local x, y = camera:project(bush.x, bush.y, radius * 0.6)
  graphics.setColor(palette.leafDark)
  graphics.circle("fill", x, y, radius)
  graphics.setColor(palette.leaf)
  graphics.circle("fill", x - radius * 0.08, y - radius * 0.1, radius * 0.86)
  for i = 1, radius * 0.6 do
    local angle, distance = i * 2.4 + bush.x, math.sqrt(i * radius) * 0.92
    graphics.setColor(i % 7 == 0 and palette.blossom or palette.leafLight)
    graphics.circle("fill", x - 3 + math.cos(angle) * distance, y - 4 + math.sin(angle) * distance, 2 + i % 7 / 2, 10)
  end
end

---@param camera lariat.GroundCamera
---@param lantern tether.Lantern
---@param color number[]
---@param time number
function props.lantern(camera, lantern, color, time)
  local post = lantern.post
  cylinder(camera, post, post.radius, 0, 52, palette.stoneDark, palette.stone)
  cylinder(camera, post, post.radius - 5, 52, 52, palette.night, palette.night)
  local x, y = camera:project(post.x, post.y, 60)
  local flicker = lantern.flame * (1 + 0.07 * math.sin(11 * time + x) * math.sin(4.3 * time))
  graphics.setColor(color[1], color[2], color[3], 0.4 + 0.6 * lantern.flame)
  graphics.circle("fill", x, y, 6 + 5 * flicker)
  graphics.setColor(1, 1, 0.9, lantern.flame)
  graphics.circle("fill", x, y, 6.5 * flicker)
  props.glow(x, y, 46, color, 0.8 * flicker)
end

---@param camera lariat.GroundCamera
---@param rope lariat.Rope
function props.spool(camera, rope)
  local place = { x = rope.anchorX, y = rope.anchorY }
  cylinder(camera, place, 24, 0, 5, palette.woodDark, palette.woodDark)
  cylinder(camera, place, 22 - 9 * rope.deployed / rope.maxLength, 5, 24, palette.rope, palette.rope)
  cylinder(camera, place, 14, 24, 29, palette.woodDark, palette.wood)
  local angle = rope.deployed / 20
  local x, y = camera:project(place.x, place.y, 29)
  local crankX, crankY = camera:project(place.x + 9 * math.cos(angle), place.y + 9 * math.sin(angle), 29)
  graphics.setColor(palette.night)
  lariat.draw({ x, y, crankX, crankY }, { width = 5 })
end

---@param camera lariat.GroundCamera
---@param garden tether.Garden
function props.player(camera, garden)
  local rope, step = garden.rope, math.sin(garden.walked / 9)
  local aheadX, aheadY = math.cos(garden.facing), math.sin(garden.facing)
  local function ball(color, ahead, aside, height, radius)
    local x, y = rope.handX + aheadX * ahead - aheadY * aside, rope.handY + aheadY * ahead + aheadX * aside
    x, y = camera:project(x, y, height + math.abs(step) * 2)
    graphics.setColor(color)
    graphics.circle("fill", x, y, radius)
  end
  ball(palette.woodDark, 9 * step, -6, 1, 5)
  ball(palette.woodDark, -9 * step, 6, 1, 5)
  ball(palette.skin, -6 * step, -13, 14, 3.5)
  ball(palette.skin, 6 * step, 13, 14, 3.5)
  ball(palette.coat, 0, 0, 15, 12.5)
  ball(palette.skin, 4, 0, 31, 8)
  local hat = { x = rope.handX - aheadX, y = rope.handY - aheadY }
  cylinder(camera, hat, 10, 37, 39, palette.stoneDark, palette.hat)
  cylinder(camera, hat, 5.5, 39, 47, palette.hat, palette.text)
end

return props
