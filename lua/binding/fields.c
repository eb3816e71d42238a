// The metamethods that all objects share. A class's methods and fields are in one table, so either costs one
// lookup.
#include "binding/fields.h"

#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/collider.h"
#include "binding/spelling.h"

#include <ctype.h>
#include <string.h>

// A field, and the class whose state holds it.
typedef struct {
    const Field *field;
    const Class *owner;
} Member;

typedef union {
    double alignment;
    char bytes[LARGEST_STATE];
} AnyState;

static const Wording *wording_of(const Class *class) {
    static const Wording usual = {"unknown option '%s'", "%s has no field '%s'", "%s.%s is read-only"};
    return class->wording ? class->wording : &usual;
}

static bool is_lua_value(const Field *field) {
    return field->kind == FIELD_CALLBACK || field->kind == FIELD_DATA;
}

static bool is_writable(const Field *field) {
    return field->write || field->is_setting || is_lua_value(field);
}

static const char *key_text(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING && lua_type(L, index) != LUA_TNUMBER)
        return luaL_typename(L, index);
    lua_pushvalue(L, index);
    return lua_tostring(L, -1);
}

static bool has_name(const Class *class, const char *name) {
    for (const Field *field = class->fields; field->name; field++) {
        if (strcmp(field->name, name) == 0) return true;
    }
    for (const luaL_Reg *method = class->methods; method->name; method++) {
        if (strcmp(method->name, name) == 0) return true;
    }
    return false;
}

// A name that only a Rope has is no typo on a Solver.
static const char *remedy_for(lua_State *L, const Class *class, const char *key, const Names *names) {
    if (class == &bind_solver_class && has_name(&bind_rope_class, key))
        return "only a Rope has that, so use world:newRope";
    if (class == &bind_chain_field_class && isdigit((unsigned char)key[0]))
        return "it is not a list, so draw it with field:draw, and read it with field:getBeads";
    return bind_push_suggestion(L, key, names);
}

static _Noreturn void raise_unknown(lua_State *L, const Class *class, bool is_writing) {
    const char *wording = wording_of(class)->unknown_field, *name = class->name;
    Names names = {0};
    for (const Class *owner = class; owner; owner = owner->parent) {
        for (const Field *field = owner->fields; field->name; field++) bind_add_name(&names, field->name);
        for (const luaL_Reg *method = owner->methods; !is_writing && method->name; method++) {
            bind_add_name(&names, method->name);
        }
    }
    const char *key = key_text(L, 2);
    const char *refusal = lua_pushfstring(L, wording, name, key);
    bind_raise(L, "%s%s; %s", refusal, is_writing ? " (your own values go in 'data')" : "",
               remedy_for(L, class, key, &names));
}

static _Noreturn void raise_read_only(lua_State *L, const Class *class, const Field *field) {
    const char *refusal = lua_pushfstring(L, wording_of(class)->read_only, class->name, field->name);
    if (field->remedy) bind_raise(L, "%s; %s", refusal, field->remedy);
    if (field->is_option) bind_raise(L, "%s; pass it as an option to new%s", refusal, class->name);
    bind_raise(L, "%s; %s", refusal,
               class->remedy ? class->remedy : "it changes only through the object's methods");
}

static void push_member(lua_State *L, FieldKind kind, const void *member) {
    switch (kind) {
    case FIELD_NUMBER:
    case FIELD_LIMIT:
        lua_pushnumber(L, *(const double *)member);
        break;
    case FIELD_COUNT:
        lua_pushinteger(L, (lua_Integer)(*(const size_t *)member));
        break;
    case FIELD_FLAG:
        lua_pushboolean(L, *(const bool *)member);
        break;
    case FIELD_NAME:
        lua_pushstring(L, *(const char *const *)member);
        break;
    case FIELD_LAYER:
        bind_push_name(L, *(const char *const *)member);
        break;
    default:
        bind_push_object(L, *(const LariatObject *)member);
        if (lua_isnil(L, -1)) break;
        bind_push_entry(L, lua_gettop(L), VALUE_ALIAS);
        lua_remove(L, lua_isnil(L, -1) ? -1 : -2);
        break;
    }
}

