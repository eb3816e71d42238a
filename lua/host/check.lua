-- Checks of the arguments to love.* functions. An error points at the game's line and names the argument.

require "lariat" -- which offers lariat.check

local check = { raise = require("lariat.check").raiser("^@lua/host/") }

---@param value any
---@param name string the argument's
---@param expected string
function check.reject(value, name, expected)
  local got = type(value) == "number" and tostring(value) or type(value)
  check.raise("bad argument '%s' (%s expected, got %s)", name, expected, got)
end

---@param value any
---@param name string
---@param default number?
---@return number
function check.number(value, name, default)
  return tonumber(value == nil and default or value) or check.reject(value, name, "number") --[[@as number]]
end

---@param value any
---@param name string
---@param default number?
---@return number
function check.finite(value, name, default)
  local number = check.number(value, name, default)
  return number - number == 0 and number or check.reject(value, name, "finite number") --[[@as number]]
end

---Drops a fraction, as LuaJIT does.
---@param value any
---@param name string
---@param default integer?
---@return integer
function check.integer(value, name, default)
  local whole = math.tointeger((math.modf(check.number(value, name, default))))
  return whole or check.reject(value, name, "whole number") --[[@as integer]]
end

---@param value any
---@param name string
---@param default string?
---@return string
function check.string(value, name, default)
  value = value == nil and default or value
  if type(value) ~= "string" and type(value) ~= "number" then
    check.reject(value, name, "string")
  end
  return tostring(value)
end

---@param value any
---@param name string
---@return boolean
function check.boolean(value, name)
  if type(value) ~= "boolean" then
    check.reject(value, name, "boolean")
  end
  return value
end

---@param value any
---@param name string
---@param choices string[]
---@return string value
---@return integer position
function check.enum(value, name, choices)
  for position, choice in ipairs(choices) do
    if choice == value then
      return value, position
    end
  end
  local expected = table.concat(choices, "', '")
  check.raise("Invalid %s '%s', expected one of: '%s'", name, check.string(value, name), expected)
  return value, 0
end

---For the functions that take either several values or one table of them.
---@param ... any
---@return any[]
function check.list(...)
  local first = ...
  return type(first) == "table" and first or { ... }
end

return check
