-- Keeps what each edit overwrites or drops for a few saves. If one of those takes the edit back, as when a typo is
-- undone, the state returns with it.

local Graph = require "host.reload.state.graph"
local slots = require "host.reload.state.slots"

local isNode, liveOf = Graph.isNode, Graph.liveOf

local undo = {}

---Enough to fumble a correction. Later, the same words are a new edit.
local SAVES_KEPT = 5

---@class reload.Overwritten
---@field initial any the field as the code before the edit left it
---@field played { [1]: any }? its value, if play had changed it
---@field save integer

---By table or variable, or by path for a file's locals; then by key.
---@type table<any, table<any, reload.Overwritten>>
local kept = setmetatable({}, { __mode = "k" })
local saves = 0

---Call for each save that has been applied.
function undo.countSave()
  saves = saves + 1
  for holder, entries in pairs(kept) do
    for key, entry in pairs(entries) do
      entries[key] = saves - entry.save <= SAVES_KEPT and entry or nil
    end
    kept[holder] = next(entries) and entries or nil
  end
end

---Notes a slot that the edit is about to change.
---@param holder any
---@param key any
---@param initial any
---@param value any
function undo.keep(holder, key, initial, value)
  local played = not slots.isSame(value, liveOf(initial)) and { value } or nil
  if initial ~= nil and (played or isNode(initial)) then
    kept[holder] = kept[holder] or {}
    kept[holder][key] = { initial = initial, played = played, save = saves }
  end
end

---Notes the file-level locals that the edit drops.
---@param pairing reload.Pairing
function undo.keepLocals(pairing)
  for _, old in ipairs(pairing.order) do
    for name, cell in next, old.kind == "record" and old.key and old.fields or {} do
      if isNode(cell) and cell.kind == "cell" and not pairing.newOf[cell] then
        undo.keep(old.key, name, cell, cell.live)
      end
    end
  end
end

---Pairs what seems new in the edit with what a recent one dropped from the same place.
---@param pairing reload.Pairing
function undo.pairReturning(pairing)
  -- A lariat object that went with an edit was destroyed, and is built again.
  pairing.skipsBuilt = true
  local starts = {}
  for _, old in ipairs(pairing.order) do
    for key, entry in pairs(kept[old.kind == "record" and old.key or old.live] or {}) do
      local field = pairing.newOf[old].fields[key]
      starts[#starts + 1] = pairing:canPair(entry.initial, field) and { entry.initial, field } or nil
    end
  end
  pairing:pair(starts)
end

---Writes the edit's value, or the value from before the edit that this one takes back.
---@param holder reload.Holder
---@param key any
---@param old any the field before the edit
---@param new any the field after it
---@param pairing reload.Pairing
function undo.write(holder, key, old, new, pairing)
  local entry, value = kept[holder] and kept[holder][key], slots.get(holder, key)
  if not (entry and pairing:isUnchanged(entry.initial, new)) then
    undo.keep(holder, key, old, value)
    value = liveOf(new)
  elseif old ~= nil or value == nil then
    value = (entry.played or { liveOf(new) })[1]
    kept[holder][key] = nil
  end
  slots.set(holder, key, value)
end

return undo
