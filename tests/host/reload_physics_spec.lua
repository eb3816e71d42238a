local session = require "tests.host.support.session"

local SCENE = [[
  local P = love.physics
  local function add(x, y, width, height, kind)
    local body = P.newBody(physics, x, y, kind)
    local shape = P.newRectangleShape(width, height)
    return { body = body, shape = shape, fixture = P.newFixture(body, shape, 1) }
  end
  function run(frames) for _ = 1, frames do (link or physics):update(1 / 60) end end
  function round(...) local list = {} for i, v in ipairs({ ... }) do list[i] = math.floor(v + 0.5) end return list end
  function build()
    physics = P.newWorld(0, 500)
    add(0, 110, 900, 20)
    crate = add(0, 0, 40, 40, "dynamic")
    crate.fixture:setFriction(0.5)
    -- more
  end
]]

for place, start in pairs({ ["the top level"] = "build()", ["love.load"] = "function love.load() build() end" }) do
  describe("hot reload of love.physics in " .. place, function()
    after_each(session.stopAll)

    local function launch(more)
      return session.start(SCENE:gsub("%-%- more", (more or "") .. " -- more") .. start)
    end

    it("merges gravity and properties, and keeps what play changed", function()
      local game = launch()
      game:eval("held = crate.body run(200) crate.fixture:setRestitution(0.25) physics:setGravity(7, 500)")
      game:edit("0, 500", "0, -500")
      game:edit("setFriction(0.5)", "setFriction(0.75) crate.body:setLinearDamping(2)")
      assert.same({ { 7, -500 }, { 0, 80 } }, game:eval("{ round(physics:getGravity()), round(held:getPosition()) }"))
      assert.same({ 0.75, 0.25, 2 },
        game:eval("{ crate.fixture:getFriction(), crate.fixture:getRestitution(), held:getLinearDamping() }"))
      assert.is_true(game:eval("run(9) return held == crate.body and held:getY() < 79"))
      game:edit("crate.body:setLinearDamping(2)", "")
      assert.same({ 0, 2 }, game:eval("{ held:getLinearDamping(), physics:getBodyCount() }"))
      assert.not_matches("F5", game.output)
    end)

    it("resizes, adds and removes fixtures and bodies", function()
      local game = launch("crate.fixture:setUserData(crate)")
      game:eval("held = { crate.fixture } run(200) crate.fixture:setRestitution(0.25)")
      game:edit("40, 40", "60, 30")
      assert.same({ 2, 1, 0.25, 0.5, true, -30 }, game:eval([[{ crate.body:getMass(), #crate.body:getFixtures(),
        held[1]:getRestitution(), held[1]:getFriction(), held[1]:getUserData() == crate, (crate.shape:getPoints()) }]]))
      game:edit("0, 110", "0, 210")
      assert.same({ 184 }, game:eval("run(200) return round(crate.body:getY())"))
      game:edit("-- more", "ball = add(0, 50, 10, 10, 'dynamic') ball.body:setUserData(crate) -- more")
      assert.same({ 3, true }, game:eval("{ physics:getBodyCount(), ball.body:getUserData() == crate }"))
      game:edit("add(0, 210, 900, 20)", "")
      assert.is_true(game:eval("run(60) return physics:getBodyCount() == 2 and crate.body:getY() > 300"))
    end)

    it("keeps a joint's anchors on its bodies, wherever those are", function()
      local game = launch([[
        arm = add(100, 0, 100, 4, "dynamic")
        hinge = P.newRevoluteJoint(crate.body, arm.body, crate.body:getWorldPoint(50, 0)) hinge:setMotorSpeed(1)]])
      game:eval("held = hinge run(100)")
      game:edit("Speed(1)", "Speed(2)")
      assert.same({ 2, 1, true }, game:eval("{ held:getMotorSpeed(), physics:getJointCount(), held == hinge }"))
      game:edit("Point(50, 0)", "Point(60, 0)")
      assert.same({ 60, 0 }, game:eval("round(crate.body:getLocalPoint(held:getAnchors()))"))
      assert.same({ -40, 0 }, game:eval("round(arm.body:getLocalPoint(select(3, hinge:getAnchors())))"))
      assert.same({ 2, 1 }, game:eval("{ hinge:getMotorSpeed(), physics:getJointCount() }"))
    end)

    it("follows callbacks, and reaches a level that was started again", function()
      local game = launch("hits = 0 physics:setCallbacks(function() hits = hits + 1 end)")
      game:eval("physics:destroy() build()")
      game:edit("hits + 1 end", "hits + 10 end, function() hits = -hits end")
      game:edit("0, 110, 900, 20", "0, 120, 900, 20")
      game:edit("40, 40", "40, 60")
      assert.same({ 10, 80, 2 }, game:eval("run(99) return round(hits, crate.body:getY(), physics:getBodyCount())"))
      assert.equal(-10, game:eval("crate.body:setY(-99) crate.body:setAwake(true) run(1) return hits"))
    end)

    it("changes nothing if the edit fails, and leaves the metre alone", function()
      local game = launch()
      assert.matches("not reloaded", game:tryEdit("-- more", "add(1, 2, 3, 4) love.graphics.setLineStyle('no')"))
      assert.equal(2, game:eval("physics:getBodyCount()"))
      game:edit("love.graphics.setLineStyle('no')", "P.setMeter(64)")
      assert.same({ 3, 30 }, game:eval("{ physics:getBodyCount(), love.physics.getMeter() }"))
      assert.matches("the metre cannot change.*F5", game.output)
    end)

    it("works through the link", function()
      local game = launch([[
        world = require("lariat").newWorld(0, 500)
        link = world:linkPhysics(physics)
        function link.onStep() pushed = 1 end
        link:getObstacle(crate.fixture).frictionScale = 2
        rope = world:newRope(100, -100)
        rope:attachHand(crate.body, crate.body:getWorldPoint(-20, -20))
        rope.maxLength = 150]])
      local function tie()
        return game:eval("run(2) return round(crate.body:getLocalPoint(rope.handX, rope.handY))")
      end
      game:eval("held = rope crate.body:setLinearDamping(3) crate.body:setAngularDamping(3) run(400)")
      game:edit("pushed = 1", "pushed = 2")
      game:edit("maxLength = 150", "maxLength = 120")
      game:edit("Scale = 2", "Scale = 3")
      assert.same({ 120, 2, 3 },
        game:eval("run(200) return round(held.tautLength, pushed, link:getObstacle(crate.fixture).frictionScale)"))
      assert.same({ -20, -20 }, tie())
      game:edit("Point(-20, -20)", "Point(0, -20)")
      assert.same({ 0, -20 }, tie())
      game:edit("40, 40", "80, 40")
      assert.same({ 2, 3, true }, game:eval([[{ #world:getObstacles(), link:getObstacle(crate.fixture).frictionScale,
        rope.handAttachment == crate.body }]]))
      game:edit("-- more", "bob = add(300, -50, 9, 9, 'dynamic') world:newRope(300, -99):attachHand(bob.body) -- more")
      assert.is_true(game:eval("world:getRopes()[2].handAttachment == bob.body"))
      assert.not_matches("F5", game.output)
    end)
  end)
end
