-- The three-way merge: where the old and the new initial value differ, the edit wins; elsewhere the live value stays.

local Graph = require "host.reload.state.graph"
local align = require "host.reload.align"
local slots = require "host.reload.state.slots"
local undo = require "host.reload.state.undo"

local isNode, liveOf, listOf = Graph.isNode, Graph.liveOf, slots.listOf

local merge = {}

local IS_HOLDER = { table = true, cell = true }

---@param node reload.Node with its `live`
---@param key any
---@return any
local function readLive(node, key)
  if IS_HOLDER[node.kind] then
    return slots.get(node.live, liveOf(key))
  elseif node.kind == "closure" then
    for index, name in slots.upvalues(node.live) do
      if name == key then
        return slots.cellOf(node.live, index)
      end
    end
  end
end

---Gives each new node its live counterpart: the old node's, or else its own object, which joins the game.
---@param pairing reload.Pairing
---@param new reload.Graph
function merge.findCounterparts(pairing, new)
  for _, old in ipairs(pairing.order) do
    local partner = pairing.newOf[old]
    if old.live == nil and rawequal(old.object, partner.object) then
      old.live = old.object
    elseif old.live == nil and old.parent and old.parent.live and type(old.key) ~= "number" then
      local found = readLive(old.parent, old.key)
      old.live = type(found) == type(old.object) and found or nil
    end
    partner.live = old.live
  end
  for _, node in pairs(new.nodes) do
    if node.live == nil and node.kind ~= "built" then
      node.live = node.object
    end
  end
end

---@param node reload.Node
local function joinCells(node)
  for index, name in slots.upvalues(node.object) do
    debug.upvaluejoin(node.object, index, node.fields[name].live, 1)
  end
end

---@param node reload.Node
local function pointAtLive(node)
  for key, field in next, node.fields do
    if isNode(key) then
      slots.set(node.object, key.object, nil)
    end
    if liveOf(key) ~= nil then
      slots.set(node.object, liveOf(key), liveOf(field))
    end
  end
end

---Makes what is new in the edit refer to the running game, not to the dry run.
---@param pairing reload.Pairing
---@param new reload.Graph
---@param replacements table<any, any> gains the edited closures
function merge.adopt(pairing, new, replacements)
  for _, node in pairs(new.nodes) do
    local old = pairing.oldOf[node]
    if old and old.kind == "closure" and old.dump ~= node.dump then
      replacements[node.live], node.live = node.object, node.object
    end
  end
  for _, node in pairs(new.nodes) do
    if node.kind == "closure" then
      joinCells(node)
      -- It is new code, even if an old function had the same body on the same line.
      replacements[node.object] = replacements[node.object] or false
    elseif IS_HOLDER[node.kind] and rawequal(node.live, node.object) and not (pairing.oldOf[node] or {}).live then
      pointAtLive(node)
    end
  end
end

---@class reload.Merger
---@field pairing reload.Pairing
---@field known table<any, reload.Node> the objects that the files built, in the running game
local Merger = {}
Merger.__index = Merger

---Plain values are taken for the same element if they stand in the same place; objects only if they are the same.
---@param a any
---@param b any
---@param isInPlace boolean
---@return number?
local function inPlace(a, b, isInPlace)
  return isInPlace and type(a) ~= "table" and type(b) ~= "table" and 0 or nil
end

---@param old table
---@param new table
---@return boolean
function Merger:isListEdited(old, new)
  local newOf, i = self.pairing.newOf, 1
  while old[i] ~= nil and (newOf[old[i]] or old[i]) == new[i] do
    i = i + 1
  end
  return old[i] ~= nil or new[i] ~= nil
end

---Whether elements have moved, so that merging by index would mix them up.
---@param old any[]
---@param new any[]
---@param live table
---@return boolean
local function hasShifted(old, new, live)
  local liveCount = #listOf(live)
  local hasMoved = #old ~= #new or #old ~= liveCount
  for i = 1, #old do
    if i > liveCount and rawget(live, i) ~= nil then
      return false
    end
    hasMoved = hasMoved or isNode(old[i])
  end
  return hasMoved
end

