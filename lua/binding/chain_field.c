// The C behind lua/lariat/chain_field.lua, which checks every number that is not an index.
// Each function takes a store first. None holds a pointer into it while it makes a Lua object.
#include "binding/chain_field.h"

#include "binding/arguments.h"

#define STORE_TYPE "ChainFieldStore"

ChainField *bind_chain_field(lua_State *L, int index) {
    return luaL_checkudata(L, index, STORE_TYPE);
}

static uint32_t whole_number(lua_State *L, int index, const char *name, uint32_t most) {
    double number = bind_number(L, index, name);
    if (most == 0) bind_raise(L, "this ChainField has no chains yet; call addChain first");
    if (number < 1 || number > most || number != floor(number))
        bind_raise(L, "%s must be a whole number from 1 to %d, not %s", name, (int)most,
                   lua_tostring(L, index));
    return (uint32_t)number;
}

static FieldChain chain_at(lua_State *L, const ChainField *field) {
    uint32_t number = whole_number(L, 2, "the chain's index", field->chains.count);
    return field->chains.items[number - 1];
}

// From a chain's index and a bead's to a place among all the beads.
static uint32_t bead_at(lua_State *L, const ChainField *field) {
    FieldChain chain = chain_at(L, field);
    return chain.first + whole_number(L, 3, "the bead's index", chain.links + 1) - 1;
}

static void check_memory(lua_State *L, bool has_enough) {
    if (!has_enough) bind_raise(L, "not enough memory for this ChainField; use fewer chains or links");
}

static int free_store(lua_State *L) {
    lr_field_free(bind_chain_field(L, 1));
    return 0;
}

static int new_store(lua_State *L) {
    const Runtime *runtime = bind_runtime(L);
    if (runtime->is_closed) bind_raise(L, "Lua is closing; it is too late to create anything");
    const LariatWorldDef *def = &runtime->world_def;
    ChainField *field = lua_newuserdata(L, sizeof *field);
    *field = (ChainField){.memory = lr_memory(def->allocate, def->allocate_context),
                          .parallel_for = def->parallel_for,
                          .parallel_context = def->parallel_context};
    if (luaL_newmetatable(L, STORE_TYPE)) {
        lua_pushcfunction(L, free_store);
        lua_setfield(L, -2, "__gc");
    }
    lua_setmetatable(L, -2);
    return 1;
}

// () -> how many chains, how many beads, whether it has a device
static int measure(lua_State *L) {
    const ChainField *field = bind_chain_field(L, 1);
    lua_pushinteger(L, field->chains.count);
    lua_pushinteger(L, field->beads.count);
    lua_pushboolean(L, field->device != NULL);
    return 3;
}

// (x1, y1, x2, y2, links, length, mass, gravityX, gravityY) -> the chain's index
static int add_chain(lua_State *L) {
    ChainField *field = bind_chain_field(L, 1);
    Vec from = bind_vec(L, 2, "x1", "y1"), to = bind_vec(L, 4, "x2", "y2");
    uint32_t links = whole_number(L, 6, "options.links", FIELD_MAX_LINKS);
    if (field->beads.count + links + 1 > FIELD_MAX_BEADS)
        bind_raise(L, "a ChainField holds at most %d beads; start another", FIELD_MAX_BEADS);
    Vec down = unit_or(bind_vec(L, 9, "gravityX", "gravityY"), (Vec){0, 1});
    check_memory(L, lr_field_add(field, from, to, links, lua_tonumber(L, 7), lua_tonumber(L, 8), down));
    lua_pushinteger(L, field->chains.count);
    Runtime *runtime = bind_runtime(L);
    if (bind_memory_has_changed(runtime)) bind_notice_memory(L, runtime);
    return 1;
}

// (chain, bead, is pinned [, x, y])
static int hold(lua_State *L) {
    ChainField *field = bind_chain_field(L, 1);
    FieldGrip *grip = lr_field_edit(field, bead_at(L, field));
    grip->hold = lua_isnumber(L, 5) ? FIELD_DRAGGED : lua_toboolean(L, 4) ? FIELD_HELD : FIELD_FREE;
    grip->x = (float)lua_tonumber(L, 5);
    grip->y = (float)lua_tonumber(L, 6);
    return 0;
}

// (chain, bead, mass)
static int set_mass(lua_State *L) {
    ChainField *field = bind_chain_field(L, 1);
    lr_field_edit(field, bead_at(L, field))->inverse_mass = (float)(1 / lua_tonumber(L, 4));
    return 0;
}

// (chain, bead) -> is pinned, mass
static int get_grip(lua_State *L) {
    const ChainField *field = bind_chain_field(L, 1);
    uint32_t bead = bead_at(L, field);
    lua_pushboolean(L, field->grips.items[bead].hold != FIELD_FREE);
    lua_pushnumber(L, 1.0 / field->grips.items[bead].inverse_mass);
    return 2;
}

