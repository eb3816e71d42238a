-- Bodies among obstacles, and what attaches ropes to them.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"

local g, run, tie, within = physics.gravity, physics.run, physics.tie, physics.within
local origin = { x = 0, y = 0 }

local function isAt(x, y, body, tolerance)
  local away = physics.length(body.x - x, body.y - y)
  assert(away <= (tolerance or 1e-6), ("expected %g, %g, got %g, %g"):format(x, y, body.x, body.y))
end

---A world with a floor whose top is y = 0, and a body that rests on it at x = 0.
local function onFloor(options)
  local world = physics.newWorld()
  local floor = world:newRectangle(-1000, 0, 2000, 20, 0, 0)
  return world, world:newBody(0, -8, options), floor
end

describe("a free body", function()
  it("flies on a parabola at any dt", function()
    local world = physics.newWorld()
    local body = world:newBody(0, 0, { vx = 30, vy = -400 })
    for _, dt in ipairs({ 0.25, 1e-9, 0.013, 0.237, 0, 0.25, 0.25 - 1e-9 }) do
      world:update(dt)
    end
    isAt(30, g / 2 - 400, body)
  end)

  it("takes an impulse at once, and a force for one update", function()
    local world = lariat.newWorld()
    local body = world:newBody(0, 0, { mass = 4 })
    body:applyLinearImpulse(8, 0)
    assert.are.equal(2, body.vx)
    body:applyForce(0, 100)
    body:applyForce(0, 60)
    world:update(0)
    world:update(0.1)
    world:update(0.1)
    assert.is_near(4, body.vy, 1e-12)
  end)

  it("slows down by its damping, toward its terminal speed", function()
    local world = physics.newWorld()
    local body = world:newBody(0, 0, { vx = 100, damping = 3 })
    run(world, 1)
    within(1e-9, 100 * math.exp(-3), body.vx)
    within(1e-9, g / 3 * (1 - math.exp(-3)), body.vy)
  end)

  it("with no limit to its mass stays where it is", function()
    local world = physics.newWorld()
    local hook = world:newBody(0, 0, { mass = math.huge })
    local rope = tie(world:newBody(0, 50), hook)
    hook:applyLinearImpulse(1e9, 0)
    run(world, 1)
    isAt(0, 0, hook, 0)
    within(1e-6, g, rope.tension)
  end)

  it("refuses bad values", function()
    local world, body = onFloor()
    fixtures.raises("mass must be above 0", world.newBody, world, 0, 0, { mass = 0 })
    fixtures.raises("restitution must be from 0 to 1", world.newBody, world, 0, 0, { restitution = 2 })
    fixtures.raises("finite", body.applyForce, body, math.huge, 0)
    fixtures.raises("use moveTo or reset", function()
      body.x = 1
    end)
    assert.are.same({ body }, world:getBodies())
  end)
end)

