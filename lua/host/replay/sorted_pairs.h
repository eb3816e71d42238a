// A `pairs` whose order is the same in every run: numbers, strings and booleans, each sorted. Objects as keys
// have no order that lasts, and come last.
#pragma once

#include <lua.h>

// The module is that function.
int luaopen_host_sorted_pairs(lua_State *L);
