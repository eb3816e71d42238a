// The parts of LuaJIT's standard library that games call too often to write in Lua.
#pragma once

#include <lua.h>

int luaopen_host_habits(lua_State *L);
