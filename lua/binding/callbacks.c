// Events move at once into a Lua queue, while their handles still find their userdata. Only the outermost
// call empties that queue, so callbacks keep their order and never nest, whatever they do.
#include "binding/callbacks.h"

#include "binding/arguments.h"

// A callback's place in the queue: these entries, of which the last five are its arguments.
enum { ENTRY_TYPE = 1, ENTRY_REWINDS, ENTRY_SOURCE, ENTRY_COUNT = 7 };

// Callbacks that callbacks cause, in one call. Past this they are taken to be feeding each other for ever.
enum { MOST_ECHOES = 250000 };

// A queue that has held more callbacks than this gives its memory back.
enum { LONGEST_KEPT = 10000 };

static void push_corner(lua_State *L, const LariatEvent *event) {
    bind_push_object(L, event->obstacle.object);
    bind_push_vec(L, event->corner);
}

static void push_pieces(lua_State *L, const LariatEvent *event) {
    bind_push_object(L, event->pieces[0].object);
    bind_push_object(L, event->pieces[1].object);
}

static void push_link(lua_State *L, const LariatEvent *event) {
    lua_pushinteger(L, (lua_Integer)event->link + 1);
}

static void push_visitor(lua_State *L, const LariatEvent *event) {
    bind_push_object(L, event->other);
    bind_push_vec(L, event->point);
}

static void push_hit(lua_State *L, const LariatEvent *event) {
    bind_push_object(L, event->obstacle.object);
    bind_push_vec(L, event->normal);
    lua_pushnumber(L, event->speed);
}

static const struct {
    const char *field;
    void (*push_arguments)(lua_State *L, const LariatEvent *event); // those after the source
    int argument_count;
    bool outlives_source;
} callbacks[] = {
    [LARIAT_WRAP] = {"onWrap", push_corner, 4, false},
    [LARIAT_UNWRAP] = {"onUnwrap", push_corner, 4, false},
    [LARIAT_ROPE_BREAK] = {"onBreak", push_pieces, 3, true},
    [LARIAT_CHAIN_BREAK] = {"onBreak", push_link, 2, false},
    [LARIAT_ENTER] = {"onEnter", push_visitor, 4, false},
    [LARIAT_LEAVE] = {"onLeave", push_visitor, 4, false},
    [LARIAT_HIT] = {"onHit", push_hit, 5, false},
};

static void queue_event(lua_State *L, const World *world, const LariatEvent *event) {
    int base = lua_gettop(L);
    lua_pushinteger(L, event->type);
    lua_pushnumber(L, world->rewinds);
    bind_push_object(L, event->source);
    if (!lua_isnil(L, -1)) {
        // Even with no callback, so that a broken rope's pieces get their userdata.
        callbacks[event->type].push_arguments(L, event);
        if (callbacks[event->type].outlives_source) bind_forget(L, base + ENTRY_SOURCE);
        lua_settop(L, base + ENTRY_COUNT);
        bind_push_value(L, base + ENTRY_SOURCE, callbacks[event->type].field);
    }
    if (!lua_isnil(L, -1)) {
        Runtime *runtime = world->runtime;
        lua_rawgeti(L, LUA_REGISTRYINDEX, runtime->queue);
        for (int i = 1; i <= ENTRY_COUNT; i++) {
            lua_pushvalue(L, base + i);
            lua_rawseti(L, -2, runtime->queue_length + i);
        }
        runtime->queue_length += ENTRY_COUNT;
    }
    lua_settop(L, base);
}

void bind_queue_events(lua_State *L, const Object *self) {
    World *world = self->world;
    LariatEvent event;
    while (world->core && lariat_world_next_event(world->core, &event)) {
        luaL_checkstack(L, LUA_MINSTACK, "callbacks");
        queue_event(L, world, &event);
    }
}

