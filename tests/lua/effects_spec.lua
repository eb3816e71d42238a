local lariat = require "lariat"

local effects = lariat.effects
local LINE = { 10, 20, 410, 20 }
-- Clockwise over a disc of radius 40 at 200, 40.
local WRAPPED = { 0, 0, 100, 0, 200, 0 }
for i = 1, 8 do
  local step, n = math.pi / 8, #WRAPPED
  local reach = 40 / math.cos(step / 2)
  table.move({
    WRAPPED[n - 1], WRAPPED[n],
    200 + reach * math.sin(step * (i - 0.5)), 40 - reach * math.cos(step * (i - 0.5)),
    200 + 40 * math.sin(step * i), 40 - 40 * math.cos(step * i),
  }, 1, 6, n + 1, WRAPPED)
end
table.move({ WRAPPED[#WRAPPED - 1], WRAPPED[#WRAPPED], 120, 80, 40, 80 }, 1, 6, #WRAPPED + 1, WRAPPED)

local function ends(stroke)
  return { stroke[1], stroke[2], stroke[#stroke - 1], stroke[#stroke] }
end

---The runs of joined curves, each as its ends and its widths there.
local function strands(stroke)
  local found = {}
  for i = 1, #stroke, 6 do
    if stroke[i] ~= stroke[i - 2] or stroke[i + 1] ~= stroke[i - 1] then
      found[#found + 1] = { ends = { stroke[i], stroke[i + 1] }, widths = { stroke.widths[(i + 2) // 3] } }
    end
    local strand = found[#found]
    strand.ends[3], strand.ends[4], strand.widths[2] = stroke[i + 4], stroke[i + 5], stroke.widths[(i + 5) // 3]
  end
  return found
end

local function furthest(stroke, path)
  local most = 0
  for i = 5, #stroke, 6 do
    most = math.max(most, lariat.edgeDistance(path, stroke[i], stroke[i + 1], 0))
  end
  return most
end

local function circling(time)
  return 100 * math.cos(3 * time), 100 * math.sin(3 * time)
end

describe("every effect", function()
  for name, source in pairs({ uncoil = WRAPPED, lightning = WRAPPED, scarf = circling }) do
    it("is a pure function of time: " .. name, function()
      local first, out = effects[name](source, 0.2), {}
      for _, time in ipairs({ 0.4, 77, 0.1 }) do
        assert.are_not.same(first, effects[name](source, time, nil, out))
        effects.scarf(circling, time, { nodes = 128 }, out)
      end
      assert.equal(out, effects[name](source, 0.2, nil, out))
      assert.same(first, out)
    end)

    it("makes no garbage with an out table: " .. name, function()
      local effect, options, out = effects[name], {}, {}
      collectgarbage("stop")
      effect(source, 0.2, options, out)
      local before = collectgarbage("count")
      for _ = 1, 20 do
        effect(source, 0.2, options, out)
      end
      local after = collectgarbage("count")
      collectgarbage("restart")
      assert.equal(before, after)
    end)
  end

  it("copes with empty, tiny and vast paths", function()
    for _, effect in ipairs({ effects.uncoil, effects.lightning }) do
      assert.equal(0, #effect({}, 0.1))
      assert.same({ 5, 5, 5, 5 }, ends(effect({ 5, 5, 5, 5 }, 0.1)))
      assert.same({ 0, 0, 1e-12, 0 }, ends(effect({ 0, 0, 1e-12, 0 }, 0.3)))
      assert.is_true(#effect({ -1e9, 0, 1e9, 0 }, 0.3, { wavelength = 1e-9 }) < 6 * 13000)
    end
  end)

  it("names a bad argument at the caller's line, and leaves out alone", function()
    local out = { 1, 2 }
    local function raises(text, effect, source, time, options)
      local _, failure = pcall(function()
        effect(source, time, options, out)
      end)
      assert.matches("effects_spec.lua:%d+: ", failure)
      assert.matches(text, failure, 1, true)
    end
    raises("time must be a number, not nil", effects.uncoil, LINE)
    raises("not NaN", effects.lightning, LINE, 0 / 0)
    raises("options has no 'speed'", effects.uncoil, LINE, 0, { speed = 1 })
    raises("options.arcs must be a whole number from 0 to 64, not 1.5", effects.lightning, LINE, 0, { arcs = 1.5 })
    raises("a Solver, a Rope, a Chain or a stroke list, not a World", effects.lightning, lariat.newWorld(), 0)
    raises("driver must be a recorder or a function", effects.scarf, LINE, 0)
    raises("the driver's y must be a number, not nil", effects.scarf, math.abs, 0)
    raises("the recorder is empty", effects.scarf, effects.newRecorder(), 0)
    assert.same({ 1, 2 }, out)
  end)
end)

describe("uncoil", function()
  it("flies out, from either end", function()
    assert.same({ 10, 20, 10, 20 }, ends(effects.uncoil(LINE, -1)))
    assert.same({ 10, 20, 110, 20 }, ends(effects.uncoil(LINE, 0.25, { flightTime = 1 })))
    assert.same({ 310, 20, 410, 20 }, ends(effects.uncoil(LINE, 0.25, { flightTime = 1, reverse = true })))
    assert.same({ 410, 20, 410, 20 }, ends(effects.uncoil(LINE, 0, { reverse = true })))
  end)

  it("is one strand with exact ends that straightens onto a wrapped path", function()
    local last = math.huge
    for time = 0.25, 0.59, 0.04 do
      local stroke = effects.uncoil(WRAPPED, time)
      assert.equal(1, #strands(stroke))
      assert.same(ends(WRAPPED), ends(stroke))
      assert.is_true(furthest(stroke, WRAPPED) < last)
      last = furthest(stroke, WRAPPED)
    end
    assert.is_true(furthest(effects.uncoil(WRAPPED, 0.25), WRAPPED) > 10 and last < 0.2)
    assert.same(WRAPPED, { table.unpack((effects.uncoil(WRAPPED, 0.6))) })
  end)

  it("is a corkscrew whose turns lengthen and narrow toward the tip, with no loop or cusp", function()
    for time = 0.2, 0.5, 0.05 do
      local stroke, crests = effects.uncoil(LINE, time), {}
      for i = 7, #stroke - 6, 6 do
        assert.is_true(stroke[i + 4] - stroke[i] > 0.4, "the rope turns back")
        if stroke[i] > 54 and stroke[i + 1] > math.max(stroke[i - 5], stroke[i + 5]) then
          crests[#crests + 1] = { x = stroke[i], height = stroke[i + 1] - 20 }
        end
      end
      assert.is_true(#crests >= 3)
      assert.is_true(crests[#crests].height < 0.7 * crests[1].height)
      assert.is_true(#crests < 4 or crests[3].x - crests[2].x > crests[2].x - crests[1].x + 8)
    end
  end)

  it("keeps out of the disc that it goes round", function()
    for time = 0.01, 0.6, 0.01 do
      assert.is_true(lariat.strokeDistance(effects.uncoil(WRAPPED, time), 200, 40) > 39)
    end
  end)
end)

describe("lightning", function()
  it("strikes from end to end, each arc with widths of its own", function()
    local stroke, seen = effects.lightning(WRAPPED, 3, { arcs = 5, amplitude = 9 }), {}
    assert.equal(5, #strands(stroke))
    for _, arc in ipairs(strands(stroke)) do
      assert.same(ends(WRAPPED), arc.ends)
      for _, width in ipairs(arc.widths) do
        assert.is_true(width >= 0.25 and width <= 1 and not seen[width])
        seen[width] = true
      end
    end
    assert.is_true(furthest(stroke, WRAPPED) > 3 and furthest(stroke, WRAPPED) <= 9)
  end)

  it("leaps short stretches, landing on the path", function()
    for _, arc in ipairs(strands(effects.lightning(LINE, 1, { length = 60, arcs = 8 }))) do
      assert.near(60, arc.ends[3] - arc.ends[1], 1e-9)
      assert.same({ 20, 20 }, { arc.ends[2], arc.ends[4] })
    end
  end)

  it("changes with its seed, and at its rate", function()
    local options = { arcs = 1, rate = 2 }
    assert.same(effects.lightning(LINE, 1.1, options), effects.lightning(LINE, 1.4, options))
    assert.are_not.same(effects.lightning(LINE, 1.4, options), effects.lightning(LINE, 1.6, options))
    assert.are_not.same(effects.lightning(LINE, 1), effects.lightning(LINE, 1, { seed = 2 }))
  end)
end)

describe("scarf", function()
  it("has nodes that each read the driver later, and tapers", function()
    local stroke = effects.scarf(circling, 2, { nodes = 5, lag = 0.1, hangX = 8, hangY = 0, flutter = 0, tipWidth = 0 })
    for node = 0, 3 do
      local x, y = circling(2 - 0.1 * node)
      assert.near(x + 2 * node, stroke[6 * node + 1], 1e-9)
      assert.near(y, stroke[6 * node + 2], 1e-9)
    end
    assert.same({ 1, 0.75, 0.75, 0.5, 0.5, 0.25, 0.25, 0 }, stroke.widths)
  end)

  it("keeps within maxLength", function()
    local stroke, length = effects.scarf(circling, 2, { maxLength = 30 }), 0
    for i = 1, #stroke, 6 do
      length = length + math.sqrt((stroke[i + 4] - stroke[i]) ^ 2 + (stroke[i + 5] - stroke[i + 1]) ^ 2)
    end
    assert.near(30, length, 1e-9)
    assert.same({ circling(2) }, { stroke[1], stroke[2] })
  end)

  it("lets its driver use effects, and passes its errors on", function()
    assert.same(effects.scarf(circling, 1), effects.scarf(function(time)
      effects.lightning(WRAPPED, time, { arcs = 64 })
      return circling(time)
    end, 1))
    local failure = {}
    assert.equal(failure, select(2, pcall(effects.scarf, function()
      error(failure)
    end, 0)))
  end)
end)

describe("a recorder", function()
  it("offers its methods and nothing else", function()
    local recorder = effects.newRecorder()
    recorder:record(0, 1, 2)
    assert.error_matches(function() return recorder.times end, "the choices are clear, getPosition, record")
    assert.error_matches(function() recorder.duration = 5 end, "cannot write 'duration'")
    assert.error_matches(function() recorder(0) end, "attempt to call")
  end)

  it("interpolates, holds its ends, and drives a scarf", function()
    local recorder = effects.newRecorder()
    recorder:record(1, 0, 10)
    recorder:record(2, 100, 30)
    assert.same({ 25, 15 }, { recorder:getPosition(1.25) })
    assert.same({ 0, 10, 100 }, { recorder:getPosition(0), 10, (recorder:getPosition(9)) })
    assert.same({ 50, 20 }, { table.unpack(effects.scarf(recorder, 1.5), 1, 2) })
  end)

  it("keeps its duration and no more", function()
    local recorder = effects.newRecorder(10)
    for time = 1, 1000 do
      recorder:record(time, time, 0)
      assert.equal(math.max(time - 10, 1), (recorder:getPosition(0)))
      assert.equal(math.max(time - 4.5, 1), (recorder:getPosition(time - 4.5)))
    end
  end)

  it("drops the future when time goes back, and everything when cleared", function()
    local recorder = effects.newRecorder(math.huge)
    for time = 1, 5 do
      recorder:record(time, time, 0)
    end
    recorder:record(3, 12, 0)
    assert.same({ 7, 12 }, { recorder:getPosition(2.5), (recorder:getPosition(5)) })
    recorder:clear()
    recorder:record(9, 1, 2)
    assert.same({ 1, 2 }, { recorder:getPosition(2) })
  end)
end)

describe("edgeDistance", function()
  it("measures to the nearest thing of a list, each with its own width", function()
    local things = { { 0, 0, 100, 0, width = 10 }, lariat.newWorld():newChain(0, 50, 100, 50) }
    assert.near(5, lariat.edgeDistance(things, 50, 10), 1e-9)
    assert.near(8, lariat.edgeDistance(things, 50, 40), 1e-9)
  end)
end)
