-- A session under --workbench, in which the test is the user: the loop waits at each turn for its input.
--
--   local game = workbench.start("n = 0 function love.update() n = n + 1 end")
--   game:wait(10)                                   -- ten turns with no input
--   game:press("f8")
--   assert.equal(11, game:eval("n"))

local session = require "tests.host.support.session"

local workbench = {}

local DEVICES = [[
function love.conf(t) t.window.width, t.window.height = 600, 400 end
local timeline, system, turnsDue = require "host.replay.timeline", require "host.system.native", 0
require("host.input.live").collect = function()
  turnsDue = turnsDue - 1
  while turnsDue < 0 and not (timeline.target and not watchesWinding) do
    if serve() then os.exit(0) end
    if input then
      local events = input
      input, turnsDue = nil, events.turns - 1
      system.sleep(events.seconds or 0)
      return events
    end
    system.sleep(0.001)
    require("host.reload.native").renew()
  end
  return {}
end
function pixel(x, y) return { require("host.graphics").capture().object:getPixel(x, y) } end
]]

local User = {}

---@param events string a list of them, in Lua
function User:input(events, turns)
  self:eval(("input = { turns = %d, %s }"):format(turns or 1, events))
end

function User:wait(turns)
  self:input("", turns)
end

---Lets a save or a slider be noticed.
function User:settle()
  self:input("seconds = 0.11", 2)
  self:input("seconds = 0.03", 2) -- a save that is very new takes a second look
  self:eval("nil")
end

function User:hold(key)
  self:input(("{ 'keypressed', %q, %q, false }"):format(key, key))
end

function User:release(key)
  self:input(("{ 'keyreleased', %q, %q }"):format(key, key))
end

function User:press(key)
  self:input(("{ 'keypressed', %q, %q, false }, { 'keyreleased', %q, %q }"):format(key, key, key, key))
end

function User:type(text)
  self:input(("{ 'textinput', %q }"):format(text))
end

function User:enter(line)
  self:type(line)
  self:press("return")
end

function User:click(x, y)
  local BUTTON = "{ 'mousepressed', %d, %d, 1, false, 1 }, { 'mousereleased', %d, %d, 1, false, 1 }"
  self:input(BUTTON:format(x, y, x, y))
end

function User:change(from, to, path)
  self:replace(self:edited(from, to, path))
  self:settle()
end

---@return string text all that the tools draw in the next turn
function User:read()
  self:eval([[
    local api = require "host.workbench.graphics"
    local print = api.print
    seen = {}
    function api.print(text, ...) seen[#seen + 1] = text print(text, ...) end
    function stopReading() api.print = print return table.concat(seen, "|") end]])
  self:wait(1)
  return self:eval("stopReading()")
end

function workbench.start(files, windowed, arguments)
  local game = session.launch(files, windowed, DEVICES, "--workbench " .. (arguments or ""))
  for name, method in pairs(User) do
    game[name] = method
  end
  return game
end

return workbench
