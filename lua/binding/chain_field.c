// ChainField: decorative chains that belong to no world. lua/lariat/chain_field.lua offers a new one to the
// GPU, and lends it the function that draws it.
#include "binding/chain_field.h"

#include "binding/arguments.h"
#include "binding/classes.h"
#include "binding/fields.h"
#include "binding/lists.h"

typedef struct {
    Object object;
    LariatChainField *core; // null once destroyed
    bool use_gpu;
} ChainField;

typedef struct {
    LariatFieldState core;
    bool use_gpu;
} State;
typedef State Def;

LariatChainField *bind_chain_field(lua_State *L) {
    const ChainField *self = (const ChainField *)bind_self(L, &bind_chain_field_class);
    if (!self->core) bind_raise_destroyed(L, &self->object);
    return self->core;
}

static void check(lua_State *L, LariatStatus status) {
    if (status != LARIAT_OK) bind_raise_core(L, lariat_field_error(bind_chain_field(L)));
}

// From Lua's count to C's.
static size_t index_at(lua_State *L, int index, const char *name, size_t count) {
    double number = bind_number(L, index, name);
    if (count == 0) bind_raise(L, "this ChainField has no chains yet; call addChain first");
    if (number < 1 || number > (double)count || number != floor(number))
        bind_raise(L, "%s must be a whole number from 1 to %d, not %s", name, (int)count,
                   lua_tostring(L, index));
    return (size_t)number - 1;
}

static size_t chain_at(lua_State *L) {
    return index_at(L, 2, "the chain's index", lariat_field_state(bind_chain_field(L)).chain_count);
}

static LariatFieldBead bead_at(lua_State *L) {
    size_t chain = chain_at(L), links = lariat_field_links(bind_chain_field(L), chain);
    return (LariatFieldBead){chain, index_at(L, 3, "the bead's index", links + 1)};
}

static void get_state(lua_State *L, void *state) {
    LariatFieldState core = lariat_field_state(bind_chain_field(L));
    *(State *)state = (State){core, ((const ChainField *)lua_touserdata(L, 1))->use_gpu};
}

static void set_state(lua_State *L, const void *state) {
    check(L, lariat_field_configure(bind_chain_field(L), &((const State *)state)->core.settings));
}

// (options, painter)
static int create(lua_State *L) {
    lua_settop(L, 2);
    ChainField *self = (ChainField *)bind_new_object_of_no_world(L, &bind_chain_field_class);
    if (lariat_field_create(&bind_runtime(L)->world_def, &self->core) != LARIAT_OK)
        bind_raise(L, "not enough memory");
    Def def = {lariat_field_state(self->core), true};
    bind_read_options(L, 1, &def);
    self->use_gpu = def.use_gpu;
    lua_replace(L, 1);
    bind_set_value(L, 1, "paint");
    set_state(L, &def);
    return 1;
}

static void release(Object *object) {
    ChainField *self = (ChainField *)object;
    lariat_field_destroy(self->core);
    self->core = NULL;
}

static bool is_released(const Object *object) {
    return !((const ChainField *)object)->core;
}

static const Wording wording = {"options has no '%s'", "%s has no field or method '%s'",
                                "%s has no '%s' that can be written"};

static const luaL_Reg no_methods[] = {{NULL, NULL}};

#define CHAIN_OPTION(member, type)                                                                           \
    {                                                                                                        \
        .name = #member, .kind = FIELD_##type, .is_option = true,                                            \
        .def_offset = offsetof(LariatFieldChainDef, member)                                                  \
    }

static const Class chain_options = {
    .methods = no_methods,
    .fields =
        (const Field[]){
            CHAIN_OPTION(links, COUNT), CHAIN_OPTION(mass, NUMBER), CHAIN_OPTION(length, NUMBER), {0}},
    .wording = &wording,
};

