-- The sounds, made in code when they are first needed.

local Crane = require "crane"

local RATE = 16000
local TAU = 2 * math.pi
local MAX_VOICES = 2 -- that start in one frame

local noise = love.math.newRandomGenerator(3)

-- Each has its length in seconds, and its sample at a time.
local WAVES = {
  thud = { 0.3, function(t)
    return math.exp(-16 * t) * (0.65 * math.sin(TAU * 95 * t * (1 - t)) + 0.3 * math.exp(-50 * t) * noise:random(-1, 1))
  end },
  clink = { 0.5, function(t)
    return math.exp(-9 * t) * (0.45 * math.sin(TAU * 660 * t) + 0.25 * math.exp(-14 * t) * math.sin(TAU * 1822 * t))
  end },
  wash = { 0.7, function(t)
    return 12 * t * math.exp(-8 * t) * (noise:random() - 0.5)
  end },
  -- Whole cycles of each part, so that it loops.
  motor = { 0.25, function(t)
    return (0.4 * math.sin(TAU * 80 * t) + 0.2 * math.sin(TAU * 160 * t) + 0.1 * math.sin(TAU * 404 * t))
      * (0.8 + 0.2 * math.sin(TAU * 20 * t))
  end },
}

-- For each event: the wave, its volume, and the pitches to sound together.
local EVENTS = {
  crate = { "thud", 1, { 1.2 } },
  brick = { "thud", 0.35, { 2.6 } },
  ball = { "thud", 1, { 0.7, 1.7 } },
  hook = { "clink", 0.5, { 0.6 } },
  take = { "clink", 0.5, { 1.5 } },
  release = { "clink", 0.4, { 1.1 } },
  miss = { "thud", 0.25, { 3.5 } },
  splash = { "wash", 1, { 1 } },
  done = { "clink", 0.4, { 0.5, 0.75, 1, 1.25 } },
}

local sound = {}
local sources, motors = {}, {}

---@param name string
---@return table source a new one
local function newVoice(name)
  if not sources[name] then
    local length, wave = math.floor(WAVES[name][1] * RATE), WAVES[name][2]
    local data = love.sound.newSoundData(length, RATE, 16, 1)
    for i = 0, length - 1 do
      data:setSample(i, wave(i / RATE))
    end
    sources[name] = love.audio.newSource(data)
  end
  return sources[name]:clone()
end

---@param number integer
---@param effort number from 0 to 1
---@param pitch number
local function hum(number, effort, pitch)
  if not motors[number] then
    motors[number] = newVoice("motor")
    motors[number]:setLooping(true)
    motors[number]:play()
  end
  motors[number]:setVolume(0.3 * effort)
  motors[number]:setPitch(pitch * (0.6 + 0.6 * effort))
end

---@param yard crane.Yard
function sound.update(yard)
  local crane = yard.crane
  hum(1, math.abs((crane.trolley:getLinearVelocity())) / Crane.TOP_SPEED, 1)
  hum(2, math.abs(crane.rope.reelSpeed) / Crane.WINCH_SPEED, 1.9 - math.min(crane.rope.tension / 6e4, 0.6))
  for i, event in ipairs(yard.events) do
    local kind = EVENTS[event.name]
    for _, pitch in ipairs((i <= MAX_VOICES or event.name ~= "brick") and kind[3] or {}) do
      local voice = newVoice(kind[1])
      voice:setVolume(kind[2] * (0.2 + 0.8 * math.max(event.strength, 0)))
      voice:setPitch(pitch * (event.name == "done" and 1 or 0.92 + 0.16 * noise:random()))
      voice:play()
    end
  end
end

return sound