describe("a body on obstacles", function()
  for _, radius in ipairs({ 0, 8 }) do
    for _, angle in ipairs({ 0, 0.3 }) do
      it(("of radius %d slides over the seams of tiles that slope by %g"):format(radius, angle), function()
        local world, cos, sin = physics.newWorld(), math.cos(angle), math.sin(angle)
        for i = -1, 200 do
          world:newRectangle(16 * i, 0, 16, 16, 0, 0):moveTo(0, 0, angle)
        end
        local body = world:newBody(radius * sin, -radius * cos, { radius = radius, vx = 120 * cos, vy = 120 * sin })
        run(world, 3, function(time)
          local along = 120 * time + g * sin * time ^ 2 / 2
          isAt(along * cos + radius * sin, along * sin - radius * cos, body, 1e-4)
          assert.is_near(-cos, select(3, body:getContact()), 1e-6)
        end)
      end)
    end
  end

  it("never passes a thin wall", function()
    local world = lariat.newWorld()
    world:newCapsule(100, -1e6, 100, 1e6, 0)
    local body = world:newBody(0, 0, { radius = 0.5, vx = 1e8, vy = 60 })
    run(world, 1)
    isAt(99.5, 60, body)
  end)

  it("stops by Coulomb's friction", function()
    local world, body = onFloor({ vx = 300, friction = 0.5 })
    run(world, 2)
    isAt(300 ^ 2 / g, -8, body, 0.02)
    assert.is_near(0, body.vx, 1e-9)
  end)

  it("holds on a slope up to the angle of friction", function()
    for friction, acceleration in pairs({ [0.76] = 0, [0.5] = g * (0.6 - 0.5 * 0.8) }) do
      local world, body = onFloor({ friction = friction })
      world.gravityX, world.gravityY = 0.6 * g, 0.8 * g
      run(world, 1)
      isAt(acceleration / 2, -8, body)
    end
  end)

  it("bounces to the square of its restitution, and comes to rest", function()
    for _, restitution in ipairs({ 0.5, 0.9, 1 }) do
      local world, body = onFloor({ restitution = restitution })
      body:reset(0, -208)
      run(world, 0.7)
      within(1e-9, restitution ^ 2 * 200, body.vy ^ 2 / (2 * g) - 8 - body.y)
      run(world, 20)
      assert.is_near(restitution == 1 and 200 or 0, body.vy ^ 2 / (2 * g) - 8 - body.y, 1e-6)
    end
  end)

  it("bounces on time", function()
    local world = lariat.newWorld()
    world:newRectangle(108, -1000, 20, 2000)
    local body = world:newBody(0, 0, { vx = 1030, vy = 100, restitution = 1 })
    run(world, 1)
    isAt(200 - 1030, 100, body, 0.02)
  end)

  it("rests in a narrow wedge", function()
    local world = physics.newWorld()
    world:newCapsule(0, 0, -10, -100, 0)
    world:newCapsule(0, 0, 10, -100, 0)
    local body = world:newBody(1, -200, { restitution = 0.5, friction = 0.05 })
    run(world, 5)
    isAt(0, -8 * math.sqrt(101), body)
    assert(physics.speed(body) < 1e-6)
  end)

  it("tells which surface is furthest in a direction", function()
    local world, body, floor = onFloor()
    local wall = world:newRectangle(8, -100, 10, 100)
    assert.is_nil(body:getContact())
    world:update(1 / 60)
    assert.are.same({ floor, 0, -1 }, { body:getContact() })
    assert.are.same({ wall, -1, 0 }, { body:getContact(1, 0) })
    body.vx, body.vy = -100, -300
    world:update(1 / 60)
    assert.is_nil(body:getContact())
  end)

  it("slides along a wall when it is moved, and keeps its velocity", function()
    local _, body = onFloor({ vx = 5 })
    local x, y = body:moveTo(30, 40)
    isAt(30, -8, { x = x, y = y })
    assert.are.same({ x, y, 5 }, { body.x, body.y, body.vx })
  end)
end)

