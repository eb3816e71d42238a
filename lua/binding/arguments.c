// The slow half of the argument checks: mostly the wording of errors.
#include "binding/arguments.h"

#include "binding/classes.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LIST = 6 * LARIAT_MAX_VERTICES, LARGEST_COUNT = INT32_MAX };

// Lua knows a function's name only at some call sites, so look it up.
static const char *running_method(lua_State *L) {
    lua_Debug frame;
    if (!lua_getstack(L, 0, &frame) || !lua_getinfo(L, "f", &frame)) return NULL;
    lua_CFunction running = lua_tocfunction(L, -1);
    lua_pop(L, 1);
    if (running == bind_create_world) return "newWorld";
    if (running == bind_load_world) return "loadWorld";
    if (running == bind_stroke_distance) return "strokeDistance";
    for (const Class *const *class = bind_classes; *class; class ++) {
        for (const luaL_Reg *method = (*class)->methods; method->name; method++) {
            if (method->func == running) return method->name;
        }
    }
    return NULL;
}

void bind_raise(lua_State *L, const char *format, ...) {
    const char *method = running_method(L);
    luaL_where(L, 1);
    lua_pushfstring(L, method ? "%s: " : "", method);
    va_list arguments;
    va_start(arguments, format);
    lua_pushvfstring(L, format, arguments);
    va_end(arguments);
    lua_concat(L, 3);
    lua_error(L);
    abort(); // lua_error does not return, but does not say so
}

// Besides these, max_length becomes maxLength.
static const char *const LUA_WORDS[][2] = {
    {"gravity.x", "gravityX"}, {"gravity.y", "gravityY"},    {"velocity.x", "vx"},
    {"velocity.y", "vy"},      {"direction.x", "dirX"},      {"direction.y", "dirY"},
    {"def.", "options."},      {"the zeroed handle", "nil"}, {"INFINITY", "math.huge"},
};

void bind_raise_core(lua_State *L, const char *sentence) {
    luaL_checkstack(L, sizeof LUA_WORDS / sizeof *LUA_WORDS + LUA_MINSTACK, NULL);
    for (size_t i = 0; i < sizeof LUA_WORDS / sizeof *LUA_WORDS; i++)
        sentence = luaL_gsub(L, sentence, LUA_WORDS[i][0], LUA_WORDS[i][1]);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (const char *next = sentence; *next; next++) {
        bool starts_word = next[0] == '_' && islower((unsigned char)next[1]);
        if (starts_word) next++;
        luaL_addchar(&text, starts_word ? (char)toupper((unsigned char)*next) : *next);
    }
    luaL_pushresult(&text);
    bind_raise(L, "%s", lua_tostring(L, -1));
}

static const char *with_article(lua_State *L, const char *noun) {
    return lua_pushfstring(L, strchr("AEIOU", noun[0]) ? "an %s" : "a %s", noun);
}

static const char *describe(lua_State *L, int index) {
    const Object *object = bind_to_object(L, index);
    if (object) return with_article(L, object->class->name);
    if (lua_isnoneornil(L, index)) return "nil";
    if (lua_type(L, index) != LUA_TNUMBER) return with_article(L, luaL_typename(L, index));
    if (isnan(lua_tonumber(L, index))) return "NaN (look for 0/0 or math.huge - math.huge)";
    lua_pushvalue(L, index);
    return lua_tostring(L, -1);
}

void bind_raise_type(lua_State *L, int index, const char *name, const char *expected) {
    bind_raise(L, "%s must be %s, not %s", name, expected, describe(L, index));
}

static _Noreturn void raise_class(lua_State *L, int index, const char *name, const Class *class,
                                  const char *remedy) {
    const char *found = describe(L, index);
    bind_raise(L, "%s must be %s, not %s%s", name, with_article(L, class->name), found, remedy);
}

void bind_raise_self(lua_State *L, const Class *class) {
    raise_class(L, 1, "self", class, "; call a method with a colon, as in object:method()");
}

size_t bind_count(lua_State *L, int index, const char *name) {
    double number = bind_number(L, index, name);
    if (number != floor(number)) bind_raise_type(L, index, name, "a whole number");
    return (size_t)fmin(fmax(number, 0), LARGEST_COUNT);
}

static double read_coordinate(lua_State *L, int index, const char *name) {
    double number = bind_number(L, index, name);
    if (fabs(number) > LARIAT_MAX_COORDINATE) bind_raise_type(L, index, name, "from -1e9 to 1e9");
    return number;
}

LariatVec bind_place(lua_State *L, int index, const char *x_name, const char *y_name) {
    double x = read_coordinate(L, index, x_name);
    return (LariatVec){x, read_coordinate(L, index + 1, y_name)};
}

Object *bind_argument(lua_State *L, int index, const char *name, const Class *class) {
    const Object *self = lua_touserdata(L, 1);
    if (bind_is_destroyed(self)) bind_raise_destroyed(L, self);
    Object *object = bind_to_object(L, index);
    if (!object || !bind_is_a(object, class)) raise_class(L, index, name, class, "");
    if (object->world != self->world) {
        bind_raise(L, "%s belongs to another world; pass one of this world's", name);
    }
    if (bind_is_destroyed(object)) bind_raise(L, "%s was destroyed; check isDestroyed before using it", name);
    return object;
}

static _Noreturn void raise_list(lua_State *L, int index, const char *name, const char *form) {
    const char *found = describe(L, index);
    bind_raise(L, "%s must be a flat list, %s, not %s", name, form, found);
}

const void *bind_flat_list(lua_State *L, int index, const char *name, size_t stride, const char *form,
                           size_t *count) {
    if (!lua_istable(L, index)) raise_list(L, index, name, form);
    size_t length = lua_rawlen(L, index);
    if (length > LONGEST_LIST)
        bind_raise(L, "%s is over the limit of %d numbers; split it", name, LONGEST_LIST);
    double *numbers = lua_newuserdata(L, length * sizeof(double));
    for (int i = 1; i <= (int)length; i++) {
        lua_rawgeti(L, index, i);
        numbers[i - 1] = lua_type(L, -1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        if (isnan(numbers[i - 1])) {
            bind_raise(L, "%s[%d] must be a number, not %s; the list is flat, %s", name, i, describe(L, -1),
                       form);
        }
        lua_pop(L, 1);
    }
    if (length % stride != 0) {
        bind_raise(L, "%s has %d numbers, but needs a multiple of %d: %s", name, (int)length, (int)stride,
                   form);
    }
    lua_replace(L, index);
    *count = length / stride;
    return numbers;
}

const char *bind_name(lua_State *L, int index, const char *name) {
    if (lua_type(L, index) != LUA_TSTRING) bind_raise_type(L, index, name, "a string");
    const char *text = lua_tostring(L, index);
    if (strlen(text) != lua_rawlen(L, index)) bind_raise(L, "%s must not hold a zero byte", name);
    return text;
}

void bind_push_name(lua_State *L, const char *text) {
    char copy[LARIAT_MAX_LAYER_NAME + 1];
    lua_pushstring(L, memcpy(copy, text, strlen(text) + 1));
}
