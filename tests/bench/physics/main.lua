-- Times link:update beside love.physics alone, on the same scenes. It also runs in stock LÖVE.
local lariat = require "lariat"
local P = love.physics

local STEP, ROUNDS = 1 / 60, 9

local function box(physics, x, y, width, height, kind)
  local body = P.newBody(physics, x, y, kind)
  P.newFixture(body, P.newRectangleShape(width, height)):setFriction(0.5)
  return body
end

---Ties a rope, or else Box2D's own rope joint, from a place to a body. Returns what runs a frame, and the rope.
local function tie(physics, isLinked, x, y, body, tieX, tieY)
  if not isLinked then
    local length = math.sqrt((tieX - x) ^ 2 + (tieY - y) ^ 2)
    local joint = P.newRopeJoint(P.newBody(physics), body, x, y, tieX, tieY, length)
    return function() physics:update(STEP) end, joint
  end
  local world = lariat.newWorld(physics:getGravity())
  local link, rope = world:linkPhysics(physics), world:newRope(x, y)
  assert(rope:attachHand(body, tieX, tieY))
  rope.maxLength = rope.tautLength
  return function() link:update(STEP) end, rope
end

local scenes = {}

function scenes.crate(isLinked, physics)
  physics = physics or P.newWorld(0, 980)
  return (tie(physics, isLinked, 0, 0, box(physics, 100, 200, 40, 40, "dynamic"), 80, 180))
end

function scenes.chain()
  local physics = P.newWorld(0, 980, false)
  local last = P.newBody(physics)
  for i = 1, 64 do
    local body = P.newBody(physics, 3 * i, 4 * i, "dynamic")
    P.newFixture(body, i == 64 and P.newRectangleShape(8, 8) or P.newCircleShape(2)):setGroupIndex(-1)
    P.newRevoluteJoint(last, body, 3 * i - 1.5, 4 * i - 2)
    last = body
  end
  return function() physics:update(STEP) end
end

function scenes.heap(isLinked)
  local physics, crate = P.newWorld(0, 980, false), nil
  box(physics, 0, 50, 4000, 100)
  for row = 0, 7 do
    for column = 0, 7 - row do
      local body = box(physics, 42 * column + 21 * row, -20.5 - 40.5 * row, 40, 40, "dynamic")
      crate = row == 0 and body or crate
    end
  end
  for _ = 1, 60 do
    physics:update(STEP)
  end
  local frame, rope = tie(physics, isLinked, 1500, -20, crate, crate:getWorldPoint(20, 0))
  if isLinked then
    rope.reelSpeed = -30
    return frame
  end
  return function()
    rope:setMaxLength(rope:getMaxLength() - 30 * STEP)
    frame()
  end
end

function scenes.crowd(isLinked)
  local physics = P.newWorld(0, 980)
  for i = 0, 999 do
    local body = box(physics, 2000 + i % 40 * 80, math.floor(i / 40) * 80, 40, 40, "dynamic")
    body:setGravityScale(0)
    body:setLinearVelocity(60, 0)
    body:setAngularVelocity(1)
  end
  return scenes.crate(isLinked, physics)
end

---The time of a frame, in µs. It yields, so that no frame of the program seems stuck.
local function time(scene, frames, isLinked)
  coroutine.yield()
  local frame = scenes[scene](isLinked)
  collectgarbage()
  local start = os.clock()
  for _ = 1, frames do
    frame()
  end
  return (os.clock() - start) / frames * 1e6
end

local function row(work, cost, ratio, peer, target)
  print(("| %s | %.3g µs a step |  | %.2fx %s | ≤ %.3gx%s |"):format(
    work, cost, ratio, peer, target, ratio <= target and "" or ", **missed**"))
end

---The two take turns, so that a busy spell of the machine slows both. Each counts with its least time.
local function compare(work, scene, frames, target)
  local alone, linked = math.huge, math.huge
  for _ = 1, ROUNDS do
    alone, linked = math.min(alone, time(scene, frames, false)), math.min(linked, time(scene, frames, true))
  end
  row(work, linked, linked / alone, ("Box2D's %.3g µs"):format(alone), target)
  return linked
end

love.update = coroutine.wrap(function()
  local crate, chain = compare("`link:update`: a rope on a crate", "crate", 3000, 3), math.huge
  for _ = 1, ROUNDS do
    chain = math.min(chain, time("chain", 600))
  end
  row("The same", crate, crate / chain, ("a 64-body chain's %.3g µs"):format(chain), 1 / 3)
  compare("Pulling one crate from a heap of 36", "heap", 120, 5)
  compare("A rope on a crate, and 1,000 moving far away", "crowd", 120, 1.2)
  love.event.quit()
  coroutine.yield()
end)
