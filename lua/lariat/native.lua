-- The C helpers of lua/binding/easel.c and effects.c, which init.lua puts here. They are private.

---@type table<string, function>
local native = {}

return native
