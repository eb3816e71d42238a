-- A small world with every kind of object and option in it, caught in mid-motion. It is the kept file's scene.
local lariat = require "lariat"

local everyKind = {}

local function addLevel(world)
  world:newBoundary({ -50, -50, 1050, -50, 1050, 700, -50, 700 })
  local tiles = world:newTiles(0, 560, 40, 4, 25, 25, { isSmooth = true })
  for column = 1, 40 do
    for row = column % 9 < 2 and 1 or 2, 4 do
      tiles:setTile(column, row, true)
    end
  end
  tiles:carve(950, 585, 30)
  world:newCircle(900, 20, 5):destroy() -- leaves a used slot
  world:newPolygon({ 380, 160, 420, 190, 395, 185, 370, 210 })
  world:newPolyline({ 740, 420, 780, 440, 830, 425 }, 3, { frictionScale = 0.5 })
  world:newRectangle(560, 480, 120, 8, { isOneWay = true })
  world:newRectangle(470, 100, 120, 200, { isSensor = true })
  return {
    post = world:newCircle(150, 200, 30),
    ghostly = world:newCircle(150, 150, 6, { layer = "glass" }),
    lift = world:newRectangle(380, 20, 80, 20, { angle = 0.1 }),
    paddle = world:newCapsule(260, 440, 340, 440, 6),
  }
end

local function addLoads(world, level)
  local upper = world:newBody(520, 120, { damping = 0.3, gravityScale = 0.8 })
  local hoist = world:newRope(420, 48, { maxLength = 170, reelSpeed = 10, friction = 0.2, spacing = 25 })
  hoist:attachAnchor(level.lift)
  hoist:attachHand(upper)
  local rod = world:newRope(520, 120, { minLength = 70, maxLength = 70, spacing = 25 })
  rod:attachAnchor(upper)
  rod:attachHand(world:newBody(580, 150, { mass = 5, ignores = { level.paddle } }))
  local bungee = world:newRope(620, 330, { maxLength = 60, stiffness = 25, stretchDamping = 1, spacing = 25 })
  bungee:attachHand(world:newBody(600, 380, { mass = 2, restitution = 0.5, friction = 0.4 }))
  world:newBody(660, 460, { friction = 0.5, layer = "crates" })
  local sling = world:newRope(60, 380, { maxLength = 190, spacing = 30 })
  sling:moveHand(200, 380)
  world:newBody(120, 350, { isSolid = true, radius = 14, damping = 2 })
  world:newBody(670, 400, { isSolid = true, radius = 12, friction = 0.5 })

  local zipLine = world:newRope(700, 60, { maxLength = 330, spacing = 40 })
  zipLine:moveHand(1000, 100)
  zipLine:newGrip(world:newBody(760, 80), { friction = 0 })
  local vine = world:newChain(760, 250, 900, 260, { links = 10, length = 190, friction = 0.3 })
  vine:pin(1)
  vine:newGrip(world:newBody(850, 290), { slideSpeed = -10 })
  local torn = world:newChain(240, 400, 360, 400, { links = 6, breakTension = 1e6 })
  torn:pin(1, level.paddle)
  torn:cutAt(90)
end

---Moves what a game would move, by ids alone, and updates. Its arithmetic is exact on every machine.
function everyKind.step(world, ids, frame)
  local corner = math.floor(frame / 10) % 4
  local leash, x, y = world:getObject(ids.leash), corner % 3 == 0 and 90 or 210, corner < 2 and 130 or 270
  for _, line in ipairs({ leash, world:getObject(ids.solver) }) do
    line:moveHand(line.handX + (x - line.handX) / 3, line.handY + (y - line.handY) / 3)
  end
  world:getObject(ids.lift):moveTo(420 + math.abs(frame % 60 - 30), 30, 0.1)
  world:getObject(ids.paddle):moveTo(300, 440, frame / 60)
  world:update(frame % 7 == 0 and 1 / 45 or 1 / 60)
end

---Returns the world after some frames, and the ids that `step` needs.
function everyKind.build(frames)
  local world = lariat.newWorld(0, 980)
  local level = addLevel(world)
  addLoads(world, level)
  local leash = world:newRope(60, 200, { maxLength = 900, spacing = 30, ignores = { "glass" }, handRadius = 5 })
  local ids = { leash = leash.id, solver = world:newSolver(60, 190).id, lift = level.lift.id, paddle = level.paddle.id }
  for frame = 1, frames do
    everyKind.step(world, ids, frame)
  end
  local pinched = world:newSolver(900, 350, { radius = 2 })
  pinched:moveHand(1040, 350)
  world:newRectangle(950, 370, 60, 20)
  world:newRectangle(970, 290, 20, 40):moveTo(980, 365)
  leash.deployed = leash.tautLength + 60
  local slack = world:newRope(420, 380, { spacing = 25, deployed = 260, damping = 5 })
  slack:moveHand(540, 380)
  for _ = 1, 25 do
    world:update(1 / 60)
  end
  world:newCircle(480, 405, 6) -- appears between the slack and its taut path
  world:getObject(ids.lift):moveTo(425, 31, 0.1) -- no update has seen this move yet
  return world, ids
end

local SHOWN = {
  { "getObstacles", "kind layer x y angle radius frictionScale isOneWay isSensor columns" },
  { "getSolvers", "handX handY tautLength wrapCount isPinched" },
  { "getRopes", "handX handY tautLength wrapCount deployed minLength maxLength stiffness tension" },
  { "getBodies", "layer x y vx vy mass gravityScale isSolid" },
  { "getChains", "links length mass friction breakTension" },
  { "getGrips", "distance friction slideSpeed" },
}

---A line of text for each object, from what a game can read of it.
function everyKind.describe(world)
  local lines = {}
  for _, entry in ipairs(SHOWN) do
    for _, object in ipairs(world[entry[1]](world)) do
      local words = { ("%s %d"):format(getmetatable(object), object.id) }
      for field in entry[2]:gmatch("%S+") do
        local value = object[field]
        words[#words + 1] = field .. "=" .. (type(value) == "number" and ("%.7g"):format(value + 0) or tostring(value))
      end
      lines[#lines + 1] = table.concat(words, " ") .. "\n"
    end
  end
  return table.concat(lines)
end

return everyKind
