#include "binding/registry.h"

static void unlink_object(Object *object) {
    if (object->older) object->older->newer = object->newer;
    *(object->newer ? &object->newer->older : &object->world->newest) = object->older;
    object->older = object->newer = NULL;
}

// Hands the userdata on top of the stack to the snapshots that may hold its object.
static void bequeath(lua_State *L, const Object *except) {
    int heirloom = lua_gettop(L);
    const Object *object = lua_touserdata(L, heirloom);
    bind_push_world_entry(L, VALUE_SNAPSHOTS);
    for (lua_pushnil(L); lua_next(L, heirloom + 1); lua_settop(L, heirloom + 2)) {
        const Object *snapshot = lua_touserdata(L, -2);
        if (bind_is_destroyed(snapshot)) { // clearing a key is safe in a traversal
            lua_pushvalue(L, heirloom + 2);
            lua_pushnil(L);
            lua_rawset(L, heirloom + 1);
            continue;
        }
        if (snapshot == except || snapshot->made_at <= object->made_at) continue;
        bind_push_entry(L, heirloom + 2, VALUE_OBJECTS);
        lua_pushvalue(L, heirloom);
        lua_pushboolean(L, true);
        lua_rawset(L, -3);
    }
    lua_settop(L, heirloom);
}

// Pops a userdata or nil, and makes it the slot's. `restored` is the snapshot that is being restored, or
// null.
static void replace(lua_State *L, uint32_t slot, const Object *restored) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    Object *object = lua_touserdata(L, -1);
    bind_push_world_entry(L, VALUE_OBJECTS);
    lua_rawgeti(L, -1, (int)slot + 1);
    Object *old = lua_touserdata(L, -1);
    if (old && old != object) bequeath(L, restored);
    lua_pushvalue(L, -3);
    lua_rawseti(L, -3, (int)slot + 1);
    lua_pop(L, 3);
    if (old == object) return;
    if (old) unlink_object(old);
    if (!object) return;
    World *world = object->world;
    object->entered_at = world->time;
    object->older = world->newest;
    if (world->newest) world->newest->newer = object;
    world->newest = object;
}

void bind_register(lua_State *L, LariatObject handle) {
    Object *object = lua_touserdata(L, -1);
    object->slot = handle.slot;
    object->generation = handle.generation;
    object->made_at = object->world->time;
    lua_pushvalue(L, -1);
    replace(L, handle.slot, NULL);
}

void bind_forget(lua_State *L, int index) {
    const Object *object = lua_touserdata(L, index);
    bool is_registered = object->newer || object->world->newest == object;
    if (!object->world->core || !is_registered || !bind_is_destroyed(object)) return;
    lua_pushnil(L);
    replace(L, object->slot, NULL);
}

void bind_register_snapshot(lua_State *L, int index) {
    Object *snapshot = lua_touserdata(L, index);
    snapshot->made_at = ++snapshot->world->time;
    bind_push_world_entry(L, VALUE_SNAPSHOTS);
    lua_pushvalue(L, index);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

void bind_rewind_registry(lua_State *L, int index) {
    const Object *snapshot = lua_touserdata(L, index);
    for (Object *object = snapshot->world->newest, *older; object && object->entered_at >= snapshot->made_at;
         object = older) {
        older = object->older;
        if (!bind_is_destroyed(object)) continue;
        lua_pushnil(L);
        replace(L, object->slot, snapshot);
    }
    bind_push_entry(L, index, VALUE_OBJECTS);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const Object *object = lua_touserdata(L, -2);
        if (bind_is_destroyed(object)) continue;
        lua_pushvalue(L, -2);
        replace(L, object->slot, snapshot);
    }
    lua_pop(L, 1);
}
