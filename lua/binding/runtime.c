// The runtime is a userdata in the registry. Its main work is to keep the collector honest: a forgotten world
// is a few bytes to Lua, whatever it holds.
#include "binding/runtime.h"

#include "binding/arguments.h"

#include <stdlib.h>

enum { KILOBYTE = 1024, LARGEST_STEP = 1024 * KILOBYTE, BYTES_TOLERATED = 16 * 1024 * KILOBYTE };

static const char runtime_key;

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Runtime *runtime = context;
    size_t growth = new_size - (block ? old_size : 0); // wraps round for a shrink
    void *moved = NULL;
    if (new_size == 0) {
        free(block);
    } else {
        moved = realloc(block, new_size);
        if (!moved) return NULL;
    }
    atomic_fetch_add_explicit(&runtime->bytes, growth, memory_order_relaxed);
    return moved;
}

// Lua does not finalize what other finalizers create during lua_close.
static int close_runtime(lua_State *L) {
    Runtime *runtime = lua_touserdata(L, 1);
    runtime->is_closed = true;
    lua_rawgeti(L, LUA_REGISTRYINDEX, runtime->owners);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        Object *owner = lua_touserdata(L, -2);
        owner->class->release(owner);
    }
    return 0;
}

// Gives the value under the top a metatable with one entry, the value on top.
static void set_metafield(lua_State *L, const char *name) {
    lua_newtable(L);
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_setmetatable(L, -2);
}

static Runtime *new_runtime(lua_State *L) {
    lua_pushlightuserdata(L, (void *)&runtime_key);
    Runtime *runtime = lua_newuserdata(L, sizeof(Runtime));
    *runtime = (Runtime){.world_def = {.allocate = allocate, .allocate_context = runtime}};
    lua_newtable(L);
    runtime->queue = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_newtable(L);
    lua_pushliteral(L, "k");
    set_metafield(L, "__mode");
    runtime->owners = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_pushcfunction(L, close_runtime);
    set_metafield(L, "__gc");
    lua_rawset(L, LUA_REGISTRYINDEX);
    return runtime;
}

Runtime *bind_runtime(lua_State *L) {
    lua_pushlightuserdata(L, (void *)&runtime_key);
    lua_rawget(L, LUA_REGISTRYINDEX);
    Runtime *runtime = lua_touserdata(L, -1);
    lua_pop(L, 1);
    return runtime ? runtime : new_runtime(L);
}

void bind_track_owner(lua_State *L, const Runtime *runtime) {
    if (runtime->is_closed) bind_raise(L, "Lua is closing; it is too late to create anything");
    lua_rawgeti(L, LUA_REGISTRYINDEX, runtime->owners);
    lua_pushvalue(L, -2);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

void bind_notice_memory(lua_State *L, Runtime *runtime) {
    size_t bytes = runtime->bytes;
    size_t before = runtime->noticed_bytes;
    runtime->noticed_bytes = bytes;
    if (bytes < runtime->least_bytes) runtime->least_bytes = bytes;
    if (bytes <= before || lua_gc(L, LUA_GCISRUNNING, 0) != 1) return;

    // Steps alone never reach a world that has grown old under the generational collector.
    size_t lua_bytes = (size_t)lua_gc(L, LUA_GCCOUNT, 0) * KILOBYTE;
    if (bytes > 2 * (runtime->least_bytes + lua_bytes) + BYTES_TOLERATED) {
        lua_gc(L, LUA_GCCOLLECT, 0);
        runtime->noticed_bytes = runtime->least_bytes = runtime->bytes;
    } else {
        size_t kilobytes = (bytes - before) / KILOBYTE;
        lua_gc(L, LUA_GCSTEP, kilobytes < LARGEST_STEP ? (int)kilobytes : LARGEST_STEP);
    }
}
