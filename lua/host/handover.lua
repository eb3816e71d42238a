-- What one start of the game leaves for the next, as text: all that outlasts a Lua state.

local handover = {}

---@param value any a number, string or boolean, or a table of such values
---@param pieces string[]
local function write(value, pieces)
  if type(value) ~= "table" then
    -- The host's `load` reads source with two dots in a row a second time, in search of concatenations.
    pieces[#pieces + 1] = type(value) == "string" and ("%q"):format(value):gsub("%.", "\\046") or ("%q"):format(value)
    return
  end
  local count = 0
  pieces[#pieces + 1] = "{"
  for key, field in next, value do
    if key == count + 1 then
      count = key
    else
      pieces[#pieces + 1] = "["
      write(key, pieces)
      pieces[#pieces + 1] = "]="
    end
    write(field, pieces)
    pieces[#pieces + 1] = ","
  end
  pieces[#pieces + 1] = "}"
end

---@param state table
---@return string
function handover.write(state)
  local pieces = { "return " }
  write(state, pieces)
  return table.concat(pieces)
end

---@param text string? none at the first start
---@return table state
function handover.read(text)
  return text and assert(load(text, "=handover", "t", {}))() or {}
end

return handover
