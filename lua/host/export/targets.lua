-- What each kind of export consists of: the game, and the files of a runtime that make has built.

local fail = require("host.failure").raise
local native = require "host.filesystem.native"
local output = require "host.export.output"
local system = require "host.system.native"

---@class export.Game
---@field name string fit to be a file's name on any system
---@field title string
---@field contents table<string, string> by path

---Each gives its files by name, and a word on how to use them.
---@type table<string, fun(game: export.Game): table<string, export.File>, string>
local targets = {}

---A runtime lies beside the program where it was built, or under lib/lariat once installed. On Windows, the program's
---own folder is one.
---@param runtime string
---@param name string
---@return export.File?
local function findPart(runtime, name)
  local base = native.getProgramDirectory()
  for _, folder in ipairs({ runtime .. "/", "../lib/lariat/" .. runtime .. "/", runtime == "windows" and "" or nil }) do
    local bytes = output.readFile(base .. folder .. name)
    if bytes then
      return { bytes = bytes }
    end
  end
end

---@param runtime string
---@return string
local function sayHowToGet(runtime)
  return ("Run `make %s` in Lariat's sources, and then `make install` if you use an installed lariat"):format(runtime)
end

---@param runtime string
---@param name string
---@return export.File
local function getPart(runtime, name)
  local part = findPart(runtime, name)
  if not part then
    fail("the %s runtime is missing (no %s). %s", runtime, name, sayHowToGet(runtime))
  end
  return part --[[@as export.File]]
end

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;", ['"'] = "&quot;", ["'"] = "&#39;" }

function targets.web(game)
  local files = { ["game.love"] = { bytes = "", archive = game.contents } }
  for name in ("lariat.wasm lariat.js player.js player.css index.html LICENSES.txt"):gmatch("%S+") do
    files[name] = getPart("web", name)
  end
  files["index.html"].bytes = files["index.html"].bytes:gsub("{{(%l+)}}", function(field)
    return (game[field]:gsub(".", ENTITIES))
  end)
  return files, "Put it on any web server. To try it, run this there: python3 -m http.server --bind 127.0.0.1"
end

---Changes a program's header so that Windows opens no console for it.
---@param program string
---@return string
local function withoutConsole(program)
  local HEADER_POINTER, SUBSYSTEM, WINDOWED = 0x3C, 0x5C, 2 -- from Microsoft's PE format
  local at = string.unpack("<I4", program, HEADER_POINTER + 1) + SUBSYSTEM
  return program:sub(1, at) .. string.pack("<I2", WINDOWED) .. program:sub(at + 3)
end

function targets.windows(game)
  local program = { bytes = withoutConsole(getPart("windows", "lariat.exe").bytes), archive = game.contents }
  local files = { [game.name .. ".exe"] = program, ["LICENSES.txt"] = getPart("windows", "LICENSES.txt") }
  return files, ("%s.exe is the whole game. Share LICENSES.txt with it."):format(game.name)
end

---LÖVE cannot load a module from inside an archive. This shares conf.lua's first line, to keep the line numbers.
local FIND_MODULE = 'package.cpath = love.filesystem.getSourceBaseDirectory() .. (package.config:find("^/") and '
  .. '"/?.so;" or "/?.dll;") .. package.cpath; '

function targets.love(game)
  local contents = {}
  for path, bytes in pairs(game.contents) do
    contents[path] = bytes
  end
  contents["conf.lua"] = FIND_MODULE .. (contents["conf.lua"] or ""):gsub("^\xEF\xBB\xBF", ""):gsub("^#", "--")

  local forHere, forWindows = findPart("love", "lariat.so"), findPart("windows", "love/lariat.dll")
  if not (forHere or forWindows) then
    fail("the module for LÖVE is missing. %s", sayHowToGet("love"))
  end
  local files = { [game.name .. ".love"] = { bytes = "", archive = contents } }
  files["lariat.so"], files["lariat.dll"] = forHere, forWindows
  files["LICENSES.txt"] = forWindows and getPart("windows", "LICENSES.txt")
    or { bytes = system.getEmbeddedFiles("LICENSE")[""] }
  local lack = not forWindows and "\nIt has no module for Windows. " .. sayHowToGet("windows")
    or not forHere and "\nIt has no module for Linux. " .. sayHowToGet("love")
  return files, ("Open %s.love with LÖVE 11, and keep the modules beside it.%s"):format(game.name, lack or "")
end

return targets
