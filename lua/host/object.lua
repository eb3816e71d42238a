-- LÖVE's objects. A game holds an opaque userdata, as in LÖVE, and each method receives the table of state behind it.

local absent = require "host.absent"
local check = require "host.check"
local newUserdata = require("host.luajit.native").newUserdata

local object = {}

---@class host.Type
---@field new fun(state: table): any the userdata, which is also `state.object`
---@field test fun(value: any): table? the state, if the value is of this type
---@field check fun(value: any, argument: string?): any the state, or an error

---@param name string
---@param methods table<string, function> if there is a `release`, it frees what the state holds
---@param parents string[]?
---@return host.Type
function object.newType(name, methods, parents)
  -- As in LÖVE, the methods are in the metatable itself, where libraries go to wrap them.
  local Type, public = {}, {}
  public.__name, public.__index = name, public
  local states = setmetatable({}, { __mode = "k" })
  local kinds = { Object = true, [name] = true }
  for _, parent in ipairs(parents or {}) do
    kinds[parent] = true
  end

  function Type.new(state)
    state.object = newUserdata(public)
    states[state.object] = state
    return state.object
  end

  function Type.test(value)
    return states[value]
  end

  function Type.check(value, argument)
    if not states[value] and getmetatable(value) == public then
      check.raise("Cannot use object after it has been released.")
    end
    return states[value] or check.reject(value, argument or "self", name)
  end

  for key, method in pairs(methods) do
    public[key] = function(self, ...)
      return method(states[self] or Type.check(self), ...)
    end
  end

  function public.type()
    return name
  end

  function public.typeOf(_, kind)
    return kinds[kind] == true
  end

  function public.release(self)
    local state = states[self]
    if state and methods.release then
      methods.release(state)
    end
    states[self] = nil
    require("host.assets").forget(state or self)
    return state ~= nil
  end

  absent.fillType(public, name)
  return Type
end

return object
