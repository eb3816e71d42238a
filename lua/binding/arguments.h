// Checks of arguments' types, and the errors that they raise. Ranges are the core's to check.
#pragma once

#include "binding/object.h"

#include <math.h>

// Raises with the caller's line and the running method's name. The format is lua_pushfstring's.
_Noreturn void bind_raise(lua_State *L, const char *format, ...);

// Raises one of the core's sentences, in Lua's words.
_Noreturn void bind_raise_core(lua_State *L, const char *sentence);

// "`name` must be `expected`, not" whatever is at `index`.
_Noreturn void bind_raise_type(lua_State *L, int index, const char *name, const char *expected);
_Noreturn void bind_raise_self(lua_State *L, const Class *class);

static inline Object *bind_self(lua_State *L, const Class *class) {
    Object *self = bind_to_object(L, 1);
    if (!self || !bind_is_a(self, class)) bind_raise_self(L, class);
    return self;
}

// Neither NaN nor a string of digits will do.
static inline double bind_number(lua_State *L, int index, const char *name) {
    double number = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : NAN;
    if (isnan(number)) bind_raise_type(L, index, name, "a number");
    return number;
}

static inline double bind_optional_number(lua_State *L, int index, const char *name, double absent) {
    return lua_isnoneornil(L, index) ? absent : bind_number(L, index, name);
}

// The numbers at `index` and after it.
static inline LariatVec bind_vec(lua_State *L, int index, const char *x_name, const char *y_name) {
    double x = bind_number(L, index, x_name);
    return (LariatVec){x, bind_number(L, index + 1, y_name)};
}

// A point of a call that has several, which the core's own check could not tell apart.
LariatVec bind_place(lua_State *L, int index, const char *x_name, const char *y_name);

// Returns how many values that is.
static inline int bind_push_vec(lua_State *L, LariatVec vec) {
    lua_pushnumber(L, vec.x);
    lua_pushnumber(L, vec.y);
    return 2;
}

// A whole number. One that is out of any range comes back as the nearest of 0 and 2^31 - 1, for the core to
// refuse.
size_t bind_count(lua_State *L, int index, const char *name);

// A string that C can hold.
const char *bind_name(lua_State *L, int index, const char *name);

// Pushes a layer's name, or any as short, from memory that a finalizer could free.
void bind_push_name(lua_State *L, const char *text);

// A living object of self's world.
Object *bind_argument(lua_State *L, int index, const char *name, const Class *class);

// Copies a flat list into a buffer, which replaces it on the stack. `stride` numbers make one of `*count`
// items, and `form` shows them. Allocates.
const void *bind_flat_list(lua_State *L, int index, const char *name, size_t stride, const char *form,
                           size_t *count);
