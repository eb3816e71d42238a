-- The graphics state as a set of named values that are replaced, never edited, so that push("all") is one copy.

local check = require "host.check"
local native = require "host.graphics.native"
local graphics = native.api

local settings = {}

---@type table<string, any>
settings.current = {}
local current = settings.current

---@type { name: string, default: any, apply: fun(value: any)? }[]
local definitions = {}
local appliers = {}

---@param name string
---@param value any
function settings.set(name, value)
  if appliers[name] then
    appliers[name](value)
  end
  current[name] = value
end

---@param name string
---@param default any
---@param apply fun(value: any)? tells GL; raises, with nothing changed, if the value is bad
function settings.define(name, default, apply)
  definitions[#definitions + 1] = { name = name, default = default }
  appliers[name] = apply
  current[name] = default
end

local pushView, popView = graphics.push, graphics.pop

-- The pen is kept in C, where the shapes read it.
local penAccessors = {
  { graphics.getColor, graphics.setColor, { 1, 1, 1, 1 } },
  { graphics.getLineWidth, graphics.setLineWidth, { 1 } },
  { graphics.getLineStyle, graphics.setLineStyle, { "smooth" } },
  { graphics.getLineJoin, graphics.setLineJoin, { "miter" } },
  { graphics.getPointSize, graphics.setPointSize, { 1 } },
}

---For each level of the stack, the state that it saved, or false if only the transform.
---@type (table|false)[]
local stack = {}

---@return table
local function capture()
  local saved = {}
  for name, value in pairs(current) do
    saved[name] = value
  end
  for i, accessors in ipairs(penAccessors) do
    saved[i] = { accessors[1]() }
  end
  return saved
end

---@param saved table
local function restore(saved)
  for i, accessors in ipairs(penAccessors) do
    accessors[2](table.unpack(saved[i]))
  end
  for _, definition in ipairs(definitions) do
    if saved[definition.name] ~= current[definition.name] then
      settings.set(definition.name, saved[definition.name])
    end
  end
end

local stackTypes = { "transform", "all" }

---@param kind "transform"|"all"|nil
---@param transform any? applied after the push
function graphics.push(kind, transform)
  local saved = kind ~= nil and check.enum(kind, "graphics stack type", stackTypes) == "all" and capture()
  pushView()
  stack[#stack + 1] = saved
  if type(transform) == "userdata" then
    graphics.applyTransform(transform)
  end
end

function graphics.pop()
  popView()
  local saved = table.remove(stack)
  if saved then
    restore(saved)
  end
end

function graphics.reset()
  for _, accessors in ipairs(penAccessors) do
    accessors[2](table.unpack(accessors[3]))
  end
  for _, definition in ipairs(definitions) do
    settings.set(definition.name, definition.default)
  end
  graphics.origin()
end

---@param ... any r, g, b [, a], or one table of them
---@return number[]
function settings.checkColor(...)
  local rgba = check.list(...)
  local r, g, b = check.number(rgba[1], "red"), check.number(rgba[2], "green"), check.number(rgba[3], "blue")
  return { r, g, b, check.number(rgba[4], "alpha", 1) }
end

return settings
