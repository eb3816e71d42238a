// Reads strokes from Lua and packs them for the stroke shader, without making garbage.
#include "binding/draw_scratch.h"

#include "binding/classes.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_LIST = 6 * LARIAT_MAX_VERTICES, TEXEL_FLOATS = 4 };

static _Noreturn void raise_no_memory(lua_State *L) {
    lariat_pack_clear(bind_draw_scratch(L)->pack);
    bind_raise(L, "not enough memory; draw fewer curves at once");
}

void bind_reserve_numbers(lua_State *L, ScratchList *numbers, size_t count) {
    if (count <= numbers->capacity) return;
    size_t capacity = count + count / 4;
    double *items = realloc(numbers->items, capacity * sizeof *items);
    if (!items) raise_no_memory(L);
    *numbers = (ScratchList){items, numbers->count, capacity};
}

// Nil is an empty list.
static LariatNumbers read_numbers(lua_State *L, int index, const char *name, double least,
                                  ScratchList *numbers) {
    if (!lua_isnoneornil(L, index) && !lua_istable(L, index))
        bind_raise_type(L, index, name, "a list of numbers");
    size_t count = lua_istable(L, index) ? lua_rawlen(L, index) : 0;
    if (count > LONGEST_LIST)
        bind_raise(L, "%s is over the limit of %d numbers; split it", name, LONGEST_LIST);
    bind_reserve_numbers(L, numbers, count);
    for (int i = 1; i <= (int)count; i++) {
        lua_rawgeti(L, index, i);
        double number = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        if (!(number >= least && number <= LARIAT_MAX_COORDINATE)) {
            int item = lua_gettop(L);
            bind_raise_type(L, item, lua_pushfstring(L, "%s[%d]", name, i),
                            least < 0 ? "a number from -1e9 to 1e9" : "a number from 0 to 1e9");
        }
        numbers->items[i - 1] = number;
        lua_pop(L, 1);
    }
    numbers->count = count;
    return (LariatNumbers){numbers->items, count};
}

LariatStroke bind_path(lua_State *L, int index) {
    const Object *object = bind_to_object(L, index);
    if (object && bind_is_a(object, &bind_line_class)) {
        if (bind_is_destroyed(object)) bind_raise_destroyed(L, object);
        LariatStroke stroke;
        bind_check(L, object, lariat_stroke_of(bind_handle(L, object), &stroke));
        return stroke;
    }
    if (!lua_istable(L, index))
        bind_raise_type(L, index, "thing", "a Solver, a Rope, a Chain or a stroke list");
    ScratchList *path = &bind_draw_scratch(L)->path;
    bind_reserve_numbers(L, path, 6);
    size_t count = read_numbers(L, index, "stroke", -LARIAT_MAX_COORDINATE, path).count;
    if (count == 4) {
        double x1 = path->items[0], y1 = path->items[1], x2 = path->items[2], y2 = path->items[3];
        LariatCurve line = {{x1, y1}, {x1 + (x2 - x1) / 2, y1 + (y2 - y1) / 2}, {x2, y2}};
        memcpy(path->items, &line, sizeof line);
        count = 6;
    }
    if (count % 6 != 0) {
        bind_raise(
            L,
            "stroke has %d numbers, but needs 6 for each curve, {x1, y1, controlX, controlY, x2, y2, ...}, "
            "or 4 for one straight line",
            (int)count);
    }
    return (LariatStroke){(const LariatCurve *)path->items, count / 6};
}

LariatStrand bind_strand(lua_State *L, int index) {
    LariatStrand strand = {.radius = lua_tonumber(L, index + 1) / 2, .blend = lua_tonumber(L, index + 3)};
    LariatNumbers widths = read_numbers(L, index + 2, "stroke.widths", 0, &bind_draw_scratch(L)->widths);
    strand.stroke = bind_path(L, index);
    if (lua_istable(L, index + 2) && widths.count != 2 * strand.stroke.count) {
        bind_raise(L, "stroke.widths has %d numbers, but needs 2 for each of the %d curves",
                   (int)widths.count, (int)strand.stroke.count);
    }
    if (strand.blend > 0 && strand.stroke.count > LARIAT_MAX_SCARF_NODES)
        bind_raise(L, "a stroke with a blend can have at most %d curves; split it", LARIAT_MAX_SCARF_NODES);
    strand.widths = widths.count > 0 ? widths.items : NULL;
    return strand;
}

static LariatVec vec_at(lua_State *L, int index) {
    return (LariatVec){lua_tonumber(L, index), lua_tonumber(L, index + 1)};
}

// (least pixel, most pixel, the visible box's left, top, right and bottom [, the six numbers of a
// LariatGroundView])
static int set_view(lua_State *L) {
    DrawScratch *scratch = bind_draw_scratch(L);
    scratch->view = (LariatGroundView){vec_at(L, 7), lua_tonumber(L, 9), lua_tonumber(L, 10), vec_at(L, 11)};
    scratch->packing.fine_pixel = lua_tonumber(L, 1);
    scratch->packing.view = lua_isnumber(L, 7) ? &scratch->view : NULL;
    scratch->packing.coarse_pixel = lua_tonumber(L, 2);
    scratch->packing.visible_low = vec_at(L, 3);
    scratch->packing.visible_high = vec_at(L, 5);
    return 0;
}

