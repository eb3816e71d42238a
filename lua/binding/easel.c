// Reads strokes from Lua and packs them for the stroke shader, without making garbage.
#include "binding/easel.h"

#include "binding/classes.h"

#include <string.h>

enum { LONGEST_LIST = 6 * LARIAT_MAX_VERTICES, PIECE_TEXELS = sizeof(PackedPiece) / sizeof(Texel) };

static _Noreturn void raise_no_memory(lua_State *L) {
    lr_pack_clear(&bind_easel(L)->pack);
    bind_raise(L, "not enough memory; draw fewer curves at once");
}

void bind_reserve_numbers(lua_State *L, Numbers *numbers, size_t count) {
    if (!array_reserve(&bind_easel(L)->pack.memory, numbers, count)) raise_no_memory(L);
}

// Nil is an empty list.
static LariatNumbers read_numbers(lua_State *L, int index, const char *name, double least, Numbers *numbers) {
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
    numbers->count = (uint32_t)count;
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
    Numbers *path = &bind_easel(L)->path;
    bind_reserve_numbers(L, path, 6);
    size_t count = read_numbers(L, index, "stroke", -LARIAT_MAX_COORDINATE, path).count;
    if (count == 4) {
        LariatCurve line =
            bezier_line((Vec){path->items[0], path->items[1]}, (Vec){path->items[2], path->items[3]});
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
    LariatNumbers widths = read_numbers(L, index + 2, "stroke.widths", 0, &bind_easel(L)->widths);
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

static Vec vec_at(lua_State *L, int index) {
    return (Vec){lua_tonumber(L, index), lua_tonumber(L, index + 1)};
}

// (least pixel, most pixel, the visible box's left, top, right and bottom [, the six numbers of a
// GroundView])
static int set_view(lua_State *L) {
    Easel *easel = bind_easel(L);
    easel->view = (GroundView){vec_at(L, 7), lua_tonumber(L, 9), lua_tonumber(L, 10), vec_at(L, 11)};
    easel->packing.shaping.pixel = lua_tonumber(L, 1);
    easel->packing.shaping.view = lua_isnumber(L, 7) ? &easel->view : NULL;
    easel->packing.coarse_pixel = lua_tonumber(L, 2);
    easel->packing.visible = (Box){vec_at(L, 3), vec_at(L, 5)};
    return 0;
}

// (halo, is see-through, taper, gradient)
static int begin_pass(lua_State *L) {
    Easel *easel = bind_easel(L);
    lr_pack_clear(&easel->pack);
    easel->packing.halo = lua_tonumber(L, 1);
    easel->packing.is_see_through = lua_toboolean(L, 2);
    easel->packing.shaping.taper = read_numbers(L, 3, "style.taper", 0, &easel->taper);
    read_numbers(L, 4, "style.colors", 0, &easel->gradient);
    return 0;
}

static size_t texel_count(const Easel *easel) {
    return (size_t)easel->pack.pieces.count * PIECE_TEXELS + easel->pack.runs.count +
           easel->gradient.count / 4;
}

// (thing, width, widths, blend, coil pitch, shades, heights) -> the texels now needed
static int add_strand(lua_State *L) {
    Easel *easel = bind_easel(L);
    Packing packing = easel->packing;
    packing.shaping.coil_pitch = lua_tonumber(L, 5);
    packing.shaping.shades = read_numbers(L, 6, "tensions", 0, &easel->shades);
    packing.shaping.heights = read_numbers(L, 7, "heights", -LARIAT_MAX_COORDINATE, &easel->heights);
    if (!lr_pack_strand(&easel->pack, bind_strand(L, 1), &packing)) raise_no_memory(L);
    lua_pushinteger(L, (lua_Integer)texel_count(easel));
    return 1;
}

static Texel *copy_texels(Texel *to, const void *from, size_t count) {
    if (count > 0) memcpy(to, from, count * sizeof *to);
    return to + count;
}

// Empties the pack into an ImageData.
// (pointer, size) -> pieces, where the runs and the gradient begin, least and most depth
static int write_texels(lua_State *L) {
    Easel *easel = bind_easel(L);
    Pack *pack = &easel->pack;
    Texel *texels = lua_islightuserdata(L, 1) ? lua_touserdata(L, 1) : NULL;
    if (!texels || lua_tonumber(L, 2) < (double)(texel_count(easel) * sizeof(Texel)))
        bind_raise(L, "love.image gave an ImageData that Lariat cannot write to");
    Texel *runs = copy_texels(texels, pack->pieces.items, (size_t)pack->pieces.count * PIECE_TEXELS);
    Texel *gradient = copy_texels(runs, pack->runs.items, pack->runs.count);
    for (size_t i = 0; i < easel->gradient.count / 4; i++) {
        const double *color = &easel->gradient.items[4 * i];
        gradient[i] = (Texel){(float)color[0], (float)color[1], (float)color[2], (float)color[3]};
    }
    lua_pushinteger(L, pack->pieces.count);
    lua_pushinteger(L, runs - texels);
    lua_pushinteger(L, gradient - texels);
    lua_pushnumber(L, pack->least_depth);
    lua_pushnumber(L, pack->most_depth);
    lr_pack_clear(pack);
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

// Leaves the easel empty, and so fit for a finalizer that runs later.
static int free_easel(lua_State *L) {
    Easel *easel = lua_touserdata(L, 1);
    Numbers *lists[] = {&easel->taper, &easel->shades, &easel->heights, &easel->gradient,
                        &easel->path,  &easel->widths, &easel->curves,  &easel->factors};
    for (size_t i = 0; i < sizeof lists / sizeof(Numbers *); i++) array_free(&easel->pack.memory, lists[i]);
    lr_pack_free(&easel->pack);
    easel->packing = (Packing){0};
    return 0;
}

void bind_push_easel_functions(lua_State *L) {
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
    Easel *easel = lua_newuserdata(L, sizeof *easel);
    *easel = (Easel){.pack.memory = lr_memory(NULL, NULL)};
    lua_newtable(L);
    lua_pushcfunction(L, free_easel);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);

    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    luaL_setfuncs(L, bind_effect_functions, 1);
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 1);
}
