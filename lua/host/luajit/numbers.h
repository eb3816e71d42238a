// LuaJIT has one kind of number. These convert a value on the stack as it would, in place.
#pragma once

#include <lua.h>

// A float becomes its text: 5.0 is "5".
void host_spell_float(lua_State *L, int index);

// A number becomes an integer, rounded toward zero.
void host_drop_fraction(lua_State *L, int index);