// (halo, is see-through, taper, gradient, from, to)
static int begin_pass(lua_State *L) {
    DrawScratch *scratch = bind_draw_scratch(L);
    lariat_pack_clear(scratch->pack);
    scratch->packing.halo = lua_tonumber(L, 1);
    scratch->packing.is_see_through = lua_toboolean(L, 2);
    scratch->packing.taper = read_numbers(L, 3, "style.taper", 0, &scratch->taper);
    read_numbers(L, 4, "style.colors", 0, &scratch->gradient);
    scratch->packing.is_trimmed = lua_isnumber(L, 5) || lua_isnumber(L, 6);
    scratch->packing.from = lua_tonumber(L, 5);
    scratch->packing.to = lua_isnumber(L, 6) ? lua_tonumber(L, 6) : INFINITY;
    return 0;
}

static size_t texel_count(const DrawScratch *scratch) {
    LariatPackState pack = lariat_pack_state(scratch->pack);
    return pack.pieces.count + pack.runs.count + scratch->gradient.count / TEXEL_FLOATS;
}

// Null for a list of curves, which is its own material.
static const double *read_material(lua_State *L, int index, ScratchList *copy) {
    const Object *object = bind_to_object(L, index);
    if (!object || !bind_is_a(object, &bind_line_class) || bind_is_destroyed(object)) return NULL;
    LariatNumbers material;
    bind_check(L, object, lariat_material_of(bind_handle(L, object), &material));
    if (material.count == 0) return NULL;
    bind_reserve_numbers(L, copy, material.count); // the world's list lasts only until the stroke is read
    return memcpy(copy->items, material.items, material.count * sizeof *material.items);
}

// (thing, width, widths, blend, coil pitch, shades, heights, follows the material) -> the texels now needed
static int add_strand(lua_State *L) {
    DrawScratch *scratch = bind_draw_scratch(L);
    LariatPackDef packing = scratch->packing;
    packing.coil_pitch = lua_tonumber(L, 5);
    packing.shades = read_numbers(L, 6, "tensions", 0, &scratch->shades);
    packing.heights = read_numbers(L, 7, "heights", -LARIAT_MAX_COORDINATE, &scratch->heights);
    packing.material = lua_toboolean(L, 8) ? read_material(L, 1, &scratch->material) : NULL;
    if (!scratch->pack && lariat_pack_create(NULL, NULL, &scratch->pack) != LARIAT_OK) raise_no_memory(L);
    if (lariat_pack_add(scratch->pack, bind_strand(L, 1), &packing) != LARIAT_OK) raise_no_memory(L);
    lua_pushinteger(L, (lua_Integer)texel_count(scratch));
    return 1;
}

static float *copy_texels(float *to, LariatTexels texels) {
    if (texels.count > 0) memcpy(to, texels.items, texels.count * TEXEL_FLOATS * sizeof *to);
    return to + texels.count * TEXEL_FLOATS;
}

// Empties the pack into an ImageData.
// (pointer, size) -> pieces, where the runs and the gradient begin, least and most depth
static int write_texels(lua_State *L) {
    DrawScratch *scratch = bind_draw_scratch(L);
    LariatPackState pack = lariat_pack_state(scratch->pack);
    float *texels = lua_islightuserdata(L, 1) ? lua_touserdata(L, 1) : NULL;
    if (!texels || lua_tonumber(L, 2) < (double)(texel_count(scratch) * TEXEL_FLOATS * sizeof(float)))
        bind_raise(L, "love.image gave an ImageData that Lariat cannot write to");
    float *gradient = copy_texels(copy_texels(texels, pack.pieces), pack.runs);
    for (size_t i = 0; i < scratch->gradient.count / TEXEL_FLOATS * TEXEL_FLOATS; i++)
        gradient[i] = (float)scratch->gradient.items[i];
    lua_pushinteger(L, (lua_Integer)pack.piece_count);
    lua_pushinteger(L, (lua_Integer)pack.pieces.count);
    lua_pushinteger(L, (gradient - texels) / TEXEL_FLOATS);
    lua_pushnumber(L, pack.least_depth);
    lua_pushnumber(L, pack.most_depth);
    lariat_pack_clear(scratch->pack);
    return 5;
}

// (thing, width, widths, blend, x, y)
static int edge_distance(lua_State *L) {
    lua_pushnumber(L, lariat_strand_distance(bind_strand(L, 1), vec_at(L, 5)));
    return 1;
}

// (value) -> "Rope" and so on, or nil
static int class_name(lua_State *L) {
    const Object *object = bind_to_object(L, 1);
    lua_pushstring(L, object ? object->class->name : NULL);
    return 1;
}

// Leaves the scratch empty, and so fit for a finalizer that runs later.
static int free_scratch(lua_State *L) {
    DrawScratch *scratch = lua_touserdata(L, 1);
    ScratchList *lists[] = {&scratch->taper,    &scratch->shades,   &scratch->heights,
                            &scratch->material, &scratch->gradient, &scratch->path,
                            &scratch->widths,   &scratch->curves,   &scratch->factors};
    for (size_t i = 0; i < sizeof lists / sizeof(ScratchList *); i++) free(lists[i]->items);
    lariat_pack_destroy(scratch->pack);
    *scratch = (DrawScratch){0};
    return 0;
}

void bind_push_draw_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"setView", set_view},
        {"beginPass", begin_pass},
        {"addStrand", add_strand},
        {"writeTexels", write_texels},
        {"edgeDistance", edge_distance},
        {"className", class_name},
        {NULL, NULL},
    };
    lua_newtable(L);
    DrawScratch *scratch = lua_newuserdata(L, sizeof *scratch);
    *scratch = (DrawScratch){0};
    lua_newtable(L);
    lua_pushcfunction(L, free_scratch);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);

    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    luaL_setfuncs(L, bind_effect_functions, 1);
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 1);
}
