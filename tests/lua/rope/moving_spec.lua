-- Obstacles that move, appear and vanish, and the awkward cases that they cause.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"
local ropes = require "tests.lua.support.ropes"

local near, pi = ropes.near, math.pi
local world

before_each(function() world = lariat.newWorld() end)

describe("a moving obstacle", function()
  for _, radius in ipairs({ 1e-3, 5 }) do
    it(("of radius %g catches the rope at any speed, and lets it go again"):format(radius), function()
      local peg = world:newCircle(0, 50, radius)
      local solver = ropes.solver(world, { -100, 0, 100, 0 })
      peg:moveTo(0, -1e5)
      local reach = ropes.distance(0, 0, 100, 1e5)
      near({ ropes.lapLength(reach, radius, 1 - math.atan(100, 1e5) / pi) }, solver.tautLength)
      peg:moveTo(0, 1e5)
      near({ 200, 0 }, solver.tautLength, solver.wrapCount)
    end)
  end

  it("that is a thin wall catches the rope edge on and face on", function()
    local solver = ropes.solver(world, { -130, 0, 130, 0 })
    local wall = world:newCapsule(-100, 50, 100, 50, 0)
    wall:moveTo(0, -40)
    near({ 300 }, solver.tautLength)
    wall:destroy()
    world:newCapsule(0, 10, 0, 50, 0):moveTo(0, -124)
    near({ 2 * 194 }, solver.tautLength)
  end)

  for _, turns in ipairs({ 1, -3, 50 }) do
    it(("winds the same in %d turns at once as by degrees"):format(turns), function()
      local function wind(steps)
        world = lariat.newWorld()
        local arm = world:newCircle(0, 50, 5, 0, 0)
        world:newCircle(0, 0, 10)
        local solver = ropes.solver(world, { -200, 30, 200, 30 })
        for step = 1, steps do arm:moveTo(0, 0, 2 * pi * turns * step / steps) end
        return solver.tautLength, solver.wrapCount, solver:getWinding(arm)
      end
      assert(wind(1) > 400 + 60 * math.abs(turns))
      near({ wind(37 * math.abs(turns)) }, wind(1))
    end)
  end

  it("takes the rope round with it as a rotating box, and gives it back", function()
    local box = world:newRectangle(-50, -10, 100, 20)
    local solver = ropes.solver(world, { -200, -30, 200, -30 })
    box:moveTo(0, 0, pi / 2)
    near({ 20 + 2 * ropes.distance(0, 0, 190, 20), 2 }, solver.tautLength, solver.wrapCount)
    box:moveTo(0, 0, 20 * pi)
    near({ 400, 0 }, solver.tautLength, solver.wrapCount)
  end)

  it("winds the rope onto a round-topped post", function()
    world:newCircle(0, 0, 16)
    world:newRectangle(-16, 0, 32, 32)
    local arm, rope = world:newCircle(110, 0, 1, 0, 0), world:newRope(100, 0)
    rope:attachAnchor(arm)
    arm:moveTo(0, 0, 2 * pi)
    local oneLap = rope.tautLength
    arm:moveTo(0, 0, 6 * pi)
    near({ oneLap + 2 * (96 + 20 * pi) }, rope.tautLength)
  end)

  it("pushes both ends ahead of it", function()
    local plough = world:newRectangle(-100, -200, 20, 400)
    local solver = ropes.solver(world, { 0, -50, 30, 50 }, { radius = 2, handRadius = 10 })
    plough:moveTo(990, 0)
    near({ 1002, -50, 1010, 50 }, solver.anchorX, solver.anchorY, solver.handX, solver.handY)
    assert.is_false(solver.isPinched)
  end)

  it("carries the ends with it as a room", function()
    local room = world:newBoundary({ 0, 0, 100, 0, 100, 100, 0, 100 })
    local solver = ropes.solver(world, { 20, 20, 80, 80 })
    room:moveTo(1050, 50)
    near({ 1000, 20, 1000, 80, 60 }, solver.anchorX, solver.anchorY, solver.handX, solver.handY, solver.tautLength)
  end)

  it("draws the hand in when it pushes into a rope at its limit", function()
    local peg = world:newCircle(100, 50, 5)
    local solver = ropes.solver(world, { 0, 0, 400, 0 }, { maxLength = 400 })
    peg:moveTo(100, -100)
    near({ 400, 0, 0 }, solver.tautLength, solver.anchorX, solver.anchorY)
    assert(solver.handX < 360 and solver.wrapCount == 1 and solver.isTaut)
  end)

  it("pulls the hand right off itself when it goes further than the rope", function()
    local peg = world:newCircle(100, 50, 5)
    local solver = ropes.solver(world, { 0, 0, 400, 0 }, { maxLength = 400 })
    peg:moveTo(100, -5000)
    near({ 400, 0 }, solver.tautLength, solver.wrapCount)
  end)
end)

