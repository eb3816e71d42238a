-- Makes an edit to the running game's worlds all or nothing. A world is copied before its first change, and the
-- callbacks that the edit causes wait until the rest of the reload is done.

local native = require "lariat.native"

---@class reload.Transaction
---@field snapshots table<lariat.World, lariat.Snapshot>
---@field callbacks { object: any, name: string, original: function }[] those that have been held
---@field events { object: any, name: string, arguments: table }[]
---@field muted table<any, true> objects whose events are dropped, because they end as they began
---@field successors table<any, any> the grips that were made again, under those that let go
---@field isOver boolean?
local Transaction = {}
Transaction.__index = Transaction

local GETTERS = { "getObstacles", "getSolvers", "getRopes", "getBodies", "getChains" }

---@return reload.Transaction
function Transaction.new()
  return setmetatable({ snapshots = {}, callbacks = {}, events = {}, muted = {}, successors = {} }, Transaction)
end

---@param object any
---@param name string
function Transaction:holdCallback(object, name)
  local original = object[name]
  self.callbacks[#self.callbacks + 1] = { object = object, name = name, original = original }
  object[name] = function(...)
    -- One that the edit destroys keeps this function, and a restore may bring it back.
    if self.isOver then
      return original(...)
    elseif not self.muted[object] then
      self.events[#self.events + 1] = { object = object, name = name, arguments = table.pack(...) }
    end
  end
end

---Call before changing anything in the world.
---@param world lariat.World
function Transaction:include(world)
  if self.snapshots[world] then
    return
  end
  self.snapshots[world] = world:snapshot()
  for _, getter in ipairs(GETTERS) do
    local objects = world[getter](world)
    for name in pairs(objects[1] and debug.getmetatable(objects[1]).fields or {}) do
      for _, object in ipairs(name:find("^on%u") and objects or {}) do
        if object[name] then
          self:holdCallback(object, name)
        end
      end
    end
  end
end

---Does the work, and takes it back if it returns false.
---@param world lariat.World
---@param work fun(): boolean
---@return boolean isKept
function Transaction:try(world, work)
  local snapshot, count = world:snapshot(), #self.events
  local isKept = work()
  if not isKept then
    world:restore(snapshot)
    self.events = table.move(self.events, 1, count, 1, {})
  end
  snapshot:destroy()
  return isKept
end

---@param isKept boolean
function Transaction:close(isKept)
  for world, snapshot in pairs(self.snapshots) do
    if not isKept then
      world:restore(snapshot)
    elseif not world.isDestroyed then
      native.discardMotion(world) -- an edit is no motion, so it gives nothing speed
    end
    snapshot:destroy()
  end
  for _, held in ipairs(self.callbacks) do
    if not held.object.isDestroyed then
      held.object[held.name] = held.original
    end
  end
  self.isOver = true
end

---Calls the game back, on its new code.
function Transaction:deliverEvents()
  for _, event in ipairs(self.events) do
    local callback = not event.object.isDestroyed and event.object[event.name]
    if callback then
      callback(table.unpack(event.arguments, 1, event.arguments.n))
    end
  end
end

return Transaction
