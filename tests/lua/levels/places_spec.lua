-- Finding a way and finding room, against answers that a grid gives.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"
local ropes = require "tests.lua.support.ropes"

local random = math.random
local SIZE = 16

---Random tiles with an empty rim, as one map or as rectangles.
local function scatter(world, side, share, isOneMap)
  local solid = {}
  for i = 1, side * side do
    local column, row = (i - 1) % side, (i - 1) // side
    solid[i] = column > 0 and row > 0 and column < side - 1 and row < side - 1 and random() < share
    if solid[i] and not isOneMap then world:newRectangle(column * SIZE, row * SIZE, SIZE, SIZE) end
  end
  if isOneMap then world:newTiles(0, 0, side, side, SIZE, SIZE):setTiles(solid) end
  return solid
end

local function flood(solid, side, start)
  local reached, queue = { [start] = true }, { start }
  for _, i in ipairs(queue) do
    for _, step in ipairs({ -1, 1, -side, side }) do
      if solid[i + step] == false and not reached[i + step] then
        reached[i + step], queue[#queue + 1] = true, i + step
      end
    end
  end
  return reached
end

local function middleOf(i, side) return ((i - 1) % side + 0.5) * SIZE, ((i - 1) // side + 0.5) * SIZE end

local function anyFreeTile(solid, side)
  local i = random(#solid)
  if solid[i] then return anyFreeTile(solid, side) end
  return i, middleOf(i, side)
end

local function spiral()
  local points = {}
  for step = 8, 800 do
    points[#points + 1] = step * math.cos(step * math.pi / 8)
    points[#points + 1] = step * math.sin(step * math.pi / 8)
  end
  return points
end

describe("reset", function()
  for seed = 1, 8 do
    it("finds a way among tiles exactly when there is one, seed " .. seed, function()
      math.randomseed(seed)
      local world, side = lariat.newWorld(), random(10, 60)
      local solid = scatter(world, side, 0.25 + 0.2 * random(), seed % 2 == 0)
      local solver = world:newSolver(-50, -50, { radius = ({ 0, 2, 7.9, SIZE / 2 })[seed // 2 % 4 + 1] })
      for _ = 1, 12 do
        local from, x1, y1 = anyFreeTile(solid, side)
        local to, x2, y2 = anyFreeTile(solid, side)
        solver:reset(x1, y1, x2, y2)
        assert.equal(not flood(solid, side, from)[to], solver.isPinched)
      end
    end)
  end

  it("finds a way through maps that share a grid, among other solids, when their rectangles leave one", function()
    local mapLength, plainLength = 0, 0
    for seed = 1, 12 do
      math.randomseed(seed)
      local mapped, plain, side = lariat.newWorld(), lariat.newWorld(), 36
      local maps = { mapped:newTiles(0, 0, side, side, SIZE, SIZE), mapped:newTiles(0, 0, side, side, SIZE, SIZE) }
      for i, isSolid in ipairs(scatter(plain, side, 0.1 + 0.25 * random())) do
        maps[random(2)]:setTile((i - 1) % side + 1, (i - 1) // side + 1, isSolid)
      end
      local function anywhere() return side * SIZE * random(), side * SIZE * random() end
      for _ = 1, seed % 2 * 12 do
        local x, y = anywhere()
        mapped:newCircle(x, y, 20)
        plain:newCircle(x, y, 20)
      end
      local options = { radius = ({ 0, 3, 11 })[seed % 3 + 1] }
      local first, second = mapped:newSolver(-50, -50, options), plain:newSolver(-50, -50, options)
      for _ = 1, 6 do
        local x1, y1 = anywhere()
        first:reset(x1, y1, anywhere())
        second:reset(first.anchorX, first.anchorY, first.handX, first.handY)
        assert.equal(second.isPinched, first.isPinched)
        mapLength, plainLength = mapLength + first.tautLength, plainLength + second.tautLength
      end
    end
    assert.near(1, mapLength / plainLength, 0.03)
  end)

  it("leaves a map to get round its wall, unless a boundary shuts that way", function()
    local world = lariat.newWorld()
    world:newTiles(0, 0, 3, 2, 10, 20):setTiles({ 0, 1, 0, 0, 1, 0 })
    local solver = world:newSolver(0, 0, { radius = 0 })
    solver:reset(6, 3, 24, 3)
    assert.near(5 + 10 + 5, solver.tautLength, 1e-9)
    world:newBoundary({ 0, 0, 30, 0, 30, 41, 0, 41 })
    solver:reset(6, 3, 24, 3)
    assert.near(10 + 2 * ropes.distance(6, 3, 10, 40), solver.tautLength, 1e-9)
    world:newBoundary({ 0, 0, 30, 0, 30, 40, 0, 40 })
    solver:reset(6, 3, 24, 3)
    assert.is_true(solver.isPinched)
  end)

  it("finds the way out of a long spiral", function()
    local world = lariat.newWorld()
    world:newPolyline(spiral())
    local solver = world:newSolver(0, 0, { radius = 2 })
    solver:reset(0, 0, 900, 0)
    assert.is_false(solver.isPinched)
    assert.is_true(solver.wrapCount > 750)
  end)
end)

describe("a new obstacle", function()
  for seed = 1, 8 do
    it("that is a level laid over the rope is gone through exactly when there is a way, seed " .. seed, function()
      math.randomseed(seed)
      for _ = 1, 6 do
        local side = random(10, 60)
        local solid = scatter(lariat.newWorld(), side, 0.3 + 0.15 * random(), true)
        local from, x1, y1 = anyFreeTile(solid, side)
        local to, x2, y2 = anyFreeTile(solid, side)
        local world = lariat.newWorld()
        local rope = ropes.rope(world, { x1, y1, x2, y2 }, { radius = ({ 0, 2, 7.9, SIZE / 2 })[seed % 4 + 1] })
        world:newTiles(0, 0, side, side, SIZE, SIZE):setTiles(solid)
        assert.equal(not flood(solid, side, from)[to], rope.isPinched)
      end
    end)
  end

  it("is gone round however long its own outline is", function()
    local world = lariat.newWorld()
    local solver = ropes.solver(world, { 0, 0, 900, 0 }, { radius = 2 })
    world:newPolyline(spiral())
    assert.is_false(solver.isPinched)
    assert.is_true(solver.wrapCount > 750)
  end)
end)

describe("untangle", function()
  for seed = 1, 6 do
    it("frees a rope that tiles are built on one by one, for as long as there is a way, seed " .. seed, function()
      math.randomseed(seed)
      local world, side = lariat.newWorld(), 40
      local solid = scatter(lariat.newWorld(), side, 0, true)
      local map = seed % 2 == 0 and world:newTiles(0, 0, side, side, SIZE, SIZE)
      local from, to = 8 * side + 8, 32 * side + 32
      local x1, y1 = middleOf(from, side)
      local rope, pinches = ropes.rope(world, { x1, y1, middleOf(to, side) }, { radius = seed // 2 * 2 }), 0
      repeat
        local i, x, y = anyFreeTile(solid, side)
        if i ~= from and i ~= to and math.min(x, y) > SIZE and math.max(x, y) < (side - 1) * SIZE then
          solid[i] = true
          if map then map:fill(x, y, 1) else world:newRectangle(x - SIZE / 2, y - SIZE / 2, SIZE, SIZE) end
        end
        if rope.isPinched then
          pinches = pinches + 1
          assert.equal(flood(solid, side, from)[to] or false, rope:untangle())
        end
      until rope.isPinched
      assert.is_nil(flood(solid, side, from)[to])
      assert.is_true(pinches > 1)
    end)
  end
end)

describe("a buried body", function()
  it("goes to the nearest free point, however the solids overlap", function()
    for seed = 1, 12 do
      math.randomseed(seed)
      local world, radius = lariat.newWorld(), 1 + seed % 3 * 4
      for cell = 0, 63 do
        local x, y = cell % 8 * 24 + 6 * random(), cell // 8 * 24 + 6 * random()
        if random(3) == 1 then world:newCircle(x, y, 14) else world:newRectangle(x - 12, y - 12, 24, 24) end
      end
      local x, y = 50 + 70 * random(), 50 + 70 * random()
      local body = world:newBody(x, y, { radius = radius })
      assert.same({ body }, world:queryCircle(body.x, body.y, radius - 1e-6))
      local away = ropes.distance(x, y, body.x, body.y)
      body:destroy()
      for _ = 1, 2000 do
        local reach, angle = 0.999 * away * math.sqrt(random()), 2 * math.pi * random()
        local hits = world:queryCircle(x + reach * math.cos(angle), y + reach * math.sin(angle), radius)
        assert(away == 0 or #hits > 0)
      end
    end
  end)

  it("finds a pocket of exactly its size among flush rectangles", function()
    local world = lariat.newWorld()
    for cell = 0, 399 do
      if cell ~= 147 then world:newRectangle(cell % 20 * SIZE, cell // 20 * SIZE, SIZE, SIZE) end
    end
    local body = world:newBody(160, 160, { radius = SIZE / 2 })
    ropes.near({ 120, 120 }, body.x, body.y)
  end)
end)

describe("an outline on a small grid", function()
  ---The least and the greatest winding of a ring, sampled off the lines of its grid.
  local function windings(ring)
    local closed, least, most = table.move(ring, 1, 2, #ring + 1, { table.unpack(ring) }), 0, 0
    for sample = 0, 40 * 40 - 1 do
      local x, y = sample % 40 * 0.75 + 0.313, sample // 40 * 0.75 + 0.177
      local turns = math.floor(ropes.turnsAbout(closed, x, y) + 0.5)
      least, most = math.min(least, turns), math.max(most, turns)
    end
    return least, most
  end

  local function lapIn(world)
    return ropes.orbit(world:newSolver(100, 0), 1).tautLength
  end

  it("is refused if it winds round some place twice or backward, and the error says where", function()
    math.randomseed(1)
    local accepted = 0
    for _ = 1, 200 do
      local world, ring = lariat.newWorld(), {}
      for i = 1, 2 * random(4, 6) do ring[i] = 10 * random(0, 3) end
      local least, most = windings(ring)
      if most - least > 1 then
        fixtures.raises("cross their own outline, as they do at (", world.newPolygon, world, ring)
      elseif pcall(world.newPolygon, world, ring) then
        accepted = accepted + 1
        local walls = lariat.newWorld() -- a lap is as long as one round the same edges as walls
        walls:newPolyline(ring)
        ropes.near({ lapIn(walls) }, lapIn(world))
      end
    end
    assert.is_true(accepted > 20)
  end)
end)
