-- Solid bodies against closed forms, at three frame rates.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"

local g, run, within, speed = physics.gravity, physics.run, physics.within, physics.speed

local function solid(world, x, y, options)
  options = options or {}
  options.isSolid = true
  return world:newBody(x, y, options)
end

---A rope from (-half, 0) to (half, 0), whose ends are held.
local function tightrope(world, half, length, options)
  local rope = world:newRope(-half, 0, options)
  rope:moveHand(half, 0)
  rope.maxLength = length
  return rope
end

---The length of a rope from (-half, 0) to (half, 0) that passes under a disc at (0, y), and the slope of its legs.
local function under(half, y, reach)
  local away = physics.length(half, y)
  local slope = math.atan(y, half) + math.asin(reach / away)
  return 2 * math.sqrt(away ^ 2 - reach ^ 2) + 2 * reach * slope, slope
end

local function assertApart(bodies)
  for i, body in ipairs(bodies) do
    for k = 1, i - 1 do
      local other = bodies[k]
      assert(physics.length(body.x - other.x, body.y - other.y) > body.radius + other.radius - 1e-6, "two overlap")
    end
  end
end

physics.atEachRate("a solid body", function(rate)
  it("sags a tightrope as far as its length allows, with the tension of the two legs", function()
    local world = physics.newWorld()
    local length, slope = under(200, 40, 12)
    local rope, body = tightrope(world, 200, length), solid(world, 30, -60, { radius = 10, mass = 3, damping = 4 })
    run(world, 12, nil, rate)
    within(1e-3, 40, body.y)
    within(1e-3, 3 * g / (2 * math.sin(slope)), rope.tension)
    assert.are.equal(body, rope:getWraps()[1].obstacle)
    local other, _, normalY = body:getContact()
    assert.are.equal(rope, other)
    within(1e-3, -1, normalY)
  end)

  it("walks across a tightrope without leaving it, and jumps from it", function()
    local world = physics.newWorld()
    local rope, body = tightrope(world, 200, 408), solid(world, -150, -14, { radius = 10 })
    run(world, 0.5, function()
      body.vx = 0
    end, rate)
    run(world, 3, function()
      assert.are.equal(rope, (body:getContact()))
      body.vx = math.min(body.vx + g / rate, 100)
    end, rate)
    assert(body.x > 100)
    local start, top = body.y, body.y
    body.vx, body.vy = 0, -400
    run(world, 0.6, function()
      top = math.min(top, body.y)
    end, rate)
    within(0.01, 400 ^ 2 / (2 * g), start - top)
  end)

  it("is a movable pulley", function()
    -- The rope runs from the ceiling under the block, up over a fixed wheel and down to a weight.
    local world = physics.newWorld()
    world:newCircle(60, 0, 18)
    local block, weight = solid(world, 20, 400, { radius = 18, mass = 3 }), world:newBody(80, 200, { mass = 2 })
    local rope = world:newRope(0, 0)
    for _, point in ipairs({ { -10, 450 }, { 45, 450 }, { 30, 0 }, { 30, -40 }, { 90, -40 }, { 90, 10 } }) do
      rope:moveHand(point[1], point[2])
    end
    assert(rope:attachHand(weight))
    rope.maxLength = rope.tautLength
    run(world, 0.5, nil, rate)
    local fall = g * (4 * 2 - 2 * 3) / (4 * 2 + 3)
    within(1e-4, fall * 0.5, weight.vy)
    within(1e-4, -fall * 0.25, block.vy)
    within(1e-4, 2 * (g - fall), rope.tension)
  end)

  it("leaves a slingshot with the energy of its stretch", function()
    local world = lariat.newWorld()
    local band = tightrope(world, 60, 120, { stiffness = 200 })
    local stone = solid(world, 0, -20, { radius = 8, mass = 2 })
    stone:moveTo(0, 90)
    assert.are.equal(90, stone.y)
    local stretch = band.tautLength - 120
    run(world, 1, nil, rate)
    within(0.002, -stretch * math.sqrt(200 / 2), stone.vy)
    assert.are.equal(0, band.wrapCount)
  end)

  it("is stopped by a held rope at any speed", function()
    for _, start in ipairs({ 3000, 1e5 }) do
      for _, length in ipairs({ 200, 230 }) do
        local world = lariat.newWorld()
        local rope, runner = tightrope(world, 100, length), solid(world, 0, -300, { radius = 10, vy = start })
        run(world, 1, function()
          assert(rope.tautLength <= length + 1e-6 and runner.y < 60)
        end, rate)
        assert(speed(runner) < 1e-3 * start)
      end
    end
  end)

  it("shares its momentum in a collision, and bounces by the higher restitution", function()
    for _, restitution in ipairs({ 0, 0.5, 1 }) do
      local world, hits = lariat.newWorld(), {}
      local a = solid(world, -100, 0, { mass = 3, vx = 5000, restitution = restitution })
      local b = world:newBody(0, 0, { mass = 2, vx = -100 })
      function b.onHit(...)
        hits[#hits + 1] = { ... }
      end
      run(world, 0.2, nil, rate)
      within(1e-9, 3 * 5000 - 2 * 100, 3 * a.vx + 2 * b.vx)
      assert.is_near(restitution * 5100, b.vx - a.vx, 0.01)
      assert.are.equal(1, #hits)
      assert.are.same({ b, a, 1, 0 }, { table.unpack(hits[1], 1, 4) })
      within(1e-6, 5100, hits[1][5])
    end
  end)

  it("comes to rest in a heap of ten", function()
    local world, bodies = physics.newWorld(), {}
    world:newBoundary({ 0, -900, 70, -900, 70, 0, 0, 0 })
    for i = 1, 10 do
      bodies[i] = solid(world, 12 + i * 17 % 45, -30 * i, { radius = 8 + i % 4, mass = 1 + i % 3 * 4, friction = 0.3 })
    end
    run(world, 5, function()
      assertApart(bodies)
    end, rate)
    for _, body in ipairs(bodies) do
      assert.are.equal(0, speed(body))
    end
  end)

  it("is drawn against two others by a lasso, and none escapes", function()
    local world, herd = lariat.newWorld(), {}
    for i, place in ipairs({ { -80, 0 }, { 70, -30 }, { 0, 90 } }) do
      herd[i] = solid(world, place[1], place[2], { radius = 12 + 2 * i, mass = i, damping = 1 })
    end
    local knot = world:newBody(0, -120, { radius = 3, damping = 1 })
    local rope = world:newRope(0, -120, { reelSpeed = -150, reelForce = 5000 })
    rope:attachAnchor(knot)
    for _, point in ipairs({ { 150, -120 }, { 150, 150 }, { -150, 150 }, { -150, -120 } }) do
      rope:moveHand(point[1], point[2])
    end
    assert(rope:attachHand(knot))
    rope.maxLength = rope.tautLength
    run(world, 6, function()
      assertApart(herd)
      assert(not rope.isPinched and rope.tautLength <= rope.maxLength + 1e-6)
    end, rate)
    for i, body in ipairs(herd) do
      local other = herd[i % 3 + 1]
      assert(rope:getWinding(body) > 0.05)
      assert.is_near(body.radius + other.radius, physics.length(body.x - other.x, body.y - other.y), 7)
    end
  end)
end)

describe("a solid body", function()
  it("is in the way of a body that an overlong rope takes up", function()
    local world = lariat.newWorld()
    local wall, body = world:newRectangle(150, -100, 10, 200), world:newBody(200, 0)
    physics.tie(body, { x = 0, y = 0 }, { ignores = { wall } }).maxLength = 20
    world:newBody(100, 13, { isSolid = true, radius = 10, mass = math.huge })
    wall:destroy()
    physics.run(world, 2, function()
      assert.is_true(physics.length(body.x - 100, body.y - 13) > 18 - 1e-6)
    end, 10)
    assert.is_near(20, physics.length(body.x, body.y), 1e-6)
  end)

  it("appears in wraps, wrap events, rays and queries as an obstacle would, until it is destroyed", function()
    local world, events = lariat.newWorld(), {}
    local body, solver = solid(world, 100, 0, { radius = 10 }), world:newSolver(0, 0)
    function solver.onWrap(_, other)
      events[#events + 1] = other
    end
    solver:moveHand(200, -100)
    solver:moveHand(200, 100)
    assert.are.same({ body }, events)
    assert(solver:getWinding(body) > 0)
    assert.are.same({ body, 90, 0, -1, 0 }, { world:rayCast(0, 0, 300, 0) })
    assert.are.same({ body }, world:queryCircle(100, 5, 1))
    body:destroy()
    assert.are.equal(0, solver.wrapCount)
    assert.is_nil(world:rayCast(0, 0, 300, 0))
  end)

  it("is not wrapped by a rope that is tied to it, and keeps its course when that lets go", function()
    local world = physics.newWorld()
    local body = solid(world, -200, 0, { radius = 15 })
    local rope = physics.tie(body, { x = 0, y = 0 })
    run(world, 0.5)
    assert.are.same({ body.x, body.y, 0 }, { rope.handX, rope.handY, rope.wrapCount })
    local vx, vy = body.vx, body.vy
    rope:attachHand(nil)
    run(world, 0.5)
    assert.is_near(vx, body.vx, 1e-9)
    assert.is_near(vy + g / 2, body.vy, 1e-9)
  end)

  it("falls from a zip line that it lets go of, and meets the line again once they have parted", function()
    local world = physics.newWorld()
    local rope, body = tightrope(world, 200, 420), solid(world, 0, 20)
    local grip = assert(rope:newGrip(body, { friction = 0 }))
    run(world, 1)
    grip:destroy()
    run(world, 0.5)
    assert(body.y > 150)
    body:reset(0, -50)
    run(world, 1)
    assert.are.equal(rope, (body:getContact()))
  end)

  it("passes through what it ignores", function()
    local world = physics.newWorld()
    local rope, body = tightrope(world, 200, 420), solid(world, 0, -20)
    solid(world, 0, 150, { mass = math.huge, layer = "ghost" })
    body:ignore("ghost")
    run(world, 3)
    assert.are.equal(rope, (body:getContact()))
    body:ignore(rope)
    run(world, 1)
    within(1e-6, g, body.vy)
  end)

  it("is pushed by a walker, and swept up by a rope whose ends are carried along", function()
    local world = lariat.newWorld()
    local walker, crate = world:newBody(-50, 0), solid(world, 0, 0, { radius = 12, damping = 5 })
    walker:moveTo(100, 0)
    assert.is_near(120, crate.x, 1e-6)
    local rope = world:newRope(200, -50, { maxLength = 130 })
    rope:moveHand(200, 50)
    walker:destroy()
    for frame = 1, 100 do
      rope:moveAnchor(200 - 3 * frame, -50)
      rope:moveHand(200 - 3 * frame, 50)
      world:update(1 / 60)
    end
    assert.is_near(-100, rope.handX, 1e-6)
    assert(crate.x < -60 and rope.wrapCount == 1)
    within(0.02, -180, crate.vx)
  end)
end)
