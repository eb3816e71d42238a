-- What makes slack look like rope, each as a measure over seeded scenes. LARIAT_SCENES asks for more of them.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"
local ropes = require "tests.lua.support.ropes"

local run = physics.run

local function between(low, high) return low + (high - low) * math.random() end

local function scenes(name, count, play)
  it(name, function()
    for seed = 1, tonumber(os.getenv "LARIAT_SCENES") or count do
      math.randomseed(seed)
      local fault = play(({ 30, 60, 240 })[seed % 3 + 1], seed)
      assert(not fault, ("scene %d: %s"):format(seed, fault))
    end
  end)
end

local function above(what, value, limit)
  return value > limit and ("%s is %g, above %g"):format(what, value, limit)
end

-- In degrees. The hand's own link may be too short to have a direction that shows.
local function sharpestBend(rope)
  local p, sharpest = rope:getBeads(), 0
  for i = 1, #p - 7, 2 do
    local ax, ay, bx, by = p[i + 2] - p[i], p[i + 3] - p[i + 1], p[i + 4] - p[i + 2], p[i + 5] - p[i + 3]
    sharpest = math.max(sharpest, math.abs(math.atan(ax * by - ay * bx, ax * bx + ay * by)))
  end
  return math.deg(sharpest)
end

-- Whether links this few apart cross.
local function hasLoop(rope, links)
  local p = rope:getBeads()
  local function side(link, bead)
    return (p[link + 2] - p[link]) * (p[bead + 1] - p[link + 1]) - (p[link + 3] - p[link + 1]) * (p[bead] - p[link])
  end
  for a = 1, #p - 7, 2 do
    for b = a + 4, math.min(a + 2 * links, #p - 3), 2 do
      if side(a, b) * side(a, b + 2) < -1e-6 and side(b, a) * side(b, a + 2) < -1e-6 then return true end
    end
  end
  return false
end

local function whirl(world, rope, rate, seconds, y, height)
  local x, width, speed = between(160, 250), between(20, 140), between(3, 14)
  run(world, seconds, function(time)
    rope:moveHand(x + width * math.cos(speed * time), y + height * math.sin(speed * time))
  end, rate)
end

-- Of a chain that hangs from the origin to x, y.
local function catenaryDepth(x, y, length)
  local low, high = 0, 50
  for _ = 1, 60 do
    local half = (low + high) / 2
    if x * (math.exp(half) - math.exp(-half)) / (2 * half) > math.sqrt(length ^ 2 - y ^ 2) then
      high = half
    else
      low = half
    end
  end
  return y / 2 + length / 2 * (math.exp(2 * low) + 1) / (math.exp(2 * low) - 1) - x / (2 * low)
end

describe("slack", function()
  scenes("settles into its catenary after any swing, with no loop", 18, function(rate)
    local world, length = physics.newWorld(), between(450, 900)
    local rope = ropes.rope(world, { 0, 0, 200, 0 }, { deployed = length })
    whirl(world, rope, rate, between(1, 3), 0, between(20, 140))
    run(world, 8, nil, rate)
    local miss = ropes.lowest(rope:getBeads()) - catenaryDepth(rope.handX, rope.handY, length)
    return hasLoop(rope, length) and "it has a loop" or above("the miss in depth", math.abs(miss), 0.01 * length)
  end)

  scenes("is reeled in from coils with no knot or corner", 18, function(rate)
    local world = lariat.newWorld()
    local rope = world:newRope(0, 0, { damping = 20 })
    local radius, pitch = between(50, 70), between(10, 20)
    run(world, 4, function(time)
      local x, y, deployed, angle = rope.handX, rope.handY, rope.deployed, 1.5 * math.pi * time
      rope:moveHand(pitch * angle + radius * math.sin(angle), radius - radius * math.cos(angle))
      rope.deployed = deployed + ropes.distance(x, y, rope.handX, rope.handY)
    end, rate)
    assert(hasLoop(rope, 100))
    rope.retractSpeed = between(100, 1200)
    while rope.slack > 1 do
      world:update(1 / rate)
      local fault = hasLoop(rope, 10) and "it has a knot" or above("a bend", sharpestBend(rope), 80)
      if fault then return fault end
    end
  end)

  scenes("lies flat on a floor, smooth or rough, bare or bumpy", 18, function(rate, seed)
    local world = physics.newWorld()
    world:newRectangle(-2000, 0, 4000, 50)
    for _ = 1, seed % 4 == 0 and 6 or 0 do world:newRectangle(32 * math.random(-8, 14), -16, 16, 16) end
    local rope = ropes.rope(world, { 0, -50, 200, -60 }, { friction = seed % 2 * 0.6, deployed = between(400, 900) })
    whirl(world, rope, rate, between(0, 3), -70, between(0, 45))
    run(world, 3, nil, rate)
    local p = rope:getBeads()
    for i = 3, #p - 3, 2 do
      local isCrest = p[i + 1] < math.min(p[i - 1], p[i + 3])
      if isCrest and #world:queryCircle(p[i], p[i + 1], rope.radius + 3) == 1 then return "it stands in an arch" end
    end
  end)

  scenes("appears within half a second of being added, without crumpling", 24, function(rate, seed)
    local world = lariat.newWorld(0, seed % 4 == 0 and 0 or 980)
    local rope = ropes.rope(world, { 0, 0, between(150, 800), between(-200, 200) })
    rope.deployed = rope.deployed * (1 + seed % 2 * 0.1)
    run(world, 2, nil, rate)
    rope.deployed = rope.deployed * between(1.15, 3)
    local sharpest = 0
    run(world, 0.5, function() sharpest = math.max(sharpest, sharpestBend(rope)) end, rate)
    return above("the share that is missing", 1 - rope.drawnLength / rope.deployed, 0.02)
      or above("a bend", sharpest, 60)
  end)
end)

describe("slack with friction", function()
  -- How far the middle of a rope that lies on a slope of this gradient has slid.
  local function slide(gradient, scale, rate)
    local world = physics.newWorld()
    local floor = world:newRectangle(-2000, 2, 4000, 50, { frictionScale = scale })
    local rope = ropes.rope(world, { 0, -20, 500, -20 }, { friction = 0.5, deployed = 700 })
    run(world, 3, nil, rate)
    local before = rope:getBeads()[71]
    world.gravityX = gradient * world.gravityY
    run(world, 2, nil, rate)
    return rope:getBeads()[71] - before, floor, rope, world
  end

  for _, rate in ipairs({ 30, 60, 240 }) do
    it(("stays below the friction angle, and slides above it or on ice, at %d Hz"):format(rate), function()
      assert(slide(0.45, 1, rate) < 0.1)
      assert(slide(0.55, 1, rate) > 10)
      assert(slide(0.45, 0, rate) > 10)
    end)
  end

  it("rides a moving floor", function()
    local _, floor, rope, world = slide(0, 1, 60)
    local before = rope:getBeads()[71]
    run(world, 1, function(time) floor:moveTo(20 * time, 27) end)
    ropes.near({ before + 20, within = 1 }, rope:getBeads()[71])
  end)
end)
