-- Runs tests/host/scenes in stock LÖVE and in Lariat, and compares their pictures and the values that they noted.

local program = require "tests.host.support.program"

local SCENES = "tests/host/scenes"

-- Rounding differs by a level or two anywhere, and by more in the odd pixel that two soft edges share.
local LEVELS, STRAY_PIXELS = 3, 48

local function countDifferences(expected, actual)
  local count = 0
  for i = 1, expected == actual and 0 or #expected, 4 do
    local r, g, b = expected:byte(i, i + 2)
    local r2, g2, b2 = actual:byte(i, i + 2)
    if math.max(math.abs(r - r2), math.abs(g - g2), math.abs(b - b2)) > LEVELS then
      count = count + 1
    end
  end
  return count
end

describe("love.graphics beside LÖVE", function()
  local work = program.newGame({})

  local function render(name, command)
    local folder = work.root .. "/" .. name
    local result = program.shell(("mkdir %s && env SCENES_OUT=%s %s"):format(folder, folder, command))
    assert(result.status == 0, result.stderr)
    return function(filename)
      return assert(program.readFile(folder .. "/" .. filename), name .. " did not write " .. filename)
    end
  end

  local fromLove = render("love", ("XDG_DATA_HOME=%s timeout 120 xvfb-run -a love %s"):format(work.root, SCENES))
  local fromLariat = render("lariat", "MESA_GL_VERSION_OVERRIDE=3.3 " .. work:command(SCENES .. " --headless"))

  teardown(function()
    work:remove()
  end)

  for scene in fromLove("scenes"):gmatch("%S+") do
    it("draws " .. scene, function()
      assert.equal(fromLove(scene .. ".txt"), fromLariat(scene .. ".txt"))
      local expected, actual = fromLove(scene .. ".rgba"), fromLariat(scene .. ".rgba")
      assert.equal(#expected, #actual)
      local differences = countDifferences(expected, actual)
      assert(differences <= STRAY_PIXELS, differences .. " pixels differ")
    end)
  end
end)
