-- The private C helpers of lua/binding, which init.lua puts here. A host with compute shaders adds adoptField and
-- poseField.

---@type table<string, function>
local native = {}

return native
