-- The tables that were there before the game, such as _G, string and love.graphics, and what they held then.

local slots = require "host.reload.state.slots"

local builtins = {}

---Each such table, with a copy of it from before the game.
---@type table<table, table>
builtins.pristine = {}

local isBuiltin = setmetatable({}, { __mode = "k" })

---The host and the rope module load their parts on demand, and these stay loaded.
---@param name any a key of package.loaded
---@return boolean
function builtins.isOwnModule(name)
  return type(name) == "string" and (name:find("^host%.") or name:find("^lariat%.") or name == "lariat") and true
end

---@param object table
---@param depth integer how many levels of tables within it count too
local function add(object, depth)
  builtins.pristine[object], isBuiltin[object] = slots.copy(object), true
  for _, value in next, object do
    if type(value) == "function" or type(value) == "userdata" then
      isBuiltin[value] = true
    elseif type(value) == "table" and depth > 0 and not isBuiltin[value] then
      add(value, depth - 1)
    end
  end
end

---Call once, before any of the game's code runs.
function builtins.remember()
  add(require "lariat", 1)
  add(package.loaded, 0)
  add(love, 1)
  add(debug.getmetatable(""), 0)
  add(_G, 2)
end

---Takes note of the functions that the host has added to love.* since, as it does when the window opens.
---@return boolean hasGained
function builtins.updateLove()
  local hasGained = false
  for _, module in pairs(builtins.pristine[love]) do
    for name, value in next, builtins.pristine[module] and module or {} do
      if type(value) == "function" and not isBuiltin[value] and builtins.isHostCode(value) then
        builtins.pristine[module][name], isBuiltin[value], hasGained = value, true, true
      end
    end
  end
  return hasGained
end

---Takes note of the host's modules that have loaded since.
function builtins.update()
  local known = builtins.pristine[package.loaded]
  for name, module in next, package.loaded do
    if not (known[name] and isBuiltin[module]) and builtins.isOwnModule(name) then
      known[name], isBuiltin[module] = module, true
    end
  end
end

---@param value any
---@return boolean
function builtins.has(value)
  return isBuiltin[value] == true
end

---@param closure function
---@return boolean
function builtins.isHostCode(closure)
  local info = debug.getinfo(closure, "S")
  return info.what == "C" or info.source:find("^@lua/host/") ~= nil
end

return builtins
