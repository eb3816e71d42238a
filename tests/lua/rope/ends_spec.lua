-- Where the ends go: among solids that touch, on the leash, and by reset.
local lariat = require "lariat"
local ropes = require "tests.lua.support.ropes"

local near, pi = ropes.near, math.pi
local world

before_each(function() world = lariat.newWorld() end)

describe("an end", function()
  it("that starts on a point which rests on a disc goes on to wrap the disc", function()
    local disc = world:newCircle(320, 32, 32)
    local solver = world:newSolver(320, -2, { radius = 2 })
    world:newPolyline({ 320, -1.16415321826935e-10, 320, 1 })
    solver:moveHand(310, -2.0000000001164153)
    solver:moveHand(200, 40)
    assert.equal(disc, solver:getWraps()[solver.wrapCount].obstacle)
  end)

  it("that leaves a corridor of exactly its width, past a flush disc, catches what comes next", function()
    world:newCircle(32, 128, 16)
    world:newRectangle(128, 64, 48, 32)
    world:newRectangle(0, 112, 32, 48)
    local solver = world:newSolver(-16, -16, { radius = 8 })
    solver:moveAnchor(112, 88)
    world:newRectangle(32, 64, 32, 32)
    solver:moveAnchor(859.9680058658123, 168.36192463338375)
    solver:moveAnchor(12.881847251132122, 101.95659235119439)
    solver:moveAnchor(320, 80)
    local first = solver:getWraps()[1]
    near({ 176, 96 }, first.x, first.y)
  end)

  it("that backs past a corner which two walls share catches the one behind it", function()
    world:newRectangle(96, 224, 32, 32)
    world:newRectangle(144, 240, 16, 48)
    world:newPolyline({ 128, 192, 96, 192, 128, 224 })
    world:newPolyline({ 96, 160, 128, 160, 128, 192 })
    world:newPolyline({ 176, 192, 144, 192, 144, 224 })
    local solver = ropes.solver(world, { -16, -16, 63.66469718124123, 479.37206958469153, 127.82746222317219,
      256.42548564580898, 239.80784278362989, 116.34746134281158, 143.96180874027286, 224.15790530440785 },
      { radius = 8 })
    local last = solver:getWraps()[solver.wrapCount]
    near({ 128, 224 }, last.x, last.y)
  end)

  it("that swings away from a corner which its leg only touches catches what it meets in order", function()
    world:newRectangle(64, 176, 32, 32)
    local post, box = world:newCircle(176, 256, 16), world:newRectangle(192, 272, 32, 32)
    local solver = ropes.solver(world, { 98, 178, 98, 800, 50, 800, 98, 800, 219, 308 }, { radius = 2 })
    local wraps = solver:getWraps()
    assert.is_true(#wraps == 2 and wraps[1].obstacle == post and wraps[2].obstacle == box)
  end)

  it("that is placed in a solid goes to the nearest free point", function()
    world:newRectangle(0, 0, 100, 100)
    world:newRectangle(100, 0, 100, 100)
    local solver = world:newSolver(95, 30, { radius = 2 })
    near({ 95, -2, 95, -2, 0 }, solver.anchorX, solver.anchorY, solver.handX, solver.handY, solver.tautLength)
    local onSeam = world:newSolver(100, 30)
    near({ 100, 0 }, onSeam.handX, onSeam.handY)
  end)

  it("that is placed deep in a tile map finds the one cave that it fits", function()
    for i = 0, 39 do
      for j = 0, 39 do
        local isHole, isCave = i == 21 and j == 20, i // 2 == 5 and j // 2 == 10
        if not isHole and not isCave then world:newRectangle(16 * i, 16 * j, 16, 16) end
      end
    end
    local solver = world:newSolver(320, 333, { radius = 10 })
    near({ 182, 333 }, solver.handX, solver.handY)
  end)

  for _, radius in ipairs({ 0, 2, 10 }) do
    it(("of radius %d that clips a post on a long move comes back to its line"):format(radius), function()
      world:newCircle(100, 7, 10)
      world:newPolygon({ 290, 10, 310, -10, 320, 20 })
      local x, y = world:newSolver(0, 0, { radius = radius }):moveHand(900, 0)
      assert(x > 850 and x <= 900 and math.abs(y) < 3, ("it stopped at %g, %g"):format(x, y))
    end)
  end

  it("that is placed outside a room comes into it", function()
    world:newBoundary({ 0, 0, 100, 0, 100, 100, 0, 100 })
    local solver = world:newSolver(300, 300, { radius = 5 })
    near({ 95, 95 }, solver.handX, solver.handY)
  end)

  for _, radius in ipairs({ 0, 3 }) do
    it(("of radius %d slides over seams both ways, and stops in a corner"):format(radius), function()
      for x = 0, 640, 64 do world:newRectangle(x, 0, 64, 64) end
      world:newRectangle(640, -64, 64, 64)
      local solver = world:newSolver(0, -radius, { radius = radius })
      for x = 16, 624, 16 do near({ x, -radius }, solver:moveHand(x, 16 - radius)) end
      near({ 640 - radius, -radius }, solver:moveHand(900, 50))
      near({ 64, -radius }, solver:moveHand(64, 10))
      near({ 64, -radius }, solver:moveHand(64, 500))
    end)

    for name, post in pairs({
      tiles = function(x, y) world:newRectangle(x - 32, y - 32, 64, 64) end,
      discs = function(x, y) world:newCircle(x, y, 32 * math.sqrt(2)) end,
      walls = function(x, y, nextX, nextY) world:newCapsule(x, y, nextX, nextY, 0) end,
    }) do
      it(("of radius %d never leaves a pen of %s that touch at points"):format(radius, name), function()
        local ring = { 0, -128, 64, -64, 128, 0, 64, 64, 0, 128, -64, 64, -128, 0, -64, -64, 0, -128 }
        for i = 1, 16, 2 do post(table.unpack(ring, i, i + 3)) end
        math.randomseed(1)
        local solver = world:newSolver(0, 0, { radius = radius })
        for _ = 1, 3000 do
          local x, y = solver:moveHand(32 * math.random(-6, 6), 32 * math.random(-6, 6))
          assert(math.abs(x) + math.abs(y) <= 128 + 1e-6)
        end
        assert.is_false(solver.isPinched)
      end)
    end
  end

  it("that squeezes past a hair-thin wall catches its near corner, and no lap", function()
    world:newRectangle(144, 80, 1e-7, 96)
    local solver = ropes.solver(world, { 240, 208, 170, 40, 100, 40, 136, 145.00624883 }, { radius = 8 })
    world:newCapsule(96, 176, 48, 240, 32)
    local before = solver.tautLength
    solver:moveHand(16, 304)
    assert(solver.handY > 300)
    assert(solver.tautLength - before <= ropes.distance(136, 145, 16, 304))
  end)

  it("passes a corridor exactly as wide as itself, and no narrower one", function()
    world:newRectangle(0, -100, 200, 88)
    world:newRectangle(0, 12, 200, 88)
    near({ 300, 0 }, world:newSolver(-50, 0, { radius = 2, handRadius = 12 }):moveHand(300, 0))
    assert(world:newSolver(-50, 0, { radius = 2, handRadius = 12.001 }):moveHand(300, 0) < 0)
  end)

  it("stays on its side of a thin wall at any speed", function()
    world:newCapsule(0, -1000, 0, 1000, 0)
    local solver = world:newSolver(-10, 0)
    near({ 0, 0 }, solver:moveHand(1e6, 0))
    near({ 0, 50 }, solver:moveHand(0, 50))
    near({ 0, 50 }, solver:moveHand(10, 50))
    near({ -10, 50 }, solver:moveHand(-10, 50))
  end)
end)

describe("the leash", function()
  it("stops the hand at the limit, and is taut only there", function()
    local solver = world:newSolver(0, 0, { maxLength = 100 })
    near({ 60, 80 }, solver:moveHand(600, 800))
    assert.is_true(solver.isTaut)
    near({ 59, 80 }, solver:moveHand(59, 80))
    assert.is_false(solver.isTaut)
  end)

  it("stops the anchor too, and leaves the hand alone", function()
    local solver = ropes.solver(world, { 0, 0, 50, 0 }, { maxLength = 100 })
    near({ -50, 0 }, solver:moveAnchor(-500, 0))
    near({ 50, 0 }, solver.handX, solver.handY)
  end)

  it("lets the hand slide to the point of the limit nearest its target", function()
    local solver = ropes.solver(world, { 0, 0, 100, 0 }, { maxLength = 100 })
    near({ 0, 100, within = 1e-3 }, solver:moveHand(0, 300))
  end)

  it("holds a hand of no reach at the anchor", function()
    near({ 5, 5 }, world:newSolver(5, 5, { maxLength = 0 }):moveHand(50, 80))
  end)

  it("stops a hand that slides along a floor", function()
    world:newRectangle(-500, 60, 1000, 50)
    local solver = world:newSolver(0, 0, { maxLength = 100 })
    for _ = 1, 100 do solver:moveHand(solver.handX + 1, solver.handY + 5) end
    near({ 80, 60 }, solver.handX, solver.handY)
  end)

  it("winds a hand that circles a pole along the involute", function()
    local pole = world:newCircle(0, 0, 20)
    local solver = ropes.solver(world, { 20, 0, 400, 0 }, { maxLength = 300 })
    for _ = 1, 5000 do
      local pullX, pullY, _, _, leg = solver:getPull()
      if leg < 10 then break end
      solver:moveHand(solver.handX + 3 * pullY - pullX, solver.handY - 3 * pullX - pullY)
      near({ 300 }, solver.tautLength)
    end
    near({ 290 / 20 / (2 * pi), within = 0.03 }, solver:getWinding(pole))
  end)

  it("draws the hand in round corners, whether lowered at once or by steps", function()
    world:newRectangle(0, 0, 100, 100)
    for _, step in ipairs({ 175, 25, 7, 0.5 }) do
      local solver = ropes.solver(world, { -30, 40, -30, -50, 130, -50, 130, 40 })
      local log = ropes.listen(solver)
      for limit = 200 - step, 25, -step do
        solver.maxLength = limit
        near({ limit }, solver.tautLength)
      end
      near({ -15, 20, within = 1e-4 }, solver.handX, solver.handY)
      assert.same({ "-100,0", "-0,0" }, log)
    end
  end)

  it("draws the hand in along the path round laps", function()
    world:newCircle(0, 0, 50)
    for _, limit in ipairs({ 1000, 700, 333, 100, 40, 0 }) do
      local solver = ropes.orbit(world:newSolver(100, 0), 3)
      local x, y = solver:getPointAt(limit)
      solver.maxLength = limit
      near({ limit }, solver.tautLength)
      near({ x, y, within = 0.5 }, solver.handX, solver.handY)
    end
  end)

  for name, post in pairs({
    disc = function() world:newCircle(0, 0, 30) end,
    peg = function() world:newCircle(0, 0, 1) end,
    box = function() world:newRectangle(-30, -30, 60, 60) end,
    wall = function() world:newCapsule(-30, 0, 30, 0, 0) end,
  }) do
    for _, step in ipairs({ 1, 40, 1e4 }) do
      it(("draws a large hand in round a %s, %d px at a time"):format(name, step), function()
        post()
        local solver = ropes.orbit(world:newSolver(150, 5, { radius = 2, handRadius = 25 }), 2.2)
        while solver.tautLength > 1e-6 do
          solver.maxLength = math.max(math.min(solver.tautLength, solver.maxLength) - step, 0)
          assert(solver.tautLength <= solver.maxLength + 1e-6)
          local same = world:newSolver(solver.handX, solver.handY, { radius = 25 - 1e-6 })
          near({ solver.handX, solver.handY }, same.handX, same.handY)
          same:destroy()
        end
      end)
    end
  end

  it("that cannot be met leaves the path too long, and lets no move lengthen it", function()
    world:newRectangle(0, -100, 20, 95)
    world:newRectangle(0, 5, 20, 95)
    local solver = world:newSolver(60, 0, { radius = 1, handRadius = 13 })
    solver:moveAnchor(-100, 0)
    solver.maxLength = 50
    near({ 32, 0, 132, 50 }, solver.handX, solver.handY, solver.tautLength, solver.maxLength)
    assert.is_true(solver.isTaut)
    near({ 32, 0 }, solver:moveHand(200, 0))
    near({ -100, 0 }, solver:moveAnchor(-200, 0))
    near({ -10, 0 }, solver:moveAnchor(-10, 0))
    near({ 40, 0 }, solver:moveHand(200, 0))
  end)
end)

describe("reset", function()
  it("drops every lap", function()
    world:newCircle(0, 0, 20)
    local solver = ropes.orbit(world:newSolver(100, 0), 3)
    solver:reset(0, 100, 30, 140)
    near({ 0, 100, 30, 140 }, solver.anchorX, solver.anchorY, solver.handX, solver.handY)
    near({ 50, 0 }, solver.tautLength, solver.wrapCount)
  end)

  it("goes the short way round what lies between", function()
    world:newRectangle(0, 0, 100, 500)
    local solver = world:newSolver(-50, -50)
    solver:reset(-30, 40, 130, 40)
    near({ 200, 2 }, solver.tautLength, solver.wrapCount)
    assert.is_false(solver.isPinched)
  end)

  it("goes round a wall of tiles, not through its seams", function()
    for y = 0, 400, 40 do world:newRectangle(0, y, 100, 40) end
    local solver = world:newSolver(-50, -50)
    solver:reset(-30, 40, 130, 40)
    near({ 200 }, solver.tautLength)
  end)

  it("frees ends that land in a solid, and keeps to the leash", function()
    world:newCircle(0, 0, 20)
    local solver = world:newSolver(300, 300, { maxLength = 100 })
    solver:reset(5, 0, 500, 0)
    near({ 20, 0, 120, 0 }, solver.anchorX, solver.anchorY, solver.handX, solver.handY)
  end)

  it("lays a rope straight, with no slack", function()
    local rope = ropes.rope(world, { 0, 0, 500, 0, 100, 0 })
    world:update(1 / 60)
    rope:reset(0, 50, 80, 50)
    near({ 80, 0 }, rope.deployed, rope.slack)
    near({ 50, 50 }, ropes.range(ropes.drawn(rope), function(_, y) return y end))
  end)
end)
