-- Makes a ChainField, on the GPU where the host offers one. Its methods are in lua/binding/chain_field.c.

local check = require "lariat.check"
local native = require "lariat.native"
local paint = require "lariat.chain_field_paint"

---@param options lariat.ChainFieldOptions?
---@return lariat.ChainField
return function(options)
  local field = check.call(native.newField, options, paint)
  if field.useGpu and native.adoptField then
    native.adoptField(field)
  end
  return field
end
