-- What a solver and a world answer, against values worked out by hand.
local lariat = require "lariat"
local ropes = require "tests.lua.support.ropes"

local near, pi = ropes.near, math.pi
local world

before_each(function() world = lariat.newWorld() end)

describe("a path over a box", function()
  local box, solver

  -- Legs of 50, 100 and 50.
  before_each(function()
    box = world:newRectangle(0, 0, 100, 100)
    solver = ropes.solver(world, { -30, 40, -30, -50, 130, -50, 130, 40 })
  end)

  it("lists its wraps and nodes from the anchor on", function()
    local wraps, bend = solver:getWraps(), math.atan(4, 3)
    near({ 200, 2 }, solver.tautLength, solver.wrapCount)
    near({ 0, 0, 0, 1, bend }, wraps[1].x, wraps[1].y, wraps[1].radius, wraps[1].side, wraps[1].span)
    near({ 100, 0, -pi / 2, bend }, wraps[2].x, wraps[2].y, wraps[2].angle, wraps[2].span)
    near({ bend / pi }, solver:getWinding(box))
    near({ -30, 40, 0, 0, 100, 0, 130, 40 }, table.unpack(solver:getNodes()))
  end)

  it("has points by distance, held to its ends", function()
    near({ -15, 20, 0.6, -0.8 }, solver:getPointAt(25))
    near({ 70, 0, 1, 0 }, solver:getPointAt(120))
    near({ -30, 40, 0.6, -0.8 }, solver:getPointAt(-5))
    near({ 130, 40, 0.6, 0.8 }, solver:getPointAt(999))
  end)

  it("finds the nearest place on a leg, a corner or an end", function()
    near({ 80, 30, 0 }, solver:getNearest(30, -20))
    near({ 150, 100, 0 }, solver:getNearest(103, -20))
    near({ 200, 130, 40 }, solver:getNearest(200, 200))
  end)

  it("pulls each end along its leg", function()
    near({ -0.6, -0.8, 0.6, -0.8, 50, 50 }, solver:getPull())
  end)

  it("peeks past the leash and through wraps, and changes nothing", function()
    solver.maxLength = 210
    local log, wraps = ropes.listen(solver), solver:getWraps()
    near({ 250 }, solver:peek(160, 80))
    near({ math.sqrt(30 ^ 2 + 40 ^ 2) + math.sqrt(130 ^ 2 + 50 ^ 2) }, solver:peek(130, -50))
    assert.same({}, log)
    assert.same(wraps, solver:getWraps())
    assert.same({ 130, 40 }, { solver.handX, solver.handY })
  end)

  it("peeks at where a blocked hand would slide to", function()
    local foretold = solver:peek(50, 70)
    solver:moveHand(50, 70)
    near({ 100, 70, 220, 220 }, solver.handX, solver.handY, solver.tautLength, foretold)
  end)
end)

