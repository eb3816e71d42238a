-- Says which node of one graph is which node of another: those that the same names lead to. Where names disagree, as
-- when `current = states.menu` becomes `current = states.play`, the most alike win.

local Graph = require "host.reload.state.graph"
local align = require "host.reload.align"
local slots = require "host.reload.state.slots"

local isNode, listOf = Graph.isNode, slots.listOf

local HASH_DEPTH = 3

---@class reload.Candidate
---@field old reload.Node
---@field new reload.Node
---@field votes integer how many ways lead to it
---@field rival reload.Candidate? the next for the same old node
---@field score number?
---@field [integer] reload.Candidate those that it leads to

---@class reload.Pairing
---@field newOf table<reload.Node, reload.Node>
---@field oldOf table<reload.Node, reload.Node>
---@field order reload.Node[] the paired old nodes, each after one that leads to it
---@field edit reload.Edit what lies between the two graphs' code
---@field isInherited table<string, true> the dumps of the new functions that descend from old ones
---@field hashes table<integer, table<reload.Node, integer>> by depth
---@field leafHashes table<reload.Node, integer> for those that look the same at any depth
---@field ids table<any, integer>
---@field idCount integer
---@field skipsBuilt boolean? whether lariat objects pair no more
local Pairing = {}
Pairing.__index = Pairing

---@param edit reload.Edit
---@return reload.Pairing
function Pairing.new(edit)
  local self = { newOf = {}, oldOf = {}, order = {}, hashes = {}, leafHashes = {}, ids = {}, idCount = 0 }
  self.edit, self.isInherited = edit, {}
  for _, succession in pairs(edit.successors) do
    self.isInherited[succession.new.dump] = true
  end
  for depth = 0, HASH_DEPTH do
    self.hashes[depth] = {}
  end
  return setmetatable(self, Pairing)
end

---@param value any
---@return integer
function Pairing:idOf(value)
  value = value ~= value and "NaN" or value
  local id = self.ids[value]
  if not id then
    self.idCount = self.idCount + 1
    id = self.idCount * 0x9E3779B97F4A7C15
    id = (id ~ id >> 31) * 0xBF58476D1CE4E5B9
    self.ids[value] = id
  end
  return id
end

---Equal for values that look the same down to that depth.
---@param value any
---@param depth integer
---@return integer
function Pairing:hash(value, depth)
  if type(value) ~= "table" or not value.kind then
    return self.ids[value] or self:idOf(value)
  end
  local hash = depth > 0 and self.leafHashes[value] or self.hashes[depth][value]
  if hash then
    return hash
  end
  hash = self:idOf(value.dump and self.edit:renamed(value.dump) or value.kind)
  local ids, isLeaf = self.ids, depth > 0
  for key, field in next, depth > 0 and value.fields or {} do
    isLeaf = isLeaf and type(field) ~= "table"
    local mixed = (ids[key] or self:hash(key, 0)) * 31 + (ids[field] or self:hash(field, depth - 1))
    hash = hash + (mixed ~ mixed >> 29) * 0x94D049BB133111EB
  end
  local known = isLeaf and self.leafHashes or self.hashes[depth]
  known[value] = hash
  return hash
end

---@param old reload.Node
---@param new reload.Node
---@return number share from 0 to 1
function Pairing:likeness(old, new)
  local shared, total = 0, 0
  for key, field in next, old.fields do
    total = total + 1
    if new.fields[key] ~= nil then
      shared = shared + (self:hash(field, 1) == self:hash(new.fields[key], 1) and 2 or 0.5)
    end
  end
  for _ in next, new.fields do
    total = total + 1
  end
  return total == 0 and 1 or shared / total
end

---@param closure reload.Node
---@return boolean
function Pairing:isFromEditedCode(closure)
  local source = debug.getinfo(closure.object, "S").source
  return self.edit.sources[source] or source:sub(1, 1) ~= "@"
end

---Closures pair if one's code became the other's, or if one's code has gone and the other's is new.
---@param old any
---@param new any
---@return boolean
function Pairing:canPair(old, new)
  if not (isNode(old) and isNode(new) and old.kind == new.kind) then
    return false
  elseif old.kind ~= "closure" then
    return type(old.object) == type(new.object) and not (self.skipsBuilt and old.kind == "built")
  elseif self.edit.successors[old.dump] then
    return self.edit:renamed(old.dump) == new.dump
  end
  return old.dump == new.dump
    or not self.isInherited[new.dump] and self:isFromEditedCode(old) and self:isFromEditedCode(new)
end

---@param old any[]
---@param new any[]
---@param likeness (fun(old: reload.Node, new: reload.Node, isInPlace: boolean): number?)?
---@param visit fun(old: reload.Node, new: reload.Node)
function Pairing:alignLists(old, new, likeness, visit)
  if #old == 0 or #new == 0 then
    return
  end
  local match = align(old, new, function(item)
    return self:hash(item, HASH_DEPTH)
  end, function(a, b, isInPlace)
    if not self:canPair(a, b) then
      return nil
    elseif likeness then
      return likeness(a, b, isInPlace)
    end
    local share = self:likeness(a, b)
    return (isInPlace or share > 0.5) and share or nil
  end)
  for i, item in ipairs(old) do
    if self:canPair(item, new[match.newOf[i]]) then
      visit(item, new[match.newOf[i]])
    end
  end
end

