-- The code side of one reload: which function became which, and putting the new ones in place.

local closures = require "host.reload.code.closures"
local native = require "host.reload.native"

---@class reload.Succession
---@field old reload.Prototype
---@field new reload.Prototype
---@field version reload.Version the new one's

---@class reload.Edit
---@field previous table<string, reload.Version> by path
---@field versions table<string, reload.Version> by path
---@field sources table<string, true> the edited files' chunk names
---@field successors table<string, reload.Succession> by the old code's dump
local Edit = {}
Edit.__index = Edit

---Closures that an earlier edit could not reach, which a later one may.
---@type table<string, reload.Succession>
local leftBehind = {}

---@param running table<string, reload.Version>
---@param versions table<string, reload.Version>
---@return reload.Edit
function Edit.new(running, versions)
  local self = setmetatable({ previous = {}, versions = versions, sources = {}, successors = {} }, Edit)
  for path, version in pairs(versions) do
    self.previous[path], self.sources["@" .. path] = running[path], true
    if running[path] then
      version:follow(running[path])
      version:findSuccessors(running[path], self.successors)
    end
  end
  return self
end

---@param prototype reload.Prototype
---@return string
local function namesOf(prototype)
  local names = {}
  for i, upvalue in ipairs(prototype.upvalues) do
    names[i] = upvalue.name
  end
  return table.concat(names, " ")
end

---@param old reload.Prototype one that ran as the game loaded
---@param new reload.Prototype
---@param ran table<string, true>
---@return boolean
function Edit:runsAlike(old, new, ran)
  if old.own ~= new.own or namesOf(old) ~= namesOf(new) then
    return false
  end
  for i, child in ipairs(old.children) do
    local succession = self.successors[child.dump]
    if not succession or succession.new ~= new.children[i] or not closures.canRemake(succession) then
      return false
    elseif ran[child.dump] and not self:runsAlike(child, succession.new, ran) then
      return false
    end
  end
  return true
end

---Whether loading would go exactly as before, as it does when the edit is inside love.update.
---@param ran table<string, true> the dumps of the functions that ran as the game loaded
---@return boolean
function Edit:leavesLoadingAlone(ran)
  for path, version in pairs(self.versions) do
    if not self.previous[path] or not self:runsAlike(self.previous[path]:functions(), version:functions(), ran) then
      return false
    end
  end
  return true
end

---@param dump string
---@return string dump after the edit
function Edit:renamed(dump)
  return self.successors[dump] and self.successors[dump].new.dump or dump
end

---@param dump string
---@return reload.Succession?
function Edit:successionOf(dump)
  local earlier = leftBehind[dump]
  local later = self.successors[earlier and earlier.new.dump or dump]
  return earlier and later and { old = earlier.old, new = later.new, version = later.version } or later
end

---@param replacements table<any, any> gains the closures
---@param skipped table<any, true> objects that hold nothing of the running game's
---@param cellOf fun(path: string, name: string): function? a file's local
---@param warn reload.Warn
function Edit:swapIn(replacements, skipped, cellOf, warn)
  local stuck = {}
  local underWay = native.replaceEverywhere(skipped, replacements, self.sources, function(closure)
    local dump = string.dump(closure)
    local succession = self:successionOf(dump)
    if not succession or succession.new.dump == dump then
      return nil
    end
    local remade, missing = closures.remake(closure, succession, cellOf)
    if not remade and not leftBehind[dump] and not stuck[dump] then
      local place = succession.version.path .. ":" .. succession.new.line
      warn(place, ("closures made before the edit keep their old code, as they never held '%s'"):format(missing))
    end
    if remade then
      replacements[remade] = false
    else
      stuck[dump] = succession
    end
    return remade
  end)
  for closure in pairs(underWay) do
    local succession = self.successors[string.dump(closure)]
    if succession and succession.old.own ~= succession.new.own then
      warn(succession.version.path .. ":" .. succession.new.line, "a call that is under way finishes on the old code")
    end
  end
  for dump, succession in pairs(leftBehind) do
    stuck[dump] = stuck[dump] or not self.versions[succession.version.path] and succession or nil
  end
  leftBehind = stuck
end

return Edit
