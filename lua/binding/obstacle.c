// Obstacle. Its constructors and setShape read their arguments the same way.
#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/collider.h"
#include "binding/fields.h"
#include "binding/lists.h"
#include "binding/tiles.h"

typedef struct {
    LariatObstacleState core;
    LariatTilesDef grid; // zeros, but for a tile map
    const char *kind;
} State;

typedef struct {
    LariatObstacleOptions options;
    LariatObstacleSettings settings;
    LariatTilesDef grid;
} Def;

// A shape, and the points that it refers to.
typedef struct {
    LariatShape shape;
    LariatVec points[2], pivot;
} ShapeArguments;

static const char *const kind_names[] = {
    [LARIAT_CIRCLE] = "circle",   [LARIAT_RECTANGLE] = "rectangle", [LARIAT_POLYGON] = "polygon",
    [LARIAT_CAPSULE] = "capsule", [LARIAT_BOUNDARY] = "boundary",   [LARIAT_POLYLINE] = "polyline",
    [LARIAT_TILES] = "tiles",
};

static LariatObstacle obstacle_of(lua_State *L, const Object *self) {
    return (LariatObstacle){bind_handle(L, self)};
}

static LariatObstacleState state_of(lua_State *L, const Object *self) {
    LariatObstacleState state;
    bind_check(L, self, lariat_obstacle_state(obstacle_of(L, self), &state));
    return state;
}

// Returns the index of the next argument.
static int read_outline(lua_State *L, LariatShape *shape, LariatVec *points) {
    switch (shape->kind) {
    case LARIAT_CIRCLE:
        points[0] = bind_vec(L, 2, "x", "y");
        shape->radius = bind_number(L, 4, "radius");
        shape->count = 1;
        return 5;
    case LARIAT_RECTANGLE: {
        points[0] = bind_vec(L, 2, "x", "y");
        LariatVec size = bind_vec(L, 4, "width", "height");
        points[1] = (LariatVec){points[0].x + size.x, points[0].y + size.y};
        return 6;
    }
    case LARIAT_CAPSULE:
        points[0] = bind_place(L, 2, "x1", "y1");
        points[1] = bind_place(L, 4, "x2", "y2");
        shape->radius = bind_number(L, 6, "radius");
        return 7;
    case LARIAT_TILES:
        bind_raise(L, "a tile map keeps its grid; use setTiles, or make a new one");
    default:
        shape->points = bind_flat_list(L, 2, "points", 2, "{x1, y1, x2, y2, ...}", &shape->count);
        if (shape->kind != LARIAT_POLYLINE || lua_istable(L, 3)) return 3;
        shape->radius = bind_optional_number(L, 3, "radius", 0);
        return 4;
    }
}

// The outline, then perhaps a pivot. Returns the index of the next argument.
static int read_shape(lua_State *L, LariatShapeKind kind, ShapeArguments *arguments) {
    arguments->shape = (LariatShape){.kind = kind, .points = arguments->points, .count = 2};
    int next = read_outline(L, &arguments->shape, arguments->points);
    if (lua_isnoneornil(L, next + 1)) {
        if (lua_istable(L, next)) return next;
        if (lua_isnoneornil(L, next)) return next + 2;
    }
    arguments->pivot = bind_place(L, next, "pivotX", "pivotY");
    arguments->shape.pivot = &arguments->pivot;
    return next + 2;
}

// Leaves the new object on top of the stack.
static void read_options(lua_State *L, int index, Def *def) {
    def->options = (LariatObstacleOptions){.filter = bind_read_filter(L, index), .settings = &def->settings};
    def->settings = (LariatObstacleSettings){.friction_scale = 1};
    bind_new_object(L, &bind_obstacle_class);
    bind_read_options(L, index, def);
}

static int create(lua_State *L, LariatShapeKind kind) {
    const Object *self = bind_self(L, &bind_world_class);
    ShapeArguments arguments;
    Def def = {0};
    read_options(L, read_shape(L, kind, &arguments), &def);
    if (def.grid.is_smooth) bind_raise(L, "only a tile map has the option isSmooth");
    LariatObstacle obstacle;
    bind_check(
        L, self,
        lariat_obstacle_create_with(bind_handle(L, self).world, &arguments.shape, &def.options, &obstacle));
    bind_register(L, obstacle.object);
    return bind_finish(L, self, 1);
}

int bind_create_circle(lua_State *L) {
    return create(L, LARIAT_CIRCLE);
}

int bind_create_rectangle(lua_State *L) {
    return create(L, LARIAT_RECTANGLE);
}

int bind_create_polygon(lua_State *L) {
    return create(L, LARIAT_POLYGON);
}

int bind_create_capsule(lua_State *L) {
    return create(L, LARIAT_CAPSULE);
}

int bind_create_boundary(lua_State *L) {
    return create(L, LARIAT_BOUNDARY);
}

int bind_create_polyline(lua_State *L) {
    return create(L, LARIAT_POLYLINE);
}

