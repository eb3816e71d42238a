#!/usr/bin/env lua5.4
-- Usage, from the project's root after `make`:  lua5.4 tests/lua/conformance/run.lua [PATTERN [FIRST [LAST]]]
-- Runs each case whose name matches the Lua pattern, once for each seed from FIRST to LAST (1 to 20).
package.cpath = (os.getenv("LARIAT_BUILD") or "build") .. "/?.so;" .. package.cpath

local pattern, first = arg[1] or "", tonumber(arg[2]) or 1
local last = tonumber(arg[3]) or (arg[2] and first or 20)
local passed, failed = 0, 0

local function run(name, body)
  local faults, example = 0, ""
  for seed = first, last do
    math.randomseed(seed)
    local ok, message = pcall(body)
    if not ok then
      faults = faults + 1
      if faults == 1 then example = ("  seed %d: %s"):format(seed, message) end
    end
  end
  passed, failed = passed + last - first + 1 - faults, failed + faults
  print(("%-18s %d/%d%s"):format(name, last - first + 1 - faults, last - first + 1, example))
end

for _, group in ipairs({ "cases", "degenerate", "levels" }) do
  for _, case in ipairs(require("tests.lua.conformance." .. group)) do
    if case[1]:find(pattern) then run(case[1], case[2]) end
  end
end

print(("%d passed, %d failed"):format(passed, failed))
os.exit(failed == 0 and passed > 0)
