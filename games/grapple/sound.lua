-- The sounds, made in code. Each is a function of the time since it began.

local RATE = 16000
local FADE = 0.004 -- seconds in and out, so that no sound clicks
local WHIRR_SPEED = 500 -- px/s at which the trolley sounds at its own pitch

local sound = {}
local sources = {}
local dice = love.math.newRandomGenerator(7)

---@param cycles number
---@return number
local function sine(cycles)
  return math.sin(2 * math.pi * cycles)
end

local smoothed = 0

---@param brightness number from 0, a rumble, to 1, a hiss
---@return number
local function noise(brightness)
  smoothed = smoothed + (2 * dice:random() - 1 - smoothed) * brightness
  return smoothed
end

---Bells that are struck one after another.
---@param gap number
---@param ... number their frequencies
---@return fun(t: number): number
local function peal(gap, ...)
  local notes = { ... }
  return function(t)
    local sum = 0
    for i, note in ipairs(notes) do
      local age = math.max(t - (i - 1) * gap, 0)
      sum = sum + (sine(note * age) + 0.3 * sine(3 * note * age) * math.exp(-20 * age)) * math.exp(-7 * age)
    end
    return 0.2 * sum
  end
end

local RECIPES = {
  fire = { 0.18, function(t) return 0.45 * noise(0.7 - 3.5 * t) * (0.7 + 0.3 * sine(55 * t)) * (1 - t / 0.18) end },
  hook = { 0.3, function(t)
    local age = math.max(t - 0.12, 0) -- the hook is still in flight
    return 0.16 * (sine(1870 * age) + sine(2790 * age) + sine(310 * age)) * math.exp(-35 * age)
  end },
  jump = { 0.14, function(t) return 0.22 * sine(240 * t + 1100 * t * t) * (1 - t / 0.14) end },
  land = { 0.12, function(t) return (0.35 * sine(110 * t - 250 * t * t) + 0.4 * noise(0.15)) * math.exp(-35 * t) end },
  rustle = { 0.25, function(t) return 0.25 * noise(0.8) * math.abs(sine(9 * t)) * (1 - t / 0.25) end },
  zap = { 0.4, function(t) return (0.5 * ((140 * t - 90 * t * t) % 1 - 0.5) + 0.3 * noise(1)) * (1 - t / 0.4) end },
  gem = { 0.6, peal(0.06, 1319, 1976) },
  flag = { 0.7, peal(0.09, 523, 784) },
  win = { 1.3, peal(0.11, 523, 659, 784, 1047, 1319) },
  whirr = { 0.5, function(t) return 0.1 * sine(220 * t + 0.4 * sine(440 * t)) + 0.12 * noise(0.4) end },
}

---@param seconds number
---@param wave fun(t: number): number
---@return table source
local function sample(seconds, wave)
  local data = love.sound.newSoundData(math.floor(RATE * seconds), RATE, 16, 1)
  for i = 0, data:getSampleCount() - 1 do
    local t = i / RATE
    data:setSample(i, wave(t) * math.min(t / FADE, (seconds - t) / FADE, 1))
  end
  return love.audio.newSource(data)
end

---The longest takes several frames' time to make, so all are made together, in the first frame.
---@param name string
---@return table source
local function sourceOf(name)
  if not sources[name] then
    for each, recipe in pairs(RECIPES) do
      sources[each] = sample(recipe[1], recipe[2])
    end
  end
  return sources[name]
end

---@param name string
function sound.play(name)
  sourceOf(name):clone():play()
end

---The trolley's wheel. Call it in every frame.
---@param speed number
function sound.whirr(speed)
  local source, share = sourceOf("whirr"), math.min(speed / WHIRR_SPEED, 2)
  if share == 0 then
    source:stop()
    return
  end
  source:setLooping(true)
  source:setPitch(0.4 + 0.6 * share)
  source:setVolume(math.min(share, 1))
  source:play()
end

return sound
