-- love.graphics, whatever the game does to its own copy. The tools load before the window opens, and that module after.

return setmetatable({}, {
  __index = function(known, name)
    known[name] = require("host.graphics.native").api[name]
    return rawget(known, name)
  end,
}) --[[@as table]]
