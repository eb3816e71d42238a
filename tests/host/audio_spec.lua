-- Each tone but the module is a quarter of a second of 440 Hz at half of full scale, in mono at 22050 Hz.

local inGame = require "tests.host.support.in_game"
local program = require "tests.host.support.program"

local function makeWav()
  local samples = {}
  for i = 1, 5512 do
    samples[i] = string.pack("<i2", math.floor(16383 * math.sin((i - 1) * 2 * math.pi * 440 / 22050)))
  end
  local chunks = string.pack("<c4I4I2I2I4I4I2I2", "fmt ", 16, 1, 1, 22050, 44100, 2, 16)
    .. string.pack("<c4s4", "data", table.concat(samples))
  return string.pack("<c4s4", "RIFF", "WAVE" .. chunks)
end

---A ProTracker module of two rows: one note on a looped square wave of 32 samples, which at this period is 259 Hz.
local function makeModule()
  local instrument = string.pack(">c22I2BBI2I2", "", 16, 0, 64, 0, 16) .. string.pack(">c28I2", "", 1):rep(30)
  local pattern = string.pack(">I2Bxc12xxBxc1004", 428, 0x10, "", 0x0D, "")
  local wave = ("\x7F"):rep(16) .. ("\x81"):rep(16)
  return string.pack("c20", "") .. instrument .. string.pack("BBc128c4", 1, 127, "", "M.K.") .. pattern .. wave
end

local function sounds()
  local folder = "tests/host/sounds/"
  return {
    ["tone.wav"] = makeWav(),
    ["tone.mod"] = makeModule(),
    ["tone.ogg"] = program.readFile(folder .. "tone.ogg"),
    ["tone.mp3"] = program.readFile(folder .. "tone.mp3"),
  }
end

---Plays `source` through SDL's disk driver until the mixer has put out all of it.
---@return number frequency, number leftPeak, number rightPeak
local function listen(makeSource)
  local files = sounds()
  files["main.lua"] = makeSource .. [[
    local function measure() return love.filesystem.getInfo("heard.raw").size / (44100 * 8) end
    source:play()
    local start = measure()
    function love.update()
      if measure() > start + 0.6 then love.event.quit() end
      love.timer.sleep(0.01)
    end
  ]]
  local game = program.newGame(files)
  local capture = game.path .. "/heard.raw"
  local command = game:command(program.quote(game.path) .. " --headless")
  local driver = "SDL_AUDIODRIVER=disk SDL_DISKAUDIODELAY=2 SDL_DISKAUDIOFILE=" .. program.quote(capture)
  local result = program.shell(driver .. " " .. command)
  local heard = program.readFile(capture)
  game:remove()
  assert(result.status == 0, result.stderr)

  local peaks, rises, wasLow = { 0, 0 }, {}, false
  for frame = 0, #heard // 8 - 1 do
    local left, right = string.unpack("ff", heard, frame * 8 + 1)
    peaks = { math.max(peaks[1], left), math.max(peaks[2], right) }
    if math.abs(right) > 0.05 then
      rises[#rises + 1], wasLow = wasLow and right > 0 and frame or nil, right < 0
    end
  end
  return (#rises - 1) * 44100 / (rises[#rises] - rises[1]), peaks[1], peaks[2]
end

describe("love.audio", function()
  for _, name in ipairs({ "tone.wav", "tone.ogg", "tone.mp3" }) do
    for _, kind in ipairs({ "static", "stream" }) do
      it(("plays %s as a %s source"):format(name, kind), function()
        local frequency, left, right = listen(("source = love.audio.newSource(%q, %q)"):format(name, kind))
        assert.near(440, frequency, 3)
        assert.near(0.5, left, 0.06)
        assert.equal(left, right)
      end)
    end
  end

  it("plays a tracker module", function()
    for _, kind in ipairs({ "static", "stream" }) do
      assert.near(259, listen(("source = love.audio.newSource('tone.mod', %q)"):format(kind)), 4)
    end
  end)

  it("keeps an mp3's length behind cover art or padding, and before a closing tag", function()
    inGame([[
      local frames = ("\255\251\144\0" .. ("\0"):rep(413)):rep(80) -- of 1152 samples each, with no index
      local function tag(bytes)
        local size = #bytes
        return "ID3\3\0\0" .. string.char(0, size >> 14, size >> 7 & 127, size & 127) .. bytes
      end
      local art = frames:sub(1, 5000):rep(40) -- a picture's bytes can look like sound
      local padding, closing = ("\0"):rep(70000), "TAG" .. (" "):rep(125)
      for _, bytes in ipairs({ frames, tag(art) .. frames, tag("\0\0") .. padding .. frames, frames .. closing }) do
        for _, kind in ipairs({ "static", "stream" }) do
          local source = love.audio.newSource(love.filesystem.newFileData(bytes, "a.mp3"), kind)
          same(source:getDuration("samples"), 80 * 1152)
        end
      end
    ]])
  end)

  it("applies pitch, volume and position", function()
    local frequency, left, right = listen([[
      source = love.audio.newSource("tone.wav", "static")
      source:setPitch(1.5) source:setVolume(0.8) source:setPosition(2, 0)
    ]])
    assert.near(660, frequency, 3)
    assert.equal(0, left)
    assert.near(0.2, right, 0.01)
  end)

  it("ends, loops, pauses and seeks by the game's clock", function()
    inGame([[
      local once = love.audio.newSource("tone.wav", "static")
      local looped, paused = once:clone(), once:clone()
      looped:setLooping(true)
      paused:seek(0.1)
      assert(love.audio.play(once, looped, paused))
      paused:pause()
      local frame = 0
      function love.update()
        frame = frame + 1
        same({ once:isPlaying(), looped:isPlaying(), paused:isPlaying() }, { frame < 15, true, false })
        same({ looped:tell(), paused:tell() }, { frame / 60 % once:getDuration(), 0.1 }, 1e-4)
      end
      function love.quit()
        same(love.audio.pause(), { looped })
        same(love.audio.getActiveSourceCount(), 0)
      end
    ]], sounds(), "--frames 20 --record /dev/null")
  end)

  it("reads and writes samples", function()
    inGame([[
      local tone = love.sound.newSoundData("tone.wav")
      same({ tone:getSampleRate(), tone:getChannelCount(), tone:getSampleCount() }, { 22050, 1, 5512 })
      same(tone:getSample(10), 0.5 * math.sin(10 * 2 * math.pi * 440 / 22050), 1e-3)
      local made = love.sound.newSoundData(80, 8000, 16, 2)
      made:setSample(1, 2, -0.25)
      same({ made:clone():getSample(3), love.audio.newSource(made):getDuration() }, { -0.25, 0.01 }, 1e-4)
      raises("out-of-range", made.getSample, made, 160)
    ]], sounds())
  end)

  it("names a file that it cannot play", function()
    inGame([[
      raises("Could not open file absent.ogg", love.audio.newSource, "absent.ogg", "stream")
      raises("Could not decode main.lua", love.audio.newSource, "main.lua", "static")
      raises("expected one of: 'static', 'stream'", love.audio.newSource, "main.lua", "quick")
    ]])
  end)
end)
