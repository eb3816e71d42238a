-- Transform: a 4x4 matrix, kept as sixteen numbers row by row.

local check = require "host.check"
local object = require "host.object"

---@class host.Transform
---@field matrix number[]
---@field object any
local Transform = {}

---@type host.Type
local Type

---@return number[] matrix that maps (x, y) to (a x + b y + c, d x + e y + f)
local function affine(a, b, c, d, e, f)
  return { a, b, 0, c, d, e, 0, f, 0, 0, 1, 0, 0, 0, 0, 1 }
end

---@param a number[]
---@param b number[]
---@return number[]
local function multiply(a, b)
  local product = {}
  for row = 0, 12, 4 do
    for i = 1, 4 do
      product[row + i] = a[row + 1] * b[i] + a[row + 2] * b[i + 4] + a[row + 3] * b[i + 8] + a[row + 4] * b[i + 12]
    end
  end
  return product
end

---By Gauss-Jordan elimination.
---@param matrix number[]
---@return number[]
local function invert(matrix)
  local left, right = { table.unpack(matrix) }, affine(1, 0, 0, 0, 1, 0)
  local function addRow(to, from, factor)
    for i = 1, 4 do
      left[to + i], right[to + i] = left[to + i] + factor * left[from + i], right[to + i] + factor * right[from + i]
    end
  end
  for column = 1, 4 do
    local pivot = 4 * (column - 1)
    for row = pivot + 4, 12, 4 do
      if math.abs(left[row + column]) > math.abs(left[pivot + column]) then
        addRow(pivot, row, left[row + column] * left[pivot + column] < 0 and -1 or 1)
      end
    end
    local divisor = left[pivot + column]
    for i = pivot + 1, pivot + 4 do
      left[i], right[i] = left[i] / divisor, right[i] / divisor
    end
    for row = 0, 12, 4 do
      addRow(row, pivot, row == pivot and 0 or -left[row + column])
    end
  end
  return right
end

---@param matrix number[]
---@return number x, number y
local function project(matrix, x, y)
  x, y = check.number(x, "x"), check.number(y, "y")
  return matrix[1] * x + matrix[2] * y + matrix[4], matrix[5] * x + matrix[6] * y + matrix[8]
end

---@param transform host.Transform
---@param matrix number[]
---@return any object for chaining
local function append(transform, matrix)
  transform.matrix = multiply(transform.matrix, matrix)
  return transform.object
end

function Transform:apply(other)
  return append(self, Type.check(other, "other").matrix)
end

function Transform:translate(x, y)
  return append(self, affine(1, 0, check.number(x, "x"), 0, 1, check.number(y, "y")))
end

function Transform:rotate(angle)
  angle = check.number(angle, "angle")
  return append(self, affine(math.cos(angle), -math.sin(angle), 0, math.sin(angle), math.cos(angle), 0))
end

function Transform:scale(x, y)
  return append(self, affine(check.number(x, "sx"), 0, 0, 0, check.number(y, "sy", x), 0))
end

function Transform:shear(x, y)
  return append(self, affine(1, check.number(x, "kx"), 0, check.number(y, "ky"), 1, 0))
end

function Transform:reset()
  self.matrix = affine(1, 0, 0, 0, 1, 0)
  return self.object
end

function Transform:setTransformation(x, y, angle, sx, sy, ox, oy, kx, ky)
  local transform = self.object:reset():translate(x or 0, y or 0):rotate(angle or 0):scale(sx or 1, sy)
  return transform:shear(kx or 0, ky or 0):translate(-check.number(ox, "ox", 0), -check.number(oy, "oy", 0))
end

---@param ... any "row" or "column" if wanted, then sixteen numbers, a table of them or a table of four tables
function Transform:setMatrix(...)
  local hasLayout = type((...)) == "string"
  local byColumn = hasLayout and check.enum(..., "matrix layout", { "row", "column" }) == "column"
  local values, matrix = check.list(select(hasLayout and 2 or 1, ...)), {}
  for i = 0, 15 do
    local major, minor = i // 4, i % 4
    local value = type(values[major + 1]) == "table" and values[major + 1][minor + 1] or values[i + 1]
    matrix[1 + (byColumn and minor * 4 + major or i)] = check.number(value, "element")
  end
  self.matrix = matrix
  return self.object
end

function Transform:getMatrix()
  return table.unpack(self.matrix, 1, 16)
end

function Transform:isAffine2DTransform()
  local m = self.matrix
  return math.abs(m[3] + m[7] + m[9] + m[10] + m[12] + m[13] + m[14] + m[15]) + math.abs(m[11] + m[16] - 2) < 1e-5
end

function Transform:transformPoint(x, y)
  return project(self.matrix, x, y)
end

function Transform:inverseTransformPoint(x, y)
  return project(invert(self.matrix), x, y)
end

function Transform:inverse()
  return Type.new({ matrix = invert(self.matrix) })
end

function Transform:clone()
  return Type.new({ matrix = self.matrix })
end

function Transform:__mul(other)
  return self.object:clone():apply(other)
end

Type = object.newType("Transform", Transform)

---@param ... number as for setTransformation
---@return any transform
return function(...)
  return Type.new({}):setTransformation(...)
end
