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

describe("a long path that is changed at both ends and in the middle", function()
  ---Two drums in line, with a pin that can press on the rope between them and one near each end.
  local function newScene()
    local world = lariat.newWorld()
    local scene = { world = world, drums = { newDrum(world, 24), newDrum(world, 40, 600) }, pins = {} }
    for i, x in ipairs({ -110, 300, 710 }) do scene.pins[i] = world:newCircle(x, -400, 4) end
    scene.solver = world:newSolver(-200, -70, { radius = 1 })
    scene.solver:moveHand(800, -70)
    return scene
  end

  ---Each end goes round its own drum, inside the other's way.
  local function act(scene, angles, roll, amount)
    local side = roll % 2 + 1
    if roll <= 4 then
      local move = side == 1 and scene.solver.moveAnchor or scene.solver.moveHand
      for _ = 1, 30 do
        angles[side] = angles[side] + (side == 1 and -1 or 1) * amount
        move(scene.solver, 600 * (side - 1) + 90 * math.cos(angles[side]), 90 * math.sin(angles[side]))
      end
    elseif roll <= 6 then
      local drum = scene.drums[side]
      drum:moveTo(drum.x, 20 * amount, drum.angle + 3 * amount)
    else
      local pin = scene.pins[roll - 6]
      pin:moveTo(pin.x, 150 * amount - 80)
    end
  end

  it("adds up, reports each change, and goes as a saved copy does", function()
    math.randomseed(1)
    local scene, angles, reported, most = newScene(), { -2.8, -0.3 }, 0, 0
    local solver = scene.solver
    function solver.onWrap() reported = reported + 1 end
    function solver.onUnwrap() reported = reported - 1 end
    for step = 1, 48 do
      local world = lariat.loadWorld(scene.world:save())
      local function twin(object) return world:getObject(object.id) end
      local copy = { drums = {}, pins = {}, solver = twin(solver) }
      copy.solver.onWrap = function() end
      for i = 1, 3 do copy.drums[i], copy.pins[i] = scene.drums[i] and twin(scene.drums[i]), twin(scene.pins[i]) end
      local roll, amount = math.random(9), math.random() * (step <= 30 and 1 or -1)
      act(copy, { angles[1], angles[2] }, roll, amount)
      act(scene, angles, roll, amount)
      assert.equal(world:checksum(), scene.world:checksum())

      local x, y, length = solver.anchorX, solver.anchorY, 0
      for _, wrap in ipairs(solver:getWraps()) do
        local function contact(angle)
          return wrap.x + wrap.radius * math.cos(angle), wrap.y + wrap.radius * math.sin(angle)
        end
        length = length + ropes.distance(x, y, contact(wrap.angle))
        assert(math.abs(length - wrap.distance) < 1e-6)
        length, x, y = length + wrap.radius * math.abs(wrap.span), contact(wrap.angle + wrap.span)
      end
      near({ length + ropes.distance(x, y, solver.handX, solver.handY), reported }, solver.tautLength, solver.wrapCount)
      assert.is_false(solver.isPinched)
      most = math.max(most, reported)
    end
    assert.is_true(most > 400)
  end)
end)
