-- A game for both LÖVE and Lariat that checks the pixels of lariat.draw. It prints a line for each check: its name,
-- a tab, and "ok" or what went wrong.

package.cpath = (os.getenv("LARIAT_BUILD") or "build") .. "/love/?.so;" .. package.cpath

local checks = {}
for _, group in ipairs({ "field", "styles", "textures", "worlds", "chain_field" }) do
  require(group)(function(name, run)
    checks[#checks + 1] = { name = name, run = run }
  end)
end

-- The checks yield often, so that no frame is long enough to count as stuck.
love.draw = coroutine.wrap(function()
  for _, check in ipairs(checks) do
    local succeeded, failure = pcall(check.run)
    print(check.name .. "\t" .. (succeeded and "ok" or tostring(failure):gsub("\n", " ")))
    while love.graphics.getStackDepth() > 0 do
      love.graphics.pop()
    end
    love.graphics.reset()
    coroutine.yield()
  end
  love.event.quit()
end)

-- LÖVE's own error screen would wait for a key.
function love.errorhandler(problem)
  error(problem, 0)
end
