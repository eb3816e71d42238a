-- A game for both LÖVE and Lariat. It draws each scene for a frame, and leaves in the folder $SCENES_OUT its
-- picture, NAME.png, its raw pixels, NAME.rgba, and NAME.txt, with whatever values the scene passed to `note`.

local names, scenes = {}, {}
for _, group in ipairs({ "shapes", "text", "textures", "shaders", "particles" }) do
  for name, scene in pairs(require(group)) do
    names[#names + 1], scenes[name] = name, scene
  end
end
table.sort(names)

local function save(filename, bytes)
  local file = assert(io.open(os.getenv("SCENES_OUT") .. "/" .. filename, "wb"))
  file:write(bytes)
  file:close()
end

save("scenes", table.concat(names, "\n"))

local function describe(...)
  local words = {}
  for i = 1, select("#", ...) do
    local value = select(i, ...)
    if type(value) == "table" then
      words[i] = "{" .. describe(unpack(value)) .. "}"
    elseif type(value) == "userdata" then
      words[i] = value:type()
    else
      words[i] = type(value) == "number" and ("%.4g"):format(value) or ("%q"):format(tostring(value))
    end
  end
  return table.concat(words, " ")
end

function love.draw()
  local name, notes = table.remove(names), {}
  if not name then
    return love.event.quit()
  end
  love.graphics.reset()
  love.graphics.clear(0.1, 0.15, 0.2)
  scenes[name](function(...)
    notes[#notes + 1] = ("line %d: %s\n"):format(debug.getinfo(2, "l").currentline, describe(...))
  end)
  save(name .. ".txt", table.concat(notes))
  love.graphics.captureScreenshot(function(picture)
    save(name .. ".rgba", picture:getString())
    save(name .. ".png", picture:encode("png"):getString())
  end)
end

-- LÖVE's own error screen would wait for a key.
function love.errorhandler(problem)
  io.stderr:write(debug.traceback(problem), "\n")
  os.exit(1)
end
