-- The sounds, made in code. Each is a knock: a tone and a burst of noise that die away together.

local RATE = 16000

---@param frequency number
---@param seconds number
---@param roughness number the share that is noise
---@return fun() play which starts it again if it is still sounding
local function knock(frequency, seconds, roughness)
  local source
  return function()
    if not source then
      local length, dice, noise = math.floor(RATE * seconds), love.math.newRandomGenerator(7), 0
      local data = love.sound.newSoundData(length, RATE, 16, 1)
      for i = 0, length - 1 do
        noise = noise + (2 * dice:random() - 1 - noise) * math.min(8 * frequency / RATE, 1) -- a low knock is dull
        local tone = math.sin(2 * math.pi * frequency * i / RATE)
        data:setSample(i, 0.5 * (tone + (noise - tone) * roughness) * (1 - i / length) ^ 4)
      end
      source = love.audio.newSource(data)
    end
    source:stop()
    source:play()
  end
end

return { wrap = knock(900, 0.04, 0.3), snap = knock(1400, 0.12, 0.7), thud = knock(90, 0.35, 0.5) }
