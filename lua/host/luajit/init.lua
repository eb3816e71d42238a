-- LÖVE's Lua is LuaJIT. This changes the standard library so that games written for it keep their habits.

local environments = require "host.luajit.environments"
local load = require "host.luajit.names"
local native = require "host.luajit.native"
local rewriteConcatenation = require "host.luajit.concat"

---The arguments that LuaJIT converts without complaint, in the notation of native.adapt.
local CONVERSIONS = {
  [_G] = { collectgarbage = "-i", print = "s*", select = "i", tonumber = "tonumber", tostring = "s" },
  [math] = { fmod = "fmod", max = "n*", min = "n*" },
  [os] = { date = "-i", difftime = "ii", time = "time" },
  [utf8] = { char = "i*", codepoint = "sii", len = "sii", offset = "sii" },
  [string] = {
    byte = "sii", char = "i*", find = "ssi", format = "format", len = "s", lower = "s", match = "ssi",
    rep = "sis", reverse = "s", sub = "sii", upper = "s",
  },
}
for library, functions in pairs(CONVERSIONS) do
  for name, kinds in pairs(functions) do
    library[name] = native.adapt(library[name], kinds)
  end
end

local globals, strings, tables, maths = {}, {}, {}, {}

---@param source string|function
---@param name string?
---@param mode string?
---@param environment any nil for the globals, where Lua 5.4 would take it for none
---@return function? chunk
---@return string? problem
function globals.load(source, name, mode, environment)
  environment = environment or _G
  local chunk, problem = load(source, name, mode, environment)
  if chunk and type(source) == "string" and not source:find("^\27") then
    local rewritten = rewriteConcatenation(source)
    chunk = rewritten ~= source and load(rewritten, name or source, mode, environment) or chunk
  end
  if not chunk then
    return nil, problem
  end
  return chunk
end

---@param model boolean|userdata|nil true for a new metatable, or a proxy whose metatable to share
---@return userdata
function globals.newproxy(model)
  -- Lua 5.4 finalizes only what had a __gc when it got its metatable.
  return native.newUserdata(model == true and { __gc = function() end } or model and getmetatable(model))
end

---@return integer kilobytes
function globals.gcinfo()
  return math.floor(collectgarbage("count"))
end

globals.loadstring, globals.unpack, globals.bit = globals.load, native.unpack, require("host.luajit.bit")
globals.ipairs, globals.pairs = native.ipairs, native.pairs
globals.require = native.adaptRequire(package, require)
globals.getfenv, globals.setfenv, globals.module = environments.getfenv, environments.setfenv, environments.module
strings.gmatch, strings.gfind, strings.gsub = native.gmatch, native.gmatch, native.gsub
strings._operand = native.operand

---@param list table
---@return number
function tables.maxn(list)
  local highest = 0
  for key in next, list do
    highest = type(key) == "number" and key > highest and key or highest
  end
  return highest
end

---@param iterate function pairs or ipairs
---@return fun(list: table, visit: function): any
local function visiting(iterate)
  return function(list, visit)
    for key, value in iterate(list) do
      local result = visit(key, value)
      if result ~= nil then
        return result
      end
    end
  end
end

tables.foreach, tables.foreachi = visiting(native.pairs), visiting(native.ipairs)
for _, name in ipairs({ "concat", "getn", "insert", "remove", "unpack" }) do
  tables[name] = native[name]
end
maths.random, maths.randomseed, maths.mod = native.random, native.randomseed, math.fmod

for library, additions in pairs({ [_G] = globals, [string] = strings, [table] = tables, [math] = maths }) do
  for name, value in pairs(additions) do
    library[name] = value
  end
end

-- Some builds of Lua 5.4 keep these, and some do not.
local OLD_MATH = {
  atan2 = math.atan,
  pow = function(x, y) return x ^ y end,
  log10 = function(x) return math.log(x, 10) end,
  ldexp = function(x, exponent) return x * 2.0 ^ exponent end,
  cosh = function(x) return (math.exp(x) + math.exp(-x)) / 2 end,
  sinh = function(x) return (math.exp(x) - math.exp(-x)) / 2 end,
  tanh = function(x) return 1 - 2 / (math.exp(2 * x) + 1) end,
  frexp = native.frexp,
}
for name, fallback in pairs(OLD_MATH) do
  rawset(math, name, math[name] or fallback)
end

for name, value in pairs({ loaders = package.searchers, seeall = environments.seeall }) do
  package[name] = value
end
rawset(debug, "getfenv", environments.getfenv)
rawset(debug, "setfenv", environments.setfenv)
rawset(coroutine, "running", require("host.luajit.threads").runningCoroutine)
package.loaded.bit = globals.bit

package.preload["table.new"] = function()
  rawset(table, "new", function()
    return {}
  end)
  return rawget(table, "new")
end

package.preload["table.clear"] = function()
  rawset(table, "clear", function(list)
    for key in next, list do
      list[key] = nil
    end
  end)
  return rawget(table, "clear")
end
