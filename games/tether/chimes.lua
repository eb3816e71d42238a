-- The garden's sounds, all from one bell that is worked out in code. They only listen to the game's state.

local RATE, SECONDS = 16000, 0.7
local BELL = { { 1, 0.5, 6 }, { 2.76, 0.16, 12 }, { 5.4, 0.06, 28 } } -- a struck bar: ratio, volume, decay a second
local PITCH = 523 -- Hz
local SCALE = { 0, 2, 4, 7, 9, 12, 14, 16 } -- pentatonic, in semitones, so that any order is a tune
local VOICES = 8

local chimes = {}
local voices, turn = {}, 0
local heard, due = {}, {}

---@return table source
local function castBell()
  local data = love.sound.newSoundData(math.floor(RATE * SECONDS), RATE, 16, 1)
  for i = 0, data:getSampleCount() - 1 do
    local time, sum = i / RATE, 0
    for _, partial in ipairs(BELL) do
      sum = sum + partial[2] * math.exp(-partial[3] * time) * math.sin(2 * math.pi * PITCH * partial[1] * time)
    end
    data:setSample(i, sum * math.min(time / 0.003, 1) * (1 - time / SECONDS)) -- the ramps keep it from clicking
  end
  return love.audio.newSource(data)
end

---@param semitones number
---@param volume number
local function ring(semitones, volume)
  turn = turn % VOICES + 1
  voices[turn] = voices[turn] or turn == 1 and castBell() or voices[1]:clone()
  voices[turn]:stop()
  voices[turn]:setPitch(2 ^ (semitones / 12))
  voices[turn]:setVolume(volume)
  voices[turn]:play()
end

---@param list table[]
---@param field string
---@return integer
local function count(list, field)
  local total = 0
  for _, item in ipairs(list) do
    total = total + (item[field] and 1 or 0)
  end
  return total
end

---@param game tether.Game
function chimes.update(game)
  local garden = game.garden()
  local lit, caught = count(garden.lanterns, "isLit"), count(garden.fireflies, "isCaught")
  local isTaut, isSolved = garden.rope.isTaut, game.solvedFor ~= nil
  if heard.garden == garden then
    if lit ~= heard.lit then
      ring(lit > heard.lit and SCALE[(lit - 1) % #SCALE + 1] or -8, lit > heard.lit and 0.8 or 0.35)
    end
    if caught > heard.caught then
      ring(SCALE[caught % #SCALE + 1] + 12, 0.45)
    end
    if isTaut and not heard.isTaut then
      ring(-20, 0.4)
    end
    for note = 1, isSolved and not heard.isSolved and 6 or 0 do
      due[note] = { time = game.time + 0.09 * (note - 1), semitones = SCALE[note] }
    end
  end
  heard.garden, heard.lit, heard.caught, heard.isTaut, heard.isSolved = garden, lit, caught, isTaut, isSolved

  while due[1] and due[1].time <= game.time do
    ring(table.remove(due, 1).semitones, 0.55)
  end
end

return chimes
