-- Makes the pictures of docs/recipes.md, by playing the code on that page:
--
--   lua5.4 tests/host/replays/recipes.lua [TITLE]

local program = require "tests.host.support.program"
local recipe = require "tests.lua.support.recipe"

-- For each title: the input up to the picture, and the top and the height of what is shown.
local SHOTS = {
  ["Box-shaped player"] = {
    "keypressed right; frames 40; keyreleased right; frames 20; mouseat 545 290; keypressed space; keypressed up; "
      .. "frames 20",
    10, 430,
  },
  ["Vine"] = { "keypressed space; frames 58", 20, 360 },
  ["Bridge"] = { "frames 10; keypressed right; frames 95", 220, 200 },
  ["Zip line"] = { "frames 75", 90, 320 },
  ["Tackle"] = { "keypressed up; frames 110", 60, 400 },
  ["Ninja rope"] = { "mouseat 370 40; keypressed space; frames 78", 20, 330 },
  ["Slingshot"] = { "mouseat 85 425; keypressed space; frames 3; keyreleased space; frames 46", 230, 300 },
  ["Lasso"] = { "keypressed space; frames 150", 170, 260 },
  ["Capstan"] = { "frames 30", 60, 300 },
}

-- Each body leaves a dotted trail.
local DRAWING = [[
local trail, update, graphics = {}, love.update, love.graphics
function love.update(dt)
  update(dt)
  for _, body in ipairs(world:getBodies()) do
    trail[#trail + 1] = { body.x, body.y }
  end
end
function love.draw()
  graphics.clear(0.09, 0.1, 0.14)
  graphics.setColor(0.3, 0.35, 0.45)
  for _, obstacle in ipairs(world:getObstacles()) do
    local body = link and link:getFixture(obstacle):getBody()
    local isLoose = body and body:getType() == "dynamic"
    graphics.setColor(isLoose and (body == player and { 0.35, 0.75, 0.9 } or { 0.7, 0.5, 0.3 }) or { 0.3, 0.35, 0.45 })
    if body then
      graphics.polygon("fill", body:getWorldPoints(link:getFixture(obstacle):getShape():getPoints()))
    elseif obstacle.kind == "circle" then
      graphics.circle("fill", obstacle.x, obstacle.y, obstacle.radius)
    else
      graphics.polygon(obstacle.kind == "boundary" and "line" or "fill", obstacle:getPoints())
    end
  end
  for _, point in ipairs(trail) do
    graphics.circle("fill", point[1], point[2], 1.5)
  end
  graphics.setColor(0.85, 0.68, 0.42)
  for _, lines in ipairs({ world:getRopes(), world:getChains() }) do
    lariat.draw(lines, { width = 4, twist = true })
  end
  for _, body in ipairs(world:getBodies()) do
    graphics.setColor(body.mass == math.huge and { 0.55, 0.6, 0.7 } or { 0.35, 0.75, 0.9 })
    graphics.circle("fill", body.x, body.y, body.radius)
  end
end
]]

for title, shot in pairs(arg[1] and { [arg[1]] = SHOTS[arg[1]] } or SHOTS) do
  local game = program.newGame({
    ["main.lua"] = recipe(title) .. DRAWING,
    ["conf.lua"] = "function love.conf(t) t.window.msaa = 4 end",
    ["input.replay"] = "lariat-replay 1\n" .. shot[1]:gsub("; ", "\n") .. "\nend\n",
  })
  local whole = program.quote(game.root .. "/whole.png")
  local result = game:run(("--replay %s --screenshot %s"):format(program.quote(game.path .. "/input.replay"), whole))
  assert(result.status == 0, result.stderr)
  assert(os.execute(("convert %s -crop 800x%d+0+%d -alpha off -strip docs/images/%s.png"):format(
    whole, shot[3], shot[2], title:lower():gsub(" ", "-"))))
  game:remove()
end
