// All stores are raw: an `out` table's metamethods never run while a list is being read.
#include "binding/lists.h"

#include "binding/arguments.h"

enum { OUT = 2 };

// Leaves the table on top of the stack.
static void prepare_out(lua_State *L, size_t length) {
    lua_settop(L, OUT);
    if (lua_istable(L, OUT)) return;
    if (!lua_isnil(L, OUT)) bind_raise_type(L, OUT, "out", "a table to refill, or nil");
    lua_createtable(L, (int)length, 0);
    lua_replace(L, OUT);
}

static void cut_after(lua_State *L, size_t length) {
    for (int i = (int)length + 1;; i++) {
        lua_rawgeti(L, OUT, i);
        if (lua_isnil(L, -1)) break;
        lua_pop(L, 1);
        lua_pushnil(L);
        lua_rawseti(L, OUT, i);
    }
    lua_settop(L, OUT);
}

void bind_refill(lua_State *L, int index, const double *numbers, size_t count) {
    for (size_t i = lua_rawlen(L, index); i > count; i--) {
        lua_pushnil(L);
        lua_rawseti(L, index, (int)i);
    }
    for (size_t i = 0; i < count; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, index, (int)i + 1);
    }
}

bool bind_fill_numbers(lua_State *L, const Object *self, LariatNumbers numbers) {
    unsigned uses = self->world->uses;
    prepare_out(L, numbers.count);
    if (self->world->uses != uses) return false;
    for (size_t i = 0; i < numbers.count; i++) {
        lua_pushnumber(L, numbers.items[i]);
        lua_rawseti(L, OUT, (int)i + 1);
    }
    cut_after(L, numbers.count);
    return true;
}

_Static_assert(sizeof(LariatCurve) == 6 * sizeof(double), "points and curves are read as runs of doubles");

bool bind_fill_points(lua_State *L, const Object *self, LariatPoints points) {
    return bind_fill_numbers(L, self, (LariatNumbers){(const double *)points.items, 2 * points.count});
}

bool bind_fill_stroke(lua_State *L, const Object *self, LariatStroke stroke) {
    return bind_fill_numbers(L, self, (LariatNumbers){(const double *)stroke.items, 6 * stroke.count});
}

bool bind_fill_objects(lua_State *L, const Object *self, LariatObjects objects) {
    unsigned uses = self->world->uses;
    prepare_out(L, objects.count);
    for (size_t i = 0; i < objects.count && self->world->uses == uses; i++) {
        bind_push_object(L, objects.items[i]);
        lua_rawseti(L, OUT, (int)i + 1);
    }
    cut_after(L, objects.count);
    return self->world->uses == uses;
}

static void push_inner_table(lua_State *L, int index, int length, int key_count) {
    lua_rawgeti(L, OUT, index);
    if (lua_istable(L, -1) && !lua_rawequal(L, -1, OUT)) return;
    lua_pop(L, 1);
    lua_createtable(L, length, key_count);
    lua_pushvalue(L, -1);
    lua_rawseti(L, OUT, index);
}

bool bind_fill_rings(lua_State *L, const Object *self, LariatRings rings) {
    unsigned uses = self->world->uses;
    prepare_out(L, rings.count);
    for (size_t i = 0; i < rings.count; i++) {
        push_inner_table(L, (int)i + 1, self->world->uses == uses ? 2 * (int)rings.items[i].count : 0, 0);
        if (self->world->uses == uses) // if not, still make the tables, so that the next try makes none
            bind_refill(L, OUT + 1, (const double *)rings.items[i].items, 2 * rings.items[i].count);
        lua_settop(L, OUT);
    }
    cut_after(L, rings.count);
    return self->world->uses == uses;
}

bool bind_fill_records(lua_State *L, const Object *self, const Record *record, const void *items,
                       size_t count) {
    unsigned uses = self->world->uses;
    prepare_out(L, count);
    luaL_checkstack(L, 2 * record->key_count + LUA_MINSTACK, "a list");
    int keys = OUT + 1;
    int inner = keys + record->key_count;
    for (int k = 0; k < record->key_count; k++) lua_pushstring(L, record->keys[k]);
    for (size_t i = 0; i < count; i++) {
        push_inner_table(L, (int)i + 1, 0, record->key_count);
        if (self->world->uses == uses) { // if not, still make the tables, so that the next try makes none
            record->push_values(L, (const char *)items + i * record->size);
            for (int k = 0; k < record->key_count; k++) {
                lua_pushvalue(L, keys + k);
                lua_pushvalue(L, inner + 1 + k);
                lua_rawset(L, inner);
            }
        }
        lua_settop(L, inner - 1);
    }
    cut_after(L, count);
    return self->world->uses == uses;
}
