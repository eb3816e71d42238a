-- Wins games/grapple, steering by where things are. Each stage ends at rest on a ledge, so small errors stay small.

local game, pilot = ...
local view = require "view"
local player, course = game.player, game.course

local function waitFor(condition, patience)
  pilot.waitUntil(function()
    assert(game.falls == 0, "fell")
    return condition()
  end, patience)
end

local heading

---Holds the key for that way: -1, 0 or 1.
local function steer(way)
  local key = ({ [-1] = "a", [1] = "d" })[way]
  if key ~= heading then
    if heading then
      pilot.release(heading)
    end
    if key then
      pilot.press(key)
    end
    heading = key
  end
end

local function isStanding()
  return game.groundedAt == game.time and player:getContact()
end

local function runPast(x)
  local way = x > player.x and 1 or -1
  steer(way)
  waitFor(function()
    return way * (player.x - x) > 0
  end)
end

---Comes to rest near x, also out of the air.
local function stopAt(x)
  waitFor(function()
    local short = x - player.x - player.vx * math.abs(player.vx) / (isStanding() and 4800 or 2200)
    steer(short > 16 and 1 or short < -16 and -1 or 0)
    return not heading and isStanding() and math.abs(player.vx) < 5
  end)
  pilot.wait(6)
end

local function jump()
  pilot.hold("space", 3)
end

local function hook(target)
  pilot.point(target.x - view.cameraX, target.y)
  pilot.mouseDown()
  pilot.wait(1)
  assert(game.rope.anchorAttachment, "the hook missed")
end

local function jumpOff()
  jump()
  pilot.mouseUp()
end

local pegs = course:all("peg")

pilot.note("The first peg")
pilot.point(pegs[1].x, pegs[1].y)
pilot.wait(20)
runPast(290)
pilot.hold("space", 12)
hook(pegs[1])
runPast(580)
jumpOff()
stopAt(830)

pilot.note("Round the hanging pillar, and on to the peg")
pilot.point(1150 - view.cameraX, 128)
runPast(950)
hook({ x = 1100, y = 128 })
runPast(1300)
pilot.mouseUp()
pilot.wait(6)
hook(pegs[2])
runPast(1540)
jumpOff()
stopAt(1740)

pilot.note("The bridge, with a jump for the gem")
stopAt(2080)
assert(player:getContact() == course.bridges[1], "not on the bridge")
jump()
pilot.wait(20)
stopAt(2400)

pilot.note("The vines: pump each until a swing rises far enough ahead")
runPast(2510)
jump()
for _, vine in ipairs(course.vines) do
  waitFor(function()
    return game.grip and game.grip.line == vine
  end)
  local foot = vine:getBead(1)
  waitFor(function()
    steer(player.vx < 0 and -1 or 1)
    return player.x > foot + 50 and player.vx > 200
  end)
  jump()
end
stopAt(3370)

pilot.note("Down through any planks that it has landed on, and up through them")
pilot.press("s")
waitFor(function()
  return player.y > 430
end)
pilot.release("s")
stopAt(3400)
local function climbTo(x, y)
  jump()
  stopAt(x)
  assert(player.y < y, "missed a plank")
end
climbTo(3440, 368)
climbTo(3490, 288)
climbTo(3530, 208)

pilot.note("The zip line")
hook(course.zipLines[1].trolley)
steer(1)
runPast(3640)
steer(0)
waitFor(function()
  return player.x > 4320
end)
pilot.mouseUp()
stopAt(4690)

pilot.note("The ferry")
local ferry = course:all("ferry")[1]
local dock = ferry.data.x + ferry.data.width / 2
waitFor(function()
  return ferry.x > dock + 30
end)
waitFor(function()
  return ferry.x < dock + 5
end)
runPast(dock - 20)
steer(0)
waitFor(function()
  return player.x > 5015
end)
jump()
waitFor(function()
  return ferry.x > dock + ferry.data.properties.distance - 8
end)
stopAt(5490)

pilot.note("The pulley")
local boulder = course.pulley.boulder
hook(boulder)
pilot.press("w")
waitFor(function()
  return boulder.x < 5625
end)
pilot.release("w")
pilot.mouseUp()
waitFor(function()
  return course.pulley.gate.y < 340
end)
stopAt(6090)

pilot.note("Up to the flag")
hook(pegs[3])
pilot.press("w")
waitFor(function()
  return game.rope.maxLength < 150
end)
pilot.release("w")
waitFor(function()
  steer(player.vx < 0 and -1 or 1)
  return player.x > pegs[3].x + 55 and player.vx > 100
end)
jumpOff()
stopAt(course:all("goal")[1].x)
assert(game.wonAt, "no win")
pilot.wait(60)
