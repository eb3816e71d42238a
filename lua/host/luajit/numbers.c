#include "host/luajit/numbers.h"

#include <math.h>
#include <stdio.h>

void host_spell_float(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TNUMBER || lua_isinteger(L, index)) return;
    char text[32] = "nan";
    if (!isnan(lua_tonumber(L, index))) snprintf(text, sizeof text, "%.14g", lua_tonumber(L, index));
    lua_pushstring(L, text);
    lua_replace(L, index);
}

void host_drop_fraction(lua_State *L, int index) {
    if (lua_isinteger(L, index) || !lua_isnumber(L, index)) return;
    double number = lua_tonumber(L, index);
    lua_pushinteger(L, fabs(number) < 0x1p63 ? (lua_Integer)number : LUA_MININTEGER);
    lua_replace(L, index);
}
