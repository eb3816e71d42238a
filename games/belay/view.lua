-- The camera, the puffs of snow, and the order in which everything is drawn.

local lariat = require "lariat"
local figures = require "figures"
local paint = require "paint"
local palette = require "palette"
local sky = require "sky"
local terrain = require "terrain"

local WIDTH, HEIGHT = 1024, 640
local ZOOM = 1.25
local FOLLOW_RATE = 4 -- per second
local LOOK_X, LOOK_Y = 70, -60 -- ahead of the climbers
local PUFF_TIME = 0.6
local ROPE_STYLE = { width = 4, twist = true, outline = 0.8 }
local BRIDGE_STYLE = { width = 3, outline = 0.6 }

-- For each event: how many flakes fly, how fast, and how hard the camera shakes.
local BURSTS = {
  step = { 2, 40, 0 },
  land = { 8, 90, 0 },
  jump = { 5, 70, 0 },
  legUp = { 12, 130, 0 },
  dig = { 12, 150, 1.5 },
  clip = { 6, 110, 1 },
  jolt = { 0, 0, 3 },
  shove = { 14, 200, 6 },
  trip = { 40, 320, 10 },
  cairn = { 16, 260, 0 },
  win = { 90, 520, 0 },
}

local graphics, limb = love.graphics, paint.limb
local random = love.math.newRandomGenerator(1)
local view = { x = WIDTH / ZOOM / 2, y = -110 }
local flakes, shake, beads = {}, 0, {}
local behind, rock

