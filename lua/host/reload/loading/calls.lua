-- While files load, proxies take the place of the functions that reach outside Lua, so that such calls can be
-- written down, answered from what was written, or held back. This file knows which functions those are.

local builtins = require "host.reload.loading.builtins"
local native = require "host.reload.native"
local setOf = require "host.set_of"

local calls = {}

---@alias reload.CallKind
---| "make" returns a new resource, such as an image
---| "sample" returns something else each time, such as the clock
---| "read" returns the text of a file
---| "name" may return an address, which games use as a seed or a key
---| "seed" decides what later draws give
---| "build" returns a new object of lariat or love.physics
---| "scene" changes a lariat object
---| "thread" returns a coroutine
---| "effect" changes anything else

---@class reload.Call
---@field name string such as "love.window.setMode" or "Source:play"
---@field owner string such as "love.window" or "Source"
---@field verb string such as "setMode" or "play"
---@field kind reload.CallKind
---@field isMethod boolean
---@field original function

local STANDARD = {
  _G = { collectgarbage = "sample", print = "effect", tostring = "name" },
  coroutine = { create = "thread", wrap = "thread" },
  io = { flush = "effect", open = "make", popen = "make", read = "sample", write = "effect" },
  lariat = { debugDraw = "effect", draw = "effect", loadWorld = "build", newChainField = "build", newWorld = "build" },
  math = { random = "sample", randomseed = "seed" },
  os = {
    clock = "sample", date = "sample", time = "sample", tmpname = "sample",
    execute = "effect", exit = "effect", remove = "effect", rename = "effect",
  },
}
local SAMPLES = setOf("getTime random randomNormal")
local SEEDS = setOf("setRandomSeed setRandomState setSeed setState")
local PURE_MODULES = setOf("data image math sound")
local BUILDERS = setOf("getObstacle linkPhysics snapshot")
local QUERIES = setOf([[
  areLimitsEnabled computeAABB computeMass queryBoundingBox testPoint validate
  areSymlinksEnabled checksum crosses evaluate exists fromPixels intersect inverse inverseTransformPoint lines load peek
  queryCircle queryRectangle rayCast read render renderSegment save tell toPixels transformPoint type typeOf
  validateShader]])

---@param owner string
---@param verb string
---@return reload.CallKind? kind nil for a call that only looks
local function kindOf(owner, verb)
  local isQuery = QUERIES[verb] or verb:find("^get") or verb:find("^is%u") or verb:find("^has%u")
  if owner:find("^lariat") then
    return (BUILDERS[verb] or verb:find("^new%u")) and "build" or not isQuery and "scene" or nil
  elseif owner == "love.physics" and verb:find("^new%u") then
    return "build"
  elseif owner == "Contact" then
    return nil
  elseif owner == "love.filesystem" and (verb == "read" or verb == "lines") then
    return "read"
  elseif SAMPLES[verb] or owner == "File" and verb ~= "lines" then
    return "sample"
  elseif SEEDS[verb] then
    return "seed"
  elseif verb:find("^new%u") or verb == "clone" then
    return "make"
  end
  return not (isQuery or PURE_MODULES[owner:match("^love%.(.*)")]) and "effect" or nil
end

---@alias reload.Handler fun(call: reload.Call, line: integer, ...: any): ...

---@type reload.Handler?
local handle

---A function that needs none stands for itself.
---@type table<function, function>
local proxyOf = setmetatable({}, { __mode = "k" })

---@type table<function, function>
calls.originalOf = setmetatable({}, { __mode = "k" })

---By proxy.
---@type table<function, reload.Call>
local callOf = setmetatable({}, { __mode = "k" })

---@type table<string, reload.Call>
calls.byName = {}

---The latest call, which an error from within it may fail to name.
---@type reload.Call?
calls.latest = nil

---@param original function
---@param owner string
---@param verb string
---@param kind reload.CallKind
---@param isMethod boolean
---@return function proxy
local function addProxy(original, owner, verb, kind, isMethod)
  local name = owner .. (isMethod and ":" or ".") .. verb
  local call = { name = name, owner = owner, verb = verb, kind = kind, isMethod = isMethod, original = original }
  local function proxy(...)
    local line = handle and native.callLine()
    if not (handle and line) then
      return original(...)
    end
    calls.latest = call
    return handle(call, line, ...)
  end
  proxyOf[original], calls.originalOf[proxy], calls.byName[name] = proxy, original, call
  callOf[proxy] = call
  return proxy
end

---Where builtins keep the functions that have proxies: a list of keys for each table.
---@type table<table, any[]>
local homes = {}

---@param home table
---@param owner string
---@param verb string
---@param kind reload.CallKind?
local function addFunctionProxy(home, owner, verb, kind)
  local original = builtins.pristine[home][verb]
  if kind and type(original) == "function" and not proxyOf[original] then
    addProxy(original, owner, verb, kind, false)
    homes[home] = homes[home] or {}
    table.insert(homes[home], verb)
  end
