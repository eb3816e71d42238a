-- What love.physics does with bad input and awkward timing. tests/love/agreement_spec.lua has its ordinary results.

local inGame = require "tests.host.support.in_game"

local SCENE = ([[
  local P = love.physics
  local world = P.newWorld(0, 400)
  local function add(x, y, kind, shape)
    local body = P.newBody(world, x, y, kind or "dynamic")
    return body, P.newFixture(body, shape or P.newRectangleShape(30, 30))
  end
  local function run(frames) for _ = 1, frames do world:update(1 / 60) end end
  local ground = add(0, 40, "static", P.newRectangleShape(400, 20))
  local box, fixture = add(0, 0)
]]):gsub("\n", " ")

describe("love.physics", function()
  it("lets a finalizer destroy the world in the middle of any listing", function()
    inGame([[
      local P = love.physics
      local function goOn() return 1 end
      collectgarbage("generational", 1, 100)
      for _, list in ipairs({
        function(world) return world:getBodies() end,
        function(world) return world:getJoints() end,
        function(world) return world:getContacts() end,
        function(world) return world:queryBoundingBox(-9, -9, 9, 9, goOn) end,
        function(world) return world:rayCast(-99, 0, 99, 0, goOn) end,
        function(_, body) return body:getFixtures() end,
        function(_, body) return body:getJoints() end,
        function(_, body) return body:getContacts() end,
      }) do
        for _ = 1, 6 do
          local world, body, hasRun = P.newWorld(), nil, false
          for x = 1, 12 do
            body = P.newBody(world, x, 0, "dynamic")
            P.newFixture(body, P.newCircleShape(20))
          end
          P.newMouseJoint(body, 0, 0)
          world:update(0)
          setmetatable({}, { __gc = function() hasRun = true world:destroy() end })
          repeat
            local ok, problem = pcall(list, world, body)
            assert(ok or problem:find("Attempt to use destroyed"), problem)
          until hasRun
        end
      end
    ]])
  end)

  it("does not catch up with a link that is garbage, whose worlds may end at any moment", function()
    inGame([[
      local P, lariat, looks = love.physics, require "lariat", 0
      local function litter()
        local physics = P.newWorld()
        P.newFixture(P.newBody(physics), P.newCircleShape(20))
        lariat.newWorld():linkPhysics(physics)
        local getBodies = getmetatable(physics).getBodies
        getmetatable(physics).getBodies = function(...) looks = looks + 1 return getBodies(...) end
        -- The newest is finalized first, so this runs while the two worlds wait for their turn.
        setmetatable({}, { __gc = function() require("lariat.native").catchUpLinks() looks = -looks - 1 end })
      end
      function love.update() -- what loading builds is kept for hot reload
        collectgarbage("stop")
        litter()
        collectgarbage()
        same(looks, -1)
      end
    ]])
  end)

  it("names what is wrong with an argument, at the game's line", function()
    inGame(SCENE .. [[
      raises("main.lua:1: bad argument (finite", function() box:setX(0 / 0) end)
      raises("main.lua:2: A polygon must have an area", function() P.newPolygonShape(0, 0, 1, 1, 2, 2) end)
      raises("must have an area", P.newFixture, box, P.newRectangleShape(10, 0))
      raises("Vertices 2 and 3 of a chain are too close", P.newChainShape, false, 0, 0, 9, 9, 9, 9)
      raises("maximum of 8 vertices", P.newPolygonShape, { ("."):rep(18):byte(1, -1) })
      raises("two different bodies", P.newWeldJoint, box, box, 0, 0)
      raises("two different bodies", P.newWeldJoint, box, P.newBody(P.newWorld()), 0, 0)
      raises("Body expected", P.newFixture, fixture, fixture:getShape())
      raises("Body expected", box.getX, world)
      raises("inertia must be more", box.setMassData, box, 90, 0, 5, 1)
      raises("number of a child", fixture.getBoundingBox, fixture, 2)
      raises("must have a length", world.rayCast, world, 1, 1, 1, 1, print)
      raises("range 1-16", fixture.setMask, fixture, 17)
      raises("invalid meter", P.setMeter, 0)
      local hinge = P.newRevoluteJoint(ground, box, 0, 0)
      raises("lower limit", hinge.setLimits, hinge, 1, 0)
      hinge:setMaxMotorTorque(math.huge)
      same({ #box:getFixtures(), box:getMass() }, { 1, 1 }, 1e-6)
      run(5)
    ]])
  end)

  it("locks the world in a callback, and is whole after an error there", function()
    inGame(SCENE .. [[
      for _, change in ipairs({
        function() P.newBody(world) end, function() box:setY(0) end, function() box:setActive(false) end,
        function() P.newFixture(box, P.newCircleShape(1)) end, function() P.newWeldJoint(box, ground, 0, 0) end,
        function() box:setMass(2) end, function() world:translateOrigin(1, 1) end,
      }) do
        world:setCallbacks(nil, nil, change)
        raises("locked", run, 60)
      end
      world:setCallbacks(nil, nil, function() world:update(1) end)
      raises("from one of its callbacks", run, 1)
      world:setCallbacks()
      run(60)
      same({ world:isLocked(), world:getBodyCount(), box:getY() }, { false, 2, 14.55 }, 0.2)
    ]])
  end)

  it("destroys after the step what a callback destroys", function()
    inGame(SCENE .. [[
      local held
      world:setCallbacks(function(a, b, contact)
        held = contact
        box:destroy() box:destroy() fixture:destroy() ground:destroy()
        assert(not box:isDestroyed() and a:getBody() and b:getBody())
      end)
      run(60)
      assert(box:isDestroyed() and fixture:isDestroyed() and held:isDestroyed())
      raises("destroyed body", box.getX, box)
      raises("destroyed contact", held.getNormal, held)
      add(0, 0) add(0, 5)
      world:setCallbacks(function() world:destroy() end)
      run(1)
      raises("destroyed world", run, 1)
    ]])
  end)

  it("lets endContact and queries destroy and create", function()
    inGame(SCENE .. [[
      local upper, ends = add(0, -31), 0
      run(60)
      world:setCallbacks(nil, function(a, b)
        ends = ends + 1
        add(900, 0)
        for _, body in ipairs({ a:getBody(), b:getBody() }) do
          if not body:isDestroyed() then body:destroy() end
        end
      end)
      box:destroy()
      assert(ends == 2 and upper:isDestroyed() and ground:isDestroyed())
      world:queryBoundingBox(800, -99, 999, 99, function()
        for _, body in ipairs(world:getBodies()) do body:destroy() end
        return true
      end)
      same(world:getBodyCount(), 0)
    ]])
  end)

  it("knows when a contact that never touched has gone", function()
    inGame(SCENE .. [[
      box:setY(13)
      run(1)
      local contact = box:getContacts()[1]
      assert(not contact:isTouching())
      box:setY(-900)
      run(1)
      raises("destroyed contact", contact.getFixtures, contact)
    ]])
  end)

  it("keeps a world while its parts are held, and a part after its release", function()
    inGame(SCENE .. [[
      local shape = P.newFixture(P.newBody(P.newWorld()), P.newCircleShape(5)):getShape()
      box:setUserData("box")
      assert(box:release() and not box:release())
      raises("released", box.getX, box)
      collectgarbage() collectgarbage()
      same({ shape:getRadius(), fixture:getBody():getUserData() }, { 5, "box" }, 1e-5)
      local wheel, other = add(90, 0), add(190, 0)
      local first = P.newRevoluteJoint(ground, wheel, 90, 0)
      local gear = P.newGearJoint(first, P.newRevoluteJoint(ground, other, 190, 0))
      ground:destroy()
      assert(gear:isDestroyed())
      run(2)
      world:release()
      assert(fixture:isDestroyed())
    ]])
  end)

  it("turns Box2D's own assertions into errors", function()
    inGame(SCENE .. [[
      -- The inertia of so small a shape, so far from its body, is lost in rounding.
      local body
      raises("main.lua:6: Box2D assertion failed", function()
        for distance = 1e6, 9e6, 1e5 do
          body = P.newBody(world, 0, 0, "dynamic")
          P.newFixture(body, P.newCircleShape(distance, 0, 1))
        end
      end)
      same(body:getFixtures(), {})
      run(5)
    ]])
  end)

  it("survives any calls with any arguments", function()
    inGame([[
      local P, random = love.physics, love.math.newRandomGenerator(1)
      local function pick(list) return list[random:random(#list)] end
      local function keysOf(t)
        local keys = {}
        for key in pairs(t) do keys[#keys + 1] = not key:find("^__") and key ~= "setMeter" and key or nil end
        table.sort(keys)
        return keys
      end
      local NUMBERS, objects, depth, good = { 0, 1, 2, -9, 14, 30, 0.5, 1 / 60, 45, 1e-9, 1e20, 3e38 }, {}, 0, 0
      local act
      local function callback() if depth < 3 then act() end return 1 end
      local OTHERS = { true, false, "dynamic", "static", callback }
      function act()
        local owner = random:random() < 0.3 and P or pick(objects)
        local name, arguments = pick(keysOf(owner == P and P or getmetatable(owner))), { owner ~= P and owner or nil }
        for i = #arguments + 1, 8 do
          arguments[i] = pick(owner == P and i < 3 and objects or random:random() < 0.9 and NUMBERS or OTHERS)
        end
        depth = depth + 1
        local ok, result = pcall(owner[name], unpack(arguments))
        depth, good = depth - 1, good + (ok and 1 or 0)
        objects[#objects + 1] = ok and type(result) == "userdata" and result or nil
      end
      function love.update()
        local world = P.newWorld(0, 400)
        world:setCallbacks(callback, callback, callback, callback)
        world:setContactFilter(callback)
        objects = { world, P.newCircleShape(20), P.newRectangleShape(40, 9), P.newChainShape(true, 0, 0, 40, 0, 0, 40) }
        for i = 1, 9 do
          table.insert(objects, P.newBody(world, i * 9, i % 3 * 9, "dynamic"))
          P.newFixture(objects[#objects], objects[2 + i % 3])
        end
        for _ = 1, 20 do
          act()
          pcall(world.update, world, 1 / 60)
        end
      end
      function love.quit() assert(good > 1000) end
    ]], nil, "--frames 60")
  end)
end)

describe("love.data", function()
  it("hashes, and refuses damaged data", function()
    inGame([[
      local D = love.data
      for _, format in ipairs({ "lz4", "zlib", "gzip", "deflate" }) do
        local packed = D.compress("string", format, ("0"):rep(1e6))
        same(#D.decompress("string", format, packed), 1e6)
        same(D.decompress("data", format, D.compress("string", format, "")):getString(), "")
        raises("Could not decompress", D.decompress, "string", format, packed:sub(1, -9))
      end
      raises("Could not decompress", D.decompress, "string", "lz4", "\255\255\255\127x")
      raises("not base64", D.decode, "string", "base64", "ab!d")
      raises("not hex", D.decode, "string", "hex", "abc")
      same(D.encode("string", "hex", D.hash("md5", "abc")), "900150983cd24fb0d6963f7d28e17f72")
      raises("Invalid hash function", D.hash, "crc", "")
    ]])
  end)
end)

describe("love.touch", function()
  it("follows the fingers of a replay", function()
    local program = require "tests.host.support.program"
    local game = program.newGame([[
      function love.touchreleased(id) print("up", id) end
      function love.update()
        for _, id in ipairs(love.touch.getTouches()) do
          print(id, love.touch.getPressure(id), love.touch.getPosition(id))
        end
        assert(not pcall(love.touch.getPosition, 3))
      end]])
    game:write("r", "lariat-replay 1\ntouchpressed 7 1 2\ntouchpressed 2 3 4\nframes 1\n"
      .. "touchreleased 7 1 2\ntouchmoved 2 5 6 2 2 0.5\nframes 1\nend\n")
    local result = game:run("--replay " .. program.quote(game.path .. "/r"))
    game:remove()
    assert.are.equal("7\t1\t1\t2\n2\t1\t3\t4\nup\t7\n2\t0.5\t5\t6\n", result.stdout .. result.stderr)
  end)
end)

describe("a name beyond ASCII", function()
  it("works as a variable, a field and a method, and is named in errors", function()
    inGame([[
      local θ, größe = 2, 3
      локоть = { ω = θ * größe, ["é"] = "ω" }
      function локоть:長い長い長い長い長い長い長い長い() return self.ω / 2 .. self.é end
      same({ _G["локоть"]["ω"], локоть:長い長い長い長い長い長い長い長い(), next(локоть, nil) ~= nil }, { 6, "3ω", true })
      assert(локоть["長い長い長い長い長い長い長い長い"])
      raises("upvalue 'θ'", function() θ() end)
      assert(select(2, load("local ä = 1 ä ä")):find("near 'ä'"))
    ]])
  end)
end)
