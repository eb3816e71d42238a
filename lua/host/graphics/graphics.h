// The C half of love.graphics. The Lua files beside it build LÖVE's objects and argument forms on top.
#pragma once

#include <lua.h>

// Needs a current OpenGL 3.3 context, loaded into glad, which must outlive the Lua state.
int luaopen_host_graphics(lua_State *L);
