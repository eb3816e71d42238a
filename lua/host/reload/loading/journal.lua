-- The answers that loading got from outside Lua: times, random numbers, images. Each is filed under the line that asked
-- and what it asked, so it stays with its line as the file is edited.

local calls = require "host.reload.loading.calls"

---@class reload.Journal
---@field answers table<string, table[]> the results of each call, by key and then by turn
---@field keys string[] of a dry run's calls, in order
---@field turns integer[] likewise
local Journal = {}
Journal.__index = Journal

local WEAK = { __mode = "v" }

---@return reload.Journal
function Journal.new()
  return setmetatable({ answers = {}, keys = {}, turns = {} }, Journal)
end

---@param key string a site, a zero byte and the question
---@param turn integer
---@return table? results
function Journal:get(key, turn)
  local results = self.answers[key] and self.answers[key][turn]
  if results and getmetatable(results) == WEAK then
    return results[1] and table.pack(results[1])
  end
  return results
end

---@param key string
---@param turn integer
---@param results table
function Journal:set(key, turn, results)
  local answers = self.answers[key] or {}
  self.answers[key], answers[turn] = answers, results
end

---A texture that the game drops must not be kept for the journal's sake.
---@param results table
function Journal.holdWeakly(results)
  local name = calls.typeOf(results[1])
  if name == "Image" or name == "Canvas" then
    setmetatable(results, WEAK)
  end
end

---Makes a dry run's journal fit to be the running game's.
function Journal:goLive()
  self.keys, self.turns = {}, {}
  for _, answers in pairs(self.answers) do
    for _, results in pairs(answers) do
      Journal.holdWeakly(results)
    end
  end
end

---@param other reload.Journal
---@return table<string, { all: integer[], own: integer[] }> calls by question: all, and those that the other lacks
function Journal:byQuestion(other)
  local groups = {}
  for i, key in ipairs(self.keys) do
    local question = key:match("^[^\0]*(.*)$")
    groups[question] = groups[question] or { all = {}, own = {} }
    table.insert(groups[question].all, i)
    if not other:get(key, self.turns[i]) then
      table.insert(groups[question].own, i)
    end
  end
  return groups
end

---@param other reload.Journal
---@return boolean
function Journal:hasMoreThan(other)
  for i, key in ipairs(self.keys) do
    if not other:get(key, self.turns[i]) then
      return true
    end
  end
  return false
end

---When an edit splits or joins lines, the same questions come from other lines. They get the answers left over.
---@param old reload.Journal
---@param new reload.Journal
---@return reload.Journal? corrections
function Journal.reassign(old, new)
  if not (new:hasMoreThan(old) and old:hasMoreThan(new)) then
    return nil
  end
  local asked, corrections = old:byQuestion(new), nil
  for question, after in pairs(new:byQuestion(old)) do
    local before = asked[question]
    if before and #before.own > 0 then
      local list = #before.all == #after.all and "all" or "own"
      for n = 1, math.min(#before[list], #after[list]) do
        local i, j = before[list][n], after[list][n]
        corrections = corrections or Journal.new()
        corrections:set(new.keys[j], new.turns[j], old.answers[old.keys[i]][old.turns[i]])
      end
    end
  end
  return corrections
end

return Journal
