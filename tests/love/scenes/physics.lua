-- Prints what love.physics does, a line for each case: a name, a tolerance, and values.
local P = love.physics

local function show(name, tolerance, ...)
  local words = { name, tolerance }
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    words[#words + 1] = type(value) == "userdata" and value:type() or tostring(value)
  end
  print(table.concat(words, " "))
end

local function add(world, x, y, shape, kind, density)
  local body = P.newBody(world, x, y, kind or "dynamic")
  return body, P.newFixture(body, shape or P.newRectangleShape(30, 20), density)
end

local function run(world, frames)
  for _ = 1, frames do
    world:update(1 / 60)
  end
end

---Every getter that needs no argument.
local function showGetters(name, object, tolerance)
  local names = {}
  for key in pairs(getmetatable(object)) do
    names[#names + 1] = not key:find("^__") and key or nil
  end
  table.sort(names)
  show(name .. ".methods", 0, table.concat(names, ","))
  for _, key in ipairs(names) do
    local isGetter = key:find("^get") or key:find("^is%u") or key:find("^are") or key:find("^has")
    local results = isGetter and not key:find("List$") and not key:find("^has") and { pcall(object[key], object) } or {}
    if results[1] then
      show(name .. "." .. key, tolerance or 0.01, unpack(type(results[2]) == "table" and results[2] or results))
    end
  end
end

P.setMeter(40)

local SHAPES = {
  { "circle", P.newCircleShape(3, 4, 12) },
  { "rectangle", P.newRectangleShape(2, 1, 30, 20, 0.3) },
  { "polygon", P.newPolygonShape({ 0, 0, 0, 30, 25, 10, 5, 10 }) },
  { "edge", P.newEdgeShape(-20, -5, 20, 8) },
  { "chain", P.newChainShape(false, -20, 0, 0, 9, 20, 0) },
  { "loop", P.newChainShape(true, { -20, 0, 0, 9, 20, -20 }) },
}
for _, pair in ipairs(SHAPES) do
  local name, shape = pair[1], pair[2]
  showGetters(name, shape)
  show(name .. ".box", 0.5, shape:computeAABB(5, 6, 1))
  show(name .. ".ray", 0.01, shape:rayCast(-3, -50, -3, 50, 1, -5, 0, 0.1))
  show(name .. ".point", 0, shape:testPoint(0, 0, 0, 4, 8))
  local body, fixture = add(P.newWorld(), 10, 20, shape, "dynamic", 2)
  show(name .. ".mass", 0.01, body:getMassData())
  show(name .. ".fixture", 0.01, fixture:getType(), #body:getFixtures(), fixture:rayCast(12, 90, 12, -90, 1))
end
showGetters("child", SHAPES[6][2]:getChildEdge(3))

do
  local world = P.newWorld(3, 400, false)
  local body, fixture = add(world, 10, 20, SHAPES[2][2], "dynamic", 3)
  body:setAngle(0.5)
  body:setLinearDamping(0.5)
  body:setGravityScale(2)
  body:applyLinearImpulse(40, -90, 15, 25)
  body:applyAngularImpulse(50)
  body:applyForce(900, 0)
  body:applyTorque(4000)
  fixture:setCategory(2, 5)
  fixture:setMask({ 1, 16 })
  fixture:setGroupIndex(-3)
  run(world, 20)
  showGetters("world", world)
  showGetters("body", body)
  showGetters("fixture", fixture, 0.3)
  show("points", 0.01, body:getWorldPoints(1, 2, 3, 4))
  show("local", 0.01, body:getLocalPoints(1, 2, 3, 4))
  show("velocity", 0.01, body:getLinearVelocityFromLocalPoint(9, 9))
  body:setMass(2)
  body:setInertia(900)
  show("set mass", 0.01, body:getMassData())
  show("distance", 0.01, P.getDistance(fixture, select(2, add(world, 300, 0))))
  local bare, weightless = P.newBody(world, 0, 0, "dynamic"), add(world, 900, 0, nil, "dynamic", 0)
  run(world, 10)
  show("no density", 0.01, bare:getMass(), bare:getY(), weightless:getMass(), weightless:getY())
  showGetters("static", P.newBody(world))
end

local JOINTS = {
  { "distance", function(a, b) return P.newDistanceJoint(a, b, 0, 0, 90, 10) end, { setLength = 90.5 } },
  { "spring", function(a, b) return P.newDistanceJoint(a, b, 0, 0, 90, 10) end,
    { setFrequency = 1, setDampingRatio = 0.2 } },
  { "friction", function(a, b) return P.newFrictionJoint(a, b, 95, 0) end, { setMaxForce = 90, setMaxTorque = 50 } },
  { "motor", function(a, b) return P.newMotorJoint(a, b, 0.5) end, { setMaxForce = 900, setAngularOffset = 1 } },
  { "mouse", function(_, b) return P.newMouseJoint(b, 105, 0) end, { setFrequency = 1 } },
  { "prismatic", function(a, b) return P.newPrismaticJoint(a, b, 100, 0, 0.6, 0.8) end,
    { setUpperLimit = 400, setMotorEnabled = true, setMotorSpeed = 30, setMaxMotorForce = 500 } },
  { "pulley", function(a, b) return P.newPulleyJoint(a, b, 0, -50, 100, -50, 0, 0, 90, 0, 2) end, {} },
  { "revolute", function(a, b) return P.newRevoluteJoint(a, b, 60, 0, 60, 0, true, 0.1) end,
    { setMotorEnabled = true, setMotorSpeed = -1, setMaxMotorTorque = 2000 } },
  { "rope", function(a, b) return P.newRopeJoint(a, b, 0, 0, 100, 0, 150) end, { setMaxLength = 120 } },
  { "weld", function(a, b) return P.newWeldJoint(a, b, 80, 0) end, { setFrequency = 3, setDampingRatio = 0.5 } },
  { "wheel", function(a, b) return P.newWheelJoint(a, b, 100, 0, 0, 1) end,
    { setMotorEnabled = true, setMotorSpeed = 3, setMaxMotorTorque = 100 } },
  { "gear", function(a, b, world)
    local hinge = P.newRevoluteJoint(a, add(world, 0, 100), 0, 100)
    return P.newGearJoint(hinge, P.newRevoluteJoint(a, b, 90, 0), 2)
  end, {} },
}
for _, case in ipairs(JOINTS) do
  local world = P.newWorld(0, 400)
  local a, b = add(world, 0, 0, nil, "static"), add(world, 100, 0)
  local joint = case[2](a, b, world)
  for setter, value in pairs(case[3]) do
    joint[setter](joint, value)
  end
  run(world, 50)
  showGetters(case[1], joint, 0.5)
  show(case[1] .. ".pose", 0.5, b:getTransform())
  show(case[1] .. ".force", 3, joint:getReactionForce(60))
  b:destroy()
  show(case[1] .. ".gone", 0, joint:isDestroyed())
end

-- A chain stops things from either side, whichever way it is wound, and so does an edge with ghost vertices.
local smooth = P.newEdgeShape(-100, 0, 100, 0)
smooth:setPreviousVertex(-200, 0)
smooth:setNextVertex(200, 0)
local FLOORS = { P.newChainShape(false, -100, 0, 9, 0, 100, 0), P.newChainShape(true, 99, 0, -99, 0, 0, 900), smooth }
for i, floor in ipairs(FLOORS) do
  for side = -1, 1, 2 do
    local world, begun = P.newWorld(0, 400 * side), {}
    local _, ground = add(world, 0, 0, floor, "static")
    ground:setFriction(0)
    local box, ball = add(world, -40, -30 * side), add(world, 40, -30 * side, P.newCircleShape(8))
    box:setLinearVelocity(10, 0)
    world:setCallbacks(function(first, second, contact)
      begun[#begun + 1] = tostring(first == ground) .. second:getType() .. contact:getChildren()
    end)
    run(world, 60)
    table.sort(begun)
    show("floor" .. i, 0.1, box:getX(), box:getY(), ball:getY(), unpack(begun))
  end
end

do
  local world, log = P.newWorld(0, 400), {}
  local _, ground = add(world, 0, 50, P.newRectangleShape(400, 20), "static")
  local box, fixture = add(world, 0, 0)
  local _, ghost = add(world, 100, 0)
  fixture:setRestitution(0.4)
  local function note(name)
    return function(_, _, contact, impulse)
      log[name] = (log[name] or 0) + 1
      log.impulse = math.max(log.impulse or 0, impulse or 0)
      log.contact = contact
    end
  end
  world:setCallbacks(note("begin"), note("end"), note("pre"), note("post"))
  world:setContactFilter(function(a, b)
    return a ~= ghost and b ~= ghost
  end)
  run(world, 120)
  show("callbacks", 0.1, log.begin, log["end"], log.impulse, box:getY(), box:isTouching(ground:getBody()))
  show("filter", 0.1, ghost:getBody():getY(), world:getContactCount())
  showGetters("contact", box:getContacts()[1], 0.1)
  local found = 0
  world:queryBoundingBox(-50, 0, 50, 100, function()
    found = found + 1
    return true
  end)
  local nearest
  world:rayCast(5, -100, 5, 100, function(...)
    nearest = { ... }
    return nearest[6]
  end)
  show("queries", 0.1, found, unpack(nearest))
  box:destroy()
  show("destroyed", 0, log["end"], log.contact:isDestroyed(), fixture:isDestroyed(), world:getBodyCount())
end

do
  local D, text = love.data, ("rope "):rep(20)
  for _, name in ipairs({ "sha1", "sha224", "sha256", "sha384", "sha512" }) do
    show(name, 0, "x" .. D.encode("string", "hex", D.hash(name, text)))
  end
  for _, length in ipairs({ 0, 8 }) do
    for size = 11, 13 do
      show("base64", 0, (D.encode("string", "base64", text:sub(1, size), length):gsub("\n", "|")))
    end
  end
  show("decoded", 0, D.decode("string", "base64", "cm9w\r\n ZSE="), D.decode("data", "hex", "0x4C6f"):getString())
  show("packed", 0, D.unpack(">I2s1f", D.pack("data", ">I2s1f", 300.7, "ab", 0.5)))
  local view, packed = D.newDataView(D.newByteData("abcd"), 1, 2), D.compress("data", "gzip", text):clone()
  show("objects", 0, view, view:getString(), packed, packed:getFormat(), D.decompress("data", packed):getSize())
end
