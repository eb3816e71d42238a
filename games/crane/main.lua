-- Crane: three jobs on a quay, with ropes on the bodies of love.physics.

local Yard = require "yard"
local hud = require "hud"
local jobs = require "jobs"
local sound = require "sound"
local view = require "view"

local NEXT_JOB_DELAY = 2.5 -- seconds
local DEAD_ZONE = 0.2 -- of a stick

---@class crane.Game
---@field yard crane.Yard
local game = { number = 1, time = 0, times = {}, isWon = false, isDebug = false }

---@param number integer
local function start(number)
  if game.yard then
    game.yard:destroy()
  end
  game.number, game.yard, game.isWon = number, Yard.new(jobs[number]), false
  view.clear()
end

function love.load()
  start(1)
end

---@param less string[] the scancodes for one way
---@param more string[] and for the other
---@param stick string
---@return number push from -1 to 1
local function readAxis(less, more, stick)
  local isDown = love.keyboard.isScancodeDown
  local push = (isDown(more[1], more[2]) and 1 or 0) - (isDown(less[1], less[2]) and 1 or 0)
  for _, pad in ipairs(love.joystick.getJoysticks()) do
    local tilt = pad:getGamepadAxis(stick)
    push = push + (math.abs(tilt) > DEAD_ZONE and tilt or 0)
  end
  return math.max(-1, math.min(push, 1))
end

---@param dt number
function love.update(dt)
  local yard = game.yard
  game.time = game.time + dt
  yard.crane.drive = readAxis({ "a", "left" }, { "d", "right" }, "leftx")
  yard.crane.hoist = readAxis({ "w", "up" }, { "s", "down" }, "lefty")
  yard:update(dt)
  view.update(yard, dt)
  sound.update(yard)
  yard.events = {}
  if yard.doneAt and not game.isWon and yard.time > yard.doneAt + NEXT_JOB_DELAY then
    game.times[game.number] = yard.doneAt
    if jobs[game.number + 1] then
      start(game.number + 1)
    else
      game.isWon = true
    end
  end
end

---@param key string
function love.keypressed(key)
  if key == "space" then
    game.yard:toggleHook()
  elseif key == "r" then
    start(game.isWon and 1 or game.number)
  elseif jobs[tonumber(key)] then
    start(math.floor(tonumber(key) or 1))
  elseif key == "tab" then
    game.isDebug = not game.isDebug
  elseif key == "escape" then
    love.event.quit()
  end
end

---@param _ table
---@param button string
function love.gamepadpressed(_, button)
  love.keypressed(({ a = "space", back = "tab", start = "r" })[button] or "")
end

function love.draw()
  view.draw(game)
  hud.draw(game, #jobs)
end

---@param paths string[]
function love.reloaded(paths)
  for _, path in ipairs(paths) do
    if path == "jobs.lua" then
      start(game.number)
    end
  end
end
