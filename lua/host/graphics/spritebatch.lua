-- SpriteBatch: sprites of one texture, kept on the GPU between frames.

local MeshType = require "host.graphics.mesh"
local Quad = require "host.graphics.image.quad"
local attributes = require "host.graphics.attributes"
local check = require "host.check"
local drawable = require "host.graphics.drawable"
local native = require "host.graphics.native"
local settings = require "host.graphics.settings"
local texture = require "host.graphics.image.texture"

---@class graphics.SpriteBatch: graphics.Vertices, graphics.Ranged
---@field texture graphics.Texture
---@field count integer
---@field color number[]?
---@field bindings table<string, graphics.Binding>
local SpriteBatch = { setDrawRange = attributes.setDrawRange, getDrawRange = attributes.getDrawRange }
SpriteBatch.flush = attributes.flush

local white = { 1, 1, 1, 1 }
local spriteSize = 4 * attributes.standard.stride

---@param self graphics.SpriteBatch
---@param capacity integer
local function reserve(self, capacity)
  local buffer = native.newBuffer(1.0 * capacity * spriteSize)
  if self.buffer then
    native.copyBytes(buffer, 0, self.buffer, 0, self.vertexCount // 4 * spriteSize)
  end
  self.buffer, self.vertexCount = buffer, 4 * capacity
end

---@param self graphics.SpriteBatch
---@param index integer from 0
---@param first any a Quad, or the start of the placement
---@param ... any
local function place(self, index, first, ...)
  local quad = Quad.test(first)
  if quad then
    return native.setSprite(self.buffer, index, self.color or white, quad.frame, ...)
  end
  return native.setSprite(self.buffer, index, self.color or white, self.texture.frame, first, ...)
end

---@param ... any as for love.graphics.draw
---@return integer id
function SpriteBatch:add(...)
  if 4 * self.count == self.vertexCount then
    reserve(self, 2 * self.count)
  end
  place(self, self.count, ...)
  self.count = self.count + 1
  return self.count
end

---@param id integer
---@param ... any as for love.graphics.draw
function SpriteBatch:set(id, ...)
  id = check.integer(id, "id")
  if id < 1 or id > self.vertexCount // 4 then
    check.raise("Invalid sprite index: %d", id)
  end
  place(self, id - 1, ...)
end

function SpriteBatch:clear()
  self.count = 0
end

function SpriteBatch:getCount()
  return self.count
end

function SpriteBatch:getBufferSize()
  return self.vertexCount // 4
end

---@param ... any the colour of the sprites added from now on; nothing turns every sprite's colour off
function SpriteBatch:setColor(...)
  self.color = (...) ~= nil and settings.checkColor(...) or nil
end

function SpriteBatch:getColor()
  return table.unpack(self.color or {})
end

---@param value any
function SpriteBatch:setTexture(value)
  self.texture = texture.check(value)
end

function SpriteBatch:getTexture()
  return self.texture.object
end

---@param name string
---@param mesh any
function SpriteBatch:attachAttribute(name, mesh)
  self.bindings[name] = attributes.bind(MeshType.check(mesh, "mesh"), name)
end

local Type = drawable.newType("SpriteBatch", SpriteBatch, function(self, ...)
  local first, count = attributes.clampRange(self, self.count)
  local colors = self.bindings.VertexColor
  colors.isEnabled = self.color ~= nil or colors.source ~= self
  local list = attributes.describe(self.bindings, 4 * (first + count), 1)
  native.drawMesh("quads", list, nil, first, count, 1, texture.use(self.texture), ...)
end)

---@param image any
---@param capacity integer? it grows when full
---@param usage string?
---@return any
function native.api.newSpriteBatch(image, capacity, usage)
  ---@type any
  local self = { texture = texture.check(image), format = attributes.standard, count = 0 }
  capacity = check.integer(capacity, "maxsprites", 1000)
  if capacity < 1 then
    check.raise("Invalid SpriteBatch size: %d", capacity)
  end
  attributes.checkUsage(usage)
  reserve(self, capacity)
  self.bindings = attributes.bindAll(self)
  return Type.new(self)
end