---@param event belay.Event
local function burst(event)
  local kind = BURSTS[event.name] or { 0, 0, 0 }
  local count, speed, jolt = kind[1], kind[2], kind[3]
  local isFestive = event.name == "cairn" or event.name == "win"
  shake = math.max(shake, jolt)
  for i = 1, count do
    local angle, share = -math.pi * random:random(), 0.3 + 0.7 * random:random()
    flakes[#flakes + 1] = {
      x = event.x,
      y = event.y + (isFestive and -40 or event.name == "clip" and 0 or 11),
      vx = speed * share * math.cos(angle),
      vy = speed * share * math.sin(angle),
      life = PUFF_TIME * share * (isFestive and 3 or 1),
      color = isFestive and palette.pennants[i % #palette.pennants + 1] or palette.snow,
    }
  end
end

---@param game belay.Game
---@param dt number
function view.update(game, dt)
  local a, b = game.climbers[1].body, game.climbers[2].body
  local share = game.time == game.rescuedAt and 1 or 1 - math.exp(-FOLLOW_RATE * dt)
  view.x = view.x + (math.max((a.x + b.x) / 2 + LOOK_X, WIDTH / ZOOM / 2) - view.x) * share
  view.y = view.y + (math.min((a.y + b.y) / 2 + LOOK_Y, 150) - view.y) * share
  shake = shake * math.exp(-9 * dt)
  for _, event in ipairs(game.events) do
    burst(event)
  end
  for i = #flakes, 1, -1 do
    local flake, drag = flakes[i], math.exp(-2 * dt)
    flake.vx, flake.vy, flake.life = flake.vx * drag, flake.vy * drag + 300 * dt, flake.life - dt
    flake.x, flake.y = flake.x + flake.vx * dt, flake.y + flake.vy * dt
    if flake.life <= 0 then
      table.remove(flakes, i)
    end
  end
end

---@param x number
---@param y number
---@return number x on the screen
---@return number y
function view.project(x, y)
  return WIDTH / 2 + (x - view.x) * ZOOM, HEIGHT / 2 + (y - view.y) * ZOOM
end

---@param cairn belay.Place
---@param isReached boolean
---@param time number
local function drawCairn(cairn, isReached, time)
  local x, y = cairn.x, cairn.y
  limb(palette.wood, 2.5, x, y, x, y - 62)
  for i, color in ipairs(isReached and palette.pennants or {}) do
    local atX, atY = x - 10 * i + 2, y - 62 + 13.5 * i - 0.6 * i * i
    limb(palette.steel, 0.8, atX + 8, atY - 12 + i, atX - 2, atY + 1)
    paint.use(color)
    graphics.polygon("fill", atX + 6, atY - 9 + i, atX, atY, atX - 9 + 2 * math.sin(8 * time + i), atY - 8)
  end
  for i = 0, 2 do
    paint.use(paint.mix(palette.stone, palette.snowShade, i / 4))
    graphics.ellipse("fill", x + i % 2 * 2, y - 5 - 9 * i, 15 - 3.5 * i, 6.5 - i / 2)
  end
end

---@param x number
---@param y number
local function drawTent(x, y)
  paint.use(palette.rope)
  graphics.polygon("fill", x - 55, y, x - 25, y - 52, x + 25, y - 52, x + 55, y)
  paint.use(palette.strain)
  graphics.polygon("fill", x - 5, y, x + 25, y - 52, x + 55, y)
  paint.use(palette.ink)
  graphics.polygon("fill", x + 14, y, x + 25, y - 36, x + 36, y)
end

---The planks and the handrail follow the chain's beads.
---@param game belay.Game
local function drawBridge(game)
  local span, rail = game.level.bridge, {}
  game.bridge:getBeads(beads)
  for i = 1, #beads, 2 do
    local share = (i - 1) / (#beads - 2)
    rail[i], rail[i + 1] = beads[i], span.y + 0.8 * (beads[i + 1] - span.y) - 40 + 36 * share * (1 - share)
    if i % 4 == 1 then
      limb(palette.snowShade, 1, beads[i], beads[i + 1], rail[i], rail[i + 1])
    end
  end
  paint.use(palette.snowShade)
  graphics.setLineWidth(2)
  graphics.line(rail)
  paint.use(palette.steel)
  lariat.draw(game.bridge, BRIDGE_STYLE)
  for i = 1, #beads - 2, 2 do
    local x, y, dx, dy = beads[i], beads[i + 1], beads[i + 2] - beads[i], beads[i + 3] - beads[i + 1]
    limb(palette.wood, 6, x + 0.25 * dx, y + 0.25 * dy, x + 0.75 * dx, y + 0.75 * dy)
  end
  for _, x in ipairs({ span.left, span.right }) do
    limb(palette.wood, 6, x, span.y + 8, x, span.y - 44)
  end
end

---@param game belay.Game
local function drawProps(game)
  local level = game.level
  drawTent(level.tent.x, level.tent.y)
  for i, cairn in ipairs(level.cairns) do
    drawCairn(cairn, i <= game.cairn, game.time)
  end
  for _, piton in ipairs(level.pitons) do
    paint.use(palette.ice, 0.2 + 0.07 * math.sin(3 * game.time))
    graphics.circle("fill", piton.x, piton.y, 19)
    limb(palette.ink, 7, piton.x, piton.y - 8, piton.x, piton.y - 9)
    paint.use(palette.steel)
    graphics.setLineWidth(3)
    graphics.circle("line", piton.x, piton.y - 1, 6.5, 20)
  end
  local summit = level.summit
  if game.wonAt then
    figures.drawFlag(summit.x, summit.y, 95 * (1 - math.exp(-5 * (game.time - game.wonAt))) + 1, game.time)
  else
    limb(palette.wood, 5, summit.x, summit.y, summit.x, summit.y - 14)
  end
end

---@param game belay.Game
local function drawParty(game)
  local rope, leader = game.rope, game.climbers[1]
  local yeti = game.yeti
  figures.drawYeti(yeti, game.time)
  if yeti.trippedAt and not game.wonAt then -- the flag flies from the yeti to the leader's pack
    local share = math.min(game.time - yeti.trippedAt, 1)
    local x, y = leader.body.x - 11 * leader.facing, leader.body.y
    figures.drawFlag(yeti.body.x + (x - yeti.body.x) * share,
      yeti.body.y + (y - yeti.body.y) * share - 400 * share * (1 - share), 62 - 20 * share, game.time)
  end
  paint.use(paint.mix(palette.rope, palette.strain, rope.tension / 5000))
  lariat.draw(rope, ROPE_STYLE)
  local pulls = { rope:getPull() }
  for i = 2, 1, -1 do
    figures.drawClimber(game.climbers[i], palette.coats[i], game, pulls[2 * i - 1], pulls[2 * i])
  end
end

---@param game belay.Game
function view.draw(game)
  if not rock then
    behind, rock = terrain.build(game)
  end
  sky.draw(view.x, view.y, game.time)
  graphics.push()
  graphics.translate(view.project(shake * math.sin(71 * game.time), shake * math.sin(93 * game.time)))
  graphics.scale(ZOOM)
  graphics.setColor(1, 1, 1)
  graphics.draw(behind)
  drawProps(game)
  drawBridge(game)
  graphics.setColor(1, 1, 1)
  graphics.draw(rock)
  drawParty(game)
  for _, flake in ipairs(flakes) do
    paint.use(flake.color)
    graphics.circle("fill", flake.x, flake.y, math.min(1 + 8 * flake.life, 3), 8)
  end
  sky.drawCloud(view.x - WIDTH / 2)
  graphics.pop()
  sky.drawSnow(view.x, view.y, game.time)
end

---The level may have been edited.
function love.reloaded()
  rock = nil
end

return view
