local session = require "tests.host.support.session"

local HEADER = [[
  local lariat = require "lariat"
  function level()
    local list = {}
    for i, obstacle in ipairs(world:getObstacles()) do
      list[i] = ("%s %g,%g r%g"):format(obstacle.kind, obstacle.x, obstacle.y, obstacle.radius)
    end
    return list
  end
]]

describe("hot reload of a world", function()
  after_each(session.stopAll)

  it("keeps worlds and ropes, wraps included, and merges their fields", function()
    local game = session.start(HEADER .. [[
      local GRAVITY = 100
      world = lariat.newWorld(0, GRAVITY)
      world:newCircle(100, 0, 20)
      rope = world:newRope(0, 0, { maxLength = 300, damping = 1, retractSpeed = 5, data = { hits = 0, color = 1 } })
      rope:moveHand(0, 50)
      rope.onUnwrap = function() said = "old" end
      function love.load() heldWorld, heldRope = world, rope end]])
    game:eval("rope:moveHand(150, 50) rope:moveHand(150, -50) rope.damping, rope.data.hits = 7, 3")
    local length = game:eval("rope.tautLength")
    game:edit("maxLength = 300", "maxLength = 400")
    game:edit("GRAVITY = 100", "GRAVITY = 900")
    game:edit("retractSpeed = 5, data = { hits = 0, color = 1 }", "data = { hits = 0, color = 2 }")
    game:edit('"old" end', '"new" end rope.onWrap = function() said = GRAVITY end')
    assert.same({ 400, 7, 0, 900 }, game:eval("{ rope.maxLength, rope.damping, rope.retractSpeed, world.gravityY }"))
    assert.same({ length, 1, { hits = 3, color = 2 } }, game:eval("{ rope.tautLength, rope.wrapCount, rope.data }"))
    assert.same({ true, true, 1 }, game:eval("{ heldWorld == world, heldRope == rope, #world:getRopes() }"))
    assert.equal("new", game:eval("rope:moveHand(150, 50) return said"))
    assert.equal(900, game:eval("rope:moveHand(150, -50) return said"))
  end)

  it("follows edits of what meets what, on objects of every type", function()
    local game = session.start(HEADER .. [[
      world = lariat.newWorld(0, 980)
      floor = world:newRectangle(-100, 100, 200, 10, { layer = "floors", ignores = { "ghosts" } })
      body = world:newBody(0, 92, { ignores = { "fences" } })
      rope = world:newRope(50, 0, { ignores = { "fences" } })
      chain = world:newChain(500, 0, 600, 0, { ignores = { body } })
      zone = world:newCircle(0, 200, 20, { isSensor = false })
      function zone.onEnter() said = "old" end
      function fall() for _ = 1, 60 do world:update(1 / 60) end return body.y > 300 end]])
    game:edit('(50, 0, { ignores = { "fences" }', "(50, 0, { ignores = { floor }")
    assert.same({ 200, 1 }, game:eval("{ select(2, rope:moveHand(50, 200)), #rope.ignores }"))
    game:edit("{ ignores = { body } }", "{}")
    assert.equal(0, game:eval("#chain.ignores"))
    game:edit('layer = "floors"', 'isOneWay = true, layer = "floors"')
    assert.same({ true, false, true }, game:eval("{ floor.isOneWay, fall(), rope.ignores[1] == floor }"))
    game:edit("isSensor = false", "isSensor = true")
    game:edit('said = "old"', 'said = "new"')
    game:edit('layer = "floors"', 'layer = "fences"')
    assert.same({ true, "new" }, game:eval("{ fall(), said }"))
  end)

  it("moves, resizes, adds and removes obstacles", function()
    local game = session.start(HEADER .. [[
      world = lariat.newWorld()
      world:newCircle(100, 100, 10)
      world:newRectangle(200, 0, 20, 20)
      world:newPolygon({ 0, 0, 10, 0, 10, 10 })]])
    game:eval("first, second, third = table.unpack(world:getObstacles()) world:newCircle(9, 900, 9)")
    game:edit("100, 100, 10", "120, 100, 15")
    game:edit("200, 0, 20, 20", "200, 0, 40, 20")
    game:edit("0, 0, 10, 0, 10, 10", "2, 0, 12, 0, 12, 10")
    assert.same({ 120, 15, 220, 7 }, game:eval("{ first.x, first.radius, second.x, third.x }"))
    game:edit("world:newRectangle(200, 0, 40, 20)", "")
    game:edit("world = lariat.newWorld()", "world = lariat.newWorld()\nworld:newCapsule(0, 50, 10, 50, 1)")
    assert.same({ "circle 120,100 r15", "polygon 7,5 r0", "circle 9,900 r9", "capsule 5,50 r1" }, game:eval("level()"))
    assert.same({ false, true }, game:eval("{ first.isDestroyed, second.isDestroyed }"))
  end)

  it("follows loops and level data, and leaves alone what play has moved or destroyed", function()
    local game = session.start({
      ["level.lua"] = "return { { 0, 0 }, { 100, 0 }, { 200, 0 } }",
      ["main.lua"] = HEADER .. [[
        world, pegs = lariat.newWorld(), {}
        for i, peg in ipairs(require "level") do pegs[i] = world:newCircle(peg[1], peg[2], 5) end
        for i = 1, 2 do world:newCircle(i * 50, 500, 1) end]],
    })
    game:eval("last = pegs[3] pegs[1]:destroy() pegs[3]:moveTo(200, 70)")
    game:edit("{ 100, 0 }", "{ 50, 9 }, { 100, 0 }", "level.lua")
    game:edit("peg[2], 5", "peg[2], 6")
    game:edit("1, 2 do world:newCircle(i * 50", "1, 3 do world:newCircle(i * 60")
    assert.same({
      "circle 100,0 r6", "circle 200,70 r6", "circle 60,500 r1", "circle 120,500 r1", "circle 50,9 r6",
      "circle 180,500 r1",
    }, game:eval("level()"))
    assert.same({ 4, true, 50 }, game:eval("{ #pegs, pegs[4] == last, pegs[2].x }"))
  end)

  it("pushes a wrapped rope with the obstacle that moves, and frees it from one that goes", function()
    local game = session.start(HEADER .. [[
      world = lariat.newWorld()
      world:newCircle(100, 50, 10)
      solver = world:newSolver(0, 0)]])
    game:eval("solver:moveHand(200, 0)")
    game:edit("100, 50", "100, -50")
    assert.same({ 1, true }, game:eval("{ solver.wrapCount, solver.tautLength > 230 }"))
    game:edit("100, -50", "100, 50")
    game:edit("100, 50, 10", "100, -150, 20")
    assert.same({ 1, { "circle 100,-150 r20" } }, game:eval("{ solver.wrapCount, level() }"))
    game:edit("world:newCircle(100, -150, 20)", "")
    assert.same({ 0, 200 }, game:eval("{ solver.wrapCount, solver.tautLength }"))
  end)

  it("replaces an obstacle whose kind changes, wherever it is held", function()
    local game = session.start(HEADER .. [[
      world = lariat.newWorld()
      peg = world:newCircle(0, 0, 5)
      function love.load() held = peg end]])
    game:edit("newCircle(0, 0, 5)", "newRectangle(0, 0, 8, 8)")
    assert.same({ { "rectangle 4,4 r0" }, true }, game:eval("{ level(), held == peg }"))
  end)

  it("builds a new rope in the running world, moves an anchor, and says what needs a restart", function()
    local game = session.start(HEADER .. "world = lariat.newWorld()\n-- here")
    game:edit("-- here", "rope = world:newRope(0, 0, { radius = 3 }) rope:moveHand(50, 0) rope.damping = 4")
    assert.same({ true, 50, 3, 4 }, game:eval("{ rope.world == world, rope.handX, rope.radius, rope.damping }"))
    game:edit("newRope(0, 0, { radius = 3", "newRope(10, 0, { radius = 4")
    assert.same({ 10, 50, 3 }, game:eval("{ rope.anchorX, rope.handX, rope.radius }"))
    assert.matches("the radius of a rope cannot change once it is built; F5", game.output)
  end)

  it("tunes a level that love.load required into its own world", function()
    local game = session.start({
      ["main.lua"] = HEADER .. "function love.load() world = lariat.newWorld() require 'level' end",
      ["level.lua"] = "world.gravityY = 1\nworld:newCircle(0, 0, 5)\nworld:newCircle(50, 0, 5)\n",
    })
    game:save("level.lua", "world.gravityY = 2\nworld:newCircle(0, 9, 5)\nworld:newCircle(50, 0, 5)\n")
    game:edit("world:newCircle(50, 0, 5)", "world:newRectangle(0, 90, 2, 2)", "level.lua")
    assert.same({ 2, { "circle 0,9 r5", "rectangle 1,91 r0" } }, game:eval("{ world.gravityY, level() }"))
  end)

  it("changes nothing for a save that fails after building", function()
    local game = session.start(HEADER .. [[
      world = lariat.newWorld()
      world:newCircle(0, 0, 5)
      rope = world:newRope(50, 0, { maxLength = 300 })]])
    game:tryEdit("0, 0, 5)", "9, 9, 9) world.gravityY = 9 world:newRope(0, 0, { maxLenght = 1 })")
    assert.matches("not reloaded: main.lua:10: .*maxLenght", game.output)
    assert.same({ { "circle 0,0 r5" }, 0, 1 }, game:eval("{ level(), world.gravityY, #world:getRopes() }"))
  end)

  it("tunes a body in mid-swing", function()
    local game = session.start(HEADER .. [[
      world = lariat.newWorld(0, 500)
      body = world:newBody(100, 0, { mass = 1, damping = 0.1 })
      rope = world:newRope(0, 0, { maxLength = 100 })
      rope:attachHand(body)
      function love.load() held = body end
      function love.update(dt) world:update(dt) end]])
    local MOTION = "{ body.x, body.y, body.vx, body.vy, held == body, rope.handAttachment == body }"
    local motion = game:eval("for _ = 1, 20 do step() end body.damping = 0 return " .. MOTION)
    game:edit("mass = 1", "mass = 3, restitution = 0.5")
    assert.same(motion, game:eval(MOTION))
    assert.same({ 3, 0.5, 0 }, game:eval("{ body.mass, body.restitution, body.damping }"))
    game:edit("rope:attachHand(body)", "")
    game:edit("newBody(100, 0", "newBody(300, 0")
    assert.same({ 300, motion[2] }, game:eval("{ body.x, body.y, rope.handAttachment }"))
  end)

  it("tunes a chain, and builds it again with its pins if it must", function()
    local game = session.start(HEADER .. [[
      world = lariat.newWorld(0, 500)
      chain = world:newChain(0, 0, 100, 0, { links = 4, damping = 1 })
      chain:pin(1)
      function love.load() held, id = chain, tostring(chain) end
      function love.update(dt) world:update(dt) end
      function fall() for _ = 1, 20 do step() end return held:getBeads() end]])
    local beads = game:eval("fall()")
    game:edit("damping = 1", "damping = 2")
    assert.same({ beads, 2, true }, game:eval("{ chain:getBeads(), chain.damping, id == tostring(chain) }"))
    game:edit("links = 4", "links = 8")
    beads = game:eval("fall()")
    assert.same({ 18, 0, 0 }, { #beads, beads[1], beads[2] })
    game:edit("chain:pin(1)", "")
    assert.is_true(game:eval("fall()")[2] > 1)
  end)
end)
