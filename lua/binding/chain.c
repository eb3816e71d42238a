// Chain: a free particle rope.
#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/collider.h"
#include "binding/fields.h"
#include "binding/lists.h"

typedef LariatChainDef State;
typedef LariatChainDef Def;

static LariatChain chain_of(lua_State *L, const Object *self) {
    return (LariatChain){bind_handle(L, self)};
}

int bind_create_chain(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    LariatVec from = bind_place(L, 2, "x1", "y1");
    LariatVec to = bind_place(L, 4, "x2", "y2");
    Def def = lariat_chain_defaults();
    def.filter = bind_read_filter(L, 6);
    bind_new_object(L, &bind_chain_class);
    bind_read_options(L, 6, &def);
    LariatChain chain;
    bind_check(L, self, lariat_chain_create(bind_handle(L, self).world, from, to, &def, &chain));
    bind_register(L, chain.object);
    return bind_finish(L, self, 1);
}

// The second argument as an index from 0, among the chain's links and `more`.
static size_t index_of(lua_State *L, const Object *self, const char *name, int more) {
    double index = bind_number(L, 2, name);
    State state;
    bind_check(L, self, lariat_chain_state(chain_of(L, self), &state));
    int count = (int)state.links + more;
    if (index < 1 || index > count || index != floor(index))
        bind_raise(L, "%s must be a whole number from 1 to %d, not %s", name, count, lua_tostring(L, 2));
    return (size_t)index - 1;
}

static size_t bead_of(lua_State *L, const Object *self) {
    return index_of(L, self, "the bead's index", 1);
}

static LariatBead read_bead(lua_State *L, bool is_link) {
    const Object *self = bind_self(L, &bind_chain_class);
    size_t index = is_link ? index_of(L, self, "the link's index", 0) : bead_of(L, self);
    LariatBead bead;
    bind_check(L, self, lariat_chain_bead(chain_of(L, self), index, &bead));
    return bead;
}

static int pin(lua_State *L) {
    const Object *self = bind_self(L, &bind_chain_class);
    size_t bead = bead_of(L, self);
    if (bind_to_object(L, 3)) {
        if (!lua_isnoneornil(L, 4)) bind_raise(L, "a bead is pinned to a target or to x, y; pass only one");
        const Object *target = bind_argument(L, 3, "the target", &bind_object_class);
        bind_check(L, self, lariat_chain_pin_to(chain_of(L, self), bead, bind_handle(L, target)));
    } else if (lua_isnoneornil(L, 3) && lua_isnoneornil(L, 4)) {
        bind_check(L, self, lariat_chain_pin(chain_of(L, self), bead, NULL));
    } else {
        LariatVec at = bind_vec(L, 3, "x", "y");
        bind_check(L, self, lariat_chain_pin(chain_of(L, self), bead, &at));
    }
    return 0;
}

static int unpin(lua_State *L) {
    const Object *self = bind_self(L, &bind_chain_class);
    size_t bead = bead_of(L, self);
    bind_check(L, self, lariat_chain_unpin(chain_of(L, self), bead));
    return 0;
}

static int set_mass(lua_State *L) {
    const Object *self = bind_self(L, &bind_chain_class);
    size_t bead = bead_of(L, self);
    double mass = bind_number(L, 3, "mass");
    bind_check(L, self, lariat_chain_set_mass(chain_of(L, self), bead, mass));
    return 0;
}

static int get_mass(lua_State *L) {
    lua_pushnumber(L, read_bead(L, false).mass);
    return 1;
}

static int get_bead(lua_State *L) {
    LariatBead bead = read_bead(L, false);
    bind_push_vec(L, bead.point);
    bind_push_vec(L, bead.velocity);
    return 4;
}

static int is_pinned(lua_State *L) {
    lua_pushboolean(L, read_bead(L, false).is_pinned);
    return 1;
}

static int is_broken(lua_State *L) {
    lua_pushboolean(L, read_bead(L, true).is_link_broken);
    return 1;
}

