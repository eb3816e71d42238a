-- The bundled games, played by replays. docs/games.md says how to remake those in tests/host/replays.

local games = require "tests.host.support.games"
local program = require "tests.host.support.program"
local session = require "tests.host.support.session"

local function play(name, report, lines)
  local game = games.copy(name, { report = report })
  return games.play(game, lines and "lariat-replay 1\n" .. lines:gsub("; ", "\n") .. "\nend\n"
    or program.readFile("tests/host/replays/" .. name .. ".replay"))
end

-- Notes the loudest sample of each sound that a game makes, and counts what it plays.
local EAR = [[
peak, plays = 0, 0
local run = love.run
function love.run()
  local newSource = love.audio.newSource
  local function listenTo(source)
    return setmetatable({}, { __index = function(_, name)
      plays = plays + (name == "play" and 1 or 0)
      return function(_, ...)
        return name == "clone" and listenTo(source:clone()) or source[name](source, ...)
      end
    end })
  end
  function love.audio.newSource(data)
    for i = 0, data:getSampleCount() - 1 do peak = math.max(peak, math.abs(data:getSample(i))) end
    return listenTo(newSource(data))
  end
  return run()
end
]]
local IS_HEARD = "plays > 10 and peak > 0.2 and peak < 0.99" -- and not clipped

local function win(name, report, code)
  local game = games.copy(name, { report = IS_HEARD .. ", " .. report, code = EAR .. (code or "") })
  local result = games.play(game, program.readFile("tests/host/replays/" .. name .. ".replay"))
  return assert(result:match("^true\t(.*)"), "the game is silent, or too loud")
end

describe("games/hello", function()
  it("follows the mouse round a post", function()
    local game = games.copy("hello", {
      report = "seen",
      code = "function beforeFrame() love.graphics.print = function(text) seen = text end return true end",
    })
    local shown = games.play(game, "lariat-replay 1\nmouseat 330 100\nframes 1\nmousemoved 540 320\nframes 1\nend\n")
    -- Two tangents to a disc of radius 53, and the arc between them.
    local distance = math.sqrt(210 ^ 2 + 80 ^ 2)
    local arc = 53 * 2 * (math.atan(80, 210) + math.asin(53 / distance))
    assert.matches((": %.0f px$"):format(2 * math.sqrt(distance ^ 2 - 53 ^ 2) + arc), shown)
  end)
end)

describe("games/tether", function()
  local ROPE = "game.garden().rope"

  it("is won by its replay", function()
    assert.equal("4\ttrue", win("tether", "game.number, game.isWon"))
  end)

  it("keeps the exit shut while a lantern is dark", function()
    local report = ROPE .. ".handX > 950, game.number, game.solvedFor == nil"
    assert.equal("true\t1\ttrue", play("tether", report, "keypressed d; frames 210"))
  end)

  it("stops the player at the rope's limit, in every view", function()
    local report = ("%s.isTaut, math.floor(%s.tautLength + 0.5)"):format(ROPE, ROPE)
    local keys = "keypressed 2; keypressed v; keypressed tab; keypressed right; frames 170; keypressed up; frames 90"
    assert.equal("true\t880", play("tether", report, keys))
  end)

  describe("on quitting", function()
    local WALK = "keypressed 3\nmousepressed 130 160\nframes 90\nmousemoved 450 200\nframes 90\n"
      .. "mousemoved 400 400\nframes 60\nmousereleased 400 400\nframes 1\n"
    local game
    before_each(function()
      local report = "game.number, $.fireflies[1] and $.fireflies[1].isCaught, $.rope.wrapCount, $.world:checksum()"
      game = games.copy("tether", { report = report:gsub("%$", "game.garden()") })
    end)
    after_each(function()
      game:remove()
    end)
    local function run(lines, arguments)
      game:write("../input.replay", "lariat-replay 1\n" .. lines .. "end\n")
      local result = game:run(("--replay %s/input.replay %s"):format(program.quote(game.root), arguments or ""))
      return result.stdout .. result.stderr
    end

    it("saves, and the next run goes on as if there had been no break", function()
      local unbroken = run(WALK .. "keypressed a\nframes 30\n", "fresh")
      assert.matches("^3\ttrue\t[1-9]", unbroken)
      run(WALK)
      assert.equal(unbroken, run("keypressed a\nframes 30\n"))
    end)

    it("writes a file that, if it is damaged, is reported and passed over", function()
      run(WALK)
      os.execute(("find %s -name garden.save -exec truncate -s -1 {} +"):format(program.quote(game.root)))
      assert.matches("could not be loaded: [^\n]*truncated.*\n1\tnil\t0", run("frames 1\n"))
    end)
  end)

  it("undoes the walk, the wraps and the fireflies", function()
    local report = ("$.handX, $.handY, $.wrapCount > 0, game.garden().fireflies[1].isCaught"):gsub("%$", ROPE)
    local walk = "keypressed 3; mousepressed 130 160; frames 90; mousemoved 450 200; frames 90; "
      .. "mousemoved 400 400; frames 60; mousereleased 400 400; frames 1"
    assert.matches("true\ttrue$", play("tether", report, walk))
    assert.equal("160\t480\tfalse\tfalse", play("tether", report, walk .. "; keypressed z; frames 120"))
  end)
end)

