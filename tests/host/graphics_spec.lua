-- What comparing with LÖVE cannot check: errors, reloading, memory, and the places where Lariat does better.

local program = require "tests.host.support.program"

local prelude = [[
local g = love.graphics
local function solid(size, ...)
  local pixels, color = love.image.newImageData(size, size), { ... }
  pixels:mapPixel(function() return unpack(color) end)
  return pixels
end
local function picture(draw)
  local canvas = g.newCanvas(64, 64)
  canvas:renderTo(draw)
  return canvas:newImageData()
end
local function countInked(draw)
  return select(2, picture(draw):getString():gsub("\255\255\255\255", ""))
end
]]

local function output(code)
  return program.output(prelude .. code)
end

describe("love.graphics", function()
  it("names the game's line and the cause of each mistake", function()
    local shader = 'g.newShader("extern vec2 v; vec4 effect(vec4 c, Image t, vec2 a, vec2 b) { return v.xyxy; }")'
    local mistakes = {
      { 'g.rectangle("solid", 0, 0, 1, 1)', "Invalid draw mode 'solid', expected one of: 'line', 'fill'" },
      { "g.line(1, 2, 3)", "multiple of two" },
      { 'g.polygon("fill", { 1, 2, 3, 4, 5, {} })', "bad item #6" },
      { "g.pop()", "more pops than pushes" },
      { "for _ = 1, 200 do g.push() end", "more pushes than pops" },
      { "g.draw(nil)", "Drawable expected, got nil" },
      { "g.draw(image, 1, {})", "bad argument 'y'" },
      { "g.draw(image, nil, 1, 2)", "Quad" },
      { "local i = g.newImage(solid(1, 1, 1, 1)) i:release() g.draw(i)", "after it has been released" },
      { "g.print(nil)", "string expected" },
      { 'g.print("\\255")', "Invalid UTF%-8" },
      { 'g.printf("a", 0, 0, 10, "middle")', "Invalid alignment 'middle'" },
      { 'g.newImage("absent.png")', "absent.png. Does not exist" },
      { 'g.newImage("main.lua")', "Could not decode file 'main.lua'" },
      { 'g.newFont("main.lua")', "Invalid font file: main.lua" },
      { "g.newFont(0)", "Invalid TrueType font size" },
      { "g.newCanvas(0, 5)", "each side must be from 1" },
      { "g.newCanvas(1e9, 5)", "each side must be from 1" },
      { "g.newCanvas(5, 5, { mssa = 4 })", "Invalid setting name 'mssa'" },
      { 'g.newCanvas(5, 5, { type = "cube" })', "Lariat does not provide" },
      { 'g.newVideo("a.ogv")', "Lariat does not provide love.graphics.newVideo" },
      { "g.setCanvas(canvas) g.draw(canvas)", "Canvas to itself" },
      { "g.setCanvas(canvas) g.stencil(print)", "stencil = true" },
      { "g.setCanvas(canvas) g.present()", "while a Canvas is active" },
      { "g.setCanvas(canvas, g.newCanvas(3, 3))", "same pixel dimensions" },
      { 'g.setBlendMode("multiply")', "premultiplied" },
      { 'g.newShader("vec4 effect(vec4 c, Image t, vec2 a, vec2 b) {\\n return oops;\\n}")', "Line 2: .*oops" },
      { shader .. ':send("w", 1)', "'w' does not exist" },
      { shader .. ':send("v", { 1 })', "bad argument 'v'" },
      { shader .. ':send("v")', "bad argument 'v'" },
      { "love.image.newImageData(1e6, 1e6)", "limit is 2 GB" },
      { "solid(2, 0, 0, 0):getPixel(2, 0)", "out%-of%-range pixel" },
      { "image:replacePixels(solid(9, 0, 0, 0))", "do not fit" },
      { "love.data.newByteData(solid(1, 0, 0, 0), 2, 9)", "do not fit" },
      { "g.newMesh(3):setVertexMap(1, 2, 4)", "Invalid vertex index: 4" },
      { "g.newMesh(1):setVertices({ {}, {} })", "Too many vertices" },
      { 'local m = g.newMesh(3) m:attachAttribute("VertexColor", g.newMesh(2)) g.draw(m)', "this draw needs 3" },
      { "g.newSpriteBatch(image, 2):set(3)", "Invalid sprite index" },
      { "g.newParticleSystem(image):setEmissionRate(-1)", "Invalid emission rate" },
    }
    local code = { "local image, canvas = g.newImage(solid(4, 1, 1, 1)), g.newCanvas(8, 8)" }
    for _, mistake in ipairs(mistakes) do
      code[#code + 1] = ("print((select(2, pcall(function() %s end)):gsub('\\n', ' ')))"):format(mistake[1])
      code[#code + 1] = "while g.getStackDepth() > 0 do g.pop() end g.reset()"
    end
    local messages = output(table.concat(code, "\n")):gmatch("[^\n]+")
    for _, mistake in ipairs(mistakes) do
      assert.matches("^main%.lua:%d+: .*" .. mistake[2], messages())
    end
  end)

  it("changes nothing in a call that fails", function()
    assert.equal("alpha\t1\tnil\t256\n", output([[
      local mesh = g.newMesh({ { 1, 2 }, { 3, 4 } })
      pcall(g.setBlendMode, "multiply")
      pcall(mesh.setVertices, mesh, { { 9, 9 }, { "x" } })
      pcall(g.stencil, error)
      pcall(picture, error)
      local inked = countInked(function() g.rectangle("fill", 0, 0, 16, 16) end)
      print(g.getBlendMode(), mesh:getVertex(1), g.getCanvas(), inked)
    ]]))
  end)

  it("survives numbers that are huge or not numbers", function()
    assert.equal("done\n", output([[
      local image = g.newImage(solid(4, 1, 1, 1))
      g.setScissor(0, 0, 8, 8)
      for _, n in ipairs({ 0 / 0, 1 / 0, -1 / 0, 1e30, -5, 0 }) do
        local system = g.newParticleSystem(image, 10)
        for _, call in ipairs({
          { g.circle, "fill", 0, 0, n }, { g.circle, "fill", 0, 0, 5, n }, { g.arc, "line", 0, 0, 5, n, 1 },
          { g.rectangle, "fill", 0, 0, n, n, n, n, n }, { g.line, 0, 0, n, n, 1, 1 }, { g.setColor, n, n, n, n },
          { g.draw, image, n, n, n, n }, { g.printf, "a b", 0, 0, n, "justify" }, { g.newCanvas, n, n },
          { g.newMesh, n }, { g.newFont, n }, { g.newSpriteBatch, image, n }, { love.data.newByteData, n },
          { system.setEmissionRate, system, n }, { system.setParticleLifetime, system, n }, { system.emit, system, n },
          { system.update, system, 1 }, { system.update, system, n }, { g.draw, system },
        }) do
          pcall(unpack(call))
        end
      end
      print("done")
    ]]))
  end)

  it("draws lines that repeat a point or double back, which LÖVE loses", function()
    assert.equal("80\t80\t0\n", output([[
      g.setLineStyle("rough")
      g.setLineWidth(4)
      local function ink(...) local points = { ... } return countInked(function() g.line(points) end) end
      print(ink(10, 10, 20, 10, 20, 10, 30, 10), ink(10, 10, 30, 10, 20, 10), ink(5, 5, 5, 5))
    ]]))
  end)

  it("gives live Images the new pixels of their file, and keeps the old ones if it is broken", function()
    assert.equal("8\tnearest\t0\t1\t0\t1\nfalse\t0\t1\t0\t1\n1\t0\t0\t1\n", output([[
      local assets = require "host.assets"
      local function shown(image) return picture(function() g.draw(image) end):getPixel(1, 1) end
      solid(2, 1, 0, 0):encode("png", "a.png")
      solid(2, 1, 0, 0):encode("png", "b.png")
      local a, twin, b = g.newImage("a.png"), g.newImage(love.image.newImageData("a.png")), g.newImage("b.png")
      a:setFilter("nearest")
      solid(8, 0, 1, 0):encode("png", "a.png")
      assets.reload("a.png")
      print(twin:getWidth(), a:getFilter(), shown(a))
      love.filesystem.write("a.png", "half a file")
      print(pcall(assets.reload, "a.png"), shown(a))
      print(shown(b))
    ]]))
  end)

  it("warns, and prints with the built-in font, if LARIAT_FONT names no font", function()
    local code = [[print(select(2, picture(function() g.print("Error é") end):getString():gsub("[^%z]", "")))]]
    local game = program.newGame(prelude .. code)
    local result = program.shell("LARIAT_FONT=absent.ttf " .. game:command(game.path .. " --headless --frames 1"))
    game:remove()
    assert.is_true(tonumber(result.stdout) > 30)
    assert.equal(output(code), result.stdout)
    assert.matches("LARIAT_FONT names no font ('absent.ttf')", result.stderr, 1, true)
  end)

  it("frees the textures that a game drops", function()
    assert.equal("true\ttrue\n", output([[
      collectgarbage()
      local start, peak = g.getStats().texturememory, 0
      for _ = 1, 200 do
        g.draw(g.newCanvas(512, 512), 0, 0, 0, 0.01)
        peak = math.max(peak, g.getStats().texturememory - start)
      end
      collectgarbage()
      collectgarbage()
      print(peak < 30e6, g.getStats().texturememory == start)
    ]]))
  end)

  it("makes no garbage in the calls of a frame", function()
    assert.equal("0\n", output([[
      local image, mesh = g.newImage(solid(2, 1, 1, 1)), g.newMesh(3)
      local shader = g.newShader("extern vec2 v; vec4 effect(vec4 c, Image t, vec2 a, vec2 b) { return v.xyxy; }")
      local vector = { 1, 2 }
      local function frame()
        g.push() g.translate(1, 2) g.setColor(1, 0, 1) g.circle("line", 0, 0, 5) g.draw(image, 1, 2) g.pop()
        g.print("score", 1, 2) g.setShader(shader) shader:send("v", vector) g.drawInstanced(mesh, 2) g.setShader()
      end
      -- Not at the top level, whose calls hot reload records.
      function love.draw()
        collectgarbage("stop")
        frame()
        local before = collectgarbage("count")
        for _ = 1, 20 do frame() end
        print(collectgarbage("count") - before)
      end
    ]]))
  end)

  it("smooths edges in a window with msaa", function()
    local code = [[
      love.window.setMode(800, 600, { msaa = 4 })
      function love.draw()
        love.graphics.rectangle("fill", 0, 0, 10.5, 10)
        love.graphics.captureScreenshot(function(shot)
          print(select(3, love.window.getMode()).msaa, ("%.1f"):format(shot:getPixel(10, 5)))
        end)
      end
    ]]
    assert.equal("4\t0.5\n", program.output(code))
  end)

  it("saves the last frame upright, at the window's latest size, after a restart too", function()
    local game = program.newGame([[
      function love.draw()
        if not love.filesystem.getInfo("restarted") then
          love.filesystem.write("restarted", "")
          love.event.quit("restart")
        end
        love.window.setMode(40, 30)
        love.graphics.rectangle("fill", 0, 0, 40, 10)
      end
    ]])
    assert.equal(0, game:run(("--frames 4 --screenshot %s/shot.png"):format(game.path)).status)
    game:write("main.lua", [[
      local shot = love.image.newImageData("shot.png")
      print(shot:getPixel(5, 5), shot:getPixel(5, 25), shot:getDimensions())
    ]])
    assert.equal("1\t0\t40\t30\n", game:run().stdout)
    game:remove()
  end)
end)
