-- A record of everything that the files built as they loaded: a node for each table, closure and captured
-- variable, holding the values that it started with.

local slots = require "host.reload.state.slots"

---In a node's fields, a table is either a node or the wrapper of a table that the files were given, with no `kind`.
---@class reload.Node
---@field kind "table"|"cell"|"closure"|"built"|"opaque"|"record"
---@field object any what it stands for
---@field live any the running game's counterpart, once known
---@field fields table
---@field parent reload.Node? with `key`, where it was first found
---@field key any
---@field isShared boolean? whether it was found elsewhere too
---@field hasNodeKeys boolean?
---@field isData boolean? whether it was found within a list
---@field dump string? a closure's code
---@field recipe reload.Recipe? how a lariat object was built

---What a graph must be told about the values that it meets.
---@class reload.Context
---@field isLive boolean whether the objects are the running game's
---@field isGiven fun(value: any): boolean for what the files did not build, and so is not captured
---@field isHostCode fun(closure: function): boolean
---@field originalOf table<function, function> for proxies
---@field describe fun(value: any): reload.Recipe?, table? the parts of something that Lua cannot see into

---@class reload.Graph
---@field root reload.Node
---@field nodes table<any, reload.Node> by object; for cells, by the variable's id
---@field watched table<reload.Node, table> the last seen contents of whatever a file loaded later may add to
---@field context reload.Context
---@field unfilled reload.Node[]
local Graph = {}
Graph.__index = Graph

local IS_OBJECT = { table = true, ["function"] = true, userdata = true, thread = true }
local wrappers = setmetatable({}, { __mode = "k" })

---@param value any from a node's fields
---@return boolean
function Graph.isNode(value)
  return type(value) == "table" and value.kind ~= nil
end

---@param value any
---@return any field
function Graph.wrap(value)
  if type(value) ~= "table" then
    return value
  end
  wrappers[value] = wrappers[value] or { live = value, object = value }
  return wrappers[value]
end

---@param field any
---@return any value in the running game
function Graph.liveOf(field)
  if type(field) == "table" then
    return field.live
  end
  return field
end

---@param context reload.Context
---@return reload.Graph
function Graph.new(context)
  return setmetatable({
    root = { kind = "record", fields = {} },
    nodes = setmetatable({}, { __mode = "v" }),
    watched = setmetatable({}, { __mode = "k" }),
    context = context,
    unfilled = {},
  }, Graph)
end

---@param node reload.Node
---@return any
local function idOf(node)
  return node.kind == "cell" and debug.upvalueid(node.object, 1) or node.object
end

