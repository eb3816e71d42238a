-- The Data objects that love.data makes.

local buffers = require "host.graphics.data"

---@param name string
---@param methods table
---@return fun(bytes: string, state: table?): any new
local function newType(name, methods)
  local Type
  local function new(bytes, state)
    state = state or {}
    state.buffer, state.size = buffers.copy(bytes, #bytes), #bytes
    return Type.new(state)
  end
  function methods.clone(self)
    return new(self.object:getString(), { format = self.format })
  end
  Type = buffers.newType(name, methods)
  return new
end

return {
  newByteData = buffers.newByteData,
  fromBytes = buffers.fromBytes,
  newDataView = newType("DataView", {}),
  newCompressedData = newType("CompressedData", {
    getFormat = function(self)
      return self.format
    end,
  }),
}
