-- Filtered rays, and what overlaps an area.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"
local ropes = require "tests.lua.support.ropes"

describe("a ray's filter", function()
  local world = lariat.newWorld()
  local body = world:newBody(50, 0, { layer = "players" })
  local glass = world:newRectangle(100, -50, 10, 100, { layer = "glass", ignores = { "default" } })
  local wall = world:newRectangle(200, -50, 10, 100)
  local function cast(filter) return world:rayCast(0, 0, 300, 0, filter) end

  it("skips layers and objects", function()
    assert.are.equal(glass, (cast({})))
    assert.are.equal(wall, (cast({ ignores = { "glass", "unheard of" } })))
    assert.is_nil(cast({ ignores = { glass, wall } }))
    assert.are.equal(wall, (world:rayCast(105, 0, 300, 0, { ignores = { glass } })))
  end)

  it("hits bodies when asked", function()
    assert.are.same({ body, 42, 0, -1, 0 }, { cast({ bodies = true }) })
    assert.are.equal(glass, (cast({ bodies = true, ignores = { "players" } })))
    assert.are.equal(wall, (world:rayCast(300, 0, 0, 0, { bodies = true })))
    assert.are.same({ body, 51, 0, 0, -1 }, { world:rayCast(51, 0, 51, 99, { bodies = true }) })
    assert.is_nil(world:rayCast(0, 0, 41, 0, { bodies = true }))
  end)

  it("names what is wrong with it", function()
    fixtures.raises("filter must be a table", cast, "glass")
    fixtures.raises("'bodies'", cast, { bodys = true })
    fixtures.raises("unknown option 'layer'", cast, { layer = "glass" })
    fixtures.raises("each of ignores", cast, { ignores = { 1 } })
  end)
end)

describe("a query", function()
  it("lists every kind in order of creation, whatever their slots", function()
    local world = lariat.newWorld()
    local first = world:newBody(500, 0)
    local made = { world:newChain(-20, -30, 20, -30), world:newCircle(30, 0, 5, { isSensor = true }) }
    first:destroy()
    made[3], made[4] = world:newRope(0, 30), world:newBody(-30, 0)
    made[5], made[6] = world:newCircle(0, 0, 1), world:newSolver(9, 9)
    world:newCircle(100, 100, 5)
    local out = { 1, 2, 3, 4, 5, 6, 7, 8 }
    assert.are.equal(out, world:queryCircle(0, 0, 40, out))
    for _, found in ipairs({ out, world:queryRectangle(-40, -40, 80, 80) }) do
      assert.are.equal(#made, #found)
      for i, object in ipairs(made) do
        assert.are.equal(object, found[i])
      end
    end
  end)

  it("goes by outlines, not boxes", function()
    local world = lariat.newWorld()
    world:newPolygon({ 0, 0, 100, 0, 100, 10, 10, 10, 10, 100, 0, 100 })
    world:newBody(500, 0, { radius = 10 })
    world:newRope(1000, 0, { radius = 2 }):moveHand(1100, 100)
    for _, case in ipairs({ { 50, 50, 40 }, { 530, 40, 40 }, { 1100, 0, 50 * 2 ^ 0.5 - 2 } }) do
      assert.are.equal(0, #world:queryCircle(case[1], case[2], case[3] - 0.01))
      assert.are.equal(1, #world:queryCircle(case[1], case[2], case[3] + 0.01))
    end
    assert.are.equal(0, #world:queryRectangle(508, 8, 50, 50))
    assert.are.equal(1, #world:queryRectangle(507, 7, 50, 50))
    assert.are.equal(1, #world:queryRectangle(2, 2, 0, 0))
    assert.are.equal(3, #world:queryRectangle(-1e9, -1e9, 2e9, 2e9))
  end)

  it("finds slack where it hangs, and a boundary outside its room", function()
    local world = lariat.newWorld(0, 980)
    local room = world:newBoundary({ -500, -500, 500, -500, 500, 500, -500, 500 })
    local rope = world:newRope(0, 0, { deployed = 300 })
    rope:moveHand(200, 0)
    for _ = 1, 200 do
      world:update(1 / 60)
    end
    assert.are.equal(0, #world:queryCircle(100, 0, 20))
    assert.are.equal(rope, world:queryCircle(100, 100, 20)[1])
    assert.are.equal(room, world:queryCircle(9000, 0, 1)[1])
  end)

  it("names what is wrong with it", function()
    local world = lariat.newWorld()
    fixtures.raises("radius", world.queryCircle, world, 0, 0, -1)
    fixtures.raises("width and height", world.queryRectangle, world, 0, 0, -1, 1)
    fixtures.raises("out", world.queryCircle, world, 0, 0, 1, 7)
  end)
end)

describe("a drawn line", function()
  local function lapped(constructor)
    local world = lariat.newWorld()
    world:newCircle(0, 0, 30)
    local line = world[constructor](world, -100, 0, { radius = 2 })
    line:moveHand(0, -100)
    return ropes.orbit(line, 3)
  end

  it("knows its length, taut or slack", function()
    local rope = lapped("newRope")
    assert.are.near(ropes.lapLength(100, 32, 3.25), rope.drawnLength, 1e-6)
    rope.deployed = rope.tautLength + 100
    rope.world.gravityY = 980
    for _ = 1, 120 do
      rope.world:update(1 / 60)
    end
    assert.are.near(ropes.polylineLength(ropes.drawn(rope)), rope.drawnLength, 1e-6)
    assert.is_true(rope.drawnLength > rope.tautLength + 80)
  end)

  it("tells where a segment first crosses it, and stays whole", function()
    local world = lariat.newWorld()
    world:newCircle(100, 50, 0)
    local solver = ropes.solver(world, { 0, 0, 200, 0, 200, 100, 0, 100 })
    ropes.near({ 50 * 1.25 ^ 0.5, 50, 25 }, solver:intersect(50, -9, 50, 200))
    ropes.near({ 150 * 1.25 ^ 0.5, 50, 75 }, solver:intersect(50, 200, 50, -9))
    assert.is_nil(solver:intersect(50, 30, 50, 70))
    local chain = world:newChain(0, 300, 100, 300, { links = 10 })
    ropes.near({ 35, 35, 300 }, chain:intersect(35, 290, 35, 310))
    assert.is_false(chain:isBroken(4))
  end)

  it("is cut at a distance, on the right lap", function()
    for _, distance in ipairs({ 40, 150, 350, 550 }) do
      local rope = lapped("newRope")
      local length = rope.drawnLength
      local first, second = rope:cutAt(distance)
      ropes.near({ distance, length - distance, within = 3 }, first.length, second.length)
      assert.is_true(rope.isDestroyed)
    end
  end)

  it("counts no broken link, and is not cut off its ends", function()
    local world = lariat.newWorld()
    local chain, rope = world:newChain(0, 0, 100, 0, { links = 10 }), ropes.rope(world, { 0, 0, 100, 0 })
    assert.are.same({ 4, 5 }, { chain:cutAt(35), chain:cutAt(35) })
    assert.are.near(80, chain.drawnLength, 1e-9)
    assert.are.same({}, { chain:cutAt(81), rope:cutAt(-1), rope:cutAt(math.huge) })
    fixtures.raises("distance", rope.cutAt, rope, 0 / 0)
    assert.is_false(rope.isDestroyed)
  end)
end)
