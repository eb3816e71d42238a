-- Times lariat.draw beside one full-screen pass, and counts its draw calls and garbage. From the project's root:
--
--   build/lariat tests/bench/draw --headless        or        love tests/bench/draw

package.cpath = (os.getenv("LARIAT_BUILD") or "build") .. "/love/?.so;" .. package.cpath
local lariat = require "lariat"

local graphics = love.graphics
local WIDTH, HEIGHT, CURVES, STRIPS = 1280, 720, 500, 9
local ROPE = { width = 6, twist = true, outline = 1 }

-- The rival: every pixel measures every curve, with the same distance function.
local FULL_SCREEN = [[
  uniform sampler2D curves;
  uniform int count;
  vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
    float field = 1e9;
    for (int i = 0; i < count; i++) {
      vec4 ends = texelFetch(curves, ivec2(i, 0), 0), body = texelFetch(curves, ivec2(i, 1), 0);
      field = min(field, nearestOnPiece(ends, body, pixel).field);
    }
    return vec4(color.rgb, color.a * coverage(field, 3.0, 1.0));
  }
]]

-- Returns a function that draws one strip of the screen: all at once, it could take long enough to count as stuck.
local function fullScreenPass(stroke)
  local file = assert(io.open("shaders/field.glsl"))
  local shader = graphics.newShader("#pragma language glsl3\n" .. file:read("*a") .. FULL_SCREEN)
  file:close()
  local data = love.image.newImageData(CURVES, 2, "rgba32f")
  for i = 0, CURVES - 1 do
    local x1, y1, controlX, controlY, x2, y2 = unpack(stroke, 6 * i + 1, 6 * i + 6)
    data:setPixel(i, 0, x1, y1, x2, y2)
    data:setPixel(i, 1, controlX, controlY, 3, 3)
  end
  shader:send("curves", graphics.newImage(data))
  shader:send("count", CURVES)
  return function(strip)
    graphics.setShader(shader)
    graphics.rectangle("fill", 0, (strip - 1) * HEIGHT / STRIPS, WIDTH, HEIGHT / STRIPS)
    graphics.setShader()
  end
end

-- One line that crosses the whole screen, and itself, many times.
local function tangle()
  local function place(i)
    return 640 + 600 * math.sin(5 * 2 * math.pi * i / CURVES), 360 + 330 * math.sin(6 * 2 * math.pi * i / CURVES)
  end
  local stroke = {}
  for i = 0, CURVES - 1 do
    local n, x, y = 6 * i, place(i + 0.5)
    stroke[n + 1], stroke[n + 2] = place(i)
    stroke[n + 5], stroke[n + 6] = place(i + 1)
    stroke[n + 3] = 2 * x - (stroke[n + 1] + stroke[n + 5]) / 2
    stroke[n + 4] = 2 * y - (stroke[n + 2] + stroke[n + 6]) / 2
  end
  return stroke
end

local function slackRopes(count)
  local world, ropes = lariat.newWorld(0, 600), {}
  for i = 1, count do
    local x, y = 20 + i * 37 % 1000, 20 + i * 53 % 560
    ropes[i] = world:newRope(x, y)
    ropes[i]:moveHand(x + 240, y + 20)
    ropes[i].deployed = 300
  end
  for _ = 1, 30 do
    world:update(1 / 60)
    coroutine.yield()
  end
  return ropes
end

local canvas

-- Reading a pixel back waits for the GPU. Returns the best of a few rounds, in milliseconds a draw.
local function time(draw, repeats)
  local best = math.huge
  for _ = 1, 3 do
    local start = love.timer.getTime()
    graphics.setCanvas(canvas)
    for _ = 1, repeats do
      draw()
    end
    graphics.setCanvas()
    canvas:newImageData(1, 1, 0, 0, 1, 1)
    best = math.min(best, love.timer.getTime() - start)
    coroutine.yield()
  end
  return 1000 * best / repeats
end

local function countCalls(draw)
  local before = graphics.getStats().drawcalls
  draw()
  return graphics.getStats().drawcalls - before
end

local function garbage(draw)
  if jit then
    jit.off() -- its traces count as Lua's memory
    jit.flush()
  end
  collectgarbage("stop")
  draw()
  coroutine.yield()
  local before = collectgarbage("count")
  draw()
  local bytes = (collectgarbage("count") - before) * 1024
  collectgarbage("restart")
  return bytes
end

-- A row of the table that `make bench` prints.
local function printRow(work, milliseconds, compared, target, isMet)
  local verdict = isMet and target or target .. ", **missed**"
  print(("| %s | %.1f ms |  | %s | %s |"):format(work, milliseconds, compared, verdict))
end

love.draw = coroutine.wrap(function()
  canvas = graphics.newCanvas(WIDTH, HEIGHT)
  local stroke = tangle()
  local drawStrip, rival = fullScreenPass(stroke), 0
  for strip = 1, STRIPS do
    rival = rival + time(function()
      drawStrip(strip)
    end, 1)
  end
  printRow("500 Béziers at 1280x720, one full-screen pass", rival, "", "", true)
  for _, case in ipairs({
    { "plain", 1, { width = 6 } },
    { "translucent", 0.5, { width = 6 } },
    { "twisted and outlined", 1, ROPE },
  }) do
    graphics.setColor(1, 1, 1, case[2])
    local cost = time(function()
      lariat.draw(stroke, case[3])
    end, 10)
    printRow("`lariat.draw`, " .. case[1], cost, ("%.0fx cheaper"):format(rival / cost), "≥ 20x", rival / cost >= 20)
  end

  local ropes = slackRopes(1000)
  local function drawRopes()
    lariat.draw(ropes, ROPE)
  end
  local cost, calls, bytes = time(drawRopes, 1), countCalls(drawRopes), garbage(drawRopes)
  local counts = ("%d draw call%s, %.0f bytes of garbage"):format(calls, calls == 1 and "" or "s", bytes)
  printRow("Drawing 1,000 slack ropes", cost, counts, "≤ 5, none", calls <= 5 and bytes == 0)
  print("\nDrawn by " .. select(4, graphics.getRendererInfo()))
  love.event.quit()
end)
