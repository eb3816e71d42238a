// Writes zip archives, for `lariat export`. It is all of a desktop's "host.platform.native".
#pragma once

#include <lua.h>

int luaopen_host_zip(lua_State *L);