describe("games/grapple", function()
  -- If this fails after a change to the physics, make the replay again; see docs/games.md.
  it("is won by its replay, with gems and without a fall", function()
    assert.equal("true\ttrue\t0", win("grapple", "game.wonAt ~= nil, game.gems > 4, game.falls"))
  end)

  it("has the tiles and the objects of its Tiled source", function()
    local source, map = program.readFile("games/grapple/level.tmx"), dofile("games/grapple/level.lua")
    assert.equal((source:match('"csv">(.-)<'):gsub("%s", "")), table.concat(map.layers[1].data, ","))
    local count = 0
    for _, layer in ipairs(map.layers) do
      for _, object in ipairs(layer.objects or {}) do
        count = count + 1
        local tag = ('id="%d" name="%s" x="%g" y="%g"'):format(object.id, object.name, object.x, object.y)
        assert.matches(tag, source, 1, true)
      end
    end
    assert.equal(select(2, source:gsub("<object ", "")), count)
  end)

  it("sends a fallen player back, and keeps the gate shut to one who only runs", function()
    local fall = "keypressed d; frames 50; keyreleased d; frames 60"
    assert.equal("1\t176", play("grapple", "game.falls, game.player.x", fall))
    local game = games.copy("grapple", {
      report = "math.floor(game.course.pulley.gate.x - game.player.x + 0.5)",
      code = "function beforeFrame(frame) if frame == 1 then game.player:reset(5780, 430) end end",
    })
    assert.equal("25", games.play(game, "lariat-replay 1\nkeypressed d\nframes 90\nend\n"))
  end)

  it("runs, fires and reels with a gamepad", function()
    local input = "joystickadded 1; gamepadaxis 1 leftx 1; frames 25; gamepadpressed 1 a; frames 10; "
      .. "gamepadaxis 1 triggerright 1; gamepadaxis 1 lefty -1; frames 40"
    local report = "game.rope.anchorAttachment.x, game.rope.maxLength < 150, game.falls"
    assert.equal("496\ttrue\t0", play("grapple", report, input))
  end)

  it("is tuned in mid-swing", function()
    local files = {}
    for path in program.shell("ls games/grapple").stdout:gmatch("%S+") do
      files[path] = program.readFile("games/grapple/" .. path)
    end
    files["main.lua"] = files["main.lua"] .. "\n_G.game = game"
    local live = session.start(files)
    finally(session.stopAll)
    live:eval([[
      love.draw, love.graphics.present = nil, function() end
      love.mouse.setPosition(496, 208)
      love.event.push("mousemoved", 496, 208, 0, 0)
      love.event.push("mousepressed", 496, 208, 1)
      love.event.push("keypressed", "w", "w")
      for _ = 1, 45 do step() end
    ]])
    local STATE = "game.player.x, game.player.vx, game.rope.maxLength, game.rope.anchorAttachment ~= nil"
    local before, solids = { live:eval(STATE) }, live:eval("#game.player.world:getObstacles()")
    assert.is_true(before[2] > 100 and before[4])

    live:edit("GRAVITY = 1500", "GRAVITY = 700")
    live:edit("STIFFNESS = math.huge", "STIFFNESS = 25")
    local row = "\n        1" .. (", 0"):rep(37) .. ", 1, 1" -- the sixth, which has the pillar
    live:edit(row, "\n        1" .. (", 0"):rep(18) .. ", 1" .. (", 0"):rep(18) .. ", 1, 1", "level.lua")
    assert.same(before, { live:eval(STATE) })
    assert.same({ 700, 25 }, { live:eval("game.player.world.gravityY, game.rope.stiffness") })
    assert.equal(solids, live:eval("#game.player.world:getObstacles()"))
    assert.is_true((live:eval("game.course.stone:getTile(20, 6)")))
  end)
end)

