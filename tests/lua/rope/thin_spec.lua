-- Ropes of radius 0, where only a skin tells one side of a corner from the other.
local lariat = require "lariat"
local ropes = require "tests.lua.support.ropes"

local near = ropes.near
local world

before_each(function() world = lariat.newWorld() end)

---Checks that the solver is free, and as long as a path from its anchor through these corners to its hand.
local function runsThrough(solver, corners)
  local points = { solver.anchorX, solver.anchorY, table.unpack(corners) }
  points[#points + 1], points[#points + 2] = solver.handX, solver.handY
  assert.is_false(solver.isPinched)
  near({ ropes.polylineLength(points) }, solver.tautLength)
end

describe("an end of no size", function()
  it("that swings about a box's very corner catches only what it meets", function()
    world:newRectangle(224, 64, 16, 32)
    world:newRectangle(176, 304, 16, 16)
    local solver = world:newSolver(0, 0, { radius = 0 })
    solver:reset(224, 64, 192, 320)
    solver:moveHand(240, 96)
    near({ 48 }, solver.tautLength)
  end)

  it("whose rope runs under one face and over another in line with it keeps each on its side", function()
    world:newRectangle(192, 112, 16, 48)
    world:newRectangle(224, 160, 32, 32)
    local solver = ropes.solver(world, { 16, 16, 64, 71.346407011151314, 256, 160 }, { radius = 0 })
    solver:moveAnchor(144, 990.285)
    near({ ropes.distance(144, 990.285, 224, 160) + solver.handX - 224 }, solver.tautLength)
  end)

  it("that stops a skin past a thin wall's tip has not wrapped it", function()
    world:newPolyline({ 112, 32, 80, 32, 80, 0 })
    local solver = ropes.solver(world, { 172, 37, 112, 288, 112, 32, 96, 176 }, { radius = 0 })
    assert.equal(0, solver.wrapCount)
  end)

  it("that rests on a corner keeps its side when a far target widens the tolerance", function()
    world:newPolygon({ 224, 240, 192, 240, 192, 272 })
    local solver = world:newSolver(-16, -16)
    solver:reset(192, 272, -14.288324080407619, 75.761348754167557)
    solver:moveHand(523.15556518733501, 75.761348754167557)
    solver:moveAnchor(256, 272)
    runsThrough(solver, { 192, 272, 192, 240 })
  end)

  it("that rests on a corner has that caught first, however far the other end swings", function()
    world:newRectangle(144, 96, 32, 32)
    world:newRectangle(224, 320, 48, 32)
    world:newRectangle(240, 80, 32, 16)
    world:newPolyline({ 320, 256, 288, 256, 288, 224 })
    local solver = world:newSolver(-16, -16)
    solver:reset(320, 256, 370.27965690940619, 849.87660646438599)
    solver:moveHand(-761.87689144164324, -2672.8268489837646)
    runsThrough(solver, { 272, 352, 224, 352, 144, 128 })
  end)

  it("that leaves a thin wall almost along it catches nothing", function()
    world:newPolyline({ 32, 32, 64, 32, 64, 0 })
    local solver = ropes.solver(world, { -16, -16, 16, 48 })
    solver:moveAnchor(-299.31561612962355, 32.000000001205308)
    runsThrough(ropes.walk(solver, { 158.30695971846581, 0.56434676051139832, 176, 224 }), {})
  end)

  it("that unwinds a corner does not catch it again from the other side, by way of one in line", function()
    world:newRectangle(16, 0, 16, 16)
    world:newPolygon({ 32, 304, 64, 304, 64, 336 })
    local solver = world:newSolver(-16, -16)
    solver:moveAnchor(32, 320)
    ropes.walk(solver, { 192, 128, -104.01282001954155, -79.500822522544055 })
    solver:moveAnchor(32, 287.97477093338966)
    runsThrough(solver, { 32, 0 })
  end)
end)

describe("a rope of radius 0", function()
  it("keeps its corners through an edit, after a far obstacle has widened the tolerance", function()
    world:newRectangle(208, 112, 48, 16)
    local wall = world:newPolyline({ 240, 256, 208, 256, 208, 288 })
    local solver = ropes.solver(world, { -16, -16, 240, 48 })
    solver:moveAnchor(402.52960169315338, 492.21451634168625)
    world:newCircle(-12800, -3333, 8)
    wall:destroy()
    runsThrough(solver, { 208, 128, 208, 112 })
  end)

  it("falls onto a corner that it only touched", function()
    local box = world:newRectangle(192, 128, 32, 32)
    world:newPolyline({ 0, 208, 32, 208, 32, 176 })
    local solver = world:newSolver(-16, -16)
    solver:moveAnchor(288, 81.948281470572539)
    ropes.walk(solver, { 124.4842664450407, 300.4842664450407, -5.7647323349994934, 205.02168487149476 })
    world:newRectangle(128, 160, 32, 48)
    box:destroy()
    runsThrough(solver, { 128, 160, 32, 208, 0, 208 })
  end)

  it("does not stay between a corner and a new disc that touches it", function()
    world:newRectangle(0, 0, 64, 64)
    local solver = ropes.solver(world, { -40, 30, -40, -90, 200, -90, 200, 0 })
    local disc = world:newCircle(0, -16, 16)
    assert.is_false(solver.isPinched)
    assert.equal(disc, solver:getWraps()[1].obstacle)
    assert.is_true(solver:getWinding(disc) > 0)
  end)

  it("is pinched by a new disc that exactly fills its doorway", function()
    world:newRectangle(0, 0, 64, 999)
    world:newRectangle(0, -1031, 64, 999)
    local solver = ropes.solver(world, { -40, 30, -40, -16, 200, -16, 200, 30 })
    world:newCircle(32, -16, 16)
    assert.is_true(solver.isPinched)
  end)

  it("catches a corner that was in line with it, behind its last wrap", function()
    world:newCircle(64, 104, 8)
    local triangle = world:newPolygon({ 80, 112, 112, 112, 112, 80 })
    local solver = ropes.solver(world, { -16, -16, 144, 176 })
    world:newCircle(72, 104, 8)
    ropes.walk(solver, { -44.125, -12.125, 208, 256 })
    assert.equal(triangle, solver:getWraps()[solver.wrapCount].obstacle)
  end)

  it("finds its way round a new wall to the tip of a thin one", function()
    world:newCircle(450, -20, 3)
    local tips = { 117.83899442792, 492.39216602721, 108.18971510756, 456.6179631073, 110.85652250575, 492.62928628246 }
    local wall = world:newPolyline(tips)
    local solver = ropes.solver(world, { -100, 202.54441858498, 130, 440, 130, 510, 114, 510 }, { handRadius = 2 })
    solver:moveHand(111.73816407358, 477.45354223451)
    local length = solver.tautLength
    local newcomer = world:newPolyline(
      { 90.120918007925, 463.85312734038, 93.334829815614, 448.97878311207, 100.97987993059, 427.22149643637 }, 2)
    assert.is_false(solver.isPinched)
    newcomer:destroy()
    near({ length }, solver.tautLength)
    assert.equal(wall, solver:getWraps()[1].obstacle)
  end)
end)