static int add_chain(lua_State *L) {
    bind_chain_field(L);
    LariatVec from = bind_place(L, 2, "x1", "y1"), to = bind_place(L, 4, "x2", "y2");
    LariatFieldChainDef def = lariat_field_chain_defaults();
    lua_settop(L, 7);
    bind_read_options_of(L, 6, &chain_options, &def);
    check(L, lariat_field_add_chain(bind_chain_field(L), from, to, &def));
    lua_pushinteger(L, (lua_Integer)lariat_field_state(bind_chain_field(L)).chain_count);
    Runtime *runtime = bind_runtime(L);
    if (bind_memory_has_changed(runtime)) bind_notice_memory(L, runtime);
    return 1;
}

static int pin(lua_State *L) {
    LariatFieldBead bead = bead_at(L);
    bool is_dragged = !lua_isnoneornil(L, 4) || !lua_isnoneornil(L, 5);
    LariatVec at = is_dragged ? bind_vec(L, 4, "x", "y") : (LariatVec){0, 0};
    check(L, lariat_field_pin(bind_chain_field(L), bead, is_dragged ? &at : NULL));
    return 0;
}

static int unpin(lua_State *L) {
    check(L, lariat_field_unpin(bind_chain_field(L), bead_at(L)));
    return 0;
}

static int is_pinned(lua_State *L) {
    bool is_held;
    check(L, lariat_field_hold(bind_chain_field(L), bead_at(L), &is_held, NULL));
    lua_pushboolean(L, is_held);
    return 1;
}

static int set_mass(lua_State *L) {
    LariatFieldBead bead = bead_at(L);
    check(L, lariat_field_set_mass(bind_chain_field(L), bead, bind_number(L, 4, "mass")));
    return 0;
}

static int get_mass(lua_State *L) {
    double mass;
    check(L, lariat_field_hold(bind_chain_field(L), bead_at(L), NULL, &mass));
    lua_pushnumber(L, mass);
    return 1;
}

static size_t collider_at(lua_State *L) {
    return index_at(L, 2, "the collider's slot", LARIAT_FIELD_COLLIDERS);
}

static int set_collider(lua_State *L) {
    LariatChainField *field = bind_chain_field(L);
    LariatVec at = bind_vec(L, 3, "x", "y");
    double radius = bind_number(L, 5, "radius");
    if (radius <= 0) bind_raise_type(L, 5, "radius", "above 0");
    check(L, lariat_field_set_collider(field, collider_at(L), at, radius));
    return 0;
}

static int remove_collider(lua_State *L) {
    LariatChainField *field = bind_chain_field(L);
    check(L, lariat_field_set_collider(field, collider_at(L), (LariatVec){0, 0}, 0));
    return 0;
}

static int cut(lua_State *L) {
    LariatChainField *field = bind_chain_field(L);
    LariatVec from = bind_place(L, 2, "x1", "y1");
    check(L, lariat_field_cut(field, from, bind_place(L, 4, "x2", "y2")));
    return 0;
}

static int update(lua_State *L) {
    LariatChainField *field = bind_chain_field(L);
    check(L, lariat_field_update(field, bind_number(L, 2, "dt")));
    return 0;
}

static int draw(lua_State *L) {
    bind_chain_field(L);
    lua_settop(L, 2);
    bind_push_value(L, 1, "paint");
    lua_insert(L, 1);
    lua_call(L, 2, 0);
    return 0;
}

static int get_bead(lua_State *L) {
    LariatBead bead;
    check(L, lariat_field_bead(bind_chain_field(L), bead_at(L), &bead));
    bind_push_vec(L, bead.point);
    return 2 + bind_push_vec(L, bead.velocity);
}

static int is_broken(lua_State *L) {
    LariatChainField *field = bind_chain_field(L);
    LariatFieldBead link = {chain_at(L), 0};
    link.bead = index_at(L, 3, "the link's index", lariat_field_links(field, link.chain));
    LariatBead bead;
    check(L, lariat_field_bead(field, link, &bead));
    lua_pushboolean(L, bead.is_link_broken);
    return 1;
}

