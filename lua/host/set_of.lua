-- A set of names, written as one string with spaces between them.

---@param words string
---@return table<string, true>
local function setOf(words)
  local set = {}
  for word in words:gmatch("%S+") do
    set[word] = true
  end
  return set
end

return setOf
