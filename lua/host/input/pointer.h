// The mouse pointer: its place, its look and its capture.
#pragma once

#include <lua.h>

// Adds them to the table on top of the stack.
void host_add_pointer_functions(lua_State *L);
