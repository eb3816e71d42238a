// Fields and constructors' options, from one table for each type.
//
// A field is a member of the struct that its class's `read` fills. To write one is to read the struct, change
// the member and hand the struct to the field's `write`. An option is the member of the same name in the
// constructor's definition, which starts with its parent's. The macros expect a file to call those two
// structs State and Def.
#pragma once

#include "binding/object.h"

typedef enum {
    FIELD_NUMBER, // double
    FIELD_LIMIT,  // double, for which infinity means no limit
    FIELD_COUNT,  // size_t
    FIELD_FLAG,   // bool
    FIELD_NAME,   // const char *
    FIELD_LAYER,  // const char *; as an option, bind_read_filter reads it
    FIELD_OBJECT, // LariatObject, or a handle that starts with one

    // These are no part of the state.
    FIELD_CALLBACK,
    FIELD_DATA,
    FIELD_IGNORES, // likewise for bind_read_filter
    FIELD_IS_DESTROYED,
    FIELD_ID,
    FIELD_WORLD,
} FieldKind;

struct Field {
    const char *name;
    FieldKind kind;
    bool is_option;
    bool is_setting; // written by its class's `set_state`
    size_t state_offset, def_offset;
    LariatStatus (*write)(LariatObject handle, const void *state);
    const char *remedy; // for a write to it, if it is read-only and the usual advice will not do
};

enum { LARGEST_STATE = 512 }; // bytes

// clang-format off
#define READ_ONLY(name, kind, member) {name, FIELD_##kind, false, false, offsetof(State, member), 0, NULL, NULL}
#define OPTION(name, kind, member) WRITABLE(name, kind, member, NULL) // fixed once the object exists
#define WRITABLE(name, kind, member, write) \
    {name, FIELD_##kind, true, false, offsetof(State, member), offsetof(Def, member), write, NULL}
#define SETTING(name, kind, member) \
    {name, FIELD_##kind, true, true, offsetof(State, member), offsetof(Def, member), NULL, NULL}
#define CALLBACK_FIELD(name) {name, FIELD_CALLBACK, true, false, 0, 0, NULL, NULL}
// clang-format on

// Reads the table of options at `index`, if there is one, into `def` and the new object on top of the stack.
// Allocates, and may run the table's __index.
void bind_read_options(lua_State *L, int index, void *def);

// The same for a method's options, which are the fields of `class`.
void bind_read_options_of(lua_State *L, int index, const Class *class, void *def);

// Registers a class's metatable as "lariat.<name>". For tools such as hot reload, it also has `members`,
// where methods are looked up, and `fields`, which maps each name to "read", "option" or "write".
void bind_define_class(lua_State *L, const Class *class);
void bind_push_metatable(lua_State *L, const Class *class);
