-- Taking hold of a line that solid bodies stand on.
local physics = require "tests.lua.support.physics"

local run = physics.run

local function settle(kind, ...)
  local world, bodies = physics.newWorld(), {}
  local line
  if kind == "rope" then
    line = world:newRope(0, 0, { maxLength = 410 })
    line:moveHand(400, 0)
  else
    line = world:newChain(0, 0, 400, 0, { length = 410 })
    line:pin(1)
    line:pin(33)
  end
  for i, x in ipairs({ ... }) do
    bodies[i] = world:newBody(x, -20, { isSolid = true, mass = 5, damping = 1 })
  end
  run(world, 3)
  return world, line, bodies[1], bodies[2]
end

for _, kind in ipairs({ "rope", "chain" }) do
  describe("a solid body that stands on a " .. kind, function()
    it("is left as it was by a grip that cannot reach", function()
      local world, line, body = settle(kind, 200)
      local checksum = world:checksum()
      for _, distance in ipairs({ 5, 150, 405 }) do
        assert.is_nil(line:newGrip(body, { distance = distance }))
        assert.equal(checksum, world:checksum())
      end
      run(world, 1)
      assert.equal(line, body:getContact())
    end)

    it("grips it beside another, which is hauled", function()
      local world, line, body, other = settle(kind, 200, 120)
      local x, y = body.x, body.y
      assert(line:newGrip(body))
      assert.same({ x, y }, { body.x, body.y })
      assert.is_true(kind == "chain" or line.tautLength < 410.001)
      run(world, 1)
      assert.is_true(body.y < 50)
      assert.is_true(other.y < 50)
    end)
  end)
end

describe("a tie that cannot reach", function()
  it("leaves the solid body that stands on the rope as it was", function()
    local world, rope, body = settle("rope", 200)
    world:newPolygon({ 380, -30, 380, -3, 370, -3, 370, -40, 440, -40, 440, 40, 370, 40, 370, 12, 430, 12, 430, -30 })
    world:newPolygon({ 20, -30, 20, -3, 30, -3, 30, -40, -40, -40, -40, 40, 30, 40, 30, 12, -30, 12, -30, -30 })
    rope:moveHand(400, -20)
    rope:moveAnchor(0, -20)
    run(world, 1)
    local checksum = world:checksum()
    assert.is_false(rope:attachHand(body))
    assert.is_false(rope:attachAnchor(body))
    assert.equal(checksum, world:checksum())
    run(world, 1)
    assert.equal(rope, body:getContact())
  end)
end)
