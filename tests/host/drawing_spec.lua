-- Runs the pixel checks of tests/host/strokes in Lariat, at OpenGL 3.3, and in stock LÖVE.

local program = require "tests.host.support.program"
local session = require "tests.host.support.session"

local GAME = "tests/host/strokes"

local function report(title, commandFor)
  describe(title, function()
    local work = program.newGame({})
    local result = program.shell(commandFor(work))
    work:remove()

    it("runs the checks", function()
      assert.equal(0, result.status, result.stderr)
      assert.matches("\t", result.stdout, 1, false, result.stderr)
    end)

    for name, outcome in result.stdout:gmatch("([^\n]*)\t([^\n]*)") do
      it(name, function()
        assert.equal("ok", outcome)
      end)
    end
  end)
end

report("lariat.draw", function(work)
  return "MESA_GL_VERSION_OVERRIDE=3.3 " .. work:command(GAME .. " --headless")
end)

report("lariat.draw in LÖVE", function(work)
  return ("XDG_DATA_HOME=%s timeout 300 xvfb-run -a love %s"):format(work.root, GAME)
end)

describe("hot reload", function()
  after_each(session.stopAll)

  it("applies an edit to a camera, and keeps the rest of it and a recorder's past", function()
    local game = session.start([[
      local lariat = require "lariat"
      local camera = lariat.newGroundCamera({ zoom = 2 })
      local neck = lariat.effects.newRecorder()
      function play() camera.x = 7 neck:record(1, 5, 6) end
      function get() return { camera.zoom, camera.x, neck:getPosition(1) } end]])
    game:eval("play()")
    game:edit("zoom = 2", "zoom = 3")
    assert.same({ 3, 7, 5, 6 }, game:eval("get()"))
  end)
end)
