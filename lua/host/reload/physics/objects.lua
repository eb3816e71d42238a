-- The love.physics objects that loading builds. A dry run builds its own, so what the code has done to one is simply
-- the state that it is in once loading is over.

local calls = require "host.reload.loading.calls"

local objects = {}

---Steps in a pixel for a tie point. It is worked out in floats, and must not seem edited when its body is moved.
local TIE_GRID = 256

---@class reload.PhysicsRecipe: reload.Recipe
---@field kind "World"|"Body"|"Fixture"|"Shape"|"Joint"
---@field arguments table with `n`
---@field parents any[] what it is a part of: a world, a body, a fixture, or what a joint joins
---@field poses table<any, number[]> of a joint's bodies, when it was made

---@param object any
---@return boolean
function objects.isAlive(object)
  local state = debug.getuservalue(object)
  return state ~= nil and state.address ~= nil
end

---@param shape any
---@return string outline equal for equal shapes
function objects.outlineOf(shape)
  local numbers = shape:getType() == "circle" and { shape:getRadius(), shape:getPoint() } or { shape:getPoints() }
  for _, getter in ipairs(shape.getNextVertex and { "getPreviousVertex", "getNextVertex" } or {}) do
    numbers[#numbers + 1] = "|" .. table.concat({ shape[getter](shape) }, " ")
  end
  return shape:getType() .. table.concat(numbers, " ")
end

---@param joint any
---@return number[]
local function frameOf(joint)
  local frame, kind, a, b = { joint:getCollideConnected() and 1 or 0 }, joint:getType(), joint:getBodies()
  local function add(...)
    table.move({ ... }, 1, select("#", ...), #frame + 1, frame)
  end
  local x1, y1, x2, y2 = joint:getAnchors()
  add((b or a):getLocalPoint(x2, y2))
  if kind ~= "mouse" and kind ~= "gear" then
    add(a:getLocalPoint(x1, y1))
  end
  if joint.getAxis then
    add(a:getLocalVector(joint:getAxis()))
  end
  if joint.getReferenceAngle then
    add(joint:getReferenceAngle())
  end
  if kind == "pulley" then
    add(joint:getRatio(), joint:getLengthA(), joint:getLengthB(), joint:getGroundAnchors())
  end
  return frame
end

---@param object any
---@param call reload.Call
---@param site string
---@param ... any
---@return reload.PhysicsRecipe
function objects.newRecipe(object, call, site, ...)
  local kind = object:type():match("%u%l+$")
  local recipe = { object = object, call = call, site = site, kind = kind, class = "physics." .. kind, options = {} }
  recipe.arguments, recipe.parents, recipe.poses = calls.freeze(table.pack(...)), {}, {}
  for i, parent in ipairs({ ... }) do
    recipe.parents[i] = type(parent) == "userdata" and not parent:typeOf("Shape") and parent or nil
  end
  if kind == "Joint" then
    recipe.frame = frameOf(object)
    for _, body in ipairs({ object:getBodies() }) do
      recipe.poses[body] = { body:getTransform() }
    end
  end
  return recipe
end

---The game's own values that an object holds.
---@param object any
---@return table<string, any>
function objects.getValues(object)
  if not object:typeOf("World") then
    return { userData = object.getUserData and object:getUserData() }
  end
  local values = { filter = object:getContactFilter() }
  values.beginContact, values.endContact, values.preSolve, values.postSolve = object:getCallbacks()
  return values
end

---@param object any
---@param values table<string, any>
function objects.setValues(object, values)
  if object:typeOf("World") then
    object:setCallbacks(values.beginContact, values.endContact, values.preSolve, values.postSolve)
    object:setContactFilter(values.filter)
  elseif object.setUserData then
    object:setUserData(values.userData)
  end
end

---@param recipe reload.PhysicsRecipe
---@return table parts for its node, by which it is told from others
function objects.describe(recipe)
  local object, kind = recipe.object, recipe.kind
  local parts = objects.isAlive(object) and objects.getValues(object) or {}
  parts.verb, parts.parent, parts.partner = recipe.call.verb, recipe.parents[1], recipe.parents[2]
  if not objects.isAlive(object) then
    return parts
  elseif kind == "Body" then
    parts.x, parts.y, parts.angle = object:getTransform()
    local fixtures = object:getFixtures() -- the newest first
    for i, fixture in ipairs(fixtures) do
      parts[#fixtures + 1 - i] = fixture
    end
  elseif kind == "Fixture" then
    parts.shape, parts.outline = object:getShape(), objects.outlineOf(object:getShape())
  elseif kind == "Shape" then
    parts.outline = objects.outlineOf(object)
  end
  return parts
end

---@param object any
---@return any? world nil for a shape
function objects.worldOf(object)
  local state = debug.getuservalue(object)
  return object:typeOf("World") and object or state.world and state.world.object
end

---@param node reload.Node
---@param candidate any? by default, its live counterpart
---@return boolean whether that exists, in the world that the running game has for the node's
function objects.isInPlay(node, candidate)
  local parent = node.fields.parent
  candidate = candidate or node.live
  if candidate == nil or not objects.isAlive(candidate) then
    return false
  end
  parent = type(parent) == "table" and parent.live or parent
  return node.recipe.kind == "Shape" or parent == nil
    or type(parent) == "userdata" and objects.isAlive(parent) and objects.worldOf(parent) == objects.worldOf(candidate)
end

---@param object any a body, a fixture or a joint
---@return string
local function likenessOf(object)
  if object:typeOf("Fixture") then
    return objects.outlineOf(object:getShape())
  end
  return object:typeOf("Body") and table.concat({ object:getType(), object:getPosition() }, " ") or object:getType()
end

---Finds what the same code has built in an object's place, when the game started its level again.
---@param node reload.Node of the old code's dry run
---@param known table<any, any> objects that stand for other nodes
---@param indexes table to be given again for the next node
---@return any? twin
function objects.findTwin(node, known, indexes)
  local kind, parent = node.recipe.kind, node.fields.parent
  local holder = type(parent) == "table" and parent.live
  local getter = kind == "Body" and "getBodies" or kind == "Fixture" and "getFixtures" or "getJoints"
  if not (holder and objects.isAlive(holder) and holder[getter] and objects.isAlive(node.object)) then
    return nil
  end
  local key = ("%p%s"):format(holder, kind)
  if not indexes[key] then
    indexes[key] = {}
    for _, object in ipairs(holder[getter](holder)) do
      local likeness = not known[object] and likenessOf(object) or "" -- the newest come first
      indexes[key][likeness] = indexes[key][likeness] or {}
      table.insert(indexes[key][likeness], object)
    end
  end
  return table.remove(indexes[key][likenessOf(node.object)] or {})
end

---@param arguments table
---@param convert fun(body: any, x: number, y: number): number, number
local function convertTiePoint(arguments, convert)
  for i = 1, arguments.n or #arguments do
    local body, x, y = table.unpack(arguments, i, i + 2)
    if calls.typeOf(body) == "Body" and objects.isAlive(body) then
      if type(x) == "number" and type(y) == "number" then
        arguments[i + 1], arguments[i + 2] = convert(body, x, y)
      elseif type(x) == "table" and type(x.x) == "number" and type(x.y) == "number" then
        x.x, x.y = convert(body, x.x, x.y)
      end
    end
  end
end

---Where a call ties a line to a physics body, puts the point in the body's own frame: the live one is elsewhere by now.
---@param arguments table
function objects.localizeTiePoint(arguments)
  convertTiePoint(arguments, function(body, worldX, worldY)
    local x, y = body:getLocalPoint(worldX, worldY)
    return (x * TIE_GRID + 0.5) // 1 / TIE_GRID, (y * TIE_GRID + 0.5) // 1 / TIE_GRID
  end)
end

---The reverse.
---@param arguments table
function objects.placeTiePoint(arguments)
  convertTiePoint(arguments, function(body, x, y)
    return body:getWorldPoint(x, y)
  end)
end

return objects