describe("an anchor on an obstacle", function()
  it("is carried and turned with it, until that is destroyed", function()
    local crate = world:newRectangle(-20, -20, 40, 40)
    local rope = ropes.rope(world, { 22, 0, 300, 0 })
    assert.is_true(rope:attachAnchor(crate))
    crate:moveTo(50, 100, -pi / 2)
    near({ 50, 78 }, rope.anchorX, rope.anchorY)
    near({ 50, 78 }, table.unpack(rope:getStroke()))
    crate:destroy()
    assert.is_nil(rope.anchorAttachment)
    near({ 0, 0 }, rope:moveAnchor(0, 0))
  end)

  for _, steps in ipairs({ 1, 200 }) do
    it(("makes a windlass that takes up a circumference a turn, in %d moves"):format(steps), function()
      local drum = world:newCircle(0, 0, 18)
      local rope = ropes.rope(world, { 0, -20, 1000, -20 })
      rope:attachAnchor(drum)
      rope.maxLength = 1000
      for step = 1, steps do drum:moveTo(0, 0, -10 * pi * step / steps) end
      near({ 1000 - 200 * pi, -20, within = 1e-3 }, rope.handX, rope.handY)
      near({ 5, 1000 }, rope:getWinding(drum), rope.tautLength)
      drum:moveTo(0, 0, 0)
      near({ 1000 - 200 * pi, within = 1e-3 }, rope.tautLength)
    end)
  end

  it("makes a windlass of a box", function()
    local drum = world:newRectangle(-20, -20, 40, 40)
    local rope = ropes.rope(world, { 0, -22, 1000, -22 })
    rope:attachAnchor(drum)
    drum:moveTo(0, 0, -6 * pi)
    near({ 1000 + 3 * (160 + 4 * pi), 3 }, rope.tautLength, rope:getWinding(drum))
  end)

  it("wraps the rope round what it is carried past", function()
    local post, arm = world:newCircle(0, 0, 18), world:newCircle(110, 0, 1, 0, 0)
    local rope = ropes.rope(world, { 100, 0, 100, 10, 300, 10 })
    rope:moveHand(60, 10)
    rope:moveHand(60, 0)
    rope:attachAnchor(arm)
    arm:moveTo(0, 0, -4 * pi)
    near({ 2 - (math.acos(0.2) + math.acos(1 / 3)) / (2 * pi) }, rope:getWinding(post))
  end)
end)

