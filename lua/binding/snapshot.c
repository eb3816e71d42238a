// A world's past: snapshots, saved strings and checksums.
#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/fields.h"
#include "binding/registry.h"

typedef struct {
    Object object;
    LariatSnapshot *core; // null once destroyed
} Snapshot;

int bind_take_snapshot(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    lua_settop(L, 1);
    Snapshot *snapshot = (Snapshot *)bind_new_object(L, &bind_snapshot_class);
    lua_newtable(L);
    bind_set_entry(L, 2, VALUE_OBJECTS);
    bind_check(L, self, lariat_world_snapshot(bind_handle(L, self).world, &snapshot->core));
    bind_register_snapshot(L, 2);
    return bind_finish(L, self, 1);
}

int bind_restore_snapshot(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    const Snapshot *snapshot = (const Snapshot *)bind_argument(L, 2, "snapshot", &bind_snapshot_class);
    bind_check(L, self, lariat_world_restore(bind_handle(L, self).world, snapshot->core));
    bind_rewind_registry(L, 2);
    self->world->rewinds++;
    return bind_finish(L, self, 0);
}

int bind_save_world(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    char *buffer;
    size_t size;
    do { // again if a finalizer makes the world grow while its buffer is allocated
        bind_check(L, self, lariat_world_save(bind_handle(L, self).world, NULL, 0, &size));
        buffer = lua_newuserdata(L, size);
    } while (lariat_world_save(bind_handle(L, self).world, buffer, size, &size) != LARIAT_OK);
    lua_pushlstring(L, buffer, size);
    return 1;
}

int bind_load_world(lua_State *L) {
    if (lua_type(L, 1) != LUA_TSTRING) bind_raise_type(L, 1, "bytes", "a string from world:save");
    size_t size;
    const char *bytes = lua_tolstring(L, 1, &size), *error;
    World *world = bind_new_world(L);
    if (lariat_world_load(&world->runtime->world_def, bytes, size, &world->core, &error) != LARIAT_OK)
        bind_raise_core(L, error);
    if (bind_memory_has_changed(world->runtime)) bind_notice_memory(L, world->runtime);
    return 1;
}

int bind_get_checksum(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    uint64_t checksum;
    bind_check(L, self, lariat_world_checksum(bind_handle(L, self).world, &checksum));
    char digits[2 * sizeof checksum];
    for (size_t i = sizeof digits; i > 0; i--, checksum >>= 4)
        digits[i - 1] = "0123456789abcdef"[checksum & 15];
    lua_pushlstring(L, digits, sizeof digits);
    return bind_finish(L, self, 1);
}

int bind_get_object(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    double id = bind_number(L, 2, "id");
    if (id != floor(id)) bind_raise_type(L, 2, "id", "a whole number");
    bind_push_object(
        L, lariat_world_object(bind_handle(L, self).world, id > 0 && id < 0x1p53 ? (uint64_t)id : 0));
    return 1;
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
