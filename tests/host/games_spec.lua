-- The bundled games, played by replays. docs/games.md says how to remake those in tests/host/replays.

local games = require "tests.host.support.games"
local program = require "tests.host.support.program"

local function play(name, report, lines)
  local game = games.copy(name, { report = report })
  return games.play(game, lines and "lariat-replay 1\n" .. lines:gsub("; ", "\n") .. "\nend\n"
    or program.readFile("tests/host/replays/" .. name .. ".replay"))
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
    assert.equal("4\ttrue", play("tether", "game.number, game.isWon"))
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

  it("undoes the walk, the wraps and the fireflies", function()
    local report = ("$.handX, $.handY, $.wrapCount > 0, game.garden().fireflies[1].isCaught"):gsub("%$", ROPE)
    local walk = "keypressed 3; mousepressed 130 160; frames 90; mousemoved 450 200; frames 90; "
      .. "mousemoved 400 400; frames 60; mousereleased 400 400; frames 1"
    assert.matches("true\ttrue$", play("tether", report, walk))
    assert.equal("160\t480\tfalse\tfalse", play("tether", report, walk .. "; keypressed z; frames 120"))
  end)
end)

describe("games/lab", function()
  it("runs every tool of every scene, and its labels show what they did", function()
    local game = games.copy("lab", {
      code = [[
        function beforeFrame(frame)
          love.graphics.printf = function(text) print(frame .. " " .. text) end
          return frame % 60 == 0
        end
      ]],
    })
    local labels = games.play(game, program.readFile("tests/host/replays/lab.replay"))
    assert.matches("\n240 tension, [^\n]* breaks: 1\n", labels)
    assert.matches("\n300 tension, [^\n]* breaks: 0\n", labels)
    assert.matches("\n420 tension, [^\n]* breaks: [1-9]\n", labels)
    assert.matches("\n540 taut [%d.]+ +slack [1-9]%d%d", labels)
    local plainLaps, lariatLaps = labels:match("\n1560 laps (%S+).-\n1560 laps (%S+)")
    assert.equal("2.41", lariatLaps)
    assert.is_true(tonumber(plainLaps) < 2)
  end)
end)
