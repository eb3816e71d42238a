-- Ropes that solids close on: under doors, between rollers and beneath crates.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"
local ropes = require "tests.lua.support.ropes"

local near, pi = ropes.near, math.pi
local world

before_each(function() world = lariat.newWorld() end)

describe("a rope that solids close on", function()
  for _, radius in ipairs({ 0, 2 }) do
    it("follows a hand that is squeezed out behind a block, with radius " .. radius, function()
      local block = world:newRectangle(0, 60, 20, 20)
      world:newRectangle(40, 60, 20, 20)
      world:newRectangle(20, 40, 20, 20)
      local solver = ropes.solver(world, { 30, 130, 30, 30 }, { radius = radius })
      block:moveTo(30, 70)
      assert.is_false(solver.isPinched)
      near({ ropes.distance(30, 130, 200, 200) }, ropes.walk(solver, { 50, 130, 200, 200 }).tautLength)
    end)
  end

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

describe("a rope under many pistons", function()
  local function newPiston(x, kind)
    local anvil = math.random(3)
    if anvil == 1 then world:newRectangle(x - 20, 10, 40, 40) end
    if anvil == 2 then world:newCircle(x + math.random(0, 1) * math.random(), 30, 20) end
    if anvil == 3 then world:newPolygon({ x, 10, x + 20, 50, x - 20, 50 }) end
    if kind == 1 then return world:newRectangle(x - 10, -60, 20, 40) end
    return kind == 2 and world:newCircle(x, -40, 20) or world:newPolygon({ x - 15, -60, x + 15, -60, x, -20 })
  end

  it("is pinched exactly while one is down, in any order, and comes out straight", function()
    for seed = 1, 12 do
      math.randomseed(seed)
      world = lariat.newWorld()
      local count, pistons, isDown = math.random(5, 24), {}, {}
      local solver = ropes.solver(world, { 0, 0, 60 * count + 60, 0 }, { radius = seed % 3 })
      for i = 1, count do
        pistons[i] = newPiston(60 * i, math.random(3))
      end
      local function set(i, down)
        pistons[i]:moveTo(60 * i, down and math.random(-8, 5) or -40)
        isDown[i] = down or nil
        assert.equal(next(isDown) ~= nil, solver.isPinched, "seed " .. seed)
      end
      for _ = 1, 3 * count do
        set(math.random(count), math.random() < 0.8)
        solver:moveHand(solver.handX, math.random(-80, 80))
      end
      solver:moveHand(solver.handX, 0)
      for i = 1, count do set(i, false) end
      near({ 60 * count + 60, 0 }, solver.tautLength, solver.wrapCount)
    end
  end)
end)

describe("a rope in a doorway", function()
  local OPEN = pi / 2

  local function newDoor(length)
    world:newRectangle(200, 0, 20, 100) -- its free end is a way round, which the rope must not take
    world:newRectangle(200, 180, 20, 200)
    return world:newRectangle(205, 100, 10, length, 210, 100)
  end

  local function swing(door, angle, steps)
    local start = door.angle
    for step = 1, steps do
      door:moveTo(210, 100, start + (angle - start) * step / steps)
      world:update(1 / 60)
    end
  end

  for _, length in ipairs({ 79, 80, 84 }) do
    for _, side in ipairs({ -1, 1 }) do
      for _, steps in ipairs({ 1, 30 }) do
        it(("stays there while a door %d long shuts from side %d in %d moves"):format(length, side, steps), function()
          local door = newDoor(length)
          swing(door, side * OPEN, 1)
          local rope = ropes.rope(world, { 100, 140, 400, 140 })
          for _, reopened in ipairs({ side * OPEN, -side * OPEN }) do
            swing(door, 0, steps)
            assert.is_true(rope.isPinched and rope.tautLength < 320)
            swing(door, reopened, steps)
            assert.is_false(rope.isPinched)
            near({ 300, 0 }, rope.tautLength, rope.wrapCount)
          end
        end)
      end
    end
  end

  it("stays there while a door is created on it, until that is destroyed", function()
    world:newRectangle(200, -300, 20, 400)
    world:newRectangle(200, 180, 20, 400)
    local rope = ropes.rope(world, { 100, 140, 400, 140 })
    local door = world:newRectangle(200, 100, 20, 80)
    world:newCircle(120, 150, 5):destroy()
    assert.is_true(rope.isPinched)
    near({ 300 }, rope.tautLength)
    ropes.walk(rope, { 400, 0, 300, 300, 400, 140 })
    door:destroy()
    assert.is_false(rope.isPinched)
    near({ 300, 0 }, rope.tautLength, rope.wrapCount)
  end)

  it("stays under a shut door when other solids come, move and go", function()
    local door = newDoor(84)
    swing(door, OPEN, 1)
    local rope = ropes.rope(world, { 100, 140, 400, 140 })
    swing(door, 0, 5)
    local length, ball = rope.tautLength, world:newCircle(120, 175, 5)
    ball:moveTo(125, 175)
    ball:destroy()
    assert.is_true(rope.isPinched)
    near({ length }, rope.tautLength)
    door:destroy()
    assert.is_false(rope.isPinched)
    near({ 300, 0 }, rope.tautLength, rope.wrapCount)
  end)
end)

describe("untangle", function()
  local ROUND_THE_WALL = 2 * ropes.distance(100, 0, 200, 400) + 20

  ---A doorway whose wall ends 400 px below it, and further off above.
  local function newDoorway()
    world:newRectangle(200, -900, 20, 860)
    world:newRectangle(200, 40, 20, 360)
  end

  local function newDoor() return world:newRectangle(200, -40, 20, 80) end

  ---Takes the hand into a room from below, round a post at (x, 0) and out again. Then shuts the room.
  local function shutIn(solver, x)
    world:newCircle(x, 0, 10)
    world:newPolyline({ x - 50, 50, x - 50, -50, x + 50, -50, x + 50, 50 })
    ropes.walk(solver, { x - 100, 100, x - 20, 100, x - 20, -20, x + 20, -20, x + 20, 100, x + 100, 100 })
    local length = solver.tautLength
    world:newPolyline({ x - 50, 50, x + 50, 50 })
    assert.is_true(solver.isPinched)
    near({ length }, solver.tautLength)
  end

  it("takes a rope under a new door round the wall, with its laps and its events", function()
    newDoorway()
    local post = world:newCircle(0, 0, 10)
    local solver = ropes.walk(ropes.orbit(world:newSolver(100, 0), 2), { 100, 0, 320, 0 })
    local laps, caught = solver:getWinding(post), 0
    newDoor()
    assert.is_true(solver.isPinched)
    function solver.onWrap() caught = caught + 1 end
    assert.is_true(solver:untangle())
    assert.is_false(solver.isPinched)
    assert.near(laps, solver:getWinding(post), 0.25)
    assert.equal(2, caught)
  end)

  it("does the same under a door that has slid shut", function()
    newDoorway()
    local solver = ropes.solver(world, { 100, 0, 320, 0 })
    world:newRectangle(200, -140, 20, 100):moveTo(210, 2)
    assert.is_true(solver.isPinched and solver:untangle())
    near({ ROUND_THE_WALL, 2 }, solver.tautLength, solver.wrapCount)
  end)

  it("hauls a body in to the rope's limit, and gives it no speed", function()
    newDoorway()
    local body, rope = world:newBody(320, 0, { radius = 5 }), world:newRope(100, 0, { maxLength = 700 })
    rope:attachHand(body)
    newDoor()
    assert.is_true(rope:untangle())
    world:update(1 / 60)
    near({ 700, 0, 0 }, rope.tautLength, body.vx, body.vy)
  end)

  it("frees the pinched part of a gripped rope, and leaves the grip", function()
    newDoorway()
    local rope = ropes.rope(world, { 0, 0, 320, 0 }, { maxLength = 2000 })
    local body = world:newBody(100, 0, { radius = 5 })
    rope:newGrip(body, { distance = 100 })
    newDoor()
    assert.is_true(rope.isPinched and rope:untangle())
    near({ 100, 0 }, body.x, body.y)
    assert.near(100 + ROUND_THE_WALL, rope.tautLength, 10)
  end)

  for _, friction in ipairs({ 0, math.huge }) do
    it("draws in a free hand after a body that grips beyond the door, with friction " .. friction, function()
      newDoorway()
      local rope = ropes.rope(world, { 0, 0, 400, 0 }, { maxLength = 500 })
      local grip = rope:newGrip(world:newBody(300, 0), { friction = friction })
      newDoor()
      assert.is_true(rope:untangle())
      near({ 500, 500 }, rope.tautLength, rope.maxLength)
      assert.equal(friction, grip.friction)
    end)
  end

  it("keeps the laps on one post when another is walled in", function()
    local post = world:newCircle(0, 0, 10)
    local solver = ropes.walk(ropes.orbit(world:newSolver(100, 0), 3), { 900, 100 })
    local laps = solver:getWinding(post)
    shutIn(solver, 1000)
    assert.is_true(laps > 2.5 and solver:untangle())
    assert.near(laps, solver:getWinding(post), 0.1)
  end)

  it("is the only way round two doors, however far apart they are", function()
    for _, x in ipairs({ 0, 10000 }) do
      world:newRectangle(x, -1000, 20, 960)
      world:newRectangle(x, 40, 20, 960)
    end
    local solver = ropes.solver(world, { -50, 0, 10100, 0 })
    world:newRectangle(0, -40, 20, 80)
    world:newRectangle(10000, -40, 20, 80)
    near({ 10150 }, solver.tautLength)
    assert.is_true(solver.isPinched and solver:untangle())
  end)

  it("lets go of a post that has been walled in", function()
    local solver = world:newSolver(-100, 100)
    shutIn(solver, 0)
    assert.is_true(solver:untangle())
    near({ 200, 0 }, solver.tautLength, solver.wrapCount)
  end)

  it("changes nothing if there is no way, or no pinch", function()
    newDoorway()
    local rope = ropes.rope(world, { 100, 0, 320, 0 }, { deployed = 400 })
    world:newBoundary({ 0, -500, 400, -500, 400, 300, 0, 300 })
    world:update(1 / 60)
    local checksum = world:checksum()
    assert.is_true(rope:untangle())
    assert.equal(checksum, world:checksum())
    newDoor()
    checksum = world:checksum()
    assert.is_false(rope:untangle())
    assert.equal(checksum, world:checksum())
  end)
end)

describe("a rope that is walked about under shut doors", function()
  local function between(low, high) return low + (high - low) * math.random() end

  ---Each builds doors for the gap from y = 100 to 180, and returns the function that shuts them by a share.
  local doorways = {
    ["a gate"] = function(half, overlap)
      local gate = world:newRectangle(250 - half, 0, 2 * half, 100)
      return function(share) gate:moveTo(250, 50 + (80 + overlap) * share) end
    end,
    ["a hinged door"] = function(half, overlap)
      local door = world:newRectangle(250 - half, 100, 2 * half, 80 + overlap, 250, 100)
      return function(share) door:moveTo(250, 100, pi / 2 * (1 - share)) end
    end,
    ["sliding doors"] = function(half, overlap)
      local upper = world:newRectangle(250 - half, 0, 2 * half, 100)
      local lower = world:newRectangle(250 - half, 180, 2 * half, 100)
      return function(share)
        upper:moveTo(250, 50 + (40 + overlap) * share)
        lower:moveTo(250, 230 - (40 + overlap) * share)
      end
    end,
    ["double doors"] = function(half, overlap)
      local upper = world:newRectangle(250 - half, 100, 2 * half, 40 + overlap, 250, 100)
      local lower = world:newRectangle(250 - half, 140 - overlap, 2 * half, 40 + overlap, 250, 180)
      return function(share)
        upper:moveTo(250, 100, pi / 2 * (1 - share))
        lower:moveTo(250, 180, -pi / 2 * (1 - share))
      end
    end,
  }

  local function newDoorway(seed, build)
    math.randomseed(seed)
    world = lariat.newWorld()
    for row = -10, 24 do
      if row < 5 or row > 8 then world:newRectangle(240, 20 * row, 20, 20) end
    end
    local shut = build(5 * math.random(2), 3 * math.random(0, 1))
    shut(0)
    return shut, ropes.rope(world, { 140, between(125, 155), 360, between(125, 155) }, { radius = seed % 3 })
  end

  ---The rope's length after a seeded walk, during which the doors shut this far and open again.
  local function lengthAfter(seed, build, furthest)
    local shut, rope = newDoorway(seed, build)
    local steps = math.random(12)
    for step = -steps, steps do
      shut(furthest * (1 - math.abs(step) / steps))
      for _ = 1, step == 0 and 4 or seed % 2 do
        rope:moveAnchor(between(0, 140), between(-100, 400))
        rope:moveHand(between(360, 500), between(-100, 400))
        world:update(1 / 60)
      end
    end
    assert.is_false(rope.isPinched)
    return rope.tautLength
  end

  for name, build in pairs(doorways) do
    it("comes out as if they had stayed open: " .. name, function()
      for seed = 1, 24 do
        near({ lengthAfter(seed, build, 0) }, lengthAfter(seed, build, 1))
      end
    end)

    it("comes out straight after its hand has pressed against them: " .. name, function()
      for seed = 1, 40 do
        local shut, rope = newDoorway(seed, build)
        shut(1)
        for _ = 1, 8 do
          rope:moveHand(between(230, 300), between(90, 190))
        end
        rope:moveHand(400, rope.handY)
        for step = 9, 0, -1 do
          shut(step / 10)
        end
        rope:moveHand(400, 140)
        assert.are.same({ false, 0 }, { rope.isPinched, rope.wrapCount }, "seed " .. seed)
      end
    end)
  end
end)

describe("a rope under a crate", function()
  it("is free at once when its hand is squeezed out on the anchor's side", function()
    world:newRectangle(0, 125, 270, 50)
    local crate = world:newRectangle(130, 15, 100, 50)
    local rope = ropes.rope(world, { 25, 60, 160, 113 }, { handRadius = 12 })
    crate:moveTo(180, 100)
    assert.same({ false, 0 }, { rope.isPinched, rope.wrapCount })
    near({ 118, 113 }, rope.handX, rope.handY)
  end)

  for _, slide in ipairs({ -100, 40, 100 }) do
    it(("is still under it after a slide of %d along the floor"):format(slide), function()
      for i = 0, 15 do
        world:newRectangle(32 * i, 192, 32, 32)
      end
      local crate = world:newRectangle(220, 100, 40, 40)
      local rope = ropes.rope(world, { 20, 170, 490, 170 })
      for step = 0, 20 do
        crate:moveTo(240 + slide * step / 20, 172)
        assert.is_true(rope.isPinched)
      end
      crate:moveTo(240 + slide, 50)
      assert.is_false(rope.isPinched)
      near({ 470, 0 }, rope.tautLength, rope.wrapCount)
    end)
  end
end)
