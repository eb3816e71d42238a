-- Loads on grips, against the closed forms.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"

local g, within, length = physics.gravity, physics.within, physics.length
local ORIGIN = { x = 0, y = 0 }

local function post(world, x, y)
  return world:newBody(x, y, { mass = math.huge, radius = 2 })
end

local function line(world, x1, y1, x2, y2, maxLength)
  local rope = world:newRope(x1, y1, { maxLength = maxLength })
  rope:moveHand(x2, y2)
  return rope
end

---A light chain that hangs from the origin, at an angle to the right of straight down.
local function vine(world, degrees)
  local angle = math.rad(degrees)
  local chain = world:newChain(0, 0, 320 * math.sin(angle), 320 * math.cos(angle), { mass = 0.001 })
  chain:pin(1)
  return chain
end

local function chainLength(chain)
  local beads, sum = chain:getBeads(), 0
  for i = 3, #beads, 2 do
    sum = sum + length(beads[i] - beads[i - 2], beads[i + 1] - beads[i - 1])
  end
  return sum
end

---A line from the origin that passes over a peg, and hangs from there to 120, 300.
local function overPeg(world, kind)
  world:newCircle(100, 0, 18)
  if kind == "rope" then
    local rope = line(world, 0, -20, 120, -20, math.huge)
    rope:moveHand(120, 300)
    rope.maxLength = rope.tautLength
    return rope
  end
  local chain = world:newChain(0, -20, 430, -20, { mass = 0.001, links = 43, damping = 6 })
  chain:pin(1)
  physics.run(world, 5)
  return chain
end

