-- F3 shows where the frame's time goes.

local system = require "host.system.native"

local profiler = {}

function profiler.enter() end
function profiler.draw() end

return profiler, system
