-- Seeded random scenes. LARIAT_SEEDS sets how many, or which: "500" or "17-17".
local seeds = {}

function seeds.between(low, high)
  return low + (high - low) * math.random()
end

function seeds.oneOf(list)
  return list[math.random(#list)]
end

---Calls `play(seed)` with the generator seeded, for `count` seeds and those that are known to be hard.
function seeds.each(count, hardSeeds, play)
  local first, last = (os.getenv("LARIAT_SEEDS") or tostring(count)):match("^(%d+)%-?(%d*)$")
  first, last = last == "" and 1 or tonumber(first), tonumber(last) or tonumber(first)
  local list, faults = os.getenv("LARIAT_SEEDS") and {} or { table.unpack(hardSeeds) }, {}
  for seed = first, last do
    list[#list + 1] = seed
  end
  for _, seed in ipairs(list) do
    math.randomseed(seed)
    local ok, fault = pcall(play, seed)
    faults[#faults + 1] = not ok and ("seed %d: %s"):format(seed, fault) or nil
  end
  assert(#faults == 0, table.concat(faults, "\n"))
end

return seeds
