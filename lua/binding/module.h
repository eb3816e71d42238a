// What a program that embeds the Lua module needs.
#pragma once

#include "binding/lua_api.h"
#include "lariat.h"

#ifdef _WIN32
#define LARIAT_LUA_EXPORT __declspec(dllexport)
#else
#define LARIAT_LUA_EXPORT __attribute__((visibility("default")))
#endif

LARIAT_LUA_EXPORT int luaopen_lariat(lua_State *L);

// Worlds made in this state from now on spread their updates over threads. Null goes back to one thread.
void lariat_lua_set_parallel_for(lua_State *L, LariatParallelFor *parallel_for, void *context);
