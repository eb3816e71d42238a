-- Wins games/belay, for two players. Each stage steers by the state and ends at rest, so small errors stay small.

local game, pilot = ...
local level, rope = game.level, game.rope
local red, green = game.climbers[1], game.climbers[2]
local KEYS = {
  [red] = { left = "a", right = "d", up = "w", down = "s", jump = "space" },
  [green] = { left = "left", right = "right", up = "up", down = "down", jump = "return" },
}
local isHeld = {}

local function set(climber, action, isDown)
  local key = KEYS[climber][action]
  if isDown ~= (isHeld[key] or false) then
    isHeld[key] = isDown;
    (isDown and pilot.press or pilot.release)(key)
  end
end

local function run(climber, way)
  set(climber, "left", way < 0)
  set(climber, "right", way > 0)
end

---Runs toward x, and lets go in time to stop there. True once it has.
local function steer(climber, x)
  local away = x - climber.body.x - 0.06 * climber.body.vx
  run(climber, math.abs(away) > 6 and away or 0)
  return math.abs(away) <= 6 and math.abs(climber.body.vx) < 5 and climber.ground
end

local function till(condition)
  pilot.waitUntil(function()
    assert(game.falls == 0, "fell")
    return condition()
  end, 900)
end

local function tap(climber, action)
  pilot.hold(KEYS[climber][action], 2)
end

local function walk(redX, greenX)
  till(function()
    local isThere = not redX or steer(red, redX)
    return (not greenX or steer(green, greenX)) and isThere
  end)
end

local function catch(climber, piton)
  till(function()
    steer(climber, piton.x)
    return climber.piton == piton
  end)
  run(climber, 0)
  pilot.wait(15)
end

local function swingTo(climber, piton)
  till(function()
    run(climber, climber.body.vx < -5 and -1 or 1)
    return climber.piton == piton
  end)
  run(climber, 0)
  pilot.wait(15)
end

---Takes in the rope until the two are together.
local function haul(climber)
  set(climber, "up", true)
  till(function()
    return rope.tautLength < 34
  end)
  set(climber, "up", false)
  pilot.wait(20)
end

local function legUpOnto(x, y)
  tap(green, "down")
  tap(red, "jump")
  till(function()
    return red.body.y < y
  end)
  walk(x)
  tap(red, "down")
  run(green, 1)
  pilot.wait(5)
  set(red, "up", true)
  till(function()
    return green.ground and green.body.y < y
  end)
  set(red, "up", false)
end

pilot.wait(20)
pilot.note("A leg-up, and a haul over the ledge")
walk(878, 850)
legUpOnto(975, -205)

pilot.note("The chasm")
walk(1230, 1210)
run(red, 1)
till(function()
  return red.body.x > 1312
end)
tap(red, "jump")
catch(red, level.pitons[1])
swingTo(green, level.pitons[2])
tap(red, "jump")
swingTo(red, level.pitons[3])
tap(green, "jump")
pilot.wait(30)
haul(green)
tap(green, "jump")
walk(nil, 2070)
tap(green, "down")
run(red, 1)
tap(red, "jump")
walk(2110)

pilot.note("The bridge")
walk(2950, 2880)

pilot.note("The wall")
walk(2975, 2950)
tap(green, "down")
tap(red, "jump")
catch(red, level.pitons[4])
tap(green, "right")
haul(green)
tap(green, "jump")
catch(green, level.pitons[5])
haul(red)
tap(red, "jump")
till(function()
  return red.body.y < -770
end)
walk(3070)
tap(red, "down")
set(green, "up", true)
till(function()
  run(green, green.body.y < -740 and 1 or 0)
  return green.ground
end)
set(green, "up", false)

pilot.note("The yeti")
local piton, yeti = level.pitons[6], game.yeti
walk(piton.x, piton.x - 20)
tap(green, "down")
till(function()
  return yeti.facing > 0 and yeti.body.x > piton.x + 120
end)
tap(red, "jump")
catch(red, piton)
set(green, "up", true)
till(function()
  return yeti.trippedAt
end)
set(green, "up", false)
pilot.wait(70)
tap(red, "jump")
tap(green, "jump")
pilot.wait(60)

pilot.note("The summit")
walk(4140, 4112)
legUpOnto(4235, -1045)
walk(level.summit.x + 18, level.summit.x - 28)
assert(game.wonAt, "not won")
pilot.wait(60)
