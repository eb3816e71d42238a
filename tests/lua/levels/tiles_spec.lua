local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"
local ropes = require "tests.lua.support.ropes"

local near, raises = ropes.near, fixtures.raises
local world

before_each(function() world = lariat.newWorld(0, 980) end)

---A map of 10 px tiles at the origin, from rows in which # is solid.
local function draw(rows, options)
  local map, list = world:newTiles(0, 0, #rows[1], #rows, 10, 10, options), {}
  for tile in table.concat(rows):gmatch(".") do
    list[#list + 1] = tile == "#"
  end
  map:setTiles(list)
  return map
end

local function areaOf(rings)
  local area = 0
  for _, p in ipairs(rings) do
    for i = 1, #p, 2 do
      local k = (i + 1) % #p + 1
      area = area + (p[i] * p[k + 1] - p[k] * p[i + 1]) / 2
    end
  end
  return area
end

local function run(seconds)
  for _ = 1, seconds * 60 do world:update(1 / 60) end
end

describe("a tile map", function()
  it("is one obstacle, empty at first", function()
    local map = world:newTiles(10, 20, 4, 3, 16, 8)
    assert.same({ "tiles", 4, 3, 16, 8 }, { map.kind, map.columns, map.rows, map.tileWidth, map.tileHeight })
    assert.same({ 10, 20, 74, 20, 74, 44, 10, 44 }, map:getPoints())
    assert.same({}, map:getOutlines())
    assert.is_nil(world:rayCast(0, 30, 100, 30))
    map:setTile(2, 2, true)
    assert.same({ map, 26, 30, -1, 0 }, { world:rayCast(0, 30, 100, 30) })
    assert.same({ true, false, false }, { map:getTile(2, 2), map:getTile(3, 2), map:getTile(0, 9) })
  end)

  it("outlines each straight run as one edge, and holes the other way round", function()
    local map = world:newTiles(0, 0, 100, 70, 2, 1)
    map:fill(0, 0, 1000)
    assert.same({ { 0, 0, 200, 0, 200, 70, 0, 70 } }, map:getOutlines())
    map:setTile(33, 33, 0)
    local out = { {}, { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10 }, {} }
    assert.equal(out, map:getOutlines(out))
    assert.same({ 2, 8, 200 * 70 - 2 }, { #out, #out[2], areaOf(out) })
  end)

  it("makes one slope of a smooth staircase", function()
    local map = draw({ "#...", "##..", "###.", "####" }, { isSmooth = true })
    assert.same({ { 5, 0, 40, 35, 35, 40, 5, 40, 0, 35, 0, 5 } }, map:getOutlines())
    near({ 22, 17, math.sqrt(0.5), -math.sqrt(0.5) }, select(2, world:rayCast(22, -5, 22, 50)))
  end)

  it("is solid exactly within its outlines, also once it has turned", function()
    math.randomseed(1)
    for trial = 1, 8 do
      world = lariat.newWorld()
      local map = world:newTiles(-100, -100, 40, 40, 5, 6, { isSmooth = trial % 2 == 0, angle = trial // 3 })
      for _ = 1, 700 do map:setTile(math.random(40), math.random(40), true) end
      local rings = map:getOutlines()
      for _ = 1, 100 do
        local x, y, turns = math.random() * 240 - 120, math.random() * 240 - 120, 0
        for _, ring in ipairs(rings) do
          local closing = { ring[#ring - 1], ring[#ring], ring[1], ring[2] }
          turns = turns + ropes.turnsAbout(ring, x, y) + ropes.turnsAbout(closing, x, y)
        end
        assert.equal(turns > 0.5, world:rayCast(x, y, x + 1e-6, y) ~= nil)
      end
    end
  end)

  it("is closed where tiles touch at a corner", function()
    for _, isSmooth in ipairs({ false, true }) do
      world = lariat.newWorld()
      draw({ "#.", ".#" }, { isSmooth = isSmooth })
      local x, y = world:newSolver(20, 0):moveHand(0, 20)
      assert.is_true(x >= y)
    end
  end)

  it("lets a body slide its whole length without a bump", function()
    world:newTiles(0, 100, 300, 2, 8, 8):fill(0, 0, 1e4)
    local body = world:newBody(10, 92, { radius = 8, vx = 600, friction = 0 })
    run(3)
    near({ 1810, 92, 600, 0 }, body.x, body.y, body.vx, body.vy)
  end)

  it("lets an end slide just as its rectangles do, also on a long throw", function()
    for seed = 1, 8 do
      math.randomseed(seed)
      local mapped, plain = lariat.newWorld(), lariat.newWorld()
      local map = mapped:newTiles(0, 0, 40, 40, 10, 10)
      for _ = 1, 25 do map:fill(400 * math.random(), 400 * math.random(), 30 * math.random()) end
      for i = 0, 1599 do
        if map:getTile(i % 40 + 1, i // 40 + 1) then plain:newRectangle(i % 40 * 10, i // 40 * 10, 10, 10) end
      end
      local a, b = mapped:newSolver(-30, -30, { radius = seed % 4 }), plain:newSolver(-30, -30, { radius = seed % 4 })
      for _ = 1, 150 do
        local x, y = 400 * math.random(), 400 * math.random()
        near({ b:moveHand(x, y) }, a:moveHand(x, y))
        near({ b.tautLength }, a.tautLength)
      end
    end
  end)

  it("moves and turns as its rectangles' union would", function()
    local map = draw({ "###", "#..", "#.." })
    local other = lariat.newWorld()
    local polygon = other:newPolygon({ 0, 0, 30, 0, 30, 10, 10, 10, 10, 30, 0, 30 })
    local a, b = ropes.solver(world, { 100, -200, 100, 200 }), ropes.solver(other, { 100, -200, 100, 200 })
    for step = 1, 5 do
      map:moveTo(60 * step, 15, 2 * step)
      polygon:moveTo(60 * step, 15, 2 * step)
      near({ b.tautLength, b.wrapCount }, a.tautLength, a.wrapCount)
    end
    map:carve(map.x, map.y, 100)
    near({ 400, 0 }, a.tautLength, a.wrapCount)
  end)

  it("pinches a rope as it moves, and lets it go again", function()
    local map = draw({ "#.#", "###" })
    world:newRectangle(-50, 60, 130, 20)
    local solver = ropes.solver(world, { -100, 40, 130, 40 }, { radius = 1 })
    map:moveTo(15, 60)
    assert.is_true(solver.isPinched)
    map:moveTo(15, 0)
    assert.is_false(solver.isPinched)
    near({ 230 }, solver.tautLength)
  end)

  it("takes the options of any obstacle", function()
    draw({ "###" }, { layer = "glass" })
    local solver = world:newSolver(15, -20, { ignores = { "glass" } })
    near({ 15, 50 }, solver:moveHand(15, 50))
  end)

  it("is rewound by a snapshot, which later edits leave alone", function()
    local map = draw({ "###", "###" })
    local snapshot = world:snapshot()
    for _ = 1, 2 do
      map:carve(5, 5, 1)
      assert.equal(500, areaOf(map:getOutlines()))
      world:restore(snapshot)
      assert.equal(600, areaOf(map:getOutlines()))
    end
  end)

  it("names what is wrong, and changes nothing", function()
    local map = draw({ "##", "##" })
    raises("columns and rows must be 1 or more", world.newTiles, world, 0, 0, 0, 2, 8, 8)
    raises("at most 32,768", world.newTiles, world, 0, 0, 40000, 2, 8, 8)
    raises("must be above 0", world.newTiles, world, 0, 0, 2, 2, 0, 8)
    raises("column must be from 1 to 2", map.setTile, map, 3, 1, true)
    raises("isSolid must be true or false", map.setTile, map, 1, 1)
    raises("2 columns by 2 rows need 4", map.setTiles, map, { { 0, 0 }, { 0, 0 } })
    raises("list[4] must be a number, true or false", map.setTiles, map, { 0, 0, 0, "#" })
    raises("use setTiles", map.setShape, map, 0, 0, 1, 1)
    raises("not a tile map", map.carve, world:newCircle(90, 0, 1), 0, 0, 1)
    raises("only a tile map", world.newCircle, world, 0, 0, 1, { isSmooth = true })
    assert.equal(400, areaOf(map:getOutlines()))
  end)
end)

describe("an edit of tiles", function()
  local function post(options)
    local map = world:newTiles(-50, -50, 10, 10, 10, 10, options)
    map:fill(0, 0, 30)
    return map, ropes.orbit(world:newSolver(200, 0, { radius = 1 }), 3)
  end

  it("keeps the laps on what is left, and on what grows over them", function()
    for _, isSmooth in ipairs({ false, true }) do
      world = lariat.newWorld()
      local map, solver = post({ isSmooth = isSmooth })
      map:carve(30, 0, 35)
      near({ 3, within = 1e-9 }, ropes.turnsAbout(solver:getNodes(), -15, 1))
      map:fill(0, 0, 45)
      assert.is_false(solver.isPinched)
      near({ 3, within = 1e-9 }, ropes.turnsAbout(solver:getNodes(), -15, 1))
      map:carve(0, 0, 100)
      near({ 0 }, solver.tautLength)
    end
  end)

  it("reports only the corners that change", function()
    local map = draw({ "###", "###", "###" })
    local solver = ropes.solver(world, { -10, 50, -10, -10, 40, -10, 40, 50 })
    local log = ropes.listen(solver)
    map:setTile(2, 1, false)
    assert.same({}, log)
    map:setTile(3, 1, false)
    assert.same({ "-30,0", "+10,0", "+30,10" }, log)
  end)

  it("pinches a rope that it shuts in, until it opens", function()
    local map = world:newTiles(0, -500, 1, 100, 10, 10)
    map:fill(0, 0, 1000)
    map:setTile(1, 51, false)
    local solver = ropes.solver(world, { -50, 5, 50, 5 })
    map:setTile(1, 51, true)
    assert.is_true(solver.isPinched)
    map:setTile(1, 51, false)
    assert.is_false(solver.isPinched)
    near({ 100 }, solver.tautLength)
  end)

  it("lifts a body out of new tiles, and drops it when they go", function()
    local map = draw({ "...", "...", "###" })
    local body = world:newBody(15, 16, { radius = 4 })
    run(2)
    map:setTiles({ 0, 0, 0, 1, 1, 1, 1, 1, 1 })
    near({ 15, 6 }, body.x, body.y)
    run(2)
    map:carve(15, 15, 100)
    run(1)
    assert.is_true(body.y > 400)
  end)

  it("lets an anchor and a pin go with the tile under them, and no sooner", function()
    local map = draw({ "#####", "#####" })
    local rope, chain = world:newRope(22, 20), world:newChain(28, 22, 28, 100)
    rope:attachAnchor(map)
    chain:pin(1, map)
    for _, tile in ipairs({ { 2, 2 }, { 4, 2 }, { 3, 1 } }) do map:setTile(tile[1], tile[2], false) end
    run(0.5)
    assert.equal(map, rope.anchorAttachment)
    near({ 22, 22, 28, 22 }, rope.anchorX, rope.anchorY, chain:getBead(1))
    map:setTile(3, 2, false)
    run(0.5)
    assert.is_nil(rope.anchorAttachment)
    assert.is_true(select(2, chain:getBead(1)) > 100)
  end)

  it("moves only the slack that new tiles cover", function()
    local map = world:newTiles(0, 0, 100, 40, 10, 10)
    for column = 1, 100 do map:setTile(column, 21, true) end
    local rope = ropes.rope(world, { 50, 100, 950, 100 })
    rope.deployed = 1100
    run(6)
    map:fill(300, 200, 25)
    assert.is_true(ropes.clearance(ropes.drawn(rope), 300, 200) > 20)
    local beads = rope:getBeads()
    assert.is_true(beads[#beads // 6 * 4] > 190)
  end)
end)

describe("a polyline", function()
  it("is open, solid from both sides, and has no inside", function()
    local cup = world:newPolyline({ 0, 0, 0, 100, 100, 100, 100, 0 })
    assert.same({ "polyline", 0 }, { cup.kind, cup.radius })
    local solver = ropes.solver(world, { -50, 50, -50, -50, 50, -50, 50, 500 })
    near({ 50, 100, 1 }, solver.handX, solver.handY, solver.wrapCount)
    near({ 50, 100, 0, 1 }, select(2, world:rayCast(50, 200, 50, 50)))
  end)

  it("takes a radius, a pivot, options and a new shape", function()
    local wall = world:newPolyline({ 0, 0, 100, 0 }, 5, 0, 0, { angle = math.pi / 2 })
    near({ -5, 50 }, select(2, world:rayCast(-50, 50, 50, 50)))
    wall:setShape({ 0, 0, 10, 10, 20, 0 }, 2)
    assert.same({ 2, 10, 5 }, { wall.radius, wall.x, wall.y })
    assert.equal("wire", world:newPolyline({ 0, 0, 1, 1 }, { layer = "wire" }).layer)
    raises("at least 2 vertices", world.newPolyline, world, { 0, 0 })
  end)
end)
