-- The sounds, made in code. All are one plucked string: a cut rope sounds the higher, the shorter it was.

local RATE, SECONDS = 16000, 0.6
local PERIOD = 64 -- samples of the string, so that its note is 250 Hz
local SUSTAIN = 0.992 -- of each trip along it

local sound = {}
local plucked ---@type table?

---Karplus and Strong's string: a burst of noise goes round a loop that averages each sample with the next.
---@return table source
local function pluck()
  local length, noise = math.floor(RATE * SECONDS), love.math.newRandomGenerator(7)
  local data, loop = love.sound.newSoundData(length, RATE, 16, 1), {}
  for i = 0, PERIOD / 2 - 1 do
    loop[i] = noise:random() - 0.2
    loop[i + PERIOD / 2] = -loop[i] -- so that it has no steady part
  end
  for i = 0, length - 1 do
    local at = i % PERIOD
    loop[at] = SUSTAIN * (loop[at] + loop[(at + 1) % PERIOD]) / 2
    data:setSample(i, loop[at] * (1 - i / length))
  end
  return love.audio.newSource(data)
end

---@param volume number
---@param ... number pitches, as ratios, to sound together
local function play(volume, ...)
  plucked = plucked or pluck()
  for _, pitch in ipairs({ ... }) do
    local voice = plucked:clone()
    voice:setPitch(pitch)
    voice:setVolume(volume)
    voice:play()
  end
end

---@param length number of the rope
function sound.cut(length)
  play(0.7, math.max(0.5, math.min(260 / length, 2.5)))
end

---@param number integer of the star in its level
function sound.star(number)
  play(0.4, 2.5 + number / 2, 5 + number)
end

function sound.caught()
  play(0.35, 1, 1.25, 1.5, 2)
end

function sound.lost()
  play(0.4, 0.5, 0.53)
end

return sound
