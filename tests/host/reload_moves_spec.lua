local session = require "tests.host.support.session"

local HEADER = [[
  local lariat = require "lariat" world = lariat.newWorld(0, 980)
  function run(frames) for _ = 1, frames do world:update(1 / 60) end end
  function wind(line, x, y, laps)
    for i = 0, 16 * laps do line:moveHand(x - 70 * math.cos(i * math.pi / 8), y - 70 * math.sin(i * math.pi / 8)) end
  end
]]

local PULLEY = HEADER .. [[
  local X, Y, GAP = 400, 100, 40
  wheel = world:newCircle(X, Y, GAP - 2)
  a, b = world:newBody(X - GAP, Y + 200, { mass = 2 }), world:newBody(X + GAP, Y + 200)
  rope = world:newRope(a.x, a.y, { onUnwrap = function() hasSlipped = true end })
  rope:attachAnchor(a) rope:moveHand(X - GAP, Y - 90) rope:moveHand(X + GAP, Y - 90) rope:attachHand(b)
  rope.maxLength = rope.tautLength
  function get() return { a.x - X, a.y - Y, a.vy, b.x - X, b.y - Y, b.vy, rope.wrapCount, rope.tautLength } end
]]

local function assertNear(expected, actual, tolerance)
  for i, value in ipairs(expected) do
    assert.near(value, actual[i], tolerance or 1e-6, "value " .. i)
  end
end

