-- Source. Its position runs on the game's clock and the mixer only follows, so a game behaves the same with a sound
-- card, without one and in a replay.

local assets = require "host.assets"
local check = require "host.check"
local clock = require "host.system.clock"
local listener = require "host.audio.listener"
local object = require "host.object"

local sources = {}

---@class host.Source.State
---@field newVoice fun(): any
---@field voice any
---@field kind "static"|"stream"
---@field rate integer
---@field channels integer
---@field duration number
---@field offset number seconds into the sound, at the time `since`
---@field since number? while it plays
---@field object any
local DEFAULTS = {
  volume = 1,
  minVolume = 0,
  maxVolume = 1,
  pitch = 1,
  loops = false,
  place = { 0, 0, 0 },
  followsListener = false,
  nearDistance = 1,
  farDistance = 0x1.fffffep127,
  rolloff = 1,
}

local MAX_PLAYING = 64

---This also keeps a playing Source from the garbage collector.
---@type host.Source.State[]
local playing = {}

---@class host.Source : host.Source.State
local Source = {}

---@param source host.Source.State
---@return boolean wasPlaying
local function unlist(source)
  for index, other in ipairs(playing) do
    if other == source then
      return table.remove(playing, index) ~= nil
    end
  end
  return false
end

---Brings the offset up to now.
---@param source host.Source.State
---@return boolean isPlaying
local function catchUp(source)
  if not source.since then
    return false
  end
  local now = clock.getSoundTime()
  source.offset, source.since = source.offset + (now - source.since) * source.pitch, now
  if source.loops and source.duration > 0 then
    source.offset = source.offset % source.duration
  elseif source.offset >= source.duration then
    unlist(source)
    source.offset, source.since = 0, nil
  end
  return source.since ~= nil
end

---@param source host.Source.State
function sources.tune(source)
  local left, right = listener.getGains(source)
  source.voice:set(source.pitch, left, right, source.loops)
end

---@return host.Source.State[]
function sources.getPlaying()
  for index = #playing, 1, -1 do
    catchUp(playing[index])
  end
  return table.move(playing, 1, #playing, 1, {})
end

---While the workbench holds or winds the game's time, Sources keep to it and are not heard.
local isSilent = false

---@param source host.Source.State
local function sound(source)
  if not isSilent then
    source.voice:play(source.offset)
  end
end

---@param silent boolean
function sources.setSilent(silent)
  local list = silent ~= isSilent and sources.getPlaying() or {}
  isSilent = silent
  for _, source in ipairs(list) do
    source.voice:stop()
    sound(source)
  end
end

function Source:play()
  if catchUp(self) then
    return true
  elseif #playing >= MAX_PLAYING and #sources.getPlaying() >= MAX_PLAYING then
    return false
  end
  self.since, playing[#playing + 1] = clock.getSoundTime(), self
  sources.tune(self)
  sound(self)
  return true
end

function Source:pause()
  catchUp(self)
  unlist(self)
  self.since = nil
  self.voice:stop()
end

function Source:stop()
  Source.pause(self)
  self.offset = 0
end

---@param source host.Source.State
---@param unit string?
---@return number perSecond
local function getScale(source, unit)
  return check.enum(unit or "seconds", "time unit", { "seconds", "samples" }) == "samples" and source.rate or 1
end

function Source:seek(position, unit)
  position = check.finite(position, "position") / getScale(self, unit)
  if position < 0 then
    check.raise("Can't seek to a negative position")
  end
  local isPlaying = catchUp(self)
  self.offset = math.min(position, self.duration)
  if isPlaying then
    sound(self)
  end
end

---@param source host.Source.State
---@param seconds number
---@param unit string?
---@return number
local function inUnit(source, seconds, unit)
  return getScale(source, unit) == 1 and seconds or math.floor(seconds * source.rate + 0.5)
end

function Source:tell(unit)
  catchUp(self)
  return inUnit(self, self.offset, unit)
end

---@param source host.Source.State
---@param values table<string, any>
local function change(source, values)
  catchUp(source)
  for name, value in pairs(values) do
    source[name] = value
  end
  sources.tune(source)
end

---@param source host.Source.State
---@return host.Source.State
local function mono(source)
  if source.channels > 1 then
    check.raise("This spatial audio functionality is only available for mono Sources. Convert the sound to mono")
  end
  return source
end

---@param x number
---@param y number
---@param z number?
---@return number[]
function sources.readPlace(x, y, z)
  return { check.finite(x, "x"), check.finite(y, "y"), check.finite(z, "z", 0) }
end

function Source:setPitch(pitch)
  if check.finite(pitch, "pitch") <= 0 then
    check.raise("Pitch has to be a positive number")
  end
  change(self, { pitch = math.min(check.finite(pitch, "pitch"), 1e6) })
end

function Source:setVolumeLimits(low, high)
  low, high = check.finite(low, "min"), check.finite(high, "max")
  if math.min(low, high) < 0 or math.max(low, high) > 1 then
    check.raise("Invalid volume limits: [%g:%g]. Must be in [0:1]", low, high)
  end
  change(self, { minVolume = low, maxVolume = high })
end

function Source:setAttenuationDistances(near, far)
  change(mono(self), { nearDistance = check.finite(near, "ref"), farDistance = check.number(far, "max") })
end

function Source:setLooping(loops) change(self, { loops = check.boolean(loops, "loop") }) end
function Source:setPosition(x, y, z) change(mono(self), { place = sources.readPlace(x, y, z) }) end
function Source:setRelative(enable) change(mono(self), { followsListener = check.boolean(enable, "enable") }) end
function Source:setRolloff(rolloff) change(mono(self), { rolloff = check.finite(rolloff, "rolloff") }) end
function Source:setVolume(volume) change(self, { volume = check.finite(volume, "volume") }) end
function Source:clone() return sources.new(self) end
function Source:getAttenuationDistances() return mono(self).nearDistance, self.farDistance end
function Source:getChannelCount() return self.channels end
function Source:getDuration(unit) return inUnit(self, self.duration, unit) end
function Source:getPitch() return self.pitch end
function Source:getPosition() return table.unpack(mono(self).place) end
function Source:getRolloff() return mono(self).rolloff end
function Source:getType() return self.kind end
function Source:getVolume() return self.volume end
function Source:getVolumeLimits() return self.minVolume, self.maxVolume end
function Source:isLooping() return self.loops end
function Source:isPlaying() return catchUp(self) end
function Source:isRelative() return mono(self).followsListener end

Source.getChannels = Source.getChannelCount
sources.Type, sources.methods = object.newType("Source", Source), Source

---@param model table a Source's state, or just its newVoice, kind, rate, channels and duration
---@return any source stopped at its start
function sources.new(model)
  local state = {}
  for _, fields in ipairs({ DEFAULTS, model }) do
    for name, value in pairs(fields) do
      state[name] = value
    end
  end
  state.voice, state.offset, state.since = state.newVoice(), 0, nil
  assets.follow(state, state.paths or {}, state.remake)
  return sources.Type.new(state)
end

---Gives a Source another sound. It keeps its settings, and plays on from where it was.
---@param source host.Source.State
---@param model table
function sources.replaceSound(source, model)
  local wasPlaying = catchUp(source)
  Source.pause(source)
  for name, value in pairs(model) do
    source[name] = value
  end
  source.voice, source.offset = source.newVoice(), source.offset < source.duration and source.offset or 0
  if wasPlaying then
    Source.play(source)
  end
end

return sources
