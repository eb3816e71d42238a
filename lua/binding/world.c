// World: owns the core's world, and has the constructors of everything else.
#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/fields.h"
#include "binding/link.h"
#include "binding/lists.h"

typedef LariatWorldDef State;
typedef LariatWorldDef Def;

static LariatWorld *core_of(lua_State *L, const Object *self) {
    return bind_handle(L, self).world;
}

int bind_create_world(lua_State *L) {
    Def def = bind_runtime(L)->world_def;
    bool has_only_options = lua_istable(L, 1) && lua_isnoneornil(L, 2);
    if (!has_only_options) {
        def.gravity.x = bind_optional_number(L, 1, "gravityX", 0);
        def.gravity.y = bind_optional_number(L, 2, "gravityY", 0);
    }
    World *world = bind_new_world(L);
    bind_read_options(L, has_only_options ? 1 : 3, &def);

    // Gravity comes second, because only a world can say what is wrong with it.
    LariatVec gravity = def.gravity;
    def.gravity = (LariatVec){0, 0};
    if (lariat_world_create(&def, &world->core) != LARIAT_OK) bind_raise(L, "not enough memory");
    bind_check(L, &world->object, lariat_world_set_gravity(world->core, gravity));
    if (bind_memory_has_changed(world->runtime)) bind_notice_memory(L, world->runtime);
    return 1;
}

static void release(Object *object) {
    World *world = object->world;
    if (!world->core) return;
    lariat_world_destroy(world->core);
    world->core = NULL;
    world->uses++;
}

static bool is_released(const Object *object) {
    return !object->world->core;
}

static int update(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    double dt = bind_number(L, 2, "dt");
    bind_check(L, self, lariat_world_update(core_of(L, self), dt));
    return bind_finish(L, self, 0);
}

int bind_discard_motion(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    bind_check(L, self, lariat_world_discard_motion(core_of(L, self)));
    return 0;
}

static int get_objects(lua_State *L, LariatType type) {
    const Object *self = bind_self(L, &bind_world_class);
    LariatObjects objects;
    do {
        bind_check(L, self, lariat_world_objects(core_of(L, self), type, &objects));
    } while (!bind_fill_objects(L, self, objects));
    return 1;
}

static int get_obstacles(lua_State *L) {
    return get_objects(L, LARIAT_OBSTACLE);
}

static int get_solvers(lua_State *L) {
    return get_objects(L, LARIAT_SOLVER);
}

static int get_ropes(lua_State *L) {
    return get_objects(L, LARIAT_ROPE);
}

static int get_bodies(lua_State *L) {
    return get_objects(L, LARIAT_BODY);
}

static int get_chains(lua_State *L) {
    return get_objects(L, LARIAT_CHAIN);
}

static int get_grips(lua_State *L) {
    return get_objects(L, LARIAT_GRIP);
}

static LariatStatus read_state(LariatObject handle, void *state) {
    *(State *)state = (State){.gravity = lariat_world_gravity(handle.world)};
    return LARIAT_OK;
}

static LariatStatus write_gravity(LariatObject handle, const void *state) {
    return lariat_world_set_gravity(handle.world, ((const State *)state)->gravity);
}

static const luaL_Reg methods[] = {
    {"newCircle", bind_create_circle},
    {"newRectangle", bind_create_rectangle},
    {"newPolygon", bind_create_polygon},
    {"newCapsule", bind_create_capsule},
    {"newBoundary", bind_create_boundary},
    {"newPolyline", bind_create_polyline},
    {"newTiles", bind_create_tiles},
    {"newSolver", bind_create_solver},
    {"newRope", bind_create_rope},
    {"newBody", bind_create_body},
    {"newChain", bind_create_chain},
    {"linkPhysics", bind_link_physics},
    {"update", update},
    {"rayCast", bind_ray_cast},
    {"queryCircle", bind_query_circle},
    {"queryRectangle", bind_query_rectangle},
    {"getObstacles", get_obstacles},
    {"getSolvers", get_solvers},
    {"getRopes", get_ropes},
    {"getBodies", get_bodies},
    {"getChains", get_chains},
    {"getGrips", get_grips},
    {"snapshot", bind_take_snapshot},
    {"restore", bind_restore_snapshot},
    {"save", bind_save_world},
    {"checksum", bind_get_checksum},
    {"getObject", bind_get_object},
    {NULL, NULL},
};

static const Field fields[] = {
    WRITABLE("gravityX", NUMBER, gravity.x, write_gravity),
    WRITABLE("gravityY", NUMBER, gravity.y, write_gravity),
    {0},
};

const Class bind_world_class = {
    .name = "World",
    .parent = &bind_object_class,
    .methods = methods,
    .fields = fields,
    .read = read_state,
    .size = sizeof(World),
    .release = release,
    .is_released = is_released,
};
