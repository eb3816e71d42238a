#include "binding/collider.h"

#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/fields.h"

typedef struct {
    const char *layer;
} State;

static const char *const IGNORABLE = "a layer's name, an Obstacle, a line or a Body";

static bool is_collider(lua_State *L, int index) {
    const Object *object = bind_to_object(L, index);
    return object && bind_is_a(object, &bind_collider_class);
}

static LariatObject read_collider(lua_State *L, int index, const char *name) {
    if (!is_collider(L, index)) bind_raise_type(L, index, name, IGNORABLE);
    return bind_handle(L, bind_argument(L, index, name, &bind_collider_class));
}

// Leaves a copy of the list, whose strings no finalizer can take away, with the layer at index 0.
static bool push_filter_options(lua_State *L, int options) {
    int top = lua_gettop(L);
    lua_getfield(L, options, "layer");
    lua_getfield(L, options, "ignores");
    int layer = top + 1, list = top + 2;
    if (lua_isnil(L, layer) && lua_isnil(L, list)) {
        lua_settop(L, top);
        return false;
    }
    lua_newtable(L);
    if (!lua_isnil(L, list)) {
        if (!lua_istable(L, list)) bind_raise_type(L, list, "ignores", "a list, such as {\"player\", wall}");
        int count = (int)lua_rawlen(L, list), keys = 0;
        for (lua_pushnil(L); lua_next(L, list); lua_pop(L, 1)) keys++;
        if (keys != count) bind_raise(L, "ignores must be a list without gaps, such as {\"player\", wall}");
        for (int i = 1; i <= count; i++) {
            lua_rawgeti(L, list, i);
            lua_rawseti(L, -2, i);
        }
    }
    lua_pushvalue(L, layer);
    lua_rawseti(L, -2, 0);
    lua_replace(L, layer);
    lua_settop(L, layer);
    return true;
}

const LariatFilter *bind_read_filter(lua_State *L, int index) {
    if (!lua_istable(L, index) || !push_filter_options(L, index)) return NULL;
    int list = lua_gettop(L);
    size_t count = lua_rawlen(L, list);
    LariatFilter *filter =
        lua_newuserdata(L, sizeof *filter + count * (sizeof(LariatObject) + sizeof(const char *)));
    LariatObject *objects = (LariatObject *)(filter + 1);
    const char **layers = (const char **)(objects + count);
    *filter = (LariatFilter){.ignored_layers = layers, .ignored = {objects, 0}};
    for (int i = 0; i <= (int)count; i++) {
        lua_rawgeti(L, list, i);
        if (i == 0) {
            filter->layer = lua_isnil(L, -1) ? NULL : bind_name(L, -1, "layer");
        } else if (lua_type(L, -1) == LUA_TSTRING) {
            layers[filter->ignored_layer_count++] = bind_name(L, -1, "a layer in ignores");
        } else {
            objects[filter->ignored.count++] = read_collider(L, lua_gettop(L), "each of ignores");
        }
        lua_pop(L, 1);
    }
    return filter;
}

void bind_push_ignores(lua_State *L, const Object *self) {
    for (;; lua_pop(L, 1)) { // until no finalizer has used the world meanwhile
        lua_newtable(L);
        LariatFilter filter;
        bind_check(L, self, lariat_filter_of(bind_handle(L, self), &filter));
        unsigned uses = self->world->uses;
        size_t layers = filter.ignored_layer_count;
        for (size_t i = 0; i < layers + filter.ignored.count && self->world->uses == uses; i++) {
            if (i < layers) {
                bind_push_name(L, filter.ignored_layers[i]);
            } else {
                bind_push_object(L, filter.ignored.items[i - layers]);
            }
            lua_rawseti(L, -2, (int)i + 1);
        }
        if (self->world->uses == uses) return;
    }
}

static int ignore(lua_State *L) {
    const Object *self = bind_self(L, &bind_collider_class);
    if (lua_gettop(L) >= 3 && !lua_isnil(L, 3) && !lua_isboolean(L, 3))
        bind_raise_type(L, 3, "isIgnored", "true or false");
    bool is_ignored = lua_isnoneornil(L, 3) || lua_toboolean(L, 3);
    if (lua_type(L, 2) == LUA_TSTRING) {
        bind_check(L, self, lariat_ignore_layer(bind_handle(L, self), bind_name(L, 2, "other"), is_ignored));
    } else {
        LariatObject other = read_collider(L, 2, "other");
        bind_check(L, self, lariat_ignore(bind_handle(L, self), other, is_ignored));
    }
    return bind_finish(L, self, 0);
}

static LariatStatus read_state(LariatObject handle, void *state) {
    return lariat_layer_of(handle, &((State *)state)->layer);
}

static LariatStatus write_layer(LariatObject handle, const void *state) {
    return lariat_set_layer(handle, ((const State *)state)->layer);
}

static const luaL_Reg methods[] = {{"ignore", ignore}, {NULL, NULL}};

static const Field fields[] = {
    {.name = "layer", .kind = FIELD_LAYER, .is_option = true, .write = write_layer},
    {.name = "ignores", .kind = FIELD_IGNORES, .is_option = true, .remedy = "use ignore"},
    {0},
};

const Class bind_collider_class = {
    .name = "Collider",
    .parent = &bind_object_class,
    .methods = methods,
    .fields = fields,
    .read = read_state,
};
