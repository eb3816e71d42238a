-- The laps on a solid, when walls grow across them. Each wall's short way may lead back round that solid.
local lariat = require "lariat"
local levels = require "tests.lua.support.levels"
local ropes = require "tests.lua.support.ropes"
local seeds = require "tests.lua.support.seeds"

local between, near, paint = seeds.between, ropes.near, levels.paint

local SIDE, TILE, MIDDLE = levels.SIDE, levels.TILE, levels.SIDE // 2 + 1
local HALF = SIDE * TILE / 2

local function turnsOf(solver)
  return ropes.turnsAbout(solver:getNodes(), 0, 0)
end

local function withRock(tiles, size)
  return paint(tiles, MIDDLE - size, MIDDLE - size, MIDDLE + size, MIDDLE + size, 1)
end

local function rock(size)
  return withRock(levels.blank(), size)
end

---A rope from outside the map, wound about its middle.
local function windOn(tiles)
  local world, turns = lariat.newWorld(), seeds.oneOf({ 0.9, 1.2, 2.5, 6.3 }) * seeds.oneOf({ 1, -1 })
  local map = world:newTiles(-HALF, -HALF, SIDE, SIDE, TILE, TILE, { isSmooth = math.random(4) == 1 })
  map:setTiles(tiles)
  return ropes.orbit(world:newSolver(1.5 * HALF, 0, { radius = seeds.oneOf({ 0, 2, 5 }) }), turns), turns, map, world
end

local function assertKeeps(solver, turns)
  assert.is_false(solver.isPinched)
  near({ turns }, turnsOf(solver))
end

describe("the laps on a rock", function()
  for name, makeLevel in pairs({ ["a maze"] = levels.maze, rubble = levels.rubble }) do
    for _, crust in ipairs({ 0, 2 }) do
      it(("stay when %s grows round it, and %d tiles of its crust go"):format(name, crust), function()
        seeds.each(8, {}, function()
          local size = math.random(0, 10)
          local solver, turns, map = windOn(rock(size + crust))
          map:setTiles(withRock(levels.withoutBorder(makeLevel()), size))
          assertKeeps(solver, turns)
        end)
      end)
    end
  end

  it("stay when a wall of tiles wanders off from it", function()
    seeds.each(40, {}, function()
      local tiles = rock(math.random(0, 3))
      local solver, turns, map = windOn(tiles)
      local x, y = MIDDLE, MIDDLE
      for _ = 1, 3 do
        local toX, toY = table.unpack(seeds.oneOf({ { math.random(SIDE), y }, { x, math.random(SIDE) } }))
        paint(tiles, math.min(x, toX), math.min(y, toY), math.max(x, toX), math.max(y, toY), 1)
        x, y = toX, toY
      end
      map:setTiles(tiles)
      assertKeeps(solver, turns)
    end)
  end)

  it("stay when a long pole is laid over it", function()
    seeds.each(40, {}, function()
      local solver, turns, _, world = windOn(rock(math.random(0, 3)))
      world:newCapsule(between(-4, 4), between(-4, 4), between(-HALF, HALF), between(-HALF, HALF), between(0, 3))
      assertKeeps(solver, turns)
    end)
  end)
end)

describe("the laps on a bar", function()
  it("stay when it is reshaped into one that lies across it", function()
    seeds.each(40, {}, function()
      local world, turns = lariat.newWorld(), math.random(4) + 0.2
      local function planBar()
        local angle, ahead, behind = between(0, 2 * math.pi), between(20, 150), between(20, 50)
        local x, y = math.cos(angle), math.sin(angle)
        return ahead * x, ahead * y, -behind * x, -behind * y, between(1, 8)
      end
      local bar = world:newCapsule(planBar())
      local solver = ropes.orbit(world:newSolver(300, 0, { radius = math.random(0, 2) }), turns)
      bar:setShape(planBar())
      assertKeeps(solver, turns)
    end)
  end)
end)

