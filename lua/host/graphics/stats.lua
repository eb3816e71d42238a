-- The counts behind love.graphics.getStats.

local native = require "host.graphics.native"

local stats = { canvasSwitches = 0, shaderSwitches = 0 }

---The objects that have not been collected, as keys.
---@type table<string, table<table, boolean>>
stats.live = {}
for _, kind in ipairs({ "images", "canvases", "fonts" }) do
  stats.live[kind] = setmetatable({}, { __mode = "k" })
end

---@param out table? to refill
---@return table
function native.api.getStats(out)
  out = out or {}
  out.drawcalls, out.drawcallsbatched, out.texturememory = native.getCounts()
  out.canvasswitches, out.shaderswitches = stats.canvasSwitches, stats.shaderSwitches
  for kind, objects in pairs(stats.live) do
    out[kind] = 0
    for _ in pairs(objects) do
      out[kind] = out[kind] + 1
    end
  end
  return out
end

return stats
