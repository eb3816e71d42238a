-- Misuse raises an error that names the cause and the remedy, and changes nothing.
local fixtures = require "tests.lua.support.fixtures"
local lariat = require "lariat"

local raises = fixtures.raises

describe("misuse", function()
  local world, rope, posts
  before_each(function()
    world, rope, posts = fixtures.row({ maxLength = 1000 }, "newRope")
    rope:moveHand(0, 80)
  end)

  after_each(function()
    assert.are.same({ posts, { rope } }, { world:getObstacles(), world:getRopes() })
    assert.are.same({ 0, 80, 1000 }, { rope.handX, rope.handY, rope.maxLength })
  end)

  local function read(object, key)
    return object[key]
  end

  local function write(object, key, value)
    object[key] = value
  end

  it("names the method, the argument and what it got", function()
    raises("moveHand: y must be a number, not nil", rope.moveHand, rope, 1)
    raises("moveHand: x must be a number, not a string", rope.moveHand, rope, "1", 2)
    raises("moveHand: y must be a number, not NaN", rope.moveHand, rope, 1, 0 / 0)
    raises("newCircle: radius must be a number, not a Rope", world.newCircle, world, 1, 2, rope)
    raises("getWinding: obstacle must be an Obstacle, not a World", rope.getWinding, rope, world)
    raises("getBeads: out must be a table to refill, or nil, not 3", rope.getBeads, rope, 3)
    raises("newWorld: gravityY must be a number", lariat.newWorld, 0, true)
  end)

  it("points at the caller's line", function()
    raises("errors_spec.lua:" .. debug.getinfo(1).currentline + 1 .. ": update: dt", function()
      world:update()
    end)
  end)

  it("notices a dot for a colon, and userdata that is not ours", function()
    raises("self must be a Solver, not 1; call a method with a colon", rope.moveHand, 1, 2)
    raises("self must be a Solver, not a userdata", rope.moveHand, io.stdout, 1, 2)
    raises("self must be a Rope, not an Obstacle", rope.getHeights, posts[1])
  end)

  it("suggests the name that was meant", function()
    raises("Rope has no field 'tautLenght'; did you mean 'tautLength'?", read, rope, "tautLenght")
    raises("did you mean 'moveHand'?", read, rope, "movehand")
    raises("unknown option 'max_length'; did you mean 'maxLength'?", world.newRope, world, 0, 0, { max_length = 1 })
    raises("unknown option 'colour'; the choices are maxLength", world.newSolver, world, 0, 0, { colour = 1 })
    raises("unknown option 'deployed'; only a Rope has that", world.newSolver, world, 0, 0, { deployed = 1 })
    raises("no field 'getBeads'; only a Rope has that", read, world:newSolver(0, 0), "getBeads")
    raises("unknown option '1'", world.newSolver, world, 0, 0, { 100 })
    raises("unknown option", world.newSolver, world, 0, 0, { ["radius\0"] = 1 })
    raises("no field 'owner' (your own values go in 'data')", write, rope, "owner", 1)
    raises("no field '%s%n'", read, rope, "%s%n")
    raises("no field 'table'", read, rope, {})
    raises("no field 'xxx", read, rope, ("x"):rep(100000))
  end)

  it("refuses writes to what is read-only", function()
    raises("Obstacle.x is read-only; use moveTo", write, posts[1], "x", 1)
    raises("Rope.radius is read-only; pass it as an option to newRope", write, rope, "radius", 1)
    raises("Rope.moveHand is a method", write, rope, "moveHand", print)
    raises("isDestroyed is read-only", write, rope, "isDestroyed", true)
    assert.are.equal("lariat.Rope", getmetatable(rope))
  end)

  it("checks the types of fields and options", function()
    raises("maxLength must be a number, not NaN", write, rope, "maxLength", 0 / 0)
    raises("maxLength must be a number, or math.huge for no limit, not nil", write, rope, "maxLength", nil)
    raises("redistribute must be true or false, not 1", write, rope, "redistribute", 1)
    raises("onWrap must be a function or nil, not a table", write, rope, "onWrap", {})
    raises("newRope: options must be a table, not 5", world.newRope, world, 0, 0, 5)
    raises("newRope: damping must be a number", world.newRope, world, 0, 0, { damping = "soft" })
  end)

  it("checks lists of points", function()
    raises("points has 5 numbers, but needs a multiple of 2", world.newPolygon, world, { 0, 0, 9, 0, 9 })
    raises("points[1] must be a number, not a table", world.newPolygon, world, { { 0, 0 }, { 9, 0 }, { 9, 9 } })
    raises("points[4] must be a number, not NaN", world.newBoundary, world, { 0, 0, 9, 0 / 0, 9, 9 })
    raises("stroke has 4 numbers", lariat.strokeDistance, { 0, 0, 9, 9 }, 0, 0)
  end)

  it("passes on the core's word about a range", function()
    raises("newCircle: ", world.newCircle, world, 0, 0, -1)
    raises("newRectangle: ", world.newRectangle, world, 0, 0, -5, 5)
    raises("newPolygon: ", world.newPolygon, world, {})
    raises("moveHand: ", rope.moveHand, rope, math.huge, 0)
    raises("rayCast: x2 must be from -1e9 to 1e9", world.rayCast, world, 0, 0, math.huge, 0)
    raises("links must be from 1 to 65,536", world.newChain, world, 0, 0, 9, 9, { links = -1 })
    raises("links must be from 1 to 65,536", world.newChain, world, 0, 0, 9, 9, { links = math.huge })
    raises("update: ", world.update, world, -1)
    raises("gravity", lariat.newWorld, math.huge, 0)
    assert.has_error(function()
      rope.maxLength = -1
    end)
  end)

  it("refuses objects of another world, and destroyed ones", function()
    local other, solver, others = fixtures.row()
    raises("obstacle belongs to another world", rope.getWinding, rope, others[1])
    raises("other belongs to another world", rope.crosses, rope, solver)
    raises("snapshot belongs to another world", world.restore, world, other:snapshot())
    others[1]:destroy()
    raises("obstacle was destroyed", solver.getWinding, solver, others[1])
  end)
end)

