-- Says which item of an edited list is which item of the list before. Lines, functions, list elements and obstacles
-- all keep their identity through this.

-- Above this many comparisons, changed items pair by position alone.
local MOST_COMPARISONS = 10000

---@class reload.Alignment
---@field newOf table<integer, integer> by position in the old list
---@field oldOf table<integer, integer> by position in the new list

---@param match reload.Alignment
---@param i integer
---@param j integer
local function link(match, i, j)
  match.newOf[i], match.oldOf[j] = j, i
end

---Equal keys pair where they stand if they can, and otherwise in order.
---@param match reload.Alignment
---@param old any[]
---@param new any[]
local function linkEqual(match, old, new)
  local first, lastOld, lastNew = 1, #old, #new
  while first <= lastOld and first <= lastNew and rawequal(old[first], new[first]) do
    link(match, first, first)
    first = first + 1
  end
  while first <= lastOld and first <= lastNew and rawequal(old[lastOld], new[lastNew]) do
    link(match, lastOld, lastNew)
    lastOld, lastNew = lastOld - 1, lastNew - 1
  end
  local waiting = {}
  for i = lastOld, first, -1 do
    local key = old[i]
    if lastOld == lastNew and rawequal(key, new[i]) then
      link(match, i, i)
    elseif key == key then
      waiting[key] = waiting[key] or {}
      table.insert(waiting[key], i)
    end
  end
  for j = first, lastNew do
    local i = not match.oldOf[j] and waiting[new[j]] and table.remove(waiting[new[j]])
    if i then
      link(match, i, j)
    end
  end
end

---The unpaired items, each with the position that it would have in the new list if it had been edited in place.
---@param match reload.Alignment
---@param count integer
---@return integer[] positions
---@return table<integer, integer> expected
local function unpairedOld(match, count)
  local positions, expected, place = {}, {}, 0
  for i = 1, count do
    place = match.newOf[i] or place + 1
    if not match.newOf[i] then
      positions[#positions + 1], expected[i] = i, place
    end
  end
  return positions, expected
end

---@param match reload.Alignment
---@param old any[]
---@param new any[]
---@param likeness fun(old: any, new: any, isInPlace: boolean): number?
local function linkAlike(match, old, new, likeness)
  local positions, expected = unpairedOld(match, #old)
  local open = {}
  for j = 1, #new do
    open[#open + 1] = not match.oldOf[j] and j or nil
  end
  local options = {}
  for _, i in ipairs(positions) do
    for _, j in ipairs(#positions * #open <= MOST_COMPARISONS and open or { expected[i] }) do
      local score = j <= #new and likeness(old[i], new[j], j == expected[i])
      if score then
        options[#options + 1] = { i = i, j = j, score = score + 0.1 / (1 + math.abs(j - expected[i])) - i * 1e-9 }
      end
    end
  end
  table.sort(options, function(a, b)
    return a.score > b.score
  end)
  for _, option in ipairs(options) do
    if not match.newOf[option.i] and not match.oldOf[option.j] then
      link(match, option.i, option.j)
    end
  end
end

---@param list any[]
---@param keyOf (fun(item: any): any)?
---@return any[]
local function keysOf(list, keyOf)
  if not keyOf then
    return list
  end
  local keys = {}
  for i = 1, #list do
    keys[i] = keyOf(list[i])
  end
  return keys
end

---@param old any[]
---@param new any[]
---@param keyOf (fun(item: any): any)? items with equal keys are unchanged; by default an item is its own key
---@param likeness fun(old: any, new: any, isInPlace: boolean): number? for the rest: about 0 to 1, or nil if unrelated
---@return reload.Alignment
return function(old, new, keyOf, likeness)
  local match = { newOf = {}, oldOf = {} }
  linkEqual(match, keysOf(old, keyOf), keysOf(new, keyOf))
  linkAlike(match, old, new, likeness)
  return match
end
