local session = require "tests.host.support.session"

describe("hot reload of code", function()
  after_each(session.stopAll)

  it("reaches instances, stored callbacks, keys and other modules' locals", function()
    local game = session.start({
      ["cat.lua"] = [[
        local Cat = {}
        Cat.__index = Cat
        function Cat:speak() return "mew" end
        return Cat]],
      ["main.lua"] = [[
        local Cat = require "cat"
        local speak = Cat.speak
        function love.load()
          cat, stored, listeners = setmetatable({}, Cat), { speak }, { [speak] = true }
          waiting = coroutine.wrap(function(held) while true do coroutine.yield(held()) end end)
          waiting(speak)
        end
        function all() return { cat:speak(), speak(), stored[1](), next(listeners)(), waiting() } end]],
    })
    game:edit("mew", "purr", "cat.lua")
    assert.same({ "purr", "purr", "purr", "purr", "purr" }, game:eval("all()"))
    game:edit('"purr" end', '"hiss" end\nfunction Cat:sit() return "sat" end', "cat.lua")
    assert.same({ "hiss", "hiss", "hiss", "hiss", "hiss" }, game:eval("all()"))
    assert.same({ "sat", true }, game:eval("{ cat:sit(), listeners[stored[1]] }"))
  end)

  it("swaps a module that is a function", function()
    local game = session.start({
      ["count.lua"] = "local n = 0 return function() n = n + 1 return n end",
      ["main.lua"] = "count = require 'count'",
    })
    game:eval("count() count()")
    game:edit("n + 1", "n + 10", "count.lua")
    assert.equal(12, game:eval("count()"))
    assert.is_true(game:eval("count == require 'count'"))
  end)

  it("gives closures made in play the new code over their own variables", function()
    local game = session.start([[
      local BONUS = 100
      function counter(n)
        return function() n = n + 1 return n end, function() return n end
      end
      function love.load() bump, read = counter(5) other = counter(50) end]])
    game:eval("bump()")
    game:edit("n = n + 1", "n = n + BONUS")
    assert.same({ 106, 106, 150 }, game:eval("{ bump(), read(), other() }"))
    game:edit("local BONUS = 100", "-- moved down\nlocal function unrelated() end\nlocal BONUS = 1000")
    assert.same({ 1106, 1106 }, game:eval("{ bump(), read() }"))
  end)

  it("tells anonymous functions apart when one is added before them", function()
    local game = session.start([[
      function listen()
        on = {}
        table.insert(on, function() return "jump" end)
        table.insert(on, function() return "duck" .. 1 end)
      end]])
    game:eval("listen()")
    game:save("main.lua", [[
      function listen()
        on = {}
        table.insert(on, function() return "fire" end)
        table.insert(on, function() return "jump" end)
        table.insert(on, function() return "duck" .. 2 end)
      end]])
    assert.same({ 2, "jump", "duck2" }, game:eval("{ #on, on[1](), on[2]() }"))
  end)

  it("tells identical functions apart when one moves to the other's line", function()
    local game = session.start("function a() return 0 end\nfunction b() return 0 end")
    game:edit("function a", "N = 1\nfunction a")
    game:edit("b() return 0", "b() return 1")
    assert.same({ 0, 1 }, game:eval("{ a(), b() }"))
  end)

  it("says when a closure lacks a variable, and reaches it with a later edit", function()
    local game = session.start("function make(a, b) return function() return a end end")
    game:eval("made = make(1, 2)")
    game:edit("return a end", "return a + b end")
    assert.matches("main.lua:1: closures made before the edit keep their old code.*'b'", game.output)
    assert.same({ 1, 7 }, game:eval("{ made(), make(3, 4)() }"))
    game:edit("a + b", "a + 10")
    assert.equal(11, game:eval("made()"))
  end)

  it("lets a function capture a local that nothing captured before", function()
    local game = session.start([[
      local hidden, rolled = 7, {}
      local score = 0
      rolled.first = true
      function add() score = score + 17 end
      function get() return 0 end]])
    game:eval("add()")
    game:edit("return 0", "return { hidden, score, rolled.first }")
    assert.same({ 7, 17, true }, game:eval("get()"))
    game:eval("add()")
    assert.equal(34, game:eval("get()[2]"))
  end)

  it("keeps locals of blocks, and locals that others shadow", function()
    local game = session.start([[
      local n = 0
      function first() n = n + 1 return n end
      local n = 100
      function second() n = n + 1 return n end
      do
        local n, step = 1000, 1
        function third() n = n + 1 return n end
      end]])
    game:eval("first() second() third()")
    game:edit("third() n = n + 1", "third() n = n + step * 5")
    assert.same({ 2, 102, 1006 }, game:eval("{ first(), second(), third() }"))
  end)

  it("applies <const> locals, which the compiler folds into the code", function()
    local game = session.start([[
      local G <const> = 10
      function love.load() fall = function() return G end end]])
    game:edit("10", "20")
    assert.equal(20, game:eval("fall()"))
  end)

  it("reports errors at the lines that functions have moved to", function()
    local game = session.start("function love.load() fail = function() error('x') end end")
    game:edit("function love.load", "\n\nfunction love.load")
    assert.equal("main.lua:3: x", game:eval("select(2, pcall(fail))"))
  end)

  it("adds and removes callbacks, and never runs love.load again", function()
    local game = session.start([[
      function love.load() loads = (loads or 0) + 1 end
      function love.keypressed() end]])
    game:edit("function love.keypressed() end", "function love.update() updated = true end")
    assert.same({ 1, true, true }, game:eval("step() return { loads, updated, love.keypressed == nil }"))
  end)

  it("follows a variable that is pointed at another function, without confusing the two", function()
    local game = session.start([[
      function walk() return "walk" end
      function run() return "run" end
      move = walk
      function love.load() held = walk end]])
    game:edit("move = walk", "move = run")
    assert.same({ "run", "walk", "walk" }, game:eval("{ move(), walk(), held() }"))
  end)

  it("reloads the function that love.run returned", function()
    local game = session.start([[
      local run = love.run
      function love.run()
        local frame = run()
        return function() version = 1 return frame() end
      end]])
    game:edit("version = 1", "version = 2")
    assert.equal(2, game:eval("version"))
  end)

  it("joins a coroutine that an edit adds to the running game's variables", function()
    local game = session.start("local n = 0\nfunction add() n = n + 5 end\n-- here")
    game:eval("add()")
    game:edit("-- here", "read = coroutine.wrap(function() while true do coroutine.yield(n) end end)")
    assert.equal(5, game:eval("read()"))
  end)

  it("copes with a game that takes the names of standard globals", function()
    local game = session.start([[
      debug, type, next, table, SPEED = true, "rpg", 1, {}, 1
      function load() return SPEED end]])
    game:edit("{}, 1", "{}, 2")
    game:edit("return SPEED", "return SPEED * 2")
    assert.same({ 4, true, "rpg" }, game:eval("{ load(), debug, type }"))
  end)

  describe("with a class library", function()
    local GAME = [[
      local class = require "class"
      local Animal = class("Animal")
      Animal.legs = 4
      function Animal:speak() return "..." end
      local Dog = class("Dog", Animal)
      function Dog:bark() self.barks = (self.barks or 0) + 1 return self.barks end
      function love.load() dog = Dog() end
      function isDog() return getmetatable(dog) == getmetatable(Dog()) end]]

    local LIBRARIES = {
      ["that chains metatables"] = [[
        return function(_, parent)
          local class = {}
          class.__index = class
          return setmetatable(class, { __index = parent, __call = function() return setmetatable({}, class) end })
        end]],
      ["that copies the parent's methods"] = [[
        return function(_, parent)
          local class = {}
          for key, value in pairs(parent or {}) do class[key] = value end
          class.__index = class
          return setmetatable(class, { __call = function(self) return setmetatable({}, self) end })
        end]],
      ["that hides its methods, and refuses a name twice"] = [[
        local names, children = {}, setmetatable({}, { __mode = "k" })
        local function declare(class, key, value)
          class.methods[key] = value
          for child in pairs(children[class]) do declare(child, key, value) end
        end
        return function(name, parent)
          assert(not names[name], "defined twice")
          local methods = {}
          local class = { methods = methods }
          names[name], children[class] = class, {}
          for key, value in pairs(parent and parent.methods or {}) do methods[key] = value end
          methods.__index = methods
          if parent then children[parent][class] = true end
          return setmetatable(class, {
            __index = methods, __newindex = declare, __call = function() return setmetatable({}, methods) end })
        end]],
    }

    for style, library in pairs(LIBRARIES) do
      it(style, function()
        local game = session.start({ ["main.lua"] = GAME, ["class.lua"] = library })
        game:eval("dog:bark()")
        game:edit('"..." end', '"grr" end function Animal:sit() return "sat" end')
        game:edit("legs = 4", "legs = 3")
        assert.same({ "grr", "sat", 3, 2 }, game:eval("{ dog:speak(), dog:sit(), dog.legs, dog:bark() }"))
        assert.is_true(game:eval("isDog()"))
      end)
    end
  end)
end)
