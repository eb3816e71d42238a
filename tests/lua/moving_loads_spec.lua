-- Bodies that hang from, ride on or are overpowered by things that the game moves.
local lariat = require "lariat"
local physics = require "tests.lua.support.physics"

---Each ties a body to something at the origin, and returns the function that moves that thing.
local hangers = {
  ["a moved anchor"] = function(body, options)
    local rope = physics.tie(body, { x = 0, y = 0 }, options)
    return function(x, y) rope:moveAnchor(x, y) end
  end,
  ["a moved hand"] = function(body, options)
    local rope = body.world:newRope(0, 0, options)
    assert(rope:attachAnchor(body))
    rope.maxLength = rope.tautLength
    return function(x, y) rope:moveHand(x, y) end
  end,
  ["an obstacle"] = function(body, options)
    local trolley = body.world:newRectangle(-20, -22, 40, 20, 0, 0)
    assert(physics.tie(body, { x = 0, y = 0 }, options):attachAnchor(trolley))
    return function(x, y) trolley:moveTo(x, y) end
  end,
  ["an immovable body"] = function(body, options)
    local hook = body.world:newBody(0, 0, { mass = math.huge })
    physics.tie(body, hook, options)
    return function(x, y) hook:moveTo(x, y) end
  end,
}

local loads = {
  pendulum = function(world, hang)
    local bob = world:newBody(100, 173)
    return bob, hang(bob)
  end,
  bungee = function(world, hang)
    local bob = world:newBody(20, 150)
    local move = hang(bob, { stiffness = 30 })
    bob:moveTo(25, 180)
    return bob, move
  end,
  ["double pendulum"] = function(world, hang)
    local upper, bob = world:newBody(20, 100), world:newBody(50, 190, { mass = 3 })
    physics.tie(bob, upper)
    return bob, hang(upper)
  end,
}

---Where the load is, seen from what it hangs from, after five seconds at a steady velocity.
local function swing(newLoad, hang, vx, vy, rate)
  local world = physics.newWorld()
  local bob, move = newLoad(world, hang)
  move(0, 0) -- a first move is only a jump
  world:update(1 / rate)
  for _, body in ipairs(world:getBodies()) do
    body.vx, body.vy = body.vx + vx, body.vy + vy
  end
  for frame = 1, 5 * rate do
    move(vx * frame / rate, vy * frame / rate)
    world:update(1 / rate)
  end
  return bob.x - 5 * vx, bob.y - 5 * vy
end

describe("a load that travels", function()
  for loadName, newLoad in pairs(loads) do
    for hangerName, hang in pairs(hangers) do
      it(("swings as it does at rest: a %s from %s"):format(loadName, hangerName), function()
        for _, rate in ipairs({ 30, 60, 240 }) do
          local restX, restY = swing(newLoad, hang, 0, 0, rate)
          for _, velocity in ipairs({ { 150, 0 }, { -600, 0 }, { 200, -300 }, { 0, 400 } }) do
            local x, y = swing(newLoad, hang, velocity[1], velocity[2], rate)
            assert.is_near(0, physics.length(x - restX, y - restY), 0.05)
          end
        end
      end)
    end
  end

  it("pulls evenly on two ropes from one trolley", function()
    local world = physics.newWorld()
    local trolley, crate = world:newRectangle(-120, -22, 240, 20, 0, 0), world:newBody(0, 200, { vx = 300 })
    local ropes = { physics.tie(crate, { x = -100, y = 0 }), physics.tie(crate, { x = 100, y = 0 }) }
    assert(ropes[1]:attachAnchor(trolley) and ropes[2]:attachAnchor(trolley))
    for frame = 1, 30 do
      trolley:moveTo(10 * frame, 0)
      world:update(1 / 30)
      physics.within(1e-6, 300, crate.vx)
      for _, rope in ipairs(ropes) do
        physics.within(1e-6, physics.gravity / 2 * physics.length(100, 200) / 200, rope.tension)
      end
    end
  end)

  it("stops at a thin wall that its anchor passes over", function()
    local world = physics.newWorld()
    world:newCapsule(300, 100, 300, 400, 0)
    local bob = world:newBody(0, 200, { vx = 900 })
    local rope = physics.tie(bob, { x = 0, y = 0 })
    for frame = 1, 24 do
      rope:moveAnchor(15 * frame, 0)
      world:update(1 / 60)
      assert.is_true(bob.x <= 292 + 1e-6 and rope.tautLength <= 200 + 1e-6)
    end
    assert.is_near(292, bob.x, 1e-6)
  end)
end)

describe("a rider on a lift", function()
  local function ride(each)
    local world = physics.newWorld()
    local lift, rider = world:newRectangle(-100, 0, 200, 20), world:newBody(0, -8, { friction = 1 })
    local time = 0
    for frame = 1, 600 do
      local dt = 0.003 + 0.03 * (frame * 0.618 % 1)
      time = time + dt
      lift:moveTo(100 * (1 - math.cos(1.5 * time)), 10 + 100 * (1 - math.cos(2 * time)))
      world:update(dt)
      if each(lift, rider, frame) then return end
    end
  end

  it("is in contact on every frame, however uneven", function()
    ride(function(lift, rider)
      local ground, _, normalY = rider:getContact()
      assert.are.equal(lift, ground)
      assert.is_near(-1, normalY, 1e-9)
    end)
  end)

  it("has no contact as soon as it has jumped", function()
    local contact = "no jump"
    ride(function(_, rider, frame)
      if frame == 100 then rider.vy = rider.vy - 400 end
      contact = rider:getContact()
      return frame == 102
    end)
    assert.is_nil(contact)
  end)
end)

describe("a rigid rope that a door forces past its limit", function()
  local function force(options)
    local world = lariat.newWorld()
    local rope = physics.tie(world:newBody(200, 0, { mass = math.huge }), { x = 0, y = 0 }, options)
    local door = world:newCircle(100, -12, 10)
    physics.run(world, 1, function(time) door:moveTo(100, -12 + 100 * time) end)
    return rope
  end

  it("breaks if it can", function()
    local pieces
    local rope = force({ breakTension = 1e6, onBreak = function(_, ...) pieces = { ... } end })
    assert.is_true(rope.isDestroyed)
    assert.are.equal(2, #pieces)
    physics.within(0.03, 200, pieces[1].length + pieces[2].length)
  end)

  it("and otherwise stays too long", function()
    local rope = force({})
    assert.are.equal(200, rope.maxLength)
    assert.is_true(rope.tautLength > 280)
  end)
end)

describe("a winch on an immovable body", function()
  it("pulls with its reelForce, until it is switched off", function()
    local world = lariat.newWorld()
    local post = world:newBody(200, 0, { mass = math.huge })
    local rope = physics.tie(post, { x = 0, y = 0 }, { reelSpeed = -50, reelForce = 700 })
    physics.run(world, 0.1)
    assert.are.same({ 700, 200 }, { rope.tension, rope.maxLength })
    rope.reelSpeed = 0
    physics.run(world, 0.1)
    assert.are.equal(0, rope.tension)
  end)
end)

describe("a bridge of bodies with no length to spare", function()
  it("stays straight", function()
    local world, planks = physics.newWorld(), {}
    for i = 0, 6 do
      planks[i] = world:newBody(30 * i, 0, { radius = 3, mass = i % 6 == 0 and math.huge or 1 })
      if i > 0 then physics.tie(planks[i], planks[i - 1]) end
    end
    physics.run(world, 0.5, function() assert.is_near(0, planks[3].y, 0.01) end)
  end)
end)
