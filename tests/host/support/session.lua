-- Keeps a game running while a test edits its files.
--
--   local game = session.start("local SPEED = 1  function speed() return SPEED end")
--   game:edit("SPEED = 1", "SPEED = 2")            -- in main.lua, or the file named third; waits for the reload
--   assert.equal(2, game:eval("speed()"))
--
-- Call session.stopAll after each test.

local program = require "tests.host.support.program"

local session = {}

-- As conf.lua, so that the game under test has no line added. The game's frames run only on `step()`.
local DRIVER = [[
local print, open, remove, load, pcall, type, format = print, io.open, os.remove, load, pcall, type, string.format
local function show(value)
  if type(value) ~= "table" then
    return type(value) == "number" and format("%q", value) or format("%q", value):gsub("\n", "n")
  end
  local text = "{"
  for key, field in pairs(value) do text = text .. "[" .. show(key) .. "]=" .. show(field) .. "," end
  return text .. "}"
end
io.stdout:setvbuf("line")
function love.reloaded(paths) print("@reloaded " .. show(paths)) end
local mailbox = love.filesystem.getSourceBaseDirectory() .. "/command"
local function serve()
  local file = open(mailbox)
  if not file then return end
  local command = file:read("a")
  file:close()
  remove(mailbox)
  if command == "quit" then return 0 end
  print("@result " .. show({ (load("return " .. command, "=test") or assert(load(command, "=test")))() }))
end
]]

local LOOP = [[
local run = love.run
function love.run()
  step = run()
  print("@started")
  return function()
    if serve() then return 0 end
    love.event.pump()
    love.timer.sleep(0.002)
  end
end
]]

local Session = {}
Session.__index = Session

local running = {}

---Reads the program's output, stderr included, up to a line that matches one of the patterns.
function Session:await(...)
  for line in self.pipe:lines() do
    self.output = self.output .. line .. "\n"
    for _, pattern in ipairs({ ... }) do
      if line:find(pattern) then
        return line
      end
    end
  end
  error(("the program ended before %s:\n%s"):format((...), self.output))
end

---Writes by renaming, so that nothing can read half of it.
function Session:replace(path, contents)
  self.game:write("../draft", contents)
  assert(os.rename(self.game.root .. "/draft", self.game.path .. "/" .. path))
end

function Session:send(code)
  self:replace("../command", code)
end

---Runs an expression or statements in the game, between frames.
function Session:eval(code)
  self:send(code)
  local results = load("return " .. self:await("^@result "):sub(9))()
  return table.unpack(results, 1, math.max(#results, 1))
end

---@return string outcome "@reloaded ...", or the line that says why not
function Session:awaitOutcome()
  return self:await("^@reloaded", "not reloaded")
end

function Session:trySave(path, contents)
  self:replace(path, contents)
  return self:awaitOutcome()
end

function Session:save(path, contents)
  local outcome = self:trySave(path, contents)
  assert(outcome:find("^@reloaded"), outcome)
end

function Session:edited(from, to, path)
  local text = self.game:read(path or "main.lua")
  local first, last = text:find(from, 1, true)
  assert(first, "nothing to edit: " .. from)
  return path or "main.lua", text:sub(1, first - 1) .. to .. text:sub(last + 1)
end

function Session:tryEdit(from, to, path)
  return self:trySave(self:edited(from, to, path))
end

function Session:edit(from, to, path)
  self:save(self:edited(from, to, path))
end

---Runs a frame.
---@return number red, number green, number blue
function Session:getPixel(x, y)
  self:eval("love.graphics.captureScreenshot(function(image) shot = image end) step()")
  return self:eval(("shot:getPixel(%d, %d)"):format(x, y))
end

---@return integer status
function Session:awaitExit()
  self.output, running[self] = self.output .. self.pipe:read("a"), nil
  local _, _, status = self.pipe:close()
  self.game:remove()
  return status
end

---@param files string|table a main.lua, or contents by path
---@param windowed boolean? with a window that needs no display, in place of --headless
---@param loop string? takes the place of the driver's love.run, and calls `serve()` to answer the test
---@param arguments string? more of them
function session.launch(files, windowed, loop, arguments)
  files = type(files) == "string" and { ["main.lua"] = files } or files
  files["conf.lua"] = DRIVER .. (loop or LOOP)
  local game = program.newGame(files)
  local command = game:command(program.quote(game.path) .. (windowed and " " or " --headless ") .. (arguments or ""))
  local pipe = assert(io.popen(("cd %s; SDL_VIDEODRIVER=offscreen %s 2>&1"):format(program.quote(game.root), command)))
  local self = setmetatable({ game = game, pipe = pipe, output = "" }, Session)
  running[self] = true
  return self
end

function session.start(...)
  local self = session.launch(...)
  self:await("^@started")
  return self
end

---Raises if a game does not end cleanly, as under a sanitizer that has found something.
function session.stopAll()
  for self in pairs(running) do
    self:send("quit")
    assert(self:awaitExit() == 0, self.output)
  end
end

return session
