-- Splits text at "\n". The simpler "([^\n]*)\n?" would add an empty last line, as the host's gmatch is LuaJIT's.

---@param text string
---@return fun(): string? nextLine
return function(text)
  return text:gsub("[^\n]$", "%0\n"):gmatch("([^\n]*)\n")
end
