-- Gives a closure the code that an edit made of its own, over the same variables.

local closures = {}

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
function closures.canRemake(succession)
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
function closures.remake(closure, succession, localOf)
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

return closures
