-- Times a 3 px moveHand from stock Lua, beside a bare call of math.abs.
package.cpath = (os.getenv("LARIAT_BUILD") or "build") .. "/?.so;" .. package.cpath
local lariat = require "lariat"

local PITCH, RADIUS, STEP, CALLS, ROUNDS = 100, 15, 3, 50000, 40

-- The hand goes 36 px down one lane, 300 px along the next and back, so its leg passes many posts.
local xs, ys = {}, {}
for i = 1, CALLS do
  local along = STEP * math.abs(i % 224 - 112) - 36
  xs[i], ys[i] = PITCH / 2 + math.max(along, 0), -PITCH / 2 + math.min(along, 0)
end

---A square of posts, with a rope woven along the middle row up to the middle post.
local function newWeave(posts, wraps)
  local world, side = lariat.newWorld(), math.ceil(math.sqrt(posts))
  local half = side // 2
  for i = 0, posts - 1 do
    world:newCircle((i % side - half) * PITCH, (i // side - half) * PITCH, RADIUS)
  end
  for column = half + 1, wraps do
    world:newCircle(-column * PITCH, 0, RADIUS)
  end
  local function gate(column)
    return -column * PITCH, column % 2 == 0 and 2 * RADIUS or -2 * RADIUS
  end
  local solver = world:newSolver(-(wraps + 0.5) * PITCH, 0)
  for column = wraps, 1, -1 do
    solver:moveHand(gate(column))
  end
  return solver
end

local function timeAbs()
  local abs, start = math.abs, os.clock()
  for _ = 1, CALLS do
    abs(-1.5)
  end
  return (os.clock() - start) / CALLS
end

local function timeHand(solver)
  local start = os.clock()
  for i = 1, CALLS do
    solver:moveHand(xs[i], ys[i])
  end
  return (os.clock() - start) / CALLS
end

local cases = {
  { work = "A 3 px `moveHand` from Lua: 3 wraps, 100 obstacles", posts = 100, wraps = 3, target = 10 },
  { work = "The same among 100,000 obstacles", posts = 100000, wraps = 3, target = 2 },
  { work = "The same with 1,000 wraps", posts = 100, wraps = 1000, target = 1.5 },
}
for _, case in ipairs(cases) do
  case.solver, case.time = newWeave(case.posts, case.wraps), math.huge
  case.solver:moveHand(xs[CALLS], ys[CALLS])
  case.length = case.solver.tautLength
end

local absTime = math.huge
for _ = 1, ROUNDS do
  absTime = math.min(absTime, timeAbs())
  for _, case in ipairs(cases) do
    case.time = math.min(case.time, timeHand(case.solver))
  end
end

print(("| A call of `math.abs` | %.1f ns |  |  |  |"):format(1e9 * absTime))
for i, case in ipairs(cases) do
  local ratio = case.time / (i == 1 and absTime or cases[1].time)
  print(("| %s | %.0f ns | %d wraps held, %g px of drift | %.2fx %s | ≤ %gx%s |"):format(
    case.work, 1e9 * case.time, case.solver.wrapCount, math.abs(case.solver.tautLength - case.length),
    ratio, i == 1 and "`math.abs`" or "the first", case.target, ratio <= case.target and "" or ", **missed**"
  ))
end
