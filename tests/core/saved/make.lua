-- Writes this version's kept world, and a text of what is in it. Once its format is released, both stay as they are.
--
--   make module && LUA_CPATH='build/?.so' lua5.4 tests/core/saved/make.lua
local everyKind = require "tests.lua.support.every_kind"

local world = everyKind.build(70)
local bytes = world:save()
for extension, contents in pairs({ lariat = bytes, txt = everyKind.describe(world) }) do
  local file <close> = assert(io.open(("tests/core/saved/world-%d.%s"):format(bytes:byte(9), extension), "wb"))
  assert(file:write(contents))
end
