// Lua's inexact math functions, made from the core's, so that a replay gives the same bits on every platform.
#pragma once

#include <lua.h>

int luaopen_host_portable_math(lua_State *L);
