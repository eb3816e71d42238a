#include "binding/tiles.h"

#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/lists.h"

static LariatObstacle map_of(lua_State *L, const Object *self) {
    return (LariatObstacle){bind_handle(L, self)};
}

static LariatTilesDef grid_of(lua_State *L, const Object *self) {
    LariatTilesDef grid;
    bind_check(L, self, lariat_tiles_state(map_of(L, self), &grid));
    return grid;
}

// False if the value is none of those that a tile can be given.
static bool read_tile(lua_State *L, int index, bool *is_solid) {
    int type = lua_type(L, index);
    *is_solid = type == LUA_TNUMBER ? lua_tonumber(L, index) != 0 : lua_toboolean(L, index);
    return type == LUA_TBOOLEAN || (type == LUA_TNUMBER && !isnan(lua_tonumber(L, index)));
}

int bind_get_tile(lua_State *L) {
    const Object *self = bind_self(L, &bind_obstacle_class);
    size_t column = bind_count(L, 2, "column"), row = bind_count(L, 3, "row");
    bool is_solid;
    bind_check(L, self, lariat_tiles_get(map_of(L, self), column - 1, row - 1, &is_solid));
    lua_pushboolean(L, is_solid);
    return 1;
}

static size_t read_index(lua_State *L, int index, const char *name, size_t count) {
    size_t number = bind_count(L, index, name);
    if (number < 1 || number > count) bind_raise(L, "%s must be from 1 to %d", name, (int)count);
    return number - 1;
}

int bind_set_tile(lua_State *L) {
    const Object *self = bind_self(L, &bind_obstacle_class);
    LariatTilesDef grid = grid_of(L, self);
    size_t column = read_index(L, 2, "column", grid.columns), row = read_index(L, 3, "row", grid.rows);
    bool is_solid;
    if (!read_tile(L, 4, &is_solid)) bind_raise_type(L, 4, "isSolid", "true or false");
    bind_check(L, self, lariat_tiles_set(map_of(L, self), column, row, is_solid));
    return bind_finish(L, self, 0);
}

int bind_set_tiles(lua_State *L) {
    const Object *self = bind_self(L, &bind_obstacle_class);
    LariatTilesDef grid = grid_of(L, self);
    if (!lua_istable(L, 2)) bind_raise_type(L, 2, "list", "a flat list of tiles, row by row");
    size_t count = grid.columns * grid.rows, length = lua_rawlen(L, 2);
    if (length != count) {
        bind_raise(L, "list has %d entries, but %d columns by %d rows need %d, in one flat list", (int)length,
                   (int)grid.columns, (int)grid.rows, (int)count);
    }
    bool *is_solid = lua_newuserdata(L, count * sizeof(bool));
    for (int i = 1; i <= (int)count; i++) {
        lua_rawgeti(L, 2, i);
        int entry = lua_gettop(L);
        if (!read_tile(L, entry, &is_solid[i - 1]))
            bind_raise_type(L, entry, lua_pushfstring(L, "list[%d]", i), "a number, true or false");
        lua_pop(L, 1);
    }
    bind_check(L, self, lariat_tiles_set_all(map_of(L, self), is_solid, count));
    return bind_finish(L, self, 0);
}

static int set_disc(lua_State *L, bool is_solid) {
    const Object *self = bind_self(L, &bind_obstacle_class);
    LariatVec center = bind_vec(L, 2, "x", "y");
    double radius = bind_number(L, 4, "radius");
    bind_check(L, self, lariat_tiles_set_disc(map_of(L, self), center, radius, is_solid));
    return bind_finish(L, self, 0);
}

int bind_carve(lua_State *L) {
    return set_disc(L, false);
}

int bind_fill(lua_State *L) {
    return set_disc(L, true);
}

int bind_get_outlines(lua_State *L) {
    const Object *self = bind_self(L, &bind_obstacle_class);
    LariatRings rings;
    do {
        bind_check(L, self, lariat_tiles_outlines(map_of(L, self), &rings));
    } while (!bind_fill_rings(L, self, rings));
    return 1;
}