describe("a moving obstacle", function()
  for _, velocity in ipairs({ { 90, 0 }, { 0, -120 }, { 0, 120 }, { -70, 70 }, { 70, -70 } }) do
    local vx, vy = velocity[1], velocity[2]
    it(("carries a rider at %d, %d"):format(vx, vy), function()
      local world, body, floor = onFloor({ friction = 1, restitution = 0.3, vx = vx, vy = vy })
      for frame = 1, 120 do
        local dt = ({ 1 / 30, 1 / 144, 1e-9 })[frame % 7] or 1 / 60
        floor:moveTo(floor.x + vx * dt, floor.y + vy * dt)
        world:update(dt)
        isAt(floor.x, floor.y - 8, body, 1e-5)
        assert(physics.length(body.vx - vx, body.vy - vy) < 1e-4 and body:getContact() == floor)
      end
    end)
  end

  it("slides from under a body that has no friction", function()
    local world, body, floor = onFloor()
    for frame = 1, 60 do
      floor:moveTo(frame, math.sin(frame / 10))
      world:update(1 / 60)
    end
    isAt(0, floor.y - 8, body)
  end)

  it("keeps its rider while it circles and rocks", function()
    local world, body, floor = onFloor({ friction = 1 })
    body:reset(100, -8)
    for frame = 1, 600 do
      local sway = 1 - math.cos(frame / 40)
      floor:moveTo(60 * sway, -50 * (1 - math.cos(frame / 30)), 0.2 * sway)
      world:update(1 / 60)
      local cos, sin = math.cos(floor.angle), math.sin(floor.angle)
      isAt(floor.x + 100 * cos + 8 * sin, floor.y + 100 * sin - 8 * cos, body, 1e-3)
      assert.are.equal(floor, (body:getContact()))
    end
  end)

  it("bats a body away at its own speed and the bounce's", function()
    for _, restitution in ipairs({ 0, 0.5, 1 }) do
      local world = lariat.newWorld()
      local bat, ball = world:newRectangle(-10, -50, 20, 100), world:newBody(50, 0, { restitution = restitution })
      for frame = 1, 30 do
        bat:moveTo(5 * frame, 0)
        world:update(1 / 60)
      end
      within(1e-6, 300 * (1 + restitution), ball.vx)
    end
  end)

  it("leaves a body that it crushes or buries outside it, at rest, with its rope", function()
    local world, body = onFloor()
    local rope = tie(body, { x = -100, y = -8 }, { maxLength = 300 })
    local press = world:newRectangle(-20, -100, 40, 50)
    press:moveTo(0, -25)
    run(world, 1)
    assert.is_near(28, math.abs(body.x), 1e-6)
    world:newCircle(body.x, -4, 12)
    assert(physics.speed(body) < 1e-6 and rope.handX == body.x and rope.handY == body.y and not rope.isPinched)
  end)

  it("gives no speed to a body that came after its move", function()
    local world, _, floor = onFloor()
    floor:moveTo(0, -500)
    local body = world:newBody(0, -508, { friction = 1 })
    run(world, 1)
    isAt(0, -508, body)
  end)

  it("pushes a hanging body along its arc", function()
    local world, bob, rope = physics.pendulum(200, 0)
    local piston = world:newRectangle(-28, 185, 20, 70)
    for frame = 1, 30 do
      piston:moveTo(2 * frame - 18, 220)
      isAt(2 * frame, math.sqrt(200 ^ 2 - (2 * frame) ^ 2), bob)
      world:update(1 / 60)
    end
    assert(rope.isTaut)
    within(1e-3, 120, bob.vx)
  end)

  it("lifts a body by pushing into its rope", function()
    local world, bob, rope = physics.pendulum(200, 0)
    local ram = world:newCircle(-20, 50, 10)
    ram:moveTo(60, 50)
    assert(rope.wrapCount == 1 and rope.tautLength == 200 and bob.y < 195 and rope.handY == bob.y)
  end)
end)

