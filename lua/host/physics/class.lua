-- The types of love.physics. Most of their methods are Box2D's own, which a game calls with no Lua in between. Those
-- written in Lua receive the table of state behind the userdata.

local check = require "host.check"
local native = require "host.physics.native"

local getmetatable, getuservalue = getmetatable, debug.getuservalue

local class = {}

---@class host.physics.State
---@field object any the userdata
---@field address any of Box2D's object; nil once that is gone
---@field type host.physics.Type
---@field world host.physics.World?
---@field userData any

---@class host.physics.Type
---@field name string
---@field metatable table
---@field native table<string, function> Box2D's methods, whether or not Lua's take their place
---@field free fun(state: any)? what `release` does beyond ending the userdata

---@type table<table, table<string, true>>
local kindsOf = {}

---@param value any
---@param kind string
---@param argument string?
---@return any state alive or not
local function stateOf(value, kind, argument)
  local kinds = type(value) == "userdata" and kindsOf[getmetatable(value)]
  if not (kinds and kinds[kind]) then
    check.reject(value, argument or "self", kind)
  end
  return getuservalue(value) or check.raise("Cannot use object after it has been released.")
end

---@param state host.physics.State
function class.rejectDestroyed(state)
  check.raise("Attempt to use destroyed %s.", state.type.metatable.__noun)
end

---@param value any
---@param kind string such as "Body" or "Joint"
---@param argument string?
---@return any state
function class.check(value, kind, argument)
  local state = stateOf(value, kind, argument)
  return state.address and state or class.rejectDestroyed(state)
end

---@param Type host.physics.Type
---@param address any
---@param state table
---@return any state
function class.wrap(Type, address, state)
  state.type, state.address, state.object = Type, address, native.wrap(address, Type.metatable, state)
  return state
end

---Call once Box2D's object is gone.
---@param state host.physics.State
function class.forget(state)
  if state.world and state.world.members[state.address] == state then
    state.world.members[state.address] = nil
  end
  state.address, state.userData = nil, nil
  native.forget(state.object)
end

---@param world host.physics.World
---@param addresses any[]
---@return any[] objects the same table
function class.objectsAt(world, addresses)
  local count, members = 0, world.members
  for i = 1, #addresses do
    local member = members[addresses[i]]
    addresses[i] = nil
    if member then
      count = count + 1
      addresses[count] = member.object
    end
  end
  return addresses
end

---What bodies, fixtures and joints share.
class.member = {}

---@param state host.physics.State
---@return any
function class.member.getUserData(state)
  return state.userData
end

---@param state host.physics.State
---@param value any
function class.member.setUserData(state, value)
  state.userData = value
end

---As in LÖVE, a member of a world outlives its userdata, and gets another for whoever asks the world for it.
---@param Type host.physics.Type
---@param object any
---@return boolean
local function release(Type, object)
  local state = getmetatable(object) == Type.metatable and getuservalue(object)
  if not state then
    return false
  end
  debug.setuservalue(object, nil, 1)
  native.forget(object, true)
  class.wrap(Type, state.address, state)
  if Type.free then
    Type.free(state)
  end
  return true
end

---@param name string
---@param parent string? "Shape" or "Joint"
---@param ... table<string, function> methods
---@return host.physics.Type
function class.new(name, parent, ...)
  ---@type table<string, any>
  local public = { __name = name, __noun = (parent or name):lower() }
  local Type, kinds = { name = name, metatable = public, native = {} }, { Object = true, [name] = true }
  public.__index, kindsOf[public], kinds[parent or name] = public, kinds, true
  for _, target in ipairs({ public, Type.native }) do
    native.addMethods(parent or "", target, public)
    native.addMethods(name, target, public)
  end
  public.isDestroyed = parent ~= "Shape" and native.newIsDestroyed(public) or nil
  for _, methods in ipairs({ ... }) do
    for key, method in pairs(methods) do
      local find = key == "isDestroyed" and stateOf or class.check
      public[key] = function(object, ...)
        local state = getmetatable(object) == public and getuservalue(object)
        return method(state and state.address and state or find(object, name), ...)
      end
    end
  end

  function public.type()
    return name
  end

  function public.typeOf(_, kind)
    return kinds[kind] == true
  end

  function public.release(object)
    return release(Type, object)
  end

  return Type
end

---Box2D must not lose an object in the middle of a step, so one that a callback destroys lives until the step is over.
---@param destroy fun(state: any)
---@return fun(state: any)
function class.afterStep(destroy)
  return function(state)
    local world = state.world or state
    if world.isStepping then
      table.insert(world.doomed, { state, destroy })
    else
      destroy(state)
    end
  end
end

return class
