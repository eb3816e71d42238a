// The Link type. Its methods hand over to the adapter, with the adapter's own table of state.
#include "binding/link.h"

#include "binding/arguments.h"
#include "binding/classes.h"
#include "binding/fields.h"

#define DEFAULT_STEP (1.0 / 60)

#define LONGEST_FRAME 0.25 // s; a longer one is cut short, as it is by world:update
#define ROUNDING 1e-6 // of a step. Frames that add up to one but for rounding must not leave it for the next

typedef LinkSettings State;
typedef LinkSettings Def;

static const char ADAPTER[] = "lariat.link";

static void push_adapter_function(lua_State *L, const char *name) {
    lua_getfield(L, LUA_REGISTRYINDEX, ADAPTER);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

// The adapter's state for the world of the object at index 1, or nil.
static void push_state(lua_State *L) {
    bind_push_entry(L, 1, VALUE_WORLD);
    bind_push_entry(L, lua_gettop(L), VALUE_LINK);
    lua_remove(L, -2);
}

static void set_state(lua_State *L) {
    bind_push_entry(L, 1, VALUE_WORLD);
    lua_insert(L, -2);
    bind_set_entry(L, lua_gettop(L) - 1, VALUE_LINK);
    lua_pop(L, 1);
}

int bind_link_physics(lua_State *L) {
    const Object *self = bind_self(L, &bind_world_class);
    bind_handle(L, self);
    if (self->world->is_linked) bind_raise(L, "the world has a link already; destroy that one first");
    lua_settop(L, 3);
    Link *link = (Link *)bind_new_object(L, &bind_link_class);
    link->settings.step = DEFAULT_STEP;
    bind_read_options(L, 3, &link->settings);
    if (!(link->settings.step >= 1e-4 && link->settings.step <= 0.25))
        bind_raise(L, "step must be from 0.0001 to 0.25");
    push_adapter_function(L, "new");
    lua_pushvalue(L, 4);
    lua_pushvalue(L, 1);
    lua_pushvalue(L, 2);
    lua_call(L, 3, 1);
    lua_pushvalue(L, -1);
    bind_set_entry(L, 4, VALUE_LINK);
    push_adapter_function(L, "step");
    bind_set_entry(L, 4, VALUE_STEP);
    set_state(L);
    self->world->is_linked = true;
    return 1;
}

static int hand_over(lua_State *L, const char *name) {
    const Object *self = bind_self(L, &bind_link_class);
    if (bind_is_destroyed(self)) bind_raise_destroyed(L, self);
    lua_settop(L, 2);
    push_adapter_function(L, name);
    push_state(L);
    lua_pushvalue(L, 2);
    lua_call(L, 2, 1);
    return 1;
}

// Returns lua_pcall's status, and leaves its error or the result: whether the physics World had been
// destroyed.
static int take_step(lua_State *L, int values) {
    lua_settop(L, values);
    lua_rawgeti(L, values, VALUE_STEP);
    lua_rawgeti(L, values, VALUE_LINK);
    lua_getfield(L, values, "onStep");
    return lua_pcall(L, 2, 1, 0);
}

static int update(lua_State *L) {
    enum { VALUES = 3 };
    Link *self = (Link *)bind_self(L, &bind_link_class);
    double dt = bind_number(L, 2, "dt"), step = self->settings.step;
    if (!(dt >= 0 && dt < INFINITY)) bind_raise(L, "dt must be finite, and 0 or more");
    if (bind_is_destroyed(&self->object)) bind_raise_destroyed(L, &self->object);
    if (self->is_updating) bind_raise(L, "it cannot be called from a callback of its own");
    lua_settop(L, VALUES - 1);
    lua_getuservalue(L, 1);
    self->remainder += dt < LONGEST_FRAME ? dt : LONGEST_FRAME;
    for (int taken = 0; self->remainder >= step * (1 - ROUNDING) && !bind_is_destroyed(&self->object);
         taken++) {
        self->remainder -= step;
        self->is_updating = true;
        int status = take_step(L, VALUES);
        self->is_updating = false;
        if (status != LUA_OK) lua_error(L);
        if (taken == 0 && lua_toboolean(L, -1))
            bind_raise(L, "its love.physics World has been destroyed; destroy the link too");
    }
    return 0;
}

static int get_obstacle(lua_State *L) {
    return hand_over(L, "getObstacle");
}

static int get_fixture(lua_State *L) {
    return hand_over(L, "getFixture");
}

static int destroy(lua_State *L) {
    Link *self = (Link *)bind_self(L, &bind_link_class);
    if (bind_is_destroyed(&self->object)) return 0;
    hand_over(L, "destroy");
    lua_pushnil(L);
    set_state(L);
    lua_pushnil(L);
    bind_set_entry(L, 1, VALUE_LINK);
    self->is_destroyed = true;
    self->object.world->is_linked = false;
    return 0;
}

static bool is_released(const Object *object) {
    return ((const Link *)object)->is_destroyed;
}

static void get_state(lua_State *L, void *state) {
    *(State *)state = ((const Link *)lua_touserdata(L, 1))->settings;
}

static const luaL_Reg methods[] = {
    {"update", update}, {"getObstacle", get_obstacle}, {"getFixture", get_fixture}, {"destroy", destroy},
    {NULL, NULL},
};

static const Field fields[] = {
    OPTION("step", NUMBER, step),
    CALLBACK_FIELD("onStep"),
    {0},
};

const Class bind_link_class = {
    .name = "Link",
    .parent = &bind_object_class,
    .methods = methods,
    .fields = fields,
    .remedy = "make another link",
    .get_state = get_state,
    .size = sizeof(Link),
    .is_released = is_released,
};

// In a linked world, the hook is called first, with the adapter's state and the arguments. Whatever it
// returns takes the place of those after self.
static int hooked_method(lua_State *L) {
    const Object *self = bind_to_object(L, 1);
    if (self && self->world && self->world->is_linked && !bind_is_destroyed(self)) {
        int count = lua_gettop(L);
        luaL_checkstack(L, count + LUA_MINSTACK, NULL);
        lua_pushvalue(L, lua_upvalueindex(2));
        push_state(L);
        for (int i = 1; i <= count; i++) lua_pushvalue(L, i);
        lua_call(L, count + 1, LUA_MULTRET);
        if (lua_gettop(L) > count) {
            for (; count > 1; count--) lua_remove(L, 2);
        }
    }
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// hookMethod(typeName, methodName, hook) -> the plain method
static int hook_method(lua_State *L) {
    lua_settop(L, 3);
    lua_getfield(L, LUA_REGISTRYINDEX, lua_pushfstring(L, "lariat.%s", lua_tostring(L, 1)));
    lua_getfield(L, -1, "members");
    lua_getfield(L, -1, lua_tostring(L, 2));
    if (lua_tocfunction(L, -1) == hooked_method) lua_getupvalue(L, -1, 1);
    if (lua_isnil(L, 3) || lua_isnil(L, -1)) return 1;
    lua_pushvalue(L, -1);
    lua_pushvalue(L, 3);
    lua_pushcclosure(L, hooked_method, 2);
    lua_setfield(L, 6, lua_tostring(L, 2));
    return 1;
}

// showAs(tie, value): what fields such as handAttachment give in its place
static int show_as(lua_State *L) {
    bind_set_entry(L, 1, VALUE_ALIAS);
    return 0;
}

static int use_link_adapter(lua_State *L) {
    lua_setfield(L, LUA_REGISTRYINDEX, ADAPTER);
    return 0;
}

const luaL_Reg bind_link_functions[] = {
    {"hookMethod", hook_method},
    {"showAs", show_as},
    {"useLinkAdapter", use_link_adapter},
    {NULL, NULL},
};
