-- Turns the arguments of Shader:send into the flat list of numbers that GL takes.

local check = require "host.check"
local data = require "host.graphics.data"
local files = require "host.filesystem.data"
local native = require "host.graphics.native"

local uniforms = {}

---@class graphics.Uniform
---@field name string
---@field location integer
---@field length integer of the array, or 1
---@field glType integer
---@field kind "float"|"int"|"uint"|"bool"|"matrix"|"image"|"unsupported"
---@field columns integer
---@field rows integer
---@field unit integer? an image's first texture unit
---@field sent any[]? the numbers or the textures that it holds, if its shader may be made again

-- Refilled for each send, so that it makes no garbage.
local numbers, count = {}, 0

---@param uniform graphics.Uniform
---@param value any
local function addNumber(uniform, value)
  if uniform.kind == "bool" then
    value = check.boolean(value, uniform.name) and 1 or 0
  end
  count = count + 1
  numbers[count] = check.number(value, uniform.name)
end

---@param uniform graphics.Uniform
---@param vector any
local function addVector(uniform, vector)
  if uniform.rows == 1 then
    return addNumber(uniform, vector)
  elseif type(vector) ~= "table" then
    check.reject(vector, uniform.name, "table")
  end
  for i = 1, uniform.rows do
    addNumber(uniform, vector[i])
  end
end

---@param uniform graphics.Uniform
---@param matrix any a flat table, a table of tables or a Transform
---@param isByColumn boolean
local function addMatrix(uniform, matrix, isByColumn)
  if uniform.rows == 4 and uniform.columns == 4 and type(matrix) == "userdata" and files.isA(matrix, "Transform") then
    matrix, isByColumn = { matrix:getMatrix() }, false
  elseif type(matrix) ~= "table" then
    check.reject(matrix, uniform.name, "table")
  end
  local isNested, span = type(matrix[1]) == "table", isByColumn and uniform.rows or uniform.columns
  for column = 1, uniform.columns do
    for row = 1, uniform.rows do
      local outer, inner = isByColumn and column or row, isByColumn and row or column
      addNumber(uniform, isNested and (matrix[outer] or {})[inner] or matrix[(outer - 1) * span + inner])
    end
  end
end

local packFormats = { float = "f", matrix = "f", int = "i4", bool = "i4", uint = "I4" }

---@param uniform graphics.Uniform
---@param source any a Data
---@param offset integer?
---@param size integer?
---@return any[] values as a game would have written them
local function unpackData(uniform, source, offset, size)
  local bytes, width = source:getString(), uniform.rows * uniform.columns
  offset = check.integer(offset, "offset", 0)
  size = check.integer(size, "size", math.min((#bytes - offset) // (4 * width), uniform.length) * 4 * width)
  if offset < 0 or size <= 0 or size % (4 * width) ~= 0 or offset + size > #bytes then
    check.raise("The size must be a multiple of the uniform's %d bytes, and lie inside the Data.", 4 * width)
  end
  local values = {}
  for i = 1, size // (4 * width) do
    local value = { packFormats[uniform.kind]:rep(width):unpack(bytes, offset + (i - 1) * 4 * width + 1) }
    for j = 1, uniform.kind == "bool" and width or 0 do
      value[j] = value[j] ~= 0
    end
    values[i] = width > 1 and value or value[1]
  end
  return values
end

---At least one, so that a missing value is an error.
---@param uniform graphics.Uniform
---@param values any[]
---@return integer
function uniforms.countElements(uniform, values)
  return math.max(math.min(#values, uniform.length), 1)
end

---@param program userdata
---@param uniform graphics.Uniform
---@param values any[] the arguments after the name
function uniforms.send(program, uniform, values)
  local layout = "row"
  local isData = type(values[1]) == "userdata" and data.test(values[1])
  local layoutAt = isData and 2 or 1
  if uniform.kind == "matrix" and type(values[layoutAt]) == "string" then
    layout = check.enum(table.remove(values, layoutAt), "matrix layout", { "row", "column" })
  end
  if type(values[1]) == "userdata" and data.test(values[1]) then
    values = unpackData(uniform, table.unpack(values))
  end
  local add, length = uniform.kind == "matrix" and addMatrix or addVector, uniforms.countElements(uniform, values)
  count = 0
  for i = 1, length do
    add(uniform, values[i], layout == "column")
  end
  native.sendUniform(program, uniform.location, uniform.glType, length, numbers)
  if uniform.sent then
    table.move(numbers, 1, count, 1, uniform.sent)
  end
end

---Gives a uniform of a new program what one of the same type held.
---@param program userdata
---@param uniform graphics.Uniform
function uniforms.resend(program, uniform)
  local length = math.min(#uniform.sent // (uniform.rows * uniform.columns), uniform.length)
  native.sendUniform(program, uniform.location, uniform.glType, length, uniform.sent)
end

return uniforms
