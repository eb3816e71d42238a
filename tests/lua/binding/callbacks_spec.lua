-- Callbacks run in order once the engine has finished, and may do anything.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"

describe("callbacks", function()
  local world, solver, posts, log

  local function logger(sign, action)
    return function(source, obstacle, x, y)
      assert.are.equal(solver, source)
      log[#log + 1] = sign .. obstacle.data
      return action and action(obstacle, x, y)
    end
  end

  local function logged()
    return table.concat(log, " ")
  end

  before_each(function()
    log = {}
    world, solver, posts = fixtures.row({ onWrap = logger("+"), onUnwrap = logger("-") })
    for i, post in ipairs(posts) do
      post.data = i
    end
  end)

  it("run once for each corner, in order, after the move", function()
    solver.onWrap = logger("+", function(obstacle, x, y)
      assert.are.same({ obstacle.x, obstacle.y, 3, 60 }, { x, y, solver.wrapCount, solver.handY })
    end)
    assert.are.same({ 400, 60 }, { fixtures.wrapRow(solver) })
    fixtures.unwrapRow(solver)
    assert.are.equal("+1 +2 +3 -3 -2 -1", logged())
  end)

  it("are given the obstacle that was destroyed", function()
    fixtures.wrapRow(solver)
    solver.onUnwrap = logger("-", function(obstacle)
      assert.are.same({ posts[2], true }, { obstacle, obstacle.isDestroyed })
    end)
    posts[2]:destroy()
    assert.are.equal("+1 +2 +3 -2", logged())
  end)

  it("do not nest when one moves the rope", function()
    solver.onWrap = logger("+", function(obstacle)
      if obstacle == posts[1] then
        fixtures.unwrapRow(solver)
        log[#log + 1] = "moved"
      end
    end)
    fixtures.wrapRow(solver)
    assert.are.equal("+1 moved +2 +3 -3 -2 -1", logged())
  end)

  it("keep the right obstacle when one destroys it and makes another", function()
    solver.onWrap = logger("+", function(obstacle)
      if obstacle == posts[1] then
        posts[2]:destroy()
        world:newCircle(900, 900, 1).data = "new"
      end
    end)
    fixtures.wrapRow(solver)
    assert.are.equal("+1 +2 +3 -2", logged())
  end)

  local stoppers = {
    ["destroys the solver"] = function()
      solver:destroy()
    end,
    ["destroys the world"] = function()
      world:destroy()
      fixtures.collect()
    end,
    ["removes itself"] = function()
      solver.onWrap = nil
    end,
    ["rewinds the world"] = function()
      world:restore(world.data)
    end,
  }
  for name, stop in pairs(stoppers) do
    it("are dropped once one " .. name, function()
      world.data = world:snapshot()
      solver.onWrap = logger("+", stop)
      assert.are.same({ 400, 60 }, { fixtures.wrapRow(solver) })
      assert.are.equal("+1", logged())
    end)
  end

  it("all run when one raises, and the first error reaches the caller as it was", function()
    solver.onWrap = logger("+", error)
    assert.are.same({ false, posts[1] }, { pcall(fixtures.wrapRow, solver) })
    assert.matches("callbacks_spec.lua", debug.getregistry()["lariat.callbackError"][2])
    fixtures.unwrapRow(solver)
    assert.are.equal("+1 +2 +3 -3 -2 -1", logged())
  end)

  it("may raise nil", function()
    solver.onWrap = function()
      error()
    end
    assert.is_false((pcall(fixtures.wrapRow, solver)))
  end)

  it("cannot yield, and carry on after trying", function()
    solver.onWrap = logger("+", coroutine.yield)
    local ok, message = coroutine.resume(coroutine.create(fixtures.wrapRow), solver)
    assert.is_false(ok)
    assert.matches("yield", message)
    fixtures.unwrapRow(solver)
    assert.are.equal("+1 +2 +3 -3 -2 -1", logged())
  end)

  it("may resume a coroutine that uses the world", function()
    solver.onWrap = logger("+", coroutine.wrap(function()
      fixtures.unwrapRow(solver)
      while true do
        coroutine.yield()
      end
    end))
    fixtures.wrapRow(solver)
    assert.are.equal("+1 +2 +3 -3 -2 -1", logged())
  end)

  it("end in an error when they cause each other for ever", function()
    solver.onWrap, solver.onUnwrap = fixtures.unwrapRow, fixtures.wrapRow
    fixtures.raises("callbacks caused over", fixtures.wrapRow, solver)
    solver.onWrap, solver.onUnwrap = nil, nil
    fixtures.wrapRow(solver)
    solver.onUnwrap = logger("-")
    fixtures.unwrapRow(solver)
    assert.are.equal("-3 -2 -1", logged())
  end)

  it("wait their turn across worlds too", function()
    local inner = lariat.newWorld()
    inner:newCircle(200, 0, 10).data = "inner"
    local other = inner:newSolver(0, 60)
    other.onWrap = function(_, obstacle)
      log[#log + 1] = obstacle.data
    end
    solver.onWrap = logger("+", function(obstacle)
      return obstacle == posts[1] and fixtures.wrapRow(other)
    end)
    fixtures.wrapRow(solver)
    assert.are.equal("+1 +2 +3 inner", logged())
  end)
end)
