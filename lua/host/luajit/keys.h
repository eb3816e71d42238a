// pairs as LuaJIT has it: blind to __pairs, and in order over 0, 1, 2..., however the table was built.
#pragma once

#include <lua.h>

// Adds it to the table on top of the stack.
void host_add_pairs(lua_State *L);
