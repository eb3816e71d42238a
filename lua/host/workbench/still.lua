-- The game's picture while its time stands still. It is kept rather than drawn again, since drawing may change a game.

local clock = require "host.system.clock"
local graphics = require "host.workbench.graphics"
local timeline = require "host.replay.timeline"

local still = {}

---@type any
local image

---@return boolean
function still.isStale()
  return not image or image:getPixelWidth() ~= graphics.getPixelWidth()
    or image:getPixelHeight() ~= graphics.getPixelHeight()
end

function still.forget()
  image = image and image:release() and nil
end

---Takes what is on the screen.
function still.keep()
  still.forget()
  local pixels = require("host.graphics").capture().object
  image = graphics.newImage(pixels, { dpiscale = graphics.getDPIScale() })
  pixels:release()
end

---This is no frame of the play, so it leaves the clock and the random generators as they were.
local function redraw()
  local generators, rewindClock = { timeline.getGenerators() }, clock.remember()
  local _ <close> = setmetatable({}, {
    __close = function()
      timeline.setGenerators(table.unpack(generators))
      rewindClock()
    end,
  })
  graphics.origin()
  graphics.clear(graphics.getBackgroundColor())
  love.draw()
end

function still.draw()
  if still.isStale() then
    if rawget(love, "draw") then
      redraw()
    end
    return still.keep()
  end
  graphics.push("all")
  graphics.reset()
  graphics.setBlendMode("replace")
  graphics.draw(image)
  graphics.pop()
end

return still
