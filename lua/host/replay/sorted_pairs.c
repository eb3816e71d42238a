#include "host/replay/sorted_pairs.h"

#include <lauxlib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

typedef enum { NUMBER, STRING, BOOLEAN, OBJECT } Rank;

typedef struct {
    Rank rank;
    int position; // in Lua's own order
    double number;
    lua_Integer whole; // tells apart the integers that one double stands for
    const char *text;
    size_t length;
} Key;

enum { KEYS_ON_STACK = 64 };

// Upvalues of the iterator.
enum { SUBJECT = 1, KEYS, TAKEN };

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_keys(const void *first, const void *second) {
    const Key *a = first, *b = second;
    if (a->rank != b->rank) return COMPARE(a->rank, b->rank);
    if (a->rank != STRING)
        return a->number != b->number ? COMPARE(a->number, b->number) : COMPARE(a->whole, b->whole);
    int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
    return order ? order : COMPARE(a->length, b->length);
}

static Key key_on_top(lua_State *L, int position) {
    Key key = {.rank = OBJECT, .position = position, .number = position};
    if (lua_type(L, -1) == LUA_TNUMBER) {
        key = (Key){NUMBER, position, lua_tonumber(L, -1), lua_tointeger(L, -1), NULL, 0};
    } else if (lua_type(L, -1) == LUA_TSTRING) {
        key.rank = STRING;
        key.text = lua_tolstring(L, -1, &key.length);
    } else if (lua_isboolean(L, -1)) {
        key.rank = BOOLEAN;
        key.number = lua_toboolean(L, -1);
    }
    return key;
}

// Passes over the keys that the loop has removed.
static int next_key(lua_State *L) {
    lua_Integer taken = lua_tointeger(L, lua_upvalueindex(TAKEN));
    do {
        lua_settop(L, 0);
        if (lua_rawgeti(L, lua_upvalueindex(KEYS), ++taken) == LUA_TNIL) return 1;
        lua_pushvalue(L, 1);
    } while (lua_rawget(L, lua_upvalueindex(SUBJECT)) == LUA_TNIL);
    lua_pushinteger(L, taken);
    lua_replace(L, lua_upvalueindex(TAKEN));
    return 2;
}

// Sorts the list on top of the stack. Each key moves once, along the cycles of the permutation.
static void sort_keys(lua_State *L, int count) {
    int list = lua_gettop(L);
    Key few[KEYS_ON_STACK];
    Key *keys = count <= KEYS_ON_STACK ? few : lua_newuserdatauv(L, (size_t)count * sizeof *keys, 0);
    for (int i = 0; i < count; lua_pop(L, 1), i++) {
        lua_rawgeti(L, list, i + 1);
        keys[i] = key_on_top(L, i);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_keys);
    for (int start = 0; start < count; start++) {
        if (keys[start].position == start) continue;
        lua_rawgeti(L, list, start + 1);
        for (int to = start, from; keys[to].position != to; to = from) {
            from = keys[to].position;
            keys[to].position = to;
            if (from != start) lua_rawgeti(L, list, from + 1);
            lua_rawseti(L, list, to + 1);
        }
    }
    lua_settop(L, list);
}

static int sorted_pairs(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 1);
    int count = 0;
    bool is_list = true;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        count++;
        is_list = is_list && lua_isinteger(L, -2) && lua_tointeger(L, -2) == count;
    }
    if (is_list) {
        lua_pushvalue(L, lua_upvalueindex(1));
    } else {
        lua_pushvalue(L, 1);
        lua_createtable(L, count, 0);
        count = 0; // a finalizer may have changed the table
        for (lua_pushnil(L); lua_next(L, 1); lua_rawseti(L, 3, ++count)) lua_copy(L, -2, -1);
        sort_keys(L, count);
        lua_pushinteger(L, 0);
        lua_pushcclosure(L, next_key, TAKEN);
    }
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

int luaopen_host_sorted_pairs(lua_State *L) {
    lua_getglobal(L, "next");
    lua_pushcclosure(L, sorted_pairs, 1);
    return 1;
}
