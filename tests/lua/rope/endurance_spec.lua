-- Rewinding, great sizes, the limits and a long run.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"
local ropes = require "tests.lua.support.ropes"

local near, pi, raises, random = ropes.near, math.pi, fixtures.raises, math.random
local world

before_each(function() world = lariat.newWorld() end)

local function scatter(count)
  for i = 1, count do
    local x, y = random(0, 600), random(0, 600)
    if i % 2 == 0 then world:newCircle(x, y, random(5, 30)) else world:newRectangle(x, y, random(60), random(60)) end
  end
end

local function ring(count, radius)
  local points = {}
  for i = 1, count do
    local angle, reach = 2 * pi * i / count, radius(2 * pi * i / count)
    points[2 * i - 1], points[2 * i] = reach * math.cos(angle), reach * math.sin(angle)
  end
  return points
end

describe("after a restore", function()
  ---Plays a seeded game, and returns every bit that it could see.
  local function play(seed, frames, rope, solver)
    math.randomseed(seed)
    local seen = {}
    for frame = 1, frames do
      local obstacles = world:getObstacles()
      local obstacle = obstacles[random(#obstacles)]
      if frame % 20 == 0 then
        obstacle:destroy()
        scatter(1)
      elseif frame % 3 == 0 then
        obstacle:moveTo(obstacle.x + random(-9, 9), obstacle.y + random(-9, 9), obstacle.angle + random() / 9)
      end
      rope:moveHand(rope.handX + random(-40, 40), rope.handY + random(-40, 40))
      solver:moveHand(random(0, 600), random(0, 600))
      world:update(random() / 30)
      for _, list in ipairs({ rope:getBeads(), rope:getStroke(), solver:getNodes(), { solver.tautLength } }) do
        seen[#seen + 1] = string.pack(("d"):rep(#list), table.unpack(list))
      end
    end
    return table.concat(seen)
  end

  for seed = 1, 5 do
    it("the same calls give the same bits, whatever came between, seed " .. seed, function()
      math.randomseed(seed)
      world.gravityY = seed % 2 * physics.gravity
      scatter(25)
      local rope, solver = world:newRope(300, 300, { maxLength = 700 }), world:newSolver(0, 0, { maxLength = 2000 })
      play(seed, 45, rope, solver)
      local snapshot = world:snapshot()
      local first = play(seed + 100, 80, rope, solver)
      world:restore(snapshot)
      play(seed + 200, 30, rope, solver)
      world:newCircle(1e8, 1e8, 5)
      solver:peek(1e8, 0)
      rope:destroy()
      world:restore(snapshot)
      assert(first == play(seed + 100, 80, rope, solver))
    end)
  end

  it("queries made on the way change no bit", function()
    math.randomseed(1)
    scatter(25)
    local rope, solver = world:newRope(300, 300), world:newSolver(0, 0)
    play(1, 45, rope, solver)
    local snapshot = world:snapshot()
    local first = play(2, 60, rope, solver)
    world:restore(snapshot)
    for _, line in ipairs({ rope, solver }) do
      line:peek(1e8, 1e8)
      line:getNearest(1e8, 0)
      line:crosses(rope)
    end
    world:rayCast(0, 0, 1e8, 1e8)
    assert(first == play(2, 60, rope, solver))
  end)
end)

describe("at great sizes", function()
  it("a pull of 5,000,000 px widens the spacing", function()
    local rope = world:newRope(0, 0)
    for _, x in ipairs({ 5e6, 1e6, 0 }) do
      rope:moveHand(x, 0)
      physics.run(world, 0.05)
      near({ x, 5e6 }, rope.tautLength, rope.deployed)
      assert(#rope:getBeads() <= 2 * 4096 and #rope:getStroke() <= 6 * 4 * 4096)
    end
  end)

  it("a room of 100,000 vertices loads and wraps", function()
    -- Two lobes, and a waist that is 200 wide between convex cheeks.
    world:newBoundary(ring(100000, function(angle) return 550 + 450 * math.cos(2 * angle) end))
    local way = { -700, 150, 0, 0, 700, 150 }
    local solver = ropes.solver(world, way)
    near({ ropes.polylineLength(solver:getNodes()) }, solver.tautLength)
    assert(solver.wrapCount > 100 and solver.tautLength > 2 * ropes.distance(0, 100, 700, 150))
    assert(solver.tautLength < ropes.polylineLength(way))
    near({ 0 }, ropes.walk(solver, { 0, 0, -700, 150 }).tautLength)
  end)

  it("10,000 laps of a disc are exact", function()
    world:newCircle(0, 0, 20)
    local solver = ropes.orbit(world:newSolver(100, 0), 10000)
    near({ ropes.lapLength(100, 20, 10000) }, solver.tautLength)
    near({ 0 }, ropes.orbit(solver, -10000).tautLength)
  end)

  it("a path at the edge of the world is right to a thousandth", function()
    local far = 1e9 - 1000
    world:newCircle(far, far, 50)
    local solver = ropes.solver(world, { far - 100, far, far, far - 100, far + 100, far })
    near({ ropes.lapLength(100, 50, 0.5), within = 1e-3 }, solver.tautLength)
  end)
end)

describe("past a limit, nothing changes:", function()
  it("a coordinate or a radius", function()
    local disc, rope = world:newCircle(0, 50, 5), ropes.rope(world, { 0, 0, 100, 0 })
    raises("1e9", rope.moveHand, rope, 1.1e9, 0)
    raises("1e9", rope.reset, rope, 0, 0, 0, -1.1e9)
    raises("1e9", disc.moveTo, disc, 0, -1.1e9)
    raises("1e9", world.newCircle, world, 0, 0, 1.1e9)
    near({ 100, 100, 50, 1 }, rope.handX, rope.tautLength, disc.y, #world:getObstacles())
  end)

  it("the vertices of an obstacle", function()
    raises("1,000,000", world.newPolygon, world, ring(1000001, function() return 1e6 end))
    assert.same({}, world:getObstacles())
  end)

  it("the wraps of a path", function()
    world:newPolygon(ring(1000, function() return 50 end))
    local solver = ropes.orbit(world:newSolver(100, 0), 100.25)
    local log, x, y, length = ropes.listen(solver), solver.handX, solver.handY, solver.tautLength
    raises("100,000 wraps", solver.moveHand, solver, -100, 0)
    assert.same({ x, y, length, {} }, { solver.handX, solver.handY, solver.tautLength, log })
    near({ 0 }, ropes.orbit(solver, -100.25).tautLength)
  end)

  it("the turn of an obstacle that has a rope within its reach", function()
    local bar = world:newRectangle(-50, -5, 100, 10)
    bar:moveTo(0, 0, 1e6)
    local solver = ropes.solver(world, { -200, 40, 200, 40 })
    local length = solver.tautLength
    raises("1,000", bar.moveTo, bar, 0, 0, 1e6 + 1001)
    assert.same({ 1e6, length }, { bar.angle, solver.tautLength })
  end)

  it("the links of a chain", function()
    raises("65,536", world.newChain, world, 0, 0, 100, 0, { links = 65537 })
    assert.same({}, world:getChains())
    assert.equal(65536, world:newChain(0, 0, 1e6, 0, { links = 65536 }).links)
  end)
end)
