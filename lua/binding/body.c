// Body.
#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/collider.h"
#include "binding/fields.h"

typedef LariatBodyState State;
typedef LariatBodyDef Def;

static LariatBody body_of(lua_State *L, const Object *self) {
    return (LariatBody){bind_handle(L, self)};
}

int bind_create_body(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    LariatVec at = bind_vec(L, 2, "x", "y");
    Def def = lariat_body_defaults();
    def.settings.reports_hits = true; // always, because a restore rewinds this but not the callbacks
    def.filter = bind_read_filter(L, 4);
    bind_new_object(L, &bind_body_class);
    bind_read_options(L, 4, &def);
    LariatBody body;
    bind_check(L, self, lariat_body_create(bind_handle(L, self).world, at, &def, &body));
    bind_register(L, body.object);
    return bind_finish(L, self, 1);
}

static int move_to(lua_State *L) {
    const Object *self = bind_self(L, &bind_body_class);
    LariatVec target = bind_vec(L, 2, "x", "y");
    LariatVec reached;
    bind_check(L, self, lariat_body_move_to(body_of(L, self), target, &reached));
    return bind_finish(L, self, bind_push_vec(L, reached));
}

static int call_with_vec(lua_State *L, LariatStatus (*call)(LariatBody, LariatVec)) {
    const Object *self = bind_self(L, &bind_body_class);
    LariatVec vec = bind_vec(L, 2, "x", "y");
    bind_check(L, self, call(body_of(L, self), vec));
    return bind_finish(L, self, 0);
}

static int reset(lua_State *L) {
    return call_with_vec(L, lariat_body_reset);
}

static int apply_linear_impulse(lua_State *L) {
    return call_with_vec(L, lariat_body_apply_impulse);
}

static int apply_force(lua_State *L) {
    return call_with_vec(L, lariat_body_apply_force);
}

static int get_contact(lua_State *L) {
    const Object *self = bind_self(L, &bind_body_class);
    bool has_direction = !lua_isnoneornil(L, 2) || !lua_isnoneornil(L, 3);
    LariatVec direction = has_direction ? bind_vec(L, 2, "dirX", "dirY") : (LariatVec){0, 0};
    LariatContact contact;
    bind_check(L, self, lariat_body_contact(body_of(L, self), has_direction ? &direction : NULL, &contact));
    bind_push_object(L, contact.obstacle.object);
    return lua_isnil(L, -1) ? 1 : 1 + bind_push_vec(L, contact.normal);
}

static LariatStatus read_state(LariatObject handle, void *state) {
    return lariat_body_state((LariatBody){handle}, state);
}

static LariatStatus configure(LariatObject handle, const void *state) {
    return lariat_body_configure((LariatBody){handle}, &((const State *)state)->settings);
}

static const luaL_Reg methods[] = {
    {"moveTo", move_to},
    {"reset", reset},
    {"applyLinearImpulse", apply_linear_impulse},
    {"applyForce", apply_force},
    {"getContact", get_contact},
    {NULL, NULL},
};

static const Field fields[] = {
    READ_ONLY("x", NUMBER, position.x),
    READ_ONLY("y", NUMBER, position.y),
    OPTION("radius", NUMBER, radius),
    OPTION("isSolid", FLAG, is_solid),
    READ_ONLY("isAsleep", FLAG, is_asleep),
    WRITABLE("vx", NUMBER, settings.velocity.x, configure),
    WRITABLE("vy", NUMBER, settings.velocity.y, configure),
    WRITABLE("mass", NUMBER, settings.mass, configure),
    WRITABLE("damping", NUMBER, settings.damping, configure),
    WRITABLE("friction", NUMBER, settings.friction, configure),
    WRITABLE("restitution", NUMBER, settings.restitution, configure),
    WRITABLE("gravityScale", NUMBER, settings.gravity_scale, configure),
    CALLBACK_FIELD("onHit"),
    {0},
};

const Class bind_body_class = {
    .name = "Body",
    .parent = &bind_collider_class,
    .methods = methods,
    .fields = fields,
    .remedy = "use moveTo or reset",
    .read = read_state,
    .type = LARIAT_BODY,
};
