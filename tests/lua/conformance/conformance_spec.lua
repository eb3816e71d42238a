-- Every case on a few seeds; run.lua takes any number.
for _, group in ipairs({ "cases", "degenerate", "levels" }) do
  describe("conformance:", function()
    for _, case in ipairs(require("tests.lua.conformance." .. group)) do
      local name, body = case[1], case[2]
      for seed = 1, name:find("slack") and 1 or 2 do
        it(("%s, seed %d"):format(name, seed), function()
          math.randomseed(seed)
          body()
        end)
      end
    end
  end)
end
