#include "host/luajit/keys.h"

#include <lauxlib.h>
#include <stdbool.h>

static bool has_item(lua_State *L, lua_Integer key) {
    bool is_there = lua_rawgeti(L, 1, key) != LUA_TNIL;
    lua_pop(L, 1);
    return is_there;
}

static bool is_key_within(lua_State *L, int index, lua_Integer first, lua_Integer last) {
    return lua_isinteger(L, index) && lua_tointeger(L, index) >= first && lua_tointeger(L, index) <= last;
}

// Visits the keys from 0 to the upvalue, and then the rest.
static int next_in_order(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 2);
    lua_Integer last = lua_tointeger(L, lua_upvalueindex(1));
    if (lua_isnil(L, 2) || is_key_within(L, 2, 0, last)) {
        for (lua_Integer key = lua_isnil(L, 2) ? 0 : lua_tointeger(L, 2) + 1; key <= last; key++) {
            if (!has_item(L, key)) continue;
            lua_pushinteger(L, key);
            lua_rawgeti(L, 1, key);
            return 2;
        }
        lua_pushnil(L);
    }
    for (; lua_next(L, 1); lua_pop(L, 1))
        if (!is_key_within(L, -2, 0, last)) return 2;
    return 0;
}

// Lua 5.4 hashes a 0, and the keys of `{ [1] = a, [2] = b }`. For any other table `next` will do: it is
// the upvalue.
static int ordered_pairs(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    bool is_in_order = !has_item(L, 0);
    lua_Integer last = 0;
    lua_pushnil(L);
    for (; is_in_order && lua_next(L, 1) && is_key_within(L, -2, last + 1, last + 1); lua_pop(L, 1)) last++;
    for (; has_item(L, last + 1); last++) is_in_order = false;

    if (is_in_order) {
        lua_pushvalue(L, lua_upvalueindex(1));
    } else {
        lua_pushinteger(L, last);
        lua_pushcclosure(L, next_in_order, 1);
    }
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

void host_add_pairs(lua_State *L) {
    lua_getglobal(L, "next");
    lua_pushcclosure(L, ordered_pairs, 1);
    lua_setfield(L, -2, "pairs");
}
