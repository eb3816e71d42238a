-- The grapple of the tutorial: a ray, a rope at its hit, and the hand on the player.
local lariat = require "lariat"
local ropes = require "tests.lua.support.ropes"

local random = math.random

local function distanceToSegment(x, y, x1, y1, x2, y2)
  local dx, dy = x2 - x1, y2 - y1
  local share = math.max(0, math.min(1, ((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy)))
  return ropes.distance(x, y, x1 + share * dx, y1 + share * dy)
end

---Checks that the rope attaches, stays by the ray, and has each mark on the side that the ray has.
local function shoot(world, body, angle, radius, marks)
  local wall, x, y = world:rayCast(body.x, body.y, body.x + 900 * math.cos(angle), body.y + 900 * math.sin(angle))
  if not wall then return end
  local rope = world:newRope(x, y, { radius = radius })
  rope:attachAnchor(wall)
  assert(rope:attachHand(body) and not rope.isPinched, "the rope did not attach")
  local loop = rope:getNodes()
  local _, furthest = ropes.range(loop, function(px, py) return distanceToSegment(px, py, x, y, body.x, body.y) end)
  assert(furthest <= 1.5 * radius + 1e-6, "the rope left the ray")
  table.move({ x, y, loop[1], loop[2] }, 1, 4, #loop + 1, loop)
  for _, mark in ipairs(marks) do
    assert(math.abs(ropes.turnsAbout(loop, mark[1], mark[2])) < 0.5, "the rope went round the far side")
  end
  rope:destroy()
end

---Each fills one cell of 80 px, leaves 32 px to its neighbours, and returns a point of what it made.
local cells = {
  ["thin walls"] = function(world, x, y)
    local x1, y1 = x + 48 * random(), y + 48 * random()
    world:newPolyline({ x1, y1, x + 48 * random(), y + 48 * random() })
    return x1, y1
  end,
  ["pins and slivers"] = function(world, x, y)
    if random(2) == 1 then
      world:newCircle(x + 24, y + 24, random())
    else
      world:newRectangle(x + 4, y + 23.9, 40, 0.2, { angle = 3 * random() })
    end
    return x + 24, y + 24
  end,
  tiles = function(world, x, y)
    local map = world:newTiles(x, y, 2, 2, 24, 24)
    map:setTiles({ 1, random(0, 1), 0, 0 })
    return x + 12, y + 12
  end,
}

describe("a rope made at a ray's hit", function()
  for name, fill in pairs(cells) do
    it("attaches along that ray among " .. name, function()
      math.randomseed(1)
      local world, marks = lariat.newWorld(), {}
      for cell = 0, 35 do
        marks[#marks + 1] = { fill(world, cell % 6 * 80, cell // 6 * 80) }
      end
      for shot = 1, 1200 do
        local body = world:newBody(480 * random(), 480 * random(), { radius = 15 })
        shoot(world, body, 2 * math.pi * random(), shot % 4 == 0 and 0 or 15 * random(), marks)
        body:destroy()
      end
    end)
  end

  it("attaches from pockets of crooked walls, and stays in sight of the hit", function()
    math.randomseed(2)
    local attached, shots = 0, 0
    for _ = 1, 300 do
      local world, points = lariat.newWorld(), {}
      for i = 1, 8 do points[i] = 80 * random() end
      world:newPolyline(points)
      for _ = 1, 10 do
        local angle, radius = 2 * math.pi * random(), 15 * random()
        local body = world:newBody(40 + 150 * math.cos(angle), 40 + 150 * math.sin(angle), { radius = 15 })
        local wall, x, y = world:rayCast(body.x, body.y, 80 * random(), 80 * random())
        if wall then
          local rope = world:newRope(x, y, { radius = radius })
          assert.is_nil(world:rayCast(x, y, rope.anchorX, rope.anchorY))
          shots = shots + 1
          if rope:attachHand(body) then
            attached = attached + 1
            local _, furthest = ropes.range(rope:getNodes(), function(px, py)
              return distanceToSegment(px, py, x, y, body.x, body.y)
            end)
            assert(furthest <= 1.5 * radius, "the rope left the ray")
          end
          rope:destroy()
        end
        body:destroy()
      end
    end
    assert(shots > 1000 and attached > 0.998 * shots)
  end)

  it("starts at the edge of a shadow, if the nearer room is out of sight", function()
    local world = lariat.newWorld()
    world:newPolyline({ -20, -2, 0, -2, 0, 2, -200, 2 })
    world:newCircle(-600, 0, 5)
    local rope = world:newRope(select(2, world:rayCast(-100, 0, 10, 0)), 0, { radius = 10 })
    ropes.near({ -80, -8 }, rope.anchorX, rope.anchorY)
  end)

  it("backs out of a pocket whose mouth is too narrow, and goes where its wall goes", function()
    local world = lariat.newWorld()
    local pocket = world:newPolyline({ 24, -6, 24, -40, 0, -40, 0, 40, 24, 40, 24, 6 })
    local body = world:newBody(200, 0, { radius = 10 })
    local rope = world:newRope(select(2, world:rayCast(200, 0, -10, 0)), 0, { radius = 10 })
    rope:attachAnchor(pocket)
    ropes.near({ 10, 0 }, rope.anchorX, rope.anchorY)
    assert.is_true(rope:attachHand(body))
    ropes.near({ 32, 0, 168 }, rope.anchorX, rope.anchorY, rope.tautLength)
    pocket:moveTo(pocket.x + 5, pocket.y)
    ropes.near({ 37, 0 }, rope.anchorX, rope.anchorY)
  end)

  it("does not reach a body of no size that lies against the far side of a thin wall", function()
    local world = lariat.newWorld()
    world:newPolyline({ 0, -100, 0, 100 })
    local body, rope = world:newBody(50, 0, { radius = 0 }), world:newRope(-50, 0, { radius = 0 })
    body:moveTo(-10, 0)
    assert.is_false(rope:attachHand(body))
  end)

  it("reaches a body of no size on a floor from very far away", function()
    local world = lariat.newWorld()
    world:newRectangle(-100, 0, 200, 20)
    local body = world:newBody(0, -50, { radius = 0 })
    body:moveTo(0, 10)
    assert.is_true(world:newRope(0, -1e7, { radius = 0 }):attachHand(body))
  end)

  it("leaves a large hand where it has room, when it is the anchor that goes to the body", function()
    local world = lariat.newWorld()
    world:newPolyline({ 24, -6, 24, -40, 0, -40, 0, 40, 24, 40, 24, 6 })
    local rope = world:newRope(select(2, world:rayCast(200, 0, -10, 0)), 0, { radius = 10, handRadius = 11 })
    assert.is_false(rope:attachAnchor(world:newBody(200, 0, { radius = 10 })))
    ropes.near({ 11, 0 }, rope.handX, rope.handY)
  end)

  it("is refused, and does not go the long way round, when the ray passed a gap that is too narrow", function()
    local world = lariat.newWorld()
    world:newRectangle(-20, -100, 20, 200)
    world:newCircle(100, -3, 1)
    world:newCircle(100, 6, 1)
    local body = world:newBody(200, 0, { radius = 10 })
    local rope = world:newRope(0, 0, { radius = 4 })
    assert.is_false(rope:attachHand(body))
    ropes.near({ 4, 0, 0 }, rope.anchorX, rope.anchorY, rope.tautLength)
    assert.is_true(world:newRope(0, 0, { radius = 3.5 }):attachHand(body))
  end)

  it("stays inside a sharp corner of thin walls", function()
    local world = lariat.newWorld()
    world:newPolyline({ 400, -40, 0, 0, 400, 40 })
    local body = world:newBody(380, 0)
    for step = -20, 20 do
      shoot(world, body, math.pi + step * 1e-3, 6, {})
    end
  end)
end)