end

---Call whenever the builtins have gained functions.
function calls.learnFunctions()
  for owner, kinds in pairs(STANDARD) do
    for verb, kind in pairs(kinds) do
      addFunctionProxy(builtins.pristine[package.loaded][owner], owner, verb, kind)
    end
  end
  for name, module in pairs(builtins.pristine[love]) do
    for verb in pairs(name ~= "handlers" and builtins.pristine[module] or {}) do
      addFunctionProxy(module, "love." .. name, verb, kindOf("love." .. name, verb))
    end
  end
end

---The metatables of the engine's types, each with what it holds in play and what it holds during a load.
---@type table<table, { plain: table, intercepting: table }>
local types = {}

---@param metatable table
---@return table metamethods
local function interceptorsFor(metatable)
  local owner, index, intercepting = metatable.__name, metatable.__index, {}
  local fields = owner:find("^lariat") and metatable.fields or {}
  function intercepting.__index(object, key)
    local value
    if key == "__index" and type(index) == "table" then
      return index -- windfield copies the methods from it
    elseif type(index) == "function" then
      value = index(object, key)
    else
      value = index[key]
    end
    if type(value) ~= "function" or calls.originalOf[value] or fields[key] then
      return value
    elseif not proxyOf[value] then
      local kind = builtins.isHostCode(value) and kindOf(owner, key)
      proxyOf[value] = kind and addProxy(value, owner, key, kind, true) or value
    end
    return proxyOf[value]
  end
  if owner:find("^lariat") and type(metatable.__newindex) == "function" then
    intercepting.__newindex = addProxy(metatable.__newindex, owner, "set", "scene", true)
  end
  return intercepting
end

---@param metatable table
---@param metamethods table
local function assign(metatable, metamethods)
  for name, metamethod in pairs(metamethods) do
    metatable[name] = metamethod
  end
end

---@param metatable any ignored unless it is that of one of the engine's types
function calls.learnType(metatable)
  if type(metatable) ~= "table" or types[metatable] then
    return
  elseif type(rawget(metatable, "__name")) == "string" and rawget(metatable, "__index") then
    types[metatable] = { plain = { __index = metatable.__index, __newindex = metatable.__newindex } }
    types[metatable].intercepting = interceptorsFor(metatable)
    assign(metatable, handle and types[metatable].intercepting or {})
  end
end

---@param value any
---@return string? name of its type, if it is an object of the engine's
function calls.typeOf(value)
  local metatable = type(value) == "userdata" and debug.getmetatable(value)
  return metatable and types[metatable] and metatable.__name or nil
end

---Call during a load.
---@param object any one of the engine's
---@param verb string
---@return reload.Call
function calls.ofMethod(object, verb)
  return callOf[object[verb]] -- not by name: several types may share a method
end

---@param replacements table<function, function>
local function replaceBuiltins(replacements)
  for home, keys in pairs(homes) do
    for _, key in ipairs(keys) do
      rawset(home, key, replacements[rawget(home, key)] or rawget(home, key))
    end
  end
end

---Hands the game's calls to `handler`, with the line of the loading file that they come from; nil ends that.
---@param handler reload.Handler?
function calls.intercept(handler)
  handle, calls.latest = handler, nil
  for key, value in pairs(debug.getregistry()) do
    calls.learnType(type(key) == "string" and value)
  end
  for metatable, variants in pairs(types) do
    assign(metatable, handler and variants.intercepting or variants.plain)
  end
  replaceBuiltins(handler and proxyOf or calls.originalOf)
end

---Text that is equal for equal arguments.
---@param values table with `n`
---@param nameOf (fun(value: any): any)? gives the object to stand for an object
---@param depth integer?
---@return string
function calls.signature(values, nameOf, depth)
  depth = depth or 1
  local parts = {}
  for key, value in next, values do
    local kind = type(value)
    if kind == "table" then
      value = depth < 5 and calls.signature(value, nameOf, depth + 1) or kind
    elseif kind == "userdata" or kind == "thread" then
      value = ("%p"):format(nameOf and nameOf(value) or value)
    else
      value = kind == "function" and kind or ("%q"):format(value)
    end
    parts[#parts + 1] = (type(key) == "string" and key or math.type(key) and key or "?") .. "=" .. value
  end
  table.sort(parts)
  return "{" .. table.concat(parts, ",") .. "}"
end

---@param value any
---@param depth integer?
---@return any copy which later changes to plain tables do not reach
function calls.freeze(value, depth)
  if type(value) ~= "table" or debug.getmetatable(value) or depth == 3 then
    return value
  end
  local copy = {}
  for key, field in next, value do
    copy[key] = calls.freeze(field, (depth or 0) + 1)
  end
  return copy
end

return calls
