-- The random scenes, as { name, function }. Each draws its scene from math.random and raises on a fault.
local Scene = require "tests.lua.conformance.scene"
local drills = require "tests.lua.conformance.drills"
local expect = require("tests.lua.conformance.certify").expect
local layouts = require "tests.lua.conformance.layouts"
local queries = require "tests.lua.conformance.queries"
local shapes = require "tests.lua.conformance.shapes"

local between, random = Scene.between, math.random
local anySpeed, barge, expectRest, mixed = drills.anySpeed, drills.barge, drills.expectRest, drills.mixed
local roam, slackRoam, stir, woundUp = drills.roam, drills.slackRoam, drills.stir, drills.woundUp

-- Discs as x, y, radius; the hand's waypoints from the anchor on; the exact length at the last one.
local KNOWN = {
  { { 400, 300, 50 }, { 100, 300, 400, 200, 700, 300 }, 608.353 },
  { { 250, 205, 48, 440, 285, 48, 600, 200, 48 }, { 60, 240, 250, 90, 440, 420, 600, 60, 705, 240 }, 869.527 },
  { { 400, 300, 50, 600, 300, 50 }, { 100, 400, 300, 200, 700, 200, 900, 400 }, 872.553 },
  { { 400, 300, 60, 480, 300, 8 }, { 100, 400, 300, 200, 600, 200, 600, 450, 250, 450 }, 735.105 },
  { { 400, 300, 50, 500, 300, 50 },
    { 100, 300, 300, 200, 650, 200, 650, 400, 300, 400, 300, 200, 650, 200, 650, 400, 300, 400 }, 1281.454 },
  { { 400, 300, 50, 470, 300, 50 },
    { 100, 300, 300, 200, 650, 200, 650, 400, 300, 400, 300, 200, 650, 200, 650, 400, 300, 400 }, 1162.432 },
}

