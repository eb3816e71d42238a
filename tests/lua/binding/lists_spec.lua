-- Lists refill an `out` table, and a steady frame makes no garbage.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"

describe("an out table", function()
  local world, rope, posts, lists
  before_each(function()
    world, rope, posts = fixtures.row(nil, "newRope")
    fixtures.wrapRow(rope)
    world:update(1 / 60)
    lists = { getObstacles = world, getSolvers = world, getRopes = world, getPoints = posts[1], getWraps = rope,
      getNodes = rope, getStroke = rope, getBeads = rope, getBookmarks = rope, getHeights = rope, getLobes = rope }
  end)

  it("is refilled, cut to length and returned", function()
    for method, object in pairs(lists) do
      local out = { name = "kept" }
      for i = 1, 2000 do
        out[i] = "old"
      end
      local expected = object[method](object)
      expected.name = "kept"
      assert.are.equal(out, object[method](object, out))
      assert.are.same(expected, out, method)
    end
  end)

  it("never has its metamethods run", function()
    local trap = { __index = error, __newindex = error, __len = error }
    for method, object in pairs(lists) do
      local out = object[method](object, setmetatable({ setmetatable({}, trap) }, trap))
      setmetatable(out, nil)
      assert.are.equal(#object[method](object), #out)
    end
  end)

  it("keeps its inner tables, unless it holds itself", function()
    local out = rope:getWraps()
    local first = out[1]
    out[2] = out
    assert.are.equal(first, rope:getWraps(out)[1])
    assert.are.same(rope:getWraps(), out)
  end)

  it("lets a frame pass without garbage", function()
    local outs, calls = {}, 0
    for method in pairs(lists) do
      outs[method] = {}
    end
    local other = world:newSolver(0, 60, { onWrap = function()
      calls = calls + 1
    end })
    local paddle, body = world:newRectangle(0, -420, 80, 10), world:newBody(40, -440)
    local chain, tensions, beads, stroke = world:newChain(0, -425, 90, -425), {}, {}, {}
    chain:pin(1, body)
    local function frames()
      for frame = 1, 50 do
        paddle:moveTo(40, -415, math.sin(frame) / 4)
        body:applyForce(40 - body.x, -420 - body.y)
        body:getContact(0, 1)
        chain:getTensions(tensions)
        chain:getBeads(beads)
        chain:getStroke(stroke)
        rope:getPointAt(rope:getNearest(100, 0))
        rope:peek(rope:getPull())
        fixtures.wrapRow(other)
        fixtures.unwrapRow(other)
        rope:moveHand(rope.handX, rope.handY)
        rope.maxLength, posts[1].data = rope.tautLength + 100, posts[1].kind
        world:update(1 / 60)
        world:rayCast(0, 0, 400, 0)
        for method, object in pairs(lists) do
          object[method](object, outs[method])
        end
      end
    end

    local jit = rawget(_G, "jit")
    if jit then -- its traces count as garbage
      jit.off()
      finally(jit.on)
    end
    collectgarbage("stop")
    frames()
    for i = 1, 6000 do -- the chain's stroke has more curves in some frames than in others
      stroke[i] = 0
    end
    local before = collectgarbage("count")
    frames()
    local garbage = collectgarbage("count") - before
    collectgarbage("restart")
    assert.are.same({ 0, 300 }, { garbage, calls })
  end)
end)

describe("the module", function()
  it("can be loaded again, and old objects still work", function()
    local _, solver = fixtures.row()
    package.loaded.lariat = nil
    local again = require "lariat"
    package.loaded.lariat = lariat
    again.newWorld():newSolver(0, 0).moveHand(solver, 0, 70)
    assert.are.equal(10, solver.tautLength)
  end)
end)