---@param old reload.Node
---@param new reload.Node
---@param visit fun(old: reload.Node, new: reload.Node) gets each pair of nodes that the same name leads to
function Pairing:follow(old, new, visit)
  local list
  for key, field in next, old.fields do
    if type(field) == "table" and field.kind then
      list = list or math.type(key) == "integer" and listOf(old.fields)
      local isInList = list and math.type(key) == "integer" and list[key]
      if not isInList and self:canPair(field, new.fields[key]) then
        visit(field, new.fields[key])
      end
    end
  end
  if list then
    self:alignLists(list, listOf(new.fields), nil, visit)
  end
end

---Finds every pair that names lead to, right or wrong.
---@param starts reload.Node[][]
---@return reload.Candidate origin leads to the starts
---@return reload.Candidate[] all
---@return table<reload.Node, integer> claims how many candidates each node is in
function Pairing:explore(starts)
  local origin, all, firstOf, claims = {}, {}, {}, {}
  local from = origin
  local function propose(old, new)
    if self.newOf[old] or self.oldOf[new] then
      return
    end
    local candidate = firstOf[old]
    while candidate and candidate.new ~= new do
      candidate = candidate.rival
    end
    if not candidate then
      candidate = { old = old, new = new, votes = 0, rival = firstOf[old] }
      all[#all + 1], firstOf[old] = candidate, candidate
      claims[old], claims[new] = (claims[old] or 0) + 1, (claims[new] or 0) + 1
    end
    candidate.votes, from[#from + 1] = candidate.votes + 1, candidate
  end
  for _, start in ipairs(starts) do
    propose(start[1], start[2])
  end
  for _, candidate in ipairs(all) do
    from = candidate
    self:follow(candidate.old, candidate.new, propose)
  end
  return origin, all, claims
end

---@param all reload.Candidate[]
---@param claims table<reload.Node, integer>
---@return table<reload.Node, number> best score, for each node that is in more than one
function Pairing:scoreRivals(all, claims)
  local best = {}
  for _, candidate in ipairs(all) do
    local old, new = candidate.old, candidate.new
    local disputes = (claims[old] > 1 and 1 or 0) + (claims[new] > 1 and 1 or 0)
    if disputes > 0 then
      candidate.score = self:likeness(old, new) - 0.3 * disputes - 0.5 / candidate.votes
      best[old] = math.max(best[old] or -math.huge, candidate.score)
      best[new] = math.max(best[new] or -math.huge, candidate.score)
    end
  end
  return best
end

---Pairs all that these pairs lead to. One that a rival outscores waits until nothing better is left.
---@param starts reload.Node[][]
function Pairing:spread(starts)
  local origin, all, claims = self:explore(starts)
  local best = self:scoreRivals(all, claims)
  local queue, outscored = table.move(origin, 1, #origin, 1, {}), {}
  local function accept(candidate)
    local old, new = candidate.old, candidate.new
    if not self.newOf[old] and not self.oldOf[new] then
      self.newOf[old], self.oldOf[new], self.order[#self.order + 1] = new, old, old
      table.move(candidate, 1, #candidate, #queue + 1, queue)
    end
  end
  while #queue > 0 do
    for _, candidate in ipairs(queue) do
      if candidate.score and candidate.score < math.max(best[candidate.old], best[candidate.new]) then
        outscored[#outscored + 1] = candidate
      else
        accept(candidate)
      end
    end
    table.sort(outscored, function(a, b)
      return a.score < b.score
    end)
    queue = {}
    while #queue == 0 and #outscored > 0 do
      accept(table.remove(outscored))
    end
  end
end

---@param node reload.Node
---@param partners table<reload.Node, reload.Node>
---@return reload.Node[]
local function unpairedKeys(node, partners)
  local keys = {}
  for key in next, node.fields do
    keys[#keys + 1] = isNode(key) and not partners[key] and key or nil
  end
  return keys
end

---Fields whose keys are themselves nodes, as in a set of listeners.
---@param tables reload.Node[]
function Pairing:pairKeys(tables)
  local keys, values = {}, {}
  for _, old in ipairs(tables) do
    self:alignLists(unpairedKeys(old, self.newOf), unpairedKeys(self.newOf[old], self.oldOf), function(a, b)
      return self:likeness(a, b)
    end, function(a, b)
      keys[#keys + 1] = { a, b }
    end)
  end
  self:spread(keys)
  for _, old in ipairs(tables) do
    for key, field in next, old.fields do
      local newField = self.newOf[old].fields[self.newOf[key]]
      values[#values + 1] = self:canPair(field, newField) and { field, newField } or nil
    end
  end
  self:spread(values)
end

---Pairs these alone, so that no name can part them.
---@param fixed reload.Node[][]
function Pairing:fix(fixed)
  for _, pair in ipairs(fixed) do
    self.newOf[pair[1]], self.oldOf[pair[2]], self.order[#self.order + 1] = pair[2], pair[1], pair[1]
  end
end

---Pairs these, and all that they lead to.
---@param starts reload.Node[][]
function Pairing:pair(starts)
  local done = #self.order
  self:spread(starts)
  while done < #self.order do
    local keyed = {}
    for i = done + 1, #self.order do
      keyed[#keyed + 1] = self.order[i].hasNodeKeys and self.order[i] or nil
    end
    done = #self.order
    self:pairKeys(keyed)
  end
end

---Whether a field of the old graph and one of the new have the same value.
---@param old any
---@param new any
---@return boolean
function Pairing:isUnchanged(old, new)
  local isSameObject = isNode(old) and isNode(new) and old.live ~= nil and rawequal(old.live, new.live)
  return isSameObject or slots.isSame(self.newOf[old] or old, new)
end

return Pairing
