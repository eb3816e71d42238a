// Solver: the taut path alone.
#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/collider.h"
#include "binding/fields.h"
#include "binding/lists.h"

typedef LariatSolverState State;
typedef LariatSolverDef Def;

static LariatSolver solver_of(lua_State *L, const Object *object) {
    return (LariatSolver){bind_handle(L, object)};
}

int bind_create_solver(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    LariatVec at = bind_vec(L, 2, "x", "y");
    Def def = lariat_solver_defaults();
    def.settings.reports_wraps = true; // always, because a restore rewinds this but not the callbacks
    def.filter = bind_read_filter(L, 4);
    bind_new_object(L, &bind_solver_class);
    bind_read_options(L, 4, &def);
    LariatSolver solver;
    bind_check(L, self, lariat_solver_create(bind_handle(L, self).world, at, &def, &solver));
    bind_register(L, solver.object);
    return bind_finish(L, self, 1);
}

static inline int move(lua_State *L, LariatEnd end) {
    const Object *self = bind_self(L, &bind_solver_class);
    LariatVec target = bind_vec(L, 2, "x", "y");
    LariatVec reached;
    bind_check(L, self, lariat_solver_move(solver_of(L, self), end, target, &reached));
    return bind_finish(L, self, bind_push_vec(L, reached));
}

static int move_hand(lua_State *L) {
    return move(L, LARIAT_HAND);
}

static int move_anchor(lua_State *L) {
    return move(L, LARIAT_ANCHOR);
}

static int reset(lua_State *L) {
    const Object *self = bind_self(L, &bind_solver_class);
    LariatVec anchor = bind_place(L, 2, "anchorX", "anchorY");
    LariatVec hand = bind_place(L, 4, "handX", "handY");
    bind_check(L, self, lariat_solver_reset(solver_of(L, self), anchor, hand));
    return bind_finish(L, self, 0);
}

static int untangle(lua_State *L) {
    const Object *self = bind_self(L, &bind_solver_class);
    bool is_free;
    bind_check(L, self, lariat_solver_untangle(solver_of(L, self), &is_free));
    lua_pushboolean(L, is_free);
    return bind_finish(L, self, 1);
}

static int peek(lua_State *L) {
    const Object *self = bind_self(L, &bind_solver_class);
    LariatVec target = bind_vec(L, 2, "x", "y");
    double length;
    bind_check(L, self, lariat_solver_peek(solver_of(L, self), target, &length));
    lua_pushnumber(L, length);
    return 1;
}

static void push_wrap(lua_State *L, const void *item) {
    const LariatWrap *wrap = item;
    bind_push_object(L, wrap->obstacle.object);
    bind_push_vec(L, wrap->center);
    lua_pushnumber(L, wrap->radius);
    lua_pushinteger(L, wrap->side);
    lua_pushnumber(L, wrap->angle);
    lua_pushnumber(L, wrap->span);
    lua_pushnumber(L, wrap->distance);
    lua_pushnumber(L, wrap->tension);
}

static int get_wraps(lua_State *L) {
    static const char *const keys[] = {"obstacle", "x",    "y",        "radius", "side",
                                       "angle",    "span", "distance", "tension"};
    static const Record record = {keys, sizeof keys / sizeof *keys, sizeof(LariatWrap), push_wrap};
    const Object *self = bind_self(L, &bind_solver_class);
    LariatWraps wraps;
    do {
        bind_check(L, self, lariat_solver_wraps(solver_of(L, self), &wraps));
    } while (!bind_fill_records(L, self, &record, wraps.items, wraps.count));
    return 1;
}

static int get_nodes(lua_State *L) {
    const Object *self = bind_self(L, &bind_solver_class);
    LariatPoints nodes;
    do {
        bind_check(L, self, lariat_solver_nodes(solver_of(L, self), &nodes));
    } while (!bind_fill_points(L, self, nodes));
    return 1;
}

static int get_winding(lua_State *L) {
    const Object *self = bind_self(L, &bind_solver_class);
    const Object *other = bind_to_object(L, 2);
    const Class *class = other && other->class == &bind_body_class ? other->class : &bind_obstacle_class;
    LariatObstacle obstacle = {bind_handle(L, bind_argument(L, 2, "obstacle", class))};
    double turns;
    bind_check(L, self, lariat_solver_winding(solver_of(L, self), obstacle, &turns));
    lua_pushnumber(L, turns);
    return 1;
}

static int get_pull(lua_State *L) {
    const Object *self = bind_self(L, &bind_solver_class);
    LariatPull pull;
    bind_check(L, self, lariat_solver_pull(solver_of(L, self), &pull));
    bind_push_vec(L, pull.direction[LARIAT_HAND]);
    bind_push_vec(L, pull.direction[LARIAT_ANCHOR]);
    lua_pushnumber(L, pull.leg[LARIAT_HAND]);
    lua_pushnumber(L, pull.leg[LARIAT_ANCHOR]);
    return 6;
}

static int crosses(lua_State *L) {
    const Object *self = bind_self(L, &bind_solver_class);
    const Object *other = lua_isnoneornil(L, 2) ? self : bind_argument(L, 2, "other", &bind_solver_class);
    bool does_cross;
    bind_check(L, self, lariat_solver_crosses(solver_of(L, self), solver_of(L, other), &does_cross));
    lua_pushboolean(L, does_cross);
    return 1;
}

static LariatStatus read_state(LariatObject handle, void *state) {
    return lariat_solver_state((LariatSolver){handle}, state);
}

static LariatStatus configure(LariatObject handle, const void *state) {
    return lariat_solver_configure((LariatSolver){handle}, &((const State *)state)->settings);
}

static const luaL_Reg methods[] = {
    {"moveHand", move_hand},
    {"moveAnchor", move_anchor},
    {"reset", reset},
    {"untangle", untangle},
    {"peek", peek},
    {"getWraps", get_wraps},
    {"getNodes", get_nodes},
    {"getWinding", get_winding},
    {"getPull", get_pull},
    {"crosses", crosses},
    {NULL, NULL},
};

static const Field fields[] = {
    READ_ONLY("tautLength", NUMBER, taut_length),
    WRITABLE("maxLength", LIMIT, settings.max_length, configure),
    READ_ONLY("isTaut", FLAG, is_taut),
    READ_ONLY("isPinched", FLAG, is_pinched),
    READ_ONLY("wrapCount", COUNT, wrap_count),
    READ_ONLY("anchorX", NUMBER, ends[LARIAT_ANCHOR].x),
    READ_ONLY("anchorY", NUMBER, ends[LARIAT_ANCHOR].y),
    READ_ONLY("handX", NUMBER, ends[LARIAT_HAND].x),
    READ_ONLY("handY", NUMBER, ends[LARIAT_HAND].y),
    OPTION("radius", NUMBER, radius),
    OPTION("handRadius", NUMBER, hand_radius),
    CALLBACK_FIELD("onWrap"),
    CALLBACK_FIELD("onUnwrap"),
    {0},
};

const Class bind_solver_class = {
    .name = "Solver",
    .parent = &bind_line_class,
    .methods = methods,
    .fields = fields,
    .remedy = "use moveHand, moveAnchor or reset, or write maxLength",
    .read = read_state,
    .type = LARIAT_SOLVER,
};
