-- Wins games/snip. Each cut is timed for the middle of the moments that would do.

local game, pilot = ...

---Swipes across a tie's rope, near its nail.
local function cut(number)
  local tie = game.puzzle.level.ties[number]
  for _, line in ipairs(game.puzzle.lines) do
    if line.data == tie and getmetatable(line) == "lariat.Rope" then
      local x, y, dirX, dirY = line:getPointAt(line.deployed * 0.35)
      for step = -3, 3 do
        pilot.point(x - 26 * dirY * (step + 0.5), y + 26 * dirX * (step + 0.5))
        if step == -3 then
          pilot.mouseDown()
        end
        pilot.wait(1)
      end
      pilot.mouseUp()
      assert(line.isDestroyed, "the swipe missed")
      return
    end
  end
end

-- For each level: a tie to cut, the frames to wait, the next tie, and so on.
local SOLUTIONS = {
  { 2, 30, 1 },
  { 1, 62, 2 },
  { 1, 60, 2 },
  { 1, 46, 2 },
  { 3, 10, 1, 16, 2 },
}

for number, solution in ipairs(SOLUTIONS) do
  pilot.note("Level " .. number)
  pilot.wait(10)
  pilot.hold(tostring(number)) -- starts it again, so that the timing owes nothing to the level before
  pilot.wait(39)
  for i = 1, #solution, 2 do
    cut(solution[i])
    pilot.wait(solution[i + 1] or 0)
  end
  pilot.waitUntil(function()
    return game.number > number or game.isWon
  end)
end
pilot.wait(60)
