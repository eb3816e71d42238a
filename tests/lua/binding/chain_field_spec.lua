-- A chain field on the CPU, against mechanics. tests/host/chain_field_spec.lua holds the GPU to the same results.
local lariat = require "lariat"

local function run(field, seconds, dt)
  dt = dt or 1 / 60
  for _ = 1, math.floor(seconds / dt + 0.5) do
    field:update(dt)
  end
end

---Ten links of 20 px and eleven beads of mass 1, hanging from 0, 0.
local function hanging(options)
  options = options or {}
  options.gravityY, options.damping = 1000, options.damping or 8
  local field = lariat.newChainField(options)
  field:pin(field:addChain(0, 0, 0, 200, { links = 10, mass = 11 }), 1)
  return field
end

local function brokenLinks(field, chain)
  local broken = {}
  for link = 1, #field:getTensions(chain) do
    broken[#broken + 1] = field:isBroken(chain, link) and link or nil
  end
  return broken
end

describe("a ChainField", function()
  it("falls freely, whatever the frame rate", function()
    for _, dt in ipairs({ 1 / 20, 1 / 60, 1 / 144, 1 / 2000 }) do
      local field = lariat.newChainField({ gravityX = -300, gravityY = 400, damping = 0 })
      field:addChain(0, 0, 100, 0)
      run(field, 1, dt)
      local x, y, vx, vy = field:getBead(1, 1)
      assert.near(-150, x, 1)
      assert.near(200, y, 1)
      assert.near(-300, vx, 0.5)
      assert.near(400, vy, 0.5)
    end
  end)

  it("carries in each link the weight below it", function()
    local field = hanging()
    field:setMass(1, 11, 5)
    run(field, 3)
    for link, tension in ipairs(field:getTensions(1)) do
      assert.near((15 - link) * 1000, tension, 30)
    end
    assert.near(200, select(2, field:getBead(1, 11)), 0.5)
    assert.near(5, field:getMass(1, 11), 1e-5)
  end)

  it("soon stops bobbing, at the stretch that its page gives", function()
    local field = lariat.newChainField({ gravityY = 900, damping = 0 })
    field:pin(field:addChain(0, 0, 0, 400, { links = 40 }), 1)
    run(field, 1)
    for _ = 1, 20 do
      field:update(1 / 60)
      assert.near(400 + 900 * (40 / field.stepRate) ^ 2 / 2, select(2, field:getBead(1, 41)), 0.1)
    end
  end)

  it("comes to rest however uneven its masses", function()
    local field = hanging({ damping = 2 })
    field:pin(1, 1, 50, 0)
    for bead, mass in ipairs({ 1, 4, 0.03, 70, 0.02, 1, 90, 30, 0.05, 8, 0.1 }) do
      field:setMass(1, bead, mass)
    end
    run(field, 20)
    for bead = 1, 11 do
      local _, _, vx, vy = field:getBead(1, bead)
      assert.near(0, math.abs(vx) + math.abs(vy), 1)
    end
  end)

  it("swings with a pendulum's period", function()
    local field = lariat.newChainField({ gravityY = 1000, damping = 0 })
    field:pin(field:addChain(0, 0, 10, 100, { links = 1 }), 1)
    run(field, math.pi * math.sqrt(0.1005), 1 / 480)
    assert.near(-10, field:getBead(1, 2), 0.2)
  end)

  it("starts a long chain in the curve that it keeps", function()
    local field = lariat.newChainField({ gravityY = 1000, stepRate = 2000 })
    field:addChain(0, 0, 200, 30, { links = 20, length = 300 })
    field:pin(1, 1)
    field:pin(1, 21)
    local before = field:getBeads(1)
    run(field, 4)
    for i, number in ipairs(field:getBeads(1)) do
      assert.near(before[i], number, 0.1)
    end
    assert.is_true(before[22] > 100)
  end)

  it("drags a pin over one update, and throws it when it is let go", function()
    local field = hanging({ damping = 0 })
    field:pin(1, 1, 6, 0)
    field:update(1 / 60)
    field:unpin(1, 1)
    local x, _, vx = field:getBead(1, 1)
    assert.near(6, x, 1e-4)
    assert.near(360, vx, 0.1)
    assert.is_false(field:isPinned(1, 1))
  end)

  it("breaks one link under a load past either limit, and none under a load within it", function()
    for name, limit in pairs({ breakTension = 60000, breakStretch = 1.3 }) do
      local field = hanging({ [name] = limit })
      run(field, 1)
      assert.same({}, brokenLinks(field, 1))
      field:setMass(1, 11, 1e5)
      run(field, 2)
      assert.equal(1, #brokenLinks(field, 1), name)
      assert.is_true(select(2, field:getBead(1, 11)) > 300)
    end
  end)

  it("cuts every link that a segment crosses, and no other", function()
    local field = hanging()
    field:addChain(10, 0, 10, 200, { links = 4 })
    field:addChain(30, 0, 30, 200, { links = 4 })
    field:cut(-5, 70, 20, 70)
    assert.same({ { 4 }, { 2 }, {} }, { brokenLinks(field, 1), brokenLinks(field, 2), brokenLinks(field, 3) })
    assert.same({ 3, 18 }, { field.chainCount, field.linkCount })
  end)

  it("is pushed aside by a collider that crosses it within one update", function()
    local field = hanging({ radius = 2 })
    field:setCollider(3, -40, 100, 30)
    field:setCollider(3, 35, 100, 30)
    field:update(1 / 20)
    assert.is_true(field:getBead(1, 6) > 35)
    field:setCollider(3, -20, 100, 30)
    run(field, 6)
    assert.near(32, select(3, field:getNearestBead(-20, 100)), 0.01)
    field:removeCollider(3)
    run(field, 10)
    assert.near(0, field:getBead(1, 6), 0.1)
  end)

  it("eases beads out of a collider that appears on them", function()
    local field = lariat.newChainField({ damping = 0 })
    field:addChain(5, -1, 5, 1, { links = 1 })
    field:setCollider(1, 0, 0, 50)
    run(field, 0.5)
    local x, _, vx = field:getBead(1, 1)
    assert.is_true(x > 50 and vx < 250)
  end)

  it("stays finite at the limits of its numbers", function()
    local field = lariat.newChainField({ gravityY = 1e9, damping = 0, stepRate = 60, radius = 1e9 })
    field:addChain(-1e9, 0, 1e9, 0, { length = 1e-6, mass = 1e-6 })
    field:addChain(0, 0, 0, 0, { length = 1e9, mass = 1e9 })
    field:setMass(1, 5, 1e9)
    field:setCollider(1, 0, 0, 1e9)
    for frame = 1, 200 do
      field:pin(frame % 2 + 1, frame % 7 + 1, (-1) ^ frame * 1e9, 0)
      field:update(math.huge)
    end
    for chain = 1, 2 do
      for _, list in ipairs({ field:getBeads(chain), field:getTensions(chain) }) do
        for _, number in ipairs(list) do
          assert.is_true(math.abs(number) < math.huge)
        end
      end
    end
  end)

  it("names the cause of a bad call, at the caller's line, and changes nothing", function()
    local field = hanging()
    local before = field:getBeads(1)
    for message, mistake in pairs({
      ["options has no 'gravity'"] = function() lariat.newChainField({ gravity = 1 }) end,
      ["options.links must be a whole number from 1 to 1024"] = function()
        field:addChain(0, 0, 1, 1, { links = 1025 })
      end,
      ["the distance between the ends"] = function() field:addChain(1, 1, 1, 1) end,
      ["chain's index must be a whole number from 1 to 1, not 2"] = function() field:pin(2, 1) end,
      ["bead's index must be a whole number from 1 to 11, not 1.5"] = function() field:unpin(1, 1.5) end,
      ["link's index must be a whole number from 1 to 10"] = function() field:isBroken(1, 11) end,
      ["y must be a number"] = function() field:pin(1, 1, 5) end,
      ["mass must be a number"] = function() field:setMass(1, 1, 0) end,
      ["slot must be a whole number from 1 to 16"] = function() field:setCollider(17, 0, 0, 1) end,
      ["not NaN"] = function() field:update(0 / 0) end,
      ["has no 'radius'"] = function() field.radius = 2 end,
      ["no field or method 'links'"] = function() return field.links end,
      ["draw it with field:draw"] = function() return field[1] end,
      ["with a colon"] = function() field.update(0.1) end,
      ["style has no 'glow'"] = function() field:draw({ glow = 1 }) end,
      ["no chains yet"] = function() lariat.newChainField():getBeads(1) end,
    }) do
      local _, problem = pcall(mistake)
      assert.matches(message, problem, 1, true)
      assert.matches("^[^:]*chain_field_spec.lua:", problem)
    end
    field:update(0)
    assert.same({ before, 1, 1 }, { field:getBeads(1), field.chainCount, field.radius })
  end)

  it("keeps only its data once it is destroyed", function()
    local field = hanging({ data = "vines" })
    field:destroy()
    field:destroy()
    assert.same({ true, "vines" }, { field.isDestroyed, field.data })
    assert.error_matches(function() field:update(0.1) end, "was destroyed")
    assert.error_matches(function() return field.damping end, "was destroyed")
  end)
end)
