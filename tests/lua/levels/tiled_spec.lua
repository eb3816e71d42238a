-- The maps were exported by Tiled 1.8.2, with `tiled --export-map lua` and `--export-tileset lua` or `json`.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"
local ropes = require "tests.lua.support.ropes"

local near, raises = ropes.near, fixtures.raises
local world, map, blocks

before_each(function()
  world = lariat.newWorld()
  map, blocks = dofile("tests/lua/levels/maps/sampler.lua"), dofile("tests/lua/levels/maps/blocks.lua")
end)

local function load(layers)
  return lariat.loadTiled(world, map, { layers = layers, tilesets = { blocks } })
end

local function byName(obstacles)
  local named = {}
  for _, obstacle in ipairs(obstacles) do
    named[obstacle.data.name] = obstacle
  end
  return named
end

local function ground()
  return map.layers[2].layers[1]
end

local GROUND_OUTLINES = { { 104, 224, 168, 224, 168, 240, 104, 240 }, { 216, 224, 232, 224, 232, 240, 216, 240 } }

describe("loadTiled", function()
  it("makes one tile map of a layer, with the offsets and properties of its group", function()
    local obstacles = load({ "ground" })
    assert.same({ 1, "tiles", "rock" }, { #obstacles, obstacles[1].kind, obstacles[1].layer })
    assert.equal(ground(), obstacles[1].data)
    assert.same(GROUND_OUTLINES, obstacles[1]:getOutlines())
  end)

  it("reads base64, zlib and gzip", function()
    for compression, data in pairs({
      [""] = "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAABAAAAAQAAAAQAAAABAACAAAAAAAAAAAAAAAAAAQAAAA==",
      zlib = "eJxjYMAPGKGYBUI3oMsBAAl0AIk=",
      gzip = "H4sIAAAAAAAAA2NgwA8YoZgFQjegywEAFZKzi0AAAAA=",
    }) do
      ground().encoding, ground().compression, ground().data = "base64", compression, data
      assert.same(GROUND_OUTLINES, load({ "ground" })[1]:getOutlines())
    end
  end)

  it("joins the chunks of an infinite map", function()
    local layer = map.layers[1]
    layer.encoding, layer.compression, layer.data = "base64", "zlib", nil
    layer.chunks = {
      { x = -16, y = -16, width = 16, height = 16, data = "eJxjYBgFo2AUjETAAsQABBAABQ==" },
      { x = 0, y = -16, width = 16, height = 16, data = "eJxjYBgFo2AUDFXAQqF+AAUAAAU=" },
      { x = 2992, y = 32, width = 16, height = 16, data = "eJxjYBgFowA3YIHiUTA8AQAS8AAJ" },
    }
    assert.same({ { -16, -16, 16, -16, 16, 0, -16, 0 }, { 48000, 640, 48032, 640, 48032, 656, 48000, 656 } },
      load({ "art" })[1]:getOutlines())
  end)

  it("flips a tile's collision shape all eight ways", function()
    local obstacles = load()
    for i, points in ipairs({
      { 0, 16, 16, 16, 16, 8 }, { 16, 16, 0, 16, 0, 8 }, { 0, 0, 16, 0, 16, 8 }, { 16, 0, 0, 0, 0, 8 },
      { 16, 0, 16, 16, 8, 16 }, { 0, 0, 0, 16, 8, 16 }, { 16, 16, 16, 0, 8, 0 }, { 0, 16, 0, 0, 8, 0 },
    }) do
      for k = 1, 5, 2 do points[k] = points[k] + 16 * (i - 1) end
      near(points, table.unpack(obstacles[i]:getPoints()))
    end
  end)

  it("takes only the tiles with collision shapes from a layer that is not collidable", function()
    local obstacles = load()
    assert.same({ true, { 32, 16, 48, 16, 48, 20, 32, 20 } }, { obstacles[9].isOneWay, obstacles[9]:getPoints() })
    assert.same({ { 64, 16, 96, 16, 96, 32, 64, 32 } }, obstacles[10]:getOutlines())
    assert.same({}, world:queryCircle(8, 24, 1))
  end)

  it("makes every kind of object, turned about its own origin", function()
    local made = byName(load({ "things" }))
    assert.same({ 100, 300, 140, 300, 140, 320, 100, 320 }, made.box:getPoints())
    near({ 200, 300, 200 + 40 * math.sqrt(0.75), 320, within = 1e-9 }, table.unpack(made.turned:getPoints(), 1, 4))
    near({ 290, 310, 10 }, made.disc.x, made.disc.y, made.disc.radius)
    near({ 420, 310 - 10 * math.sqrt(0.75), within = 0.1 }, select(2, world:rayCast(420, 0, 420, 400)))
    assert.same({ "polyline", { 500, 300, 510, 320, 530, 320 } }, { made.wire.kind, made.wire:getPoints() })
    assert.same({ true, { 600, 300, 600, 330, 590, 300 } }, { made.goal.isSensor, made.goal:getPoints() })
    near({ 800, 364, 800, 300, 816, 300 }, table.unpack(made.ramp:getPoints()))
    assert.same({}, { made.spawn, made.cloud })
  end)

  it("takes the tiles of a tileset that it cannot see as whole", function()
    assert.same(GROUND_OUTLINES, lariat.loadTiled(world, map)[1]:getOutlines())
    map.layers[2] = nil
    raises("'blocks' is not at blocks.tsx; put it there", lariat.loadTiled, world, map)
  end)

  it("reads a tileset's own file, in XML or JSON, as its export", function()
    local function describe(obstacles)
      for i, made in ipairs(obstacles) do
        obstacles[i] = { made.kind, made.isOneWay, made.kind == "tiles" and made:getOutlines() or made:getPoints() }
      end
      return obstacles
    end
    local expected = describe(load())
    assert.same(expected, describe(lariat.loadTiled(world, require "tests.lua.levels.maps.sampler")))
    for _, filename in ipairs({ "blocks.tsx", "../maps/blocks.tsj" }) do
      map.tilesets[1].filename = filename
      assert.same(expected, describe(lariat.loadTiled(world, map, { folder = "tests/lua/levels/maps" })))
    end
  end)

  it("says what is wrong with a tileset's file", function()
    local path = os.tmpname()
    finally(function() os.remove(path) end)
    map.tilesets[1].filename = path
    local head = '<tileset tilewidth="16" tileheight="16">\n<tile id="1">'
    for text, problem in pairs({
      [head] = "no element found at line 2",
      ["<template/>"] = "it is not a tileset",
      [head .. '<objectgroup><object x="a"/></objectgroup></tile></tileset>'] = "x is not a number",
      [head .. '<objectgroup><object template="a.tx"/></objectgroup></tile></tileset>'] = "a collision shape in it",
    }) do
      assert(io.open(path, "wb")):write(text):close()
      raises(("the tileset %s cannot be read: %s"):format(path, problem), lariat.loadTiled, world, map)
    end
    assert.same({}, world:getObstacles())
  end)

  it("reads an embedded tileset", function()
    blocks.firstgid, map.tilesets[1] = 1, blocks
    assert.equal(#load(), #lariat.loadTiled(world, map))
    assert.equal("polygon", world:queryCircle(15, 15, 0)[2].kind)
  end)

  it("says what to do about what it cannot take, and leaves nothing behind", function()
    raises("Export As", lariat.loadTiled, world, "level.tmx")
    raises("Export As", lariat.loadTiled, world, blocks)
    raises("ground", load, { "gruond" })
    local goal = map.layers[2].layers[2].objects[6]
    goal.polygon = { { x = 0, y = 0 }, { x = 9, y = 9 }, { x = 9, y = 0 }, { x = 0, y = 5 } }
    raises("object 6 'goal' of layer 'things'", load)
    ground().encoding, ground().compression, ground().data = "base64", "zlib", "eJxjYMAPGKGY"
    raises("layer 'ground' is damaged", load)
    ground().compression = "zstd"
    raises("set Tile Layer Format", load)
    map.orientation = "isometric"
    raises("the map is isometric", load)
    assert.same({}, world:getObstacles())
  end)
end)