describe("posts that a pole joins", function()
  it("leave the rope's turns as they were about the one with the most", function()
    seeds.each(100, { 1735, 2123 }, function()
      local world, posts = lariat.newWorld(), {}
      for i = 1, 5 do
        posts[i] = { x = between(-200, 200), y = between(-200, 200) }
        world:newCircle(posts[i].x, posts[i].y, 2)
      end
      local solver = world:newSolver(-300, 0, { radius = math.random(0, 1) })
      for _ = 1, 20 do
        solver:moveHand(between(-260, 260), between(-260, 260))
      end
      solver:moveHand(300, 0)
      for _, post in ipairs(posts) do
        post.turns = ropes.turnsAbout(solver:getNodes(), post.x, post.y)
      end
      table.sort(posts, function(a, b) return math.abs(a.turns) > math.abs(b.turns) end)
      local most, other = posts[1], posts[math.random(2, 5)]
      local pole = { most.x, most.y, between(-250, 250), between(-250, 250), other.x, other.y }
      if math.abs(most.turns) > 0.8 then
        world:newPolyline(pole, between(0, 6))
        assert.is_false(solver.isPinched)
        near({ most.turns }, ropes.turnsAbout(solver:getNodes(), most.x, most.y))
      end
    end)
  end)
end)

describe("the laps on a post", function()
  local world, solver
  before_each(function()
    world = lariat.newWorld()
    world:newCircle(0, 0, 5)
    solver = ropes.orbit(world:newSolver(0, -20, { radius = 1 }), 3)
  end)

  it("move out round the tip of a pole that is set on it", function()
    world:newCapsule(0, 0, 0, 200, 4)
    assertKeeps(solver, 3)
    assert.near(3 * (2 * 200 + 2 * math.pi * 5.5), solver.tautLength, 25)
  end)

  it("keep their place in a coil round two posts", function()
    solver:reset(0, -100, 0, -100)
    world:newCircle(-60, 0, 5)
    ropes.orbit(solver, 4)
    world:newCapsule(0, 0, 0, 200, 4)
    assertKeeps(solver, 4)
    local nodes, crossings = solver:getNodes(), 0
    for i = 1, #nodes - 3, 2 do
      crossings = crossings + ((nodes[i] < -30) ~= (nodes[i + 2] < -30) and 1 or 0)
    end
    assert.equal(2 * 4, crossings)
    near({ 4 }, ropes.turnsAbout(nodes, -60, 0))
  end)

  it("move out round a pole while a door holds the leg that leaves them", function()
    world:newRectangle(400, -3000, 20, 2980)
    world:newRectangle(400, 20, 20, 3000)
    ropes.orbit(solver, 0.25):moveHand(600, 0)
    local door = world:newRectangle(400, -20, 20, 40)
    world:newCapsule(0, 0, -160, -120, 4)
    door:destroy()
    assertKeeps(solver, 3.25)
  end)

  it("are pinched by a strut even if they come to exactly one turn", function()
    for x = -29, -20 do
      for _, turns in ipairs({ 1, -1 }) do
        world = lariat.newWorld()
        world:newCircle(0, 0, 5)
        world:newRectangle(-2000, 60, 4000, 20)
        solver = ropes.orbit(world:newSolver(x, -30), turns)
        solver:moveHand(x, -30)
        world:newRectangle(-2, 0, 4, 60)
        assert.is_true(solver.isPinched)
      end
    end
  end)

  describe("that a strut joins to a long floor", function()
    local strut, length
    before_each(function()
      world:newRectangle(-2000, 40, 4000, 20)
      length, strut = solver.tautLength, world:newRectangle(-2, 0, 4, 40)
    end)

    it("are pinched until that goes, whatever else does", function()
      assert.is_true(solver.isPinched)
      world:newRectangle(-40, -40, 15, 70):destroy()
      assert.is_true(solver.isPinched)
      strut:destroy()
      assertKeeps(solver, 3)
      near({ length }, solver.tautLength)
    end)

    it("are untangled round the whole floor", function()
      assert.is_true(solver:untangle())
      assertKeeps(solver, 3)
      assert.is_true(solver.tautLength > 3 * 2 * 4000)
    end)
  end)
end)
