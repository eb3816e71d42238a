-- The one place where the game's Lua files are compiled: conf.lua, main.lua, `require` and love.filesystem.load.

local scripts = {}

---@param path string within the game, such as "src/Player.lua"
---@return function? chunk
---@return string? problem
function scripts.compile(path)
  local source, problem = love.filesystem.read(path)
  if not source then
    return nil, problem --[[@as string]]
  end
  -- The newline of a #! line stays, so that line numbers hold.
  source = source:gsub("^\xEF\xBB\xBF", ""):gsub("^#[^\n]*", "")
  return load(source, "@" .. path, "t")
end

---Raises if the file does not compile.
---@param path string
---@return function chunk
function scripts.load(path)
  local chunk, problem = scripts.compile(path)
  return chunk or error(problem, 0)
end

---A searcher for `require`.
---@param name string with dots or slashes
---@return function|string chunkOrReport
---@return string? path
function scripts.search(name)
  local stem, tried = name:gsub("%.", "/"), {}
  for pattern in love.filesystem.getRequirePath():gmatch("[^;]+") do
    local path = pattern:gsub("%?", { ["?"] = stem })
    local info = love.filesystem.getInfo(path)
    if info and info.type ~= "directory" then
      return scripts.load(path), path
    end
    tried[#tried + 1] = ("no file '%s' in the game"):format(path)
  end
  return table.concat(tried, "\n\t")
end

return scripts
