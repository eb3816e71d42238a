// Puts new values wherever old ones are held, in one walk over all that the game can reach. It is in C
// because that can be a million values, and a reload has a tenth of a second.
#include "host/reload/native.h"

#include <lauxlib.h>

// The stack: the arguments, then the walk's own.
enum { SEEN = 1, REPLACEMENTS, SOURCES, RENEW, UNDER_WAY, PENDING, OBJECT };

typedef struct {
    lua_State *L;
    lua_Integer pending_count;
} Walk;

static bool look_up(lua_State *L, int table, int key) {
    lua_pushvalue(L, key);
    bool is_there = lua_rawget(L, table) != LUA_TNIL;
    lua_pop(L, 1);
    return is_there;
}

static void offer_for_renewal(lua_State *L, int closure) {
    lua_Debug info;
    lua_pushvalue(L, closure);
    lua_getinfo(L, ">S", &info);
    bool is_edited = lua_getfield(L, SOURCES, info.source[0] == '@' ? info.source : "") != LUA_TNIL;
    lua_pop(L, 1);
    if (!is_edited || look_up(L, REPLACEMENTS, closure)) return;
    lua_pushvalue(L, closure);
    lua_pushvalue(L, RENEW);
    lua_pushvalue(L, closure);
    lua_call(L, 1, 1);
    lua_rawset(L, REPLACEMENTS);
}

static void discover(Walk *walk, int value) {
    lua_State *L = walk->L;
    if (look_up(L, SEEN, value)) return;
    lua_pushvalue(L, value);
    lua_pushboolean(L, true);
    lua_rawset(L, SEEN);
    lua_pushvalue(L, value);
    lua_rawseti(L, PENDING, ++walk->pending_count);
    if (lua_isfunction(L, value)) offer_for_renewal(L, value);
}

// Takes the value on top of the stack. If that has a replacement, leaves it there and returns true.
static bool visit(Walk *walk) {
    lua_State *L = walk->L;
    int value = lua_gettop(L);
    int type = lua_type(L, value);
    if (type >= LUA_TTABLE) discover(walk, value);
    if (type > LUA_TTABLE && lua_rawget(L, REPLACEMENTS) > LUA_TBOOLEAN) {
        discover(walk, value);
        return true;
    }
    lua_pop(L, 1);
    return false;
}

static void walk_table(Walk *walk) {
    lua_State *L = walk->L;
    lua_Integer old_keys = 0;
    lua_pushnil(L); // a list of the keys to replace, which must wait until the traversal is over
    lua_pushnil(L);
    while (lua_next(L, OBJECT)) {
        if (visit(walk)) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
            lua_rawset(L, OBJECT);
        }
        lua_pushvalue(L, -1);
        if (!visit(walk)) continue;
        lua_copy(L, -2, -1);
        if (old_keys == 0) {
            lua_newtable(L);
            lua_replace(L, OBJECT + 1);
        }
        lua_rawseti(L, OBJECT + 1, ++old_keys);
    }
    for (lua_Integer i = 1; i <= old_keys; i++) {
        lua_rawgeti(L, OBJECT + 1, i);
        lua_pushvalue(L, -1);
        lua_rawget(L, REPLACEMENTS);
        lua_pushvalue(L, -2);
        lua_rawget(L, OBJECT);
        lua_rawset(L, OBJECT);
        lua_pushnil(L);
        lua_rawset(L, OBJECT);
    }
}

// Varargs count down from -1, and locals up from 1.
static void walk_locals(Walk *walk, lua_State *thread, const lua_Debug *frame, int step) {
    for (int i = step; lua_getlocal(thread, frame, i); i += step) {
        lua_xmove(thread, walk->L, 1);
        if (!visit(walk)) continue;
        lua_xmove(walk->L, thread, 1);
        lua_setlocal(thread, frame, i);
    }
}

// A function that is under way cannot be swapped, but what it holds can.
static void walk_thread(Walk *walk, lua_State *thread) {
    if (thread == walk->L || !lua_checkstack(thread, 2)) return;
    lua_Debug frame;
    int level = 0;
    for (; lua_getstack(thread, level, &frame) && lua_getinfo(thread, "f", &frame); level++) {
        lua_xmove(thread, walk->L, 1);
        lua_pushvalue(walk->L, -1);
        if (visit(walk))
            lua_rawset(walk->L, UNDER_WAY);
        else
            lua_pop(walk->L, 1);
        walk_locals(walk, thread, &frame, 1);
        walk_locals(walk, thread, &frame, -1);
    }
    // One that has not started holds only its function.
    if (level == 0 && lua_status(thread) == LUA_OK && lua_gettop(thread) == 1) {
        lua_pushvalue(thread, 1);
        lua_xmove(thread, walk->L, 1);
        if (!visit(walk)) return;
        lua_xmove(walk->L, thread, 1);
        lua_replace(thread, 1);
    }
}

static void walk_object(Walk *walk) {
    lua_State *L = walk->L;
    if (lua_getmetatable(L, OBJECT)) visit(walk);
    if (lua_istable(L, OBJECT)) {
        walk_table(walk);
    } else if (lua_isthread(L, OBJECT)) {
        walk_thread(walk, lua_tothread(L, OBJECT));
    } else if (lua_isfunction(L, OBJECT)) {
        for (int i = 1; lua_getupvalue(L, OBJECT, i); i++)
            if (visit(walk)) lua_setupvalue(L, OBJECT, i);
    } else {
        for (int i = 1; lua_getiuservalue(L, OBJECT, i) != LUA_TNONE; i++)
            if (visit(walk)) lua_setiuservalue(L, OBJECT, i);
    }
}

int reload_replace_everywhere(lua_State *L) {
    for (int i = SEEN; i <= SOURCES; i++) luaL_checktype(L, i, LUA_TTABLE);
    lua_settop(L, RENEW);
    lua_newtable(L);
    lua_newtable(L);
    Walk walk = {L, 0};
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    visit(&walk);
    while (walk.pending_count > 0) {
        lua_settop(L, PENDING);
        lua_rawgeti(L, PENDING, walk.pending_count--);
        walk_object(&walk);
    }
    lua_pushvalue(L, UNDER_WAY);
    return 1;
}
