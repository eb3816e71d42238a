-- Random numbers for a dry run, from generators of its own: the game's must not advance.

local system = require "host.system.native"

local random = {}

local METHODS = { setRandomSeed = "setSeed", setRandomState = "setState" }
local newGenerator = require "host.math.random"

---@param generators table the dry run's, made here as they are needed
---@param call reload.Call
---@param ... any
---@return table? results nil if the call is not to a generator
function random.draw(generators, call, ...)
  if call.owner == "math" then
    if not generators.math then
      -- Opening the module again gives a generator with a state of its own.
      generators.math = package.preload["host.luajit.native"]()
      generators.math.randomseed(system.getTime() * 1e6)
    end
    return table.pack(generators.math[call.verb](...))
  elseif call.owner == "love.math" and call.kind ~= "make" then
    generators.love = generators.love or newGenerator(system.getTime() * 1e6)
    return table.pack(generators.love[METHODS[call.verb] or call.verb](generators.love, ...))
  elseif call.owner == "RandomGenerator" then
    local live = ...
    generators[live] = generators[live] or newGenerator(live:getSeed())
    return table.pack(call.original(generators[live], select(2, ...)))
  end
end

return random
