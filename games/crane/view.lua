-- The dust, the markers, and the order in which everything is drawn.

local Yard = require "yard"
local lariat = require "lariat"
local paint = require "paint"
local props = require "props"
local scenery = require "scenery"

-- For each event at full strength: how many specks fly, how fast, how they fall, and how hard the view shakes.
local BURSTS = {
  crate = { count = 10, speed = 90, gravity = -20, shake = 2, colors = { paint.dust } },
  brick = { count = 3, speed = 110, gravity = 0, shake = 0.5, colors = { paint.dust, paint.paleBrick } },
  ball = { count = 14, speed = 220, gravity = 100, shake = 7, colors = { paint.dust } },
  splash = { count = 40, speed = 330, gravity = 700, shake = 1, colors = { paint.foam } },
  take = { count = 6, speed = 110, gravity = 200, shake = 0, colors = { paint.sun } },
  done = { count = 110, speed = 560, gravity = 260, shake = 0, colors = { paint.yellow, paint.red, paint.green } },
}
local MAX_SPECKS = 400

local graphics = love.graphics
local random = love.math.newRandomGenerator(1)
local view = {}
local specks, shake = {}, 0

function view.clear()
  specks = {}
end

---@param event crane.Event
local function burst(event)
  local kind = BURSTS[event.name]
  for i = 1, kind and math.min(math.ceil(kind.count * event.strength), MAX_SPECKS - #specks) or 0 do
    local angle, speed = -math.pi * random:random(), kind.speed * (0.3 + 0.7 * random:random())
    specks[#specks + 1] = {
      x = event.x, y = event.y, vx = speed * math.cos(angle), vy = speed * math.sin(angle), gravity = kind.gravity,
      life = 0.3 + speed / 300, color = kind.colors[i % #kind.colors + 1],
    }
    shake = math.max(shake, kind.shake * event.strength)
  end
end

---@param yard crane.Yard
---@param dt number
function view.update(yard, dt)
  shake = shake * math.exp(-9 * dt)
  for _, event in ipairs(yard.events) do
    burst(event)
  end
  for i = #specks, 1, -1 do
    local speck, drag = specks[i], math.exp(-2.5 * dt)
    speck.vx, speck.vy, speck.life = speck.vx * drag, speck.vy * drag + speck.gravity * dt, speck.life - dt
    speck.x, speck.y = speck.x + speck.vx * dt, speck.y + speck.vy * dt
    if speck.life <= 0 then
      table.remove(specks, i)
    end
  end
end

---@param yard crane.Yard
local function drawZone(yard)
  local zone = yard.job.zone
  if not zone then
    return
  end
  local left, y = zone.x - zone.width / 2, Yard.QUAY - zone.height
  local color = yard.progress == 1 and paint.green or paint.white
  if yard.job.goal == "stack" then
    paint.stripes(left, Yard.QUAY, zone.width, 11)
    paint.use(color, 0.16)
    graphics.rectangle("fill", left, y, zone.width, zone.height)
  end
  for x = left, left + zone.width - 10, 20 do
    paint.box(paint.ink, x - 1, y - 2.5, 12, 5, 2)
    paint.box(color, x, y - 1.5, 10, 3, 1)
  end
end

---Shows what Space would take, or else where the hook is bound.
---@param yard crane.Yard
local function drawGuides(yard)
  local crane = yard.crane
  local thing = not crane.load and crane:findLoad(yard.things)
  if thing then
    local x, y = thing.body:getPosition()
    paint.use(paint.green, 0.8)
    graphics.setLineWidth(3)
    graphics.circle("line", x, y, 0.78 * thing.size + 2 * math.sin(8 * yard.time), 48)
  end
  paint.use(paint.white, 0.35)
  for y = Yard.QUAY - 8, select(2, crane:getThroat()) + 16, -14 do
    graphics.circle("fill", crane.trolley:getX(), y, 1.5, 8)
  end
end

---@param game crane.Game
function view.draw(game)
  local yard = game.yard
  graphics.push()
  graphics.translate(shake * math.sin(71 * game.time), shake * math.sin(93 * game.time))
  scenery.drawBackground(game.time)
  drawGuides(yard)
  scenery.drawGantry(yard)
  scenery.drawQuay(yard)
  drawZone(yard)
  props.drawThings(yard)
  props.drawCrane(yard.crane)
  for _, speck in ipairs(specks) do
    paint.use(speck.color, math.min(3 * speck.life, 0.9))
    graphics.circle("fill", speck.x, speck.y, math.min(1.5 + 7 * speck.life, 4), 10)
  end
  scenery.drawWater(yard)
  if game.isDebug then
    lariat.debugDraw(yard.world)
  end
  graphics.pop()
end

return view
