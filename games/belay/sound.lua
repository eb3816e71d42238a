-- The sounds, made in code. Each is a function of the time into it and of some noise.

local RATE = 16000
local EARSHOT = 800 -- pixels from the middle of the screen
local RATCHET_TIME = 0.09

local sin, exp, TURN = math.sin, math.exp, 2 * math.pi

---A tone that glides from one pitch toward another.
---@param time number
---@param from number Hz
---@param to number
---@param rate number per second
---@return number
local function glide(time, from, to, rate)
  return sin(TURN * (to * time + (from - to) * (1 - exp(-rate * time)) / rate))
end

---Bells, struck one after another.
---@param time number
---@param gap number seconds
---@param pitches number[]
---@return number
local function peal(time, gap, pitches)
  local sum = 0
  for i, pitch in ipairs(pitches) do
    local since = math.max(time - gap * (i - 1), 0)
    sum = sum + 0.2 * exp(-5 * since) * (sin(TURN * pitch * since) + 0.25 * sin(2 * TURN * pitch * since))
  end
  return sum
end

---Seconds, and the wave. `hiss` is white noise, and `rumble` is its low part.
---@type table<string, { [1]: number, [2]: fun(t: number, hiss: number, rumble: number): number }>
local RECIPES = {
  step = { 0.07, function(t, hiss, rumble) return (0.05 * hiss + 0.2 * rumble) * exp(-30 * t) end },
  land = { 0.15, function(t, _, rumble) return (0.3 * rumble + 0.25 * glide(t, 150, 60, 30)) * exp(-22 * t) end },
  jump = { 0.14, function(t) return 0.2 * glide(t, 240, 620, 12) * exp(-12 * t) end },
  legUp = { 0.3, function(t) return 0.26 * glide(t, 240, 1100, 6) * exp(-6 * t) end },
  dig = { 0.18, function(t, hiss) return 0.3 * hiss * exp(-45 * t) + 0.45 * glide(t, 320, 90, 40) * exp(-20 * t) end },
  clip = { 0.3, function(t) return 0.2 * (sin(TURN * 1870 * t) + sin(TURN * 2960 * t)) * exp(-20 * t) end },
  ratchet = { 0.04, function(t, hiss) return (0.07 * hiss + 0.12 * sin(TURN * 620 * t)) * exp(-90 * t) end },
  jolt = { 0.35, function(t) return 0.3 * (glide(t, 150, 98, 25) + 0.5 * glide(t, 450, 294, 25)) * exp(-11 * t) end },
  roar = { 0.6, function(t, _, rumble)
    local swell = sin(t / 0.6 * math.pi) * (0.7 + 0.3 * sin(TURN * 31 * t))
    return 0.3 * swell * (sin(3 * glide(t, 130, 70, 3)) + rumble)
  end },
  shove = { 0.25, function(t, _, rumble) return (0.5 * glide(t, 260, 70, 18) + 0.3 * rumble) * exp(-12 * t) end },
  trip = { 0.9, function(t) return 0.45 * sin(TURN * 190 * t + 9 * glide(t, 16, 7, 3)) * exp(-3.5 * t) end },
  fall = { 0.8, function(t) return 0.2 * glide(t, 1000, 200, 1.6) end },
  cairn = { 0.8, function(t) return peal(t, 0.1, { 587, 880 }) end },
  win = { 1.7, function(t) return peal(t, 0.13, { 392, 494, 587, 784, 587, 784, 988 }) end },
  wind = { 2.5, function(t, _, rumble) return 0.2 * rumble * sin(t / 2.5 * math.pi) ^ 2 end },
}

local sound = {}
local sources, random = {}, love.math.newRandomGenerator(1)
local ratchetAt, gustAt = 0, 0

---@param name string
local function record(name)
  local seconds, wave = RECIPES[name][1], RECIPES[name][2]
  local length, rumble = math.floor(RATE * seconds), 0
  local data = love.sound.newSoundData(length, RATE, 16, 1)
  for i = 0, length - 1 do
    local hiss = 2 * random:random() - 1
    rumble = 0.88 * rumble + 0.25 * hiss
    data:setSample(i, wave(i / RATE, hiss, rumble) * math.min(i / 30, (length - i) / 300, 1)) -- or it would click
  end
  sources[name] = love.audio.newSource(data)
end

---One in each frame, so that the game starts at once.
local function recordNext()
  for name in pairs(RECIPES) do
    if not sources[name] then
      return record(name)
    end
  end
end

---@param name string
---@param volume number
---@param pitch number
local function play(name, volume, pitch)
  local voice = sources[name] and sources[name]:clone()
  if voice then
    voice:setVolume(volume)
    voice:setPitch(pitch)
    voice:play()
  end
end

---@param game belay.Game
---@param cameraX number
function sound.update(game, cameraX)
  recordNext()
  for _, event in ipairs(game.events) do
    local nearness = math.min(2 - 2 * math.abs(event.x - cameraX) / EARSHOT, 1)
    if nearness > 0 then
      play(event.name, nearness, 0.95 + 0.1 * random:random())
    end
  end
  if game.isHauling and game.time > ratchetAt then
    ratchetAt = game.time + RATCHET_TIME
    play("ratchet", 1, 1.5 - game.rope.maxLength / 400)
  end
  if game.time > gustAt then
    gustAt = game.time + 1 + random:random()
    play("wind", 0.3 + 0.15 * game.cairn * random:random(), 0.6 + 0.5 * random:random())
  end
end

return sound