// Takes a callback's entries, and calls it unless it has lapsed.
static int call_back(lua_State *L) {
    LariatEventType type = (LariatEventType)lua_tointeger(L, ENTRY_TYPE);
    const Object *source = lua_touserdata(L, ENTRY_SOURCE);
    if (!source->world->core || source->world->rewinds != lua_tonumber(L, ENTRY_REWINDS)) return 0;
    if (!callbacks[type].outlives_source && bind_is_destroyed(source)) return 0;
    bind_push_value(L, ENTRY_SOURCE, callbacks[type].field);
    if (lua_isnil(L, -1)) return 0;
    lua_replace(L, ENTRY_SOURCE - 1);
    lua_settop(L, ENTRY_SOURCE - 1 + callbacks[type].argument_count);
    lua_call(L, callbacks[type].argument_count, 0);
    return 0;
}

// Raising an error again loses the callback's frames, so an error screen can find them in the registry:
// "lariat.callbackError" is {error, traceback}.
static int keep_traceback(lua_State *L) {
    lua_createtable(L, 2, 0);
    lua_pushvalue(L, 1);
    lua_rawseti(L, -2, 1);
    luaL_traceback(L, L, NULL, 1);
    lua_rawseti(L, -2, 2);
    lua_setfield(L, LUA_REGISTRYINDEX, "lariat.callbackError");
    return 1;
}

// LuaJIT allocates whenever a C function is pushed, so keep it in the registry.
static void push_kept(lua_State *L, lua_CFunction function, int *reference) {
    if (*reference == 0) {
        lua_pushcfunction(L, function);
        *reference = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, *reference);
}

// Moves one callback's entries from the queue to the stack.
static void take_entries(lua_State *L, int queue, int taken) {
    for (int i = 1; i <= ENTRY_COUNT; i++) {
        lua_rawgeti(L, queue, taken + i);
        lua_pushnil(L);
        lua_rawseti(L, queue, taken + i);
    }
}

// An error does not cost the later callbacks their turn: the first is raised when all have run.
static void run_queue(lua_State *L, Runtime *runtime) {
    luaL_checkstack(L, LUA_MINSTACK, "callbacks");
    int base = lua_gettop(L);
    int handler = base + 1;
    int caller = base + 2;
    int queue = base + 3;
    int error = base + 4;
    push_kept(L, keep_traceback, &runtime->handler);
    push_kept(L, call_back, &runtime->caller);
    lua_rawgeti(L, LUA_REGISTRYINDEX, runtime->queue);

    // Nothing may raise while is_calling is set.
    runtime->is_calling = true;
    int longest = runtime->queue_length + MOST_ECHOES * ENTRY_COUNT;
    for (int taken = 0; taken < runtime->queue_length; taken += ENTRY_COUNT) {
        bool has_failed = lua_gettop(L) == error;
        lua_pushvalue(L, caller);
        take_entries(L, queue, taken);
        bool is_skipped = runtime->queue_length > longest;
        if (is_skipped || lua_pcall(L, ENTRY_COUNT, 0, has_failed ? 0 : handler) == LUA_OK || has_failed) {
            lua_settop(L, has_failed ? error : queue);
        }
    }
    int length = runtime->queue_length;
    runtime->queue_length = 0;
    runtime->is_calling = false;

    if (length > LONGEST_KEPT * ENTRY_COUNT) {
        lua_newtable(L);
        lua_rawseti(L, LUA_REGISTRYINDEX, runtime->queue);
    }
    if (lua_gettop(L) == error) lua_error(L);
    if (length > longest) {
        bind_raise(L, "callbacks caused over %d more callbacks; stop them from undoing each other",
                   MOST_ECHOES);
    }
    lua_settop(L, base);
}

int bind_finish(lua_State *L, const Object *self, int result_count) {
    Runtime *runtime = self->world->runtime;
    bind_queue_events(L, self);
    if (runtime->queue_length > 0 && !runtime->is_calling) run_queue(L, runtime);
    if (bind_memory_has_changed(runtime)) bind_notice_memory(L, runtime);
    return result_count;
}
