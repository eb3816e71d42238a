-- Quad: a rectangle of a texture.

local check = require "host.check"
local files = require "host.filesystem.data"
local graphics = require("host.graphics.native").api
local object = require "host.object"

---@class graphics.Quad
---@field x number
---@field y number
---@field textureWidth number
---@field textureHeight number
---@field frame number[] width, height, and the texture coordinates of two corners
local Quad = {}

---@param x number
---@param y number
---@param width number
---@param height number
---@param textureWidth number?
---@param textureHeight number?
function Quad:setViewport(x, y, width, height, textureWidth, textureHeight)
  x, y = check.number(x, "x"), check.number(y, "y")
  width, height = check.number(width, "width"), check.number(height, "height")
  local across = check.number(textureWidth, "sw", self.textureWidth)
  local down = check.number(textureHeight, "sh", self.textureHeight)
  self.x, self.y, self.textureWidth, self.textureHeight = x, y, across, down
  self.frame = { width, height, x / across, y / down, (x + width) / across, (y + height) / down }
end

function Quad:getViewport()
  return self.x, self.y, self.frame[1], self.frame[2]
end

function Quad:getTextureDimensions()
  return self.textureWidth, self.textureHeight
end

local Type = object.newType("Quad", Quad)

---@param x number
---@param y number
---@param width number
---@param height number
---@param textureWidth any or the texture itself
---@param textureHeight number?
---@return any
function graphics.newQuad(x, y, width, height, textureWidth, textureHeight)
  if files.isA(textureWidth, "Texture") then
    textureWidth, textureHeight = textureWidth:getDimensions()
  end
  local quad = {}
  Quad.setViewport(quad, x, y, width, height, textureWidth, textureHeight)
  return Type.new(quad)
end

return Type
