-- The expected values are LuaJIT 2.1's.

local inGame = require "tests.host.support.in_game"
local program = require "tests.host.support.program"

describe("LuaJIT's habits", function()
  it("keep the old names", function()
    inGame([[
      same({ unpack({ 1, 2, 3 }, 2) }, { 2, 3 })
      same(loadstring("return ... + 1")(2), 3)
      same({ math.pow(2, 3), math.atan2(0, -1), math.mod(7, 4), math.log10(100) }, { 8, math.pi, 3, 2 })
      same({ table.getn({ 1, 2 }), table.maxn({ [7] = 1 }), type(newproxy(true)) }, { 2, 7, "userdata" })
    ]])
  end)

  it("take fractions for whole numbers, and loose positions", function()
    inGame([[
      same(("%d %5.1f %%d %x %c %i %s"):format(2.7, 2, 255.5, 65.2, -1.5, 3.0), "2   2.0 %d ff A -1 3")
      same({ ("hello"):sub(1, 2.7), ("x"):rep(2.5), (("a/b"):gsub("/", "%.")) }, { "he", "xx", "a.b" })
      local list = { 1, 2 }
      table.insert(list, 5, 9)
      table.remove(list, 9)
      same(list, { 1, 2, [5] = 9 })
      raises("bad argument #2", string.sub, "a", {})
    ]])
  end)

  it("take numerals for numbers, and other loose arguments", function()
    inGame([[
      same({ math.max("2", 1), math.min("10", "9"), math.max(1, 2.5), tostring(math.fmod(5, 0)) }, { 2, 9, 2.5, "nan" })
      same({ tonumber(11, 2), tonumber("1.5", 10), tonumber("0xff", 16), tonumber("ff", 16) }, { 3, 1.5, 255, 255 })
      same(("%03s|%+-3s|%#d|%%|%+.1f|%02d"):format("a", "b", 1, 2, 3), "  a|b  |1|%|+2.0|03")
      local date = { year = 2020, month = 1, day = 32.5 }
      same({ os.difftime(os.time(date) + 0.5, os.time({ year = 2020, month = 2, day = 1 })), date.day }, { 0, 32.5 })
      same({ table.concat({ 1, 3 }, 4 / 2), require("utf8").codepoint("abc", 1.5) }, { "123", 97 })
      same(load("return _VERSION", "chunk", "t", nil)(), _VERSION)
      same(debug.setfenv(function() return x end, { x = 2 })(), 2)
      raises("number expected, got nil", math.max, nil, 1)
    ]])
  end)

  it("count an empty match straight after another", function()
    inGame([[
      local function all(text, pattern)
        local found = {}
        for first, second in text:gmatch(pattern) do found[#found + 1] = first .. (second or "") end
        return found
      end
      same(all("a,b,,c", "[^,]*"), { "a", "", "b", "", "", "c", "" })
      same({ all("^a^b", "^(%a)()"), all("", "x*"), all("aXbX", "X") }, { { "a3", "b5" }, { "" }, { "X", "X" } })
      same({ ("a b"):gsub("%w*", "<%0>") }, { "<a><> <b><>", 4 })
      same({ ("abc"):gsub("", "-", 2.5) }, { "-a-bc", 2 })
      same({ ("aaa"):gsub("^a", "%1%%") }, { "a%aa", 1 })
      same({ ("k=v"):gsub("(%w)=()(%w)", "%3%2%1") }, { "v3k", 1 })
      same({ ("abc"):gsub("%w", { a = 4 / 2, b = false }) }, { "2bc", 3 })
      same(("ab"):rep(2000):gsub("(a)(b)", function(a, b) return b .. a end), ("ba"):rep(2000))
      raises("main.lua:14: malformed pattern", function() ("a"):gsub("[a", "") end)
      raises("invalid capture index %2", string.gsub, "a", "a", "%2")
      raises("invalid replacement value (a table)", string.gsub, "a", "a", { a = {} })
    ]])
  end)

  it("read and write lists without their metamethods", function()
    inGame([[
      local list, count = setmetatable({ "a" }, { __index = error, __newindex = error, __len = error }), 0
      table.insert(list, "c")
      table.insert(list, 2, "b")
      for _ in ipairs(list) do count = count + 1 end
      same({ count, table.remove(list, 1), table.concat(list, "-"), unpack(list, 2, 3) }, { 3, "a", "b-c", "c" })
      raises("invalid value (table) at index 2", table.concat, { 1, {} })
      raises("too many results", unpack, {}, 1, 1e9)
    ]])
  end)

  it("visit a list in order with pairs, however it was built", function()
    local CODE = [[
      local function order(list, visit)
        local keys = ""
        for key in pairs(list) do
          keys = keys .. key
          if visit then visit(list, key) end
        end
        return keys
      end
      local written = { name = 1, [1] = 1, [2] = false, [3] = 1, [4] = 1 }
      same({ order(written), order({ [0] = 1, 1, 1 }), order({ [0] = 1 }), order({}) }, { "1234name", "012", "0", "" })
      same({ order(written, function(list, key) list[key] = nil end), next(written) }, { "1234name" })
      same(order({ [1] = 1, [2] = 1, [3] = 1, [4] = 1 }, table.remove), "12")
      same(order(setmetatable({ 1 }, { __pairs = error })), "1")
      raises("table expected, got nil", pairs, nil)
    ]]
    inGame(CODE)
    inGame(CODE, nil, "--frames 1 --record /dev/null")
  end)

  it("have no running coroutine outside one", function()
    inGame([[
      same({ coroutine.running() }, {})
      local thread = coroutine.create(function() return coroutine.running() end)
      same({ coroutine.resume(thread) }, { true, thread })
    ]])
  end)

  it("draw the same math.random numbers", function()
    inGame([[
      math.randomseed(42)
      same({ math.random(), math.random(10), math.random(5, 1), math.random(1.5, 7.2), math.random(2.5) },
        { 0.95607928791821, 1, 3, 3.5, 2 }, 1e-12)
    ]])
  end)

  it("write a whole float without .0", function()
    assert.equal("5\t2.5\n", inGame([==[
      local t, n = { x = 4 / 2 }, 10 / 2
      same(tostring(n) .. table.concat({ n, 2.5 }, ","), "55,2.5")
      same("a"..n..t.x..t["x"]..(n)..-n..#t..2^2 ..math.max(n, 1), "a5225-5045")
      same(n .. [[ .. ]] --[[ .. ]] .. '\' .. ' .. 1e+1 .. "\\" .. 2e-1 * 10, "5 .. ' .. 10\\2")
      local first = "p" .. n second = n .. "q"
      if "a" .. n == "a5" and 1 ~= n .. "" then same(first .. second, "p55q") end
      same((function(...) return n .. ... end)(1.0, 2), "51")
      same(loadstring("return 3.0 .. 'x'")(), "3x")
      local decorator = setmetatable({}, { __concat = function(_, fn) return fn end })
      same((decorator .. function() return n .. "" end)(), "5")
      print(n, n / 2)
    ]==]))
  end)

  it("still name the line and the variable of a failed concatenation", function()
    local result = program.run("local player = {}\nlocal text = 'a' ..\n 'b'\nprint('x' .. player.name)")
    assert.matches("main.lua:4: attempt to concatenate a nil value (player.name)", result.stderr, 1, true)
  end)

  it("include bit", function()
    inGame([[
      same({ bit.band(-1, 0xff), bit.bor(1, 2, 4), bit.lshift(1, 31), bit.rshift(-1, 28), bit.arshift(-256, 4) },
        { 255, 7, -2147483648, 15, -16 })
      same({ bit.rol(0x80000001, 1), bit.tohex(255, -4), bit.bswap(1), bit.tobit(2 ^ 32 + 5.5), bit.bnot(0) },
        { 3, "00FF", 16777216, 6, -1 })
      same(require "bit", bit)
    ]])
  end)

  it("include environments and modules", function()
    inGame([[
      local function get() return x end
      local function other() return x end
      setfenv(get, { x = 3 })
      same({ get(), getfenv(get).x, other() == nil, getfenv() == _G }, { 3, 3, true, true })
      same((function() setfenv(1, { y = 4 }) return y end)(), 4)
      require "old"
      same({ old.twice(2), twice == nil }, { 4, true })
    ]], { ["old.lua"] = "module(..., package.seeall) function twice(n) return tonumber(n) * 2 end" })
  end)

  it("require with slashes, a BOM and CRLF, and return one value", function()
    inGame([[
      same({ require "src/Foo" }, { "src/Foo\n" })
      same({ require "src.pack" }, { 2 })
      raises("main.lua:3: module 'absent' not found", function() require "absent" end)
      raises("no file 'src/absent.lua' in the game", require, "src.absent")
    ]], { ["src/Foo.lua"] = "\xEF\xBB\xBFreturn ... .. [[\r\n\r\n]]\r\n", ["src/pack/init.lua"] = "return 2" })
  end)
end)
