// love.math.noise.
#pragma once

#include <lua.h>

int luaopen_host_noise(lua_State *L);
