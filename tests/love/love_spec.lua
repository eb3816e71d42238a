-- Stock LÖVE loads the module and plays every game, unchanged.
local program = require "tests.host.support.program"
local quote = program.quote

local MODULE = (os.getenv("LARIAT_BUILD") or "build") .. "/love/lariat.so"

-- Goes in front of the game's conf.lua. It fails on any error, and presses keys so that more of the game runs.
local DRIVER = [[
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

local function countColors(image)
  local seen, count = {}, 0
  for y = 0, image:getHeight() - 1, 3 do
    for x = 0, image:getWidth() - 1, 3 do
      local r, g, b = image:getPixel(x, y)
      local color = (r * 256 + g) * 256 + b
      seen[color], count = true, count + (seen[color] and 0 or 1)
    end
  end
  print(count > 1 and "drew" or "blank")
  love.event.quit()
end

require "love.event"
local frame, pump = 0, love.event.pump
function love.event.pump()
  pump()
  frame = frame + 1
  if frame == 5 then
    love.event.push("mousepressed", 300, 200, 1, false, 1)
    love.event.push("keypressed", "space", "space", false)
  elseif frame == 15 then
    love.event.push("mousereleased", 300, 200, 1, false, 1)
    love.event.push("keyreleased", "space", "space")
  elseif frame == 20 then
    love.graphics.captureScreenshot(countColors)
  end
end
]]

---Runs a command beside the game's folder, with a display, and with nothing in the module path.
local function play(game, command)
  game:write("conf.lua", "do " .. DRIVER .. " end\n" .. (game:read("conf.lua") or ""))
  local result = program.shell(("cd %s && export XDG_DATA_HOME=$PWD ALSOFT_DRIVERS=null && unset LUA_CPATH && %s")
    :format(quote(game.root), "xvfb-run -a timeout -k 5 120 sh -c " .. quote(command)))
  game:remove()
  assert(result.status == 0, result.stderr)
  return result.stdout
end

local function copyModule(game, folder)
  assert.are.equal(0, program.shell(("mkdir -p %s && cp %s %s"):format(
    quote(game.root .. folder), quote(MODULE), quote(game.root .. folder))).status)
end

describe("in LÖVE", function()
  local MAIN = [[
    local lariat = require "lariat"
    local rope = lariat.newWorld():newRope(100, 100)
    rope:moveHand(400, 500)
    print(jit ~= nil, rope.tautLength)
    function love.draw()
      lariat.draw(rope, { width = 8 })
    end
  ]]

  it("the module loads from the current folder, and draws", function()
    local game = program.newGame(MAIN)
    copyModule(game, "")
    assert.are.equal("true\t500\ndrew\n", play(game, "love game"))
  end)

  it("a .love archive finds the module beside it, as the docs ship it", function()
    local loader = program.readFile("docs/install.md"):match("```lua\n(%-%- conf%.lua.-)```")
    local game = program.newGame({ ["main.lua"] = MAIN, ["conf.lua"] = loader })
    copyModule(game, "/shipped")
    local command = "(cd game && zip -q ../shipped/game.love *) && love shipped/game.love"
    assert.are.equal("true\t500\ndrew\n", play(game, command))
  end)

  for name in program.shell("ls games/*/main.lua").stdout:gmatch("games/(.-)/") do
    it("games/" .. name .. " plays", function()
      local game = program.newGame({})
      program.shell(("cp -R games/%s/. %s"):format(name, quote(game.path)))
      copyModule(game, "")
      assert.matches("drew\n$", play(game, "love game"))
    end)
  end
end)
