-- The judge of an edit to a world that has not been played: it must leave what a fresh start would build.
--
-- The scene is Lua that fills the global `world`.

local session = require "tests.host.support.session"

local JUDGE = [[
local judge = {}
local SKIPPED = { id = true, world = true, deployed = true, slack = true, drawnLength = true, isTaut = true }

local function show(value)
  if type(value) == "number" then
    return (("%.2f"):format(value):gsub("^%-0%.00", "0.00"))
  elseif type(value) == "table" then
    local parts = {}
    for i, item in ipairs(value) do parts[i] = show(item) end
    return "{" .. table.concat(parts, " ") .. "}"
  elseif type(value) == "userdata" then
    local kind = getmetatable(value)
    return (kind == "lariat.Body" or kind == "lariat.Obstacle") and kind .. show({ value.x, value.y }) or kind
  end
  return type(value) == "function" and "function" or tostring(value)
end

function judge.describe(world)
  local lines = {}
  for _, getter in ipairs({ "getObstacles", "getSolvers", "getRopes", "getBodies", "getChains", "getGrips" }) do
    for _, object in ipairs(world[getter](world)) do
      local parts = {}
      for name in pairs(debug.getmetatable(object).fields) do
        parts[#parts + 1] = not SKIPPED[name] and name .. "=" .. show(object[name]) or nil
      end
      table.sort(parts)
      if getter == "getObstacles" then
        parts[#parts + 1] = show(object.kind == "tiles" and object:getOutlines() or object:getPoints())
      elseif getter == "getChains" then
        for bead = 1, object.links + 1 do parts[#parts + 1] = object:isPinned(bead) and "pin" .. bead or nil end
        parts[#parts + 1] = "first=" .. show({ object:getBead(1) })
      end
      lines[#lines + 1] = getter .. " " .. table.concat(parts, " ")
    end
  end
  table.sort(lines)
  return lines
end

function judge.build()
  local environment = setmetatable({ love = {} }, { __index = _G })
  load(love.filesystem.read("main.lua"), "fresh", "t", environment)()
  return environment.love.load and environment.love.load() or environment.world
end

---The words in which the running world differs.
function judge.compare()
  local live, fresh, words = judge.describe(world), judge.describe(judge.build()), {}
  for i = 1, math.max(#live, #fresh) do
    local nextWord = (fresh[i] or ""):gmatch("%S+")
    for word in (live[i] or "nothing"):gmatch("%S+") do
      local expected = nextWord()
      words[#words + 1] = word ~= expected and ("%s, not %s"):format(word, expected) or nil
    end
  end
  return table.concat(words, "; ", 1, math.min(#words, 6))
end
return judge
]]

---Returns a session in which `judge.compare()` says how the world differs from a fresh one.
return function(scene)
  local game = session.start({ ["main.lua"] = 'local lariat = require "lariat"\n' .. scene, ["judge.lua"] = JUDGE })
  game:eval("judge = load(love.filesystem.read('judge.lua'))()")
  return game
end
