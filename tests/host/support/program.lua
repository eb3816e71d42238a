-- Runs the built program on games made in temporary folders.
--
--   local result = program.run("print(1)", "--frames 3")             -- a main.lua, run headless
--   local game = program.newGame({ ["main.lua"] = "...", ["src/a.lua"] = "..." })
--   local result = game:run("--frames 3")                            -- result.status, result.stdout, result.stderr
--   game:remove()

local program = {}

function program.quote(text)
  return "'" .. text:gsub("'", [['\'']]) .. "'"
end

local quote = program.quote
program.path = os.getenv("LARIAT_PROGRAM") or (os.getenv("LARIAT_BUILD") or "build") .. "/lariat"

function program.readFile(path)
  local file <close> = io.open(path, "rb")
  return file and file:read("a")
end

---Runs a shell command to its end.
function program.shell(command)
  local errors = os.tmpname()
  local pipe = assert(io.popen(("exec 2>%s; %s"):format(quote(errors), command)))
  local stdout = pipe:read("a")
  local _, _, status = pipe:close()
  local stderr = program.readFile(errors)
  os.remove(errors)
  return { status = status, stdout = stdout, stderr = stderr }
end

local Game = {}
Game.__index = Game

---`game.root` holds the game's folder, `game.path`, and its save folders, and has room for a test's own files.
function program.newGame(files, name)
  local root = program.shell("mktemp -d").stdout:gsub("\n", "")
  local game = setmetatable({ root = root, path = root .. "/" .. (name or "game") }, Game)
  os.execute("mkdir " .. quote(game.path))
  for path, contents in pairs(type(files) == "string" and { ["main.lua"] = files } or files) do
    game:write(path, contents)
  end
  return game
end

function Game:write(path, contents)
  if path:find("/") then
    os.execute("mkdir -p " .. quote(self.path .. "/" .. path:match("^(.*)/")))
  end
  local file <close> = assert(io.open(self.path .. "/" .. path, "wb"))
  assert(file:write(contents))
end

function Game:read(path)
  return program.readFile(self.path .. "/" .. path)
end

---The shell command that runs the program with exactly these arguments.
function Game:command(arguments)
  return ("env XDG_DATA_HOME=%s timeout -k 5 120 %s %s"):format(quote(self.root), quote(program.path), arguments)
end

---Runs the game headless; for one frame, unless there are other arguments.
function Game:run(arguments)
  return program.shell(self:command(quote(self.path) .. " --headless " .. (arguments or "--frames 1")))
end

function Game:remove()
  os.execute("rm -rf " .. quote(self.root))
end

---@param files string|table a main.lua, or contents by path
function program.run(files, arguments)
  local game = program.newGame(files)
  local result = game:run(arguments)
  game:remove()
  return result
end

---What a game printed. Raises if it failed.
function program.output(files, arguments)
  local result = program.run(files, arguments)
  assert(result.status == 0, ("exit status %d: %s"):format(result.status, result.stderr))
  return result.stdout
end

return program
