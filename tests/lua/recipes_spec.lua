-- Runs the recipes of docs/forces.md and docs/recipes.md. The one with love.physics is in tests/love.
local physics = require "tests.lua.support.physics"
local recipe = require "tests.lua.support.recipe"

local g, within = physics.gravity, physics.within

---Returns a function that plays the recipe for some seconds, its input, and the locals that are named.
local function start(title, locals)
  local input = { x = 0, y = 0 }
  local love = { mouse = {}, keyboard = {} }
  function love.mouse.getPosition()
    return input.x, input.y
  end
  function love.keyboard.isDown(key)
    return input.key == key or input[key] == true
  end
  local function play(seconds, each)
    physics.run({
      update = function(_, dt)
        love.update(dt)
      end,
    }, seconds, each)
  end
  local code = recipe(title) .. "return " .. locals
  return play, input, assert(load(code, title, "t", setmetatable({ love = love }, { __index = _G })))()
end

describe("the recipe for", function()
  it("a leash holds the dog", function()
    local play, input, dog, leash = start("Leash", "dog, leash")
    input.x, input.y = 700, 300
    play(3)
    within(1e-9, 550, dog.x)
    within(1e-6, 1500, leash.tension)
  end)

  it("a tow drags the crate", function()
    local play, input, crate = start("Tow", "crate")
    input.x, input.y = 100, 300
    play(3, function()
      input.x = input.x + 2
    end)
    within(1e-9, 458 - 80, crate.x)
    within(1e-6, 120, crate.vx)
  end)

  it("a winch lifts and lowers", function()
    local play, input, crate = start("Winch", "crate")
    for key, y in pairs({ up = 140, down = 500 }) do
      input.key = key
      play(5)
      within(1e-6, y, crate.y)
    end
  end)

  it("a pulley lifts the lighter mass", function()
    local play, _, light = start("Pulley", "light")
    play(1)
    within(1e-6, 450 - g / 10, light.y)
  end)

  it("a bungee settles at its stretch", function()
    local play, _, cord = start("Bungee", "cord")
    play(40)
    within(1e-3, 150 + g / 14, cord.tautLength)
  end)

  it("a game's own movement swings round a peg", function()
    local play, _, player, solver = start("Your own movement code", "player, solver")
    local highest = math.huge
    play(5, function()
      assert.is_near(200, solver.tautLength, 0.5)
      highest = solver.wrapCount > 0 and math.min(highest, player.y) or highest
    end)
    assert.is_near(220, highest, 3)
  end)

  it("a vine is caught, climbed and let go", function()
    local play, input, player, world = start("Vine", "player, world")
    input.space = true
    play(2)
    local grip = world:getGrips()[1]
    local distance = grip.distance
    input.key = "up"
    play(1)
    within(1e-6, distance - 90, physics.length(player.x - 400, player.y - 40))
    input.space = false
    play(1)
    assert.is_true(grip.isDestroyed and player.y > 500)
  end)

  it("a bridge is crossed, with a jump", function()
    local play, input, player, bridge = start("Bridge", "player, bridge")
    input.key = "right"
    play(2)
    assert.equal(bridge, player:getContact())
    input.space = true
    play(0.4)
    assert.is_true(player.y < 260)
    input.space = false
    play(2)
    assert.is_true(player.x > 700)
    within(1e-9, 286, player.y)
  end)

  it("a zip line slides, and brakes", function()
    local play, input, trolley = start("Zip line", "trolley")
    play(1)
    assert.is_true(trolley.vx > 200)
    input.key = "space"
    play(1.5)
    local x = trolley.x
    play(1)
    assert.is_near(x, trolley.x, 1)
  end)

  it("a tackle lifts a load three times its winch's force", function()
    local play, input, load, rope = start("Tackle", "load, rope")
    input.key = "up"
    play(2)
    assert.is_near(-200 / 4, load.vy, 2)
    within(0.03, 10 * g / 4, rope.tension)
  end)

  it("a ninja rope swings round a corner, and reels in", function()
    local play, input, player, world = start("Ninja rope", "player, world")
    input.x, input.y, input.space = 350, 40, true
    local wraps = 0
    play(2, function()
      wraps = math.max(wraps, world:getRopes()[1].wrapCount)
    end)
    assert.is_true(wraps > 0)
    input.key = "up"
    play(3)
    assert.is_true(physics.length(player.x - 350, player.y - 40) < 35)
  end)

  it("a slingshot knocks the stack over", function()
    local play, input, world = start("Slingshot", "world")
    input.x, input.y, input.key = 85, 425, "space"
    play(0.1)
    input.key = nil
    play(3)
    assert(world:getBodies()[4].y > 470)
  end)

  it("a lasso draws the herd together and in", function()
    local play, input, herd, rope = start("Lasso", "herd, rope")
    input.key = "space"
    play(5)
    for i, body in ipairs(herd) do
      local other = herd[i % 3 + 1]
      assert(rope:getWinding(body) > 0 and body.x < 300)
      assert.is_near(44, physics.length(body.x - other.x, body.y - other.y), 0.01)
    end
  end)

  it("a capstan holds until it is ice", function()
    local play, input, load = start("Capstan", "load")
    play(2)
    within(1e-9, 260, load.y)
    input.key = "space"
    play(0.25)
    within(1e-6, g * 14 / 16 * 0.25, load.vy)
  end)
end)