// (slot, x, y, radius)
static int set_collider(lua_State *L) {
    ChainField *field = bind_chain_field(L, 1);
    FieldDisc *disc = &field->discs[whole_number(L, 2, "the collider's slot", FIELD_MAX_COLLIDERS) - 1];
    Vec target = bind_vec(L, 3, "x", "y");
    *disc = (FieldDisc){disc->radius > 0 ? disc->at : target, target, lua_tonumber(L, 5)};
    return 0;
}

// (dt, gravityX, gravityY, damping, breakTension, breakStretch, radius, stepRate)
static int update(lua_State *L) {
    FieldSettings settings = {bind_vec(L, 3, "gravityX", "gravityY"),
                              lua_tonumber(L, 5),
                              lua_tonumber(L, 6),
                              lua_tonumber(L, 7),
                              lua_tonumber(L, 8),
                              lua_tonumber(L, 9)};
    check_memory(L, lr_field_update(bind_chain_field(L, 1), &settings, lua_tonumber(L, 2)));
    return 0;
}

// (x1, y1, x2, y2)
static int cut(lua_State *L) {
    Vec from = bind_vec(L, 2, "x1", "y1"), to = bind_vec(L, 4, "x2", "y2");
    check_memory(L, lr_field_cut(bind_chain_field(L, 1), from, to));
    return 0;
}

// (chain, bead) -> x, y, and its last step's move
static int get_bead(lua_State *L) {
    ChainField *field = bind_chain_field(L, 1);
    const FieldBead *bead = lr_field_read(field, bead_at(L, field), 1);
    bind_push_vec(L, (Vec){bead->x, bead->y});
    return 2 + bind_push_vec(L, (Vec){bead->dx, bead->dy});
}

// (chain, link)
static int is_broken(lua_State *L) {
    ChainField *field = bind_chain_field(L, 1);
    FieldChain chain = chain_at(L, field);
    uint32_t link = chain.first + whole_number(L, 3, "the link's index", chain.links) - 1;
    lua_pushboolean(L, lr_field_read(field, link, 1)->tension < 0);
    return 1;
}

// (chain, out, whether it is for tensions rather than points) -> how many numbers
static int fill_list(lua_State *L) {
    ChainField *field = bind_chain_field(L, 1);
    FieldChain chain = chain_at(L, field);
    luaL_checktype(L, 3, LUA_TTABLE);
    const FieldBead *beads = lr_field_read(field, chain.first, chain.links + 1);
    bool is_tensions = lua_toboolean(L, 4);
    int count = (int)(is_tensions ? chain.links : 2 * (chain.links + 1));
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, is_tensions ? max_of(beads[i].tension, 0)
                          : i % 2     ? beads[i / 2].y
                                      : beads[i / 2].x);
        lua_rawseti(L, 3, i + 1);
    }
    lua_pushinteger(L, count);
    return 1;
}

// (x, y) -> chain, bead, distance
static int get_nearest(lua_State *L) {
    ChainField *field = bind_chain_field(L, 1);
    Vec point = bind_vec(L, 2, "x", "y");
    const FieldBead *bead = lr_field_read(field, 0, field->beads.count);
    double least = INFINITY;
    uint32_t best_chain = 0, best_bead = 0;
    for (uint32_t chain = 0; chain < field->chains.count; chain++) {
        for (uint32_t i = 0; i <= field->chains.items[chain].links; i++, bead++) {
            double away = distance(point, (Vec){bead->x, bead->y});
            if (away < least) least = away, best_chain = chain, best_bead = i;
        }
    }
    if (least == INFINITY) return 0;
    lua_pushinteger(L, best_chain + 1);
    lua_pushinteger(L, best_bead + 1);
    lua_pushnumber(L, least);
    return 3;
}

// (an ImageData's pointer, its size)
static int write_pose(lua_State *L) {
    ChainField *field = bind_chain_field(L, 1);
    if (!lua_islightuserdata(L, 2) || lua_tonumber(L, 3) < 4.0 * sizeof(float) * field->beads.count)
        bind_raise(L, "the ImageData for a ChainField is too small, or is not one");
    lr_field_pose(field, lua_touserdata(L, 2));
    return 0;
}

const luaL_Reg bind_chain_field_functions[] = {
    {"fieldNew", new_store},   {"fieldFree", free_store},
    {"fieldMeasure", measure}, {"fieldAdd", add_chain},
    {"fieldHold", hold},       {"fieldSetMass", set_mass},
    {"fieldGrip", get_grip},   {"fieldSetCollider", set_collider},
    {"fieldUpdate", update},   {"fieldCut", cut},
    {"fieldBead", get_bead},   {"fieldIsBroken", is_broken},
    {"fieldFill", fill_list},  {"fieldNearest", get_nearest},
    {"fieldPose", write_pose}, {NULL, NULL},
};
