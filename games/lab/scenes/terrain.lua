-- A weight that swings from an overhang, in terrain to blow up and to build.

local lariat = require "lariat"
local sound = require "sound"
local ui = require "ui"

local scene = {
  name = "Terrain",
  help = {
    "Click", "blow up", "Right-drag", "build", "Space", "swing from the rock toward the mouse", "Up Down", "winch",
    "Tab", "workings",
  },
}

local TOP, TILE, COLUMNS, ROWS = 40, 4, 256, 140
local BLAST_RADIUS, BLAST_SPEED, FLASH_TIME = 38, 420, 0.25
local BUILD_RADIUS, REEL_SPEED = 16, 160

---A cave: a roof with a tooth, hills below, and two islands between.
---@param x number
---@param y number
---@return boolean
local function isRock(x, y)
  local roof = 105 + 22 * math.sin(x / 57) + 150 * math.exp(-((x - 610) / 34) ^ 2)
  local floor = 535 + 26 * math.sin(x / 83 + 1) + 9 * math.sin(x / 23)
  return y < roof or y > floor or (x - 250) ^ 2 + (2 * (y - 400)) ^ 2 < 75 ^ 2 or (x - 830) ^ 2 + (y - 330) ^ 2 < 42 ^ 2
end

---@param world lariat.World
---@return lariat.Obstacle
local function newGround(world)
  local ground, list = world:newTiles(0, TOP, COLUMNS, ROWS, TILE, TILE, { isSmooth = true }), {}
  for row = 1, ROWS do
    for column = 1, COLUMNS do
      list[#list + 1] = isRock((column - 0.5) * TILE, TOP + (row - 0.5) * TILE)
    end
  end
  ground:setTiles(list)
  return ground
end

---Fills rings by the even-odd rule, so that holes need no triangles of their own.
---@param rings lariat.Points[]
local function drawRings(rings)
  local graphics = love.graphics
  graphics.stencil(function()
    for _, ring in ipairs(rings) do
      graphics.polygon("fill", ring)
    end
  end, "invert")
  graphics.setStencilTest("notequal", 0)
  graphics.setColor(ui.SOLID)
  graphics.rectangle("fill", 0, TOP, COLUMNS * TILE, ROWS * TILE)
  graphics.setStencilTest()
  graphics.setColor(ui.EDGE)
  graphics.setLineWidth(1.5)
  for _, ring in ipairs(rings) do
    graphics.polygon("line", ring)
  end
end

---@return lab.Callbacks
function scene.start()
  local world = lariat.newWorld(0, 900)
  world:newBoundary({ 0, TOP, 1024, TOP, 1024, 600, 0, 600 })
  local ground = newGround(world)
  local weight = world:newBody(250, 190, { radius = 12, friction = 0.4, restitution = 0.3 })
  local on, rings, flash, showsWorkings = {}, ground:getOutlines(), { age = FLASH_TIME }, false
  local rope ---@type lariat.Rope?

  local function shoot(towardX, towardY)
    local farX, farY = weight.x + 1000 * (towardX - weight.x), weight.y + 1000 * (towardY - weight.y)
    local rock, x, y = world:rayCast(weight.x, weight.y, farX, farY)
    if rock ~= ground then
      return
    elseif rope then
      rope:destroy()
    end
    rope = world:newRope(x, y, { radius = 2.5, reelMin = 30, reelMax = 900, onWrap = sound.wrap })
    rope:attachAnchor(ground)
    rope:attachHand(weight)
    rope.maxLength = rope.tautLength
  end

  local function blowUp(x, y)
    ground:carve(x, y, BLAST_RADIUS)
    ground:getOutlines(rings)
    local dx, dy = weight.x - x, weight.y - y
    local away = math.max(math.sqrt(dx * dx + dy * dy), 1)
    local push = weight.mass * BLAST_SPEED * math.max(1 - away / (4 * BLAST_RADIUS), 0) / away
    weight:applyLinearImpulse(dx * push, dy * push)
    flash = { x = x, y = y, age = 0 }
    sound.thud()
  end

  shoot(530, 110)

  function on.mousepressed(x, y, button)
    if button == 1 then
      blowUp(x, y)
    end
  end

  function on.keypressed(key)
    if key == "space" then
      shoot(love.mouse.getPosition())
    elseif key == "tab" then
      showsWorkings = not showsWorkings
    end
  end

  function on.update(dt)
    if love.mouse.isDown(2) then
      ground:fill(love.mouse.getX(), love.mouse.getY(), BUILD_RADIUS)
      ground:getOutlines(rings)
    end
    if rope and not rope.anchorAttachment then
      rope:destroy()
      rope = nil
    elseif rope then
      rope.reelSpeed = love.keyboard.isDown("up") and -REEL_SPEED or love.keyboard.isDown("down") and REEL_SPEED or 0
    end
    flash.age = flash.age + dt
    world:update(dt)
  end

  function on.draw()
    drawRings(rings)
    love.graphics.setColor(ui.ACCENT)
    if showsWorkings then
      lariat.debugDraw(world, { obstacles = false })
    elseif rope then
      lariat.draw(rope, { twist = true, outline = 1 })
      ui.drawPin(rope.anchorX, rope.anchorY)
    end
    love.graphics.setColor(ui.TEXT)
    love.graphics.circle("fill", weight.x, weight.y, weight.radius)
    if flash.age < FLASH_TIME then
      local share = flash.age / FLASH_TIME
      love.graphics.setColor(1, 0.85, 0.5, 1 - share)
      love.graphics.circle("fill", flash.x, flash.y, BLAST_RADIUS * (0.6 + 0.6 * share))
    end
    ui.label(rope and ("wraps %d"):format(rope.wrapCount) or "no hold: aim, and press Space", 512, 56, ui.TEXT)
  end

  return on
end

return scene