---@param old any[]
---@param new any[]
---@param live any[]
---@return any[] merged
function Merger:mergeLists(old, new, live)
  local expected, asNew, isUntouched = {}, {}, #old == #live
  for i, item in ipairs(old) do
    expected[i], asNew[i] = isNode(item) and item.live == nil and item or liveOf(item), self.pairing.newOf[item] or item
    isUntouched = isUntouched and slots.isSame(expected[i], live[i])
  end
  local edit, play = align(asNew, new, nil, inPlace), align(expected, live, nil, inPlace)

  -- An added element follows the nearest one before it that is still there. Those added at the end stay at the end.
  local added, place, lastKept = {}, 0, 0
  for j in pairs(edit.oldOf) do
    lastKept = math.max(lastKept, j)
  end
  for j, item in ipairs(new) do
    place = j > lastKept and #live or play.newOf[edit.oldOf[j]] or place
    if isUntouched or not edit.oldOf[j] then
      place = isUntouched and 0 or place
      added[place] = added[place] or {}
      added[place][#added[place] + 1] = liveOf(item)
    end
  end

  local merged = added[0] or {}
  for k, item in ipairs(isUntouched and {} or live) do
    local i = play.oldOf[k]
    local j = edit.newOf[i]
    if not i or j and slots.isSame(asNew[i], new[j]) then
      merged[#merged + 1] = item
    elseif j then
      merged[#merged + 1] = liveOf(new[j])
    end
    table.move(added[k] or {}, 1, #(added[k] or {}), #merged + 1, merged)
  end
  return merged
end

---@param old reload.Node
---@param new reload.Node
---@param live table
---@return integer count of the indices that it has dealt with
function Merger:mergeListPart(old, new, live)
  local oldList, newList = listOf(old.fields), listOf(new.fields)
  local count = math.max(#oldList, #newList)
  for i = math.min(#oldList, #newList) + 2, count do
    if old.fields[i] ~= nil and new.fields[i] ~= nil then
      return 0
    end
  end
  if not hasShifted(oldList, newList, live) then
    return 0
  end
  local liveList = listOf(live)
  local merged = self:mergeLists(oldList, newList, liveList)
  for i = 1, math.max(#liveList, #merged) do
    rawset(live, i, merged[i])
  end
  return count
end

---A table that the game has put in the place of one that a file built, as a reset does, takes the edit as well.
---@param field reload.Node
---@param found any
function Merger:mergeIntoReplacement(field, found)
  if field.kind == "table" and not field.isShared and type(found) == "table" and not self.known[found] then
    self:mergeFields(field, self.pairing.newOf[field], found)
  end
end

---@param old reload.Node
---@param new reload.Node
---@param live reload.Holder
function Merger:mergeFields(old, new, live)
  local pairing = self.pairing
  local listed = self:isListEdited(old.fields, new.fields) and self:mergeListPart(old, new, live --[[@as table]]) or 0
  local function isListed(key)
    return listed > 0 and math.type(key) == "integer" and key >= 1 and key <= listed
  end
  for key, field in next, new.fields do
    local before = old.fields[pairing.oldOf[key] or key]
    if pairing.newOf[before] == field then
      if type(key) == "string" and not rawequal(slots.get(live, key), before.live) then
        self:mergeIntoReplacement(before, slots.get(live, key))
      end
    elseif not pairing:isUnchanged(before, field) and not isListed(key) and liveOf(key) ~= nil then
      undo.write(live, liveOf(key), before, field, pairing)
    end
  end
  -- A field that the edit dropped goes too, unless the game has made it its own.
  for key, field in next, old.fields do
    local isDropped = new.fields[pairing.newOf[key] or key] == nil and not isListed(key) and liveOf(key) ~= nil
    if isDropped then
      local value = slots.get(live, liveOf(key))
      undo.keep(live, liveOf(key), field, value)
      if old.kind == "cell" or slots.isSame(value, liveOf(field)) then
        slots.set(live, liveOf(key), nil)
      end
    end
  end
end

---@param pairing reload.Pairing
---@param running reload.Graph
function merge.apply(pairing, running)
  undo.keepLocals(pairing)
  local merger = setmetatable({ pairing = pairing, known = running.nodes }, Merger)
  for _, old in ipairs(pairing.order) do
    if IS_HOLDER[old.kind] and old.live then
      merger:mergeFields(old, pairing.newOf[old], old.live)
    end
  end
end

return merge
