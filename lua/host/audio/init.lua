-- love.audio.

local assets = require "host.assets"
local check = require "host.check"
local data = require "host.filesystem.data"
local listener = require "host.audio.listener"
local native = require "host.audio.native"
local sound = require "host.audio.sound"
local sources = require "host.audio.source"

local audio = {}
love.audio = audio

---@param decoded host.SoundData
---@return table model
local function describeStatic(decoded)
  local samples, rate, channels = sound.getSamples(decoded), decoded.rate, decoded.channels
  local function newVoice()
    return native.newVoice(samples, rate, channels)
  end
  local duration = #samples / 2 / channels / rate
  return { kind = "static", newVoice = newVoice, rate = rate, channels = channels, duration = duration }
end

---@param bytes string
---@param name string
---@return table model
local function describeStream(bytes, name)
  local function newVoice()
    return sound.openStream(bytes, name)
  end
  local _, rate, channels, frames = newVoice()
  return { kind = "stream", newVoice = newVoice, rate = rate, channels = channels, duration = frames / rate }
end

---@param file any
---@param kind string?
---@return table model
local function describe(file, kind)
  if not sound.Type.test(file) then
    if check.enum(kind, "source type", { "static", "stream" }) == "stream" then
      return describeStream(data.contentsOf(file))
    end
    file = sound.newSoundData(file)
  end
  return describeStatic(sound.Type.check(file))
end

---@param file any a path, File, FileData or SoundData
---@param kind "static"|"stream"|nil not needed for SoundData
---@return any source
function audio.newSource(file, kind)
  local model, paths = assets.trace(describe, file, kind)
  model.paths = paths
  model.remake = next(paths) and function(source)
    sources.replaceSound(source, describe(file, kind))
  end
  return sources.new(model)
end

---@param ... any Sources, or one table of them; none for all that are playing
---@return host.Source[]
local function choose(...)
  if select("#", ...) == 0 then
    return sources.getPlaying()
  end
  local list, chosen = check.list(...), {}
  for i = 1, list == ... and #list or select("#", ...) do
    chosen[i] = sources.Type.check(list[i], "source")
  end
  return chosen
end

---@param first any
---@param ... any
---@return boolean ok
function audio.play(first, ...)
  local ok = true
  for _, source in ipairs(choose(first, ...)) do
    ok = sources.methods.play(source) and ok
  end
  return ok
end

---@param ... any
---@return any[] paused
function audio.pause(...)
  local paused = {}
  for i, source in ipairs(choose(...)) do
    sources.methods.pause(source)
    paused[i] = source.object
  end
  return paused
end

---@param ... any
function audio.stop(...)
  for _, source in ipairs(choose(...)) do
    sources.methods.stop(source)
  end
end

---@param name string
---@param value any
local function setListener(name, value)
  listener[name] = value
  for _, source in ipairs(sources.getPlaying()) do
    sources.tune(source)
  end
end

function audio.setDistanceModel(model) setListener("model", check.enum(model, "distance model", listener.MODELS)) end
function audio.setPosition(x, y, z) setListener("position", sources.readPlace(x, y, z)) end
function audio.setVolume(volume) setListener("volume", math.max(check.finite(volume, "volume"), 0)) end
function audio.getActiveSourceCount() return #sources.getPlaying() end
function audio.getDistanceModel() return listener.model end
function audio.getPosition() return table.unpack(listener.position) end
function audio.getVolume() return listener.volume end
function audio.isEffectsSupported() return false end

audio.getSourceCount = audio.getActiveSourceCount
