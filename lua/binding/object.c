// Identity and lifetime. A world's table holds its objects by slot, and each object's table holds the world.
#include "binding/object.h"

#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/fields.h"

#include <string.h>

bool bind_is_destroyed(const Object *object) {
    if (!object->world) return object->class->is_released(object);
    LariatWorld *core = object->world->core;
    if (!core) return true;
    if (object->class->is_released) return object->class->is_released(object);
    return lariat_type_of((LariatObject){core, object->slot, object->generation}) == LARIAT_NOTHING;
}

void bind_raise_destroyed(lua_State *L, const Object *object) {
    bool is_orphan = object->world && !object->world->core && object != &object->world->object;
    bind_raise(L, "this %s was destroyed%s; check isDestroyed before using it", object->class->name,
               is_orphan ? " with its world" : "");
}

void bind_raise_status(lua_State *L, const Object *self) {
    if (bind_is_destroyed(self)) bind_raise_destroyed(L, self);
    bind_raise_core(L, lariat_world_error(self->world->core));
}

void bind_push_entry(lua_State *L, int index, int entry) {
    lua_getuservalue(L, index);
    lua_rawgeti(L, -1, entry);
    lua_replace(L, -2);
}

void bind_push_value(lua_State *L, int index, const char *name) {
    lua_getuservalue(L, index);
    lua_getfield(L, -1, name);
    lua_replace(L, -2);
}

static bool shares_values(lua_State *L, int index) {
    bind_push_entry(L, index, VALUE_IS_SHARED);
    bool is_shared = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return is_shared;
}

// Most obstacles never get a value, so a table of one's own waits for the first write.
static void push_own_values(lua_State *L, int index) {
    if (shares_values(L, index)) {
        lua_createtable(L, 1, 1);
        bind_push_entry(L, index, VALUE_WORLD);
        lua_rawseti(L, -2, VALUE_WORLD);
        if (shares_values(L, index)) { // a finalizer may have been first
            lua_setuservalue(L, index);
        } else {
            lua_pop(L, 1);
        }
    }
    lua_getuservalue(L, index);
}

void bind_set_value(lua_State *L, int index, const char *name) {
    push_own_values(L, index);
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void bind_set_entry(lua_State *L, int index, int entry) {
    push_own_values(L, index);
    lua_insert(L, -2);
    lua_rawseti(L, -2, entry);
    lua_pop(L, 1);
}

void bind_push_world_entry(lua_State *L, int entry) {
    bind_push_entry(L, 1, VALUE_WORLD);
    bind_push_entry(L, -1, entry);
    lua_replace(L, -2);
}

static Object *push_userdata(lua_State *L, const Class *class) {
    size_t size = class->size ? class->size : sizeof(Object);
    Object *object = lua_newuserdata(L, size);
    memset(object, 0, size);
    object->signature = &bind_object_class;
    object->class = class;
    bind_push_metatable(L, class);
    lua_setmetatable(L, -2);
    return object;
}

Object *bind_new_object(lua_State *L, const Class *class) {
    const Object *self = lua_touserdata(L, 1);
    Object *object = push_userdata(L, class);
    object->world = self->world;
    bind_push_world_entry(L, VALUE_DEFAULTS);
    lua_setuservalue(L, -2);
    if (class->release) bind_track_owner(L, self->world->runtime);
    return object;
}

Object *bind_new_object_of_no_world(lua_State *L, const Class *class) {
    Object *object = push_userdata(L, class);
    lua_newtable(L);
    lua_setuservalue(L, -2);
    bind_track_owner(L, bind_runtime(L));
    return object;
}

static void push_values_of_world(lua_State *L, int world) {
    lua_createtable(L, VALUE_IS_SHARED, 0);
    lua_pushvalue(L, world);
    lua_rawseti(L, -2, VALUE_WORLD);
}

World *bind_new_world(lua_State *L) {
    Runtime *runtime = bind_runtime(L);
    World *world = (World *)push_userdata(L, &bind_world_class);
    world->object.world = world;
    world->runtime = runtime;
    int index = lua_gettop(L);

    push_values_of_world(L, index);
    lua_newtable(L);
    lua_rawseti(L, -2, VALUE_OBJECTS);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_rawseti(L, -2, VALUE_SNAPSHOTS);
    push_values_of_world(L, index);
    lua_pushboolean(L, true);
    lua_rawseti(L, -2, VALUE_IS_SHARED);
    lua_rawseti(L, -2, VALUE_DEFAULTS);
    lua_setuservalue(L, index);
    bind_track_owner(L, runtime);
    return world;
}

// Pushes nothing if the handle has no userdata.
static bool push_registered(lua_State *L, LariatObject handle) {
    bind_push_world_entry(L, VALUE_OBJECTS);
    lua_rawgeti(L, -1, (int)handle.slot + 1);
    lua_replace(L, -2);
    const Object *object = lua_touserdata(L, -1);
    if (object && object->generation == handle.generation) return true;
    lua_pop(L, 1);
    return false;
}

// Null unless the handle is alive.
static const Class *class_of(const World *world, LariatObject handle) {
    LariatType type = world->core && handle.world ? lariat_type_of(handle) : LARIAT_NOTHING;
    for (const Class *const *class = bind_classes; type != LARIAT_NOTHING && *class; class ++) {
        if ((*class)->type == type) return *class;
    }
    return NULL;
}

void bind_push_object(lua_State *L, LariatObject handle) {
    const World *world = ((const Object *)lua_touserdata(L, 1))->world;
    if (world->core && handle.world && push_registered(L, handle)) return;
    const Class *class = class_of(world, handle);
    if (class) {
        bind_new_object(L, class);
        if (class_of(world, handle)) { // a finalizer may have destroyed it, or asked for it too
            if (push_registered(L, handle)) {
                lua_replace(L, -2);
            } else {
                bind_register(L, handle);
                ((Object *)lua_touserdata(L, -1))->made_at = 0; // the core may have had it for long
            }
            return;
        }
        lua_pop(L, 1);
    }
    lua_pushnil(L);
}

int bind_destroy(lua_State *L) {
    Object *self = bind_self(L, &bind_object_class);
    if (self->class->release) {
        self->class->release(self);
        lua_pushnil(L);
        bind_set_entry(L, 1, VALUE_OBJECTS);
        return 0;
    }
    if (bind_is_destroyed(self)) return 0;
    bind_check(L, self, lariat_destroy(bind_handle(L, self)));
    bind_queue_events(L, self); // while its unwrap events can still find it
    bind_forget(L, 1);
    return bind_finish(L, self, 0);
}

static const luaL_Reg methods[] = {{"destroy", bind_destroy}, {NULL, NULL}};

static const Field fields[] = {
    {.name = "data", .kind = FIELD_DATA, .is_option = true},
    {.name = "isDestroyed", .kind = FIELD_IS_DESTROYED},
    {.name = "id", .kind = FIELD_ID},
    {.name = "world", .kind = FIELD_WORLD},
    {0},
};

const Class bind_object_class = {.name = "Object", .methods = methods, .fields = fields};
