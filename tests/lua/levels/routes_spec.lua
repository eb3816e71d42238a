-- The way round an obstacle that is created on a rope.
local lariat = require "lariat"
local ropes = require "tests.lua.support.ropes"
local seeds = require "tests.lua.support.seeds"

local between, near = seeds.between, ropes.near

local function ring(x, y, size)
  return { x - size, y - size, x + size, y - size, x + size, y + size, x - size, y + size, x - size, y - size }
end

---Each returns the function that makes one such obstacle in a world.
local KINDS = {
  function(x, y, size) return function(world) world:newCircle(x, y, size / 2) end end,
  function(x, y, size) return function(world) world:newRectangle(x - size, y - 8, 2 * size, 16) end end,
  function(x, y, size) return function(world) world:newRectangle(x - 8, y - size, 16, 2 * size) end end,
  function(x, y, size)
    local radius = seeds.oneOf({ 0, 2 })
    return function(world) world:newPolyline(ring(x, y, size), radius) end
  end,
  function(x, y, size)
    local scribble, radius = {}, seeds.oneOf({ 0, 2 })
    for i = 1, 2 * math.random(3, 7) do
      scribble[i] = (i % 2 == 1 and x or y) + between(-size, size)
    end
    return function(world) world:newPolyline(scribble, radius) end
  end,
  function(x, y, size)
    local star, count = {}, math.random(5, 14)
    for i = 1, count do
      local reach, angle = between(0.1, 1) * size, 2 * math.pi * i / count
      star[2 * i - 1], star[2 * i] = x + reach * math.cos(angle), y + reach * math.sin(angle)
    end
    return function(world) world:newPolygon(star) end
  end,
  function(x, y, size)
    local tiles = {}
    for i = 1, 64 do
      tiles[i] = math.random(0, 1)
    end
    return function(world) world:newTiles(x - size, y - size, 8, 8, size / 4, size / 4):setTiles(tiles) end
  end,
}

local function planObstacle(x, y, size)
  if math.random(2) == 1 then
    x, y, size = x // 16 * 16, y // 16 * 16, size // 16 * 16 + 16
  end
  return seeds.oneOf(KINDS)(x, y, size)
end

local STRIDE = 3

---Returns the points that the hand went through.
local function wander(solver)
  local trail = { { solver.handX, solver.handY } }
  for _ = 1, math.random(2, 6) do
    local x, y = between(-100, 700), between(-100, 700)
    for _ = 1, ropes.distance(solver.handX, solver.handY, x, y) // STRIDE do
      local share = STRIDE / ropes.distance(solver.handX, solver.handY, x, y)
      solver:moveHand(solver.handX + share * (x - solver.handX), solver.handY + share * (y - solver.handY))
      trail[#trail + 1] = { solver.handX, solver.handY }
    end
  end
  return trail
end

local function keepsOff(make, trail, room)
  local world = lariat.newWorld()
  make(world)
  for _, point in ipairs(trail) do
    if world:queryCircle(point[1], point[2], room)[1] then
      return false
    end
  end
  return true
end

describe("a new obstacle", function()
  -- The hand's trail is a way that has every older solid on the side that the rope has it.
  it("never pinches a rope while the way that the hand came is open", function()
    local tried = 0
    seeds.each(60, {}, function()
      local world, radius = lariat.newWorld(), seeds.oneOf({ 0, 0, 2, 5 })
      for _ = 1, math.random(0, 12) do
        planObstacle(between(0, 600), between(0, 600), between(8, 40))(world)
      end
      local solver = world:newSolver(-100, between(0, 600), { radius = radius, handRadius = radius + 2 })
      local trail, before = wander(solver), world:snapshot()
      for _ = 1, 30 do
        local x, y = solver:getPointAt(between(0, solver.tautLength))
        local make = planObstacle(x + between(-20, 20), y + between(-20, 20), between(8, seeds.oneOf({ 40, 160 })))
        if keepsOff(make, trail, radius + 2 + STRIDE) then
          make(world)
          assert.is_false(solver.isPinched)
          world:restore(before)
          tried = tried + 1
        end
      end
    end)
    assert.is_true(tried > 0)
  end)

  it("is got round on a sharp bend between two posts, by a rope of no thickness", function()
    seeds.each(30, {}, function()
      local world, size = lariat.newWorld(), between(1, 4)
      world:newCircle(-200, between(0, 15), 20)
      world:newRectangle(-100, 0, 100, 100)
      world:newCircle(-between(0, 15), 200, 20)
      local solver = ropes.solver(world, { -400, 50, -400, -100, 100, -100, 100, 400, -50, 400 }, { radius = 0 })
      local length = solver.tautLength
      world:newCircle(size / 2, -size / 2, size)
      assert.is_false(solver.isPinched)
      near({ length + 2 * size, within = 2 * size }, solver.tautLength)
    end)
  end)

  it("is got round where it just touches the corner that such a rope is on", function()
    local world = lariat.newWorld()
    world:newRectangle(0, 0, 200, 200)
    local solver = ropes.solver(world, { -200, 200, -200, -100, 300, -100, 300, 100 }, { radius = 0 })
    local length = solver.tautLength
    world:newCircle(0, -8, 8)
    assert.is_false(solver.isPinched)
    near({ length + 16, within = 8 }, solver.tautLength)
  end)

  it("is got round from the wedge between it and a post", function()
    local world = lariat.newWorld()
    world:newCircle(112, 384, 8)
    local solver = ropes.solver(world, { -100, 474.79921300915, 400, 500, 631.92594116057, 186.41969632195 },
      { radius = 2 })
    world:newCircle(185.12500275187, 389.20541710405, 62.051014939089)
    assert.is_false(solver.isPinched)
  end)

  it("is got round after it squeezes the hand out of a pocket", function()
    local world = lariat.newWorld()
    local solver = ropes.solver(world, { -100, 0, 0, 0 }, { handRadius = 6 })
    world:newPolyline(ring(-0.5, 0, 4))
    near({ 9.5, 0 }, solver.handX, solver.handY)
    assert.is_false(solver.isPinched)
  end)

  it("is got round after it squeezes the anchor's body out of a pocket", function()
    local world = lariat.newWorld()
    local rope, body = ropes.rope(world, { 0, 0, -100, 0 }), world:newBody(0, 0, { radius = 6 })
    rope:attachAnchor(body)
    world:newPolyline(ring(-0.5, 0, 4))
    near({ 9.5, 0 }, rope.anchorX, rope.anchorY)
    assert.is_false(rope.isPinched)
  end)

  for name, enclose in pairs({
    ["a ring of walls"] = function(world) return world:newPolyline(ring(0, 0, 48)) end,
    ["a ring of tiles"] = function(world)
      local map = world:newTiles(-48, -48, 3, 3, 32, 32)
      map:setTiles({ 1, 1, 1, 1, 0, 1, 1, 1, 1 })
      return map
    end,
  }) do
    it("takes over the laps on a post that it walls in, as " .. name, function()
      local world = lariat.newWorld()
      world:newCircle(0, 0, 10)
      local solver = ropes.orbit(world:newSolver(100, 0), 3)
      local length, wall = solver.tautLength, enclose(world)
      assert.is_false(solver.isPinched)
      near({ 2 * ropes.distance(100, 0, 48, 48) + 11 * 96 }, solver.tautLength)
      wall:destroy()
      near({ length }, solver.tautLength)
    end)
  end
end)
