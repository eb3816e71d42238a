-- Vertex attributes: where each named input of a shader is found, for Meshes and SpriteBatches.

local check = require "host.check"
local native = require "host.graphics.native"

local attributes = {}

---@class graphics.Attribute
---@field name string
---@field type string
---@field components integer
---@field offset integer in bytes

---@class graphics.Format
---@field [integer] graphics.Attribute
---@field stride integer
---@field types string[] of each number in a vertex

---@class graphics.Vertices
---@field buffer userdata
---@field format graphics.Format
---@field vertexCount integer

---@class graphics.Binding
---@field source graphics.Vertices
---@field isPerInstance boolean?
---@field isEnabled boolean
---@field row any[] as native.drawMesh reads it

local sizes = { byte = 1, unorm16 = 2, float = 4 }

---@param format graphics.Format
---@param name string
---@return graphics.Attribute?
function attributes.find(format, name)
  for _, attribute in ipairs(format) do
    if attribute.name == name then
      return attribute
    end
  end
end

---@param list any[] of { name, type, components }
---@return graphics.Format
function attributes.checkFormat(list)
  local format = { stride = 0, types = {} }
  if #list < 1 or #list > 16 then
    check.raise("A vertex format must have from 1 to 16 attributes.")
  end
  for i, entry in ipairs(list) do
    local name = check.string(type(entry) == "table" and entry[1] or nil, "attribute name")
    local kind = check.enum(entry[2], "Mesh vertex data type name", { "byte", "unorm16", "float" })
    local components = check.integer(entry[3], "components")
    if components < 1 or components > 4 or components * sizes[kind] % 4 ~= 0 then
      check.raise("Vertex attribute '%s' must have from 1 to 4 components that fill a multiple of 32 bits.", name)
    elseif attributes.find(format, name) then
      check.raise("Duplicate vertex attribute name: %s", name)
    end
    format[i] = { name = name, type = kind, components = components, offset = format.stride }
    format.stride = format.stride + components * sizes[kind]
    for _ = 1, components do
      table.insert(format.types, kind)
    end
  end
  return format
end

---The format of a sprite's vertices too.
attributes.standard = attributes.checkFormat({
  { "VertexPosition", "float", 2 },
  { "VertexTexCoord", "float", 2 },
  { "VertexColor", "byte", 4 },
})

---@param source graphics.Vertices
---@return table<string, graphics.Binding>
function attributes.bindAll(source)
  local bindings = {}
  for _, attribute in ipairs(source.format) do
    bindings[attribute.name] = attributes.bind(source, attribute.name)
  end
  return bindings
end

---@param source graphics.Vertices
---@param name string
---@param isPerInstance boolean?
---@return graphics.Binding
function attributes.bind(source, name, isPerInstance)
  local attribute = attributes.find(source.format, name)
    or check.raise("The specified mesh does not have a vertex attribute named '%s'", name)
  local stride, divisor = source.format.stride, isPerInstance and 1 or 0
  local row = { name, source.buffer, attribute.type, attribute.components, stride, attribute.offset, divisor }
  return { source = source, row = row, isPerInstance = isPerInstance, isEnabled = true }
end

-- Refilled for each draw, so that drawing makes no garbage.
local rows = setmetatable({}, { __mode = "v" })

---Raises if a draw would read past the end of any attribute.
---@param bindings table<string, graphics.Binding>
---@param vertexCount integer
---@param instanceCount integer
---@return table[] list for native.drawMesh
function attributes.describe(bindings, vertexCount, instanceCount)
  local count = 0
  for name, binding in pairs(bindings) do
    ---@cast binding graphics.Binding
    local source, needed = binding.source, binding.isPerInstance and instanceCount or vertexCount
    if binding.isEnabled and source.vertexCount < needed then
      check.raise("Attribute '%s' has %d vertices, and this draw needs %d", name, source.vertexCount, needed)
    elseif binding.isEnabled then
      count = count + 1
      rows[count], binding.row[1], binding.row[2] = binding.row, name, source.buffer
    end
  end
  rows[count + 1] = nil
  return rows
end

---A hint, which changes no result.
---@param usage string?
function attributes.checkUsage(usage)
  check.enum(usage or "dynamic", "usage hint", { "dynamic", "static", "stream" })
end

---@param source graphics.Vertices
function attributes.flush(source)
  native.uploadBuffer(source.buffer)
end

---@class graphics.Ranged
---@field range integer[]? the first to draw, from 1, and how many

---@param self graphics.Ranged
---@param start integer?
---@param count integer?
function attributes.setDrawRange(self, start, count)
  local range = start and { check.integer(start, "start"), check.integer(count, "count") }
  if range and (range[1] < 1 or range[2] < 1) then
    check.raise("Invalid draw range: the start and the count must be at least 1.")
  end
  self.range = range
end

---@param self graphics.Ranged
---@return integer? start, integer? count
function attributes.getDrawRange(self)
  if self.range then
    return self.range[1], self.range[2]
  end
end

---@param self graphics.Ranged
---@param total integer
---@return integer first from 0
---@return integer count
function attributes.clampRange(self, total)
  if not self.range then
    return 0, total
  end
  local first = math.max(math.min(self.range[1], total) - 1, 0)
  return first, math.min(self.range[2], total - first)
end

return attributes
