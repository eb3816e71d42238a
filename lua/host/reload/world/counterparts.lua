-- Finds the objects that now stand for those that loading built. A game that starts its level again builds a new world,
-- or new obstacles, with the same code, and it is those that an edit must reach.

local Graph = require "host.reload.state.graph"
local calls = require "host.reload.loading.calls"
local physics = require "host.reload.physics.objects"
local slots = require "host.reload.state.slots"

local counterparts = {}

---Obstacles that were destroyed by a call, as opposed to taken away by a restore.
local wasDestroyedByCall = setmetatable({}, { __mode = "k" })

---For an obstacle that an edit built again, the one before it, which a restore may bring back.
counterparts.predecessorOf = setmetatable({}, { __mode = "k" })

---These speak of the replaced objects themselves, so a reload must not put their successors in them.
counterparts.ownTables = { wasDestroyedByCall, counterparts.predecessorOf }

---Call once, before the game loads.
function counterparts.watchDestruction()
  local members = debug.getregistry()["lariat.Obstacle"].members
  local destroy = members.destroy
  function members.destroy(obstacle)
    wasDestroyedByCall[obstacle or destroy] = true
    destroy(obstacle)
  end
end

---@param object any
---@return boolean
function counterparts.wasTakenByRestore(object)
  return getmetatable(object) == "lariat.Obstacle" and object.isDestroyed and not wasDestroyedByCall[object]
end

---@param node reload.Node a lariat object's
---@return boolean whether the running game still has it
function counterparts.isInPlay(node)
  if node.recipe.kind then
    return physics.isInPlay(node)
  end
  local live, owner = node.live, Graph.liveOf(node.fields.owner)
  return live ~= nil and not live.isDestroyed and (not owner or live.world == owner.world)
end

---@param nodes reload.Node[] of the old code's objects
---@return table<string, true> sites those whose level play has left: most of its obstacles or physics bodies are gone
function counterparts.findAbandonedSites(nodes)
  local built, left, abandoned = {}, {}, {}
  for _, node in ipairs(nodes) do
    local site = node.recipe.site
    if node.fields.x and node.live then
      built[site], left[site] = (built[site] or 0) + 1, (left[site] or 0) + (counterparts.isInPlay(node) and 1 or 0)
    end
  end
  for site, count in pairs(built) do
    -- A room's walls, at the most, are the same in the next level.
    abandoned[site] = count >= 3 and left[site] <= count // 4 or nil
  end
  return abandoned
end

---Goes through the game's variables and tables in step with the graph.
---@param root reload.Node
---@param known table<any, reload.Node> what loading built, in the running game
---@return table<reload.Node, any> found what is now held in a node's place; false if it is still held in one of them
---@return table<reload.Node, reload.Node> holders where that is
local function findReplacements(root, known)
  local found, holders, isSeen, queue = {}, {}, { [root] = true }, { root }
  for _, node in ipairs(queue) do
    local holder = (node.kind == "table" or node.kind == "cell") and (found[node] or node.live)
    for key, field in next, node.fields do
      if Graph.isNode(field) and holder and field.live ~= nil then
        local value = slots.get(holder, Graph.liveOf(key))
        -- Play shifts the elements of a list, so a position tells only in a list that was built anew.
        local isNamed = type(key) == "string" or found[node]
        local isAlike = type(value) == type(field.live) and calls.typeOf(value) == calls.typeOf(field.live)
        if rawequal(value, field.live) then
          found[field] = false
        elseif found[field] == nil and isNamed and isAlike and not known[value] then
          found[field], holders[field] = value, node
        end
      end
      if Graph.isNode(field) and field.kind ~= "built" and not isSeen[field] then
        queue[#queue + 1], isSeen[field] = field, true
      end
    end
  end
  return found, holders
end

---@param obstacle lariat.Obstacle
---@return string
local function outlineOf(obstacle)
  return obstacle.kind .. obstacle.radius .. " " .. table.concat(obstacle:getPoints(), " ")
end

---@param world lariat.World
---@param known table<any, any>
---@return table<string, lariat.Obstacle> obstacles those that play built, by outline
local function indexByOutline(world, known)
  local index = {}
  for _, obstacle in ipairs(world:getObstacles()) do
    if not known[obstacle] then
      index[outlineOf(obstacle)] = obstacle
    end
  end
  return index
end

---@param node reload.Node
---@param replacement any what the game now holds under its name
---@param isLost boolean
---@return boolean
local function canReplace(node, replacement, isLost)
  if node.recipe.kind then
    return (isLost or not node.fields.parent) and physics.isInPlay(node, replacement)
  end
  local owner = Graph.liveOf(node.fields.owner)
  return not replacement.isDestroyed and (not owner or isLost and replacement.world == owner.world)
end

---Points the nodes at what has taken their objects' places: by the name that it is held under, or else by its outline.
---@param graph reload.Graph the old code's dry run's
---@param built reload.Node[] its lariat objects, in order of creation
---@param known table<any, reload.Node>
function counterparts.follow(graph, built, known)
  if #built == 0 then
    return
  end
  local indexes, found, holders = {}, findReplacements(graph.root, known)
  for _, node in ipairs(built) do
    local owner, replacement = Graph.liveOf(node.fields.owner), found[node]
    local isLost = node.live ~= nil and not counterparts.isInPlay(node)
    if replacement and canReplace(node, replacement, isLost) then
      node.live = replacement
      local holder = holders[node]
      while holder and found[holder] do
        holder.live, holder = found[holder], holders[holder]
      end
    elseif isLost and node.recipe.kind then
      node.live = physics.findTwin(node, known, indexes) or node.live
    elseif isLost and node.fields.x and not owner.isDestroyed then
      indexes[owner] = indexes[owner] or indexByOutline(owner, known)
      local outline = outlineOf(node.object)
      node.live, indexes[owner][outline] = indexes[owner][outline] or node.live, nil
    end
  end
end

return counterparts
