-- Ways to exercise a scene, shared by the cases.
local Scene = require "tests.lua.conformance.scene"
local expect = require("tests.lua.conformance.certify").expect
local layouts = require "tests.lua.conformance.layouts"
local shapes = require "tests.lua.conformance.shapes"

local drills = {}

local between, random = Scene.between, math.random

function drills.anySpeed() return ({ 15, 60, 200, math.huge })[random(4)] end

function drills.roam(list, options)
  local scene = Scene.new(list, options)
  scene:outAndBack(scene:wander(scene.hand, 50), drills.anySpeed(), drills.anySpeed())
end

function drills.mixed(count, gap) return layouts.scatter(layouts.anyShape, count, gap) end

function drills.woundUp(list, options, step)
  local scene = Scene.new(list, options)
  scene:follow(scene:wander(scene.hand, 16), step or 200)
  return scene
end

-- Pushes the hand at random targets, 3 px at a time, whatever is in the way.
function drills.barge(scene, targets)
  for _ = 1, targets do
    local target = scene.shapes[random(#scene.shapes)]
    local x, y = target.x + between(-70, 70), target.y + between(-70, 70)
    for _ = 1, 90 do
      local from, angle = scene.hand, math.atan(y - scene.hand.y, x - scene.hand.x)
      scene:aimHand(from.x + 3 * math.cos(angle), from.y + 3 * math.sin(angle))
      local to = scene.hand
      expect((to.x - from.x) ^ 2 + (to.y - from.y) ^ 2 <= 3.01 ^ 2, "hand moved further than asked")
      expect(not shapes.blocker(scene.shapes, to.x, to.y, to.x, to.y, scene:handSize() - 1e-6), "hand is in a solid")
    end
  end
end

-- Moves random shapes through the rope, clear of each other and of its ends.
function drills.stir(scene, count, step)
  for _ = 1, count do
    local shape = scene.shapes[random(#scene.shapes)]
    local dx, dy, turn = between(-250, 250), between(-250, 250), between(-1, 1)
    local solids = { shapes.circle(scene.anchor.x, scene.anchor.y, 1), shapes.circle(scene.hand.x, scene.hand.y, 1) }
    table.move(scene.shapes, 1, #scene.shapes, 3, solids)
    local margin = shape.reach + 2 * scene.radius + 1
    if not shapes.blocker(solids, shape.x, shape.y, shape.x + dx, shape.y + dy, margin, shape) then
      local steps = math.ceil(250 / step)
      for _ = 1, steps do scene:moveShape(shape, dx / steps, dy / steps, turn / steps) end
    end
  end
end

function drills.expectRest(scene)
  for _ = 1, 1200 do scene.world:update(1 / 60) end
  local before = scene.solver:getBeads()
  scene:check()
  for i, value in ipairs(scene.solver:getBeads()) do
    expect(math.abs(value - before[i]) <= 0.01, "a bead still moves %.3f a frame after 20 s", value - before[i])
  end
end

function drills.slackRoam(list, options, step)
  options.rope, options.radius = true, options.radius or 2
  local scene = Scene.new(list, options)
  scene:outAndBack(scene:wander(scene.hand, 8), step, step)
  drills.expectRest(scene)
  expect(scene.drawnLength >= 0.85 * scene.solver.deployed - 20, "slack vanished: %.0f drawn of %.0f deployed",
    scene.drawnLength, scene.solver.deployed)
end

return drills