describe("games/belay", function()
  it("is won by its replay, without a fall", function()
    assert.equal("true\t0", win("belay", "game.wonAt ~= nil, game.falls"))
  end)

  it("is played by one, who swaps, as far as the top of the first ledge", function()
    local keys = "keypressed d; frames 200; keyreleased d; keypressed s; frames 5; keyreleased s; keypressed tab; "
      .. "keypressed d; frames 12; keypressed space; frames 50; keyreleased d; frames 10; keypressed s; frames 5; "
      .. "keyreleased s; keypressed tab; keypressed d; frames 5; keypressed w; frames 80; keyreleased d; frames 20"
    local report = "game.climbers[1].body.y < -200, game.climbers[2].body.y < -200, game.climbers[2].isAnchored"
    assert.equal("true\ttrue\ttrue", play("belay", report, keys))
  end)

  it("gives each gamepad a climber, and an anchor holds the other", function()
    local input = "joystickadded 1; joystickadded 2; frames 5; gamepadaxis 2 lefty 1; frames 5; gamepadaxis 2 lefty 0; "
      .. "gamepadpressed 1 a; gamepadaxis 1 leftx 1; frames 90"
    local report = "game.climbers[2].body.x, math.floor(game.climbers[1].body.x + 0.5)"
    assert.equal("205\t455", play("belay", report, input))
  end)

  it("takes both back to the last cairn when they fall", function()
    local game = games.copy("belay", {
      report = "game.falls, game.climbers[1].body.x",
      code = "function beforeFrame(frame) if frame == 1 then game.rope:reset(1200, -220, 1320, -220) end end",
    })
    local keys = "keypressed d\nkeypressed right\nframes 50\nkeyreleased d\nkeyreleased right\nframes 110\n"
    assert.equal("1\t1180", games.play(game, "lariat-replay 1\nframes 10\n" .. keys .. "end\n"))
  end)
end)

describe("games/crane", function()
  it("is won by its replay", function()
    local seldomDrawn = "function beforeFrame(frame) return frame % 300 == 1 end"
    assert.equal("true\t3", win("crane", "game.isWon, #game.times", seldomDrawn))
  end)

  it("turns its wheels by the rope as the trolley travels, and keeps the block's height", function()
    local wheel = "game.yard.crane.wheels[%d]"
    local report = ("math.abs(%s:getAngle() * 14.5 + %s:getX() - 298) < 5, math.abs(%s:getY() - 250) < 1")
      :format(wheel:format(1), wheel:format(1), wheel:format(3))
    assert.equal("true\ttrue", play("crane", report, "keypressed d; frames 60; keyreleased d; frames 240"))
  end)
end)

