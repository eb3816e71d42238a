// The clock, the clipboard and facts about the machine.
#pragma once

#include <lua.h>

int luaopen_host_system(lua_State *L);
