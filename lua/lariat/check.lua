-- Checks of arguments and options. An error blames the game's line, and a check that passes makes no garbage.

local debug, error = require "debug", error -- games take these globals for their own flags and messages

local check = {}

---Raises unless `value` is good. `name` is what the message calls it.
---@alias lariat.Rule fun(value: any, name: string)

local LIMIT = 1e9

---@param ownSources string a pattern for the files that an error never blames
---@return fun(format: string, ...: any): any # raises at the nearest line outside them, and so never returns
function check.raiser(ownSources)
  return function(format, ...)
    local level, caller = 2, debug.getinfo(2, "S")
    while caller and (caller.what == "C" or caller.source:find(ownSources)) do
      level = level + 1
      caller = debug.getinfo(level, "S")
    end
    error(format:format(...), level)
  end
end

check.raise = check.raiser("^@lua/lariat/")

---@param value any
---@param name string
---@param expected string
function check.reject(value, name, expected)
  local found = "a " .. type(value)
  if value ~= value then
    found = "NaN (look for 0/0 or math.huge - math.huge)"
  elseif value == nil or type(value) == "number" or type(value) == "boolean" then
    found = tostring(value)
  end
  check.raise("%s must be %s, not %s", name, expected, found)
end

---@param least number
---@param most number
---@param isWhole boolean?
---@return lariat.Rule
function check.range(least, most, isWhole)
  local expected = ("a %snumber from %.10g to %.10g"):format(isWhole and "whole " or "", least, most)
  expected = expected:gsub("1000000000", "1e9"):gsub("inf", "math.huge"):gsub(" from %-math.*", "")
  return function(value, name)
    if type(value) ~= "number" or not (value >= least and value <= most) or (isWhole and value % 1 ~= 0) then
      check.reject(value, name, expected)
    end
  end
end

check.coordinate = check.range(-LIMIT, LIMIT)
check.size = check.range(0, LIMIT)
check.positive = check.range(1 / LIMIT, LIMIT)
check.limit = check.range(0, math.huge)
check.time = check.range(-1e15, 1e15)

---@param typeName string
---@return lariat.Rule
local function ofType(typeName)
  return function(value, name)
    if type(value) ~= typeName then
      check.reject(value, name, "a " .. typeName)
    end
  end
end

check.flag, check.table, check.callback = ofType("boolean"), ofType("table"), ofType("function")

---@param key any
---@param name string
---@param rules table<string, any>
---@return any # never
function check.rejectKey(key, name, rules)
  local choices = {}
  for choice in pairs(rules) do
    choices[#choices + 1] = choice
  end
  table.sort(choices)
  return check.raise("%s has no '%s'; the choices are %s", name, tostring(key), table.concat(choices, ", "))
end

local NO_OPTIONS = {}

---@param name string
---@param rules table<string, lariat.Rule>
---@return fun(options: table?): table # checks a table of options and returns it, or an empty one for nil
function check.options(name, rules)
  local names = {}
  for key in pairs(rules) do
    names[key] = name .. "." .. key
  end
  return function(options)
    if options == nil then
      return NO_OPTIONS
    end
    check.table(options, name)
    for key in next, options do
      if not rules[key] then
        check.rejectKey(key, name, rules)
      end
    end
    for key, rule in next, rules do
      if options[key] ~= nil then
        rule(options[key], names[key])
      end
    end
    return options
  end
end

---@param out any
---@return table
function check.out(out)
  if out ~= nil and type(out) ~= "table" then
    check.reject(out, "out", "a table to refill, or nil")
  end
  return out or {}
end

---Drops what a refilled list held past `count`.
---@generic T: table
---@param list T
---@param count integer
---@return T
function check.cut(list, count)
  for i = #list, count + 1, -1 do
    list[i] = nil
  end
  return list
end

---@param succeeded boolean
---@param ... any
---@return any ...
local function passOn(succeeded, ...)
  if not succeeded then
    local failure = ...
    if type(failure) ~= "string" or failure:find("^[^\n]-:%d+: ") then
      error(failure, 0)
    end
    check.raise("%s", failure)
  end
  return ...
end

---Calls a C helper, whose errors would otherwise blame this module's line.
---@param helper function
---@param ... any
---@return any ...
function check.call(helper, ...)
  return passOn(pcall(helper, ...))
end

---@param name string
---@return table
function check.graphics(name)
  return love and love.graphics or check.raise("%s needs love.graphics; run the game with lariat or love", name)
end

return check
