-- Runs a script with no window, in the program and in stock LÖVE.
local program = require "tests.host.support.program"

local both = {}

local CONF = [[
function love.conf(t)
  t.modules.window, t.modules.graphics, t.modules.audio, t.modules.joystick = false, false, false, false
end
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end
]]

local function filesOf(source)
  local files = { ["conf.lua"] = CONF }
  for path, text in pairs(type(source) == "string" and { ["main.lua"] = source } or source) do
    files[path] = text
  end
  files["main.lua"] = files["main.lua"] .. "\nlove.event.quit(0)\n"
  return files
end

---What a main.lua, or contents by path, print. Each raises if the script fails.
function both.lariat(source)
  return program.output(filesOf(source), "")
end

function both.love(source)
  local game = program.newGame(filesOf(source))
  local modules = program.quote((os.getenv("LARIAT_BUILD") or "build") .. "/love/?.so")
  local result = program.shell(("XDG_DATA_HOME=%s LUA_CPATH=%s timeout -k 5 120 love %s")
    :format(program.quote(game.root), modules, program.quote(game.path)))
  game:remove()
  assert(result.status == 0, result.stdout .. result.stderr)
  return result.stdout
end

return both
