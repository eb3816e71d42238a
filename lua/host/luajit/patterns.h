// string.gmatch and string.gsub as LuaJIT has them: an empty match counts even where another has just ended.
#pragma once

#include <lua.h>

// Adds them to the table on top of the stack. Call it while string.find is still the library's own.
void host_add_pattern_functions(lua_State *L);
