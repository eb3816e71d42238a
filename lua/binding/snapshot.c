// Snapshot: the core's copy of a world, and the userdata that lived then, so that the same ones come back.
#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/fields.h"

typedef struct {
    Object object;
    LariatSnapshot *core; // null once destroyed
} Snapshot;

// Pushes a copy of the objects of the world or snapshot at `index`; an empty table if it has none any more.
static void push_copy_of_objects(lua_State *L, const World *world, int index) {
    lua_createtable(L, world->slot_count, 0);
    bind_push_entry(L, index, VALUE_OBJECTS);
    int count = lua_istable(L, -1) ? world->slot_count : 0;
    for (int key = 1; key <= count; key++) {
        lua_rawgeti(L, -1, key);
        lua_rawseti(L, -3, key);
    }
    lua_pop(L, 1);
}

int bind_take_snapshot(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    lua_settop(L, 1);
    Snapshot *snapshot = (Snapshot *)bind_new_object(L, &bind_snapshot_class);
    lua_pushnil(L);
    bind_set_entry(L, 2,
                   VALUE_OBJECTS); // makes its table now, so that no finalizer comes between the two copies
    push_copy_of_objects(L, self->world, 1);
    bind_set_entry(L, 2, VALUE_OBJECTS);
    bind_check(L, self, lariat_world_snapshot(bind_handle(L, self).world, &snapshot->core));
    return bind_finish(L, self, 1);
}

int bind_restore_snapshot(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    const Snapshot *snapshot = (const Snapshot *)bind_argument(L, 2, "snapshot", &bind_snapshot_class);
    push_copy_of_objects(L, self->world, 2);
    bind_argument(L, 2, "snapshot", &bind_snapshot_class); // a finalizer may have destroyed it
    bind_check(L, self, lariat_world_restore(bind_handle(L, self).world, snapshot->core));
    bind_set_entry(L, 1, VALUE_OBJECTS);
    self->world->rewinds++;
    return bind_finish(L, self, 0);
}

static void release(Object *object) {
    Snapshot *snapshot = (Snapshot *)object;
    if (snapshot->core) lariat_snapshot_destroy(snapshot->core);
    snapshot->core = NULL;
}

static bool is_released(const Object *object) {
    return !((const Snapshot *)object)->core;
}

static const luaL_Reg methods[] = {{NULL, NULL}};
static const Field fields[] = {{0}};

const Class bind_snapshot_class = {
    .name = "Snapshot",
    .parent = &bind_object_class,
    .methods = methods,
    .fields = fields,
    .size = sizeof(Snapshot),
    .release = release,
    .is_released = is_released,
};
