-- The pixels of a ChainField.

local lariat = require "lariat"
local picture = require "picture"

return function(check)
  check("a chain field covers its width once, and leaves out a broken link", function()
    local field = lariat.newChainField()
    field:addChain(4, 20.25, 64, 20.25, { links = 6 })
    field:addChain(4, 30, 64, 30, { links = 200 })
    field:cut(29, 15, 29, 25)
    local image = picture.take(function()
      love.graphics.scale(2)
      love.graphics.setColor(1, 1, 1, 0.5)
      field:draw({ width = 2.6 })
    end)
    picture.expect(image, 0.02, function(x, y)
      local upper = (x < 48 or x > 68) and picture.coverage(math.abs(y - 40.5), 2.6) or 0
      return x > 8 and 0.5 * (upper + picture.coverage(math.abs(y - 60), 2.6)) or 0
    end)
  end)

  check("a chain field tapers, and takes its colours from place or tension", function()
    local field = lariat.newChainField({ gravityY = 100, damping = 10 })
    field:pin(field:addChain(64, 8, 64, 88, { links = 4, mass = 5 }), 1)
    for _ = 1, 60 do
      field:update(1 / 60)
    end
    local colors = { { 0, 0, 1 }, { 1, 0, 0 } }
    local byPlace = picture.take(function() field:draw({ width = 20, taper = 0, colors = colors }) end)
    picture.near(byPlace:getPixel(64, 28), 0.256, 0.02)
    picture.near(byPlace:getPixel(70, 28), 0.256, 0.02)
    picture.near(byPlace:getPixel(70, 68), 0, 0)
    local reds = {}
    for i = 1, 8 do
      reds[i] = { i % 3 / 2, 0, 0 }
    end
    picture.near(picture.take(function() field:draw({ width = 4, colors = reds }) end):getPixel(64, 68), 0.15, 0.05)
    local byTension = picture.take(function() field:draw({ width = 4, tension = 500, colors = colors }) end)
    for link = 1, 4 do
      picture.near(byTension:getPixel(64, 20 * link), (5 - link) / 5, 0.02)
    end
  end)
end