---@param kind string
---@param object any
---@param parent reload.Node?
---@param key any
---@return reload.Node
function Graph:add(kind, object, parent, key)
  local live = self.context.isLive and object or nil
  local node = { kind = kind, object = object, live = live, fields = {}, parent = parent, key = key }
  self.unfilled[#self.unfilled + 1] = node
  return node
end

---@param value any
---@param parent reload.Node?
---@param key any
---@return any field
function Graph:capture(value, parent, key)
  local kind = type(value)
  if not IS_OBJECT[kind] then
    return value
  end
  local node, context = self.nodes[value], self.context
  if node then
    node.isShared = true
    return node
  elseif context.originalOf[value] then
    return context.originalOf[value]
  elseif value == slots.METATABLE or context.isGiven(value) then
    return Graph.wrap(value)
  end
  local isClosure = kind == "function" and not context.isHostCode(value)
  self.nodes[value] = self:add(kind == "table" and "table" or isClosure and "closure" or "opaque", value, parent, key)
  return self.nodes[value]
end

---@param node reload.Node
---@param closure function
function Graph:addUpvalues(node, closure)
  for index, name in slots.upvalues(closure) do
    local id = debug.upvalueid(closure, index)
    node.fields[name] = self.nodes[id] or self:add("cell", slots.cellOf(closure, index), node, name)
    self.nodes[id] = node.fields[name]
  end
end

---@param node reload.Node
---@param key any
---@param value any
---@return any value that the object holds there now
function Graph:setField(node, key, value)
  local field = key
  if IS_OBJECT[type(key)] then
    field = self:capture(key)
    node.hasNodeKeys = node.hasNodeKeys or Graph.isNode(field)
  end
  node.fields[field] = self:capture(value, node, field)
  -- A proxy that a file kept, as in `local random = math.random`, must not slow the game.
  local original = self.context.isLive and self.context.originalOf[value]
  if original then
    slots.set(node.object, key, original)
  end
  return original or value
end

---@param node reload.Node
function Graph:fill(node)
  if node.kind == "closure" then
    node.dump = string.dump(node.object)
    self:addUpvalues(node, node.object)
  elseif node.kind == "opaque" then
    local recipe, parts = self.context.describe(node.object)
    node.kind, node.recipe = recipe and "built" or "opaque", recipe
    for key, value in next, parts or {} do
      node.fields[key] = self:capture(value, node, key)
    end
  else
    local contents, fields = slots.copy(node.object), node.fields
    for key, value in next, contents do
      if IS_OBJECT[type(value)] or IS_OBJECT[type(key)] then
        contents[key] = self:setField(node, key, value)
      else
        fields[key] = value
      end
    end
    -- Elements of lists are data, and can be very many; files add to what has a name.
    if type(node.key) ~= "number" and not (node.parent and node.parent.isData) then
      self.watched[node] = contents
    else
      node.isData = true
    end
  end
end

---Captures all that can be reached from what has been added.
function Graph:finish()
  for _, node in ipairs(self.unfilled) do
    self:fill(node)
  end
  self.unfilled = {}
end

---@param field any
---@return any value that it was captured from
local function objectOf(field)
  if type(field) == "table" then
    return field.object
  end
  return field
end

---Captures what has been written where `findWrites` does not look: to the elements of lists, and to lariat objects.
function Graph:refresh()
  local stale = {}
  for _, node in pairs(self.nodes) do
    stale[#stale + 1] = (node.isData or node.kind == "built") and node or nil
  end
  for _, node in ipairs(stale) do
    local contents = node.kind == "built" and select(2, self.context.describe(node.object)) or slots.copy(node.object)
    for key, field in next, node.fields do
      if slots.isSame(contents[objectOf(key)], objectOf(field)) then
        contents[objectOf(key)] = nil
      else
        node.fields[key] = nil
      end
    end
    for key, value in next, contents do
      self:setField(node, key, value)
    end
  end
end

---Captures a table that was there before the files, such as _G.
---@param object table
function Graph:addRoot(object)
  local key = Graph.wrap(object)
  if not self.root.fields[key] then
    self.root.fields[key] = self:add("table", object, self.root, key)
    self.root.fields[key].live = object
  end
end

---@param path string
---@param holder function? has the file's locals as its upvalues
---@param results any[]
function Graph:addFile(path, holder, results)
  local file = { kind = "record", fields = {}, parent = self.root, key = path }
  self.root.fields[path] = file
  for i, result in ipairs(results) do
    file.fields["result " .. i] = self:capture(result, file, "result " .. i)
  end
  if holder then
    self:addUpvalues(file, holder)
  end
end

---Reports each slot that has been written since the last look.
---@param report fun(node: reload.Node, key: any, value: any)
function Graph:findWrites(report)
  for node, seen in pairs(self.watched) do
    local keys = slots.changedKeys(node.object, seen)
    for i = 1, keys and #keys or 0 do
      ---@cast keys -?
      report(node, keys[i], slots.get(node.object, keys[i]))
      seen[keys[i]] = slots.get(node.object, keys[i])
    end
  end
end

---@param holder reload.Holder
---@return reload.Node?
function Graph:nodeOfHolder(holder)
  if type(holder) == "function" then
    return self.nodes[debug.upvalueid(holder, 1)]
  end
  return self.nodes[holder] or self.root.fields[wrappers[holder]]
end

---Turns a dry run's graph into the running game's, once every node has its `live`.
---@param context reload.Context
function Graph:goLive(context)
  local nodes = setmetatable({}, { __mode = "v" })
  for _, node in pairs(self.nodes) do
    if node.live ~= nil then
      node.object = node.live
      nodes[idOf(node)] = node
    end
  end
  for node in pairs(self.watched) do
    self.watched[node] = node.live and slots.copy(node.live)
  end
  self.nodes, self.context = nodes, context
end

---Follows a swap of code.
---@param replacements table<any, any>
function Graph:replace(replacements)
  for old, new in pairs(replacements) do
    local node = self.nodes[old]
    if new and node and node.kind == "closure" then
      node.object, node.live, node.dump = new, new, string.dump(new)
      self.nodes[old], self.nodes[new] = nil, node
    end
  end
  for _, seen in pairs(self.watched) do
    for key, value in next, seen do
      seen[key] = replacements[value] or value
    end
  end
end

return Graph
