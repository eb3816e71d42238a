#include "host/luajit/arguments.h"

#include "host/luajit/numbers.h"

#include <lauxlib.h>
#include <string.h>

// Runs the library's function in this very frame, so that its errors still name it and the game's line.
static int call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static void read_numeral(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TNUMBER) return;
    luaL_checknumber(L, index);
    lua_stringtonumber(L, lua_tostring(L, index));
    lua_replace(L, index);
}

static int call_adapted(lua_State *L) {
    const char *kind = lua_tostring(L, lua_upvalueindex(2));
    for (int index = 1, count = lua_gettop(L); index <= count && *kind; index++) {
        if (*kind == 'i') host_drop_fraction(L, index);
        if (*kind == 'n') read_numeral(L, index);
        if (*kind == 's') host_spell_float(L, index);
        if (kind[1] != '*') kind++;
    }
    return call_original(L);
}

// Those that Lua 5.4 accepts. LuaJIT ignores the others, as in "%02s".
static const char *flags_of(char conversion) {
    if (strchr("cps", conversion)) return "-";
    if (strchr("di", conversion)) return "-+0 ";
    if (strchr("oxX", conversion)) return "-#0";
    return conversion == 'u' ? "-0" : "-+#0 ";
}

static int call_format(lua_State *L) {
    host_spell_float(L, 1);
    const char *cursor = luaL_checkstring(L, 1);
    for (int index = 2; index <= lua_gettop(L) && (cursor = strchr(cursor, '%'));) {
        const char *flags = cursor + 1;
        cursor = flags + strspn(flags, "-+ #.0123456789");
        if (!*cursor) break;
        if (strchr("cdiouxX", *cursor)) host_drop_fraction(L, index);
        if (*cursor == 's') host_spell_float(L, index);
        const char *stray = flags + strspn(flags, flags_of(*cursor));
        if (strchr("-+#0 ", *stray)) {
            size_t size = 0;
            const char *format = lua_tolstring(L, 1, &size);
            lua_pushlstring(L, format, (size_t)(stray - format));
            lua_pushlstring(L, stray + 1, size - (size_t)(stray + 1 - format));
            lua_concat(L, 2);
            ptrdiff_t again = flags - 1 - format;
            lua_replace(L, 1);
            cursor = lua_tostring(L, 1) + again;
        } else if (*cursor++ != '%') {
            index++;
        }
    }
    return call_original(L);
}

// With a base LuaJIT takes a number for its digits, a fraction in base 10, and "0x" in base 16.
static int call_tonumber(lua_State *L) {
    if (lua_isnoneornil(L, 2)) return call_original(L);
    host_drop_fraction(L, 2);
    lua_Integer base = luaL_checkinteger(L, 2);
    if (base == 10) {
        lua_settop(L, 1);
        return call_original(L);
    }
    host_spell_float(L, 1);
    const char *text = luaL_checkstring(L, 1);
    text += strspn(text, " \t\r\n");
    if (base == 16 && text[0] == '0' && (text[1] == 'x' || text[1] == 'X')) {
        lua_pushstring(L, text + 2);
        lua_replace(L, 1);
    }
    return call_original(L);
}

// A float for the divisor gives NaN, where an integer 0 raises.
static int call_fmod(lua_State *L) {
    if (luaL_checknumber(L, 2) == 0) {
        lua_pushnumber(L, 0);
        lua_replace(L, 2);
    }
    return call_original(L);
}

// The date is copied, with no fractions. Lua 5.4 would also write to it.
static int call_time(lua_State *L) {
    static const char *const fields[] = {"year", "month", "day", "hour", "min", "sec", "isdst", NULL};
    if (!lua_istable(L, 1)) return call_original(L);
    lua_newtable(L);
    for (const char *const *field = fields; *field; field++) {
        lua_getfield(L, 1, *field);
        host_drop_fraction(L, lua_gettop(L));
        lua_setfield(L, -2, *field);
    }
    lua_replace(L, 1);
    return call_original(L);
}

int host_adapt(lua_State *L) {
    static const luaL_Reg cases[] = {{"fmod", call_fmod},
                                     {"format", call_format},
                                     {"time", call_time},
                                     {"tonumber", call_tonumber},
                                     {NULL, call_adapted}};
    luaL_argcheck(L, lua_iscfunction(L, 1) && !lua_getupvalue(L, 1, 1), 1, "not a plain C function");
    const luaL_Reg *chosen = cases;
    while (chosen->name && strcmp(chosen->name, luaL_checkstring(L, 2)) != 0) chosen++;
    lua_settop(L, 2);
    lua_pushcclosure(L, chosen->func, 2);
    return 1;
}
