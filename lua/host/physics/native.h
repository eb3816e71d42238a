// love.physics, on Box2D 2.4. This half only passes calls on, in LÖVE's units; the Lua half keeps track of
// which objects are alive, and makes up for what has changed since LÖVE's Box2D 2.3.
#pragma once

#include <lua.h>

int luaopen_host_physics(lua_State *L);
