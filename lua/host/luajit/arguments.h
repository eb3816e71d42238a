// Library functions that take more in LuaJIT than in Lua 5.4, such as a fraction for a whole number.
#pragma once

#include <lua.h>

// adapt(libraryFunction, kinds) -> one that converts its arguments first. `kinds` names a special case, or
// has a letter for each argument: i for an integer, n for a number, s for a string, - for anything. A *
// repeats the letter before it.
int host_adapt(lua_State *L);