describe("setShape", function()
  it("keeps the laps on a disc that grows, shrinks or shifts", function()
    local disc = world:newCircle(0, 0, 20)
    local solver = ropes.orbit(world:newSolver(100, 0), 3)
    for _, radius in ipairs({ 60, 5 }) do
      disc:setShape(0, 0, radius)
      near({ ropes.lapLength(100, radius, 3) }, solver.tautLength)
    end
    disc:setShape(-3, 0, 10)
    near({ ropes.lapLength(103, 10, 3) }, solver.tautLength)
  end)

  it("is not swept: a shape put somewhere else leaves its laps behind", function()
    local disc = world:newCircle(0, 0, 20)
    local solver = ropes.orbit(world:newSolver(100, 0), 3)
    disc:setShape(-100, 0, 10)
    near({ 0 }, solver.tautLength)
  end)

  it("keeps the laps on a box", function()
    local box = world:newRectangle(-20, -20, 40, 40)
    local solver = ropes.orbit(world:newSolver(70, 0), 2)
    box:setShape(-30, -30, 60, 60)
    near({ 100 + 7 * 60 }, solver.tautLength)
  end)
end)

describe("a destroyed obstacle", function()
  it("lets the rope fall onto what lay behind it, and keeps other laps", function()
    local outer = world:newRectangle(-10, -200, 120, 50)
    world:newRectangle(0, 0, 100, 100)
    local solver = ropes.solver(world, { -30, 40, -30, -250, 130, -250, 130, 40 })
    outer:destroy()
    near({ 200 }, solver.tautLength)
  end)

  it("hands its laps to a twin", function()
    local first, second = world:newCircle(0, 0, 20), world:newCircle(0, 0, 20)
    local solver = ropes.orbit(world:newSolver(100, 0), 3)
    local held = solver:getWraps()[1].obstacle
    held:destroy()
    assert.equal(held == first and second or first, solver:getWraps()[1].obstacle)
    near({ ropes.lapLength(100, 20, 3) }, solver.tautLength)
  end)
end)

describe("an obstacle that is created", function()
  it("on the rope sends it round by the short way", function()
    for _, top in ipairs({ -40, -460 }) do
      world = lariat.newWorld()
      local solver = ropes.solver(world, { -30, 0, 130, 0 })
      local log = ropes.listen(solver)
      world:newRectangle(0, top, 100, 500)
      near({ 200 }, solver.tautLength)
      assert.same(top == -40 and { "+0,-40", "+100,-40" } or { "+0,40", "+100,40" }, log)
    end
  end)

  it("dead centre on the rope picks a side", function()
    local solver = ropes.solver(world, { -100, 0, 100, 0 })
    world:newCircle(0, 0, 50)
    near({ ropes.lapLength(100, 50, 0.5) }, solver.tautLength)
  end)

  it("over a wrapped post takes its laps", function()
    world:newCircle(0, 0, 10)
    local solver = ropes.orbit(world:newSolver(100, 0), 3)
    world:newCircle(0, 0, 40)
    near({ ropes.lapLength(100, 40, 3) }, solver.tautLength)
  end)

  it("on an end moves that end to the nearest free point", function()
    local solver = ropes.solver(world, { 0, 0, 300, 0 }, { radius = 2, handRadius = 10 })
    world:newCircle(310, 0, 30)
    world:newRectangle(-50, -5, 100, 100)
    near({ 0, -7, 270, 0 }, solver.anchorX, solver.anchorY, solver.handX, solver.handY)
    assert.is_false(solver.isPinched)
  end)

  it("on a rope at its limit draws the hand in", function()
    local solver = ropes.solver(world, { -30, 0, 130, 0 }, { maxLength = 175 })
    world:newRectangle(0, -40, 100, 500)
    near({ 115, -20 }, solver.handX, solver.handY)
  end)

  it("across a room leaves the rope threaded through it until it goes", function()
    world:newBoundary({ -200, -50, 200, -50, 200, 50, -200, 50 })
    local solver = ropes.solver(world, { -100, 0, 100, 0 })
    local wall = world:newRectangle(-10, -60, 20, 120)
    assert.is_true(solver.isPinched)
    near({ 10, 0 }, solver:moveHand(-100, 0))
    wall:destroy()
    assert.is_false(solver.isPinched)
    near({ 110 }, solver.tautLength)
  end)
end)

