---@param text string
---@return string text that a font accepts, and of a length that fits a window
return function(text)
  text = text:sub(1, 4000):gsub("\t", "    "):gsub("[\0-\9\11-\31]", "")
  while not utf8.len(text) do
    local _, bad = utf8.len(text)
    text = text:sub(1, bad - 1) .. "?" .. text:sub(bad + 1)
  end
  return text
end
