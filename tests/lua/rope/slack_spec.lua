-- The drawn rope: how it hangs, lies, rests and comes home.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"
local ropes = require "tests.lua.support.ropes"

local near, run = ropes.near, physics.run
local world

before_each(function() world = physics.newWorld() end)

local function height(_, y) return y end

local function expectAsleep(rope)
  local beads = rope:getBeads()
  run(world, 0.5)
  assert.same(beads, rope:getBeads())
end

local function expectWhole(rope)
  local stroke, beads = rope:getStroke(), rope:getBeads()
  local ends = { rope.anchorX, rope.anchorY, rope.handX, rope.handY, within = 0 }
  near(ends, stroke[1], stroke[2], stroke[#stroke - 1], stroke[#stroke])
  near(ends, beads[1], beads[2], beads[#beads - 1], beads[#beads])
  local length = ropes.polylineLength(ropes.drawn(rope))
  assert(length <= 1.02 * rope.deployed + 1e-6, ("%g drawn of %g deployed"):format(length, rope.deployed))
end

describe("a rope", function()
  it("ends exactly on both ends and is never overdrawn, with or without an update", function()
    world:newCircle(100, 0, 30)
    local rope = world:newRope(0, 0, { deployed = 300 })
    math.randomseed(1)
    for frame = 1, 200 do
      local move = frame % 5 == 0 and rope.moveAnchor or rope.moveHand
      move(rope, math.random() * 300 - 50, math.random() * 300 - 150)
      expectWhole(rope)
      world:update(1 / 60)
      expectWhole(rope)
    end
  end)

  it("is dead straight when taut, under gravity and straight after slack", function()
    local rope = ropes.rope(world, { 0, 0, 300, 0, 100, 0 }, { maxLength = 300 })
    run(world, 1)
    rope:moveHand(400, 0)
    near({ 0, 0 }, ropes.range(rope:getStroke(), height))
    run(world, 1)
    near({ 0, 0 }, ropes.range(rope:getStroke(), height))
    near({ 0, 0 }, ropes.range(rope:getBeads(), height))
  end)

  it("answers getPointAt and getNearest on its slack", function()
    local rope = ropes.rope(world, { 0, 0, 200, 0 }, { deployed = 400 })
    run(world, 8)
    near({ 100, 159.3, within = 2 }, rope:getPointAt(200))
    near({ 200, 100, 159.3, within = 2 }, rope:getNearest(100, 300))
  end)

  for _, radius in ipairs({ 0, 2, 8 }) do
    it(("of radius %d lies on a floor of tiles, and sleeps"):format(radius), function()
      for x = -320, 640, 64 do world:newRectangle(x, 50, 64, 64) end
      local rope = ropes.rope(world, { 0, 0, 300, 0 }, { radius = radius, deployed = 360 })
      run(world, 8, function() assert(ropes.lowest(ropes.drawn(rope)) <= 50) end)
      near({ 50 - radius, within = 0.1 }, select(2, rope:getPointAt(180)))
      expectAsleep(rope)
    end)

    it(("of radius %d drapes over a ledge and a disc, and sleeps"):format(radius), function()
      world:newRectangle(-100, 20, 200, 400)
      world:newCircle(220, 60, 30)
      local rope = ropes.rope(world, { 0, 0, 340, 0 }, { radius = radius, deployed = 520 })
      run(world, 12, function()
        local drawn = ropes.drawn(rope)
        assert(ropes.clearance(drawn, 220, 60) >= 30 - 1e-6)
        assert(ropes.range(drawn, function(x, y) return math.max(x - 100, 20 - y) end) >= -1e-6)
      end)
      near({ 220, 30 - radius, within = 1.5 }, select(2, rope:getNearest(220, 40)))
      near({ 520, within = 10 }, ropes.polylineLength(ropes.drawn(rope)))
      expectAsleep(rope)
    end)

    it(("of radius %d does not fall through a thin wall"):format(radius), function()
      world.gravityY = 20000
      world:newCapsule(-500, 50, 800, 50, 0)
      local rope = ropes.rope(world, { 0, 0, 300, 0 }, { radius = radius, deployed = 500 })
      run(world, 2, function() assert(ropes.lowest(ropes.drawn(rope)) <= 50) end, 20)
    end)
  end

  it("falls and swings alike at 30, 60 and 240 frames a second", function()
    local function trace(rate)
      world = physics.newWorld()
      local rope, places = ropes.rope(world, { 0, 0, 300, 0 }), {}
      for frame = 1, 3 * rate do
        rope:moveHand(300 - 150 * math.min(frame / rate, 1), 0)
        world:update(1 / rate)
        if frame % (rate // 2) == 0 then table.move({ rope:getPointAt(150) }, 1, 2, #places + 1, places) end
      end
      return places
    end
    local expected = trace(60)
    expected.within = 4
    near(expected, table.unpack(trace(30)))
    near(expected, table.unpack(trace(240)))
  end)

  it("is ploughed along by an obstacle that never touches its taut path", function()
    world.gravityY = 0
    local rope = ropes.rope(world, { 0, 0, 0, 300, 100, 300 })
    for y = 300, 0, -5 do
      rope:moveHand(100, y)
      world:update(1 / 60)
    end
    local plough = world:newCircle(-200, 100, 15)
    plough:moveTo(200, 100)
    run(world, 1, function()
      local drawn = ropes.drawn(rope)
      assert(ropes.clearance(drawn, 200, 100) >= 15)
      near({ ropes.turnsAbout(rope:getNodes(), 200, 100) }, ropes.turnsAbout(drawn, 200, 100))
      expectWhole(rope)
    end)
  end)
end)

describe("a sleeping rope wakes", function()
  local shelf, rope

  before_each(function()
    shelf = world:newRectangle(-100, 50, 400, 20)
    rope = ropes.rope(world, { 0, 0, 200, 0 }, { deployed = 400 })
    run(world, 10)
    expectAsleep(rope)
  end)

  for name, case in pairs({
    ["its support is destroyed"] = { 159.3, function() shelf:destroy() end },
    ["its support drops"] = { 98, function() shelf:moveTo(100, 110) end },
    ["its support rises"] = { 18, function() shelf:moveTo(100, 30) end },
    ["its support slides away"] = { 159.3, function() shelf:moveTo(900, 60) end },
    ["its support is reshaped"] = { 98, function() shelf:setShape(-100, 100, 400, 20) end },
    ["gravity turns over"] = { 0, function() world.gravityY = -980 end },
    ["it is reeled in"] = { 0, function() rope.retractSpeed = 100 end },
    ["its limit is lowered"] = { 0, function() rope.maxLength = 200 end },
  }) do
    it("when " .. name, function()
      case[2]()
      run(world, 6)
      near({ case[1], within = 2 }, ropes.lowest(rope:getBeads()))
    end)
  end
end)

describe("deployed", function()
  it("is the longest that the path has been, within the limit", function()
    local rope = ropes.rope(world, { 0, 0, 300, 0, 100, 0 }, { maxLength = 500 })
    near({ 300, 200 }, rope.deployed, rope.slack)
    for _, case in ipairs({ { 400, 400 }, { 900, 500 }, { 0, 100 } }) do
      rope.deployed = case[1]
      near({ case[2], case[2] - 100 }, rope.deployed, rope.slack)
      expectWhole(rope)
    end
  end)

  it("falls at retractSpeed, down to the taut length", function()
    local rope = ropes.rope(world, { 0, 0, 300, 0, 100, 0 }, { retractSpeed = 80 })
    run(world, 4, function(time)
      near({ math.max(300 - 80 * time, 100) }, rope.deployed)
      expectWhole(rope)
    end)
  end)

  it("shows as slack when it is written, without gravity too", function()
    world.gravityY = 0
    local rope = ropes.rope(world, { 0, 0, 200, 0 })
    rope.deployed = 400
    run(world, 3)
    near({ 400, within = 20 }, ropes.polylineLength(ropes.drawn(rope)))
  end)
end)

describe("beads", function()
  it("stay evenly spaced with redistribute", function()
    local rope = ropes.rope(world, { 0, 0, 200, 0 }, { deployed = 404, redistribute = true })
    run(world, 6)
    local beads = rope:getBeads()
    local mean = ropes.polylineLength(beads) / (#beads / 2 - 1)
    for i = 3, #beads, 2 do
      near({ mean, within = 0.05 * mean }, ropes.distance(table.unpack(beads, i - 2, i + 1)))
    end
    near({ 161.6, within = 3 }, ropes.lowest(beads))
    expectAsleep(rope)
  end)

  it("have bookmarks in order along the taut path", function()
    local rope = ropes.rope(world, { 0, 0, 200, 0 }, { deployed = 400 })
    run(world, 1)
    local marks = rope:getBookmarks()
    assert.equal(#rope:getBeads(), #marks)
    for i = 1, #marks, 2 do near({ 5 * (i // 2), 0 }, marks[i], marks[i + 1]) end
  end)

  it("have heights: a slope when taut, down to the ground when slack", function()
    world.gravityY = 0
    local rope = ropes.rope(world, { 0, 0, 400, 0 }, { anchorHeight = 40, handHeight = 20 })
    for i, above in ipairs(rope:getHeights()) do near({ 40 - (i - 1) / 2 }, above) end
    rope.deployed = 600
    run(world, 2)
    local heights = rope:getHeights()
    near({ 40, 0, 20 }, heights[1], heights[#heights // 2], heights[#heights])
    assert(math.min(table.unpack(heights)) >= 0 and 2 * #heights == #rope:getBeads())
  end)
end)

describe("an obstacle created in the slack", function()
  local rope

  before_each(function()
    rope = ropes.rope(world, { 0, 0, 200, 0 }, { deployed = 400 })
    run(world, 6)
  end)

  local function loopK(x, y)
    return math.floor(ropes.turnsAbout(ropes.drawn(rope), x, y) - ropes.turnsAbout(rope:getNodes(), x, y) + 0.5)
  end

  for _, rate in ipairs({ 30, 60, 240 }) do
    it(("inside its loop is cleared in under a second at %d frames a second"):format(rate), function()
      local disc = world:newCircle(100, 80, 25)
      assert.equal(-1, loopK(100, 80))
      local sum = 0
      for _, lobe in ipairs(rope:getLobes()) do
        assert(lobe.obstacle == disc and lobe.loopK == -1 and lobe.firstBead <= lobe.lastBead)
        sum = sum + lobe.defect
      end
      assert.equal(-1, sum)
      run(world, 0.9, function() expectWhole(rope) end, rate)
      assert.same({}, rope:getLobes())
      run(world, 3, function()
        assert(loopK(100, 80) == 0 and ropes.clearance(ropes.drawn(rope), 100, 80) >= 25)
      end, rate)
      near({ 200, 400 }, rope.tautLength, rope.deployed)
    end)
  end

  it("on the drawn rope is cleared too", function()
    world:newCircle(100, 150, 25)
    run(world, 0.9)
    assert(loopK(100, 150) == 0 and ropes.clearance(ropes.drawn(rope), 100, 150) >= 25)
  end)

  it("that it only grazes leaves it alone", function()
    local before = rope:getBeads()
    world:newCircle(100, ropes.lowest(before) + 27, 25)
    before.within = 0.5
    run(world, 1, function() near(before, table.unpack(rope:getBeads())) end)
    assert.same({}, rope:getLobes())
  end)
end)

describe("a world without gravity", function()
  it("keeps the slack of a retrace where it was laid, at rest", function()
    world = lariat.newWorld()
    local rope = world:newRope(0, 0)
    for step = -60, 60 do
      rope:moveHand(300 - 5 * math.abs(step), 0)
      world:update(1 / 60)
    end
    run(world, 10)
    near({ 300, within = 15 }, ropes.polylineLength(ropes.drawn(rope)))
    expectAsleep(rope)
  end)
end)
