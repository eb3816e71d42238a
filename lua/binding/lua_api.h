// Lua 5.4's C API, and the few parts of it that LuaJIT spells differently.
#pragma once

#include <lauxlib.h>
#include <lua.h>

#if LUA_VERSION_NUM == 501
#define lua_rawlen lua_objlen
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define bind_rawget(L, index) (lua_rawget(L, index), lua_type(L, -1))
#define bind_rawgeti(L, index, key) (lua_rawgeti(L, index, key), lua_type(L, -1))
#define bind_push_id(L, id) lua_pushnumber(L, (lua_Number)(id)) // lua_Integer may have 32 bits
#elif LUA_VERSION_NUM >= 504
#define bind_rawget lua_rawget // these two return the value's type
#define bind_rawgeti lua_rawgeti
#define bind_push_id(L, id) lua_pushinteger(L, (lua_Integer)(id))
#else
#error "Lariat needs Lua 5.4 or LuaJIT"
#endif
