#include "host/luajit/lists.h"

#include "host/luajit/numbers.h"

#include <lauxlib.h>
#include <limits.h>

static lua_Integer check_length(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    return (lua_Integer)lua_rawlen(L, 1);
}

static lua_Integer read_position(lua_State *L, int index, lua_Integer fallback) {
    host_drop_fraction(L, index);
    lua_Integer position = luaL_optinteger(L, index, fallback);
    luaL_argcheck(L, position > INT_MIN && position < INT_MAX, index, "position out of range");
    return position;
}

static int next_item(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Integer position = luaL_intop(+, luaL_checkinteger(L, 2), 1);
    lua_pushinteger(L, position);
    return lua_rawgeti(L, 1, position) == LUA_TNIL ? 0 : 2;
}

static int list_ipairs(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushcfunction(L, next_item);
    lua_pushvalue(L, 1);
    lua_pushinteger(L, 0);
    return 3;
}

static int list_getn(lua_State *L) {
    lua_pushinteger(L, check_length(L));
    return 1;
}

static int list_unpack(lua_State *L) {
    lua_Integer last = read_position(L, 3, check_length(L));
    lua_Integer first = read_position(L, 2, 1);
    if (last < first) return 0;
    if (last - first >= INT_MAX || !lua_checkstack(L, (int)(last - first + 1)))
        return luaL_error(L, "too many results to unpack");
    for (lua_Integer i = first; i <= last; i++) lua_rawgeti(L, 1, i);
    return (int)(last - first + 1);
}

static int list_insert(lua_State *L) {
    lua_Integer end = check_length(L) + 1;
    if (lua_gettop(L) != 2 && lua_gettop(L) != 3)
        return luaL_error(L, "wrong number of arguments to 'insert'");
    if (lua_gettop(L) == 3) luaL_checknumber(L, 2);
    lua_Integer position = lua_gettop(L) == 3 ? read_position(L, 2, end) : end;
    for (lua_Integer i = end; i > position; i--) {
        lua_rawgeti(L, 1, i - 1);
        lua_rawseti(L, 1, i);
    }
    lua_rawseti(L, 1, position);
    return 0;
}

static int list_remove(lua_State *L) {
    lua_Integer last = check_length(L);
    lua_Integer position = read_position(L, 2, last);
    if (position < 1 || position > last) return 0;
    lua_rawgeti(L, 1, position);
    for (lua_Integer i = position; i <= last; i++) {
        lua_rawgeti(L, 1, i + 1);
        lua_rawseti(L, 1, i);
    }
    return 1;
}

static int list_concat(lua_State *L) {
    lua_Integer last = read_position(L, 4, check_length(L));
    lua_Integer first = read_position(L, 3, 1);
    host_spell_float(L, 2);
    size_t separator_size = 0;
    const char *separator = luaL_optlstring(L, 2, "", &separator_size);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (lua_Integer i = first; i <= last; i++) {
        lua_rawgeti(L, 1, i);
        if (!lua_isstring(L, -1))
            return luaL_error(L, "invalid value (%s) at index %I in table for 'concat'", luaL_typename(L, -1),
                              i);
        host_spell_float(L, lua_gettop(L));
        luaL_addvalue(&text);
        if (i < last) luaL_addlstring(&text, separator, separator_size);
    }
    luaL_pushresult(&text);
    return 1;
}

void host_add_list_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"ipairs", list_ipairs},
        {"getn", list_getn},
        {"unpack", list_unpack},
        {"insert", list_insert},
        {"remove", list_remove},
        {"concat", list_concat},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
