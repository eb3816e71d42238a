-- Wins games/crane, as a careful driver would.

local game, pilot = ...

local BRAKING = 420 -- px/s², the trolley's

local function crane()
  return game.yard.crane
end

local function hookY()
  return select(2, crane():getThroat())
end

local function holdUntil(key, condition)
  pilot.press(key)
  pilot.waitUntil(condition)
  pilot.release(key)
end

local function travelTo(x)
  local trolley = crane().trolley
  for _ = 1, 2 do
    local way = not trolley:isDestroyed() and (x > trolley:getX() and 1 or -1)
    if way and math.abs(x - trolley:getX()) > 3 then
      holdUntil(way > 0 and "d" or "a", function()
        local speed = way * crane().trolley:getLinearVelocity()
        return way * (x - crane().trolley:getX()) < speed ^ 2 / 2 / BRAKING + speed / 60
      end)
      pilot.waitUntil(function() return crane().trolley:getLinearVelocity() == 0 end)
    end
  end
end

local function letItSettle()
  local body = crane().load and crane().load.body or crane().hook
  pilot.waitUntil(function()
    return math.abs(body:getX() - crane().trolley:getX()) + math.abs((body:getLinearVelocity())) / 2 < 7
  end)
end

local function hoistTo(y)
  local isLowering = y > hookY()
  holdUntil(isLowering and "s" or "w", function() return (hookY() > y) == isLowering end)
end

local function take(thing)
  travelTo(thing.body:getX())
  letItSettle()
  hoistTo(thing.body:getY() - thing.size / 2 - 50)
  pilot.wait(10)
  pilot.hold("space")
  assert(crane().load == thing, "the hook missed")
end

local function move(thing, x, height)
  take(thing)
  hoistTo(height)
  travelTo(x)
  letItSettle()
  pilot.wait(20)
  letItSettle()
  pilot.press("s")
  pilot.wait(15)
  pilot.waitUntil(function() return select(2, thing.body:getLinearVelocity()) < 40 end)
  pilot.release("s")
  pilot.wait(20)
  pilot.hold("space")
  hoistTo(math.min(hookY() - 20, height + 40))
end

---Leaves time to spare, and starts the next job afresh, so that its timing owes nothing to this one's.
local function finish(number)
  pilot.waitUntil(function() return game.number > number or game.isWon end)
  pilot.wait(45)
  pilot.hold(tostring(number + 1))
end

pilot.note("Stack")
pilot.wait(10)
for i = 3, 1, -1 do
  move(game.yard.things[i], game.yard.job.zone.x, 290)
end
finish(1)

pilot.note("Wreck")
take(game.yard.things[#game.yard.things])
hoistTo(345)
for _, x in ipairs({ 800, 380, 800 }) do
  if game.number == 2 then
    travelTo(x)
  end
end
finish(2)

pilot.note("Ship")
for i = 3, 1, -1 do
  move(game.yard.things[i], game.yard.job.barge + ({ -72, 72, 0 })[i], 262)
end
finish(3)