describe("attaching", function()
  it("goes round a corner that is barely in the way, and raises maxLength", function()
    local world = lariat.newWorld()
    world:newRectangle(40, 1, 20, 20)
    local rope, body = world:newRope(0, 0, { maxLength = 10 }), world:newBody(100, 0, { vy = 7 })
    assert.is_true(rope:attachHand(body))
    assert.are.same({ 100, 0, 100, 0, 7 }, { rope.handX, rope.handY, body.x, body.y, body.vy })
    assert(rope.handAttachment == body and rope.maxLength == rope.tautLength)
    fixtures.raises("attached", rope.moveHand, rope, 0, 0)
  end)

  it("changes nothing if a wall is in the way", function()
    local world = lariat.newWorld()
    world:newRectangle(40, -100, 20, 200)
    local rope, near = world:newRope(0, 0, { maxLength = 50 }), world:newBody(0, 20)
    rope:attachHand(near)
    assert.is_false(rope:attachHand(world:newBody(100, 0)))
    assert.are.same({ 0, 20, 50, near }, { rope.handX, rope.handY, rope.maxLength, rope.handAttachment })
  end)

  it("leaves the colliding to the body, whatever the hand's size", function()
    local world, body = onFloor()
    local rope = tie(body, { x = 0, y = -100 }, { handRadius = 20, maxLength = 200 })
    run(world, 1)
    assert.are.same({ -8, -8, 20 }, { body.y, rope.handY, rope.handRadius })
    body:destroy()
    assert.is_nil(rope.handAttachment)
    assert.is_near(-20, rope.handY, 1e-6)
  end)

  it("leaves a hand pinched where its own size does not fit", function()
    local world = lariat.newWorld()
    world:newBoundary({ 0, 0, 100, 0, 100, 10, 10, 10, 10, 300, -100, 300, -100, 200, 0, 200 })
    local rope = world:newRope(5, 5, { handRadius = 20 })
    local body = world:newBody(-50, 250, { radius = 2 })
    rope:attachHand(body)
    body:reset(90, 5)
    assert.is_false(rope.isPinched)
    body:destroy()
    assert.are.same({ true, 90, 5 }, { rope.isPinched, rope.handX, rope.handY })
  end)

  it("makes a body at least as thick as its rope", function()
    local world, body = onFloor({ radius = 1 })
    local rope = tie(body, { x = 0, y = -100 }, { radius = 3, maxLength = 200 })
    run(world, 1)
    isAt(0, -3, body)
    rope:destroy()
    run(world, 1)
    isAt(0, -1, body)
  end)

  it("takes only what an end can hold", function()
    local world, _, floor = onFloor()
    local rope = world:newRope(0, -50)
    fixtures.raises("Body", rope.attachHand, rope, floor)
    fixtures.raises("a Body, an Obstacle or nil", rope.attachAnchor, rope, rope)
    fixtures.raises("another world", rope.attachHand, rope, lariat.newWorld():newBody(0, 0))
  end)
end)

describe("an attached body", function()
  it("is drawn in by a lower maxLength, round corners, and gains no speed", function()
    local world = lariat.newWorld()
    world:newRectangle(40, -20, 40, 40)
    local body = world:newBody(0, -60)
    local rope = tie(body, origin, { maxLength = 500 })
    for _, point in ipairs({ { 120, -60 }, { 120, 60 }, { 20, 60 } }) do
      body:moveTo(point[1], point[2])
    end
    rope.maxLength = 20
    assert.are.same({ 20, 0 }, { rope.tautLength, rope.wrapCount })
    world:update(1 / 60)
    assert.is_near(0, physics.speed(body), 1e-6)
  end)

  it("is held by its rope when it is moved, and drags another body", function()
    local world = lariat.newWorld()
    local first, second = world:newBody(0, 50), world:newBody(0, 80)
    tie(first, origin, { maxLength = 100 })
    tie(second, first)
    first:moveTo(3000, 4000)
    isAt(60, 80, first, 1e-3)
    assert(physics.length(second.x - 60, second.y - 80) <= 30 + 1e-3)
  end)

  it("is reset with its rope, by either of them", function()
    local world, bob, rope = physics.pendulum(200, 60)
    world:newCircle(0, 100, 5)
    run(world, 1)
    assert.are.equal(1, rope.wrapCount)
    bob:reset(-300, 0)
    assert.are.same({ -300, 0, 0, 300, 0 }, { rope.handX, bob.vx, bob.vy, rope.maxLength, rope.wrapCount })
    rope:reset(500, 0, 500, 40)
    assert.are.same({ 500, 40, bob }, { bob.x, bob.y, rope.handAttachment })
  end)

  it("swings the same whatever the slack does", function()
    local ends = {}
    for i, options in ipairs({ { spacing = 3, deployed = 200 }, { damping = 0, retractSpeed = math.huge } }) do
      local world = physics.newWorld()
      local body = world:newBody(100, -50)
      options.maxLength = 200
      tie(body, origin, options)
      run(world, 3)
      ends[i] = { body.x, body.y }
    end
    assert.are.same(ends[1], ends[2])
  end)
end)
