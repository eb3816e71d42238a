-- `lariat export GAME --web DIR`, and likewise --windows and --love: a folder to give to players.

local fail = require("host.failure").raise
local gatherContents = require "host.export.game"
local native = require "host.filesystem.native"
local output = require "host.export.output"
local source = require "host.filesystem.source"
local targets = require "host.export.targets"

local export = {}

local USAGE = "lariat export GAME --web DIR, --windows DIR or --love DIR"

---`lariat export` alone still plays a game whose folder has that name.
---@param words string[]
---@return boolean
function export.isAsked(words)
  if words[1] ~= "export" then
    return false
  end
  for _, word in ipairs(words) do
    if word == "--" then
      break
    elseif targets[word:match("^%-%-([^=]*)")] then
      return true
    elseif word == "--help" or word == "-h" then
      return false
    end
  end
  return not (output.readFile("export/main.lua") or output.readFile("export"))
end

---@param words string[]
---@return string game
---@return { target: string, directory: string, files: table?, advice: string? }[] orders
local function parse(words)
  local game, orders, isTaken, i = nil, {}, {}, 2
  while words[i] do
    local target, equals, directory = words[i]:match("^%-%-([^=]*)(=?)(.*)$")
    if targets[target] then
      if equals == "" then
        i, directory = i + 1, words[i + 1]
      end
      if not directory or directory == "" or directory:find("^%-%-") then
        fail("--%s needs a folder, as in --%s DIR", target, target)
      elseif isTaken[source.resolve(directory)] then
        fail("'%s' is named twice. Give each export a folder of its own", directory)
      end
      orders[#orders + 1], isTaken[source.resolve(directory)] = { target = target, directory = directory }, true
    elseif game or words[i]:find("^%-") then
      fail("export does not take '%s'. Use: %s", words[i], USAGE)
    else
      game = words[i]
    end
    i = i + 1
  end
  if not game or #orders == 0 then
    fail("name a game and where to put it: %s", USAGE)
  end
  return game --[[@as string]], orders
end

---@return string? title from the game's conf.lua
local function readTitle()
  local ok, t = pcall(require("host.conf").read)
  if not ok then
    fail("the game's conf.lua fails, so nothing was written: %s", tostring(t))
  end
  local title = type(t.window) == "table" and t.window.title or t.title
  return title and title ~= "Untitled" and tostring(title) or nil
end

---@param words string[]
---@param installLove function for conf.lua to run in
function export.run(words, installLove)
  local path, orders = parse(words)
  source.mount(path)
  local game = { contents = gatherContents(), name = source.name:gsub('[<>"|?*]', "_") }
  installLove()
  game.title = readTitle() or source.name
  native.unmount(source.path)
  native.unmount(love.filesystem.getSaveDirectory())

  for _, order in ipairs(orders) do
    order.files, order.advice = targets[order.target](game)
    output.inspect(order.directory, order.files)
  end
  for _, order in ipairs(orders) do
    output.write(order.directory, order.files)
    print(("Wrote %s. %s"):format(order.directory, order.advice))
  end
end

return export
