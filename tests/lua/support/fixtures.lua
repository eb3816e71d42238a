-- Scenes and checks for the binding's tests, which run in both Lua 5.4 and LuaJIT.
local lariat = require "lariat"

local fixtures = {}

---Three posts in a row, at x = 100, 200 and 300, and a path that starts left of them.
---@param constructor string? "newSolver" by default
function fixtures.row(options, constructor)
  local world, posts = lariat.newWorld(), {}
  for i = 1, 3 do
    posts[i] = world:newCircle(100 * i, ({ 10, 0, 10 })[i], 10)
  end
  return world, world[constructor or "newSolver"](world, 0, 60, options), posts
end

---Goes over the row, so that the last move catches all three posts, from the left.
function fixtures.wrapRow(solver)
  solver:moveHand(0, -400)
  solver:moveHand(400, -400)
  return solver:moveHand(400, 60)
end

function fixtures.unwrapRow(solver)
  solver:moveHand(400, -400)
  solver:moveHand(0, -400)
  return solver:moveHand(0, 60)
end

---Checks that a call raises a message with this text in it.
function fixtures.raises(text, action, ...)
  local ok, message = pcall(action, ...)
  assert(not ok, "no error, but expected: " .. text)
  assert(message:find(text, 1, true), ("expected %q in %q"):format(text, message))
end

---Makes garbage that calls `finalizer` when it is collected.
function fixtures.onCollect(finalizer)
  local newproxy = rawget(_G, "newproxy")
  if not newproxy then
    return setmetatable({}, { __gc = finalizer })
  end
  local proxy = newproxy(true)
  getmetatable(proxy).__gc = finalizer
  return proxy
end

function fixtures.collect()
  for _ = 1, 3 do
    collectgarbage()
  end
end

---Each type's members, as the binding has them: a name maps to "method", "read", "option" or "write".
function fixtures.boundTypes()
  local types = {}
  for key in pairs(debug.getregistry()) do
    local name = type(key) == "string" and key:match("^lariat%.(%u%a+)$")
    if name and name ~= "ChainField" then -- which is in no world
      types[name] = fixtures.membersOf(name)
    end
  end
  return types
end

function fixtures.membersOf(name)
  local metatable, members = debug.getregistry()["lariat." .. name], {}
  for member in pairs(metatable.members) do
    members[member] = metatable.fields[member] or "method"
  end
  return members
end

function fixtures.sortedKeys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

return fixtures