// Makes the `out` table before the core is asked, since making it may run a finalizer. Returns the chain.
static size_t prepare_list(lua_State *L) {
    size_t chain = chain_at(L);
    lua_settop(L, 3);
    if (lua_isnil(L, 3)) lua_newtable(L);
    if (!lua_istable(L, -1)) bind_raise_type(L, 3, "out", "a table to refill, or nil");
    return chain;
}

static int get_beads(lua_State *L) {
    size_t chain = prepare_list(L);
    LariatPoints beads;
    check(L, lariat_field_beads(bind_chain_field(L), chain, &beads));
    bind_refill(L, lua_gettop(L), (const double *)beads.items, 2 * beads.count);
    return 1;
}

static int get_tensions(lua_State *L) {
    size_t chain = prepare_list(L);
    LariatNumbers tensions;
    check(L, lariat_field_tensions(bind_chain_field(L), chain, &tensions));
    bind_refill(L, lua_gettop(L), tensions.items, tensions.count);
    return 1;
}

static int get_nearest_bead(lua_State *L) {
    LariatChainField *field = bind_chain_field(L);
    LariatFieldBead bead;
    double away;
    check(L, lariat_field_nearest(field, bind_vec(L, 2, "x", "y"), &bead, &away));
    if (away == INFINITY) {
        lua_settop(L, 0);
        lua_settop(L, 3);
    } else {
        lua_pushinteger(L, (lua_Integer)bead.chain + 1);
        lua_pushinteger(L, (lua_Integer)bead.bead + 1);
        lua_pushnumber(L, away);
    }
    return 3;
}

// (field, an ImageData's pointer, its size)
static int write_pose(lua_State *L) {
    float *texels = lua_islightuserdata(L, 2) ? lua_touserdata(L, 2) : NULL;
    check(L, lariat_field_pose(bind_chain_field(L), texels, bind_count(L, 3, "size") / (4 * sizeof *texels)));
    return 0;
}

const luaL_Reg bind_chain_field_functions[] = {{"newField", create}, {"writePose", write_pose}, {NULL, NULL}};

static const luaL_Reg methods[] = {
    {"addChain", add_chain},
    {"pin", pin},
    {"unpin", unpin},
    {"isPinned", is_pinned},
    {"setMass", set_mass},
    {"getMass", get_mass},
    {"setCollider", set_collider},
    {"removeCollider", remove_collider},
    {"cut", cut},
    {"update", update},
    {"draw", draw},
    {"getBead", get_bead},
    {"getBeads", get_beads},
    {"getTensions", get_tensions},
    {"isBroken", is_broken},
    {"getNearestBead", get_nearest_bead},
    {"destroy", bind_destroy},
    {NULL, NULL},
};

static const Field fields[] = {
    SETTING("gravityX", NUMBER, core.settings.gravity.x),
    SETTING("gravityY", NUMBER, core.settings.gravity.y),
    SETTING("damping", NUMBER, core.settings.damping),
    SETTING("breakTension", LIMIT, core.settings.break_tension),
    SETTING("breakStretch", LIMIT, core.settings.break_stretch),
    OPTION("radius", NUMBER, core.settings.radius),
    OPTION("stepRate", NUMBER, core.settings.step_rate),
    OPTION("useGpu", FLAG, use_gpu),
    READ_ONLY("isOnGpu", FLAG, core.is_on_gpu),
    READ_ONLY("chainCount", COUNT, core.chain_count),
    READ_ONLY("linkCount", COUNT, core.link_count),
    {.name = "data", .kind = FIELD_DATA, .is_option = true},
    {.name = "isDestroyed", .kind = FIELD_IS_DESTROYED},
    {0},
};

const Class bind_chain_field_class = {
    .name = "ChainField",
    .methods = methods,
    .fields = fields,
    .wording = &wording,
    .get_state = get_state,
    .set_state = set_state,
    .size = sizeof(ChainField),
    .release = release,
    .is_released = is_released,
};
