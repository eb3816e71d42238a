-- What the driver, and Lariat on top of it, can do.

local native = require "host.graphics.native"
local texture = require "host.graphics.image.texture"
local graphics = native.api

---@param values table
---@param out table?
---@return table
local function refill(values, out)
  out = out or {}
  for key, value in pairs(values) do
    out[key] = value
  end
  return out
end

---@param out table?
---@return table<string, boolean>
function graphics.getSupported(out)
  local features = { clampzero = true, lighten = true, multicanvasformats = true, glsl3 = true, instancing = true }
  features.fullnpot, features.pixelshaderhighp, features.shaderderivatives = true, true, true
  return refill(features, out)
end

---@param out table?
---@return table<string, boolean>
function graphics.getTextureTypes(out)
  return refill({ ["2d"] = true, array = false, cube = false, volume = false }, out)
end

---@param out table?
---@return table<string, number>
function graphics.getSystemLimits(out)
  local others = { anisotropy = texture.maxAnisotropy, texturelayers = 0, cubetexturesize = 0, volumetexturesize = 0 }
  return refill(others, refill(native.getLimits(), out))
end

---@return string name, string version, string vendor, string device
function graphics.getRendererInfo()
  return "OpenGL", native.getDriver()
end

function graphics.isGammaCorrect()
  return false
end

-- The screen is a texture, so it can be drawn on even while the window is hidden.
function graphics.isActive()
  return true
end

graphics.isCreated = graphics.isActive
