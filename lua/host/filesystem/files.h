// PhysicsFS, which joins folders and archives into one tree and refuses any path that leaves it.
#pragma once

#include <lua.h>

int luaopen_host_files(lua_State *L);
void host_close_files(void);
