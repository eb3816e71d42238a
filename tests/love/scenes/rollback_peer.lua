-- One process of the rollback test: `rollback_peer.lua FOLDER 1`, `2`, or `late`. The folder has the recipe and pipes.
-- Each tick, a player writes a line with the inputs whose delay is over, and reads the other's line.
local lariat = require "lariat"

local folder, role = arg[1], arg[2]
local FRAMES, JOIN, LONGEST_DELAY = 10000, 6000, 6
local newSession = dofile(folder .. "/recipe.lua")
local rollbacks = 0

local function open(name, mode)
  return assert(io.open(folder .. "/" .. name, mode))
end

local function build()
  local world = lariat.newWorld(0, 600)
  local tiles = world:newTiles(0, 0, 20, 15, 30, 30)
  tiles:fill(300, 225, 400)
  tiles:carve(300, 225, 200)
  world:newCircle(300, 200, 20)
  for player = 1, 2 do
    local rope = world:newRope(200 + 70 * player, 100, { maxLength = 240, spacing = 30 })
    rope:attachHand(world:newBody(100 + 130 * player, 250, { damping = 0.5 }))
  end
  return world
end

---An input is one of nine directions, or 9 to drop a ball in place of the last one.
local function stepperOf(world)
  return function(inputs)
    for player = 1, 2 do
      local bodies, input = world:getBodies(), inputs[player] or 4
      if input < 9 then
        bodies[player]:applyForce(1500 * (input % 3 - 1), 1500 * (math.floor(input / 3) - 1))
      else
        world:newBody(bodies[player].x, bodies[player].y, { restitution = 0.5 })
        local _ = bodies[3] and bodies[3]:destroy()
      end
    end
    world:update(1 / 60)
  end
end

local function receiveLine(session, line)
  for frame, player, input in line:gmatch("(%d+):(%d):(%d)") do
    session.receive(tonumber(frame), tonumber(player), tonumber(input))
  end
end

local function play(player)
  local outgoing, incoming
  if player == 1 then -- opening a pipe waits for its other end
    outgoing, incoming = open("1-2", "wb"), open("2-1", "rb")
  else
    incoming, outgoing = open("1-2", "rb"), open("2-1", "wb")
  end
  local world, log, late = build(), open(player .. ".log", "w"), nil
  local session = newSession(world, stepperOf(world), 2)
  local due, history, input, guess = {}, {}, 4, nil
  local receive = session.receive
  function session.receive(frame, ...)
    history[#history + 1] = table.concat({ frame, ... }, ":")
    receive(frame, ...)
  end

  local function onConfirmed(frame)
    log:write(frame, " ", world:checksum(), "\n")
    if guess and guess.frame == frame then
      rollbacks, guess = rollbacks + (guess.checksum ~= world:checksum() and 1 or 0), nil
    end
    if frame == JOIN and player == 1 then
      late = open("1-late", "wb")
      late:write(#world:save(), "\n", world:save())
    end
  end

  math.randomseed(player)
  for tick = 1, FRAMES + LONGEST_DELAY do
    if tick <= FRAMES then
      input = (input == 9 or math.random(8) == 1) and math.random(0, 9) or input
      session.receive(tick, player, input)
      local sent = tick + math.random(0, LONGEST_DELAY)
      due[sent] = history[#history] .. " " .. (due[sent] or "")
    end
    outgoing:write(due[tick] or "", "\n")
    outgoing:flush()
    receiveLine(session, incoming:read("*l"))
    session.advance(math.min(tick, FRAMES), onConfirmed)
    guess = guess or session.confirmed < tick and { frame = tick, checksum = world:checksum() } or nil
    if late then
      late:write(table.concat(history, " "), "\n")
      history = {}
    end
  end
  log:close()
  print(rollbacks)
end

local function join()
  local incoming, log = open("1-late", "rb"), open("late.log", "w")
  local world = lariat.loadWorld(incoming:read(tonumber(incoming:read("*l"))))
  local session = newSession(world, stepperOf(world), 2, JOIN)
  local now = JOIN
  for line in incoming:lines() do
    receiveLine(session, line)
    now = math.min(now + 1, FRAMES)
    session.advance(now, function(frame)
      log:write(frame, " ", world:checksum(), "\n")
    end)
  end
  log:close()
end

if role == "late" then
  join()
else
  play(tonumber(role))
end
