-- Lua 5.1's getfenv, setfenv and module, by way of a function's _ENV upvalue.

local check = require "host.check"

local environments = {}

---For a function that reads no global, and so has no _ENV.
local assigned = setmetatable({}, { __mode = "k" })

---@param target function|integer a function, or a level as the caller's caller counts
---@return function
local function resolve(target)
  if type(target) == "function" then
    return target
  end
  local caller = debug.getinfo(check.integer(target, "level") + 2, "f")
  return caller and caller.func or check.raise("bad argument 'level' (invalid level)") --[[@as function]]
end

---@param fn function
---@return integer? index
---@return table? environment
local function findEnvironment(fn)
  for index = 1, debug.getinfo(fn, "u").nups do
    local name, value = debug.getupvalue(fn, index)
    if name == "_ENV" then
      return index, value
    end
  end
end

---@param target function|integer|nil
---@return table
function environments.getfenv(target)
  local fn = resolve(target or 1)
  local _, environment = findEnvironment(fn)
  return environment or assigned[fn] or _G
end

---@param target function|integer
---@param environment table
---@return function
function environments.setfenv(target, environment)
  if type(environment) ~= "table" then
    check.reject(environment, "environment", "table")
  elseif target == 0 then
    check.raise("Lariat does not provide setfenv(0, ...). Set the environment of a function")
  end
  local fn = resolve(target)
  local index = findEnvironment(fn)
  if index then
    -- A fresh upvalue, because the old one is shared with the file's other functions.
    debug.upvaluejoin(fn, index, function()
      return environment
    end, 1)
  end
  assigned[fn] = environment
  return fn
end

---@param name string
---@param ... fun(module: table)
function environments.module(name, ...)
  local module = package.loaded[name]
  if type(module) ~= "table" then
    module = _G
    for part in name:gmatch("[^.]+") do
      rawset(module, part, rawget(module, part) or {})
      module = module[part]
    end
    package.loaded[name] = module
  end
  module._M, module._NAME, module._PACKAGE = module, name, name:match("^.*%.") or ""
  environments.setfenv(2, module)
  for _, decorate in ipairs({ ... }) do
    decorate(module)
  end
end

---@param module table
function environments.seeall(module)
  setmetatable(module, { __index = _G })
end

return environments
