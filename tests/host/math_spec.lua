-- The expected values are LÖVE 11.4's.

local inGame = require "tests.host.support.in_game"

describe("love.math", function()
  it("draws LÖVE's numbers for a seed", function()
    inGame([[
      local m = love.math
      m.setRandomSeed(42)
      same({ m.random(), m.random(100), m.random(5, 9), m.randomNormal(), m.randomNormal(2, 3) },
        { 0.62370653666912, 83, 6, -0.3295228231614, 1.3240672964991 }, 1e-12)
      same(m.newRandomGenerator():random(), 0.68980386685727, 1e-12)
      local state, following = m.getRandomState(), m.random()
      m.setRandomState(state)
      same({ m.random(), m.getRandomSeed() }, { following, 42, 0 })
      raises("bad argument 'seed'", m.setRandomSeed, 0 / 0)
    ]])
  end)

  it("makes LÖVE's noise", function()
    inGame([[
      local noise = love.math.noise
      same({ noise(-7.7), noise(-31.2, 300.4), noise(1.2, 3.4, 5.6), noise(-1.2, 3.4, 5.6, 7.8) },
        { 0.50322, 0.40875, 0.38716, 0.49527 }, 1e-4)
    ]])
  end)

  it("triangulates a concave polygon in either order, with no sliver", function()
    inGame([[
      local clockwise = { 0, 0, 5, 0, 10, 0, 10, 10, 5, 3, 0, 10 }
      for _, points in ipairs({ clockwise, { 0, 10, 5, 3, 10, 10, 10, 0, 5, 0, 0, 0 } }) do
        local total = 0
        for _, t in ipairs(love.math.triangulate(points)) do
          local area = math.abs((t[3] - t[1]) * (t[6] - t[2]) - (t[4] - t[2]) * (t[5] - t[1])) / 2
          assert(area > 0)
          total = total + area
        end
        same({ total, love.math.isConvex(points) }, { 65, false })
      end
      assert(love.math.isConvex(0, 0, 10, 0, 10, 10, 0, 10))
      raises("at least 3 vertices", love.math.triangulate, 0, 0, 1, 1)
    ]])
  end)

  it("transforms points there and back", function()
    inGame([[
      local transform = love.math.newTransform(1, 2, math.pi / 2, 2) * love.math.newTransform(5, 0)
      same({ transform:transformPoint(1, 1) }, { -1, 14 }, 1e-9)
      same({ transform:inverse():transformPoint(-1, 14) }, { 1, 1 }, 1e-9)
      same({ transform:clone():reset():translate(3, 4):inverseTransformPoint(3, 4) }, { 0, 0 })
    ]])
  end)

  it("evaluates and splits Bézier curves", function()
    inGame([[
      local curve = love.math.newBezierCurve(0, 0, 10, 20, 20, 0)
      same(curve:render(1), { 0, 0, 5, 10, 10, 10, 15, 10, 20, 0 })
      same({ curve:getSegment(0.25, 0.75):evaluate(0.5) }, { 10, 10 }, 1e-9)
      same({ curve:getDerivative():evaluate(0) }, { 20, 40 })
    ]])
  end)

  it("converts colours", function()
    inGame([[
      same({ love.math.colorToBytes({ 2, 0.5, 0 }) }, { 255, 128, 0 })
      same(love.math.linearToGamma(love.math.gammaToLinear(0.5)), 0.5, 1e-9)
    ]])
  end)
end)
