// Grip: a body's hold on a rope or a chain.
#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/fields.h"

typedef LariatGripState State;
typedef LariatGripDef Def;

int bind_create_grip(lua_State *L) {
    const Object *self = bind_self(L, &bind_line_class);
    const Object *body = bind_argument(L, 2, "body", &bind_body_class);
    Def def = lariat_grip_defaults();
    def.distance = NAN; // which no option can be
    bind_new_object(L, &bind_grip_class);
    bind_read_options(L, 3, &def);
    def.has_distance = !isnan(def.distance);
    LariatGrip grip;
    bind_check(L, self,
               lariat_grip_create(bind_handle(L, self), (LariatBody){bind_handle(L, body)}, &def, &grip));
    if (grip.object.world) {
        bind_register(L, grip.object);
    } else {
        lua_pushnil(L);
    }
    return bind_finish(L, self, 1);
}

static LariatStatus read_state(LariatObject handle, void *state) {
    return lariat_grip_state((LariatGrip){handle}, state);
}

static LariatStatus configure(LariatObject handle, const void *state) {
    return lariat_grip_configure((LariatGrip){handle}, &((const State *)state)->settings);
}

static LariatStatus write_distance(LariatObject handle, const void *state) {
    return lariat_grip_set_distance((LariatGrip){handle}, ((const State *)state)->distance);
}

static const luaL_Reg methods[] = {{NULL, NULL}};

static const Field fields[] = {
    READ_ONLY("line", OBJECT, line),
    READ_ONLY("body", OBJECT, body),
    WRITABLE("distance", NUMBER, distance, write_distance),
    WRITABLE("friction", LIMIT, settings.friction, configure),
    WRITABLE("slideSpeed", NUMBER, settings.slide_speed, configure),
    {0},
};

const Class bind_grip_class = {
    .name = "Grip",
    .parent = &bind_object_class,
    .methods = methods,
    .fields = fields,
    .remedy = "destroy the grip and make a new one",
    .read = read_state,
    .type = LARIAT_GRIP,
};
