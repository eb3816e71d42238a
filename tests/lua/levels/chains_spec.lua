-- A chain among solids that appear on it.
local lariat = require "lariat"
local levels = require "tests.lua.support.levels"
local ropes = require "tests.lua.support.ropes"
local seeds = require "tests.lua.support.seeds"

local SIDE, TILE, blank, paint = levels.SIDE, levels.TILE, levels.blank, levels.paint
local WIDTH = SIDE * TILE

---The range of x over which the drawn chain is in a solid; nothing if it is clear.
local function clipped(chain)
  local points, low, high = ropes.drawn(chain), nil, nil
  for i = 1, #points - 3, 2 do
    local obstacle, x = chain.world:rayCast(table.unpack(points, i, i + 3))
    if obstacle then
      low, high = math.min(low or x, x), math.max(high or x, x)
    end
  end
  return low, high
end

---A closed room of 7 tiles a side, across row 36.
local function withRoom(tiles, left)
  return paint(paint(tiles, left, 33, left + 6, 39, 1), left + 1, 34, left + 5, 38, 0)
end

describe("a chain on a tile map", function()
  local world, map, chain
  before_each(function()
    world = lariat.newWorld()
    map = world:newTiles(0, 0, SIDE, SIDE, TILE, TILE)
    chain = world:newChain(20, 355, WIDTH - 20, 355, { links = 64 })
  end)

  it("is led round a room that is built on it", function()
    map:setTiles(withRoom(blank(), 30))
    assert.is_nil(clipped(chain))
    ropes.near({ 20, 355 }, chain:getBead(1))
  end)

  it("is led round rooms that share their walls", function()
    map:setTiles(withRoom(withRoom(withRoom(blank(), 20), 26), 32))
    assert.is_nil(clipped(chain))
  end)

  it("stays in a room where it is pinned or gripped", function()
    for _, hold in ipairs({
      function() chain:pin(30) end,
      function() assert(chain:newGrip(world:newBody(325, 355))) end,
    }) do
      map:setTiles(blank())
      chain = world:newChain(20, 355, WIDTH - 20, 355, { links = 64 })
      hold()
      map:setTiles(withRoom(blank(), 30))
      assert.near(355, select(2, chain:getBead(30)), 1e-6)
    end
  end)

  it("goes round all that it can, beyond a wall that has no way round", function()
    world:newBoundary({ 0, 0, WIDTH, 0, WIDTH, WIDTH, 0, WIDTH })
    world:newCapsule(98, 0, 98, WIDTH, 0)
    world:newCapsule(601, 345, 601, 370, 0)
    map:setTiles(withRoom(blank(), 30))
    ropes.near({ 98, 98 }, clipped(chain))
  end)
end)

describe("a chain across rubble", function()
  it("is clear of it, whichever comes first", function()
    seeds.each(12, {}, function(seed)
      local world = lariat.newWorld(0, 600)
      local map = world:newTiles(0, 0, SIDE, SIDE, TILE, TILE, { isSmooth = math.random(4) == 1 })
      local tiles = levels.rubble()
      map:setTiles(seed % 2 == 0 and tiles or blank())
      local chain = world:newChain(-20, seeds.between(0, WIDTH), WIDTH + 20, seeds.between(0, WIDTH), { radius = 1 })
      chain:pin(1)
      map:setTiles(tiles)
      for _ = 1, 3 do
        assert.is_nil(clipped(chain))
        world:update(1 / 60)
      end
    end)
  end)
end)
