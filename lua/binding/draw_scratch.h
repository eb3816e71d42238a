// The C behind lua/lariat/: private functions that only init.lua is handed, and the scratch that they share.
//
// Once one of them has begun to fill the scratch it makes no Lua object, so no finalizer can come between.
#pragma once

#include "binding/arguments.h"

typedef struct {
    double *items;
    size_t count, capacity;
} ScratchList;

typedef struct {
    LariatPack *pack; // null until the first strand
    LariatPackDef packing;
    LariatGroundView view;
    ScratchList taper, shades, heights, material, gradient;
    ScratchList path, widths;    // read from Lua
    ScratchList curves, factors; // made by an effect
} DrawScratch;

void bind_push_draw_functions(lua_State *L);
extern const luaL_Reg bind_effect_functions[];

static inline DrawScratch *bind_draw_scratch(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

void bind_reserve_numbers(lua_State *L, ScratchList *numbers, size_t count);

// A solver's, a rope's or a chain's stroke, a list of Béziers, or {x1, y1, x2, y2}.
LariatStroke bind_path(lua_State *L, int index);

// A path, then its width, widths and blend.
LariatStrand bind_strand(lua_State *L, int index);
