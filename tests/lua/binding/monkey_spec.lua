-- Random calls with random arguments, from the script, from callbacks and from finalizers. It finds its methods and
-- fields in the binding, so new ones are tried too. The sanitizers judge it best.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"

local random, unpack = math.random, rawget(_G, "unpack") or table.unpack
local ODDITIES = { 0, -1, 0.5, 1e-300, 1e300, math.huge, -math.huge, 0 / 0, "1", true, false, print, io.stdout }

local function pick(list)
  return list[random(#list)]
end

local function play(seed, steps)
  math.randomseed(seed)
  local types, names, objects, counts = fixtures.boundTypes(), {}, {}, { done = 0, refused = 0, finalized = 0 }
  for name, members in pairs(types) do
    names[name] = fixtures.sortedKeys(members)
  end
  local fuel, faults, act = 0, {}, nil

  local function anything()
    local roll = random(20)
    if roll <= 4 then
      return pick(objects)
    elseif roll <= 6 then
      return { random(99), random(99), random(99), random(99), random(99), random(99) }
    elseif roll <= 9 then
      return roll == 7 and {} or act
    end
    return roll <= 12 and pick(ODDITIES) or random(200) - 1
  end

  local function keep(ok, ...)
    counts[ok and "done" or "refused"] = counts[ok and "done" or "refused"] + 1
    for _, result in ipairs({ ... }) do
      if type(result) == "userdata" and result ~= io.stdout then
        objects[#objects < 24 and #objects + 1 or random(24)] = result
      elseif result ~= result then
        faults[#faults + 1] = "NaN"
      end
    end
  end

  local function use(object, name, kind)
    if kind == "method" then
      local arguments = {}
      for i = 1, random(0, 5) do
        arguments[i] = random(4) == 1 and anything() or random(200) - 1
      end
      if name == "moveTo" and type(arguments[3]) == "number" then
        arguments[3] = arguments[3] % 7 -- winding a rope dozens of times can take seconds
      end
      return object[name](object, unpack(arguments))
    elseif kind == "write" and name ~= "data" then
      object[name] = name:find("^on") and act or anything()
    end
    return object[name]
  end

  function act()
    fuel = fuel - 1
    if fuel >= 0 then
      local object = pick(objects)
      local class = getmetatable(object):match("%a+$")
      local name = pick(names[class])
      if name ~= "destroy" or random(4) == 1 then
        keep(pcall(use, object, name, types[class][name]))
      end
    end
  end

  local function finalize()
    counts.finalized = counts.finalized + 1
    act()
  end

  for step = 0, steps - 1 do
    if step % 100 == 0 then
      local world, rope = fixtures.row({ onWrap = act, onUnwrap = act }, "newRope")
      keep(true, world, rope, world:snapshot(), world:newSolver(0, 0), lariat.newWorld())
      keep(true, world:newBody(50, 90), world:newChain(0, 90, 150, 90, { onBreak = act }))
      keep(pcall(fixtures.wrapRow, rope))
    end
    fuel = 20
    fixtures.onCollect(finalize)
    act()
  end
  fuel = 0
  fixtures.collect()
  return counts, faults
end

-- Makes collections, and so finalizers, come often.
local function hurryCollector()
  if _VERSION == "Lua 5.4" then
    local mode = collectgarbage("generational", 1, 100)
    return function()
      collectgarbage("generational", 20, 100)
      collectgarbage(mode)
    end
  end
  local pause = collectgarbage("setpause", 120)
  return function()
    collectgarbage("setpause", pause)
  end
end

describe("a monkey", function()
  it("cannot crash the engine, or get NaN from it", function()
    finally(hurryCollector())
    for seed = 1, tonumber(os.getenv("LARIAT_MONKEYS")) or 2 do
      local counts, faults = play(seed, 5000)
      assert.are.same({}, faults)
      assert.is_true(counts.done > 500 and counts.refused > 500 and counts.finalized > 500)
    end
  end)
end)

describe("a finalizer in the middle of a call", function()
  local calls = {
    getNodes = function(_, rope)
      return rope:getNodes()
    end,
    getWraps = function(_, rope)
      return rope:getWraps()
    end,
    getObstacles = function(world)
      return world:getObstacles()
    end,
    newPolygon = function(world)
      return world:newPolygon({ 0, 900, 9, 900, 9, 909 }, { data = 1 }):destroy()
    end,
    restore = function(world)
      return world:restore(world:snapshot())
    end,
  }

  for name, call in pairs(calls) do
    it("may use or destroy the world during " .. name, function()
      finally(hurryCollector())
      for round = 1, 12 do
        local world, rope = fixtures.row(nil, "newRope")
        fixtures.wrapRow(rope)
        local expected, hasRun = call(world, rope), false
        fixtures.onCollect(function()
          hasRun = true
          return round % 2 == 0 and rope:getStroke() and rope:getBeads() or world:destroy()
        end)
        local ok, result
        repeat
          ok, result = pcall(call, world, rope)
        until hasRun
        if ok then
          assert.are.same(expected, result)
        else
          assert.matches("destroyed", result)
        end
      end
    end)
  end
end)
