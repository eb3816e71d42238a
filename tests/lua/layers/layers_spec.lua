-- Layers and ignore.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"

local function run(world, seconds)
  for _ = 1, seconds * 60 do
    world:update(1 / 60)
  end
end

---A line whose hand has gone from left of the origin, over it, to below its right.
local function draped(world, constructor, options)
  local line = world[constructor](world, -100, 50, options)
  line:moveHand(0, -200)
  line:moveHand(100, 50)
  return line
end

local function lowest(line)
  local beads, y = line:getBeads(), -math.huge
  for i = 2, #beads, 2 do
    y = math.max(y, beads[i])
  end
  return y
end

describe("a filter", function()
  local ways = {
    ["the line ignores the layer"] = function() return { layer = "props" }, { ignores = { "props" } } end,
    ["the obstacle ignores the layer"] = function() return { ignores = { "ropes" } }, { layer = "ropes" } end,
    ["the obstacle ignores the default layer"] = function() return { ignores = { "default" } }, {} end,
  }
  for name, options in pairs(ways) do
    it("lets a line through when " .. name, function()
      local world, postOptions, lineOptions = lariat.newWorld(), options()
      local post = world:newCircle(0, 0, 20, postOptions)
      assert.are.equal(0, draped(world, "newSolver", lineOptions).wrapCount)
      assert.are.equal(1, draped(world, "newSolver", { layer = "other" }).wrapCount)
      assert.are.equal(0, draped(world, "newRope", { layer = "other", ignores = { post } }).wrapCount)
    end)
  end

  it("is in force when its object is placed", function()
    local world = lariat.newWorld()
    local block = world:newRectangle(-50, -50, 100, 100)
    local options = { ignores = { block } }
    local body, rope = world:newBody(1, 2, options), world:newRope(3, 4, options)
    local x, y = world:newChain(-10, 5, 10, 5, options):getBead(1)
    assert.are.same({ 1, 2, 3, 4, -10, 5 }, { body.x, body.y, rope.handX, rope.handY, x, y })
    world:newCircle(0, 0, 30, { ignores = { "default" } })
    assert.are.same({ 1, 2, 3, 4 }, { body.x, body.y, rope.handX, rope.handY })
  end)

  it("unwraps a rope, with its events, and for that rope alone", function()
    local world = lariat.newWorld()
    local post, unwrapped = world:newCircle(0, 0, 20), {}
    local rope, other = draped(world, "newRope"), draped(world, "newRope")
    rope.onUnwrap = function(_, obstacle) unwrapped[#unwrapped + 1] = obstacle end
    rope:ignore(post)
    assert.are.same({ 0, 200, 1 }, { rope.wrapCount, rope.tautLength, other.wrapCount })
    assert.are.same({ post }, unwrapped)
  end)

  it("takes a path round a solid that it no longer ignores, as round a new one", function()
    local function length(appear)
      local world = lariat.newWorld()
      local solver = world:newSolver(-100, 5, { ignores = { "doors" } })
      solver:moveHand(100, 5)
      appear(world, solver, world:newCircle(0, 0, 20, { layer = "doors" }))
      assert.are.equal(1, solver.wrapCount)
      return solver.tautLength
    end
    local created = length(function(world) world:newCircle(0, 0, 20) end)
    assert.are.equal(created, length(function(_, solver) solver:ignore("doors", false) end))
    assert.are.equal(created, length(function(_, _, door) door.layer = "walls" end))
  end)

  it("drops a body, slack and a chain through a floor, even when they sleep", function()
    local world = lariat.newWorld(0, 980)
    local floor = world:newRectangle(-500, 0, 1000, 20)
    local body, chain = world:newBody(0, -8), world:newChain(-50, -2, 50, -2)
    local rope = world:newRope(100, -10, { deployed = 200 })
    rope:moveHand(200, -10)
    run(world, 4)
    assert.is_true(math.max(body.y, lowest(chain), lowest(rope)) < 0)
    floor:ignore("default")
    run(world, 1)
    assert.is_true(math.min(body.y, lowest(chain), lowest(rope)) > 40)
  end)

  it("digs a body out of a solid that it no longer ignores, with the end of its rope", function()
    local world = lariat.newWorld()
    local block = world:newRectangle(0, 0, 100, 100)
    local body, rope = world:newBody(50, 10, { ignores = { block } }), world:newRope(50, -100, { ignores = { block } })
    assert.is_true(rope:attachHand(body))
    body:ignore(block, false)
    assert.are.near(-8, body.y, 1e-9)
    assert.are.near(-8, rope.handY, 1e-9)
  end)

  it("keeps a body out of what stops the end of its rope, for as long as it is tied", function()
    local world = lariat.newWorld()
    local wall = world:newRectangle(100, -500, 20, 1000)
    local body, rope = world:newBody(50, 0, { ignores = { wall } }), world:newRope(0, 0)
    assert.is_true(rope:attachHand(body))
    assert.are.near(92, body:moveTo(110, 0), 1e-9)
    rope:ignore(wall)
    assert.are.equal(105, (body:moveTo(105, 0)))
    rope:ignore(wall, false)
    assert.are.near(92, body.x, 1e-9)
    rope:attachHand(nil)
    assert.are.equal(200, (body:moveTo(200, 0)))
  end)

  it("lets a mover through a rope, though it pushes the rope's body and carries its anchor", function()
    local world = lariat.newWorld()
    local pusher = world:newRectangle(-60, -20, 20, 240, { ignores = { "ropes" } })
    local rope, body = world:newRope(-50, 0, { layer = "ropes" }), world:newBody(0, 200)
    rope:attachAnchor(pusher)
    rope:attachHand(body)
    local bystander = world:newRope(0, -50, { layer = "ropes" })
    bystander:moveHand(0, 300)
    pusher:moveTo(pusher.x + 100, pusher.y)
    assert.are.near(50, rope.anchorX, 1e-9)
    assert.are.near(68, body.x, 1e-6)
    assert.are.near(body.x, rope.handX, 1e-9)
    assert.are.same({ 0, 0, 350 }, { rope.wrapCount, bystander.wrapCount, bystander.tautLength })
  end)

  it("passes to the pieces of a cut rope", function()
    local world = lariat.newWorld(0, 980)
    local rope = world:newRope(-50, -10, { layer = "ropes", ignores = { "ghosts" } })
    world:newRectangle(-500, 0, 1000, 20, { ignores = { rope } })
    rope:moveHand(50, -10)
    local piece = rope:cut(0, -50, 0, 50)
    assert.are.same({ "ropes", { "ghosts" } }, { piece.layer, piece.ignores })
    run(world, 0.5)
    assert.is_true(lowest(piece) > 20)
  end)

  it("forgets a destroyed object, whatever takes its place", function()
    local world = lariat.newWorld()
    local post = world:newCircle(0, 0, 20)
    local solver = world:newSolver(-100, 50, { ignores = { post, "water" } })
    assert.are.same({ "water", post }, solver.ignores)
    post:destroy()
    world:newCircle(0, 0, 20)
    solver:moveHand(0, -200)
    solver:moveHand(100, 50)
    assert.are.same({ 1, { "water" } }, { solver.wrapCount, solver.ignores })
  end)

  it("is rewound, and kept by setShape", function()
    local world = lariat.newWorld()
    local post = world:newCircle(0, 0, 20, { layer = "props", frictionScale = 0.5 })
    local solver, snapshot = draped(world, "newSolver"), world:snapshot()
    solver:ignore("props")
    post:setShape(0, 0, 80)
    assert.are.same({ "props", 0.5, 0 }, { post.layer, post.frictionScale, solver.wrapCount })
    post.layer = "walls"
    world:restore(snapshot)
    assert.are.same({ "props", {}, 1 }, { post.layer, solver.ignores, solver.wrapCount })
  end)

  it("takes 64 layers, and a refused call uses none up", function()
    local world = lariat.newWorld()
    local body = world:newBody(0, 0)
    for i = 2, 63 do
      body.layer = "layer " .. i
    end
    fixtures.raises("64 layers", world.newCircle, world, 99, 0, 1, { layer = "a", ignores = { "b" } })
    fixtures.raises("radius", world.newBody, world, 0, 0, { layer = "c", radius = -1 })
    body:ignore("d", false)
    world:rayCast(0, 0, 1, 1, { ignores = { "e" } })
    body.layer = "last"
    fixtures.raises("64 layers", body.ignore, body, "one more")
    world:newCircle(50, 0, 10, { ignores = { "last" } })
    assert.are.same({ "last", 100 }, { body.layer, (body:moveTo(100, 0)) })
  end)

  it("names what is wrong with it", function()
    local world = lariat.newWorld()
    local body, gone = world:newBody(0, 0), world:newBody(0, 0)
    gone:destroy()
    fixtures.raises("a layer's name", body.ignore, body, 5)
    fixtures.raises("a layer's name", body.ignore, body, world)
    fixtures.raises("itself", body.ignore, body, body)
    fixtures.raises("destroyed", body.ignore, body, gone)
    fixtures.raises("another world", body.ignore, body, lariat.newWorld():newBody(0, 0))
    fixtures.raises("true or false", body.ignore, body, "a", 0)
    fixtures.raises("needs a name", body.ignore, body, "")
    fixtures.raises("zero byte", body.ignore, body, "a\0b")
    fixtures.raises("255 bytes", body.ignore, body, ("a"):rep(256))
    fixtures.raises("layer must be a string", world.newBody, world, 0, 0, { layer = 1 })
    fixtures.raises("ignores must be a list", world.newBody, world, 0, 0, { ignores = "a" })
    fixtures.raises("ignores must be a list", world.newBody, world, 0, 0, { ignores = { a = true } })
    fixtures.raises("use ignore", function() body.ignores = {} end)
    assert.are.same({ body }, world:getBodies())
  end)
end)

describe("the option angle", function()
  it("turns an obstacle about its pivot, and sweeps nothing on the way", function()
    local world = lariat.newWorld()
    local body = world:newBody(50, 50)
    local arm = world:newCapsule(0, 0, 100, 0, 2, 0, 0, { angle = math.pi / 2 })
    local points = arm:getPoints()
    assert.are.near(0, points[3], 1e-9)
    assert.are.near(100, points[4], 1e-9)
    assert.are.same({ math.pi / 2, 50, 50 }, { arm.angle, body.x, body.y })
    fixtures.raises("angle", world.newCircle, world, 0, 0, 1, { angle = math.huge })
  end)
end)
