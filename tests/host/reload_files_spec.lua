local program = require "tests.host.support.program"
local session = require "tests.host.support.session"

local function wav(frames)
  local header = ("<c4I4c4c4I4I2I2I4I4I2I2c4I4"):pack("RIFF", 36 + 2 * frames, "WAVE", "fmt ", 16, 1, 1, 8000, 16000, 2,
    16, "data", 2 * frames)
  return header .. ("\0\0"):rep(frames)
end

describe("hot reload of other files", function()
  after_each(session.stopAll)

  it("makes a shader again, which keeps its uniforms through edits that drop them or do not compile", function()
    local game = session.start({
      ["a.glsl"] = [[
        uniform vec2 tint; uniform Image mask;
        vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return vec4(0.0, tint.y, Texel(mask, u).b, 1.0); }]],
      ["main.lua"] = [[
        local g = love.graphics
        shader, canvas, mask = g.newShader("a.glsl"), g.newCanvas(1, 1), g.newCanvas(1, 1)
        function look()
          canvas:renderTo(function() g.setShader(shader) g.rectangle("fill", 0, 0, 1, 1) g.setShader() end)
          return { canvas:newImageData():getPixel(0, 0) }
        end]],
    })
    game:eval("mask:renderTo(function() love.graphics.clear(0, 0, 1) end) shader:send('mask', mask)")
    game:eval("shader:send('tint', { 0, 1 })")
    game:edit("vec4(0.0", "vec4(1.0", "a.glsl")
    assert.same({ 1, 1, 1, 1 }, game:eval("look()"))
    assert.matches("not reloaded: a.glsl: Cannot compile", game:tryEdit("tint.y", "tnit.y", "a.glsl"))
    game:await("Line 2")
    assert.same({ 1, 1, 1, 1 }, game:eval("look()"))
    game:edit("tnit.y", "0.0", "a.glsl")
    assert.is_false(game:eval("shader:send('tint', { 1, 0 }) return shader:hasUniform('tint')"))
    game:edit("0.0", "tint.x", "a.glsl")
    assert.same({ 1, 1, 1, 1 }, game:eval("look()"))
  end)

  it("gives Sources and their clones the new sound, and they play on", function()
    local game = session.start({
      ["a.wav"] = wav(8000),
      ["main.lua"] = "effect, music = love.audio.newSource('a.wav', 'static'), love.audio.newSource('a.wav', 'stream')",
    })
    game:eval("clone = effect:clone() music:setLooping(true) music:setVolume(0.5) music:play()")
    game:save("a.wav", wav(16000))
    assert.matches("not reloaded: a.wav: Could not decode", game:trySave("a.wav", "noise"))
    assert.same({ 2, 2, 2 }, game:eval("{ effect:getDuration(), clone:getDuration(), music:getDuration() }"))
    assert.same({ true, 0.5, false }, game:eval("{ music:isPlaying(), music:getVolume(), effect:isPlaying() }"))
  end)

  it("keeps a sound that loading works out, until an edit changes one of its samples", function()
    local game = session.start([[
      local N, LAST = 1, 0.25
      data = love.sound.newSoundData(1000, 8000, 16, 1)
      for i = 0, 999 do data:setSample(i, i == 999 and LAST or 0) end]])
    game:eval("data:setSample(0, 0.5)")
    game:edit("= 1,", "= 2,")
    assert.near(0.5, game:eval("data:getSample(0)"), 1e-3)
    game:edit("0.25", "0.75")
    assert.near(0.75, game:eval("data:getSample(999)"), 1e-3)
  end)

  it("gives Fonts and Texts the new glyphs", function()
    local FONT = 'info \ncommon lineHeight=%d base=1\npage id=0 file="p.png"\nchar id=97 width=1 height=1 xadvance=%d\n'
    local game = session.start({
      ["p.png"] = program.output("io.write(love.image.newImageData(1, 1):encode('png'):getString())"),
      ["a.fnt"] = FONT:format(10, 5),
      ["main.lua"] = "font = love.graphics.newFont('a.fnt') text = love.graphics.newText(font, 'aa')",
    })
    game:save("a.fnt", FONT:format(12, 7))
    assert.same({ 12, 21, 14 }, game:eval("{ font:getHeight(), font:getWidth('aaa'), text:getWidth() }"))
  end)

  it("takes a new export of a Tiled map, and keeps what play has dug and wound", function()
    local game = session.start({
      ["level.lua"] = program.readFile("tests/lua/levels/maps/sampler.lua"),
      ["main.lua"] = [[
        local lariat = require "lariat"
        function love.load()
          world = lariat.newWorld()
          ground, box = table.unpack(lariat.loadTiled(world, require "level"))
          rope = world:newRope(90, 290)
        end]],
    })
    game:eval("rope:moveHand(150, 290) rope:moveHand(150, 330) ground:setTile(1, 2, false) held = ground")
    game:edit("1, 1, 4, 2147483649, 0, 0, 0, 1", "1, 1, 4, 2147483649, 1, 0, 0, 0", "level.lua")
    assert.same({ { 120, 224, 184, 224, 184, 240, 120, 240 } }, game:eval("held:getOutlines()"))
    game:edit("width = 40", "width = 30", "level.lua")
    assert.same({ 115, 30, 8 }, game:eval("{ box.x, box.data.width, #world:getObstacles() }"))
    assert.same({ 130, 300 }, game:eval("{ rope:getWraps()[1].x, rope:getWraps()[1].y }"))
  end)

  it("takes the save of a Tiled map's tileset, in another folder", function()
    local game = session.start({
      ["maps/level.lua"] = program.readFile("tests/lua/levels/maps/sampler.lua"):gsub("blocks.tsx", "../art/%0"),
      ["art/blocks.tsx"] = program.readFile("tests/lua/levels/maps/blocks.tsx"),
      ["main.lua"] = [[
        local lariat = require "lariat"
        function love.load()
          ramp = lariat.loadTiled(lariat.newWorld(), (require "maps.level"))[1]
        end]],
    })
    assert.same({ 0, 16, 16, 16, 16, 8 }, game:eval("ramp:getPoints()"))
    game:edit("16,-8", "16,-4", "art/blocks.tsx")
    assert.same({ 0, 16, 16, 16, 16, 12 }, game:eval("ramp:getPoints()"))
  end)

  it("takes the save of a data file that loading read for an edit", function()
    local game = session.start({
      ["level.txt"] = "10\n20\n",
      ["main.lua"] = [[
        function love.load()
          world, score = require("lariat").newWorld(), 0
          for x in love.filesystem.lines("level.txt") do last = world:newCircle(tonumber(x), 0, 1) end
        end]],
    })
    game:eval("score, held = 17, last")
    assert.matches("not reloaded: main.lua:3", game:trySave("level.txt", "10\nx\n"))
    game:save("level.txt", "10\n25\n")
    assert.same({ 17, 25, 2 }, game:eval("{ score, held.x, #world:getObstacles() }"))
  end)
end)