describe("a destroyed object", function()
  local ALWAYS = { data = true, isDestroyed = true, destroy = true, world = true }

  local function checkDead(object)
    local name = getmetatable(object):match("%a+$")
    for member, kind in pairs(fixtures.boundTypes()[name]) do
      if not ALWAYS[member] then
        assert.has_error(function()
          return kind == "method" and object[member](object, 1, 1, 2, 2, 1) or object[member]
        end)
        assert.has_error(function()
          object[member] = 1
        end)
      end
    end
    object.data = name
    object:destroy()
    assert.are.same({ true, name }, { object.isDestroyed, object.data })
    assert.matches("^" .. name .. ": .* %(destroyed%)$", tostring(object))
  end

  local function everything()
    local world, solver, posts = fixtures.row()
    return { world:snapshot(), posts[1], solver, world:newRope(0, 0), world:newBody(0, 0),
      world:newChain(0, 90, 50, 90), world }
  end

  it("keeps only data, isDestroyed, world and destroy", function()
    for _, object in ipairs(everything()) do
      assert.is_false(object.isDestroyed)
      object:destroy()
      checkDead(object)
    end
  end)

  it("is what everything in a destroyed world becomes", function()
    local objects = everything()
    objects[1].world:destroy()
    raises("this Solver was destroyed with its world; check isDestroyed", objects[3].moveHand, objects[3], 1, 2)
    for _, object in ipairs(objects) do
      checkDead(object)
    end
  end)

  it("is not mistaken for the one that takes its place", function()
    local world = lariat.newWorld()
    local old = world:newCircle(0, 0, 1)
    old:destroy()
    local new = world:newCircle(5, 5, 5)
    old:destroy()
    raises("this Obstacle was destroyed", old.moveTo, old, 9, 9, 0)
    assert.are.same({ { new }, 5 }, { world:getObstacles(), new.x })
  end)
end)
