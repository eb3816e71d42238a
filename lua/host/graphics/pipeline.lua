-- The settings between a shader and the pixels: blending, masks, the scissor and the depth and stencil tests.

local check = require "host.check"
local native = require "host.graphics.native"
local settings = require "host.graphics.settings"
local graphics, current = native.api, settings.current

---Defines a setting that is the argument list of a native function.
---@param name string
---@param default any[]
---@param apply function
---@return function getter
local function define(name, default, apply)
  settings.define(name, default, function(arguments)
    apply(table.unpack(arguments))
  end)
  return function()
    return table.unpack(current[name])
  end
end

graphics.getBlendMode = define("blend", { "alpha", "alphamultiply" }, native.setBlendMode)
graphics.getColorMask = define("colorMask", { true, true, true, true }, native.setColorMask)
graphics.getDepthMode = define("depth", { "always", false }, native.setDepthMode)
graphics.getScissor = define("scissor", {}, native.setScissor)
graphics.getStencilTest = define("stencil", { "always", 0 }, native.setStencil)
graphics.isWireframe = define("wireframe", { false }, native.setWireframe)
define("culling", { "none", "ccw" }, native.setCulling)

---@param mode string
---@param alphaMode string?
function graphics.setBlendMode(mode, alphaMode)
  alphaMode = alphaMode or "alphamultiply"
  if mode ~= current.blend[1] or alphaMode ~= current.blend[2] then
    settings.set("blend", { mode, alphaMode })
  end
end

---@param ... boolean red, green, blue and alpha; all if there are none
function graphics.setColorMask(...)
  local given, mask = { ... }, {}
  for i, name in ipairs({ "red", "green", "blue", "alpha" }) do
    mask[i] = next(given) == nil or check.boolean(given[i], name)
  end
  settings.set("colorMask", mask)
end

---@param compare string?
---@param writes boolean?
function graphics.setDepthMode(compare, writes)
  settings.set("depth", { compare or "always", compare ~= nil and check.boolean(writes, "write") })
end

---@param compare string?
---@param value integer?
function graphics.setStencilTest(compare, value)
  settings.set("stencil", { compare or "always", compare and check.integer(value, "value") or 0 })
end

---@param isOn boolean
function graphics.setWireframe(isOn)
  settings.set("wireframe", { check.boolean(isOn, "enable") })
end

---@param mode string
function graphics.setMeshCullMode(mode)
  settings.set("culling", { mode or "nil", current.culling[2] })
end

---@return string
function graphics.getMeshCullMode()
  return current.culling[1]
end

---@param winding string
function graphics.setFrontFaceWinding(winding)
  settings.set("culling", { current.culling[1], winding })
end

---@return string
function graphics.getFrontFaceWinding()
  return current.culling[2]
end

---@param x any
---@param y any
---@param width any
---@param height any
---@return integer[]
local function checkBox(x, y, width, height)
  local box = { check.integer(x, "x"), check.integer(y, "y") }
  box[3], box[4] = check.integer(width, "width"), check.integer(height, "height")
  if box[3] < 0 or box[4] < 0 then
    check.raise("Can't set scissor with negative width and/or height.")
  end
  return box
end

---@param ... number? x, y, width and height; no scissor if there are none
function graphics.setScissor(...)
  settings.set("scissor", (...) == nil and {} or checkBox(...))
end

---@param ... number x, y, width and height
function graphics.intersectScissor(...)
  local box = checkBox(...)
  local old = current.scissor[1] and current.scissor or { 0, 0, 1 << 30, 1 << 30 }
  for axis = 1, 2 do
    local far = math.min(box[axis] + box[axis + 2], old[axis] + old[axis + 2])
    box[axis] = math.max(box[axis], old[axis])
    box[axis + 2] = math.max(far - box[axis], 0)
  end
  settings.set("scissor", box)
end

---@param draw function
---@param action string?
---@param value integer?
---@param keep boolean|integer|nil true to keep the stored values, or the value to clear them to
function graphics.stencil(draw, action, value, keep)
  if type(draw) ~= "function" then
    check.reject(draw, "stencilfunction", "function")
  end
  if not current.target.hasStencil then
    check.raise("Drawing to the stencil buffer of a Canvas needs setCanvas({ canvas, stencil = true }).")
  end
  native.setStencil("always", check.integer(value, "value", 1), action or "replace")
  local _ <close> = setmetatable({}, {
    __close = function()
      settings.set("stencil", current.stencil)
      settings.set("colorMask", current.colorMask)
    end,
  })
  if keep ~= true then
    native.clearDepthStencil(keep or 0, false)
  end
  native.setColorMask(false, false, false, false)
  draw()
end
