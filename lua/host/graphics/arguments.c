// Argument checks, with LÖVE's wording where games or their authors would recognise it.
#include "host/graphics/arguments.h"

#include <math.h>
#include <string.h>

int raise_error(lua_State *L, const char *format, ...) {
    const char prefix[] = "@lua/host/";
    lua_Debug caller;
    int level = 1;
    while (lua_getstack(L, level, &caller) && lua_getinfo(L, "S", &caller) &&
           (caller.what[0] == 'C' || strncmp(caller.source, prefix, sizeof prefix - 1) == 0))
        level++;
    luaL_where(L, level);
    va_list values;
    va_start(values, format);
    lua_pushvfstring(L, format, values);
    va_end(values);
    lua_concat(L, 2);
    return lua_error(L);
}

unsigned check_choice(lua_State *L, int index, const Choice *choices, const char *what) {
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : NULL;
    for (const Choice *choice = choices; name && choice->name; choice++)
        if (strcmp(choice->name, name) == 0) return choice->value;

    lua_pushfstring(L, "Invalid %s '%s', expected one of: ", what,
                    lua_isnone(L, index) ? "nil" : luaL_tolstring(L, index, NULL));
    for (const Choice *choice = choices; choice->name; choice++) {
        lua_pushfstring(L, choice == choices ? "'%s'" : ", '%s'", choice->name);
        lua_concat(L, 2);
    }
    return (unsigned)raise_error(L, "%s", lua_tostring(L, -1));
}

const char *choice_name(const Choice *choices, unsigned value) {
    while (choices->name && choices->value != value) choices++;
    return choices->name;
}

int check_int(lua_State *L, int index) {
    const int limit = 1 << 30;
    double value = luaL_checknumber(L, index);
    return value >= limit ? limit : value > -limit ? (int)value : -limit;
}

int opt_int(lua_State *L, int index, int fallback) {
    return lua_isnoneornil(L, index) ? fallback : check_int(L, index);
}

static double pop_item(lua_State *L, lua_Integer i) {
    int is_number = 0;
    double value = lua_tonumberx(L, -1, &is_number);
    if (!is_number)
        raise_error(L, "bad item #%I in a table (number expected, got %s)", i, luaL_typename(L, -1));
    lua_pop(L, 1);
    return value;
}

double check_item(lua_State *L, int index, lua_Integer i) {
    lua_rawgeti(L, index, i);
    return pop_item(L, i);
}

double opt_item(lua_State *L, int index, lua_Integer i, double fallback) {
    if (lua_rawgeti(L, index, i) != LUA_TNIL) return pop_item(L, i);
    lua_pop(L, 1);
    return fallback;
}

void *push_handle(lua_State *L, size_t size, const char *type, lua_CFunction finalize) {
    void *handle = memset(lua_newuserdatauv(L, size, 1), 0, size);
    if (luaL_newmetatable(L, type) && finalize) {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_pushcclosure(L, finalize, 1);
        lua_setfield(L, -2, "__gc");
    }
    lua_setmetatable(L, -2);
    return handle;
}

void push_number(lua_State *L, double value) {
    if (fabs(value) < 1e15 && value == floor(value))
        lua_pushinteger(L, (lua_Integer)value);
    else
        lua_pushnumber(L, value);
}
