-- Raw access to the two kinds of place where a script keeps a value: a table's fields, with its metatable as one more,
-- and a captured variable. Such a variable is held as a cell: a function that has it as its only upvalue.

local native = require "host.reload.native"

local slots = {}

local NONE = {}

---@alias reload.Holder table|function

---The key of a cell's one slot.
slots.VALUE = "value"

---@param closure function
---@param index integer
---@return function cell
function slots.cellOf(closure, index)
  local variable = nil
  local function cell()
    return variable
  end
  debug.upvaluejoin(cell, 1, closure, index)
  return cell
end

---The key of a table's metatable: a light userdata that no script has.
slots.METATABLE = debug.upvalueid(slots.cellOf, 1)

local VALUE, METATABLE = slots.VALUE, slots.METATABLE

---@param closure function
---@return fun(): integer?, string, any each upvalue's index, name and value
function slots.upvalues(closure)
  local index = 0
  return function()
    index = index + 1
    local name, value = debug.getupvalue(closure, index)
    return name and index, name, value
  end
end

---@param holder reload.Holder
---@param key any
---@return any
function slots.get(holder, key)
  if type(holder) == "function" then
    return holder()
  elseif key == METATABLE then
    return debug.getmetatable(holder)
  end
  return rawget(holder, key)
end

---@param holder reload.Holder
---@param key any
---@param value any
function slots.set(holder, key, value)
  if type(holder) == "function" then
    debug.setupvalue(holder, 1, value)
  elseif key == METATABLE then
    debug.setmetatable(holder, value)
  else
    rawset(holder, key, value)
  end
end

---@param holder reload.Holder
---@return table contents
function slots.copy(holder)
  if type(holder) == "function" then
    return { [VALUE] = holder() }
  end
  local copy = {}
  for key, value in next, holder do
    copy[key] = value
  end
  copy[METATABLE] = debug.getmetatable(holder)
  return copy
end

---Raw equality, except that NaN is itself and 1 is not 1.0.
---@param a any
---@param b any
---@return boolean
function slots.isSame(a, b)
  if rawequal(a, b) then
    return math.type(a) == math.type(b)
  end
  return a ~= a and b ~= b
end

---@param holder reload.Holder
---@param copy table
---@return any[]? keys of the slots that differ from the copy, if any do
function slots.changedKeys(holder, copy)
  if type(holder) == "function" then
    return not slots.isSame(holder(), copy[VALUE]) and { VALUE } or nil
  end
  local suspects, keys = native.differences(holder, copy), nil
  for _, key in ipairs(suspects or NONE) do
    if key ~= METATABLE and not slots.isSame(rawget(holder, key), copy[key]) then
      keys = keys or {}
      keys[#keys + 1] = key
    end
  end
  if not rawequal(debug.getmetatable(holder), copy[METATABLE]) then
    keys = keys or {}
    keys[#keys + 1] = METATABLE
  end
  return keys
end

---@param holder reload.Holder
---@param copy table
function slots.restore(holder, copy)
  for _, key in ipairs(slots.changedKeys(holder, copy) or NONE) do
    slots.set(holder, key, copy[key])
  end
end

---@param contents table
---@return any[] items those from 1 up to the first gap
function slots.listOf(contents)
  local items, count = {}, 1
  local item = rawget(contents, 1)
  while item ~= nil do
    items[count], count = item, count + 1
    item = rawget(contents, count)
  end
  return items
end

return slots
