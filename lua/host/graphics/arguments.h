// Reading the kinds of argument that many drawing functions share.
#pragma once

#include <lauxlib.h>

// Like luaL_error, but it blames the game's line rather than the host's Lua in between.
int raise_error(lua_State *L, const char *format, ...);

// A list of these ends with a null name.
typedef struct {
    const char *name;
    unsigned value;
} Choice;

// A wrong name raises an error that lists the right ones.
unsigned check_choice(lua_State *L, int index, const Choice *choices, const char *what);
const char *choice_name(const Choice *choices, unsigned value);

// Truncates a fraction, as LuaJIT does, and saturates far beyond any real size.
int check_int(lua_State *L, int index);
int opt_int(lua_State *L, int index, int fallback);

static inline float check_float(lua_State *L, int index) {
    return (float)luaL_checknumber(L, index);
}

static inline float opt_float(lua_State *L, int index, float fallback) {
    return (float)luaL_optnumber(L, index, fallback);
}

// Item `i` of the table at `index`, which must be a number.
double check_item(lua_State *L, int index, lua_Integer i);
double opt_item(lua_State *L, int index, lua_Integer i, double fallback);

// NaN becomes 0.
static inline float clamp_unit(double value) {
    return value > 1 ? 1 : value > 0 ? (float)value : 0;
}

// A zeroed userdata whose finalizer has the calling function's upvalue.
void *push_handle(lua_State *L, size_t size, const char *type, lua_CFunction finalize);

// A whole number goes as an integer, so that it prints as "1", as in LÖVE, and not as "1.0".
void push_number(lua_State *L, double value);
