---@return string? place the file and line of the innermost call in the game's own code
return function()
  for level = 2, 200 do
    local frame = debug.getinfo(level, "Sl")
    if not frame then
      return nil
    end
    local folder = frame.source:match("^@lua/(%l+)/")
    if frame.currentline > 0 and folder ~= "host" and folder ~= "lariat" then
      return frame.short_src .. ":" .. frame.currentline
    end
  end
end
