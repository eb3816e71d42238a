-- Puts new code wherever old code is held: one walk over all that the game can reach.

local slots = require "host.reload.state.slots"

local swap = {}

local IS_OBJECT = { table = true, ["function"] = true, userdata = true, thread = true }

---@param succession reload.Succession
---@param wanted reload.Upvalue
---@return integer? index of the same variable among the old code's upvalues
local function findCaptured(succession, wanted)
  for index, upvalue in ipairs(succession.old.upvalues) do
    if upvalue.name == wanted.name and upvalue.isFileLevel == wanted.isFileLevel then
      return index
    end
  end
end

---@param succession reload.Succession
---@param wanted reload.Upvalue
---@return boolean
local function isFileLocal(succession, wanted)
  for _, known in ipairs(wanted.isFileLevel and succession.version:functions().upvalues or {}) do
    if known.name == wanted.name and known.register == wanted.register then
      return true
    end
  end
  return false
end

---@param succession reload.Succession
---@return boolean
function swap.canRemake(succession)
  for _, upvalue in ipairs(succession.new.upvalues) do
    if not findCaptured(succession, upvalue) and not isFileLocal(succession, upvalue) then
      return false
    end
  end
  return true
end

---Makes a closure of the new code over the same variables.
---@param closure function
---@param succession reload.Succession
---@param localOf fun(path: string, name: string): function? the cell of a file's local
---@return function? remade
---@return string? missing the variable that the new code needs and the closure never had
function swap.remake(closure, succession, localOf)
  local remade = assert(load(succession.new.dump, "", "b"))
  for index, upvalue in ipairs(succession.new.upvalues) do
    local captured = findCaptured(succession, upvalue)
    local cell = not captured and isFileLocal(succession, upvalue) and localOf(succession.version.path, upvalue.name)
    if not captured and not cell then
      return nil, upvalue.name
    end
    debug.upvaluejoin(remade, index, cell or closure, captured or 1)
  end
  return remade
end

local walkers = {}

---@alias reload.Visit fun(value: any): any the value's replacement, if it has one

---@param object table
---@param visit reload.Visit
function walkers.table(object, visit)
  local newKeys
  for key, value in next, object do
    local replacement = IS_OBJECT[type(value)] and visit(value)
    if replacement then
      rawset(object, key, replacement)
    end
    replacement = IS_OBJECT[type(key)] and visit(key)
    if replacement then
      newKeys = newKeys or {}
      newKeys[key] = replacement
    end
  end
  for key, replacement in next, newKeys or {} do
    rawset(object, replacement, rawget(object, key))
    rawset(object, key, nil)
  end
  visit(debug.getmetatable(object))
end

---@param closure function
---@param visit reload.Visit
walkers["function"] = function(closure, visit)
  for index, _, value in slots.upvalues(closure) do
    local replacement = visit(value)
    if replacement then
      debug.setupvalue(closure, index, replacement)
    end
  end
end

---@param object userdata
---@param visit reload.Visit
function walkers.userdata(object, visit)
  for index = 1, math.maxinteger do
    local value, exists = debug.getuservalue(object, index)
    if not exists then
      break
    end
    local replacement = visit(value)
    if replacement then
      debug.setuservalue(object, replacement, index)
    end
  end
  visit(debug.getmetatable(object))
end

---A function that is under way cannot be swapped, but what it holds can.
---@param thread thread
---@param visit reload.Visit
function walkers.thread(thread, visit)
  local level = 0
  while thread ~= coroutine.running() and debug.getinfo(thread, level, "f") do
    visit(debug.getinfo(thread, level, "f").func)
    for step = -1, 1, 2 do
      local index = step
      while debug.getlocal(thread, level, index) do
        local replacement = visit(select(2, debug.getlocal(thread, level, index)))
        if replacement then
          debug.setlocal(thread, level, index, replacement)
        end
        index = index + step
      end
    end
    level = level + 1
  end
end

---@param skipped any[] objects not to enter
---@param replacements table<any, any> gains what `renew` gives
---@param renew fun(closure: function): function? asked once for each other function
function swap.everywhere(skipped, replacements, renew)
  local seen, pending, count = {}, {}, 0
  local function visit(value)
    if not seen[value] and IS_OBJECT[type(value)] then
      seen[value], count = true, count + 1
      pending[count] = value
      if type(value) == "function" and not replacements[value] then
        replacements[value] = renew(value)
      end
      visit(replacements[value])
    end
    return replacements[value]
  end
  for _, object in ipairs(skipped) do
    seen[object] = true
  end
  visit(debug.getregistry())
  visit(debug.getmetatable(""))
  while count > 0 do
    local object = pending[count]
    count = count - 1
    walkers[type(object)](object, visit)
  end
end

return swap