describe("an edit that moves things", function()
  after_each(session.stopAll)

  it("lifts a body with the floor that now covers it, and leaves one that a solid only passes", function()
    local game = session.start(HEADER .. [[
      world:newRectangle(0, 500, 800, 40)
      world:newRectangle(100, 0, 20, 495)
      rider = world:newBody(300, 492)
      bob, cord = world:newBody(500, 200), world:newRope(500, 100, { maxLength = 100 })
      cord:attachHand(bob)]])
    game:eval("run(5)")
    game:edit("(100, 0,", "(700, 0,")
    game:edit("(0, 500,", "(0, 465,")
    assertNear({ 300, 457, 500, 200, 0 }, game:eval("{ rider.x, rider.y, bob.x, bob.y, cord.wrapCount }"), 0.01)
  end)

  it("gives no speed to a rider, a hanging load or a solid body", function()
    local game = session.start(HEADER .. [[
      world:newRectangle(0, 500, 200, 40)
      world:newTiles(300, 500, 4, 1, 32, 32):setTiles({ 1, 1, 1, 1 })
      world:newBody(100, 492, { friction = 1 }) world:newBody(350, 492, { isSolid = true })
      world:newRope(600, 100, { maxLength = 100 }):attachHand(world:newBody(600, 200))
      function fastest()
        local most = 0
        for _, body in ipairs(world:getBodies()) do most = math.max(most, math.abs(body.vx), math.abs(body.vy)) end
        return most
      end]])
    -- In this order: attachHand raises maxLength when the anchor moves, which would leave a short rope slack.
    for _, edit in ipairs({
      { "(0, 500,", "(30, 480," }, { "(300, 500,", "(310, 485," },
      { "(600, 100,", "(600, 70," }, { "= 100 }", "= 60 }" },
    }) do
      game:eval("run(5)")
      game:edit(edit[1], edit[2])
      assert.near(0, game:eval("run(1) return fastest()"), 1e-3, edit[2])
    end
  end)

  it("keeps a rope's laps as its post is moved and resized", function()
    local game = session.start(HEADER .. [[
      disc, box = world:newCircle(0, 0, 20), world:newRectangle(480, -20, 40, 40)
      first, second = world:newRope(-200, 0), world:newRope(300, 0)]])
    game:eval("wind(first, 0, 0, 2.5) wind(second, 500, 0, 2.5)")
    for _, edit in ipairs({
      { "0, 0, 20", "0, 60, 45" }, { "0, 60, 45", "-20, 0, 5" },
      { "480, -20, 40, 40", "460, -40, 80, 70" }, { "460, -40, 80, 70", "470, 20, 10, 10" },
    }) do
      game:edit(edit[1], edit[2])
      assertNear({ 2.2, 2.2 }, game:eval("{ first:getWinding(disc), second:getWinding(box) }"), 0.45)
    end
  end)

  it("moves a set-up whole, in mid-motion and through a wall", function()
    local game = session.start(PULLEY .. "world:newRectangle(280, -900, 10, 1800)")
    local before = game:eval("run(20) return get()")
    game:edit("400, 100", "100, 150")
    assertNear(before, game:eval("get()"))
    assert.same({ 100, true }, game:eval("{ wheel.x, not hasSlipped }"))
  end)

  it("moves a zip line with its rider, who holds on", function()
    local game = session.start(HEADER .. [[
      local X = 100
      line, rider = world:newRope(X, 100, { maxLength = 440 }), world:newBody(X + 30, 120)
      line:moveHand(X + 400, 200)
      line:newGrip(world:newBody(X + 380, 200))
      function get() return { rider.x - X, rider.y, rider.vx, grip.distance, grip.friction, #world:getGrips() } end]])
    local before = game:eval("grip = line:newGrip(rider, { friction = 0 }) run(20) return get()")
    game:edit("X = 100", "X = 700")
    assertNear(before, game:eval("get()"), 1e-3)
  end)

  it("hauls a load up with a chain that it shortens", function()
    local game = session.start(HEADER .. [[
      chain, weight = world:newChain(0, 0, 300, 0, { length = 400 }), world:newBody(150, 30)
      chain:pin(1) chain:pin(33)
      grip = chain:newGrip(weight)]])
    game:eval("run(60)")
    game:edit("length = 400", "length = 320")
    assert.is_true(game:eval("run(60) return grip.line == chain and weight.y > 40 and weight.y < 57"))
  end)

  it("keeps a player on a bridge that it builds again", function()
    local game = session.start(HEADER .. [[
      bridge = world:newChain(200, 300, 600, 300, { length = 410, mass = 0.2, damping = 2 })
      bridge:pin(1) bridge:pin(33)
      player = world:newBody(330, 280, { radius = 12, isSolid = true, damping = 1 })]])
    for _, edit in ipairs({ { "410", "412" }, { "412", "402" }, { "402", "440" } }) do
      game:eval("run(120)")
      game:edit(edit[1], edit[2])
      assert.is_true(game:eval("run(60) return player.y < 400"), edit[2])
    end
  end)

  it("keeps a set-up threaded when its parts move apart, and threads it anew for a new route", function()
    local game = session.start(PULLEY)
    game:edit("400, 100, 40", "150, 100, 70")
    assertNear(session.start(game.game:read("main.lua")):eval("get()"), game:eval("get()"))
    game:edit("rope:moveHand(X + GAP, Y - 90)", "rope:moveHand(X - GAP, Y + 90)")
    assert.equal(0, game:eval("rope.wrapCount"))
  end)

  it("is refused whole if the running world cannot take a part of it", function()
    local game = session.start(HEADER .. [[
      N, post, body = 1, world:newCircle(0, 0, 5), world:newBody(100, 0)
      rope = world:newRope(50, 0) -- here]])
    game:eval("wall = world:newRectangle(70, -1000, 5, 2000)")
    local path, text = game:edited("-- here", "rope:attachHand(body) world:newCircle(0, 90, 1)")
    local outcome = game:trySave(path, (text:gsub("1, world:newCircle%(0,", "2, world:newCircle(9,")))
    assert.matches("main.lua:7: the running world cannot take this %(attachHand cannot get there%); F5", outcome)
    assert.same({ 1, 0, 2, 50 }, game:eval("{ N, post.x, #world:getObstacles(), rope.handX }"))
  end)

  it("brings back an obstacle that a restore took away, and not one that play destroyed", function()
    local game = session.start(HEADER .. [[
      coin = world:newCircle(0, 0, 1)
      start = world:snapshot()
      wall = world:newCircle(100, 0, 1)
      -- here]])
    game:edit("-- here", "post = world:newCircle(200, 0, 1)")
    game:eval("world:restore(start) coin:destroy()")
    game:save("main.lua", (game.game:read("main.lua"):gsub(", 0, 1%)", ", 0, 2)")))
    assert.same({ 2, 2, 2, true }, game:eval("{ #world:getObstacles(), wall.radius, post.radius, coin.isDestroyed }"))
    assert.matches("main.lua:6: this obstacle is no longer in play", game.output)
  end)
end)
