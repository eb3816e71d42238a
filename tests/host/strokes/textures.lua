-- Textures, and drawing only a stretch of a line.

local lariat = require "lariat"
local picture = require "picture"

local graphics = love.graphics
local near = picture.near
local LINE = { 14, 48, 114, 48 }

local function newImage(width, height, colorAt, settings)
  local data = love.image.newImageData(width, height)
  data:mapPixel(colorAt)
  return graphics.newImage(data, settings)
end

---Red grows along one repeat, and green from the top edge to the bottom one.
local function newRamp()
  return newImage(64, 32, function(x, y)
    return (x + 0.5) / 64, (y + 0.5) / 32, 0, 1
  end)
end

local function redAt(image, x, y)
  return (image:getPixel(math.floor(x), math.floor(y)))
end

return function(check)
  check("repeats a texture upright, true to its shape or at a given length", function()
    local ramp = newRamp()
    for length, style in pairs({
      [24] = { width = 12, texture = ramp },
      [40] = { width = 12, texture = ramp, textureLength = 40, offset = 7 },
    }) do
      local image = picture.of(LINE, style)
      picture.expect(image, 0.02, function(x, y)
        local share = (x - 14 - (style.offset or 0)) / length % 1
        if x > 14 and x < 114 and share > 0.02 and share < 0.98 then
          return share * picture.coverage(math.abs(y - 48), 6)
        end
      end)
      near(select(2, image:getPixel(60, 43)), 1.5 / 12, 0.02, "the green near the top")
      near(select(2, image:getPixel(60, 52)), 10.5 / 12, 0.02, "the green near the bottom")
    end
    assert(ramp:getWrap() == "clamp", "the image's wrap mode has changed")
  end)

  check("bends a texture round a curve, with no seam at a joint", function()
    local arc = picture.trace(9, function(t)
      return 64 - 36 * math.cos(math.pi * t), 60 - 36 * math.sin(math.pi * t)
    end)
    picture.expect(picture.of(arc, { width = 14, texture = newRamp(), textureLength = 120 }), 0.015, function(x, y)
      local radius = math.sqrt((x - 64) ^ 2 + (y - 60) ^ 2)
      return y < 57 and math.abs(radius - 36) < 6 and 36 * math.acos((64 - x) / radius) / 120 or nil
    end)
  end)

  check("tints a texture, shows through its holes, and takes mipmaps and canvases", function()
    local stripes = newImage(64, 64, function(x)
      return 1, 1, 1, x % 2
    end, { mipmaps = true })
    stripes:setMipmapFilter("linear")
    picture.expect(picture.of(LINE, { width = 8, texture = stripes, textureLength = 7.3 }, 0.5), 0.02, function(x, y)
      return x > 14 and x < 114 and 0.25 * picture.coverage(math.abs(y - 48), 4) or nil
    end)
    local canvas = graphics.newCanvas(4, 4)
    canvas:renderTo(function()
      graphics.clear(0.25, 0, 0, 0.5)
    end)
    near(redAt(picture.take(function()
      graphics.clear(1, 0, 0, 1)
      graphics.setBlendMode("alpha", "premultiplied")
      lariat.draw(LINE, { width = 8, texture = canvas })
    end), 60, 48), 0.75, 0.02)
  end)

  check("fixes a texture to a rope that is paid out, and stretches it with a bungee", function()
    local style = { width = 6, texture = newRamp(), textureLength = 100 }
    local world = lariat.newWorld()
    local rope, body = world:newRope(10, 48.5), world:newBody(60, 48.5)
    rope:attachHand(body)
    near(redAt(picture.of(rope, style), 50, 48), 0.405, 0.01)
    body:moveTo(70, 48.5)
    near(redAt(picture.of(rope, style), 50, 48), 0.405, 0.01)
    rope.deployed = 200
    near(redAt(picture.of(rope, style), 50, 48), 0.405, 0.01)
    rope.maxLength, rope.stiffness = 60, 1
    body:moveTo(120, 48.5)
    near(redAt(picture.of(rope, style), 50, 48), 0.405 * 60 / 110, 0.01)
  end)

  check("keeps a texture on a chain's beads, as it stretches unevenly and breaks", function()
    local style = { width = 6, texture = newRamp(), textureLength = 60 }
    local world = lariat.newWorld(300, 0)
    local chain = world:newChain(6, 48.5, 56, 48.5, { links = 10, stiffness = 3, damping = 8 })
    chain:pin(1)
    for _ = 1, 120 do
      world:update(1 / 60)
    end
    assert(chain:getBead(11) > 90, "the chain has not stretched")
    for _, isCut in ipairs({ false, true }) do
      local image = picture.of(chain, style)
      for bead = isCut and 6 or 2, 10 do
        near(redAt(image, chain:getBead(bead)), (bead - 1) * 5 / 60, 0.012, "the red at bead " .. bead)
      end
      chain:cutAt(chain:getBead(4) - 5)
    end
  end)

  check("draws only the stretch between from and to, which ends where getPointAt says", function()
    local world = lariat.newWorld()
    world:newCircle(64, 50, 26)
    local line = world:newSolver(10, 80, { radius = 3 })
    line:moveHand(40, 5)
    line:moveHand(120, 20)
    line:moveHand(100, 90)
    for _, stretch in ipairs({ { 20, 95 }, { 77, math.huge }, { -5, 101 } }) do
      local from, to = math.max(stretch[1], 0), math.min(stretch[2], line.drawnLength)
      local wanted = picture.trace(24, function(t)
        return line:getPointAt(from + (to - from) * t)
      end)
      picture.expect(picture.of(line, { from = stretch[1], to = stretch[2] }, 0.5), 0.05, function(x, y)
        return 0.5 * picture.coverage(lariat.strokeDistance(wanted, x, y), 3)
      end)
    end
    for _, style in ipairs({ { from = 50, to = 50 }, { from = 60, to = 40 }, { from = 1e6 }, { to = 0 } }) do
      style.glow = 200
      near(redAt(picture.of(line, style), 64, 20), 0, 0)
    end
  end)

  check("leaves every pattern in its place as a stretch shrinks", function()
    local camera = lariat.newGroundCamera({ x = 64, y = 48, screenX = 64, screenY = 48, zoom = 0.8 })
    for _, style in ipairs({
      { texture = newRamp(), taper = 0.5, colors = { { 1, 1, 1 }, { 0.3, 0, 0 } } },
      { twist = true, coil = true },
      { texture = newRamp(), textureLength = 31, camera = camera },
    }) do
      style.width = 10
      local lopsided = { 14, 48, 55, 48, 114, 48 }
      local whole = picture.of(lopsided, style)
      style.from, style.to = 23, 81
      picture.expect(picture.of(lopsided, style), 0.03, function(x, y)
        return (x < 31 or x > 101) and 0 or x > 43 and x < 88 and redAt(whole, x, y) or nil
      end)
    end
  end)

  check("makes no garbage with a texture", function()
    local chain = lariat.newWorld():newChain(10, 48, 110, 48)
    local style = { width = 6, texture = newRamp(), from = 10 }
    picture.take(function()
      lariat.draw(chain, style)
      collectgarbage("stop")
      local least = math.huge -- LuaJIT's compiler makes some now and then
      for _ = 1, 10 do
        local before = collectgarbage("count")
        lariat.draw(chain, style)
        least = math.min(least, collectgarbage("count") - before)
      end
      collectgarbage("restart")
      near(least, 0, 0, "the garbage in KB")
    end)
  end)

  check("names a bad texture or stretch", function()
    local function raises(text, style)
      local _, failure = pcall(lariat.draw, LINE, style)
      assert(failure and failure:find(text, 1, true), failure or text)
    end
    local released, canvas = newRamp(), graphics.newCanvas(4, 4)
    released:release()
    for _, texture in ipairs({ "rope.png", true, {}, love.image.newImageData(1, 1), lariat.newWorld(), released }) do
      raises("style.texture must be an Image", { texture = texture })
    end
    raises("style.textureLength must be a number from", { textureLength = 0 })
    raises("style.from must be a number, not NaN", { from = 0 / 0 })
    canvas:renderTo(function()
      raises("is the canvas that is being drawn to", { texture = canvas })
    end)
  end)
end
