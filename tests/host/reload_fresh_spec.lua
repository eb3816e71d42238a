-- Each edit is made and then undone, at the top level and in love.load.
local session = require "tests.host.support.session"
local start = require "tests.host.support.same_as_fresh"

local SCENES = {
  ["tiles, polylines, layers, sensors and solid bodies"] = {
    [[
    local X = 100
    world = lariat.newWorld(0, 980)
    local map = world:newTiles(X, 400, 6, 4, 32, 32, { isSmooth = false })
    map:fill(X + 60, 480, 70)
    world:newPolyline({ 400, 300, 450, 330, 520, 310 }, 3, { frictionScale = 0.5 })
    world:newRectangle(600, 300, 80, 10, { isOneWay = true, angle = 0.1, layer = "ledge" })
    local zone = world:newCircle(700, 100, 40, { isSensor = true, onEnter = function() end })
    local ball = world:newBody(300, 100, { isSolid = true, gravityScale = 0.5, ignores = { "ledge" } })
    ball:ignore(zone)
    ]],
    { "X = 100", "X = 150" }, { "6, 4, 32", "8, 4, 24" }, { "480, 70", "470, 40" }, { "= false", "= true" },
    { "450, 330", "450, 350" }, { "310 }, 3", "310, 560, 280 }, 5" }, { ", { frictionScale = 0.5 }", "" },
    { "isOneWay = true, angle = 0.1", "angle = 0.3" }, { ', layer = "ledge"', "" }, { "700, 100, 40", "650, 90, 20" },
    { "isSensor = true, onEnter = function() end", "data = 1" }, { "(300, 100", "(320, 150" },
    { 'gravityScale = 0.5, ignores = { "ledge" }', 'onHit = function() end, ignores = { "ice" }' },
    { "ball:ignore(zone)", "ball:ignore(map)" }, { "(zone)", "(zone) ball:ignore(zone, false)" },
  },
  ["grips and a rope's options"] = {
    [[
    local X, Y = 300, 100
    world = lariat.newWorld(0, 980)
    world:newCircle(X + 100, Y, 20, { frictionScale = 0 })
    local rope = world:newRope(X, Y, { stretchDamping = 1, minLength = 5 })
    local block, weight = world:newBody(X + 40, Y + 200), world:newBody(X + 122, Y + 150)
    rope:moveHand(X + 40, Y + 200) rope:moveHand(X + 70, Y - 50) rope:moveHand(X + 130, Y - 50)
    rope:attachHand(weight)
    rope:newGrip(block, { friction = 0 })
    rope.maxLength = rope.tautLength
    ]],
    { "300, 100", "700, 50" }, { "X + 100, Y, 20", "X + 110, Y, 30" }, { "(X + 40, Y + 200),", "(X + 40, Y + 230)," },
    { "stretchDamping = 1, minLength = 5", "friction = 0.3" }, { "friction = 0 }", "slideSpeed = 9 }" },
  },
}

describe("an edit leaves what a fresh start would build, for", function()
  after_each(session.stopAll)

  for name, scene in pairs(SCENES) do
    for place, text in pairs({
      ["the top level"] = scene[1],
      ["love.load"] = scene[1]:gsub("world = ", "function love.load() world = ") .. "end",
    }) do
      it(name .. " in " .. place, function()
        local game = start(text)
        local original = game.game:read("main.lua")
        for _, edit in ipairs({ table.unpack(scene, 2) }) do
          game:edit(edit[1], edit[2])
          assert.equal("", game:eval("judge.compare()"), edit[2])
          game:save("main.lua", original)
          assert.equal("", game:eval("judge.compare()"), "undoing " .. edit[2])
        end
      end)
    end
  end
end)
