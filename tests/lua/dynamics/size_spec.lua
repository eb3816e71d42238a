-- Islands of many bodies, and of very different masses. tests/core/rows_test.c has what they cost.
local physics = require "tests.lua.support.physics"
local seeds = require "tests.lua.support.seeds"

local function assertLengths(world)
  for _, rope in ipairs(world:getRopes()) do
    assert(rope.tautLength <= rope.maxLength + 1e-6, ("a rope is %g too long"):format(rope.tautLength - rope.maxLength))
  end
end

---Ties `count` bodies in lines of `width`, each to the one before it and to the one beside it in the last line.
local function tieGrid(count, width, newBody)
  local bodies = {}
  for i = 0, count - 1 do
    bodies[i] = newBody(i // width, i % width)
    for _, other in pairs({ bodies[i - width], i % width > 0 and bodies[i - 1] or nil }) do
      physics.tie(bodies[i], other)
    end
  end
end

describe("a net that lands", function()
  it("keeps its lengths and gains no energy, also in the frames that run out of work", function()
    seeds.each(3, {}, function()
      local world, columns = physics.newWorld(), math.random(2, 9)
      world:newRectangle(-1000, 50, 2000, 50)
      world:newCircle(seeds.between(0, 20 * columns), 30, seeds.between(5, 25))
      local options = { radius = 4, friction = seeds.oneOf({ 0, 0.5 }), vy = seeds.between(0, 600) }
      tieGrid(8 * columns, columns, function(row, column)
        return world:newBody(20 * column, -20 * row, options)
      end)
      local energy = physics.energy(world)
      physics.run(world, 1, function()
        assertLengths(world)
        assert(physics.energy(world) <= energy + 1e-3 * math.abs(energy))
      end)
    end)
  end)
end)

describe("a long string or ladder that lands across a row of blocks", function()
  for _, rows in ipairs({ 1, 2 }) do
    it(("keeps its lengths in every frame, with %d rows"):format(rows), function()
      local world = physics.newWorld()
      world:newRectangle(-1000, 90, 10000, 50)
      for x = 0, 8000, 170 do
        world:newRectangle(x, 20 + x % 37, 44, 70)
      end
      tieGrid(400, rows, function(column, row)
        return world:newBody(20 * column, -30 * row, { radius = 3, friction = 0.5, vy = 400 })
      end)
      local energy = physics.energy(world)
      physics.run(world, 0.4, function()
        assertLengths(world)
        assert(physics.energy(world) <= energy)
      end)
    end)
  end
end)

describe("a heap of a hundred solid bodies", function()
  it("falls asleep, with none sunk into another by over a fiftieth of its radius", function()
    local world = physics.newWorld()
    world:newBoundary({ 0, -3000, 250, -3000, 250, 0, 0, 0 })
    for i = 1, 100 do
      world:newBody(12 + i * 61 % 226, -10 - 3 * i, { radius = 8 + i % 4, isSolid = true, friction = 0.3 })
    end
    physics.run(world, 6)
    for _, body in ipairs(world:getBodies()) do
      assert.is_true(body.isAsleep)
      assert.are.same({ body }, world:queryCircle(body.x, body.y, 0.98 * body.radius))
    end
  end)
end)

describe("light bodies between an anchor and a heavy one", function()
  for _, mass in ipairs({ 1e3, 1e9 }) do
    it(("tow a mass of %g all the way, and follow a lower limit"):format(mass), function()
      local world, above = physics.newWorld(), { x = 0, y = 0 }
      for i = 1, 5 do
        local body = world:newBody(i % 2 * 30, 40 * i, { mass = i == 5 and mass or 1 })
        physics.tie(body, above)
        above = body
      end
      local top = world:getRopes()[1]
      assert.are.same({ 300, -200 }, { top:moveAnchor(300, -200) })
      top.maxLength = 5
      assertLengths(world)
    end)
  end
end)
