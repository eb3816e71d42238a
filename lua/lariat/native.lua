-- The C helpers of lua/binding/draw_scratch.c, effects.c, chain_field.c and inflate.c, which init.lua puts here.
-- They are private. A host with compute shaders adds adoptField and poseField.

---@type table<string, function>
local native = {}

return native
