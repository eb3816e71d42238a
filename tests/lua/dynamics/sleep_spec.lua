-- A world whose bodies have fallen asleep must answer each change as one whose bodies are awake.
local physics = require "tests.lua.support.physics"

local function newScene()
  local world = physics.newWorld()
  local scene = { world = world }
  scene.slope = world:newPolygon({ -300, 100, -100, 130, -100, 200, -300, 200 })
  scene.rider = world:newBody(-200, 105, { friction = 1 })
  scene.floor = world:newTiles(0, 200, 20, 1, 16, 16)
  scene.floor:fill(0, 0, 1e4)
  world:newRectangle(88, 100, 2, 100)
  world:newRectangle(110, 100, 2, 100)
  scene.low = world:newBody(100, 190, { radius = 10, isSolid = true })
  scene.high = world:newBody(100, 170, { radius = 10, isSolid = true })
  scene.beam = world:newRectangle(190, -22, 20, 20)
  scene.bob = world:newBody(200, 100)
  scene.rope = physics.tie(scene.bob, { x = 200, y = 0 })
  scene.rope:attachAnchor(scene.beam)
  scene.tightrope = world:newRope(400, 0)
  scene.tightrope:moveHand(600, 0)
  scene.tightrope.maxLength = 210
  scene.walker = world:newBody(498, -12, { isSolid = true, damping = 3 })
  scene.climber = world:newBody(200, 50)
  scene.grip = scene.rope:newGrip(scene.climber)
  return scene
end

-- Each is the object, and the field and its value or the method and its arguments.
local changes = {
  { "world", "gravityX", 2000 },
  { "slope", "frictionScale", 0 },
  { "slope", "moveTo", -200, 300 },
  { "slope", "destroy" },
  { "slope", "ignore", "default" },
  { "floor", "carve", 100, 208, 40 },
  { "beam", "moveTo", 250, -12 },
  { "beam", "destroy" },
  { "rider", "friction", 0 },
  { "rider", "vx", 50 },
  { "rider", "gravityScale", -1 },
  { "rider", "applyForce", 0, -5000 },
  { "low", "destroy" },
  { "low", "reset", 0, 0 },
  { "low", "applyLinearImpulse", 0, -500 },
  { "low", "ignore", "default" },
  { "bob", "moveTo", 250, 50 },
  { "rope", "maxLength", 150 },
  { "rope", "reelSpeed", 20 },
  { "rope", "stiffness", 10 },
  { "rope", "cutAt", 20 },
  { "rope", "destroy" },
  { "rope", "attachHand" },
  { "grip", "slideSpeed", -20 },
  { "grip", "friction", 0 },
  { "grip", "destroy" },
  { "tightrope", "maxLength", 240 },
  { "tightrope", "moveHand", 560, 0 },
  { "tightrope", "ignore", "default" },
  { "tightrope", "reset", 0, -300, 100, -300 },
  { "tightrope", "destroy" },
}

local function play(change, keepsAwake)
  local scene = newScene()
  local bodies = scene.world:getBodies()
  physics.run(scene.world, 4, function()
    for _, body in ipairs(keepsAwake and bodies or {}) do
      body:applyForce(0, 1e-9)
    end
  end)
  local object, key = scene[change[1]], change[2]
  if type(object[key]) == "function" then
    object[key](object, table.unpack(change, 3))
  else
    object[key] = change[3]
  end
  physics.run(scene.world, 0.3)
  return bodies
end

describe("a sleeping body", function()
  it("is exactly still, and keeps its contact and its rope's tension", function()
    local scene = newScene()
    physics.run(scene.world, 6)
    for _, body in ipairs(scene.world:getBodies()) do
      assert.is_true(body.isAsleep)
    end
    local checksum = scene.walker.x .. scene.walker.y
    physics.run(scene.world, 1)
    assert.are.same({ checksum, 0, 0 }, { scene.walker.x .. scene.walker.y, scene.walker.vx, scene.walker.vy })
    assert.are.equal(scene.tightrope, (scene.walker:getContact()))
    physics.within(1e-6, 2 * physics.gravity, scene.rope.tension)
  end)

  for _, change in ipairs(changes) do
    it(("wakes for %s.%s"):format(change[1], change[2]), function()
      local expected = play(change, true)
      for i, body in ipairs(play(change, false)) do
        if not body.isDestroyed then
          assert.is_near(0, physics.length(body.x - expected[i].x, body.y - expected[i].y), 0.05)
        end
      end
    end)
  end
end)
