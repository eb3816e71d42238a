// ipairs and the table library as LuaJIT has them: blind to metamethods, and lenient about positions.
#pragma once

#include <lua.h>

// Adds them to the table on top of the stack.
void host_add_list_functions(lua_State *L);
