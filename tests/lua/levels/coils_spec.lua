-- Long coils on moving solids, which a sweep folds away. Each is checked against what an end's own moves give.
local lariat = require "lariat"
local ropes = require "tests.lua.support.ropes"

local near, pi = ropes.near, math.pi

local function newDrum(world, sides, x)
  local points = {}
  for i = 1, sides do
    points[2 * i - 1], points[2 * i] = (x or 0) + 60 * math.cos(2 * pi * i / sides), 60 * math.sin(2 * pi * i / sides)
  end
  return world:newPolygon(points, x or 0, 0)
end

describe("a drum with a long coil", function()
  for sides, turns in pairs({ [5] = 30, [32] = 8, [700] = 2 }) do
    it(("of %d sides winds as a hand would, in one move or many, and unwinds"):format(sides), function()
      for _, steps in ipairs({ 1, 37 }) do
        local world = lariat.newWorld()
        local drum, rope = newDrum(world, sides), ropes.rope(world, { 0, -70, 300, -70 })
        local wound = ropes.orbit(ropes.solver(world, { 0, -70, 300, -70 }, { radius = 2 }), turns)
        local length, count = wound.tautLength, wound.wrapCount
        wound:destroy()
        rope.retractSpeed = math.huge
        rope:attachAnchor(drum)
        for step = 1, steps do drum:moveTo(0, 0, -2 * pi * turns * step / steps) end
        near({ length, count }, rope.tautLength, rope.wrapCount)
        for step = steps - 1, 0, -1 do drum:moveTo(0, 0, -2 * pi * turns * step / steps) end
        near({ 300, 0 }, rope.tautLength, rope.wrapCount)
      end
    end)
  end

  it("takes it along, beside another that stays, and is pinched against a wall", function()
    local world = lariat.newWorld()
    local drum, solver = newDrum(world, 12), world:newSolver(150, 0, { radius = 1 })
    newDrum(world, 12, 400)
    ropes.orbit(solver, 6)
    for _ = 1, 6 do ropes.walk(solver, { 300, -100, 500, -100, 500, 100, 300, 100 }) end
    local length, count = solver.tautLength, solver.wrapCount
    world:newRectangle(-300, -50, 100, 100)
    drum:moveTo(-100, 0, 20)
    assert.is_false(solver.isPinched)
    drum:moveTo(-150, 0, 20)
    assert.is_true(solver.isPinched)
    drum:moveTo(-100, 0, 20)
    drum:moveTo(0, 0, 0)
    assert.is_false(solver.isPinched)
    near({ length, count }, solver.tautLength, solver.wrapCount)
  end)
end)