for _, rate in ipairs({ 30, 60, 240 }) do
  local function run(world, seconds, each)
    physics.run(world, seconds, each, rate)
  end

  describe(("at %d Hz,"):format(rate), function()
    it("a body that grips a vine swings with a pendulum's period, and stretches nothing", function()
      local world, angle = physics.newWorld(), math.rad(30)
      local chain = vine(world, 30)
      local body = world:newBody(203 * math.sin(angle), 203 * math.cos(angle))
      chain:newGrip(body)
      local crossings, lastX = {}, body.x
      run(world, 7, function(time)
        if body.x * lastX < 0 then
          crossings[#crossings + 1] = time - body.x / (body.x - lastX) / rate
        end
        lastX = body.x
        within(1e-6, 203, length(body.x, body.y))
        within(1e-3, 320, chainLength(chain))
        assert.is_near(0, lariat.strokeDistance(chain:getStroke(), body.x, body.y), 1e-6)
      end)
      local period = 2 * math.pi * math.sqrt(203 / g) * (1 + angle ^ 2 / 16 + 11 * angle ^ 4 / 3072)
      within(1e-3, period, (crossings[5] - crossings[1]) / 2)
    end)

    it("the tail hangs free", function()
      local world = physics.newWorld()
      local chain, body = vine(world, 0), post(world, 120, 160)
      chain.damping = 6
      chain:newGrip(body)
      run(world, 5)
      local x, y = chain:getBead(33)
      assert.is_near(0, length(x - 120, y - 280), 0.1)
    end)

    it("grabbing in flight keeps the momentum along the swing", function()
      local world = physics.newWorld()
      local chain, body = vine(world, 0), world:newBody(0, 200, { vx = 300, vy = 250 })
      chain:newGrip(body)
      local highest = math.huge
      run(world, 1, function()
        highest = math.min(highest, body.y)
      end)
      within(0.01, 300 ^ 2 / (2 * g), 200 - highest)
    end)

    for _, kind in ipairs({ "rope", "chain" }) do
      it("a body climbs a " .. kind .. " at slideSpeed, with no jitter, and stops at its end", function()
        local world = physics.newWorld()
        local body = world:newBody(0, 250)
        local held = kind == "chain" and vine(world, 0) or physics.tie(world:newBody(0, 320), ORIGIN)
        local grip = held:newGrip(body, { slideSpeed = -80 })
        run(world, 0.2)
        local y, distance = body.y, grip.distance
        run(world, 2, function(time)
          assert.is_near(y - 80 * time, body.y, 1e-3)
          assert.is_near(distance - 80 * time, grip.distance, 1e-6)
          assert.is_near(0, length(body.vx, body.vy + 80), 0.01)
          assert.is_near(0, lariat.strokeDistance(held:getStroke(), body.x, body.y), 1e-6)
        end)
        grip.slideSpeed = 160
        run(world, 3)
        within(1e-9, 320, grip.distance)
        assert.is_near(320, body.y, 1e-3)
      end)

      it("a body climbs a " .. kind .. " past a wrap", function()
        local world = physics.newWorld()
        local held = overPeg(world, kind)
        local body = world:newBody(120, 100, { radius = 2 })
        local grip = held:newGrip(body, { slideSpeed = -60 })
        local distance = grip.distance
        run(world, 3, function(time)
          assert.is_near(distance - 60 * time, grip.distance, 0.01)
          assert.is_true(length(body.x - 100, body.y) > 20 - 1e-6)
          assert.is_near(0, lariat.strokeDistance(held:getStroke(), body.x, body.y), 1e-4)
          if time > 0.2 and body.y > 0 and body.x > 100 then
            within(0.01, 60, physics.speed(body))
          end
        end)
        assert.is_true(length(body.x, body.y + 20) < grip.distance + 0.01)
      end)

      it("a zip line of " .. kind .. " keeps to its ellipse and its energy", function()
        local world = physics.newWorld()
        local held = kind == "rope" and line(world, -200, 0, 200, 0, 500)
          or world:newChain(-200, 0, 200, 0, { length = 500, mass = 0.001 })
        if kind == "chain" then
          held:pin(1)
          held:pin(33)
        end
        local body = world:newBody(-200, 90 - 1e-9)
        assert(held:newGrip(body, { friction = 0 }))
        local furthest = -200
        run(world, 10, function()
          assert.is_near(500, length(body.x + 200, body.y) + length(body.x - 200, body.y), 0.01)
          assert.is_near(-90 * g, physics.energy(world), 0.01 * 60 * g) -- of the drop to its lowest point
          furthest = math.max(furthest, body.x)
        end)
        assert.is_near(200, furthest, 1)
      end)
    end

    it("a grip with friction holds up to that force, and then slides", function()
      local world = physics.newWorld()
      local body = world:newBody(0, 50, { mass = 2 })
      local grip = physics.tie(post(world, 0, 900), ORIGIN):newGrip(body, { friction = 2.02 * g })
      run(world, 1)
      assert.is_near(50, body.y, 1e-6)
      grip.friction = 0.5 * g
      run(world, 1)
      within(0.01, 0.75 * g, body.vy)
    end)

    -- The load hangs on `falls` parts of the rope, and the effort on one: M a = M g - n T and m n a = T - m g.
    for falls, name in pairs({ [2] = "a movable pulley", [4] = "a 4:1 tackle" }) do
      it(name .. " gives the right acceleration and tension", function()
        local world = physics.newWorld()
        local top, load, effort = post(world, 0, 0), world:newBody(0, 400, { mass = 10 }), world:newBody(0, 900)
        local rope = world:newRope(0, 0)
        for _ = 1, falls / 2 do
          for _, block in ipairs({ load, top }) do
            rope:moveHand(block.x, block.y)
            assert(rope:newGrip(block, { friction = 0 }))
          end
        end
        assert(rope:attachHand(effort))
        rope.maxLength = rope.tautLength
        within(1e-12, 400 * falls + 900, rope.maxLength)
        run(world, 0.5)
        local acceleration = g * (10 - falls) / (10 + falls ^ 2)
        within(1e-3, acceleration / 2, load.vy)
        within(1e-3, -falls * acceleration / 2, effort.vy)
        within(1e-3, g + falls * acceleration, rope.tension)
      end)
    end

    it("a tackle loses nothing under a load of a thousand times the effort", function()
      local world = physics.newWorld()
      local load, effort = world:newBody(0, 400, { mass = 1000 }), world:newBody(0, 2000)
      local rope = world:newRope(0, 0)
      for _, block in ipairs({ load, post(world, 0, 0) }) do
        rope:moveHand(block.x, block.y)
        assert(rope:newGrip(block, { friction = 0 }))
      end
      assert(rope:attachHand(effort))
      rope.maxLength = rope.tautLength
      run(world, 0.5)
      local acceleration = g * 998 / 1004
      within(1e-3, acceleration / 2, load.vy)
      within(0.01, g + 2 * acceleration, rope.tension)
    end)

    it("two ropes through one ring settle where their tensions balance", function()
      local world = physics.newWorld()
      local ring, weight = world:newBody(-40, 60, { mass = 1, damping = 5 }), world:newBody(300, 200, { damping = 5 })
      local upper = line(world, -200, 0, 200, 0, 500)
      local lower = world:newRope(-40, 60)
      assert(lower:attachHand(weight))
      assert(upper:newGrip(ring, { friction = 0 }) and lower:newGrip(ring, { friction = 0 }))
      lower:moveAnchor(-200, 150)
      lower.maxLength = 600
      run(world, 15)
      local fx, fy = 0, g
      for rope, ends in pairs({ [upper] = { -200, 0, 200, 0 }, [lower] = { -200, 150, weight.x, weight.y } }) do
        for i = 1, 3, 2 do
          local dx, dy = ends[i] - ring.x, ends[i + 1] - ring.y
          fx, fy = fx + rope.tension * dx / length(dx, dy), fy + rope.tension * dy / length(dx, dy)
        end
        assert.is_true(rope.isTaut)
      end
      within(1e-3, g, lower.tension)
      assert.is_near(0, length(fx, fy), 1e-3 * g)
    end)

    -- Three equal tensions meet at 120 degrees, so the knot settles at r / sin 60 from the post's centre.
    it("a noose tightens round a post until its parts meet at equal angles", function()
      local world = lariat.newWorld()
      world:newCircle(0, 0, 38)
      local load, knot = world:newBody(400, 0, { damping = 6 }), world:newBody(120, 0, { radius = 1, damping = 12 })
      local rope = world:newRope(400, 0)
      assert(rope:attachAnchor(load))
      for _, corner in ipairs({ { 120, -60 }, { -60, -60 }, { -60, 60 }, { 120, 60 } }) do
        rope:moveHand(corner[1], corner[2])
      end
      assert(rope:attachHand(knot))
      assert(rope:newGrip(knot, { friction = 0 }))
      rope.maxLength = rope.tautLength
      run(world, 12, function()
        load:applyForce(1000, 0)
      end)
      within(1e-3, 40 / math.sin(math.pi / 3), length(knot.x, knot.y))
      within(1e-3, 1000, rope.tension)
    end)

    local function bridge(world, options)
      local chain = world:newChain(-200, 0, 200, 0, options)
      chain:pin(1)
      chain:pin(chain.links + 1)
      return chain
    end

    -- At a slope of φ each half is a leg and an arc:  200 = leg cos φ + r sin φ,  sag = leg sin φ - r cos φ.
    it("a solid body weighs a chain bridge down by the right sag, with the right tension", function()
      local slope, radius = 0.3, 12 + 2
      local leg = (200 - radius * math.sin(slope)) / math.cos(slope)
      local world = physics.newWorld()
      local chain = bridge(world, { length = 2 * (leg + radius * slope), mass = 0.001 })
      local body = world:newBody(0, -60, { radius = 12, isSolid = true })
      run(world, 2)
      within(1e-6, leg * math.sin(slope) - radius * math.cos(slope), body.y)
      within(1e-3, g / 2 / math.sin(slope), chain:getTensions()[5])
      within(1e-3, 2 * (leg + radius * slope), chainLength(chain))
      within(0.02, leg * math.sin(slope) + radius * (1 - math.cos(slope)), (select(2, chain:getBead(17))))
      local ground, normalX, normalY = body:getContact()
      assert.equal(chain, ground)
      assert.is_near(0, length(normalX, normalY + 1), 1e-6)
    end)

    -- Each half is part of a catenary of parameter a, whose slope rises from the load's alone to the whole's.
    it("a load that is no heavier than the bridge leaves it sagging on each side", function()
      for _, mass in ipairs({ 0.01, 0.3, 1 }) do
        local inner, outer, low, high = 210 * mass, 210 * (mass + 1), 1, 1e5
        for _ = 1, 60 do
          local a = (low + high) / 2
          local half = a * math.log((outer + length(a, outer)) / (inner + length(a, inner)))
          low, high = half < 200 and a or low, half < 200 and high or a
        end
        local world = physics.newWorld()
        local chain = bridge(world, { length = 420, radius = 0.5 })
        local body = world:newBody(0, 0, { radius = 2, isSolid = true, mass = mass })
        run(world, 3)
        within(0.01, length(low, outer) - length(low, inner), body.y + 2.5)
        within(0.01, length(low, outer) - length(low, inner + 105), (select(2, chain:getBead(9))))
        within(1e-3, 420, chainLength(chain))
        assert.is_true(body.isAsleep)
      end
    end)

    for _, span in ipairs({ 400, 406 }) do
      it(("a solid body walks across a bridge of %d px without leaving it, and jumps from it"):format(span), function()
        local world = physics.newWorld()
        local chain = bridge(world, { length = span })
        local body = world:newBody(-170, -15, { radius = 12, isSolid = true })
        run(world, 0.4, function()
          body.vx = 0
        end)
        while body.x < 170 do
          body.vx = math.min(body.vx + 600 / rate, 100)
          run(world, 1 / rate)
          assert.equal(chain, body:getContact())
          assert.is_near(14, lariat.strokeDistance(chain:getStroke(), body.x, body.y), 1.25)
        end
        local y, highest = body.y, body.y
        body.vx, body.vy = -100, -400
        run(world, 1.2, function()
          highest = math.min(highest, body.y)
        end)
        within(0.01, 400 ^ 2 / (2 * g), y - highest)
        assert.equal(chain, body:getContact())
      end)
    end
  end)
end
