-- Beads among solids that come and go, and among many of them.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"
local ropes = require "tests.lua.support.ropes"

local run = physics.run

local function between(low, high) return low + (high - low) * math.random() end

local function scenes(count) return tonumber(os.getenv "LARIAT_SCENES") or count end

local function length(line) return ropes.polylineLength(line:getBeads()) end

describe("an edit", function()
  it("that no bead can feel leaves a rope and a chain asleep", function()
    local world = physics.newWorld()
    world:newRectangle(-100, 100, 600, 50)
    local rope = ropes.rope(world, { 0, 0, 400, 0 }, { deployed = 560, friction = 0.5 })
    local chain = world:newChain(0, 0, 400, 0, { length = 560, friction = 0.5, damping = 3 })
    chain:pin(1)
    chain:pin(33)
    run(world, 10)
    local beads = { rope:getBeads(), chain:getBeads() }
    world:newRectangle(200, 115, 16, 16):destroy()
    world:newCircle(-30, 50, 5)
    run(world, 0.5)
    assert.same(beads, { rope:getBeads(), chain:getBeads() })
  end)

  it("inside a loop of slack is noticed, though it lies level with a wrapped post", function()
    local world = physics.newWorld()
    world:newCircle(0, 0, 30)
    local rope = ropes.rope(world, { -50, -300, -50, 50, 50, 50, 300, -300 }, { deployed = 1400 })
    run(world, 5)
    world:newCircle(45, 28, 2)
    run(world, 1)
    assert.near(ropes.turnsAbout(rope:getNodes(), 45, 28), ropes.turnsAbout(ropes.drawn(rope), 45, 28), 0.5)
  end)

  it("never leaves slack on another side of a solid than its path", function()
    for seed = 1, scenes(12) do
      math.randomseed(seed)
      local world, posts = physics.newWorld(), {}
      local rope = ropes.rope(world, { 0, 0, 400, 0 }, { deployed = 900 })
      for _ = 1, 12 do
        local x, y = between(20, 380), between(-60, 350)
        posts[#posts + 1] = world:newCircle(x, y, between(2, 12))
        if #posts > 5 then table.remove(posts, math.random(5)):destroy() end
        rope:moveHand(400, between(-150, 250))
        run(world, 1)
        for _, post in ipairs(posts) do
          local turns = ropes.turnsAbout(ropes.drawn(rope), post.x, post.y)
          assert(math.abs(turns - ropes.turnsAbout(rope:getNodes(), post.x, post.y)) < 0.5, "scene " .. seed)
        end
      end
    end
  end)
end)

describe("beads", function()
  it("move the same whatever edges they have cached", function()
    for seed = 1, scenes(6) do
      math.randomseed(seed)
      local world = physics.newWorld()
      world:newRectangle(-2000, 300, 4000, 40)
      for _ = 1, 12 do
        local x, y = between(-300, 300), between(60, 280)
        if seed % 2 == 0 then world:newCircle(x, y, between(1, 40)) end
        for i = 1, seed % 2 * 4 do world:newRectangle((x // 16 + i) * 16, y // 16 * 16, 16, 16) end
      end
      ropes.rope(world, { -200, 0, 200, 0 }, { deployed = 1000, friction = seed % 3 * 0.3 })
      world:newChain(-250, 0, 200, -20, { friction = seed % 3 * 0.3 })
      for _ = 1, 20 do
        local copy = lariat.loadWorld(world:save())
        run(world, 0.1)
        run(copy, 0.1)
        assert.equal(world:checksum(), copy:checksum())
      end
    end
  end)

  it("stay out of a wall that their chain has no way round, when it is pulled taut", function()
    local world = lariat.newWorld()
    for _, near in ipairs({ -60, 30 }) do
      world:newRectangle(-60, near, 120, 30)
      world:newRectangle(near, -60, 30, 120)
    end
    local chain = world:newChain(0, 0, 200, 0, { links = 20 })
    chain:pin(1)
    chain:pin(21)
    run(world, 0.5, function(time)
      chain:pin(21, 200 + 200 * time, 0)
      for i = 1, 21 do
        local x, y = chain:getBead(i)
        assert.is_nil(world:rayCast(x, y, x, y))
      end
    end)
  end)

  for _, isSmooth in ipairs({ false, true }) do
    it(("stay out of a %s tile map that is blown up under them"):format(isSmooth and "smooth" or "stepped"), function()
      for seed = 1, scenes(3) do
        math.randomseed(seed)
        local world = physics.newWorld()
        local map = world:newTiles(0, 0, 80, 30, 8, 8, { isSmooth = isSmooth })
        for column = 1, 80 do
          for row = 12 + (column > 45 and math.random(0, 2) or 0), 30 do map:setTile(column, row, true) end
        end
        local rope = ropes.rope(world, { 100, 0, 540, 0 }, { deployed = 700, friction = seed % 2 * 0.5 })
        local chain = world:newChain(150, 20, 490, 20, { links = 40, friction = seed % 2 * 0.5, damping = 0.5 })
        for round = 1, 10 do
          run(world, 0.3, function()
            assert(length(chain) < 1.002 * chain.length and rope.drawnLength < 1.02 * rope.deployed)
            for _, line in ipairs({ rope, chain }) do
              local p = line:getBeads()
              for i = 1, #p, 2 do assert(not world:rayCast(p[i], p[i + 1], p[i], p[i + 1]), "scene " .. seed) end
            end
          end)
          -- Apart, or a fill could seal beads in a crater.
          if round % 3 == 0 then map:fill(between(150, 280), between(90, 130), between(10, 30)) end
          map:carve(between(360, 490), between(90, 130), between(10, 30))
        end
      end
    end)
  end
end)
