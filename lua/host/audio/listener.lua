-- How loud a Source is in each ear: its volume, the master volume and, if it is mono, where it is. The distance
-- formulas are OpenAL's.

local listener = { volume = 1, position = { 0, 0, 0 }, model = "inverseclamped" }

listener.MODELS = { "none", "inverse", "inverseclamped", "linear", "linearclamped", "exponent", "exponentclamped" }

---@param source host.Source.State
---@param distance number
---@return number gain
local function attenuate(source, distance)
  local near, far, model = source.nearDistance, source.farDistance, listener.model
  if model:find("clamped") then
    distance = math.max(math.min(distance, far), near)
  end
  local gain = 1
  if model:find("inverse") then
    gain = near / math.max(near + source.rolloff * (distance - near), 0)
  elseif model:find("linear") then
    gain = 1 - source.rolloff * (distance - near) / (far - near)
  elseif model:find("exponent") then
    gain = (distance / near) ^ -source.rolloff
  end
  return gain - gain == 0 and gain or 1
end

---@param source host.Source.State
---@return number left
---@return number right
function listener.getGains(source)
  local gain, pan = source.volume, 0
  if source.channels == 1 then
    local from = source.followsListener and { 0, 0, 0 } or listener.position
    local x, y, z = source.place[1] - from[1], source.place[2] - from[2], source.place[3] - from[3]
    local distance = math.sqrt(x * x + y * y + z * z)
    gain, pan = gain * attenuate(source, distance), distance > 0 and x / distance or 0
  end
  gain = math.min(math.max(gain, source.minVolume), source.maxVolume) * listener.volume
  return gain * math.min(1 - pan, 1), gain * math.min(1 + pan, 1)
end

return listener