static int get_tensions(lua_State *L) {
    const Object *self = bind_self(L, &bind_chain_class);
    LariatNumbers tensions;
    do {
        bind_check(L, self, lariat_chain_tensions(chain_of(L, self), &tensions));
    } while (!bind_fill_numbers(L, self, tensions));
    return 1;
}

static int finish_chain_cut(lua_State *L, const Object *self, size_t link) {
    if (link == LARIAT_NO_LINK) {
        lua_pushnil(L);
    } else {
        lua_pushinteger(L, (lua_Integer)link + 1);
    }
    return bind_finish(L, self, 1);
}

static int cut(lua_State *L) {
    const Object *self = bind_self(L, &bind_chain_class);
    LariatVec from = bind_place(L, 2, "x1", "y1");
    LariatVec to = bind_place(L, 4, "x2", "y2");
    size_t link;
    bind_check(L, self, lariat_chain_cut(chain_of(L, self), from, to, &link));
    return finish_chain_cut(L, self, link);
}

static int cut_at(lua_State *L) {
    const Object *self = bind_self(L, &bind_chain_class);
    double distance = bind_number(L, 2, "distance");
    size_t link;
    bind_check(L, self, lariat_chain_cut_at(chain_of(L, self), distance, &link));
    return finish_chain_cut(L, self, link);
}

static int finish_rope_cut(lua_State *L, const Object *self, const LariatChain pieces[2]) {
    bind_queue_events(L, self); // while the sensors that it leaves can still find it
    bind_forget(L, 1);
    bind_push_object(L, pieces[LARIAT_ANCHOR].object);
    if (!pieces->object.world) return 1;
    bind_push_object(L, pieces[LARIAT_HAND].object);
    return bind_finish(L, self, 2);
}

int bind_cut_rope(lua_State *L) {
    const Object *self = bind_self(L, &bind_rope_class);
    LariatVec from = bind_place(L, 2, "x1", "y1");
    LariatVec to = bind_place(L, 4, "x2", "y2");
    LariatChain pieces[2];
    bind_check(L, self, lariat_rope_cut((LariatRope){{bind_handle(L, self)}}, from, to, pieces));
    return finish_rope_cut(L, self, pieces);
}

int bind_cut_rope_at(lua_State *L) {
    const Object *self = bind_self(L, &bind_rope_class);
    double distance = bind_number(L, 2, "distance");
    LariatChain pieces[2];
    bind_check(L, self, lariat_rope_cut_at((LariatRope){{bind_handle(L, self)}}, distance, pieces));
    return finish_rope_cut(L, self, pieces);
}

static LariatStatus read_state(LariatObject handle, void *state) {
    return lariat_chain_state((LariatChain){handle}, state);
}

static LariatStatus configure(LariatObject handle, const void *state) {
    return lariat_chain_configure((LariatChain){handle}, &((const State *)state)->settings);
}

static const luaL_Reg methods[] = {
    {"pin", pin},
    {"unpin", unpin},
    {"isPinned", is_pinned},
    {"setMass", set_mass},
    {"getMass", get_mass},
    {"getBead", get_bead},
    {"getBeads", bind_get_beads},
    {"getTensions", get_tensions},
    {"isBroken", is_broken},
    {"cut", cut},
    {"cutAt", cut_at},
    {"newGrip", bind_create_grip},
    {NULL, NULL},
};

static const Field fields[] = {
    OPTION("links", COUNT, links),
    OPTION("mass", NUMBER, mass),
    OPTION("radius", NUMBER, radius),
    OPTION("length", NUMBER, length),
    WRITABLE("damping", NUMBER, settings.damping, configure),
    WRITABLE("stiffness", LIMIT, settings.stiffness, configure),
    WRITABLE("breakStretch", LIMIT, settings.break_stretch, configure),
    WRITABLE("breakTension", LIMIT, settings.break_tension, configure),
    WRITABLE("friction", NUMBER, settings.friction, configure),
    CALLBACK_FIELD("onBreak"),
    {0},
};

const Class bind_chain_class = {
    .name = "Chain",
    .parent = &bind_line_class,
    .methods = methods,
    .fields = fields,
    .read = read_state,
    .type = LARIAT_CHAIN,
};
