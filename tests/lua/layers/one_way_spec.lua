-- One-way obstacles.
local lariat = require "lariat"

local ONE_WAY = { isOneWay = true }

---Each makes a platform from x = -100 to 100, with its top at y = 0.
local platforms = {
  rectangle = function(world) return world:newRectangle(-100, 0, 200, 60, ONE_WAY) end,
  polygon = function(world) return world:newPolygon({ -100, 60, 100, 60, 100, 0, 0, 0, -100, 0 }, ONE_WAY) end,
  capsule = function(world) return world:newCapsule(-100, 5, 100, 5, 5, ONE_WAY) end,
  wall = function(world) return world:newCapsule(-100, 0, 100, 0, 0, ONE_WAY) end,
}

for name, newPlatform in pairs(platforms) do
  describe("a one-way " .. name, function()
    local world, platform
    before_each(function()
      world = lariat.newWorld(0, 980)
      platform = newPlatform(world)
    end)

    it("stops a moved body from above, and from nowhere else", function()
      local body = world:newBody(0, 200)
      assert.are.same({ 0, -100 }, { body:moveTo(0, -100) })
      local x, y = body:moveTo(50, 100)
      assert.are.near(50, x, 1e-6)
      assert.are.near(-8, y, 1e-6)
      body:reset(-200, 10)
      assert.are.same({ 200, 10 }, { body:moveTo(200, 10) })
    end)

    it("lets a body go on that is part-way through", function()
      local body = world:newBody(0, -4)
      assert.are.same({ 300, -4 }, { body:moveTo(300, -4) })
      body:reset(0, -4)
      assert.are.same({ 0, 200 }, { body:moveTo(0, 200) })
    end)

    it("stops rays from above alone", function()
      local hit, _, y, _, normalY = world:rayCast(10, -50, 10, 100)
      assert.are.same({ platform, -1 }, { hit, normalY })
      assert.is_true(y <= 0 and y > -1e-9) -- a hit on a thin wall is a hair to the near side
      assert.are.equal(platform, (world:rayCast(10, 0, 10, 1)))
      assert.is_nil(world:rayCast(10, 0, 10, -1))
      assert.is_nil(world:rayCast(10, 100, 10, -50))
      assert.is_nil(world:rayCast(10, 2, 10, 100))
      assert.is_nil(world:rayCast(-200, 7, 200, 7))
    end)

    it("lets lines through", function()
      local rope, chain = world:newRope(0, -50), world:newChain(-50, -20, 50, -20)
      rope:moveHand(0, 100)
      for _ = 1, 3 do
        world:update(0.2)
      end
      assert.are.equal(150, rope.tautLength)
      assert.is_true(select(2, chain:getBead(9)) > 100)
    end)

    it("lifts what is above it as it rises, with its rope, and pushes nothing down or aside", function()
      local rider, below, beside = world:newBody(0, -20), world:newBody(0, 80), world:newBody(150, -80)
      local rope = world:newRope(300, -300)
      rope:attachHand(rider)
      local x, y = platform.x, platform.y
      platform:moveTo(x, y - 100)
      assert.are.near(-108, rider.y, 1e-6)
      assert.are.near(-108, rope.handY, 1e-6)
      platform:moveTo(x + 400, y - 100)
      platform:moveTo(x, y - 100)
      platform:moveTo(x, y + 200)
      assert.are.same({ 0, 80, 150, -80 }, { below.x, below.y, beside.x, beside.y })
    end)

    it("passes through a body that it lifts against a ceiling", function()
      world:newRectangle(-200, -100, 400, 50)
      local body = world:newBody(0, -8)
      platform:moveTo(platform.x, platform.y - 300)
      assert.are.near(-42, body.y, 0.01)
    end)
  end)
end

describe("a one-way top", function()
  it("faces against gravity", function()
    local world = lariat.newWorld(0, -980)
    platforms.wall(world)
    local body = world:newBody(0, -100)
    assert.are.equal(100, select(2, body:moveTo(0, 100)))
    assert.are.near(8, select(2, body:moveTo(0, -100)), 1e-6)
  end)

  it("does not catch a body that is passing through its neighbour", function()
    local world = lariat.newWorld()
    for i = 0, 9 do
      world:newRectangle(32 * i, 0, 32, 32, ONE_WAY)
    end
    assert.are.same({ 300, -4 }, { world:newBody(10, -4):moveTo(300, -4) })
  end)
end)
