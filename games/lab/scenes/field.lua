-- A chain field of 100,000 links: a curtain of 2,500 threads to comb, pull and cut.

local lariat = require "lariat"
local ui = require "ui"

local THREADS, LINKS = 2500, 40
local LEFT, RIGHT, RAIL = 62, 962, 100
local STYLE = { width = 0.6, tension = 1300 }
local BRITTLE_TENSION = 2500
local POSTS = { { 300, 400, 46 }, { 740, 330, 34 } }
local BALL_RADIUS = 40

local scene = {
  name = "Field",
  help = { "Move", "comb", "Drag", "pull", "Right-drag", "cut", "W", "wind", "B", "brittle", "G", "GPU or CPU" },
}

local useGpu = true

---@return lariat.ChainField
local function hangCurtain()
  local field = lariat.newChainField({ gravityY = 900, damping = 0.8, useGpu = useGpu })
  for i = 1, THREADS do
    local x = LEFT + (RIGHT - LEFT) * (i - 1) / (THREADS - 1)
    local length = 330 + 50 * math.sin(x / 70) + 70 * (i * 0.618 % 1)
    local thread = field:addChain(x, RAIL, x, RAIL + length, { links = LINKS })
    field:pin(thread, 1)
    field:setMass(thread, LINKS + 1, 0.02 + 0.4 * (x - LEFT) / (RIGHT - LEFT)) -- heavier tassels to the right
  end
  for slot, post in ipairs(POSTS) do
    field:setCollider(slot, post[1], post[2], post[3])
  end
  return field
end

---@return lab.Callbacks
function scene.start()
  local field, on = hangCurtain(), {}
  local time, isWindy = 0, true
  local held, blade, ball

  function on.update(dt)
    time = time + dt
    field.gravityX = isWindy and 130 * math.sin(1.1 * time) or 0
    if held then
      field:pin(held.thread, held.bead, love.mouse.getPosition())
    end
    if ball then
      field:setCollider(#POSTS + 1, ball[1], ball[2], BALL_RADIUS)
    else
      field:removeCollider(#POSTS + 1)
    end
    field:update(dt)
  end

  function on.draw()
    love.graphics.setColor(1, 1, 1, 0.75)
    field:draw(STYLE)
    love.graphics.setColor(ui.SOLID)
    love.graphics.rectangle("fill", LEFT - 10, RAIL - 8, RIGHT - LEFT + 20, 10, 4)
    for _, post in ipairs(POSTS) do
      love.graphics.circle("fill", post[1], post[2], post[3])
    end
    if ball then
      love.graphics.circle("fill", ball[1], ball[2], BALL_RADIUS)
    end
    local place, isBrittle = field.isOnGpu and "in compute shaders" or "on the CPU", field.breakTension < math.huge
    ui.label(("%d links, %s%s"):format(field.linkCount, place, isBrittle and ", brittle" or ""), 512, 60)
  end

  function on.mousepressed(x, y, button)
    ball = nil
    if button ~= 1 then
      blade = { x, y }
    elseif not held then
      local thread, bead = field:getNearestBead(x, y)
      held = { thread = thread, bead = math.max(bead or 1, 2) } -- the first stays on the rail
    end
  end

  function on.mousereleased()
    if held then
      field:unpin(held.thread, held.bead)
    end
    held, blade = nil, nil
  end

  function on.mousemoved(x, y)
    if blade then
      field:cut(blade[1], blade[2], x, y)
      blade = { x, y }
    elseif not held then
      ball = { x, y }
    end
  end

  function on.keypressed(key)
    if key == "w" then
      isWindy = not isWindy
    elseif key == "b" then
      field.breakTension = field.breakTension == math.huge and BRITTLE_TENSION or math.huge
    elseif key == "g" then
      useGpu, held = not useGpu, nil
      field:destroy()
      field = hangCurtain()
    end
  end

  return on
end

return scene
