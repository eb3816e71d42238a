// SDL's events, under the names and with the arguments of LÖVE's callbacks.
#pragma once

#include <lua.h>

int luaopen_host_events(lua_State *L);
