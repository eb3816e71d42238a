-- Mesh: vertices in any format, drawn once or as many instances.

local attributes = require "host.graphics.attributes"
local check = require "host.check"
local data = require "host.graphics.data"
local drawable = require "host.graphics.drawable"
local native = require "host.graphics.native"
local texture = require "host.graphics.image.texture"
local graphics = native.api

---@class graphics.Mesh: graphics.Vertices, graphics.Ranged
---@field mode string
---@field bindings table<string, graphics.Binding>
---@field map { buffer: userdata, count: integer, highest: integer }?
---@field texture graphics.Texture?
local Mesh = { setDrawRange = attributes.setDrawRange, getDrawRange = attributes.getDrawRange }
Mesh.flush = attributes.flush

---@type host.Type
local Type

---@param self graphics.Mesh
---@param index any from 1
---@return integer offset in bytes
local function checkVertex(self, index)
  index = check.integer(index, "index")
  if index < 1 or index > self.vertexCount then
    check.raise("Invalid vertex index: %d (the Mesh has %d)", index, self.vertexCount)
  end
  return (index - 1) * self.format.stride
end

---@param vertices any a list of vertices, or Data
---@param start integer?
---@param count integer?
function Mesh:setVertices(vertices, start, count)
  local offset, stride = checkVertex(self, start or 1), self.format.stride
  local room = self.vertexCount - offset // stride
  count = check.integer(count, "count", math.maxinteger // stride)
  if count < 1 then
    check.raise("Vertex count must be greater than 0.")
  elseif type(vertices) == "table" then
    count = math.min(count, #vertices)
    if count > room then
      check.raise("Too many vertices (expected at most %d, got %d)", room, count)
    end
    return native.writeRows(self.buffer, offset, self.format.types, vertices, count)
  end
  local bytes, size = data.test(vertices)
  if not bytes then
    check.reject(vertices, "vertices", "table or Data")
  end
  native.copyBytes(self.buffer, offset, bytes, 0, math.min(size, math.min(count, room) * stride))
end

---@param index integer
---@param ... any its numbers, or one table of them
function Mesh:setVertex(index, ...)
  native.writeRows(self.buffer, checkVertex(self, index), self.format.types, { check.list(...) }, 1)
end

---@param index integer
---@return number ...
function Mesh:getVertex(index)
  local numbers = {}
  for i, attribute in ipairs(self.format) do
    table.move({ Mesh.getVertexAttribute(self, index, i) }, 1, attribute.components, #numbers + 1, numbers)
  end
  return table.unpack(numbers)
end

---@param self graphics.Mesh
---@param index any
---@return graphics.Attribute
local function checkAttribute(self, index)
  return self.format[check.integer(index, "attributeindex")] or check.raise("Invalid vertex attribute index: %s", index)
end

---@param index integer
---@param attributeIndex integer
---@param ... number
function Mesh:setVertexAttribute(index, attributeIndex, ...)
  local attribute, types = checkAttribute(self, attributeIndex), {}
  for i = 1, attribute.components do
    types[i] = attribute.type
  end
  native.writeRows(self.buffer, checkVertex(self, index) + attribute.offset, types, { { ... } }, 1)
end

---@param index integer
---@param attributeIndex integer
---@return number ...
function Mesh:getVertexAttribute(index, attributeIndex)
  local attribute = checkAttribute(self, attributeIndex)
  local offset = checkVertex(self, index) + attribute.offset
  return native.readNumbers(self.buffer, offset, attribute.type, attribute.components)
end

function Mesh:getVertexCount()
  return self.vertexCount
end

function Mesh:getVertexFormat()
  local list = {}
  for i, attribute in ipairs(self.format) do
    list[i] = { attribute.name, attribute.type, attribute.components }
  end
  return list
end

---@param self graphics.Mesh
---@param name string
---@return graphics.Binding
local function checkBinding(self, name)
  return self.bindings[name] or check.raise("Mesh does not have an attached vertex attribute named '%s'", name)
end

---@param name string
---@param isEnabled boolean
function Mesh:setAttributeEnabled(name, isEnabled)
  checkBinding(self, name).isEnabled = check.boolean(isEnabled, "enable")
end

---@param name string
function Mesh:isAttributeEnabled(name)
  return checkBinding(self, name).isEnabled
end

---@param name string
---@param source any a Mesh
---@param step "pervertex"|"perinstance"|nil
---@param sourceName string?
function Mesh:attachAttribute(name, source, step, sourceName)
  name = check.string(name, "name")
  step = check.enum(step or "pervertex", "vertex attribute step", { "pervertex", "perinstance" })
  local binding = attributes.bind(Type.check(source, "mesh"), sourceName or name, step == "perinstance")
  binding.isEnabled = not self.bindings[name] or self.bindings[name].isEnabled
  self.bindings[name] = binding
end

---@param name string
---@return boolean wasAttached
function Mesh:detachAttribute(name)
  local wasAttached = self.bindings[name] ~= nil and self.bindings[name].source ~= self
  if wasAttached then
    self.bindings[name] = attributes.find(self.format, name) and attributes.bind(self, name)
  end
  return wasAttached
end

---@param source any a Data
---@param kind "uint16"|"uint32"
---@param count integer?
---@return integer[] indices from 1
local function unpackIndices(source, kind, count)
  local _, position = check.enum(kind, "index data type", { "uint16", "uint32" })
  local bytes, size, indices = source:getString(), 2 * position, {}
  count = check.integer(count, "count", #bytes // size)
  if count < 1 or count * size > #bytes then
    check.raise("Invalid index count: %d", count)
  end
  for i = 1, count do
    indices[i] = ("I" .. size):unpack(bytes, (i - 1) * size + 1) + 1
  end
  return indices
end

---@param ... any indices, a table of them, or Data and its type; nothing for no map
function Mesh:setVertexMap(...)
  if (...) == nil then
    self.map = nil
    return
  end
  local indices = data.test((...)) and unpackIndices(...) or check.list(...)
  local map = { buffer = native.newBuffer(4 * #indices), count = #indices, highest = 0 }
  for i = 1, map.count do
    local index = checkVertex(self, indices[i]) // self.format.stride
    native.writeNumbers(map.buffer, 4 * (i - 1), "index", 1, index)
    map.highest = math.max(map.highest, index + 1)
  end
  self.map = map
end

---@return integer[]?
function Mesh:getVertexMap()
  local indices = {}
  for i = 1, self.map and self.map.count or 0 do
    indices[i] = native.readNumbers(self.map.buffer, 4 * (i - 1), "index", 1) + 1
  end
  return self.map and indices
end

---@param value any?
function Mesh:setTexture(value)
  self.texture = value ~= nil and texture.check(value) or nil
end

function Mesh:getTexture()
  return self.texture and self.texture.object
end

---@param mode string
function Mesh:setDrawMode(mode)
  self.mode = check.enum(mode, "mesh draw mode", { "fan", "strip", "triangles", "points" })
end

function Mesh:getDrawMode()
  return self.mode
end

---@param self graphics.Mesh
---@param instances integer
---@param ... any the placement
local function drawInstances(self, instances, ...)
  local position, map = self.bindings.VertexPosition, self.map
  if not (position and position.isEnabled) then
    check.raise("Mesh must have an enabled VertexPosition attribute to be drawn.")
  end
  local first, count = attributes.clampRange(self, map and map.count or self.vertexCount)
  local list = attributes.describe(self.bindings, map and map.highest or first + count, instances)
  native.drawMesh(self.mode, list, map and map.buffer, first, count, instances, texture.use(self.texture), ...)
end

Type = drawable.newType("Mesh", Mesh, function(self, ...)
  drawInstances(self, 1, ...)
end)

---@param mesh any
---@param count integer
---@param ... any the placement
function graphics.drawInstanced(mesh, count, ...)
  drawInstances(Type.check(mesh, "mesh"), check.integer(count, "instancecount"), ...)
end

---@param format graphics.Format
---@param vertices any how many, a list of them, or Data
---@param mode string?
---@param usage string?
---@return any
local function newMesh(format, vertices, mode, usage)
  local bytes, size = data.test(vertices)
  local hasContents = bytes or type(vertices) == "table"
  local count = bytes and size // format.stride or hasContents and #vertices or check.integer(vertices, "vertexcount")
  if count < 1 then
    check.raise("Invalid number of vertices (%d).", count)
  end
  attributes.checkUsage(usage)
  ---@type any
  local self = { format = format, vertexCount = count, buffer = native.newBuffer(1.0 * count * format.stride) }
  self.bindings = attributes.bindAll(self)
  Mesh.setDrawMode(self, mode or "fan")
  if hasContents then
    Mesh.setVertices(self, vertices)
  end
  return Type.new(self)
end

---@param first any the vertex format, or the vertices if it is the standard one
---@param ... any
---@return any
function graphics.newMesh(first, ...)
  if type(first) == "table" and (...) ~= nil and type((...)) ~= "string" then
    return newMesh(attributes.checkFormat(first), ...)
  end
  return newMesh(attributes.standard, first, ...)
end

return Type
