-- The smallest game: a rope that follows the mouse. Edit this file while it runs.
local lariat = require "lariat"

local world = lariat.newWorld()
world:newCircle(330, 240, 50)
world:newCircle(520, 380, 30)
local rope = world:newRope(120, 320, { maxLength = 1400, radius = 3 })

local knock = love.sound.newSoundData(2000)
for i = 0, 1999 do
  knock:setSample(i, 0.4 * math.sin(i / 10) * math.exp(-i / 300))
end
local sound = love.audio.newSource(knock)

function rope.onWrap()
  sound:play()
end

function love.update(dt)
  rope:moveHand(love.mouse.getPosition())
  world:update(dt)
end

function love.draw()
  love.graphics.clear(0.09, 0.13, 0.18)
  love.graphics.setColor(0.25, 0.42, 0.5)
  for _, post in ipairs(world:getObstacles()) do
    lariat.draw({ post.x, post.y, post.x, post.y }, { width = 2 * post.radius }) -- a line of no length is a smooth disc
  end
  love.graphics.setColor(1, rope.isTaut and 0.4 or 0.78, 0.42)
  lariat.draw(rope, { twist = true, outline = 1, coil = true })
  love.graphics.print(("Wind the rope round the posts with the mouse: %.0f px"):format(rope.tautLength), 16, 16)
end
