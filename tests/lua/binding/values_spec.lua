-- Each argument and result is the one that the reference says, in its place.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"

local function near(expected, ...)
  assert.are.equal(#expected, select("#", ...))
  for i, value in ipairs(expected) do
    assert.is_near(value, (select(i, ...)), 1e-6)
  end
end

describe("a world", function()
  it("has gravity, from arguments, options or fields", function()
    local world = lariat.newWorld()
    near({ 0, 0 }, world.gravityX, world.gravityY)
    world = lariat.newWorld(1, 2, { data = "level" })
    world.gravityX = 3
    assert.are.same({ 3, 2, "level" }, { world.gravityX, world.gravityY, world.data })
    assert.are.equal(980, lariat.newWorld({ gravityY = 980 }).gravityY)
  end)

  it("casts rays", function()
    local world = lariat.newWorld()
    local wall = world:newRectangle(10, -5, 10, 10)
    assert.are.equal(wall, (world:rayCast(0, 1, 50, 1)))
    near({ 10, 1, -1, 0 }, select(2, world:rayCast(0, 1, 50, 1)))
    assert.are.same({}, { world:rayCast(0, 1, 5, 1) })
  end)

  it("lists each type of object in order of creation", function()
    local world, solver, posts = fixtures.row()
    local rope = world:newRope(0, 0)
    posts[1]:destroy()
    local newest = world:newCircle(900, 0, 1)
    assert.are.same({ posts[2], posts[3], newest }, world:getObstacles())
    assert.are.same({ solver }, world:getSolvers())
    assert.are.same({ rope }, world:getRopes())
  end)
end)

describe("an obstacle", function()
  local world
  before_each(function()
    world = lariat.newWorld()
  end)

  local function check(obstacle, ...)
    assert.are.same({ ... }, { obstacle.kind, obstacle.x, obstacle.y, obstacle.radius })
  end

  it("has its constructor's kind, and a pivot at its centre", function()
    check(world:newCircle(1, 2, 3), "circle", 1, 2, 3)
    check(world:newRectangle(10, 20, 30, 40), "rectangle", 25, 40, 0)
    check(world:newPolygon({ 0, 0, 8, 0, 0, 6 }), "polygon", 4, 3, 0)
    check(world:newCapsule(0, 0, 10, 20, 4), "capsule", 5, 10, 4)
    check(world:newBoundary({ 0, 0, 80, 0, 0, 60 }), "boundary", 40, 30, 0)
  end)

  it("takes a pivot and options, or either", function()
    check(world:newCapsule(0, 0, 10, 20, 4, 7, 8), "capsule", 7, 8, 4)
    check(world:newPolygon({ 0, 0, 8, 0, 0, 6 }, 7, 8), "polygon", 7, 8, 0)
    assert.are.equal("a", world:newCircle(1, 2, 3, { data = "a" }).data)
    assert.are.equal("b", world:newCircle(1, 2, 3, 4, 5, { data = "b" }).data)
    assert.are.equal("c", world:newCircle(1, 2, 3, nil, nil, { data = "c" }).data)
    fixtures.raises("pivotY must be a number", world.newCircle, world, 1, 2, 3, 4)
  end)

  it("keeps its angle when it is moved without one", function()
    local bar = world:newCapsule(-10, 0, 10, 0, 1)
    bar:moveTo(5, 6, math.pi / 2)
    bar:moveTo(7, 8)
    local points = bar:getPoints()
    near({ 7, 8, math.pi / 2 }, bar.x, bar.y, bar.angle)
    near({ 7, -2, 7, 18 }, points[1], points[2], points[3], points[4])
  end)

  it("changes shape with its constructor's arguments", function()
    local disc, wedge = world:newCircle(0, 0, 1, { data = "kept" }), world:newPolygon({ 0, 0, 8, 0, 0, 6 })
    disc:setShape(4, 5, 6)
    wedge:setShape({ 0, 0, 80, 0, 0, 60 }, 1, 2)
    check(disc, "circle", 4, 5, 6)
    check(wedge, "polygon", 1, 2, 0)
    assert.are.equal("kept", disc.data)
    fixtures.raises("setShape: points must be a flat list", wedge.setShape, wedge, 4, 5, 6)
  end)
end)

for _, constructor in ipairs({ "newSolver", "newRope" }) do
  describe(constructor, function()
    local function new(options)
      local world = lariat.newWorld()
      return world[constructor](world, 10, 20, options), world
    end

    it("moves each end, and says where it stopped", function()
      local solver = new({ maxLength = 50 })
      near({ 40, 60 }, solver:moveHand(70, 100))
      assert.is_true(solver.isTaut)
      near({ 25, 40 }, solver:moveAnchor(25, 40))
      near({ 25, 40, 40, 60, 25 }, solver.anchorX, solver.anchorY, solver.handX, solver.handY, solver.tautLength)
      assert.is_false(solver.isTaut)
      assert.is_false(solver.isPinched)
      solver:reset(1, 2, 4, 6)
      near({ 1, 2, 4, 6, 5 }, solver.anchorX, solver.anchorY, solver.handX, solver.handY, solver.tautLength)
      near({ 100, 5 }, solver:peek(101, 2), solver.tautLength)
    end)

    it("answers queries along its line", function()
      local solver, world = new()
      solver:moveHand(40, 60)
      world:update(1 / 60)
      near({ -0.6, -0.8, 0.6, 0.8, 50, 50 }, solver:getPull())
      near({ 16, 28, 0.6, 0.8 }, solver:getPointAt(10))
      near({ 10, 16, 28 }, solver:getNearest(20, 25))
      assert.are.same({ 10, 20, 40, 60 }, solver:getNodes())
      near({ 5 }, lariat.strokeDistance(solver:getStroke(), 20, 25))
    end)

    it("reports its wraps", function()
      local _, solver, posts = fixtures.row({ radius = 1, handRadius = 4 }, constructor)
      fixtures.wrapRow(solver)
      local wraps = solver:getWraps()
      assert.are.same({ "3", 3, 1, 4 }, { tostring(solver.wrapCount), #wraps, solver.radius, solver.handRadius })
      local tilt = math.atan(0.1)
      assert.are.equal(posts[2], wraps[2].obstacle)
      near({ 200, 0, 11, 1, 2 * tilt }, wraps[2].x, wraps[2].y, wraps[2].radius, wraps[2].side, wraps[2].span)
      near({ -math.sin(tilt), -math.cos(tilt) }, math.cos(wraps[2].angle), math.sin(wraps[2].angle))
      near({ tilt / math.pi }, solver:getWinding(posts[2]))
    end)

    it("finds crossings", function()
      local solver, world = new()
      local other = world:newSolver(40, 20)
      solver:moveHand(40, 60)
      assert.is_false(solver:crosses(other))
      other:moveHand(10, 60)
      assert.is_true(solver:crosses(other))
      assert.is_false(solver:crosses())
    end)
  end)
end

describe("a rope", function()
  it("has the documented defaults", function()
    local rope, huge = lariat.newWorld():newRope(0, 0), math.huge
    local defaults = { radius = 2, handRadius = 2, spacing = 10, maxLength = huge, deployed = 0, retractSpeed = 0,
      damping = 2, reelSpeed = 0, reelForce = huge, reelMin = 0, reelMax = huge, stiffness = huge, tension = 0,
      breakTension = huge, anchorHeight = 0, handHeight = 0 }
    for name, value in pairs(defaults) do
      assert.are.equal(value, rope[name], name)
    end
  end)

  it("takes each writable field as an option too, and mixes none up", function()
    local values = { maxLength = 500, deployed = 40, retractSpeed = 3, damping = 4, reelSpeed = 5, reelForce = 6,
      reelMin = 7, reelMax = 800, stiffness = 9, breakTension = 10, anchorHeight = 11, handHeight = 12, data = false,
      redistribute = not lariat.newWorld():newRope(0, 0).redistribute, onWrap = print, onBreak = error }
    local world = lariat.newWorld()
    local built, written = world:newRope(0, 0, values), world:newRope(0, 0)
    for name, value in pairs(values) do
      written[name] = value
    end
    for name, value in pairs(values) do
      assert.are.same({ value, value }, { built[name], written[name] }, name)
    end
  end)

  it("inherits options through a metatable", function()
    assert.are.equal(7, lariat.newWorld():newRope(0, 0, setmetatable({}, { __index = { radius = 7 } })).radius)
  end)

  it("has a bookmark and a height for each bead", function()
    local world = lariat.newWorld()
    local rope = world:newRope(0, 0)
    rope:moveHand(100, 0)
    rope.deployed = 130
    world:update(1 / 60)
    local beads = rope:getBeads()
    near({ 30, 0, 0, 100, 0 }, rope.slack, beads[1], beads[2], beads[#beads - 1], beads[#beads])
    assert.are.same({ #beads, #beads / 2, {} }, { #rope:getBookmarks(), #rope:getHeights(), rope:getLobes() })
  end)
end)