return {
  { "taut-known", function()
    local discs, way, exact = table.unpack(KNOWN[random(#KNOWN)])
    local list, points = {}, {}
    for i = 1, #discs, 3 do list[#list + 1] = shapes.circle(table.unpack(discs, i, i + 2)) end
    for i = 1, #way, 2 do points[#points + 1] = { x = way[i], y = way[i + 1] } end
    local scene = Scene.new(list, { anchor = points[1] })
    scene:follow(points, anySpeed())
    expect(math.abs(scene.solver.tautLength - exact) <= 1e-3, "%.4f, not %.3f", scene.solver.tautLength, exact)
  end },
  { "taut-laps", function()
    local radius, laps = between(5, 60), random(2, 50)
    local scene = Scene.new({ shapes.circle(0, 0, radius) }, { anchor = { x = 100, y = 0 } })
    for _ = 1, laps do
      for _, point in ipairs({ { 0, 100 }, { -100, 0 }, { 0, -100 }, { 100, 0 } }) do
        scene:moveHand(point[1], point[2])
      end
    end
    local exact = 2 * math.sqrt(100 ^ 2 - radius ^ 2) + radius * (2 * math.pi * laps - 2 * math.acos(radius / 100))
    expect(math.abs(scene.solver.tautLength - exact) <= 1e-9 * exact,
      "%d laps: %.9f, not %.9f", laps, scene.solver.tautLength, exact)
  end },
  { "taut-discs", function() roam(layouts.scatter(layouts.disc, 36, 2)) end },
  { "taut-shapes", function() roam(mixed(16, 2)) end },
  { "taut-overlap", function() roam(mixed(40, -40)) end },
  { "taut-thick", function() roam(mixed(24, -10), { radius = 3 }) end },
  { "taut-tiles", function() roam(layouts.tiles(64, 0.22), { lattice = 16 }) end },
  { "taut-boundary", function()
    local list = mixed(6, 2)
    list[#list + 1] = shapes.new("boundary", layouts.ring(640, 360, 520, 18, 0.3))
    roam(list)
  end },
  { "taut-metres", function() roam(layouts.transformed(mixed(16, 2), 0.01, 0), { scale = 0.01 }) end },
  { "taut-far", function() roam(layouts.transformed(mixed(16, 2), 1, 1e6), { origin = 1e6 }) end },
  { "taut-barge", function() barge(Scene.new(mixed(30, -20), { radius = random(0, 1) * 2 }), 8) end },
  { "taut-player", function() barge(Scene.new(mixed(30, -20), { radius = 2, handRadius = 12 }), 8) end },
  { "taut-queries", function() queries.along(Scene.new(mixed(20, 2), { radius = random(0, 1) * 2 }), 40) end },
  { "taut-leash", function() barge(Scene.new(mixed(24, 2), { maxLength = between(150, 500) }), 8) end },
  { "taut-slide", function()
    local floor = Scene.new(layouts.floor(64, 100), { anchor = { x = 10, y = 90 }, radius = random(0, 1) * 2 })
    for _ = 1, 200 do floor:aimHand(floor.hand.x + 2, floor.hand.y + 2) end
    expect(math.abs(floor.hand.x - 410) <= 0.01, "hand slid to x = %g over flush tiles, not 410", floor.hand.x)
    local length = between(50, 300)
    local leash = Scene.new({}, { anchor = { x = 0, y = 0 }, maxLength = length })
    leash:aimHand(2 * length, 0)
    for _ = 1, 1000 do leash:aimHand(leash.hand.x, leash.hand.y + 3) end
    expect(leash.hand.y >= 0.999 * length, "hand stuck at (%g, %g) on a taut leash", leash.hand.x, leash.hand.y)
  end },
  { "move-anchor", function()
    local scene = woundUp(mixed(16, 2))
    for _ = 1, 3 do
      scene:follow(scene:wander(scene.anchor, 8), anySpeed(), Scene.moveAnchor)
      scene:follow(scene:wander(scene.hand, 8), anySpeed())
    end
  end },
  { "move-shapes", function() stir(woundUp(mixed(10, 2)), 30, ({ 10, 60, 250 })[random(3)]) end },
  { "move-remove", function()
    local scene = woundUp(mixed(16, -10))
    while #scene.shapes > 0 do scene:removeShape(random(#scene.shapes)) end
  end },
  { "slack-discs", function() slackRoam(layouts.scatter(layouts.disc, 10, 12), {}, 12) end },
  { "slack-catenary", function()
    local scene = Scene.new({}, { anchor = { x = 0, y = 0 }, rope = true, radius = 2, gravity = 980 })
    scene:follow({ scene.anchor, { x = 400, y = 0 }, { x = 200, y = 0 } }, between(4, 40))
    expectRest(scene)
    for _, points in ipairs({ scene.solver:getBeads(), scene.solver:getStroke() }) do
      local sag = 0
      for i = 2, #points, 2 do sag = math.max(sag, points[i]) end
      expect(math.abs(sag - 159.3) <= 4, "400 px of rope across 200 px sags %.1f, not 159.3", sag)
    end
  end },
  { "slack-shapes", function() slackRoam(mixed(14, -10), {}, 12) end },
  { "slack-fast", function() slackRoam(mixed(14, 12), {}, 200) end },
  { "slack-gravity", function() slackRoam(layouts.tiles(64, 0.15), { gravity = 980, lattice = 16 }, 16) end },
  { "slack-thin", function() slackRoam(mixed(14, -10), { radius = 0, gravity = random(0, 1) * 980 }, 60) end },
  { "slack-thick", function() slackRoam(mixed(14, 12), { radius = 8, gravity = random(0, 1) * 980 }, 60) end },
  { "slack-anchor", function()
    local scene = woundUp(mixed(14, 2), { rope = true, radius = 2, gravity = random(0, 1) * 980 }, 60)
    scene:follow(scene:wander(scene.anchor, 12), ({ 30, 200 })[random(2)], Scene.moveAnchor)
  end },
  { "slack-remove", function()
    local scene = woundUp(mixed(16, -10), { rope = true, radius = 2, gravity = random(0, 1) * 980 }, 60)
    while #scene.shapes > 0 do
      scene:removeShape(random(#scene.shapes))
      for _ = 1, 3 do scene:check() end
    end
  end },
  { "slack-ploughed", function()
    stir(woundUp(mixed(8, 12), { rope = true, radius = 2, gravity = 980 }, 60), 20, ({ 60, 250 })[random(2)])
  end },
  { "slack-stirred", function() stir(woundUp(mixed(8, 12), { rope = true, radius = 2 }, 30), 12, 10) end },
}
