-- love.physics and love.data in the program, beside stock LÖVE's.
local both = require "tests.love.support.both"
local program = require "tests.host.support.program"

local function linesOf(text)
  local lines = {}
  for line in text:gmatch("[^\n]+") do
    lines[#lines + 1] = line
  end
  return lines
end

local function agree(ours, theirs)
  local tolerance, nextWord = tonumber(theirs:match(" ([%d.]+)")), ours:gmatch("%S+")
  for word in theirs:gmatch("%S+") do
    local other = nextWord()
    if other ~= word and not (tonumber(word) and tonumber(other) and math.abs(word - other) <= tolerance) then
      return false
    end
  end
  return nextWord() == nil
end

describe("the program and LÖVE", function()
  it("agree on love.physics and love.data", function()
    local source = program.readFile("tests/love/scenes/physics.lua")
    local ours, theirs, differences = linesOf(both.lariat(source)), linesOf(both.love(source)), {}
    for i, line in ipairs(theirs) do
      differences[#differences + 1] = not agree(ours[i] or "", line) and ("%s, not %s"):format(ours[i], line) or nil
    end
    assert(#differences == 0, table.concat(differences, "\n", 1, math.min(#differences, 30)))
    assert.is_true(#ours == #theirs and #ours > 300)
  end)

  it("open each other's compressed data", function()
    local PACK = [[
      for _, format in ipairs({ "lz4", "zlib", "gzip", "deflate" }) do
        for _, level in ipairs({ -1, 0, 9 }) do
          local packed = love.data.compress("string", format, ("knot"):rep(999), level)
          print(format, love.data.encode("string", "hex", packed))
        end
      end]]
    local UNPACK = [[
      for format, hex in (%q):gmatch("(%%w+)%%s+(%%x+)") do
        assert(love.data.decompress("string", format, love.data.decode("string", "hex", hex)) == ("knot"):rep(999))
        io.write(".")
      end]]
    assert.are.equal(("."):rep(12), both.love(UNPACK:format(both.lariat(PACK))))
    assert.are.equal(("."):rep(12), both.lariat(UNPACK:format(both.love(PACK))))
  end)
end)