describe("a path round a disc", function()
  for _, way in ipairs({ 1, -1 }) do
    it(("counts %d laps, rope's radius included"):format(3 * way), function()
      local disc, other = world:newCircle(0, 0, 48), world:newCircle(500, 0, 5)
      local solver = ropes.orbit(world:newSolver(100, 0, { radius = 2 }), 3 * way)
      local wrap = solver:getWraps()[1]
      near({ 1, 50, way, way * pi / 3 }, solver.wrapCount, wrap.radius, wrap.side, wrap.angle)
      near({ way * 8 / 3, 0 }, solver:getWinding(disc), solver:getWinding(other))
      near({ ropes.lapLength(100, 50, 3) }, solver.tautLength)
      near({ -50, 0, 0, -way }, solver:getPointAt(math.sqrt(7500) + 50 * (2 * pi / 3 + 2 * pi)))
      assert(ropes.clearance(solver:getNodes(), 0, 0) >= 50 - 1e-6)
    end)
  end

  it("finds the nearest place on an arc", function()
    world:newCircle(0, 0, 50)
    local solver = ropes.orbit(world:newSolver(100, 0), 0.75)
    near({ math.sqrt(7500) + 50 * 2 * pi / 3, -50, 0 }, solver:getNearest(-80, 0))
  end)

  it("pulls along the rim where an end lies on it", function()
    world:newCircle(0, 0, 50)
    local solver = ropes.solver(world, { 50, 0, 100, 100, -100, 100, -100, 0 })
    near({ 0, 1, within = 1e-4 }, select(3, solver:getPull()))
    near({ 50 * 2 * pi / 3 + math.sqrt(7500) }, solver.tautLength)
  end)

  for _, radius in ipairs({ 0.01, 5, 5000 }) do
    it(("of radius %g is stroked within 0.1%%, with tangent joins"):format(radius), function()
      world:newCircle(0, 0, radius)
      local solver = ropes.orbit(world:newSolver(3 * radius, 0), 2.3)
      local stroke = solver:getStroke()
      for i = 7, #stroke, 6 do
        local inX, inY, x, y, fromX, fromY, outX, outY = table.unpack(stroke, i - 4, i + 3)
        assert(x == fromX and y == fromY)
        near({ 0 }, math.sin(math.atan(y - inY, x - inX) - math.atan(outY - y, outX - x)))
      end
      local drawn = ropes.drawn(solver)
      local arc = table.move(drawn, 17, #drawn - 16, 1, {})
      near({ 1, 1, within = 1e-3 }, ropes.range(arc, function(x, y) return ropes.distance(0, 0, x, y) / radius end))
      near({ 1, within = 1e-3 }, ropes.polylineLength(drawn) / solver.tautLength)
    end)
  end
end)

describe("a path of no length", function()
  for _, constructor in ipairs({ "newSolver", "newRope" }) do
    it("answers with its one point, from " .. constructor, function()
      local solver = world[constructor](world, 5, 7)
      near({ 0, 0, 0, 0, 0, 0 }, solver:getPull())
      near({ 5, 7 }, solver:getPointAt(3))
      near({ 0, 5, 7 }, solver:getNearest(50, 50))
      near({ 5, 7, 5, 7 }, table.unpack(solver:getNodes()))
      assert.is_false(solver:crosses())
    end)
  end
end)

describe("crosses", function()
  local function expect(crosses, a, b)
    assert.same({ crosses, crosses }, { a:crosses(b), b:crosses(a) })
  end

  it("tells legs that cross from those that only meet or run side by side", function()
    local line = ropes.solver(world, { 0, 0, 100, 0 })
    expect(true, line, ropes.solver(world, { 50, -50, 50, 50 }))
    expect(false, line, ropes.solver(world, { 0, 5, 100, 5 }))
    expect(false, line, ropes.solver(world, { 0, 0, 100, 50 }))
    expect(false, line, ropes.solver(world, { 0, 0, 100, 0 }))
  end)

  for _, radius in ipairs({ 0, 2 }) do
    for name, peg in pairs({
      disc = function() world:newCircle(0, 0, 20) end,
      spike = function() world:newPolygon({ 0, 0, 5, 200, -5, 200 }) end,
    }) do
      it(("follows ropes of radius %d that meet on a %s"):format(radius, name), function()
        peg()
        local function over(fromX, fromY, toX, toY)
          return ropes.solver(world, { fromX, fromY, fromX, -99, toX, -99, toX, toY }, { radius = radius })
        end
        expect(true, over(-100, 50, 100, 150), over(-100, 150, 100, 50))
        expect(true, over(-100, 50, 100, 150), over(100, 50, -100, 150))
        expect(false, over(-100, 50, 100, 50), over(-100, 150, 100, 150))
        expect(false, over(-100, 50, 100, 50), over(100, 150, -100, 150))
      end)
    end
  end

  it("follows ropes that share a leg between two pegs", function()
    world:newCircle(0, 0, 10)
    world:newCircle(200, 0, 10)
    local function over(fromY, toY) return ropes.solver(world, { -100, fromY, -100, -99, 300, -99, 300, toY }) end
    expect(true, over(50, 150), over(150, 50))
    expect(false, over(50, 50), over(150, 150))
  end)

  it("finds a path that crosses itself round two pegs", function()
    world:newCircle(0, 0, 10)
    world:newCircle(100, 0, 10)
    local solver = ropes.solver(world, { -100, 0, 0, -50, 150, -50, 150, 50, -50, 50 })
    assert.is_false(solver:crosses())
    solver:moveHand(-50, -50)
    assert.is_true(solver:crosses())
  end)

  for name, post in pairs({
    disc = function() world:newCircle(0, 0, 20) end,
    box = function() world:newRectangle(-20, -20, 40, 40) end,
    capsule = function() world:newCapsule(-20, 0, 20, 0, 5) end,
  }) do
    it("counts legs that cross beside one " .. name .. ", and not the laps on it", function()
      post()
      for radius = 0, 2, 2 do
        local solver = world:newSolver(100, 3, { radius = radius })
        for _ = 1, 3 do
          assert.is_false(ropes.orbit(solver, 0.55):crosses())
          assert.is_false(ropes.orbit(solver, 0.4):crosses())
          assert.is_true(ropes.orbit(solver, 0.1):crosses())
          ropes.orbit(solver, -0.05)
        end
      end
    end)
  end
end)

describe("rayCast", function()
  local function hits(obstacle, expected, ...)
    assert.equal(obstacle, (world:rayCast(...)))
    near(expected, select(2, world:rayCast(...)))
  end

  it("finds the first of every kind of shape", function()
    local room = world:newBoundary({ -500, -500, 500, -500, 500, 500, -500, 500 })
    local disc, wall = world:newCircle(100, 0, 50), world:newCapsule(-50, -100, 50, -100, 0)
    local pill = world:newCapsule(-100, -50, -100, 50, 10)
    world:newCircle(300, 0, 50)
    hits(disc, { 60, 30, -0.8, 0.6 }, 0, 30, 900, 30)
    hits(wall, { 0, -100, 0, 1 }, 0, 0, 0, -900)
    hits(wall, { 0, -100, 0, -1 }, 0, -200, 0, 0)
    hits(pill, { -90, 0, 1, 0 }, 0, 0, -900, 0)
    hits(room, { 0, 500, 0, -1 }, 0, 0, 0, 900)
    assert.is_nil(world:rayCast(0, 0, 49, 0))
    assert.is_nil(world:rayCast(0, 0, 0, 0))
  end)

  it("stops at a seam, with the floor's normal", function()
    world:newRectangle(0, 0, 64, 64)
    world:newRectangle(64, 0, 64, 64)
    near({ 64, 0, 0, -1 }, select(2, world:rayCast(64, -50, 64, 200)))
    near({ 64, 0, 0, -1 }, select(2, world:rayCast(14, -50, 114, 50)))
    near({ 64, 0, 0, -1 }, select(2, world:rayCast(64, 0, 64, 200)))
  end)

  it("stops where two solids touch at a point", function()
    world:newRectangle(0, 0, 64, 64)
    world:newRectangle(64, 64, 64, 64)
    near({ 64, 64 }, select(2, world:rayCast(128, 0, 0, 128)))
    world:newCircle(300, 0, 20)
    world:newCircle(340, 0, 20)
    near({ 320, 0, within = 1e-3 }, select(2, world:rayCast(320, -50, 320, 50)))
  end)

  it("leaves the surface on which it starts, and hits it at once going in", function()
    local box, disc = world:newRectangle(0, 0, 64, 64), world:newCircle(32, -100, 20)
    hits(disc, { 32, -80, 0, 1 }, 32, 0, 32, -200)
    hits(box, { 32, 0, 0, -1 }, 32, -80, 32, 50)
    hits(box, { 32, 0, 0, -1 }, 32, 0, 40, 50)
    hits(box, { 32, 32, -1, 0 }, 32, 32, 200, 32)
    hits(box, { 32, 0, 0, -1 }, 32, -10, 32, 0)
  end)

  it("follows an obstacle that has moved, and forgets one that is gone", function()
    local bar = world:newRectangle(-50, -5, 100, 10)
    bar:moveTo(200, 0, pi / 2)
    hits(bar, { 195, 40, -1, 0 }, 0, 40, 400, 40)
    bar:destroy()
    assert.is_nil(world:rayCast(0, 40, 400, 40))
  end)
end)

describe("wrap events", function()
  it("come in the order of the moves, once for each corner", function()
    world:newRectangle(0, 0, 100, 100)
    local solver = world:newSolver(-30, 40)
    local log = ropes.listen(solver)
    ropes.walk(solver, { -30, -50, 130, -50, 130, 150, -20, 150, 130, 150, 130, -50, -30, -50 })
    assert.same({ "+0,0", "+100,0", "+100,100", "-100,100", "-100,0", "-0,0" }, log)
  end)

  it("come once for a disc, however many laps", function()
    world:newCircle(0, 0, 20)
    local solver = world:newSolver(100, 0)
    local log = ropes.listen(solver)
    ropes.orbit(ropes.orbit(solver, 5), -5)
    assert.same({ "+0,0", "-0,0" }, log)
  end)

  it("come for the anchor's moves, an obstacle's, its destruction and a reset", function()
    local peg = world:newCircle(0, 0, 10)
    local solver = ropes.solver(world, { -100, -50, 100, -50 })
    local log = ropes.listen(solver)
    solver:moveAnchor(-100, 100)
    solver:reset(-100, -50, 100, -50)
    peg:moveTo(0, -100)
    peg:destroy()
    assert.same({ "+0,0", "-0,0", "+0,-100", "-0,-100" }, log)
  end)

  it("do not come while a wrapped obstacle merely moves", function()
    local peg = world:newCircle(0, 0, 10)
    local log = ropes.listen(ropes.orbit(world:newSolver(100, 0), 2))
    peg:moveTo(10, 20, 3)
    assert.same({}, log)
  end)
end)
