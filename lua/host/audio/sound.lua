-- love.sound: SoundData, which is decoded samples that a game can read and write.

local check = require "host.check"
local data = require "host.filesystem.data"
local native = require "host.audio.native"
local object = require "host.object"

local sound = {}

local MAX_SAMPLES = 1 << 28

---@class host.SoundData
---@field rate integer
---@field channels integer
---@field bits integer
---@field samples string of 16 bits each, whatever `bits` says
---@field changes table<integer, integer> samples set since `samples` was made
local SoundData = {}

---@param state host.SoundData
---@return string samples
function sound.getSamples(state)
  if next(state.changes) then
    local pieces = {}
    for i = 0, #state.samples // 2 - 1 do
      local changed = state.changes[i]
      pieces[i + 1] = changed and string.pack("i2", changed) or state.samples:sub(2 * i + 1, 2 * i + 2)
    end
    state.samples, state.changes = table.concat(pieces), {}
  end
  return state.samples
end

---@param state host.SoundData
---@param index any from 0: of a frame if there is a channel, else among all the samples
---@param channel any
---@return integer
local function locate(state, index, channel)
  index = check.integer(index, "i")
  if channel ~= nil then
    channel = check.integer(channel, "channel")
    index = channel >= 1 and channel <= state.channels and index * state.channels + channel - 1 or -1
  end
  if index < 0 or index >= #state.samples // 2 then
    check.raise("Attempt to use an out-of-range sample or channel")
  end
  return index
end

function SoundData:getSample(index, channel)
  index = locate(self, index, channel)
  return (self.changes[index] or string.unpack("i2", self.samples, 2 * index + 1)) / 32767
end

function SoundData:setSample(index, channel, value)
  if value == nil then
    channel, value = nil, channel
  end
  local steps = (1 << self.bits - 1) - 1
  local level = math.modf(math.min(math.max(check.finite(value, "sample"), -1), 1) * steps)
  self.changes[locate(self, index, channel)] = math.floor(level * 32767 / steps + 0.5)
end

function SoundData:getString()
  if self.bits == 16 then
    return sound.getSamples(self)
  end
  return (sound.getSamples(self):gsub("..", function(sample)
    return string.char(math.floor(string.unpack("i2", sample) / 32767 * 127 + 128.5))
  end))
end

function SoundData:clone() return sound.newData(sound.getSamples(self), self.rate, self.channels, self.bits) end
function SoundData:getBitDepth() return self.bits end
function SoundData:getChannelCount() return self.channels end
function SoundData:getDuration() return SoundData.getSampleCount(self) / self.rate end
function SoundData:getSampleCount() return #self.samples // 2 // self.channels end
function SoundData:getSampleRate() return self.rate end
function SoundData:getSize() return #self.samples * self.bits // 16 end

sound.Type = object.newType("SoundData", SoundData, { "Data" })

---@return any soundData
function sound.newData(samples, rate, channels, bits)
  return sound.Type.new({ samples = samples, rate = rate, channels = channels, bits = bits, changes = {} })
end

---@param bytes string a sound file's
---@param name string
---@return any voice, integer rate, integer channels, integer frames
function sound.openStream(bytes, name)
  local voice, rateOrProblem, channels, frames = native.newStream(bytes)
  if not voice then
    check.raise("Could not decode %s: %s Use wav, ogg, mp3, flac or a tracker module", name, rateOrProblem)
  end
  return voice, rateOrProblem, channels, frames
end

---@param file any a path, File or FileData; or a number of silent frames
---@return any soundData
function sound.newSoundData(file, rate, bits, channels)
  if type(file) ~= "number" then
    local stream, fileRate, fileChannels = sound.openStream(data.contentsOf(file))
    return sound.newData(stream:decode(), fileRate, fileChannels, 16)
  end
  local frames = check.integer(file, "samples")
  rate, bits = check.integer(rate, "rate", 44100), check.integer(bits, "bits", 16)
  channels = check.integer(channels, "channels", 2)
  if frames < 1 or frames > MAX_SAMPLES or rate < 1 or rate > 1e6 then
    check.raise("Invalid SoundData: it needs 1 to %d samples, at a rate of 1 to 1000000", MAX_SAMPLES)
  elseif (bits ~= 8 and bits ~= 16) or (channels ~= 1 and channels ~= 2) then
    check.raise("Invalid SoundData: it needs 8 or 16 bits, and 1 or 2 channels")
  end
  return sound.newData(("\0\0"):rep(frames * channels), rate, channels, bits)
end

love.sound = { newSoundData = sound.newSoundData }

return sound