int bind_create_tiles(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    Def def = {.grid = {.origin = bind_vec(L, 2, "x", "y")}};
    def.grid.columns = bind_count(L, 4, "columns");
    def.grid.rows = bind_count(L, 5, "rows");
    def.grid.tile_width = bind_number(L, 6, "tileWidth");
    def.grid.tile_height = bind_number(L, 7, "tileHeight");
    read_options(L, 8, &def);
    LariatObstacle map;
    bind_check(L, self, lariat_tiles_create(bind_handle(L, self).world, &def.grid, &def.options, &map));
    bind_register(L, map.object);
    return bind_finish(L, self, 1);
}

static int set_shape(lua_State *L) {
    const Object *self = bind_self(L, &bind_obstacle_class);
    ShapeArguments arguments;
    int next = read_shape(L, state_of(L, self).kind, &arguments);
    if (!lua_isnoneornil(L, next)) bind_raise(L, "there are no options here; write the obstacle's fields");
    bind_check(L, self, lariat_obstacle_set_shape(obstacle_of(L, self), &arguments.shape));
    return bind_finish(L, self, 0);
}

static int move_to(lua_State *L) {
    const Object *self = bind_self(L, &bind_obstacle_class);
    LariatVec position = bind_vec(L, 2, "x", "y");
    double angle = lua_isnoneornil(L, 4) ? state_of(L, self).angle : bind_number(L, 4, "angle");
    bind_check(L, self, lariat_obstacle_move_to(obstacle_of(L, self), position, angle));
    return bind_finish(L, self, 0);
}

static int get_points(lua_State *L) {
    const Object *self = bind_self(L, &bind_obstacle_class);
    LariatPoints points;
    do {
        bind_check(L, self, lariat_obstacle_points(obstacle_of(L, self), &points));
    } while (!bind_fill_points(L, self, points));
    return 1;
}

static int get_force(lua_State *L) {
    const Object *self = bind_self(L, &bind_obstacle_class);
    LariatVec force;
    double torque;
    bind_check(L, self, lariat_obstacle_force(obstacle_of(L, self), &force, &torque));
    bind_push_vec(L, force);
    lua_pushnumber(L, torque);
    return 3;
}

static LariatStatus read_state(LariatObject handle, void *any) {
    State *state = any;
    LariatStatus status = lariat_obstacle_state((LariatObstacle){handle}, &state->core);
    if (status != LARIAT_OK) return status;
    state->kind = kind_names[state->core.kind];
    state->grid = (LariatTilesDef){0};
    return state->core.kind == LARIAT_TILES ? lariat_tiles_state((LariatObstacle){handle}, &state->grid)
                                            : status;
}

static LariatStatus configure(LariatObject handle, const void *state) {
    return lariat_obstacle_configure((LariatObstacle){handle}, &((const State *)state)->core.settings);
}

static const luaL_Reg methods[] = {
    {"moveTo", move_to},
    {"setShape", set_shape},
    {"getPoints", get_points},
    {"getForce", get_force},
    {"getTile", bind_get_tile},
    {"setTile", bind_set_tile},
    {"setTiles", bind_set_tiles},
    {"carve", bind_carve},
    {"fill", bind_fill},
    {"getOutlines", bind_get_outlines},
    {NULL, NULL},
};

#define CREATED_WITH(name, kind, member, remedy)                                                             \
    {                                                                                                        \
        name, FIELD_##kind, true, false, offsetof(State, core.member), offsetof(Def, options.member), NULL,  \
            remedy                                                                                           \
    }

static const Field fields[] = {
    READ_ONLY("kind", NAME, kind),
    READ_ONLY("x", NUMBER, core.position.x),
    READ_ONLY("y", NUMBER, core.position.y),
    CREATED_WITH("angle", NUMBER, angle, "use moveTo or setShape"),
    READ_ONLY("radius", NUMBER, core.radius),
    CREATED_WITH("isOneWay", FLAG, is_one_way, "pass it as an option when you create the obstacle"),
    CREATED_WITH("isSensor", FLAG, is_sensor, "pass it as an option when you create the obstacle"),
    {"frictionScale", FIELD_NUMBER, true, false, offsetof(State, core.settings.friction_scale),
     offsetof(Def, settings.friction_scale), configure, NULL},
    CALLBACK_FIELD("onEnter"),
    CALLBACK_FIELD("onLeave"),
    READ_ONLY("columns", COUNT, grid.columns),
    READ_ONLY("rows", COUNT, grid.rows),
    READ_ONLY("tileWidth", NUMBER, grid.tile_width),
    READ_ONLY("tileHeight", NUMBER, grid.tile_height),
    OPTION("isSmooth", FLAG, grid.is_smooth),
    {0},
};

const Class bind_obstacle_class = {
    .name = "Obstacle",
    .parent = &bind_collider_class,
    .methods = methods,
    .fields = fields,
    .remedy = "use moveTo or setShape",
    .read = read_state,
    .type = LARIAT_OBSTACLE,
};