describe("games/snip", function()
  it("is won by its replay, with every star", function()
    assert.equal("true" .. ("\ttrue"):rep(5), win("snip", "game.isWon, table.unpack(game.stars)"))
  end)

  it("cuts with a swipe of one frame, and starts again when the plum is lost", function()
    local swipe = "keypressed 2; frames 5; mousepressed 0 150; mousemoved 1000 160; mousereleased 1000 160; frames "
    assert.equal("2\t4", play("snip", "game.number, #game.puzzle.world:getChains()", swipe .. 5))
    assert.equal("2\t2", play("snip", "game.number, #game.puzzle.world:getRopes()", swipe .. 120))
  end)
end)

describe("games/lab", function()
  it("combs, pulls and cuts a field of 100,000 links, on the GPU and then on the CPU", function()
    local game = games.copy("lab", {
      report = "field:isBroken(1, 20), field:isBroken(2500, 20), field.breakTension",
      code = [[
        function beforeFrame(frame)
          local lariat = require "lariat"
          newField = newField or lariat.newChainField
          lariat.newChainField = function(options) field = newField(options) return field end
          love.graphics.printf = function(text) return text:find("links") and print(text) end
          return frame == 2 or frame == 4
        end
      ]],
    })
    local keys = "frames 1; keypressed 5; mousemoved 500 400; frames 1; keypressed g; keypressed w; keypressed b; "
      .. "mousepressed 500 300; frames 1; mousereleased 500 300; mousepressed 20 $ 2; mousemoved 100 $; frames 1"
    local cutY = 100 + (330 + 50 * math.sin(62 / 70) + 70 * 0.618) * 19.5 / 40
    local replay = "lariat-replay 1\n" .. keys:gsub("%$", math.floor(cutY)):gsub("; ", "\n") .. "\nend\n"
    assert.equal(
      "100000 links, in compute shaders\n100000 links, on the CPU, brittle\ntrue\tfalse\t2500",
      games.play(game, replay)
    )
  end)

  it("has a rope that wraps terrain built in its way, and falls when its rock is blown up", function()
    local game = games.copy("lab", {
      code = [[
        function beforeFrame(frame)
          love.graphics.printf = function(text) return (text:find("wraps") or text:find("hold")) and print(text) end
          return frame % 50 == 0
        end
      ]],
    })
    local keys = "frames 1; keypressed 6; mousepressed 480 220 2; frames 1; mousereleased 480 220 2; frames 60; "
      .. "mousepressed 480 120; mousereleased 480 120; frames 50; mousemoved 900 0; keypressed space; frames 50"
    local labels = games.play(game, "lariat-replay 1\n" .. keys:gsub("; ", "\n") .. "\nend\n")
    assert.matches("wraps [1-9].*\nno hold.*\nwraps", labels)
  end)

  it("runs every tool of the other scenes, and its labels show what they did", function()
    local game = games.copy("lab", {
      report = '"heard", plays > 3 and peak > 0.2 and peak < 0.99',
      code = EAR .. [[
        function beforeFrame(frame)
          love.graphics.printf = function(text) print(frame .. " " .. text) end
          return frame % 60 == 0
        end
      ]],
    })
    local labels = games.play(game, program.readFile("tests/host/replays/lab.replay"))
    assert.matches("\nheard\ttrue", labels)
    assert.matches("\n240 tension, [^\n]* breaks: 1\n", labels)
    assert.matches("\n300 tension, [^\n]* breaks: 0\n", labels)
    assert.matches("\n420 tension, [^\n]* breaks: [1-9]\n", labels)
    assert.matches("\n540 taut [%d.]+ +slack [1-9]%d%d", labels)
    local plainLaps, lariatLaps = labels:match("\n1560 laps (%S+).-\n1560 laps (%S+)")
    assert.equal("2.41", lariatLaps)
    assert.is_true(tonumber(plainLaps) < 2)
  end)
end)
