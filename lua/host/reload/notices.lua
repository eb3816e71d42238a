-- Finds the parts of an edit that a reload cannot apply, so that the window can say so.

local Graph = require "host.reload.state.graph"
local setOf = require "host.set_of"

local notices = {}

---@alias reload.Warn fun(place: string?, reason: string)

local BUILDS_LEVELS = setOf("loadTiled newBoundary newCapsule newCircle newPolygon newPolyline newRectangle newTiles")

---Calls that change nothing for long, or that hot reload takes back itself.
local NEEDS_NO_UNDOING = setOf("attachAnchor attachHand ignore moveAnchor moveHand pin reset setCanvas setColor update")

---A library such as hump.gamestate wraps the callbacks, and hears nothing more from one that is replaced.
---@param old reload.Graph
---@param new reload.Graph
---@param warn reload.Warn
function notices.ofLostCallbacks(old, new, warn)
  local before = old.root.fields[Graph.wrap(love)].fields
  for name, field in next, new.root.fields[Graph.wrap(love)].fields do
    if before[name] == nil and Graph.isNode(field) and type(rawget(love, name)) == "function" then
      local info = field.kind == "closure" and debug.getinfo(field.object, "S")
      local reason = ("the new love.%s replaces one that was set in play, and is not wrapped by it"):format(name)
      warn(info and info.short_src .. ":" .. info.linedefined or nil, reason)
    end
  end
end

---@param difference reload.Difference
---@param isInUse fun(object: any): boolean whether the new code has an object that the old code made a call on
---@param warn reload.Warn
function notices.ofRemovedCalls(difference, isInUse, warn)
  local isRepeated = {}
  for _, effect in ipairs(difference.due) do
    isRepeated[effect.call.name] = true
  end
  for _, effect in ipairs(difference.dropped) do
    local call = effect.call
    local isLasting = call.kind == "scene" and call.verb ~= "destroy" or call.verb:find("^set") or call.verb == "play"
    if isLasting and not isRepeated[call.name] and not NEEDS_NO_UNDOING[call.verb] then
      if not call.isMethod or isInUse(effect.arguments[1]) then
        warn(effect.place, ("removing %s does not undo it"):format(call.verb))
      end
    end
  end
end

---@param version reload.Version
---@param names table<string, true> gains those that the edited top-level statements define
local function addEditedNames(version, names)
  for line in pairs(version.editedLines) do
    if not version:functionAt(line) then
      local name = version:getStatement(line):gsub("^local%s+", ""):match("^[%a_][%w_]*")
      names[name == "return" and version.path:match("([^/]*)%.lua$") or name or ""] = true
    end
  end
end

---@param set table<any, true>
---@param other table<any, true>
---@return boolean
local function overlaps(set, other)
  for word in pairs(set) do
    if other[word] then
      return true
    end
  end
  return false
end

---A function that builds obstacles and did not run in loading may have run in play. What it built there is state.
---@param edited table<string, reload.Version>
---@param running table<string, reload.Version> all, the edited ones included
---@param ran table<string, true> the dumps of the functions that loading ran
---@param warn reload.Warn
function notices.ofLevelsBuiltInPlay(edited, running, ran, warn)
  local names, isEdited = {}, {}
  for _, version in pairs(edited) do
    addEditedNames(version, names)
    for line in pairs(version.editedLines) do
      local builder = BUILDS_LEVELS[version:getLine(line):match("[.:](%w+)%s*[({]")] and version:functionAt(line)
      isEdited[builder or version] = true
    end
  end
  for path, version in pairs(running) do
    local mayBuild = version.text:find(":new%u") or version.text:find("loadTiled", 1, true)
    for _, child in ipairs(mayBuild and version:functions().children or {}) do
      local isBuilder = not ran[child.dump] and child.name ~= "love.reloaded" and overlaps(BUILDS_LEVELS, child.words)
      if isBuilder and (isEdited[child] or overlaps(names, child.words)) then
        warn(path .. ":" .. child.line, "obstacles that this function has built in play stay as they are")
      end
    end
  end
end

return notices
