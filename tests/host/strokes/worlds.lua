-- A world's own things, the 3/4 view and the debug view.

local lariat = require "lariat"
local picture = require "picture"

local graphics = love.graphics
local near = picture.near

local function drag(world, rope, points)
  points = lariat.paths.densify(points, 3)
  for i = 1, #points, 2 do
    rope:moveHand(points[i], points[i + 1])
    world:update(1 / 60)
  end
end

local function settle(world)
  for _ = 1, 120 do
    world:update(1 / 60)
  end
end

local function count(image, isWanted)
  local found = 0
  for y = 0, picture.HEIGHT - 1 do
    for x = 0, picture.WIDTH - 1 do
      found = found + (isWanted(image:getPixel(x, y)) and 1 or 0)
    end
  end
  return found
end

local function expectStroke(thing, radius)
  local stroke = thing:getStroke()
  picture.expect(picture.of(thing, nil, 0.5), 0.03, function(x, y)
    return 0.5 * picture.coverage(lariat.strokeDistance(stroke, x, y), radius)
  end)
end

local function checkCamera(check)
  local camera = lariat.newGroundCamera({ x = 64, y = 48, screenX = 64, screenY = 60, zoom = 1.25, angle = 0.4 })
  local lap = picture.trace(12, function(t)
    return 64 + 24 * math.cos(2 * math.pi * t), 48 + 24 * math.sin(2 * math.pi * t)
  end)

  check("applies the transform that the camera projects with", function()
    camera:apply(12)
    local x, y = graphics.transformPoint(20, 70)
    local wantedX, wantedY = camera:project(20, 70, 12)
    near(math.abs(x - wantedX) + math.abs(y - wantedY), 0, 1e-3)
  end)

  check("passes in front of a pole and behind it, with no seam between the slices", function()
    local order, seen = {}, {}
    for i = 1, #lap, 2 do
      seen[i], seen[i + 1] = camera:project(lap[i], lap[i + 1])
    end
    local props = { { x = 64, y = 60 }, { x = 64, y = 48, isPole = true }, { x = 64, y = 30 } }
    local image = picture.take(function()
      graphics.setColor(1, 1, 1, 0.5)
      camera:draw(lap, { width = 4 }, props, function(prop)
        order[#order + 1] = prop.y
        graphics.setColor(0, 0, 1, prop.isPole and 1 or 0)
        graphics.rectangle("fill", 44, 0, 40, 96)
      end)
    end)
    assert(table.concat(order, " ") == "30 48 60")
    picture.expect(image, 0.03, function(x, y)
      local isHidden = x > 44 and x < 84 and y < 60
      return isHidden and 0 or 0.5 * picture.coverage(lariat.strokeDistance(seen, x, y), 2.5)
    end)
  end)

  check("draws a rope at its heights", function()
    local world = lariat.newWorld()
    local rope = world:newRope(25, 55, { anchorHeight = 35, handHeight = 10 })
    drag(world, rope, { 25, 55, 105, 60, 85, 60 })
    settle(world)
    local image, beads = picture.of(rope, { width = 5, camera = camera }), rope:getBeads()
    for i, height in ipairs(rope:getHeights()) do
      local x, y = camera:project(beads[2 * i - 1], beads[2 * i], height)
      near(image:getPixel(math.floor(x), math.floor(y)), 1, 0.1, "bead " .. i)
    end
  end)
end

local function checkDebug(check)
  check("shows bodies, chains and the heat map in the debug view", function()
    local world = lariat.newWorld()
    world:newBody(30, 30, { radius = 10.5, vy = 400 })
    world:newChain(60, 70, 120, 70, { links = 3 })
    local image = picture.take(function()
      lariat.debugDraw(world, { heatMap = 12 })
    end)
    near(image:getPixel(40, 30), 0.95, 0.05, "the body's rim")
    near(image:getPixel(30, 65), 0.47, 0.05, "its velocity")
    near(select(3, image:getPixel(70, 70)), 1, 0.02, "the chain")
    assert(image:getPixel(70, 73) > 0.4 and image:getPixel(70, 84) == 0, "there is no heat map")
  end)

  check("tells each kind of obstacle, body and grip from the others in the debug view", function()
    local world = lariat.newWorld()
    world:newTiles(4.5, 4.5, 2, 2, 10, 10):setTiles({ 1, 0, 1, 1 })
    world:newPolyline({ 40, 4.5, 60, 4.5, 60, 20 }, 0, { isOneWay = true })
    world:newRectangle(80, 4.5, 20, 20, { isSensor = true })
    world:newBody(20, 50.5, { radius = 10.5, isSolid = true })
    settle(world)
    world:newBody(50, 50.5, { radius = 10.5 })
    local rope = world:newRope(10, 80)
    rope:moveHand(120, 80)
    rope:newGrip(world:newBody(60.5, 80))
    rope:newGrip(world:newBody(100.5, 80), { friction = 0 })
    local image = picture.take(function()
      lariat.debugDraw(world, { labels = false })
    end)
    for name, mark in pairs({
      ["a tile map's step"] = { 19, 14, 0.56, 0.61 },
      ["a one-way polyline"] = { 50, 4, 0.4, 0.72 },
      ["a sensor"] = { 90, 4, 0.8, 0.44 },
      ["a sleeper's rim"] = { 30, 50, 0.45, 0.5 },
      ["a solid body's second rim"] = { 27, 50, 0.45, 0.5 },
      ["the inside of a plain body"] = { 57, 50, 0, 0 },
      ["a fast grip"] = { 60, 78, 1, 0.55 },
      ["a sliding grip's ring"] = { 100, 76, 1, 0.55 },
    }) do
      local red, green = image:getPixel(mark[1], mark[2])
      near(math.abs(red - mark[3]) + math.abs(green - mark[4]), 0, 0.1, "the error at " .. name)
    end
  end)

  check("shows wraps, beads and slipped lobes in the debug view, and restores the state", function()
    local world = lariat.newWorld()
    world:newRectangle(100, 75, 20, 15)
    world:newCapsule(8, 85, 30, 88, 4)
    local peg, rope = world:newCircle(30, 25, 8), world:newRope(8, 30)
    drag(world, rope, { 8, 30, 25, 8, 115, 10, 115, 60, 45, 60 })
    local function view()
      return picture.take(function()
        graphics.setColor(0.5, 0.25, 1)
        lariat.debugDraw(world)
        near(select(2, graphics.getColor()), 0.25, 0)
      end)
    end
    local function isRed(r, g)
      return r > 0.9 and g < 0.3
    end
    assert(rope:getWinding(peg) > 0)
    local image = view()
    assert(count(image, function(r, g, b)
      return g > 0.5 and r < 0.4 * g and b < 0.6 * g
    end) > 10, "there is no green span")
    assert(count(image, function(r, g, b)
      return b > 0.95 and r > 0.65 and g < 0.6
    end) > 40, "there are no violet beads")
    near(count(image, isRed), 0, 0, "the count of red pixels")
    rope:reset(10, 20, 118, 20)
    rope.deployed, world.gravityY = 160, 600
    peg:destroy()
    settle(world)
    world:newCircle(64, 45, 6)
    assert(#rope:getLobes() > 0 and count(view(), isRed) > 20, "there is no red lobe")
  end)
end

return function(check)
  check("draws a solver round sharp corners", function()
    local world = lariat.newWorld()
    world:newRectangle(40, 30, 40, 30)
    local solver = world:newSolver(10, 40)
    drag(world, solver, { 10, 40, 30, 10, 110, 10, 110, 85, 20, 85 })
    expectStroke(solver, 1)
    solver:destroy()
    assert(select(2, pcall(lariat.draw, solver)):find("destroyed"))
  end)

  check("draws a slack rope as thick as it is", function()
    local world = lariat.newWorld()
    world:newCircle(64, 48, 15)
    local rope = world:newRope(10, 48, { radius = 3 })
    drag(world, rope, lariat.paths.retrace({ 10, 48, 60, 10, 118, 48, 70, 88 }, 80))
    expectStroke(rope, 3)
  end)

  check("colours each link of a chain by its tension, and leaves a gap at a broken one", function()
    local world = lariat.newWorld(0, 600)
    local chain = world:newChain(64, 6, 64, 86, { links = 8, radius = 3 })
    chain:pin(1)
    settle(world)
    local function expectTensions()
      local tensions, beads = chain:getTensions(), chain:getBeads()
      local image = picture.of(chain, { tension = 600, colors = { { 0, 1, 0 }, { 1, 1, 0 } } })
      for link, tension in ipairs(tensions) do
        local red, green = image:getPixel(64, math.floor((beads[2 * link] + beads[2 * link + 2]) / 2))
        near(green, chain:isBroken(link) and 0 or 1, 0.01, "the cover of link " .. link)
        near(red, chain:isBroken(link) and 0 or tension / 600, 0.02, "the shade of link " .. link)
      end
    end
    expectTensions()
    chain:pin(6)
    chain:cut(0, 51, 128, 51)
    settle(world)
    expectTensions()
  end)

  checkCamera(check)
  checkDebug(check)

  check("makes no garbage in a steady frame", function()
    local world, camera = lariat.newWorld(), lariat.newGroundCamera()
    local props, rope = { world:newCircle(64, 48, 15), world:newCircle(20, 80, 5) }, world:newRope(10, 48)
    drag(world, rope, lariat.paths.arc(64, 48, 30, math.pi, 6 * math.pi))
    local things = { rope, lariat.effects.lightning(rope, 1) }
    local style = { twist = true, glow = 3, taper = 0.5, tension = 9, coil = true, outline = 1 }
    local function frame()
      lariat.draw(things, style)
      camera:draw(things, style, props, type)
    end
    if jit then
      jit.off() -- its traces count as Lua's memory
      jit.flush()
    end
    collectgarbage("stop")
    frame()
    local before = collectgarbage("count")
    for _ = 1, 5 do
      frame()
    end
    local made = collectgarbage("count") - before
    collectgarbage("restart")
    near(made, 0, 0, "the garbage in kilobytes")
  end)
end