describe("a crushed end", function()
  for _, steps in ipairs({ 1, 50 }) do
    it(("is squeezed out by the near side, in %d moves"):format(steps), function()
      world:newRectangle(-500, 0, 1000, 20)
      local press = world:newRectangle(-50, -150, 100, 100)
      local solver = ropes.solver(world, { 200, -5, 30, -5 }, { radius = 2, handRadius = 5 })
      for step = 1, steps do press:moveTo(0, -100 + 50 * step / steps) end
      near({ 55, -5, within = 1 }, solver.handX, solver.handY)
      assert.is_false(solver.isPinched)
    end)
  end

  it("is not squeezed through a thin floor, though that is nearer", function()
    world:newCapsule(-500, 0, 500, 0, 0)
    local press = world:newRectangle(-100, -150, 200, 100)
    local solver = ropes.solver(world, { 200, -5, 30, -5 }, { radius = 2 })
    press:moveTo(0, -50)
    near({ 102, -2, within = 0.01 }, solver.handX, solver.handY)
  end)

  it("with nowhere to go stays in its room, and is free when the press lifts", function()
    world:newBoundary({ 0, 0, 100, 0, 100, 100, 0, 100 })
    local press = world:newRectangle(-10, -200, 120, 200)
    local solver = ropes.solver(world, { 20, 50, 80, 50 }, { radius = 2 })
    press:moveTo(50, 10)
    assert.is_true(solver.isPinched)
    press:moveTo(50, -100)
    assert.is_false(solver.isPinched)
    near({ 60 }, solver.tautLength)
    near({ 50, 50 }, solver:moveHand(50, 50))
  end)
end)

describe("a rope that solids close on", function()
  for name, jaw in pairs({
    doors = function(y) return world:newRectangle(-20, y - 50, 40, 100) end,
    rollers = function(y) return world:newCircle(0, y, 50) end,
  }) do
    for _, overlap in ipairs({ 0, 10 }) do
      for _, steps in ipairs({ 1, 20 }) do
        it(("stays threaded through %s that overlap by %d, in %d moves"):format(name, overlap, steps), function()
          jaw(55)
          local upper, travel = jaw(-100), 55 + overlap
          local rope = ropes.rope(world, { -200, 0, 200, 0 }, { deployed = 450 })
          for step = 1, steps do
            upper:moveTo(0, -100 + travel * step / steps)
            world:update(1 / 60)
          end
          assert.is_true(rope.isPinched)
          physics.run(world, 0.2)
          near({ ropes.polylineLength(rope:getNodes()), within = 0.5 }, ropes.polylineLength(ropes.drawn(rope)))
          ropes.walk(rope, { 200, 150, 200, -150, 200, 0 })
          for step = steps - 1, 0, -1 do
            upper:moveTo(0, -100 + travel * step / steps)
            world:update(1 / 60)
          end
          assert.is_false(rope.isPinched)
          near({ 400, 0 }, rope.tautLength, rope.wrapCount)
          assert(rope.deployed >= 450)
        end)
      end
    end
  end

  it("keeps its laps while a block presses on the coil", function()
    world:newCircle(0, 0, 20)
    local solver = ropes.orbit(world:newSolver(150, 0, { radius = 2 }), 3)
    local block = world:newRectangle(-100, -30, 50, 60)
    block:moveTo(-40, 0)
    assert.is_true(solver.isPinched)
    block:moveTo(-75, 0)
    assert.is_false(solver.isPinched)
    near({ ropes.lapLength(150, 22, 3) }, solver.tautLength)
  end)

  it("of no thickness is still threaded when flush doors part", function()
    local upper, lower = world:newRectangle(-20, -150, 40, 100), world:newRectangle(-20, 0, 40, 100)
    local solver = ropes.solver(world, { -200, -10, 200, -10 })
    upper:moveTo(0, -50)
    ropes.walk(solver, { 200, 150, 200, -150, 200, -10 })
    upper:moveTo(0, -100)
    lower:moveTo(0, 100)
    near({ 400, 0 }, solver.tautLength, solver.wrapCount)
  end)
end)
