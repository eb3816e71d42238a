-- Whatever is done to a world, the events of each sensor add up to what a query finds in it.
local lariat = require "lariat"

local random = math.random
local LAYERS = { "default", "a", "b" }

local function place()
  return 400 * random(), 300 * random()
end

local function pick(list)
  return #list > 0 and list[random(#list)] or nil
end

local function filtered(options)
  options.layer, options.ignores = pick(LAYERS), random(4) == 1 and { LAYERS[random(2, 3)] } or nil
  return options
end

local function ignores(object, other)
  for _, ignored in ipairs(object.ignores) do
    if ignored == other or ignored == other.layer then
      return true
    end
  end
end

---Each action takes the world, and a body, a line and an obstacle of it.
local ACTIONS = {
  function(_, body, line) line:newGrip(body, { friction = pick({ 0, math.huge }) }) end,
  function(world) return pick(world:getGrips()) and world:getGrips()[1]:destroy() end,
  function(_, _, line) line:cutAt(random() * line.drawnLength) end,
  function(_, body, line) pick({ body, line }):destroy() end,
  function(_, body, line, obstacle) pick({ body, line, obstacle }).layer = pick(LAYERS) end,
  function(_, body, line, obstacle) obstacle:ignore(pick({ body, line, "a" }), random(3) > 1) end,
  function(_, body, line) body:ignore(pick({ line, "b" }), random(3) > 1) end,
  function(_, body) body:moveTo(place()) end,
  function(_, body) body:reset(place()) end,
  function(_, _, _, obstacle) return obstacle.isSensor and obstacle:moveTo(place()) end,
  function(_, _, _, obstacle)
    local x, y = place()
    obstacle[obstacle.isSensor and "setShape" or pick({ "fill", "carve" })](obstacle, x, y, random(10, 40))
  end,
}

local function restock(world)
  local x, y = place()
  if #world:getBodies() < 4 then
    world:newBody(x, y, filtered({ isSolid = random(2) == 1, radius = random(5, 18), damping = 5 }))
  elseif #world:getRopes() < 2 then
    local rope = world:newRope(x, y, filtered({}))
    rope:attachHand(pick(world:getBodies()))
    rope.maxLength = rope.tautLength + random(0, 60)
  elseif #world:getChains() < 2 then
    world:newChain(x, y, 200, 150, filtered({ links = 12, damping = 5 })):pin(1)
  end
end

local function checkSensor(world, sensor)
  local near = {}
  for _, object in ipairs(world:queryCircle(sensor.x, sensor.y, sensor.radius + 0.1)) do
    local isIgnored = ignores(object, sensor) or ignores(sensor, object)
    near[object] = getmetatable(object) ~= "lariat.Obstacle" and not isIgnored
  end
  for _, object in ipairs(world:queryCircle(sensor.x, sensor.y, sensor.radius - 0.1)) do
    assert(sensor.data[object] or not near[object], "an entry was missed")
  end
  for object in pairs(sensor.data) do
    assert(near[object], "a leaving was missed")
  end
end

describe("sensors and queries", function()
  for seed = 1, 16 do
    it("agree, with seed " .. seed, function()
      math.randomseed(seed)
      local world, entries = lariat.newWorld(0, seed % 2 * 980), 0
      world:newBoundary({ -20, -20, 420, -20, 420, 320, -20, 320 })
      local obstacles = {
        world:newTiles(0, 0, 20, 15, 20, 20, filtered({})),
        world:newTiles(0, 0, 20, 15, 20, 20, filtered({ isOneWay = true })),
      }
      for i = 3, 6 do
        local x, y = place()
        local sensor = world:newCircle(x, y, random(20, 70), filtered({ isSensor = true, data = {} }))
        function sensor.onEnter(_, object)
          assert(not sensor.data[object], "it entered twice")
          sensor.data[object], entries = true, entries + 1
        end
        function sensor.onLeave(_, object)
          assert(sensor.data[object], "it left, but had not entered")
          sensor.data[object] = nil
        end
        obstacles[i] = sensor
      end
      for _ = 1, 60 do
        restock(world)
        local body, line = pick(world:getBodies()), pick(random(2) == 1 and world:getRopes() or world:getChains())
        if body and line then
          pick(ACTIONS)(world, body, line, pick(obstacles))
        end
        for _ = 1, pick({ 1, 1, 1, 1, 1, 40 }) do -- now and then, long enough to fall asleep
          world:update(1 / 60)
        end
        for i = 3, 6 do
          checkSensor(world, obstacles[i])
        end
      end
      assert.is_true(entries > 0)
    end)
  end
end)
