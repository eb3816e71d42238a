-- A gripped rope is still one rope to every call.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"

local g, within, length = physics.gravity, physics.within, physics.length

local function line(world, x1, y1, x2, y2, options)
  local rope = world:newRope(x1, y1, options)
  rope:moveHand(x2, y2)
  return rope
end

local function post(world, x, y)
  return world:newBody(x, y, { mass = math.huge, radius = 2 })
end

local function passesThrough(rope, body)
  return lariat.strokeDistance(rope:getStroke(), body.x, body.y) < 1e-6
end

---A rope from the origin to 400, 0 that two posts hold in the shape of a tray, 500 long.
local function tray(options)
  local world = lariat.newWorld()
  local rope = line(world, 0, 0, 400, 0, options)
  local first = rope:newGrip(post(world, 75, 100), { distance = 125 })
  local second = rope:newGrip(post(world, 325, 100))
  return world, rope, first, second
end

describe("a grip on a rope", function()
  it("at the very end of a stretched bungee has no more rope behind it than there is", function()
    for square = 1, 100 do
      local world = lariat.newWorld()
      local rope = world:newRope(0, 0, { stiffness = 20 })
      rope:attachHand(world:newBody(97, 0))
      rope.maxLength = math.sqrt(square)
      rope:newGrip(world:newBody(97, 0))
      assert.equal(world:checksum(), lariat.loadWorld(world:save()):checksum())
    end
  end)

  it("brings the rope to the body, which keeps its place and its speed", function()
    local world = lariat.newWorld()
    local rope, body = line(world, 0, 0, 400, 0), world:newBody(120, 50, { vx = 30 })
    local grip = rope:newGrip(body, { data = "hold" })
    assert.are.same({ 120, 50, 30 }, { body.x, body.y, body.vx })
    assert.are.equal(rope, grip.line)
    assert.are.equal(body, grip.body)
    assert.are.same({ math.huge, 0, "hold" }, { grip.friction, grip.slideSpeed, grip.data })
    within(1e-12, 130, grip.distance)
    within(1e-12, 130 + length(280, 50), rope.tautLength)
    assert.are.same({ 0, 0, 120, 50, 400, 0 }, rope:getNodes())
    assert.are.same({ rope }, world:getRopes())
    assert.are.same({ grip }, world:getGrips())
    assert.is_true(passesThrough(rope, body))
  end)

  it("is nil, and changes nothing, if the rope cannot reach", function()
    local world = physics.newWorld()
    world:newRectangle(150, 20, 100, 10)
    local rope = line(world, 0, 0, 400, 0, { maxLength = 440, deployed = 440 })
    physics.run(world, 0.5)
    local before = rope:getStroke()
    assert.is_nil(rope:newGrip(world:newBody(100, -120)))
    assert.is_nil(rope:newGrip(world:newBody(100, -10), { distance = 50 }))
    assert.is_nil(rope:newGrip(world:newBody(200, 40)))
    assert.are.same(before, rope:getStroke())
    assert.are.same({}, world:getGrips())
  end)

  it("hauls a body on the rope's end to make it reach", function()
    local world, bob, rope = physics.pendulum(200, 0)
    local climber = world:newBody(50, 120)
    within(1e-12, 130, rope:newGrip(climber).distance)
    assert.are.same({ 50, 120, 200 }, { climber.x, climber.y, rope.maxLength })
    within(1e-6, 70, length(bob.x - 50, bob.y - 120))
    assert.is_nil(rope:newGrip(world:newBody(-300, 0)))
    within(1e-6, 70, length(bob.x - 50, bob.y - 120))
  end)

  it("keeps the slack's shape when it takes hold and when it lets go", function()
    local world = physics.newWorld()
    local rope = line(world, 0, 0, 300, 0, { maxLength = 400, deployed = 400 })
    physics.run(world, 6)
    local function stray(beads)
      local worst, stroke = 0, rope:getStroke()
      for i = 1, #beads, 2 do
        worst = math.max(worst, lariat.strokeDistance(stroke, beads[i], beads[i + 1]))
      end
      return worst
    end
    local beads = rope:getBeads()
    local grip = rope:newGrip(post(world, rope:getPointAt(130)))
    assert.is_near(130, grip.distance, 2)
    assert.is_true(stray(beads) < 0.5)
    assert.are.equal(400, rope.deployed)
    grip:destroy()
    assert.is_true(stray(beads) < 0.5)
    assert.are.same({ 400, 400, 300 }, { rope.deployed, rope.maxLength, rope.tautLength })
  end)

  it("keeps the laps on either side, and tells only of the wraps that change", function()
    local world, events = lariat.newWorld(), {}
    local peg = world:newCircle(100, 0, 20)
    local rope = world:newRope(0, 0)
    for step = 0, 40 do
      rope:moveHand(100 - 60 * math.cos(step * math.pi / 8), -60 * math.sin(step * math.pi / 8))
    end
    rope:moveHand(400, 0)
    local other = world:newCircle(345, 25, 3)
    local winding, taut = rope:getWinding(peg), rope.tautLength
    rope.onWrap = function(source, obstacle)
      events[#events + 1] = { "wrap", source, obstacle }
    end
    rope.onUnwrap = function(source, obstacle)
      events[#events + 1] = { "unwrap", source, obstacle }
    end
    local grips = { rope:newGrip(post(world, 300, 80)), rope:newGrip(post(world, 40, -40)) }
    assert.is_near(winding, rope:getWinding(peg), 0.3)
    assert.are.equal(2, rope.wrapCount)
    assert.are.equal(other, rope:getWraps()[2].obstacle)
    for _, grip in ipairs(grips) do
      grip:destroy()
    end
    within(1e-9, winding, rope:getWinding(peg))
    within(1e-9, taut, rope.tautLength)
    assert.are.same({ { "wrap", rope, other }, { "unwrap", rope, other } }, events)
  end)

  it("answers every query for the whole rope", function()
    local world, rope, first, second = tray({ handHeight = 50 })
    first.distance, second.distance = 125, 375
    rope.maxLength, rope.deployed = 500, 0
    assert.are.same({ 500, 500, 0, true }, { rope.tautLength, rope.deployed, rope.slack, rope.isTaut })
    assert.are.same({ 400, 0 }, { rope.handX, rope.handY })
    assert.are.same({ 200, 100, 1, 0 }, { rope:getPointAt(250) })
    assert.are.same({ 250, 200, 100 }, { rope:getNearest(200, 120) })
    within(1e-12, 475, rope:peek(325, 0))
    local dirX, dirY = rope:getPull()
    assert.is_near(0, length(dirX + 0.6, dirY - 0.8), 1e-12)
    local beads, heights = rope:getBeads(), rope:getHeights()
    assert.are.same(beads, rope:getBookmarks())
    assert.are.same({ #beads / 2, 0, 50 }, { #heights, heights[1], heights[#heights] })
    assert.is_true(rope:crosses(line(world, 200, 50, 200, 150)))
    assert.is_false(rope:crosses(line(world, 200, -50, 200, 50)))
    assert.is_false(rope:crosses(rope))
    rope.maxLength = math.huge
    rope:moveHand(200, 0)
    rope:moveHand(-100, 60)
    assert.is_true(rope:crosses(rope))
  end)

  it("leaves maxLength, deployed and the hand to the last span", function()
    local _, rope, first, second = tray()
    local distance = second.distance
    rope.maxLength = distance + 150
    assert.are.same({ 325, -50 }, { rope:moveHand(325, -50) })
    assert.is_near(-50, select(2, rope:moveHand(325, -500)), 1e-6)
    rope.maxLength = distance + 20
    assert.is_near(80, rope.handY, 1e-6)
    assert.are.same({ 125, distance }, { first.distance, second.distance })
    rope.maxLength = 1000
    rope.deployed = 700
    within(1e-12, 700, rope.deployed)
    rope:reset(0, 0, 500, 100)
    assert.are.same({ 0, 0, 75, 100, 325, 100, 500, 100 }, rope:getNodes())
  end)

  it("lets the hand draw rope through grips that slide", function()
    local _, rope, first, second = tray()
    rope.maxLength = 700
    second.distance = 575
    first.friction, second.friction = 0, 5
    assert.is_near(650, rope:moveHand(2000, 100), 1e-6)
    within(1e-9, 375, second.distance)
    assert.are.equal(700, rope.maxLength)
  end)

  it("moves its body when its distance is written, and stops at ends, grips and solids", function()
    local world, _, rope = physics.pendulum(300, 0)
    local upper, lower = world:newBody(0, 100), world:newBody(0, 200)
    local second, first = rope:newGrip(lower), rope:newGrip(upper)
    first.distance = 60.1
    assert.are.same({ 60.1, 200, 300 }, { first.distance, second.distance, rope.maxLength })
    assert.is_near(60.1, upper.y, 1e-6)
    first.distance = 1000
    within(1e-12, 200, first.distance)
    second.distance = math.huge
    within(1e-12, 300, second.distance)
    world:newRectangle(-100, 10, 97, 10)
    world:newRectangle(3, 10, 97, 10)
    first.distance = -5
    assert.is_near(20 + math.sqrt(64 - 9), first.distance, 1e-3)
  end)

  it("breaks with its rope where the tension is greatest, and stays on its piece", function()
    local world, bob, rope = physics.pendulum(300, 0)
    local upper, lower = rope:newGrip(world:newBody(0, 100)), rope:newGrip(world:newBody(0, 200))
    physics.run(world, 0.2)
    within(1e-3, 3 * g, rope.tension)
    local pieces = {}
    rope.onBreak = function(source, top, bottom)
      pieces[#pieces + 1] = { source, top, bottom }
    end
    rope.breakTension = 1.5 * g
    physics.run(world, 0.5)
    assert.are.equal(1, #pieces)
    local source, top, bottom = pieces[1][1], pieces[1][2], pieces[1][3]
    assert.are.same({ true, true, true }, { source == rope, upper.line == bottom, lower.line == bottom })
    within(1e-6, 50, top.length)
    within(1e-6, 50, upper.distance)
    within(1e-6, 150, lower.distance)
    assert.is_true(bob.y > 400)
    assert.are.same({}, world:getRopes())
  end)

  it("still hangs from the piece above a cut", function()
    local world, bob, rope = physics.pendulum(300, 0)
    local climber = world:newBody(0, 100, { mass = 50 })
    local grip = rope:newGrip(climber)
    local top = rope:cut(-10, 200, 10, 200)
    assert.are.equal(top, grip.line)
    physics.run(world, 1)
    assert.is_near(100, climber.y, 1e-3)
    assert.is_true(bob.y > 700)
  end)

  it("shares a bungee's give by length, and winds at the hand", function()
    local world = physics.newWorld()
    local bob, rider = world:newBody(0, 300, { damping = 8 }), world:newBody(0, 100, { damping = 8 })
    local rope = physics.tie(bob, { x = 0, y = 0 }, { stiffness = 20 })
    local grip = rope:newGrip(rider)
    physics.run(world, 8)
    within(0.01, 2 * g / 60, rider.y - 100)
    within(0.01, 2 * g / 60 + g / 30, bob.y - 300)
    assert.are.equal(20, rope.stiffness)
    rope.stiffness, rope.reelMin, rope.reelSpeed = math.huge, 150, -100
    physics.run(world, 3)
    within(1e-9, 150, rope.maxLength)
    within(1e-9, 100, grip.distance)
    within(1e-6, 150, bob.y)
    assert.are.same({ 150, -100 }, { rope.reelMin, rope.reelSpeed })
  end)

  it("goes with its rope or its body, and comes back with a snapshot", function()
    local world, rope, first, second = tray()
    local body, nodes, snapshot = first.body, rope:getNodes(), world:snapshot()
    body:destroy()
    assert.are.same({ true, false }, { first.isDestroyed, second.isDestroyed })
    assert.are.same({ 0, 0, 325, 100, 400, 0 }, rope:getNodes())
    rope:destroy()
    assert.is_true(second.isDestroyed)
    assert.are.same({ {}, {} }, { world:getRopes(), world:getGrips() })
    world:restore(snapshot)
    assert.are.same(nodes, rope:getNodes())
    assert.are.equal(body, first.body)
  end)

  it("ignores what its rope ignores, in every span", function()
    local world, rope = tray()
    local wall = world:newRectangle(190, 80, 20, 100, { layer = "glass" })
    assert.is_true(rope.wrapCount > 0)
    rope:ignore("glass")
    assert.are.equal(0, rope.wrapCount)
    wall:moveTo(200, 300)
    wall:moveTo(200, 130)
    assert.are.equal(0, rope.wrapCount)
    rope:ignore("glass", false)
    assert.is_true(rope.wrapCount > 0)
    wall:ignore(rope)
    assert.are.equal(0, rope.wrapCount)
  end)

  it("refuses bad input, and names the cause", function()
    local world, rope, grip = tray()
    local body = world:newBody(200, 100)
    for message, call in pairs({
      ["body must be a Body"] = function()
        rope:newGrip(world:newCircle(900, 900, 1))
      end,
      ["another world"] = function()
        rope:newGrip(lariat.newWorld():newBody(0, 0))
      end,
      ["friction must be 0 or more"] = function()
        rope:newGrip(body, { friction = -1 })
      end,
      ["slideSpeed must be from"] = function()
        grip.slideSpeed = math.huge
      end,
      ["distance must be a number"] = function()
        grip.distance = 0 / 0
      end,
      ["set maxLength first"] = function()
        rope:newGrip(body, { distance = math.huge })
      end,
      ["only a Rope has that"] = function()
        world:newSolver(0, 0):newGrip(body)
      end,
    }) do
      assert.error_matches(call, message, 1, true)
    end
    assert.are.same({ 2, 125, 0 }, { #world:getGrips(), grip.distance, grip.slideSpeed })
  end)
end)
