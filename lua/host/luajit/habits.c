#include "host/luajit/habits.h"

#include "host/luajit/arguments.h"
#include "host/luajit/keys.h"
#include "host/luajit/lists.h"
#include "host/luajit/numbers.h"
#include "host/luajit/patterns.h"

#include <lauxlib.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

// Lua 5.4's also returns the file's name, which would spill into `{ require "a" }`.
static int call_require(lua_State *L) {
    int count = lua_tocfunction(L, lua_upvalueindex(2))(L);
    lua_pop(L, count - 1);
    return 1;
}

// adaptRequire(package, require). The original looks for `package` in the first upvalue.
static int adapt_require(lua_State *L) {
    luaL_argcheck(L, lua_gettop(L) == 2 && lua_iscfunction(L, 2), 2, "not require");
    lua_pushcclosure(L, call_require, 2);
    return 1;
}

static int split_exponent(lua_State *L) {
    int exponent = 0;
    lua_pushnumber(L, frexp(luaL_checknumber(L, 1), &exponent));
    lua_pushinteger(L, exponent);
    return 2;
}

// operand(value, name) -> the value, ready for `..`. Lua can no longer name a nil that came through here.
static int operand(lua_State *L) {
    if (lua_isnoneornil(L, 1) && lua_type(L, 2) == LUA_TSTRING)
        return luaL_error(L, "attempt to concatenate a nil value (%s)", lua_tostring(L, 2));
    lua_settop(L, 1);
    host_spell_float(L, 1);
    return 1;
}

// LuaJIT's math.random: L'Ecuyer's combined Tausworthe generator of period 2^223, so a seed gives the same
// numbers.
enum { PARTS = 4 };

static double next_random(uint64_t *state) {
    static const int k[PARTS] = {63, 58, 55, 47};
    static const int q[PARTS] = {31, 19, 24, 21};
    static const int s[PARTS] = {18, 28, 7, 8};
    uint64_t bits = 0;
    for (int i = 0; i < PARTS; i++) {
        uint64_t feedback = ((state[i] << q[i]) ^ state[i]) >> (k[i] - s[i]);
        state[i] = feedback ^ ((state[i] & (UINT64_MAX << (64 - k[i]))) << s[i]);
        bits ^= state[i];
    }
    return (double)(bits & (UINT64_MAX >> 12)) * 0x1p-52;
}

static int random_seed(lua_State *L) {
    static const uint64_t least[PARTS] = {1U << 1, 1U << 6, 1U << 9, 1U << 17};
    uint64_t *state = lua_touserdata(L, lua_upvalueindex(1));
    // Lua 5.4 lets a script ask for any seed. Drawing it from the generator keeps a replay exact.
    double seed = lua_isnone(L, 1) ? next_random(state) : luaL_checknumber(L, 1);
    for (int i = 0; i < PARTS; i++) {
        seed = seed * 3.14159265358979323846 + 2.7182818284590452354;
        memcpy(&state[i], &seed, sizeof seed);
        if (state[i] < least[i]) state[i] += least[i];
    }
    for (int i = 0; i < 10; i++) next_random(state);
    return 0;
}

static int random_number(lua_State *L) {
    int count = lua_gettop(L);
    double low = count > 1 ? luaL_checknumber(L, 1) : 1;
    double high = count > 0 ? luaL_checknumber(L, count > 1 ? 2 : 1) : 0;
    double number = next_random(lua_touserdata(L, lua_upvalueindex(1)));
    if (count > 0) number = floor(number * (high - low + 1)) + low;
    if (count > 0 && number == floor(number) && fabs(number) < 0x1p53) {
        lua_pushinteger(L, (lua_Integer)number);
    } else {
        lua_pushnumber(L, number);
    }
    return 1;
}

// getRandomState() -> bytes
static int get_random_state(lua_State *L) {
    lua_pushlstring(L, lua_touserdata(L, lua_upvalueindex(1)), PARTS * sizeof(uint64_t));
    return 1;
}

// setRandomState(bytes)
static int set_random_state(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 1, &size);
    luaL_argcheck(L, size == PARTS * sizeof(uint64_t), 1, "not a state");
    memcpy(lua_touserdata(L, lua_upvalueindex(1)), bytes, size);
    return 0;
}

// newUserdata([metatable]) -> an empty userdata
static int new_userdata(lua_State *L) {
    lua_newuserdatauv(L, 0, 0);
    if (lua_istable(L, 1)) {
        lua_pushvalue(L, 1);
        lua_setmetatable(L, -2);
    }
    return 1;
}

int luaopen_host_habits(lua_State *L) {
    static const luaL_Reg functions[] = {{"adapt", host_adapt},         {"adaptRequire", adapt_require},
                                         {"frexp", split_exponent},     {"operand", operand},
                                         {"newUserdata", new_userdata}, {NULL, NULL}};
    static const luaL_Reg generator[] = {{"random", random_number},
                                         {"randomseed", random_seed},
                                         {"getRandomState", get_random_state},
                                         {"setRandomState", set_random_state},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    host_add_list_functions(L);
    host_add_pairs(L);
    host_add_pattern_functions(L);
    memset(lua_newuserdatauv(L, PARTS * sizeof(uint64_t), 0), 0, PARTS * sizeof(uint64_t));
    luaL_setfuncs(L, generator, 1);
    return 1;
}
