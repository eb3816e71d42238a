-- A whole level that is swapped for another under a rope.
local lariat = require "lariat"
local levels = require "tests.lua.support.levels"
local ropes = require "tests.lua.support.ropes"
local seeds = require "tests.lua.support.seeds"

local maze, near, paint, rubble = levels.maze, ropes.near, levels.paint, levels.rubble

local SIDE, TILE = levels.SIDE, levels.TILE
local FIRST, LAST = 1.5 * TILE, (SIDE - 1.5) * TILE
local HALL = 25.5 * TILE -- the middle of tile 26, 26

local function crossLevel(tiles, radius)
  local world = lariat.newWorld()
  local map = world:newTiles(0, 0, SIDE, SIDE, TILE, TILE)
  map:setTiles(tiles)
  local solver = world:newSolver(FIRST, FIRST, { radius = radius })
  solver:reset(FIRST, FIRST, LAST, LAST)
  return solver, map, world
end

local function assertClear(map, solver)
  assert.is_false(solver.isPinched)
  for along = 0, solver.tautLength, TILE / 4 do
    local x, y = solver:getPointAt(along)
    if map:getTile(x // TILE + 1, y // TILE + 1) then
      error(("the rope is in a tile at %g, %g"):format(x, y))
    end
  end
end

---In a maze there is only one way, so a fresh route must come to the same length.
local function assertOnOnlyWay(solver)
  assert.is_false(solver.isPinched)
  local length = solver.tautLength
  solver:reset(solver.anchorX, solver.anchorY, solver.handX, solver.handY)
  near({ solver.tautLength }, length)
end

---Swaps in a maze with a wall down column 25. Also returns that maze without the wall.
local function partEnds()
  math.randomseed(1)
  local solver, map = crossLevel(maze(), 2)
  local tiles = maze()
  map:setTiles(paint(table.move(tiles, 1, #tiles, 1, {}), 25, 1, 25, SIDE, 1))
  assert.is_true(solver.isPinched)
  return solver, map, tiles
end

describe("a new level under a rope", function()
  it("leaves it on the one way through a maze", function()
    seeds.each(3, {}, function()
      local solver, map = crossLevel(maze(), seeds.oneOf({ 0, 2 }))
      map:setTiles(maze())
      near({ FIRST, FIRST, LAST, LAST }, solver.anchorX, solver.anchorY, solver.handX, solver.handY)
      assertOnOnlyWay(solver)
    end)
  end)

  it("does so when it has run a loop in the old maze", function()
    math.randomseed(1)
    local solver, map = crossLevel(maze(), 2)
    -- The loop goes through the wall that has the longest way round it.
    local way, gap = {}, nil
    for column = 3, SIDE - 2, 2 do
      solver:reset((column - 1.5) * TILE, HALL, (column + 0.5) * TILE, HALL)
      if #solver:getNodes() > #way then
        way, gap = solver:getNodes(), column
      end
    end
    map:setTile(gap, 26, false)
    solver:reset(way[1], way[2], way[1], way[2])
    ropes.walk(ropes.walk(solver, way), way)
    map:setTiles(maze())
    assertOnOnlyWay(solver)
  end)

  it("takes it through a maze with blocks that stand free", function()
    seeds.each(3, {}, function()
      local solver, map = crossLevel(maze(), 2)
      local tiles = maze()
      for _ = 1, 12 do
        tiles[(2 * math.random(SIDE // 2) - 1) * SIDE + 2 * math.random(SIDE // 2 - 1) + 1] = 0
      end
      map:setTiles(tiles)
      assertClear(map, solver)
    end)
  end)

  it("lets go of a coil that it joins to the outer wall, though it shares the old level's margin", function()
    seeds.each(3, {}, function()
      local hall = paint(paint({}, 1, 1, SIDE, SIDE, 1), 2, 2, SIDE - 1, SIDE - 1, 0)
      local solver, map = crossLevel(paint(hall, 35, 35, 35, 35, 1), 2)
      for _ = 1, 2 do
        ropes.walk(solver, { FIRST, LAST, FIRST, FIRST, LAST, FIRST, LAST, LAST })
      end
      map:setTiles(paint(paint(maze(), 2, 2, 3, SIDE - 1, 0), 2, 2, SIDE - 1, 3, 0))
      assertClear(map, solver)
    end)
  end)

  it("pinches it only if there is no way, though it walls in some of its wraps", function()
    seeds.each(5, {}, function()
      local solver, map = crossLevel(maze(), seeds.oneOf({ 1, 4 }))
      map:setTiles(rubble())
      if solver.isPinched then
        assert.is_false(solver:untangle())
      else
        assertClear(map, solver)
      end
    end)
  end)

  it("pinches it if it parts the ends, until there is a way again", function()
    local solver, map, tiles = partEnds()
    map:setTiles(tiles)
    assert.is_true(not solver.isPinched or solver:untangle())
    assertClear(map, solver)
  end)

  it("lets it be untangled once a wall between its ends has been dug away", function()
    local solver, map, tiles = partEnds()
    for row = 1, SIDE do
      map:setTile(25, row, tiles[(row - 1) * SIDE + 25] == 1)
    end
    assert.is_true(solver.isPinched)
    assert.is_true(solver:untangle())
    near({ FIRST, FIRST, LAST, LAST }, solver.anchorX, solver.anchorY, solver.handX, solver.handY)
    assertOnOnlyWay(solver)
  end)

  local function withHall()
    local walled = paint(paint(maze(), 20, 20, 32, 32, 0), 22, 22, 30, 30, 1)
    return paint(paint(walled, 23, 23, 29, 29, 0), 22, 26, 22, 26, 0)
  end

  ---Of the rope's last stretch, about the hall's middle.
  local function turnsInHall(solver)
    local points = {}
    for along = solver.tautLength, 0, -1 do
      local x, y = solver:getPointAt(along)
      if math.max(math.abs(x - HALL), math.abs(y - HALL)) > 3 * TILE + 1 then
        break
      end
      table.move({ x, y }, 1, 2, #points + 1, points)
    end
    return -ropes.turnsAbout(points, HALL, HALL)
  end

  for name, makePost in pairs({
    ["a post"] = function(world) world:newCircle(HALL, HALL, TILE / 2) end,
    ["a tile that stands apart"] = function(_, map) map:setTile(26, 26, true) end,
  }) do
    for _, turns in ipairs({ 0.8, 5 }) do
      it(("leaves it wound by %g turns on %s"):format(turns, name), function()
        seeds.each(3, {}, function()
          local solver, map, world = crossLevel(withHall(), 2)
          makePost(world, map)
          solver:reset(FIRST, FIRST, HALL + 3 * TILE, HALL)
          local angle = 0
          while turnsInHall(solver) < turns do
            angle = angle + 0.5
            solver:moveHand(HALL + 3 * TILE * math.cos(angle), HALL + 3 * TILE * math.sin(angle))
          end
          local tiles, before = withHall(), turnsInHall(solver)
          tiles[25 * SIDE + 26] = map:getTile(26, 26)
          map:setTiles(tiles)
          assertClear(map, solver)
          near({ before, within = 0.05 }, turnsInHall(solver)) -- by either side of the door
        end)
      end)
    end
  end

  for _, case in ipairs({
    { name = "whole laps", reach = 300, turns = 3.2, seeds = { 5, 10 } },
    { name = "a turn by a rope that leads out of it", reach = 700, turns = 1.2, seeds = { 2, 3 } },
  }) do
    it(("keeps %s round a rock that it buries in rubble"):format(case.name), function()
      seeds.each(0, case.seeds, function()
        local world, side = lariat.newWorld(), 101
        local map, tiles = world:newTiles(-505, -505, side, side, TILE, TILE), {}
        map:fill(0, 0, 200)
        local solver = ropes.orbit(world:newSolver(case.reach, 0), case.turns)
        for i = 0, side * side - 1 do
          tiles[i + 1] = math.random() < 0.38 or map:getTile(i % side + 1, i // side + 1)
        end
        map:setTiles(tiles)
        assert.is_false(solver.isPinched)
        near({ case.turns, within = 0.05 }, ropes.turnsAbout(solver:getNodes(), 0, 0))
      end)
    end)
  end
end)

describe("an edit that is no new level", function()
  it("leaves a rope on its post in a room that it shuts, whatever else it changes", function()
    local world = lariat.newWorld()
    local map = world:newTiles(0, 0, SIDE, SIDE, TILE, TILE)
    local tiles = paint(paint(levels.blank(), 20, 20, 32, 32, 1), 21, 21, 31, 31, 0)
    map:setTiles(paint(paint(tiles, 20, 24, 20, 28, 0), 26, 26, 26, 26, 1))
    local solver = ropes.solver(world, { 100, 245, 280, 245, 280, 265, 100, 265 })
    local length = solver.tautLength
    map:setTiles(paint(paint(paint(tiles, 20, 24, 20, 28, 1), 1, 1, 1, 1, 1), SIDE, SIDE, SIDE, SIDE, 1))
    assert.is_true(solver.isPinched)
    map:setTiles(paint(tiles, 20, 24, 20, 28, 0))
    assert.is_false(solver.isPinched)
    near({ length }, solver.tautLength)
  end)

  it("leaves a rope on its posts in six rooms whose doors it shuts together", function()
    local world = lariat.newWorld()
    local map, tiles = world:newTiles(0, 0, SIDE, SIDE, TILE, TILE), levels.blank()
    local function eachRoom(visit)
      for room = 1, 6 do
        visit(10 * room - 5, 10 * room - 5)
      end
      map:setTiles(tiles)
    end
    local function setDoors(value)
      paint(paint(tiles, 1, 1, 1, 1, value), SIDE, SIDE, SIDE, SIDE, value) -- so that the edit's box holds the rope
      eachRoom(function(x, y) paint(tiles, x + 1, y + 6, x + 5, y + 6, value) end)
    end
    eachRoom(function(x, y)
      paint(paint(paint(tiles, x, y, x + 6, y + 6, 1), x + 1, y + 1, x + 5, y + 6, 0), x + 3, y + 3, x + 3, y + 3, 1)
    end)
    local solver = world:newSolver(5, 130)
    eachRoom(function(x, y)
      local left, right, top, bottom = (x + 1) * TILE, (x + 4) * TILE, (y + 1) * TILE, math.min(y + 18, SIDE - 2) * TILE
      ropes.walk(solver, { left, bottom, left, top, right, top, right, bottom })
    end)
    local length, wraps = solver.tautLength, solver.wrapCount
    assert.is_true(wraps >= 6 * 2)
    setDoors(1)
    assert.is_true(solver.isPinched)
    setDoors(0)
    near({ length, wraps }, solver.tautLength, solver.wrapCount)
  end)

  it("leaves a rope on its posts when one door shuts on it six times", function()
    local world = lariat.newWorld()
    world:newPolyline({ 0, -100, 0, -300, 400, -300, 400, 300, 0, 300, 0, 100 }, 2)
    local solver = world:newSolver(-200, -75)
    for y = -50, 50, 50 do
      world:newCircle(100, y, 8)
      world:newCircle(-100, y + 25, 8)
      ropes.walk(solver, { -150, y - 12, 150, y - 12, 150, y + 12, -150, y + 12 })
    end
    local length, door = solver.tautLength, world:newRectangle(-5, -100, 10, 200)
    assert.is_true(solver.isPinched)
    door:destroy()
    near({ length, 5 }, solver.tautLength, solver.wrapCount)
  end)

  it("leaves a rope on its post under a portcullis", function()
    local world = lariat.newWorld()
    world:newRectangle(-1000, 50, 2000, 20)
    local post, solver = world:newCircle(0, 0, 5), ropes.orbit(world:newSolver(25, 0), 2)
    ropes.walk(solver, { 500, 0 }):moveAnchor(25, -25)
    solver:moveAnchor(-500, -25)
    local turns, bars = solver:getWinding(post), { 305, -110, -305, -110 }
    for x = -300, 300, 120 do
      table.move({ x - 5, -100, x - 5, 50, x + 5, 50, x + 5, -100 }, 1, 8, #bars + 1, bars)
    end
    local portcullis = world:newPolygon(bars)
    assert.is_true(solver.isPinched)
    portcullis:destroy()
    near({ turns }, solver:getWinding(post))
  end)

  it("keeps a coil on a pillar when a mound with many corners grows against it", function()
    local world = lariat.newWorld()
    local map = world:newTiles(-200, -200, 200, 200, 2, 2)
    map:fill(0, 0, 6)
    local solver = ropes.orbit(world:newSolver(190, 0), 60)
    map:fill(-80, 0, 78)
    assert.is_false(solver.isPinched)
    near({ 60, within = 1e-6 }, ropes.turnsAbout(solver:getNodes(), 0, 0))
  end)
end)
