// Rope: what it adds to a Solver.
#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/collider.h"
#include "binding/fields.h"
#include "binding/lists.h"

typedef LariatRopeState State;
typedef LariatRopeDef Def;

_Static_assert(offsetof(Def, solver) == 0, "a Solver's options are read into the start of the definition");
_Static_assert(sizeof(State) <= LARGEST_STATE, "raise LARGEST_STATE");

static LariatRope rope_of(lua_State *L, const Object *self) {
    return (LariatRope){{bind_handle(L, self)}};
}

int bind_create_rope(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    LariatVec at = bind_vec(L, 2, "x", "y");
    Def def = lariat_rope_defaults();
    def.solver.settings.reports_wraps = true;
    def.solver.filter = bind_read_filter(L, 4);
    bind_new_object(L, &bind_rope_class);
    bind_read_options(L, 4, &def);
    LariatRope rope;
    bind_check(L, self, lariat_rope_create(bind_handle(L, self).world, at, &def, &rope));
    bind_register(L, rope.solver.object);
    return bind_finish(L, self, 1);
}

static int attach(lua_State *L, LariatEnd end) {
    const Object *self = bind_self(L, &bind_rope_class);
    LariatObject target = {0};
    if (!lua_isnoneornil(L, 2)) {
        const Object *object = bind_to_object(L, 2);
        const Class *class = object && end == LARIAT_ANCHOR ? object->class : &bind_body_class;
        if (end == LARIAT_ANCHOR && (!object || (class != &bind_body_class && class != &bind_obstacle_class)))
            bind_raise_type(L, 2, "target", "a Body, an Obstacle or nil");
        target = bind_handle(L, bind_argument(L, 2, end == LARIAT_HAND ? "body" : "target", class));
    }
    bool attached;
    bind_check(L, self, lariat_rope_attach(rope_of(L, self), end, target, &attached));
    lua_pushboolean(L, attached);
    return bind_finish(L, self, 1);
}

static int attach_hand(lua_State *L) {
    return attach(L, LARIAT_HAND);
}

static int attach_anchor(lua_State *L) {
    return attach(L, LARIAT_ANCHOR);
}

static int get_bookmarks(lua_State *L) {
    const Object *self = bind_self(L, &bind_rope_class);
    LariatPoints bookmarks;
    do {
        bind_check(L, self, lariat_rope_bookmarks(rope_of(L, self), &bookmarks));
    } while (!bind_fill_points(L, self, bookmarks));
    return 1;
}

static int get_heights(lua_State *L) {
    const Object *self = bind_self(L, &bind_rope_class);
    LariatNumbers heights;
    do {
        bind_check(L, self, lariat_rope_heights(rope_of(L, self), &heights));
    } while (!bind_fill_numbers(L, self, heights));
    return 1;
}

static void push_lobe(lua_State *L, const void *item) {
    const LariatLobe *lobe = item;
    bind_push_object(L, lobe->obstacle.object);
    lua_pushinteger(L, (lua_Integer)lobe->first_bead + 1);
    lua_pushinteger(L, (lua_Integer)lobe->last_bead + 1);
    lua_pushinteger(L, lobe->defect);
    lua_pushinteger(L, lobe->loop_k);
}

static int get_lobes(lua_State *L) {
    static const char *const keys[] = {"obstacle", "firstBead", "lastBead", "defect", "loopK"};
    static const Record record = {keys, sizeof keys / sizeof *keys, sizeof(LariatLobe), push_lobe};
    const Object *self = bind_self(L, &bind_rope_class);
    LariatLobes lobes;
    do {
        bind_check(L, self, lariat_rope_lobes(rope_of(L, self), &lobes));
    } while (!bind_fill_records(L, self, &record, lobes.items, lobes.count));
    return 1;
}

static LariatStatus read_state(LariatObject handle, void *state) {
    return lariat_rope_state((LariatRope){{handle}}, state);
}

static LariatStatus configure(LariatObject handle, const void *state) {
    return lariat_rope_configure((LariatRope){{handle}}, &((const State *)state)->settings);
}

static LariatStatus write_deployed(LariatObject handle, const void *state) {
    return lariat_rope_set_deployed((LariatRope){{handle}}, ((const State *)state)->deployed);
}

static const luaL_Reg methods[] = {
    {"attachHand", attach_hand},     {"attachAnchor", attach_anchor},
    {"cut", bind_cut_rope},          {"cutAt", bind_cut_rope_at},
    {"newGrip", bind_create_grip},   {"getBeads", bind_get_beads},
    {"getBookmarks", get_bookmarks}, {"getHeights", get_heights},
    {"getLobes", get_lobes},         {NULL, NULL},
};

static const Field fields[] = {
    WRITABLE("deployed", NUMBER, deployed, write_deployed),
    READ_ONLY("slack", NUMBER, slack),
    OPTION("spacing", NUMBER, spacing),
    WRITABLE("retractSpeed", NUMBER, settings.retract_speed, configure),
    WRITABLE("damping", NUMBER, settings.damping, configure),
    WRITABLE("redistribute", FLAG, settings.redistribute, configure),
    WRITABLE("anchorHeight", NUMBER, settings.anchor_height, configure),
    WRITABLE("handHeight", NUMBER, settings.hand_height, configure),
    WRITABLE("reelSpeed", NUMBER, settings.reel_speed, configure),
    WRITABLE("reelForce", LIMIT, settings.reel_force, configure),
    WRITABLE("reelMin", NUMBER, settings.reel_min, configure),
    WRITABLE("reelMax", LIMIT, settings.reel_max, configure),
    READ_ONLY("tension", NUMBER, tension),
    WRITABLE("stiffness", LIMIT, settings.stiffness, configure),
    WRITABLE("breakTension", LIMIT, settings.break_tension, configure),
    WRITABLE("minLength", NUMBER, settings.min_length, configure),
    WRITABLE("stretchDamping", NUMBER, settings.stretch_damping, configure),
    WRITABLE("friction", NUMBER, settings.friction, configure),
    READ_ONLY("handAttachment", OBJECT, attachments[LARIAT_HAND]),
    READ_ONLY("anchorAttachment", OBJECT, attachments[LARIAT_ANCHOR]),
    CALLBACK_FIELD("onBreak"),
    {0},
};

const Class bind_rope_class = {
    .name = "Rope",
    .parent = &bind_solver_class,
    .methods = methods,
    .fields = fields,
    .remedy = "move or attach an end, or write maxLength or deployed",
    .read = read_state,
    .type = LARIAT_ROPE,
};
