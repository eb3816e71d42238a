// Line: the queries on whatever is drawn as a stroke, which is a solver, a rope or a chain.
#include "binding/arguments.h"
#include "binding/classes.h"
#include "binding/fields.h"
#include "binding/lists.h"

typedef struct {
    double drawn_length;
} State;

static int get_stroke(lua_State *L) {
    const Object *self = bind_self(L, &bind_line_class);
    LariatStroke stroke;
    do {
        bind_check(L, self, lariat_stroke_of(bind_handle(L, self), &stroke));
    } while (!bind_fill_stroke(L, self, stroke));
    return 1;
}

static int get_point_at(lua_State *L) {
    const Object *self = bind_self(L, &bind_line_class);
    double distance = bind_number(L, 2, "distance");
    LariatPlace place;
    bind_check(L, self, lariat_point_at(bind_handle(L, self), distance, &place));
    bind_push_vec(L, place.point);
    bind_push_vec(L, place.direction);
    return 4;
}

static int get_nearest(lua_State *L) {
    const Object *self = bind_self(L, &bind_line_class);
    LariatVec point = bind_vec(L, 2, "x", "y");
    LariatPlace place;
    bind_check(L, self, lariat_nearest(bind_handle(L, self), point, &place));
    lua_pushnumber(L, place.distance);
    bind_push_vec(L, place.point);
    return 3;
}

static int intersect(lua_State *L) {
    const Object *self = bind_self(L, &bind_line_class);
    LariatVec from = bind_place(L, 2, "x1", "y1");
    LariatVec to = bind_place(L, 4, "x2", "y2");
    bool crosses;
    LariatPlace place;
    bind_check(L, self, lariat_intersect(bind_handle(L, self), from, to, &crosses, &place));
    if (!crosses) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushnumber(L, place.distance);
    return 1 + bind_push_vec(L, place.point);
}

int bind_get_beads(lua_State *L) {
    const Object *self = bind_self(L, &bind_line_class);
    LariatPoints beads;
    do {
        bind_check(L, self, lariat_beads_of(bind_handle(L, self), &beads));
    } while (!bind_fill_points(L, self, beads));
    return 1;
}

int bind_stroke_distance(lua_State *L) {
    LariatStroke stroke;
    stroke.items =
        bind_flat_list(L, 1, "stroke", 6, "{x1, y1, controlX, controlY, x2, y2, ...}", &stroke.count);
    lua_pushnumber(L, lariat_stroke_distance(stroke, bind_vec(L, 2, "x", "y")));
    return 1;
}

static LariatStatus read_state(LariatObject handle, void *state) {
    return lariat_drawn_length(handle, &((State *)state)->drawn_length);
}

static const luaL_Reg methods[] = {
    {"getStroke", get_stroke},
    {"getPointAt", get_point_at},
    {"getNearest", get_nearest},
    {"intersect", intersect},
    {NULL, NULL},
};

static const Field fields[] = {READ_ONLY("drawnLength", NUMBER, drawn_length), {0}};

const Class bind_line_class = {
    .name = "Line",
    .parent = &bind_collider_class,
    .methods = methods,
    .fields = fields,
    .read = read_state,
};