static void read_member(lua_State *L, int index, const Field *field, void *member) {
    if (field->kind == FIELD_LIMIT && !lua_toboolean(L, index))
        bind_raise_type(L, index, field->name, "a number, or math.huge for no limit");
    if (field->kind == FIELD_NUMBER || field->kind == FIELD_LIMIT) {
        *(double *)member = bind_number(L, index, field->name);
    } else if (field->kind == FIELD_LAYER) {
        *(const char **)member = bind_name(L, index, field->name);
    } else if (field->kind == FIELD_COUNT) {
        *(size_t *)member = bind_count(L, index, field->name);
    } else {
        if (!lua_isboolean(L, index)) bind_raise_type(L, index, field->name, "true or false");
        *(bool *)member = lua_toboolean(L, index);
    }
}

// Pops the value.
static void set_lua_value(lua_State *L, int object, const Field *field) {
    if (field->kind == FIELD_CALLBACK && !lua_isfunction(L, -1) && !lua_isnil(L, -1)) {
        bind_raise_type(L, -1, field->name, "a function or nil");
    }
    bind_set_value(L, object, field->name);
}

static void check_alive(lua_State *L, const Object *self, const Field *field) {
    if (field->kind != FIELD_DATA && bind_is_destroyed(self)) bind_raise_destroyed(L, self);
}

static void read_state(lua_State *L, const Object *self, const Class *owner, AnyState *state) {
    if (owner->get_state) {
        owner->get_state(L, state);
    } else {
        bind_check(L, self, owner->read(bind_handle(L, self), state));
    }
}

// Upvalues, here and in set_field: the members and the class.
static int get_field(lua_State *L) {
    lua_pushvalue(L, 2);
    if (bind_rawget(L, lua_upvalueindex(1)) == LUA_TFUNCTION) return 1;

    const Member *member = lua_touserdata(L, -1);
    const Object *self = bind_self(L, lua_touserdata(L, lua_upvalueindex(2)));
    if (!member) raise_unknown(L, self->class, false);
    const Field *field = member->field;
    if (field->kind == FIELD_IS_DESTROYED) {
        lua_pushboolean(L, bind_is_destroyed(self));
    } else if (field->kind == FIELD_ID) {
        check_alive(L, self, field);
        bind_push_id(L, lariat_id_of((LariatObject){NULL, self->slot, self->generation}));
    } else if (field->kind == FIELD_WORLD) {
        bind_push_entry(L, 1, VALUE_WORLD);
    } else if (field->kind == FIELD_IGNORES) {
        bind_push_ignores(L, self);
    } else if (is_lua_value(field)) {
        check_alive(L, self, field);
        bind_push_value(L, 1, field->name);
    } else {
        AnyState state;
        read_state(L, self, member->owner, &state);
        push_member(L, field->kind, state.bytes + field->state_offset);
    }
    return 1;
}

static int set_field(lua_State *L) {
    const Object *self = bind_self(L, lua_touserdata(L, lua_upvalueindex(2)));
    lua_settop(L, 3);
    lua_pushvalue(L, 2);
    if (bind_rawget(L, lua_upvalueindex(1)) == LUA_TFUNCTION) {
        bind_raise(L, "%s.%s is a method, and read-only; your own values go in 'data'", self->class->name,
                   lua_tostring(L, 2));
    }
    const Member *member = lua_touserdata(L, -1);
    if (!member) raise_unknown(L, self->class, true);
    const Field *field = member->field;
    if (!is_writable(field)) raise_read_only(L, self->class, field);
    if (is_lua_value(field)) {
        check_alive(L, self, field);
        lua_pushvalue(L, 3);
        set_lua_value(L, 1, field);
        return 0;
    }
    AnyState state;
    read_state(L, self, member->owner, &state);
    read_member(L, 3, field, state.bytes + field->state_offset);
    if (field->is_setting) {
        member->owner->set_state(L, &state);
        return 0;
    }
    bind_check(L, self, field->write(bind_handle(L, self), &state));
    return bind_finish(L, self, 0);
}

