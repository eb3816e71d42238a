-- Random bodies and ropes in random rooms.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"
local seeds = require "tests.lua.support.seeds"

local between, oneOf = seeds.between, seeds.oneOf

local function anywhere()
  return between(20, 580), between(20, 380)
end

local function addObstacle(world)
  local x, y = anywhere()
  local kind = math.random(4)
  if kind == 1 then
    return world:newCircle(x, y, between(2, 30))
  elseif kind == 2 then
    return world:newRectangle(x // 20 * 20, y // 20 * 20, 20 * math.random(3), 20)
  elseif kind == 3 then
    return world:newCapsule(x, y, x + between(-60, 60), y + between(-60, 60), oneOf({ 0, 4 }))
  end
  return world:newPolygon({ x, y, x + 50, y + 10, x + 20, y + 20, x + 10, y + 50 })
end

---With `solids`, some bodies are solid, and some ropes have friction or run free between held ends.
local function newScene(solids)
  local world = lariat.newWorld(0, oneOf({ 0, 980, 980 }))
  world:newBoundary({ 0, 0, 600, 0, 600, 400, 0, 400 })
  for _ = 1, math.random(12) do
    addObstacle(world)
  end
  local bodies = {}
  for i = 1, math.random(solids and 8 or 5) do
    local x, y = anywhere()
    bodies[i] = world:newBody(x, y, {
      radius = oneOf({ 3, 8, 8, 15 }),
      mass = oneOf({ 1, 1, 5, 1000 }),
      vx = between(-400, 400),
      vy = between(-400, 400),
      friction = oneOf({ 0, 0, 0.3, 2 }),
      restitution = oneOf({ 0, 0, 0.6, 1 }),
      isSolid = solids and math.random(3) > 1,
    })
  end
  for _ = 1, math.random(6) do
    local x, y = anywhere()
    local rope = world:newRope(x, y, { radius = oneOf({ 0, 2, 2 }), handRadius = oneOf({ 0, 12 }), spacing = 40 })
    if math.random(2) == 1 then
      rope:attachAnchor(oneOf(bodies))
    end
    if solids and math.random(3) == 1 then
      rope:moveHand(anywhere())
    else
      rope:attachHand(oneOf(bodies))
    end
    rope.friction = solids and oneOf({ 0, 0, 0.4 }) or 0
    rope.maxLength = rope.tautLength + oneOf({ 0, 0, 40 })
  end
  return world
end

local function randomStep()
  return oneOf({ 1 / 60, 1 / 60, 1 / 60, 1 / 30, 1 / 240, between(0, 0.05), math.random(20) == 1 and 30 or 1e-9 })
end

---The distance from a point to an obstacle, negative inside it.
local function distanceTo(obstacle, x, y)
  local points, least, isInside = obstacle:getPoints(), math.huge, obstacle.kind == "boundary"
  for i = 1, #points, 2 do
    local ax, ay, k = points[i], points[i + 1], (i + 1) % #points + 1
    local dx, dy = points[k] - ax, points[k + 1] - ay
    local share = math.max(0, math.min(1, ((x - ax) * dx + (y - ay) * dy) / math.max(dx * dx + dy * dy, 1e-300)))
    least = math.min(least, physics.length(ax + share * dx - x, ay + share * dy - y))
    if #points > 4 and (ay > y) ~= (points[k + 1] > y) and x < ax + (y - ay) / dy * dx then
      isInside = not isInside
    end
  end
  return (isInside and -least or least) - obstacle.radius
end

local function checkPlaces(world)
  for _, body in ipairs(world:getBodies()) do
    assert(physics.speed(body) < 1e9, "a speed is not finite")
    for _, obstacle in ipairs(world:getObstacles()) do
      assert(distanceTo(obstacle, body.x, body.y) >= body.radius - 1e-6, "a body is in a solid")
    end
  end
  for _, rope in ipairs(world:getRopes()) do
    local hand, anchor = rope.handAttachment, rope.anchorAttachment
    assert(not hand or (hand.x == rope.handX and hand.y == rope.handY), "a hand has left its body")
    assert(getmetatable(anchor) ~= "lariat.Body" or anchor.x == rope.anchorX, "an anchor has left its body")
    assert(rope.tension >= 0 and rope.tension < math.huge, "a tension is not finite")
  end
end

local function checkLeashes(world)
  for _, rope in ipairs(world:getRopes()) do
    local excess = rope.stiffness == math.huge and rope.tautLength - rope.maxLength or 0
    assert(excess <= 1e-6, ("a rope is too long by %g"):format(excess))
    assert(not rope.isPinched, "a rope is in a solid")
  end
end

-- What a game may do that can never force a rope past its limit.
local gentleActions = {
  function(_, body)
    body:applyLinearImpulse(between(-500, 500) * body.mass, between(-500, 500) * body.mass)
  end,
  function(_, body)
    body:moveTo(body.x + between(-80, 80), body.y + between(-80, 80))
  end,
  function(_, _, rope)
    rope.reelSpeed, rope.reelForce, rope.reelMin = between(-300, 200), oneOf({ 3000, math.huge }), 5
  end,
  function(_, _, rope)
    if not rope.anchorAttachment then
      rope:moveAnchor(rope.anchorX + between(-40, 40), rope.anchorY + between(-40, 40))
    end
  end,
  function(_, body, rope)
    rope:attachHand(body)
  end,
}

local roughActions = {
  function(world)
    addObstacle(world)
  end,
  function(_, body)
    body:reset(anywhere())
  end,
  function(_, _, rope)
    rope.maxLength = rope.tautLength * between(0, 1)
  end,
  function(_, _, rope)
    rope.stiffness = oneOf({ 10, 1e4, 1e9, math.huge, math.huge })
  end,
  function(_, body, rope, obstacle)
    rope:attachAnchor(({ body, obstacle })[math.random(3)])
  end,
  function(_, _, rope)
    local x, y = anywhere()
    rope:reset(x, y, anywhere())
  end,
  table.unpack(gentleActions),
}

local function act(world, actions)
  local obstacles = world:getObstacles()
  local obstacle = obstacles[math.random(2, #obstacles)]
  if actions == roughActions then
    obstacle:moveTo(obstacle.x + between(-9, 9), obstacle.y + between(-9, 9), obstacle.angle + between(-0.1, 0.1))
  end
  if math.random(6) == 1 then
    oneOf(actions)(world, oneOf(world:getBodies()), oneOf(world:getRopes()), obstacle)
  end
end

local function checkOverlaps(world)
  local bodies = world:getBodies()
  for i, body in ipairs(bodies) do
    for k = 1, i - 1 do
      local other = bodies[k]
      local depth = body.radius + other.radius - physics.length(body.x - other.x, body.y - other.y)
      assert(not (body.isSolid or other.isSolid) or depth < 1e-3, ("two bodies overlap by %g"):format(depth))
    end
  end
end

local function describeScenes(solids)
  local function forEachScene(hardSeeds, play)
    seeds.each(solids and 8 or 15, solids and {} or hardSeeds, function()
      play(newScene(solids))
    end)
  end

  it("gains no energy when it is left alone", function()
    forEachScene({ 182, 196 }, function(world)
      local least, scale = physics.energy(world), 0
      for _, body in ipairs(world:getBodies()) do
        scale = scale + body.mass * (physics.speed(body) ^ 2 / 2 + world.gravityY * (400 - body.y))
      end
      for _ = 1, 300 do
        world:update(randomStep())
        checkPlaces(world)
        checkLeashes(world)
        checkOverlaps(world)
        local gain = (physics.energy(world) - least) / scale
        assert(gain < 0.005, ("it gained %g of its energy"):format(gain))
        least = math.min(least, physics.energy(world))
      end
    end)
  end)

  it("stays within its ropes when it is kicked, moved, towed and reeled", function()
    forEachScene({ 42, 53, 317, 355, 654, 969 }, function(world)
      for _ = 1, 300 do
        act(world, gentleActions)
        checkLeashes(world)
        world:update(randomStep())
        checkPlaces(world)
        checkLeashes(world)
        checkOverlaps(world)
      end
    end)
  end)

  it("stays whole when obstacles push, crush and bury it, and rewinds bit for bit", function()
    forEachScene({}, function(world)
      local function play(seed)
        math.randomseed(seed)
        for _ = 1, 100 do
          act(world, roughActions)
          checkPlaces(world)
          world:update(randomStep())
          checkPlaces(world)
        end
        return ("%a"):format(physics.energy(world))
      end
      local seed = math.random(1000000)
      play(seed)
      act(world, roughActions)
      local snapshot = world:snapshot()
      local first = play(seed + 1)
      world:restore(snapshot)
      assert(play(seed + 1) == first, "the replay differs")
    end)
  end)
end

describe("a random scene", function()
  describeScenes(false)
end)

describe("a random scene with solid bodies", function()
  describeScenes(true)
end)
