// The effects' way to the core. lua/lariat/effects.lua has checked the options, and passes nil for a default.
// Each function's first arguments are the lists to refill with curves and with widths, the path or the
// driver, and the time.
#include "binding/draw_scratch.h"
#include "binding/lists.h"

enum { CURVES = 1, WIDTHS, SOURCE, TIME, OPTIONS };

static void option(lua_State *L, int position, double *value) {
    *value = bind_optional_number(L, OPTIONS + position, "an option", *value);
}

static size_t count_option(lua_State *L, int position, size_t absent) {
    return (size_t)bind_optional_number(L, OPTIONS + position, "an option", (double)absent);
}

static int finish(lua_State *L, LariatStatus status, const LariatStrandBuffer *out) {
    if (status != LARIAT_OK) bind_raise(L, "a position is out of range; keep coordinates within 1e9");
    luaL_checktype(L, CURVES, LUA_TTABLE);
    luaL_checktype(L, WIDTHS, LUA_TTABLE);
    bind_refill(L, CURVES, (const double *)out->curves, 6 * out->count);
    bind_refill(L, WIDTHS, out->widths, 2 * out->count);
    return 0;
}

// Makes room for as many curves as the last try wanted. False if it had enough.
static bool must_retry(lua_State *L, LariatStrandBuffer *out) {
    if (out->curves && out->count <= out->capacity) return false;
    if (out->count > LARIAT_MAX_VERTICES) bind_raise(L, "the effect has too many curves; use a simpler path");
    DrawScratch *scratch = bind_draw_scratch(L);
    bind_reserve_numbers(L, &scratch->curves, 6 * (out->count + 1));
    bind_reserve_numbers(L, &scratch->factors, scratch->curves.capacity / 3);
    *out = (LariatStrandBuffer){(LariatCurve *)scratch->curves.items, scratch->factors.items,
                                scratch->curves.capacity / 6, 0};
    return true;
}

static int uncoil(lua_State *L) {
    LariatUncoilDef def = lariat_uncoil_defaults();
    option(L, 0, &def.flight_time);
    option(L, 1, &def.settle_time);
    option(L, 2, &def.amplitude);
    option(L, 3, &def.wavelength);
    def.reverse = lua_toboolean(L, OPTIONS + 4);
    LariatStroke path = bind_path(L, SOURCE);
    LariatStrandBuffer out = {0};
    LariatStatus status = LARIAT_OK;
    while (must_retry(L, &out)) status = lariat_uncoil(path, lua_tonumber(L, TIME), &def, &out);
    return finish(L, status, &out);
}

static int lightning(lua_State *L) {
    LariatLightningDef def = lariat_lightning_defaults();
    def.seed = (uint32_t)count_option(L, 0, def.seed);
    def.arcs = count_option(L, 1, def.arcs);
    option(L, 2, &def.rate);
    option(L, 3, &def.length);
    option(L, 4, &def.amplitude);
    option(L, 5, &def.wavelength);
    LariatStroke path = bind_path(L, SOURCE);
    LariatStrandBuffer out = {0};
    LariatStatus status = LARIAT_OK;
    while (must_retry(L, &out)) status = lariat_lightning(path, lua_tonumber(L, TIME), &def, &out);
    return finish(L, status, &out);
}

// The driver is a function or a recorder.
static LariatVec call_driver(void *context, double time) {
    lua_State *L = context;
    bool is_recorder = lua_istable(L, SOURCE);
    if (is_recorder) lua_getfield(L, SOURCE, "getPosition");
    lua_pushvalue(L, SOURCE);
    lua_pushnumber(L, time);
    lua_call(L, is_recorder ? 2 : 1, 2);
    LariatVec position = bind_vec(L, lua_gettop(L) - 1, "the driver's x", "the driver's y");
    lua_pop(L, 2);
    return position;
}

// The driver may raise, or use the scratch, so all that this holds is on the stack.
static int scarf(lua_State *L) {
    LariatScarfDef def = lariat_scarf_defaults();
    def.nodes = count_option(L, 0, def.nodes);
    option(L, 1, &def.lag);
    option(L, 2, &def.hang.x);
    option(L, 3, &def.hang.y);
    option(L, 4, &def.max_length);
    option(L, 5, &def.tip_width);
    option(L, 6, &def.flutter);
    option(L, 7, &def.flutter_rate);
    LariatCurve curves[LARIAT_MAX_SCARF_NODES];
    double widths[2 * LARIAT_MAX_SCARF_NODES];
    LariatStrandBuffer out = {curves, widths, LARIAT_MAX_SCARF_NODES, 0};
    return finish(L, lariat_scarf(call_driver, L, lua_tonumber(L, TIME), &def, &out), &out);
}

const luaL_Reg bind_effect_functions[] = {
    {"uncoil", uncoil},
    {"lightning", lightning},
    {"scarf", scarf},
    {NULL, NULL},
};
