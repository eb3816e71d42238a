-- love.graphics.draw, and the types that it can draw.

local check = require "host.check"
local graphics = require("host.graphics.native").api
local object = require "host.object"

local drawable = {}

---@type { Type: host.Type, draw: function }[]
local kinds = {}

---@param name string
---@param methods table
---@param draw fun(state: any, ...: any) takes the arguments of love.graphics.draw
---@param parent string?
---@return host.Type
function drawable.newType(name, methods, draw, parent)
  local Type = object.newType(name, methods, { "Drawable", parent })
  kinds[#kinds + 1] = { Type = Type, draw = draw }
  return Type
end

---Raises the error for a value that should have been a live object of this kind.
---@param value any
---@param name string
---@param kind string
function drawable.reject(value, name, kind)
  if type(value) == "userdata" and getmetatable(value) and value.typeOf and value:typeOf(kind) then
    check.raise("Cannot use object after it has been released.")
  end
  check.reject(value, name, kind)
end

---@param thing any
---@param ... any
function graphics.draw(thing, ...)
  for i = 1, #kinds do
    local state = kinds[i].Type.test(thing)
    if state then
      return kinds[i].draw(state, ...)
    end
  end
  drawable.reject(thing, "drawable", "Drawable")
end

return drawable
