local session = require "tests.host.support.session"

local HEADER = [[
  local lariat = require "lariat" function xs()
    local list = {} for i, obstacle in ipairs(world:getObstacles()) do list[i] = obstacle.x end
    table.sort(list) return list end
]]

describe("hot reload of what love.load builds", function()
  after_each(session.stopAll)

  it("follows the rule of the top level, and repeats none of its calls", function()
    local game = session.start(HEADER .. [[
      local POSTS, SPEED = { { x = 100 }, { x = 200 } }, 1
      local function newPlayer() return { speed = SPEED, score = 0, luck = math.random() } end
      function love.load()
        print("loading")
        world, player, posts = lariat.newWorld(0, 10), newPlayer(), POSTS
        for _, post in ipairs(POSTS) do post.obstacle = world:newCircle(post.x, 0, 10) end
      end]])
    local luck = game:eval("player.score, first, held = 17, posts[1].obstacle, world return player.luck")
    game:edit("{ { x = 100 }, { x = 200 } }, 1", "{ { x = 150 }, { x = 200 }, { x = 300 } }, 2")
    game:edit("newWorld(0, 10)", "newWorld(0, 20)")
    assert.same({ { 150, 200, 300 }, { speed = 2, score = 17, luck = luck } }, game:eval("{ xs(), player }"))
    assert.same({ 20, 150, true }, game:eval("{ held.gravityY, first.x, posts[3].obstacle.world == world }"))
    assert.equal(1, select(2, game.output:gsub("loading", "")))
    assert.not_matches("F5", game.output)
  end)

  it("runs a love.load that an edit adds, and refuses one that fails", function()
    local game = session.start(HEADER .. "world = lariat.newWorld() -- here")
    game:edit("-- here", "function love.load() world:newCircle(5, 0, 1) end")
    assert.matches("not reloaded: main.lua:4: attempt to call", game:tryEdit("5, 0, 1)", "6, 0, 1) oops()"))
    assert.same({ 5 }, game:eval("xs()"))
  end)

  it("reaches the world of a level that was started again", function()
    local game = session.start(HEADER .. [[
      function love.load()
        world = lariat.newWorld()
        world:newCircle(100, 0, 10)
        world:newCircle(200, 0, 10)
        hero = { body = world:newBody(0, 50, { mass = 1 }) }
      end]])
    game:eval("love.load()")
    game:edit("(100, 0, 10)", "(120, 0, 10) world:newCircle(300, 0, 10)")
    game:edit("mass = 1", "mass = 2")
    assert.same({ { 120, 200, 300 }, 2 }, game:eval("{ xs(), hero.body.mass }"))
  end)

  it("adds nothing to the next level, and says so", function()
    local game = session.start(HEADER .. [[
      local LEVELS = { { 1, 2, 3 }, { 7 } }
      function start(n) world = lariat.newWorld() for _, x in ipairs(LEVELS[n]) do world:newCircle(x, 0, 1) end end
      function love.load() start(1) end]])
    game:eval("start(2)")
    game:edit("2, 3", "2, 3, 4")
    assert.same({ 7 }, game:eval("xs()"))
    assert.matches("main.lua:5: what this line built is no longer in play.*; F5 applies it", game.output)
  end)

  for name, clear in pairs({
    ["in a new world"] = "world = lariat.newWorld()",
    ["in the same world"] = "for _, post in ipairs(level.posts) do post:destroy() end",
  }) do
    it("leaves a game that rebuilds in love.reloaded " .. name .. " with one of each thing", function()
      local game = session.start(HEADER .. [[
        local XS, tell = { 10, 20, 30 }, love.reloaded
        world, level = lariat.newWorld(), { posts = {} }
        function love.load()
          ]] .. clear .. [[ level = { posts = {} }
          level.alias = level.posts
          for i, x in ipairs(XS) do level.posts[i] = world:newCircle(x, 0, 1) end
        end
        function love.reloaded(paths) love.load() tell(paths) end]])
      game:edit("30 }", "30, 40 }")
      game:edit("{ 10,", "{ 5, 11,")
      game:edit("20, ", "")
      assert.same({ 5, 11, 30, 40 }, game:eval("xs()"))
      assert.not_matches("F5", game.output)
    end)
  end
end)

describe("a typo that is saved and undone", function()
  after_each(session.stopAll)

  it("loses no state", function()
    local game = session.start([[
      local score = 0
      local bag = { items = {}, gold = 0 }
      player = { lives = 3, stats = { jumps = 0 } }
      function love.load() level = { visits = 0 } end
      function play() score, bag.items[1], bag.gold = 17, "rope", 9 player.lives, player.stats.jumps = 1, 4 end
      function get() return { score, bag, player, level } end]])
    local state = game:eval("play() level.visits = 2 held = player return get()")
    for _, typo in ipairs({
      { "local score", "local scroe" }, { "score = 0", "score = O" }, { "local bag", "local bga" },
      { "gold = 0", "glod = 0" }, { "player = {", "playr = {" }, { "stats = {", "stast = {" },
      { "lives = 3", "lives = 33" }, { "level = {", "levle = {" },
    }) do
      game:edit(typo[1], typo[2])
      game:edit(typo[2], typo[1])
      assert.same(state, game:eval("get()"), typo[2])
    end
    game:edit("gold = 0", "gold = 0, size = 2")
    assert.same({ true, 2 }, game:eval("{ held == player, get()[2].size }"))
  end)
end)

describe("what a reload cannot apply", function()
  after_each(session.stopAll)

  it("is said with its line and the key", function()
    local game = session.start({
      ["notes.txt"] = "a",
      ["main.lua"] = [[
        local X = 1
        love.graphics.setLineWidth(2)
        function build() require("lariat").newWorld():newCircle(X, 0, 1) end
        function wander() while true do coroutine.yield(1) end end
        function read() notes = love.filesystem.read("notes.txt") end]],
    })
    game:eval("build() read() walker = coroutine.wrap(wander) walker()")
    for _, case in ipairs({
      { "love.graphics.setLineWidth(2)", "", "main.lua:2: removing setLineWidth does not undo it" },
      { "X = 1", "X = 2", "main.lua:3: obstacles that this function has built in play stay as they are" },
      { "yield(1)", "yield(2)", "main.lua:4: a call that is under way finishes on the old code" },
      { "a", "b", "main.lua:5: what was read from notes.txt stays as it was", "notes.txt" },
      { "io.stdout", "N = 1 io.stdout", "conf.lua:10: love.conf runs only at the start", "conf.lua" },
    }) do
      game.output = ""
      game:edit(case[1], case[2], case[4])
      assert.equal(("lariat: %s; F5 applies it\n"):format(case[3]), game.output:match("^.*lariat[^\n]*\n"))
    end
  end)

  it("stands in the window until the next save", function()
    local game = session.start([[
      local rope = require("lariat").newWorld():newRope(0, 0, { radius = 2 }) N = 1
      function love.draw() love.graphics.clear(0, 0, 1) end]], true)
    game:edit("radius = 2", "radius = 3")
    assert.is_true(game:getPixel(2, 2) > 0.3)
    game:edit("N = 1", "N = 2")
    assert.equal(0, (game:getPixel(2, 2)))
  end)
end)
