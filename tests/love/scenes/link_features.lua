-- The rest of the API, on love.physics bodies. Scenes report as those of link.lua do.
local Rig = require "rig"
local lariat = require "lariat"
local P, G, percent, report = love.physics, Rig.G, Rig.percent, Rig.report
local abs, max, sqrt = math.abs, math.max, math.sqrt

local scenes = {}

local function expect(name, isTrue)
  report(name, isTrue and 0 or 1, 0)
end

local function raises(text, ...)
  local ok, problem = pcall(...)
  expect(("raises %q (%s)"):format(text, tostring(problem)), not ok and problem:find(text, 1, true))
end

local function vineAndClimber(rig)
  local vine = rig.world:newChain(0, 0, 0, 300, { mass = 0.1, ignores = { "canopy" } })
  vine:pin(1)
  local player = rig:box(0, 225, 20, 40, 2)
  player:setFixedRotation(true)
  return vine, player, assert(vine:newGrip(player))
end

function scenes.grips()
  local rig = Rig.new()
  local vine, player, grip = vineAndClimber(rig)
  expect("a grip shows its physics body", grip.body == player and #rig.world:getBodies() == 0)
  rig:run(60)
  report("holding a vine, sag", player:getY() - 225, 0.1)
  report("its tension, %", percent(vine:getTensions()[12], 2 * G), 5)
  grip.slideSpeed = -60
  rig:run(60)
  report("climbing it, miss", player:getY() - 165, 0.5)
  report("the grip's distance, miss", grip.distance - 165, 0.5)
  grip.slideSpeed = 120
  rig:run(120)
  report("stopping at its end, miss", player:getY() - 300, 0.5)
  grip.slideSpeed = 0
  player:setLinearVelocity(300, 0)
  rig:run(20)
  report("swinging on it, miss", sqrt(player:getX() ^ 2 + player:getY() ^ 2) - 300, 0.5)
  local speed = player:getLinearVelocity()
  grip:destroy()
  rig:run(10)
  report("letting go, change of speed", player:getLinearVelocity() - speed, 0.01)

  rig = Rig.new()
  rig.link:getObstacle(select(2, rig:box(0, 100, 200, 20))).layer = "canopy"
  player, grip = select(2, vineAndClimber(rig))
  grip.slideSpeed = -200
  rig:run(120)
  report("climbing into a ceiling, depth", player:getY() - 130.45, 0.6)
  report("and jitter", rig:topSpeed(), 0.1)

  -- A free grip runs on an ellipse, and rests where both legs slope alike.
  rig = Rig.new()
  local rope = rig:rope({ -200, 0 }, {}, { 200, 0 }, { maxLength = 500 })
  local block = rig:box(-150, 60, 20, 40, 5)
  grip = assert(rope:newGrip(block, { friction = 0, x = -150, y = 45 }))
  expect("a grip out of reach is refused", rig:run(1) or not rope:newGrip((rig:ball(0, -900, 5))))
  rig:damp(2)
  rig:run(600)
  report("zip line, rest", abs(block:getX()) + abs(block:getY() - 165), 0.1)
  -- Box2D damps the speed that gravity adds, too.
  report("its tension, %", percent(rope.tension * (1 + 2 / 60), 2.5 * G * 250 / 150), 1)
  report("its stretch", rig.stretch, 0.5)
  grip.friction, grip.slideSpeed = math.huge, 50
  rig:run(60)
  report("driven along it, miss", grip.distance - 300, 0.5)

  rig = Rig.new()
  rope = rig:rope({ 0, 0 }, {}, { (rig:ball(0, 400, 8, 1)) })
  player = rig:ball(0, 100, 8, 2)
  assert(rope:newGrip(player, { friction = G }))
  report("a slipping grip, %", percent(rig:acceleration(player), G / 2), 1)
end

function scenes.springs()
  local rig = Rig.new()
  local ball = rig:ball(0, 100, 8, 2)
  local rope, lowest = rig:rope({ 0, 0 }, {}, { ball }, { stiffness = 50 }), 0
  rig:run(600, function() lowest = max(lowest, ball:getY()) end)
  report("bungee's drop, %", percent(lowest - 100, 2 * 2 * G / 50), 1)
  rope.stretchDamping = 10
  rig:run(300)
  report("damped, rest", ball:getY() - 100 - 2 * G / 50, 0.1)
  rope.reelSpeed = -20
  rig:run(60)
  report("its winch, miss", rope.maxLength - 80, 0.1)

  rig = Rig.new()
  ball = rig:ball(30, -95, 8, 2)
  rope = rig:rope({ 0, 0 }, {}, { ball })
  rope.minLength = rope.maxLength
  local miss = 0
  rig:run(300, function() miss = max(miss, abs(rope.tautLength - rope.maxLength)) end)
  report("rod, miss", miss, 0.5)
end

function scenes.partings()
  local rig, pieces = Rig.new(), nil
  local crate = rig:box(0, 120, 40, 40, 2)
  local rope = rig:rope({ 0, 0 }, {}, { crate, 0, -20 }, { breakTension = 3 * G })
  function rope.onBreak(_, ...) pieces = { ... } end
  rig.ropes = {}
  rig:run(30)
  expect("it holds below breakTension", not pieces and rope.handAttachment == crate)
  crate:setMass(4)
  rig:run(30)
  expect("it breaks above", pieces and crate:getY() > 200)
  report("the piece stays on the crate", select(2, pieces[2]:getNearest(crate:getWorldPoint(0, -20))) - crate:getX(), 1)

  rig = Rig.new()
  crate = rig:box(0, 120, 40, 40, 2)
  rope = rig:rope({ 0, 0 }, {}, { crate })
  rig:run(5)
  crate:destroy()
  rig.bodies = {}
  rig:run(5)
  expect("a destroyed body lets go", rope.handAttachment == nil and #rig.world:getObstacles() == 0)

  crate = rig:box(0, 200, 40, 40, 2)
  assert(rope:attachHand(crate))
  rig:run(5)
  rope:attachHand(nil)
  rig:run(5)
  expect("a rope that lets go wraps the body again", #rig.link:getObstacle(crate:getFixtures()[1]).ignores == 0)
  assert(rope:attachHand(crate))
  rig.link:destroy()
  expect("a destroyed link leaves nothing", rope.handAttachment == nil and #rig.world:getObstacles() == 0)
  raises("destroyed", rig.link.update, rig.link, 1)
end

function scenes.towing()
  local rig = Rig.new(0)
  local crate = rig:box(0, 0, 40, 40, 2)
  rig:box(-100, 300, 20, 20)
  local rope = rig:rope({ 200, 0 }, {}, { crate, 20, 0 })
  rope:moveAnchor(300, 0)
  rig:run(20)
  report("after a jump, miss", crate:getX() - 100, 1)
  report("and speed", rig:topSpeed(), 1)
  rope.maxLength = 80
  rig:run(20)
  report("after maxLength falls, miss", crate:getX() - 200, 1)
  report("and speed", rig:topSpeed(), 1)
  for frame = 1, 30 do
    rope:moveAnchor(300 + 12 * frame, 0)
    rig.link:update(1 / 60)
  end
  report("towed, stretch", rope.tautLength - 80, 0.5)
  report("towed, speed, %", percent(crate:getLinearVelocity(), 720), 1)
  rig:run(3)
  report("coasting, %", percent(crate:getLinearVelocity(), 720), 1)

  rig = Rig.new(0)
  crate = rig:box(0, 0, 40, 40, 2)
  rig:box(100, -30, 20, 40)
  rig:box(100, 30, 20, 40)
  rope = rig:rope({ 200, 0 }, {}, { crate, 20, 0 })
  for frame = 1, 90 do
    rope:moveAnchor(200 + 3 * frame, 0)
    rig.link:update(1 / 60)
  end
  report("towed into a jam, stretch", rope.tautLength - 180, 0.5)
  report("and depth", crate:getX() - 69.55, 0.6)

  rig = Rig.new()
  local trolley, load = P.newBody(rig.physics, 0, 0, "kinematic"), rig:ball(0, 100, 8, 5)
  rope = rig:rope({ trolley }, {}, { load })
  trolley:setLinearVelocity(50, -100)
  rig:run(120)
  report("under a kinematic body, stretch", rig.stretch, 0.5)
  rope:attachHand(nil)
  rig:run(60)
  report("which drags a free hand", rope.tautLength - 100, 0.01)
end

function scenes.company()
  for _, mass in ipairs({ 0.1, 0.5, 3, 50 }) do
    local rig = Rig.new()
    rig.world:newCircle(0, 0, 38)
    local own, crate = rig.world:newBody(-40, 400, { mass = 2 }), rig:box(40, 400, 20, 20, mass)
    local rope = rig:rope({ -40, 400 }, { -40, -60, 40, -60 }, { crate })
    assert(rope:attachAnchor(own))
    report("Atwood with one of the world's bodies, %", percent(rig:acceleration(crate), G * (mass - 2) / (mass + 2)), 1)
    report("whose speed differs by, %", percent(-own.vy, select(2, crate:getLinearVelocity())), 3)
    report("stretch", rig.stretch, 0.5)
  end

  local rig = Rig.new()
  local ring, crate = rig.world:newBody(0, 100, { mass = 1 }), rig:box(0, 220, 40, 40, 20)
  local upper, lower = rig:rope({ 0, 0 }, {}, { 0, 100 }), rig:rope({ 0, 100 }, {}, { crate, 0, -20 })
  assert(upper:attachHand(ring) and lower:attachAnchor(ring))
  rig:run(60)
  report("under a ring of the world's, sag", crate:getY() - 220, 0.5)
  crate:setLinearVelocity(150, 0)
  rig:run(300)
  report("swinging there, stretch", rig.stretch, 0.5)
  expect("and it swings on", rig:watch(120, lower) > 100 and rig:watch(120, lower) < 200)

  rig = Rig.new()
  local tiles = rig.world:newTiles(0, 0, 8, 2, 16, 16)
  tiles:fill(64, 16, 99)
  crate = rig:box(130, 200, 40, 40, 3)
  local rope = rig:rope({ -100, -2 }, { 130, -2 }, { crate, 0, -20 }, { friction = 0.3, reelSpeed = -60 })
  rig:run(60)
  report("hoisted over tiles, miss", crate:getY() - 140, 0.5)
  report("tension at the winch, %", percent(rope.tension, 3 * G * math.exp(0.15 * math.pi)), 1)
  local wraps = rope:getWraps()
  report("past the wrap, %", percent(wraps[#wraps].tension, 3 * G), 1)
  report("force on the tiles, %", percent(select(2, tiles:getForce()), 3 * G), 1)

  rig = Rig.new()
  rig:box(0, 110, 400, 20)
  local ball = rig.world:newBody(0, -2000, { radius = 5 })
  rig:run(180)
  report("one of the world's bodies lands on a fixture, miss", ball.y - 95, 0.01)
end

function scenes.mirrors()
  local rig = Rig.new(0)
  local world, link = rig.world, rig.link
  local body, fixture = rig:add(5000, 0, nil, P.newChainShape(false, 0, -50, 0, 50, 50, 50))
  expect("a ray finds a fixture far from any rope", link:getFixture((world:rayCast(4900, 0, 5100, 0))) == fixture)
  body:setPosition(7000, 0)
  expect("and where it has gone", not world:rayCast(4900, 0, 5100, 0) and world:queryCircle(7000, 0, 5)[1])
  local obstacle = link:getObstacle(fixture)
  fixture:setSensor(true)
  rig:run(1)
  expect("a sensor is no obstacle", obstacle.isDestroyed and not link:getObstacle(fixture))

  local rope = rig:rope({ -100, 0 }, {}, { 100, 0 }, { maxLength = 1000 })
  local events, crate = 0, rig:box(0, -900, 40, 40, 1)
  function rope.onWrap() events = events + 1 end
  crate:setLinearVelocity(0, 3000)
  rig:run(20)
  expect("a fast crate from afar is caught", rope.wrapCount == 2 and events == 2)
  crate:setActive(false)
  rig:run(1)
  expect("and let go when it is inactive", rope.wrapCount == 0)

  local passer, part = rig:box(0, -100, 40, 40, 1)
  link:getObstacle(part).layer = "ghosts"
  rope:ignore("ghosts")
  passer:setLinearVelocity(0, 300)
  rig:run(40)
  expect("layers apply", rope.wrapCount == 0 and passer:getY() > 90)

  local other = P.newBody(P.newWorld(), 0, 0)
  raises("another love.physics World", rope.attachHand, rope, other)
  raises("y must be a number", rope.attachHand, rope, passer, 1, 0 / 0)
  raises("a link already", world.linkPhysics, world, rig.physics)
  raises("physicsWorld", world.linkPhysics, lariat.newWorld(), passer)
  function link.onStep() link:update(1) end
  raises("callback of its own", link.update, link, 1)
  function link.onStep() rig.physics:destroy() end
  link:update(1)
  raises("has been destroyed", link.update, link, 1)
end

---Each change comes after steps in which nothing changed, and must be seen in the very next one.
function scenes.news()
  local function afterCalm(name, wraps, change)
    local rig = Rig.new(0)
    local post, fixture = rig:ball(0, 0, 20)
    local rope = rig:rope({ -100, 0 }, { 0, -40 }, { 100, 0 }, { maxLength = 1000 })
    local obstacle = rope:getWraps()[1].obstacle
    rig:run(5)
    change(post, fixture, obstacle)
    rig:run(1)
    local wrap = rope:getWraps()[1]
    expect(name, rope.wrapCount == wraps and (not wrap or not rig.link:getFixture(wrap.obstacle):isDestroyed()))
  end
  afterCalm("a body is destroyed", 0, function(post) post:destroy() end)
  afterCalm("a fixture is destroyed", 0, function(_, fixture) fixture:destroy() end)
  afterCalm("it becomes a sensor", 0, function(_, fixture) fixture:setSensor(true) end)
  afterCalm("it is put far away", 0, function(post) post:setPosition(9000, 0) end)
  afterCalm("another takes its place", 1, function(post, fixture)
    fixture:destroy()
    P.newFixture(post, P.newCircleShape(20))
  end)
  afterCalm("its obstacle is destroyed", 1, function(_, _, obstacle) obstacle:destroy() end)

  local rig = Rig.new(0)
  local far = rig:ball(9000, 0, 20)
  local obstacle = rig.world:getObstacles()[1]
  rig:rope({ -100, 0 }, {}, { 100, 0 })
  rig:run(5)
  far:destroy()
  rig:run(2)
  expect("a body that is destroyed far away goes", obstacle.isDestroyed)
end

---A body that misses the rope is not swept. Whichever way each step takes, the rope must end where a sweep leaves it.
function scenes.misses()
  local worst, wraps = 0, 0
  for seed = 1, 12 do
    local rig, plain, random = Rig.new(0), lariat.newWorld(), love.math.newRandomGenerator(seed)
    local body, width, height = P.newBody(rig.physics, 0, 0, "kinematic"), random:random(4, 80), random:random(4, 40)
    P.newFixture(body, P.newRectangleShape(20, 0, 2 * width, 2 * height))
    local twin = plain:newRectangle(20 - width, -height, 2 * width, 2 * height, 0, 0)
    local rope, solver = rig.world:newSolver(150, -900), plain:newSolver(150, -900)
    rope:moveHand(120, 900)
    solver:moveHand(120, 900)
    rig:run(120, function(frame)
      twin:moveTo(body:getTransform())
      worst, wraps = max(worst, abs(rope.tautLength - solver.tautLength)), wraps + rope.wrapCount
      if frame % 15 == 1 then
        body:setLinearVelocity(random:random(-300, 600) - 2 * body:getX(), random:random(-200, 200))
        body:setAngularVelocity(random:random(-20, 20))
      end
    end)
  end
  assert(wraps > 100)
  report("a passing body's difference from a sweep", worst, 1e-6)

  -- A rope that is tied on a face winds a lap for each turn.
  local rig = Rig.new(0)
  local drum = P.newBody(rig.physics, 0, 0, "kinematic")
  P.newFixture(drum, P.newRectangleShape(60, 40))
  local rope = rig:rope({ 0, -5000 }, {}, { drum, 0, -20 }, { maxLength = 1e4, radius = 0, retractSpeed = math.huge })
  drum:setAngularVelocity(math.pi)
  rig:run(120)
  local before = rope.tautLength
  rig:run(120)
  report("a lap round a turning box", rope.tautLength - before - 200, 0.2)
end

---Box2D's own iterations would lag the rope, which would lurch to five times the tension.
function scenes.rows()
  local rig = Rig.new()
  rig:box(0, 120, 8000, 200)
  for i = 1, 12 do
    rig.link:getObstacle(select(2, rig:box(60.7 * i, -0.45, 60, 40, 10))).layer = "row"
  end
  rig:run(10)
  local rope = rig.world:newRope(3000, -0.45, { ignores = { "row" } })
  assert(rope:attachHand(rig.bodies[1]))
  rope.maxLength, rope.reelSpeed = rope.tautLength, -60
  rig:run(100)
  local _, least, greatest = rig:watch(30, rope)
  report("a row of 12, tension off μmg, %", max(abs(percent(least, 60 * G)), abs(percent(greatest, 60 * G))), 5)
end

function scenes.elasticZipLines()
  for _, stiffness in ipairs({ 50, 500, 5000 }) do
    local rig = Rig.new()
    local rider = rig:box(100, 30, 20, 20, 2)
    local rope = rig:rope({ 0, 0 }, {}, { 600, 180 }, { stiffness = stiffness })
    rope.maxLength = 1.02 * rope.tautLength
    assert(rope:newGrip(rider, { friction = 0 }))
    local start, gain, furthest = rig:energy(), 0, 0
    rig:run(300, function() gain, furthest = max(gain, rig:energy() - start), max(furthest, rider:getX()) end)
    expect("the rider slides", furthest > 400)
    report("the height that it gains", gain / (2 * G), 0.1)
  end
end

function scenes.bows()
  local rig = Rig.new(0)
  local arrow, load = rig:ball(0, 100, 15, 1), rig:ball(2000, 500, 15, 1)
  local rope = rig:rope({ -400, 0 }, { 0, 140 }, { 400, 0 }, { reelSpeed = -150, reelForce = 2e6 })
  rig:rope({ 2000, 0 }, {}, { load }, { reelSpeed = -20 })
  report("a bowstring's speed over 5 times its winch's, %", percent(rig:watch(30, rope), 750), 10)
  expect("it has shot its arrow", arrow:getY() < 0)
  report("another winch is not slowed", load:getY() - 490, 0.01)
end

function scenes.surfaces()
  local shapes = { P.newEdgeShape(-99, 0, 99, 0), P.newChainShape(false, -99, 0, 99, 0),
    P.newRectangleShape(0, -9, 99, 18) }
  for _, shape in ipairs(shapes) do
    for _, side in ipairs(shape:getType() == "polygon" and { 1 } or { 1, -1 }) do
      local rig = Rig.new(side * G)
      local ceiling, fixture = rig:add(0, 0, nil, shape)
      local ball = rig:ball(60, side * 80, 8, 1)
      local rope = rig.world:newRope(ball:getPosition())
      expect("a rope ties to a static " .. shape:getType(), rope:attachHand(ball) and rope:attachAnchor(ceiling, 0, 0))
      rope.maxLength = rope.tautLength
      rig:run(100)
      local miss = sqrt(ball:getX() ^ 2 + ball:getY() ^ 2) - 100
      report("and swings from it", miss, shape:getType() == "polygon" and 0.05 or 2)
      rope:destroy()
      rig:run(10)
      report("which then has its true size", select(3, rig.world:rayCast(30, side * 20, 30, -side * 20)), 1e-6)
      expect("and its obstacle", rig.link:getObstacle(fixture))
    end
  end

  for _, shape in ipairs({ P.newCircleShape(0, -50, 50), P.newRectangleShape(0, -50, 100, 100) }) do
    local rig = Rig.new()
    local ceiling, fixture = rig:add(0, 0, nil, shape)
    for _ = 1, 3 do
      local rope = rig.world:newRope(0, 100)
      local _, x, y = rig.world:rayCast(0, 100, 0, -100)
      assert(rope:attachAnchor(ceiling, x, y))
      report("one grapple after another, miss", abs(rope.anchorY) + #rig.link:getObstacle(fixture).ignores, 0.01)
    end
  end

  local rig = Rig.new()
  rig:box(0, 110, 900, 20)
  rig:box(0, 79.55, 60, 40, 5)
  local rope = rig:rope({ -60, 30 }, {}, { 60, 30 }, { maxLength = 150 })
  rope.deployed = 150
  rig:run(120)
  report("slack lies on a crate's true top", select(3, rope:getNearest(0, 60)) - 57.55, 0.5)
end

function scenes.levels()
  local rig = Rig.new()
  local fixtures = {}
  for i = 1, 3000 do
    fixtures[i] = P.newFixture(rig.ground, P.newRectangleShape(i % 300 * 32, -16 - 32 * math.floor(i / 300), 32, 32))
  end
  local player = rig:box(1100, 160, 24, 40, 5)
  local rope = rig:rope({ rig.ground, 1000, 0 }, {}, { player })
  rig:run(200)
  report("under a level of 3,000 fixtures, stretch", rig.stretch, 0.01)
  expect("which are all obstacles", #rig.world:getObstacles() == 3001 and rope.anchorAttachment == rig.ground)
  fixtures[200]:destroy()
  report("a ray passes where a far one was", select(3, rig.world:rayCast(6400, 50, 6400, -99)) + 32, 0.01)
end

function scenes.rewinds()
  local rig = Rig.new()
  local crate = rig:box(100, 100, 40, 40, 2)
  local rope = rig:rope({ 0, 0 }, {}, { crate, -20, -20 })
  local function miss()
    local x, y = crate:getWorldPoint(-20, -20)
    return abs(x - rope.handX) + abs(y - rope.handY)
  end
  local gone = rig:box(0, -200, 10, 10)
  rig:run(10)
  local snapshot = rig.world:snapshot()
  rig:run(20)
  gone:destroy()
  rope:attachHand(nil)
  rig:box(50, -200, 10, 10)
  rig:run(1)
  rig.world:restore(snapshot)
  rig:run(30)
  report("after a restore, the tie's miss", miss(), 0.5)
  expect("and the obstacles are today's", #rig.world:getObstacles() == 2 and rope.handAttachment == crate)
  expect("a linked world saves", #lariat.loadWorld(rig.world:save()):getRopes() == 1)

  rope:reset(1000, 0, 1000, 90)
  report("reset, the tie's miss", miss() + abs(rope.handX - 1000) + rig:topSpeed(), 0.5)
  crate:setPosition(1400, 0)
  rig:run(1)
  report("a teleport, the tie's miss", miss(), 0.5)
  report("and speed", rig:topSpeed(), 100)
end

function scenes.meters()
  for _, meter in ipairs({ 10, 100 }) do
    P.setMeter(meter)
    local rig = Rig.new(G, { step = 1 / 120 })
    local wheel = rig:ball(0, 0, 40, 4)
    P.newRevoluteJoint(rig.ground, wheel, 0, 0)
    local load = rig:box(40, 200, 20, 20, 3)
    rig:rope({ (rig:ball(-40, 400, 8, 2)) }, { -40, -60, 40, -60 }, { load }, { friction = 1, radius = 0 })
    report(("at %d px a metre, %%"):format(meter), percent(rig:acceleration(load), G / 7), 1)
  end
  P.setMeter(30)
end

return scenes
