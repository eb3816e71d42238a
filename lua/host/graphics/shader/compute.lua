-- Offers the rope module OpenGL 4.3's compute shaders, for its chain fields.

local native = require "host.graphics.native"
local texture = require "host.graphics.image.texture"

require "lariat"
local module = require "lariat.native"

---@type userdata|false|nil false if this driver cannot run it
local program

---Moves a field to the GPU, if there is one that can step it.
---@param field lariat.ChainField
function module.adoptField(field)
  if program == nil then
    program = native.newComputeProgram("#version 430 core\n" .. module.readFile("shaders/chain_field_step.glsl"))
      or false
  end
  if program then
    native.adoptField(field, program)
  end
end

---@param field lariat.ChainField
---@param image any
function module.poseField(field, image)
  native.poseField(field, texture.check(image).handle)
end
