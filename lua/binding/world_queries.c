// A world's methods that ask what is in a place.
#include "binding/arguments.h"
#include "binding/classes.h"
#include "binding/collider.h"
#include "binding/fields.h"
#include "binding/lists.h"

typedef LariatRayFilter State;
typedef LariatRayFilter Def;

static const luaL_Reg no_methods[] = {{NULL, NULL}};

static const Field filter_fields[] = {
    {.name = "ignores", .kind = FIELD_IGNORES, .is_option = true},
    OPTION("bodies", FLAG, hits_bodies),
    {0},
};

static const Class filter_class = {.name = "filter", .methods = no_methods, .fields = filter_fields};

int bind_ray_cast(lua_State *L) {
    enum { FILTER = 6 };
    const Object *self = bind_self(L, &bind_world_class);
    LariatVec from = bind_place(L, 2, "x1", "y1");
    LariatVec to = bind_place(L, 4, "x2", "y2");
    Def def = {0};
    // Numbers are left over from a call such as getBead, which gave x2 and y2.
    bool has_filter = !lua_isnoneornil(L, FILTER) && lua_type(L, FILTER) != LUA_TNUMBER;
    if (has_filter) {
        if (!lua_istable(L, FILTER)) bind_raise_type(L, FILTER, "filter", "a table, such as {bodies = true}");
        lua_settop(L, FILTER + 1);
        bind_read_options_of(L, FILTER, &filter_class, &def);
        const LariatFilter *filter = bind_read_filter(L, FILTER);
        if (filter)
            def =
                (Def){filter->ignored_layers, filter->ignored_layer_count, filter->ignored, def.hits_bodies};
    }
    LariatHit hit;
    bind_check(
        L, self,
        lariat_world_ray_cast_with(bind_handle(L, self).world, from, to, has_filter ? &def : NULL, &hit));
    bind_push_object(L, hit.obstacle.object);
    if (lua_isnil(L, -1)) return 1;
    bind_push_vec(L, hit.point);
    bind_push_vec(L, hit.normal);
    return 5;
}

// Lists look for `out` after self.
static void move_out(lua_State *L, int index) {
    lua_settop(L, index);
    lua_replace(L, 2);
}

int bind_query_circle(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    LariatVec center = bind_vec(L, 2, "x", "y");
    double radius = bind_number(L, 4, "radius");
    move_out(L, 5);
    LariatObjects objects;
    do {
        bind_check(L, self, lariat_world_query_circle(bind_handle(L, self).world, center, radius, &objects));
    } while (!bind_fill_objects(L, self, objects));
    return 1;
}

int bind_query_rectangle(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    LariatVec corner = bind_vec(L, 2, "x", "y");
    LariatVec size = bind_vec(L, 4, "width", "height");
    move_out(L, 6);
    LariatObjects objects;
    do {
        bind_check(L, self, lariat_world_query_rectangle(bind_handle(L, self).world, corner, size, &objects));
    } while (!bind_fill_objects(L, self, objects));
    return 1;
}
