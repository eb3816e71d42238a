-- Sensors and their swept events.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"

---A world, the options of a sensor that logs by its `data`, and a function that takes the log.
local function watched(gravity)
  local world, log, last = lariat.newWorld(0, gravity or 0), {}, {}
  local function logger(sign)
    return function(sensor, object, x, y)
      log[#log + 1], last[sign] = sign .. (sensor.data or ""), { object = object, x = x, y = y }
    end
  end
  local function options(name)
    return { isSensor = true, data = name, onEnter = logger("+"), onLeave = logger("-") }
  end
  local function take()
    local text = table.concat(log, " ")
    log = {}
    return text, last["+"], last["-"]
  end
  return world, options, take
end

local function run(world, seconds, rate)
  for _ = 1, seconds * (rate or 60) do
    world:update(1 / (rate or 60))
  end
end

describe("a sensor", function()
  it("stops nothing", function()
    local world = lariat.newWorld()
    local sensor = world:newCircle(0, 0, 50, { isSensor = true })
    local body, solver = world:newBody(1, 0), world:newSolver(-100, 0)
    solver:moveHand(100, 0)
    sensor:moveTo(0, 200)
    assert.are.same({ 1, 0, 200 }, { body.x, body.y, solver.tautLength })
    assert.is_nil(world:rayCast(0, 0, 0, 500, { bodies = false }))
  end)

  it("tells where a body enters and leaves, once each", function()
    local world, options, take = watched()
    world:newRectangle(100, -50, 100, 100, options())
    local body = world:newBody(0, 0, { radius = 10 })
    body:moveTo(150, 0)
    local log, entry = take()
    assert.are.same({ "+", body }, { log, entry.object })
    assert.are.near(90, entry.x, 1e-6)
    body:moveTo(160, 10)
    run(world, 0.1)
    assert.are.equal("", (take()))
    body:moveTo(400, 10)
    local second, _, exit = take()
    assert.are.equal("-", second)
    assert.are.near(210, exit.x, 1e-6)
  end)

  it("reports the sensors that one move passes in the order of the way", function()
    local world, options, take = watched()
    world:newCircle(300, 0, 5, options("c"))
    world:newCapsule(100, -9, 100, 9, 0, options("a"))
    world:newRectangle(150, -50, 200, 100, options("b"))
    world:newCircle(200, 14, 5, options("missed"))
    local body = world:newBody(0, 0)
    body:moveTo(1000, 0)
    assert.are.equal("+a -a +b +c -c -b", (take()))
    body:reset(0, 0)
    assert.are.equal("", (take()))
  end)

  for _, rate in ipairs({ 4, 30, 240 }) do
    it(("catches a bullet, and follows its bounce, at %d Hz"):format(rate), function()
      local world, options, take = watched()
      world:newRectangle(1000, -5000, 50, 10000)
      world:newCapsule(985, -5000, 985, 5000, 0, options("wire"))
      world:newBody(0, 0, { radius = 1, vx = 30000, restitution = 1 })
      run(world, 0.5, rate)
      assert.matches("^%+wire %-wire", (take()))
    end)
  end

  it("follows a body's slide, not the straight line between its ends", function()
    local world, options, take = watched()
    world:newRectangle(-500, 100, 2000, 50)
    world:newCircle(100, 95, 2, options("corner"))
    world:newCircle(100, 35, 2, options("chord"))
    world:newBody(0, 0):moveTo(300, 300)
    assert.are.equal("+corner -corner", (take()))
  end)

  for _, constructor in ipairs({ "newSolver", "newRope" }) do
    it("feels a leg that sweeps right over it: " .. constructor, function()
      local world, options, take = watched()
      world:newCircle(100, 0, 1, options("in"))
      world:newCircle(210, 0, 1, options("beyond"))
      local line = world[constructor](world, 0, 0)
      line:moveHand(200, -200)
      line:moveHand(200, 200)
      local log, entry = take()
      assert.are.same({ "+in -in", line }, { log, entry.object })
    end)
  end

  it("is not felt by a leg that a post holds back", function()
    local world, options, take = watched()
    world:newCircle(150, -100, 10)
    world:newCircle(100, 0, 1, options())
    local solver = world:newSolver(0, 0)
    solver:moveHand(200, -200)
    solver:moveHand(200, 200)
    assert.are.same({ 1, "" }, { solver.wrapCount, (take()) })
  end)

  it("feels the slack, not the taut path", function()
    local world, options, take = watched(980)
    local rope = world:newRope(0, 0)
    rope:moveHand(200, 0)
    world:newCircle(100, 0, 5, options("path"))
    world:newRectangle(90, 50, 20, 200, options("below"))
    run(world, 0.1)
    assert.are.equal("+path", (take()))
    rope.deployed = 300
    run(world, 4)
    assert.are.equal("-path +below", (take()))
  end)

  it("feels a falling chain, but not the gap in a broken one", function()
    local world, options, take = watched(2000)
    local chain = world:newChain(0, 0, 320, 0, { links = 8 })
    chain:cut(180, -9, 180, 9)
    world:newCircle(60, 300, 1, options("link"))
    world:newCircle(180, 300, 1, options("gap"))
    run(world, 1, 10)
    assert.are.equal("+link -link", (take()))
  end)

  it("is swept when it moves or turns", function()
    local world, options, take = watched()
    local blade = world:newCapsule(0, 0, 100, 0, 1, 0, 0, options())
    local body = world:newBody(-60, 0)
    blade:moveTo(0, 0, 2 * math.pi)
    local log, entry = take()
    assert.are.same({ "+ -", { object = body, x = -60, y = 0 } }, { log, entry })
    body:destroy()
    world:newSolver(-500, 100):moveHand(500, 100)
    blade:moveTo(0, 200)
    assert.are.equal("+ -", (take()))
    blade:moveTo(0, 100)
    assert.are.equal("+", (take()))
  end)

  it("feels a body that an obstacle pushes through it", function()
    local world, options, take = watched()
    world:newCircle(100, 0, 5, options())
    world:newBody(0, 0)
    world:newRectangle(-50, -50, 20, 100):moveTo(300, 0)
    assert.are.equal("+ -", (take()))
  end)

  it("as a boundary, tells what is outside it", function()
    local world, options, take = watched()
    world:newBoundary({ 0, 0, 100, 0, 100, 100, 0, 100 }, options())
    local body = world:newBody(50, 50)
    run(world, 0.1)
    body:moveTo(5000, 50)
    body:moveTo(6000, 50)
    assert.are.equal("+", (take()))
    body:reset(50, 50)
    assert.are.equal("-", (take()))
  end)

  it("notices by the next update what was created, reshaped or ignored", function()
    local world, options, take = watched()
    local solver = world:newSolver(0, 0)
    local sensor = world:newCircle(0, 0, 5, options())
    local function after(change)
      change()
      world:update(1 / 60)
      return (take())
    end
    assert.are.equal("+", after(function() end))
    assert.are.equal("-", after(function() sensor:ignore(solver) end))
    assert.are.equal("+", after(function() sensor:ignore(solver, false) end))
    assert.are.equal("-", after(function() sensor:setShape(50, 0, 5) end))
    assert.are.equal("+", after(function() world:newBody(50, 0, { mass = math.huge }) end))
    assert.are.equal("", after(function() world:newBody(50, 0, { ignores = { "default" } }) end))
    assert.are.equal("", after(function() sensor:destroy() end))
  end)

  it("is left by what is destroyed, cut or broken in it", function()
    local world, options, take = watched(980)
    world:newRectangle(-500, -500, 1000, 1000, options())
    local ends = {
      function(rope) rope:destroy() end,
      function(rope) rope:cut(-9, 50, 9, 50) end,
      function(rope)
        rope:attachHand(world:newBody(0, 100, { ignores = { "default" } }))
        rope.breakTension = 1
        world:update(1 / 60)
      end,
    }
    for _, finish in ipairs(ends) do
      local rope = world:newRope(0, 0, { maxLength = 100 })
      rope:moveHand(0, 100)
      finish(rope)
      local _, _, exit = take()
      assert.is_true(exit.object == rope and rope.isDestroyed)
    end
  end)

  it("may destroy itself as it is entered, and is rewound with who was in it", function()
    local world, options, take = watched()
    local gem, body = world:newCircle(100, 0, 5, options()), world:newBody(0, 0)
    body:moveTo(100, 0)
    local inside = world:snapshot()
    body:moveTo(0, 0)
    take()
    world:restore(inside)
    body:moveTo(0, 0)
    assert.are.equal("-", (take()))
    gem.onEnter = gem.destroy
    body:moveTo(200, 0)
    assert.are.same({ true, "" }, { gem.isDestroyed, (take()) })
  end)

  it("may be destroyed while it carries a rope that lies in it", function()
    local world, options, take = watched()
    local sensor, rope = world:newCircle(0, 0, 30, options()), world:newRope(0, 0)
    rope:attachAnchor(sensor)
    rope:moveHand(100, 0)
    assert.are.equal("+", (take()))
    sensor:destroy()
    world:update(1 / 60)
    assert.are.same({ "" }, { (take()), rope.anchorAttachment })
  end)

  it("changes no result", function()
    local function swing(hasSensors)
      local world = lariat.newWorld(0, 980)
      world:newCircle(0, 120, 15)
      local rope, body = world:newRope(0, 0), world:newBody(250, -50)
      rope:attachHand(body)
      rope.maxLength = 300
      for i = 1, hasSensors and 20 or 0 do
        world:newCircle(20 * i - 200, 150, 12, { isSensor = true })
      end
      run(world, 3)
      return { body.x, body.y, rope:getBeads() }
    end
    assert.are.same(swing(false), swing(true))
  end)

  it("cannot be one-way too", function()
    local world = lariat.newWorld()
    fixtures.raises("cannot be one-way", world.newCircle, world, 0, 0, 1, { isSensor = true, isOneWay = true })
    fixtures.raises("as an option", function() world:newCircle(0, 0, 1).isSensor = true end)
  end)
end)
