-- Wins games/grapple. Each stage ends at rest on a ledge, with room to spare, so small errors stay small.

local game, pilot = ...
local view = require "view"
local player, course = game.player, game.course

local function aimAt(x, y)
  pilot.point(x - view.cameraX, y)
end

local function hook(x, y)
  aimAt(x, y)
  pilot.mouseDown()
  pilot.wait(1)
  assert(game.rope.anchorAttachment, "the hook missed")
end

local function passing(x)
  pilot.waitUntil(function()
    assert(game.falls == 0, "fell")
    return player.x > x
  end)
end

local function jumpOff()
  pilot.hold("space")
  pilot.mouseUp()
end

local function land()
  pilot.waitUntil(function()
    return player:getContact()
  end)
  pilot.release("d")
  pilot.wait(30)
  assert(game.falls == 0, "fell")
  pilot.note(("at rest at %.0f, %.0f"):format(player.x, player.y))
end

aimAt(496, 208)
pilot.wait(20)
pilot.press("d")
passing(290)
pilot.hold("space", 12)
hook(496, 208)
passing(620)
jumpOff()
land()

pilot.note("Round the hanging pillar, and on to the peg")
aimAt(1150, 128)
pilot.press("d")
passing(930)
pilot.hold("space", 12)
hook(1130, 128)
passing(1290)
pilot.mouseUp()
pilot.wait(6)
hook(1456, 240)
passing(1540)
jumpOff()
land()

pilot.note("The ferry")
pilot.press("d")
passing(1790)
land()
pilot.waitUntil(function()
  return course.ferry.x < 1925
end)
pilot.press("d")
passing(1900)
land()
pilot.waitUntil(function()
  return course.ferry.x > 2100
end)
pilot.hold("space", 50)
pilot.waitUntil(function()
  return course.ferry.x > 2360
end)
pilot.press("d")
passing(2600)
land()

pilot.note("The pulley")
hook(course.boulder.x, course.boulder.y)
pilot.hold("w", 20)
pilot.waitUntil(function()
  return course.boulder.y > 330
end)
pilot.mouseUp()
pilot.wait(90)
pilot.press("d")
passing(3200)
land()

pilot.note("Up to the flag")
hook(3344, 112)
pilot.hold("w", 50)
pilot.press("d")
passing(3400)
pilot.mouseUp()
pilot.waitUntil(function()
  return game.wonAt
end)
pilot.release("d")
pilot.wait(60)
