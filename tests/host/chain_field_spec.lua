-- A chain field in compute shaders, against the same calls on the CPU. drawing_spec.lua checks its pixels.

local inGame = require "tests.host.support.in_game"
local program = require "tests.host.support.program"
local session = require "tests.host.support.session"

-- `both` makes a call on each field, and `agree` compares them.
local PAIR = [[
  local lariat = require "lariat"
  local function pair(options)
    local gpu = lariat.newChainField(options)
    options.useGpu = false
    local cpu = lariat.newChainField(options)
    assert(gpu.isOnGpu and not cpu.isOnGpu)
    local function both(name, ...) gpu[name](gpu, ...) cpu[name](cpu, ...) end
    local function agree()
      local broken = 0
      for chain = 1, cpu.chainCount do
        same(gpu:getBeads(chain), cpu:getBeads(chain), 0.05)
        local tensions = gpu:getTensions(chain)
        for link, tension in ipairs(cpu:getTensions(chain)) do
          same(tensions[link], tension, 10 + 0.02 * tension)
          same(gpu:isBroken(chain, link), cpu:isBroken(chain, link))
          broken = broken + (cpu:isBroken(chain, link) and 1 or 0)
        end
      end
      return broken
    end
    return both, agree, gpu, cpu
  end
]]

describe("a ChainField on the GPU", function()
  it("moves as on the CPU, with pins, masses, a drag, colliders, a cut and chains added on the way", function()
    inGame(PAIR .. [[
      local both, agree, gpu, cpu = pair({ gravityX = 100, gravityY = 900, damping = 4, radius = 2 })
      for frame = 1, 30 do
        for i = 1, 10 do
          local chain = 10 * frame + i - 10
          both("addChain", chain, 0, chain + 20, 100 + i, { links = i + frame % 3 })
          both("pin", chain, 1)
          both("setMass", chain, 2, i / 10)
        end
        both("pin", 5, 1, 5 - frame, frame)
        both("setCollider", 1, 2 * frame - 40, 90, 30)
        both("setCollider", 16, 200, 150 - frame / 2, 35)
        if frame == 15 then both("unpin", 7, 1) both("cut", 100.5, 40.5, 130.5, 41.5) end
        if frame == 20 then agree() end
        both("update", frame % 2 == 0 and 1 / 50 or 1 / 144)
      end
      both("addChain", 0, 0, 9, 9)
      assert(agree() > 10)
      same({ gpu:getNearestBead(50, 50) }, { cpu:getNearestBead(50, 50) }, 0.05)
      same({ gpu:getBead(9, 4) }, { cpu:getBead(9, 4) }, 0.5)]])
  end)

  it("breaks the same links", function()
    inGame(PAIR .. [[
      for name, limit in pairs({ breakTension = 20000, breakStretch = 1.3 }) do
        local both, agree = pair({ gravityY = 900, [name] = limit })
        for chain = 1, 4 do
          both("addChain", chain, 0, chain, 60, { links = 6 })
          both("pin", chain, 1)
          both("setMass", chain, 7, chain % 2 == 0 and 1e4 or 1)
        end
        for _ = 1, 30 do both("update", 1 / 60) end
        same(agree(), 2)
      end]])
  end)

  it("steps the longest chain among the most colliders", function()
    inGame(PAIR .. [[
      local both, agree = pair({ gravityY = 900 })
      both("addChain", 0, 0, 2048, 0, { links = 1024 })
      for slot = 1, 16 do both("setCollider", slot, 128 * slot - 1, 21.2, 20) end
      both("update", 0.03)
      agree()]])
  end)

  it("draws the same picture, and makes no garbage in a steady frame", function()
    inGame(PAIR .. [[
      local both, _, gpu, cpu = pair({ gravityY = 900 })
      local canvas, style = love.graphics.newCanvas(64, 64), { tension = 1200, taper = 0.5 }
      local function picture(field)
        canvas:renderTo(function() love.graphics.clear(0, 0, 0) field:draw(style) end)
        return canvas:newImageData()
      end
      for chain = 1, 40 do
        both("addChain", 1.5 * chain, 2, 1.5 * chain, 50, { links = 30 })
        both("pin", chain, 1)
        if chain == 3 then picture(gpu) end
      end
      both("cut", 0, 30.5, 20, 30.5)
      for _ = 1, 6 do both("update", 1 / 60) end
      local got, wanted, lit = picture(gpu), picture(cpu), 0
      for i = 0, 64 * 64 - 1 do
        same({ got:getPixel(i % 64, i // 64) }, { wanted:getPixel(i % 64, i // 64) }, 0.03)
        lit = lit + select(2, wanted:getPixel(i % 64, i // 64))
      end
      assert(lit > 1000)

      function love.draw()
        collectgarbage("stop")
        local before
        for frame = 1, 20 do
          before = frame == 3 and collectgarbage("count") or before
          both("pin", 1, 1, frame, 2)
          both("update", 1 / 60)
          both("draw", style)
        end
        same(collectgarbage("count"), before)
      end]])
  end)

  it("falls back to the CPU under OpenGL 3.3", function()
    local game = program.newGame('print(require("lariat").newChainField().isOnGpu)')
    local result = program.shell("MESA_GL_VERSION_OVERRIDE=3.3 " .. game:command(game.path .. " --headless --frames 1"))
    game:remove()
    assert.equal("false\n", result.stdout, result.stderr)
  end)
end)

describe("hot reload", function()
  after_each(session.stopAll)

  it("applies an edit to a field's options, and keeps its chains as they are", function()
    local game = session.start([[
      local field = require("lariat").newChainField({ damping = 2 })
      field:addChain(0, 0, 40, 0, { links = 4 })
      function play() field:cut(5, -1, 5, 1) field:draw() end
      function get() field:draw() return { field.damping, field.chainCount, field:isBroken(1, 1) } end]])
    game:eval("play()")
    game:edit("damping = 2", "damping = 3")
    assert.same({ 3, 1, true }, game:eval("get()"))
  end)
end)
