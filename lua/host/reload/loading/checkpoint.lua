-- What a dry run can reach of the running game, with a copy of each table and variable, so that whatever it writes
-- there can be rolled back.

local builtins = require "host.reload.loading.builtins"
local calls = require "host.reload.loading.calls"
local slots = require "host.reload.state.slots"

---@class reload.Checkpoint
---@field objects table<any, true> all that can be reached from what was included
---@field copies table<reload.Holder, table>
local Checkpoint = {}
Checkpoint.__index = Checkpoint

local IS_OBJECT = { table = true, ["function"] = true, userdata = true, thread = true }

---@return reload.Checkpoint
function Checkpoint.new()
  local copies = {}
  for object in pairs(builtins.pristine) do
    copies[object] = slots.copy(object)
  end
  return setmetatable({ objects = {}, copies = copies }, Checkpoint)
end

---@param value any
---@return any value
function Checkpoint:include(value)
  local pending = {}
  local function reach(object)
    if IS_OBJECT[type(object)] and not self.objects[object] and not builtins.has(object) then
      self.objects[object], pending[#pending + 1] = true, object
    end
  end
  local function copy(holder)
    self.copies[holder] = slots.copy(holder)
    for key, field in next, self.copies[holder] do
      reach(key)
      reach(field)
    end
  end
  reach(value)
  while #pending > 0 do
    local object = table.remove(pending)
    if type(object) == "table" then
      copy(object)
    elseif type(object) == "userdata" then
      calls.learnType(debug.getmetatable(object))
      reach(select(2, pcall(function()
        return calls.typeOf(object):find("^lariat") and object.data
      end)))
    elseif type(object) == "function" and not builtins.isHostCode(object) then
      for index in slots.upvalues(object) do
        local id = debug.upvalueid(object, index)
        if not self.objects[id] then
          self.objects[id] = true
          copy(slots.cellOf(object, index))
        end
      end
    end
  end
  return value
end

---@return table[] tables those included that are not as they were
function Checkpoint:changedTables()
  local changed = {}
  for holder, copy in pairs(self.copies) do
    if type(holder) == "table" and not builtins.has(holder) and slots.changedKeys(holder, copy) then
      changed[#changed + 1] = holder
    end
  end
  return changed
end

function Checkpoint:rollBack()
  for name, module in next, package.loaded do
    if builtins.isOwnModule(name) then
      self.copies[package.loaded][name] = module
    end
  end
  for holder, copy in pairs(self.copies) do
    slots.restore(holder, copy)
  end
end

return Checkpoint
