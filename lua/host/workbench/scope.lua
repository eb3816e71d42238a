-- The names that a line of the console can use: the main file's locals, then the globals, then the other files' locals.

local findNumbers = require "host.workbench.numbers"
local history = require "host.reload.loading.history"
local slots = require "host.reload.state.slots"
local source = require "host.filesystem.source"

local scope = {}

---A line such as "view.lua: cameraX" puts that file in the main one's place.
---@param line string
---@return string path
---@return string code
function scope.split(line)
  local path, code = line:match("^%s*(%S+%.lua):%s(.*)$")
  if history.versions[path] then
    return path, code
  end
  return source.main, line
end

---@param first string a path
---@return table<string, function> cells the locals that are in reach, by name
local function findCells(first)
  local paths, cells = {}, history.getLocals(first)
  for path in pairs(history.versions) do
    paths[#paths + 1] = path
  end
  table.sort(paths)
  for _, path in ipairs(paths) do
    for name, cell in pairs(history.getLocals(path)) do
      cells[name] = cells[name] or rawget(_G, name) == nil and cell or nil
    end
  end
  cells._ENV = nil
  return cells
end

---The compiler keeps no variable for a <const> number, so its value comes from the text.
---@param path string
---@param name any
---@return number?
local function findConstant(path, name)
  local text = history.versions[path] and history.versions[path].text or ""
  for _, number in ipairs(text:find("<const>", 1, true) and findNumbers(text) or {}) do
    if number.name == name then
      return tonumber(number.numeral)
    end
  end
end

---@param path string
---@param extras table<string, any> in place of the globals of those names
---@return table environment
function scope.newEnvironment(path, extras)
  local cells = findCells(path)
  return setmetatable({}, {
    __index = function(_, name)
      if cells[name] then
        return cells[name]()
      elseif rawget(_G, name) ~= nil then
        return extras[name] or rawget(_G, name)
      end
      return findConstant(path, name)
    end,
    __newindex = function(_, name, value)
      slots.set(cells[name] or _G, name, value)
    end,
  })
end

---@param value any
---@return table[] tables where its fields and methods are listed
local function listingsOf(value)
  local listings = { type(value) == "table" and value or nil }
  local metatable = debug.getmetatable(value)
  for _, name in ipairs(type(value) == "userdata" and { "fields", "members" } or {}) do
    listings[#listings + 1] = metatable and rawget(metatable, name)
  end
  while metatable and type(rawget(metatable, "__index")) == "table" and #listings < 20 do
    listings[#listings + 1] = rawget(metatable, "__index")
    metatable = debug.getmetatable(listings[#listings])
  end
  return listings
end

---@param value any
---@param name string|integer
---@return any field without running any of the game's code
local function peek(value, name)
  if type(value) == "userdata" then
    return select(2, pcall(function() return value[name] end))
  end
  for _, listing in ipairs(listingsOf(value)) do
    if rawget(listing, name) ~= nil then
      return rawget(listing, name)
    end
  end
end

---@param line string up to the cursor
---@return string[] names those that the last word could become, sorted
---@return string word
function scope.complete(line)
  local path, code = scope.split(line)
  local chain, word = code:match("[%a_][%w_.:%[%]]*$") or "", code:match("[%w_]*$")
  chain = chain:match("^.*%[(%a.*)$") or chain
  local listings = { findCells(path), _G }
  if chain:sub(1, -#word - 1):find("[.:]$") then
    local value = scope.newEnvironment(path, {})[chain:match("^[%w_]+")]
    for step in chain:sub(1, -#word - 1):gmatch("[.:%[]([%w_]+)") do
      value = peek(value, math.tointeger(tonumber(step)) or step)
    end
    listings = listingsOf(value)
  end
  local names, isListed = {}, {}
  for _, listing in ipairs(listings) do
    for name in next, listing do
      local isOffered = type(name) == "string" and name:find("^[%a_][%w_]*$") and (word ~= "" or not name:find("^_"))
      if isOffered and name:sub(1, #word) == word and not isListed[name] then
        names[#names + 1], isListed[name] = name, true
      end
    end
  end
  table.sort(names)
  return names, word
end

return scope
