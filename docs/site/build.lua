-- `make site`: writes BUILD/site, a static page with the playground and the bundled games, which share one runtime.
-- Usage, from the project's root: lua5.4 docs/site/build.lua BUILD

local build = arg[1]
local site = build .. "/site"
local EDITOR, EDITOR_LICENCE = "/usr/share/javascript/codemirror", "/usr/share/doc/libjs-codemirror/copyright"

local DRAWING = [[

function love.draw()
  love.graphics.clear(0.09, 0.11, 0.15)
  lariat.debugDraw(world)
end
]]

---@param command string with %s for each of the words, which are quoted
---@param ... string
---@return string output
local function run(command, ...)
  local words = { ... }
  for i, word in ipairs(words) do
    words[i] = "'" .. word:gsub("'", [['\'']]) .. "'"
  end
  local pipe = assert(io.popen(command:format(table.unpack(words))))
  local output = pipe:read("a")
  assert(pipe:close(), command)
  return output
end

---@param path string
---@return string?
local function read(path)
  local file <close> = io.open(path, "rb")
  return file and file:read("a")
end

---@param fields table<string, string>
---@return string json
local function encode(fields)
  local members = {}
  for name, text in pairs(fields) do
    members[#members + 1] = ('"%s":"%s"'):format(name, text:gsub('[%c"\\]', function(character)
      return ("\\u%04x"):format(character:byte())
    end))
  end
  table.sort(members)
  return "{" .. table.concat(members, ",") .. "}"
end

---@return string[] games as JSON
local function addGames()
  local games, manual = {}, read("docs/games.md") or ""
  for name in run("ls games/*/main.lua"):gmatch("games/([^/]+)/") do
    local draft = site .. "/draft"
    run("%s export %s --web %s", build .. "/lariat", "games/" .. name, draft)
    run("mv %s/game.love %s && rm -r %s", draft, ("%s/games/%s.love"):format(site, name), draft)
    local game = { name = name, about = manual:match("\n| %[?`" .. name:gsub("%p", "%%%0") .. "`[^|]*| (.-) |\n") }
    if read(("docs/images/%s.png"):format(name)) then
      game.picture = ("games/%s.png"):format(name)
      run("cp %s %s", ("docs/images/%s.png"):format(name), site .. "/games")
    end
    games[#games + 1] = encode(game)
  end
  return games
end

---Each program in the manual that stands alone, under its heading. Those that leave out the drawing get the debug view.
---@return string[] recipes as JSON
local function findRecipes()
  local recipes = { encode({ title = "Hello", code = assert(read("games/hello/main.lua")) }) }
  for page in run("ls docs/*.md"):gmatch("[^\n]+") do
    local title = ""
    for prose, code in (page ~= "docs/tutorial.md" and read(page) or ""):gmatch("(.-)```lua\n(.-)```") do
      title = ("\n" .. prose):match(".*\n#+ ([^\n]*)") or title
      local isWhole = code:find('^local lariat = require "lariat"') and code:find("\nlocal world = ")
      local needsMore = code:find("%.%.%.") or code:find('"[%w/]+%.%l+"') -- a gap, or a file
      if isWhole and code:find("\nfunction love%.update") and not needsMore then
        recipes[#recipes + 1] = encode({ title = title, code = code .. (code:find("love%.draw") and "" or DRAWING) })
      end
    end
  end
  return recipes
end

run("rm -rf %s && mkdir -p %s/games", site, site)
run("cp %s/web/* %s", build, site)
run("cp docs/site/*.html docs/site/*.css docs/site/*.js %s", site)
for _, file in ipairs({ "lib/codemirror.js", "lib/codemirror.css", "mode/lua/lua.js", "theme/material-darker.css" }) do
  run("cp %s %s", EDITOR .. "/" .. file, site)
end
run("{ printf '\\n\\n======== CodeMirror\\n\\n'; cat %s; } >>%s/LICENSES.txt", EDITOR_LICENCE, site)

local catalogue = assert(io.open(site .. "/catalogue.json", "wb"))
assert(catalogue:write(('{"games":[%s],"recipes":[%s]}\n'):format(table.concat(addGames(), ","),
  table.concat(findRecipes(), ","))))
assert(catalogue:close())
print(("Wrote %s. To try it: python3 -m http.server --bind 127.0.0.1 --directory %s"):format(site, site))
