-- Layers, one-way obstacles, sensors and queries, with tile maps, polylines, grips, solid bodies and saved worlds.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"

local newWorld, run = physics.newWorld, physics.run

local SETTLE = 1.5 -- seconds, after which what lies still is asleep

---Each makes something to stand on, from x = -100 to 100, with its top at y = 100.
local FLOORS = {
  rectangle = function(world, options)
    return world:newRectangle(-100, 100, 200, 20, options)
  end,
  polyline = function(world, options)
    return world:newPolyline({ -100, 100, -3, 100, 40, 100, 100, 100 }, 0, options)
  end,
  tiles = function(world, options)
    local tiles = world:newTiles(-100, 100, 20, 2, 10, 10, options)
    tiles:fill(0, 100, 200)
    return tiles
  end,
}

local function listen(sensor)
  local heard = {}
  function sensor.onEnter(_, object)
    heard[#heard + 1] = "+" .. tostring(object.data)
  end
  function sensor.onLeave(_, object)
    heard[#heard + 1] = "-" .. tostring(object.data)
  end
  return function()
    local text = table.concat(heard, " ")
    heard = {}
    return text
  end
end

for kind, newFloor in pairs(FLOORS) do
  for _, isSolid in ipairs({ false, true }) do
    describe(("a %s body on one-way %s"):format(isSolid and "solid" or "plain", kind), function()
      local world, floor, body
      before_each(function()
        world = newWorld()
        floor = newFloor(world, { isOneWay = true })
        body = world:newBody(0, 150, { vy = -600, isSolid = isSolid, friction = 1 })
        run(world, 2 * SETTLE)
        assert.near(92, body.y, 1e-6)
        assert.equal(floor, (body:getContact()))
        assert.is_true(body.isAsleep)
      end)

      local ways = {
        ["it ignores the floor"] = function() body:ignore(floor) end,
        ["the floor ignores it"] = function() floor:ignore("default") end,
        ["the floor is destroyed"] = function() floor:destroy() end,
        ["the floor is taken away"] = function() floor:moveTo(floor.x, floor.y + 500) end,
        ["the floor is drawn aside"] = function() floor.frictionScale = 0 floor:moveTo(floor.x + 500, floor.y) end,
        ["the floor is changed"] = function()
          if kind == "tiles" then
            floor:carve(0, 100, 40)
          elseif kind == "polyline" then
            floor:setShape({ 300, 100, 400, 100 })
          else
            floor:setShape(300, 100, 100, 20)
          end
        end,
      }
      for name, act in pairs(ways) do
        it("wakes and falls when " .. name, function()
          act()
          assert.is_false(body.isAsleep)
          run(world, 0.5)
          assert.is_true(body.y > 200, body.y)
        end)
      end

      it("is lifted and carried", function()
        run(world, 2, function(time)
          floor:moveTo(30 * time, (kind == "polyline" and 100 or 110) - 40 * time)
        end)
        assert.near(12, body.y, 1)
        assert.near(60, body.x, 2)
      end)

      it("is lifted as it slides", function()
        body.friction, body.vx = 0.1, 100
        run(world, 0.5, function(time)
          floor:moveTo(0, (kind == "polyline" and 100 or 110) - 40 * time)
        end)
        assert.near(72, body.y, 1)
        assert.near(-40, body.vy, 1e-6)
      end)

      it("runs along it, and holds under a load at any speed", function()
        body.friction, body.vx = 0, 50
        run(world, 1)
        assert.near(50, body.vx, 1e-6)
        body.vx = 0
        world:newBody(body.x, -200, { isSolid = true, mass = 100, vy = 20000 })
        run(world, 1)
        assert.near(92, body.y, 0.05)
      end)

      it("is not winched down through it, but is winched up", function()
        local rope = world:newRope(0, 300, { reelSpeed = -200, reelForce = 1e5 })
        rope:attachHand(body)
        rope.maxLength = rope.tautLength
        run(world, 1)
        assert.near(92, body.y, 0.05)
        rope:destroy()
        body:reset(0, 200)
        rope = world:newRope(0, -100, { reelSpeed = -200 })
        rope:attachHand(body)
        rope.maxLength = rope.tautLength
        run(world, 1)
        assert.near(0, body.y, 1)
      end)

      it("is not let down through it by a grip", function()
        local vine = world:newChain(0, -100, 0, 300)
        vine:pin(1)
        vine:newGrip(body, { slideSpeed = 100 })
        run(world, 1)
        assert.near(92, body.y, 0.05)
      end)

      it("tells onHit of a landing alone", function()
        local hits = {}
        function body.onHit(_, other, _, normalY)
          hits[#hits + 1] = { other, normalY }
        end
        body:reset(0, 150)
        body.vy = -600
        run(world, SETTLE)
        assert.same({ { floor, -1 } }, hits)
      end)
    end)
  end

  describe("a sensor of " .. kind, function()
    it("feels a solid body, a gripped rope and a loaded chain, each once and as itself", function()
      local world = newWorld()
      local heard = listen(newFloor(world, { isSensor = true }))
      world:newBody(-80, 0, { isSolid = true, vy = 30000 }).data = "ball"
      world:update(1 / 60)
      assert.equal("+ball -ball", heard())
      local rope, chain = world:newRope(0, 0), world:newChain(50, 0, 50, 200)
      rope.data, chain.data = "rope", "chain"
      rope:moveHand(0, 200)
      chain:pin(1)
      run(world, 0.1)
      assert.equal("+rope +chain", heard())
      for _, line in ipairs({ rope, chain }) do
        local x = line:getPointAt(0)
        local climber = world:newBody(x, 50)
        climber.data = "climber"
        local grip = line:newGrip(climber, { slideSpeed = 100 })
        run(world, 1.2)
        grip:destroy()
        climber:destroy()
        run(world, 0.1)
        assert.equal("+climber -climber", heard())
      end
      rope:destroy()
      assert.equal("-rope", heard())
    end)

    it("is passed by rays, found by queries, and swept over a sleeper", function()
      local world = lariat.newWorld()
      local sensor = newFloor(world, { isSensor = true })
      local heard = listen(sensor)
      world:newBody(0, 300, { isSolid = true }).data = "ball"
      run(world, SETTLE)
      assert.is_nil(world:rayCast(50, 0, 50, 200))
      assert.same({ sensor }, world:queryCircle(50, 99, 2))
      sensor:moveTo(sensor.x, 600)
      assert.equal("+ball -ball", heard())
    end)
  end)
end

describe("a tile map as a sensor", function()
  it("is entered and left as it is filled and carved round what lies still", function()
    local world = lariat.newWorld()
    local water = world:newTiles(0, 0, 20, 20, 10, 10, { isSensor = true })
    local heard = listen(water)
    local body, chain = world:newBody(50, 50), world:newChain(140, 150, 160, 150)
    body.data, chain.data = "body", "chain"
    run(world, SETTLE)
    water:fill(100, 100, 200)
    run(world, 0.02)
    assert.equal("+body +chain", heard())
    assert.same({ 50, 50 }, { body.x, body.y })
    water:carve(50, 50, 40)
    run(world, 0.02)
    assert.equal("-body", heard())
  end)
end)

describe("a solid body", function()
  local function stack()
    local world = newWorld()
    FLOORS.tiles(world)
    local lower = world:newBody(0, 80, { isSolid = true, radius = 20, layer = "crates" })
    local upper = world:newBody(0, 52)
    run(world, SETTLE)
    assert.equal(lower, (upper:getContact()))
    return world, lower, upper
  end

  for name, act in pairs({
    ["ignores it"] = function(lower, upper) upper:ignore(lower) end,
    ["is ignored by it"] = function(lower, upper) lower:ignore(upper) end,
    ["ignores its layer"] = function(_, upper) upper:ignore("crates") end,
    ["is in a layer that it ignores"] = function(lower, upper) upper.layer = "ghosts" lower:ignore("ghosts") end,
  }) do
    it("drops a sleeper that " .. name, function()
      local world, lower, upper = stack()
      act(lower, upper)
      run(world, 1)
      assert.near(92, upper.y, 1e-3)
      assert.near(80, lower.y, 1e-3)
    end)
  end

  it("parts gently from a body that no longer ignores it", function()
    local world = lariat.newWorld()
    local crate = world:newBody(0, 0, { isSolid = true, radius = 20 })
    local ghost = world:newBody(5, 0, { ignores = { crate } })
    run(world, SETTLE)
    assert.same({ 0, 5 }, { crate.x, ghost.x })
    ghost:ignore(crate, false)
    run(world, 1)
    assert.near(28, ghost.x - crate.x, 0.1)
    assert.near(0, ghost.vx, 1e-6)
  end)

  it("keeps out a body whose rope it stops", function()
    local world = lariat.newWorld()
    local crate = world:newBody(100, 0, { isSolid = true, radius = 20, mass = math.huge })
    local ghost, rope = world:newBody(0, 0, { ignores = { crate }, vx = 200 }), world:newRope(-50, 0)
    rope:attachHand(ghost)
    run(world, 1)
    assert.near(72, ghost.x, 0.1)
    assert.near(72, ghost:moveTo(200, 0), 0.1)
    rope:ignore(crate)
    assert.near(200, ghost:moveTo(200, 0), 1e-9)
    assert.equal(200, rope.handX)
  end)

  for _, kind in ipairs({ "rope", "chain" }) do
    for _, isBodyFirst in ipairs({ true, false }) do
      it(("rests on a %s until the %s ignores the other"):format(kind, isBodyFirst and "body" or kind), function()
        local world = newWorld()
        local line
        if kind == "rope" then
          line = world:newRope(-100, 100)
          line:moveHand(100, 100)
          line.maxLength = 210
        else
          line = world:newChain(-100, 100, 100, 100, { length = 210, mass = 0.1, damping = 5 })
          line:pin(1)
          line:pin(33)
        end
        local ball = world:newBody(0, 70, { isSolid = true, radius = 15, damping = 5 })
        run(world, 3 * SETTLE)
        assert.equal(line, (ball:getContact()))
        if isBodyFirst then
          ball:ignore(line)
        else
          line:ignore(ball)
        end
        run(world, 1)
        assert.is_true(ball.y > 230, ball.y)
        assert.is_nil(ball:getContact())
      end)
    end
  end

  it("is always hit by a ray that does not ignore it, and is found once", function()
    local world, lower, upper = stack()
    assert.same({ lower, -20, 80, -1, 0 }, { world:rayCast(-100, 80, 100, 80) }, 1e-6)
    assert.equal(lower, (world:rayCast(0, 0, 0, 200)))
    assert.equal(upper, (world:rayCast(0, 0, 0, 200, { bodies = true })))
    assert.equal("tiles", world:rayCast(0, 0, 0, 200, { bodies = true, ignores = { "crates", upper } }).kind)
    assert.equal("tiles", world:rayCast(0, 80, 0, 200, { ignores = { lower } }).kind)
    assert.same({ lower, upper }, world:queryRectangle(-30, 40, 60, 50))
  end)
end)

describe("a gripped line", function()
  for _, kind in ipairs({ "rope", "chain" }) do
    local function hang(options)
      local world = newWorld()
      local line = kind == "rope" and world:newRope(0, 0, options) or world:newChain(0, 0, 0, 300, options)
      if kind == "rope" then
        line:moveHand(0, 300)
      else
        line:pin(1)
      end
      local body = world:newBody(0, 200, options)
      return world, line, body, line:newGrip(body)
    end

    it("is measured, crossed, found and cut as one: " .. kind, function()
      local world, line, body, grip = hang()
      run(world, 0.1)
      assert.near(300, line.drawnLength, 0.1)
      assert.near(250, line:intersect(-10, 250, 10, 250), 0.1)
      assert.same({ line, body }, world:queryCircle(0, 200, 50))
      assert.same({ line }, world:queryCircle(0, 280, 5))
      local _, lower = line:cutAt(100)
      assert.equal(lower or line, grip.line)
      run(world, 0.5)
      assert.is_true(body.y > 300)
    end)

    it("swings through what it ignores, and wraps it once it does not: " .. kind, function()
      local world, line, body = hang({ ignores = { "pegs" } })
      local peg = world:newCircle(40, 100, 10, { layer = "pegs" })
      body.vx = 600
      run(world, 0.4)
      assert.near(200, physics.length(body.x, body.y), 0.2)
      assert.is_true(body.x > 100)
      line:ignore("pegs", false)
      run(world, 1.2)
      assert.is_true(lariat.strokeDistance(line:getStroke(), peg.x, peg.y) > 10.9)
      assert.is_true(physics.length(body.x, body.y) < 199)
    end)
  end
end)

describe("the option angle", function()
  it("turns a tile map and a polyline, with their one-way tops", function()
    for _, newFloor in pairs(FLOORS) do
      local world = newWorld()
      local floor = newFloor(world, { angle = math.pi, isOneWay = true })
      assert.equal(math.pi, floor.angle)
      assert.near(100, select(3, world:rayCast(20, 0, 20, 200)), 1e-6)
      assert.is_nil(world:rayCast(20, 200, 20, 0))
    end
  end)
end)

describe("a saved world", function()
  it("keeps layers, lists, one-way tiles and who is in which sensor", function()
    local world = newWorld()
    local floor = FLOORS.tiles(world, { isOneWay = true, layer = "planks" })
    local pool = world:newCircle(0, 80, 60, { isSensor = true, ignores = { "ghosts" } })
    local sleeper = world:newBody(0, 90, { isSolid = true })
    local ghost = world:newBody(0, -2000, { layer = "ghosts", ignores = { "planks", sleeper } })
    run(world, SETTLE)
    local snapshot, copy = world:snapshot(), lariat.loadWorld(world:save())
    local function play(within)
      local heard, sleeping = listen(within:getObject(pool.id)), within:getObject(sleeper.id)
      sleeping.data = "sleeper"
      assert.same({ "planks", sleeping }, within:getObject(ghost.id).ignores)
      run(within, 1)
      assert.equal("", heard())
      sleeping:ignore(within:getObject(floor.id))
      run(within, 1)
      assert.equal("-sleeper", heard())
      return within:checksum()
    end
    local checksum = play(world)
    assert.equal(checksum, play(copy))
    world:restore(snapshot)
    assert.equal(checksum, play(world))
  end)
end)