static void check_option_names(lua_State *L, int index, const Class *class) {
    const char *wording = wording_of(class)->unknown_option;
    Names names = {0};
    for (const Class *owner = class; owner; owner = owner->parent) {
        for (const Field *field = owner->fields; field->name; field++) {
            if (field->is_option) bind_add_name(&names, field->name);
        }
    }
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        bool is_known = false;
        for (int i = 0; i < names.count && !is_known; i++) {
            is_known = strcmp(key, names.items[i]) == 0 && strlen(key) == lua_rawlen(L, -2);
        }
        if (is_known) continue;
        key = key_text(L, -2);
        const char *refusal = lua_pushfstring(L, wording, key);
        bind_raise(L, "%s; %s", refusal, remedy_for(L, class, key, &names));
    }
}

void bind_read_options(lua_State *L, int index, void *def) {
    bind_read_options_of(L, index, ((const Object *)lua_touserdata(L, -1))->class, def);
}

void bind_read_options_of(lua_State *L, int index, const Class *class, void *def) {
    int object = lua_gettop(L);
    if (index >= object || lua_isnil(L, index)) return;
    if (!lua_istable(L, index)) bind_raise_type(L, index, "options", "a table");
    check_option_names(L, index, class);
    for (const Class *owner = class; owner; owner = owner->parent) {
        for (const Field *field = owner->fields; field->name; field++) {
            if (!field->is_option || field->kind == FIELD_LAYER || field->kind == FIELD_IGNORES) continue;
            lua_getfield(L, index, field->name);
            if (lua_isnil(L, -1)) {
                // The default stands.
            } else if (is_lua_value(field)) {
                set_lua_value(L, object, field);
            } else {
                read_member(L, -1, field, (char *)def + field->def_offset);
            }
            lua_settop(L, object);
        }
    }
}

static int to_string(lua_State *L) {
    const Object *self = bind_self(L, &bind_object_class);
    lua_pushfstring(L, "%s: %p%s", self->class->name, (const void *)self,
                    bind_is_destroyed(self) ? " (destroyed)" : "");
    return 1;
}

static int collect(lua_State *L) {
    Object *self = bind_self(L, &bind_object_class);
    if (self->class->release) self->class->release(self);
    return 0;
}

// Into the two tables on top of the stack: the members, then the fields' descriptions.
static void add_members(lua_State *L, const Class *owner) {
    if (owner->parent) add_members(L, owner->parent);
    for (const luaL_Reg *method = owner->methods; method->name; method++) {
        lua_pushcfunction(L, method->func);
        lua_setfield(L, -3, method->name);
    }
    for (const Field *field = owner->fields; field->name; field++) {
        *(Member *)lua_newuserdata(L, sizeof(Member)) = (Member){field, owner};
        lua_setfield(L, -3, field->name);
        const char *access = field->is_option ? "option" : "read";
        lua_pushstring(L, is_writable(field) ? "write" : access);
        lua_setfield(L, -2, field->name);
    }
}

static void set_accessor(lua_State *L, const Class *class, const char *name, lua_CFunction accessor) {
    lua_getfield(L, -1, "members");
    lua_pushlightuserdata(L, (void *)class);
    lua_pushcclosure(L, accessor, 2);
    lua_setfield(L, -2, name);
}

void bind_push_metatable(lua_State *L, const Class *class) {
    lua_pushlightuserdata(L, (void *)class);
    lua_rawget(L, LUA_REGISTRYINDEX);
}

void bind_define_class(lua_State *L, const Class *class) {
    int top = lua_gettop(L);
    const char *name = lua_pushfstring(L, "lariat.%s", class->name);
    lua_pushlightuserdata(L, (void *)class);
    lua_newtable(L);
    lua_newtable(L);
    lua_newtable(L);
    add_members(L, class);
    lua_setfield(L, -3, "fields");
    lua_setfield(L, -2, "members");
    set_accessor(L, class, "__index", get_field);
    set_accessor(L, class, "__newindex", set_field);
    lua_pushcfunction(L, to_string);
    lua_setfield(L, -2, "__tostring");
    if (class->release) {
        lua_pushcfunction(L, collect);
        lua_setfield(L, -2, "__gc");
    }
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__metatable");
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, name);
    lua_rawset(L, LUA_REGISTRYINDEX);
    lua_settop(L, top);
}
