-- The module's Lua half. luaopen_lariat passes the module, a reader of embedded files and the C helpers.

local lariat, readFile, helpers = ...

local native = require "lariat.native"
native.readFile = readFile
for name, helper in pairs(helpers --[[@as table<string, function>]]) do
  native[name] = helper
end

require "lariat.link"

lariat.draw = require("lariat.draw").draw
lariat.debugDraw = require "lariat.debug"
lariat.edgeDistance = require("lariat.thing").edgeDistance
lariat.loadTiled = require "lariat.tiled"
lariat.newGroundCamera = require "lariat.camera"
lariat.newChainField = require "lariat.chain_field"
lariat.effects = require "lariat.effects"
lariat.paths = require "lariat.paths"
