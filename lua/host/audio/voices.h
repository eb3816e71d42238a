// The mixer's voices and the decoder, for Lua. Whether a Source is playing is decided in Lua, by the game's
// clock.
#pragma once

#include <lua.h>

int luaopen_host_voices(lua_State *L);
