// The userdata behind every Lua object: what it holds, what keeps it alive, and how a handle finds it again.
//
// One hazard shapes the whole binding. Whatever makes a Lua table, string or userdata may run a finalizer,
// and a finalizer may do anything to a world. So a method allocates first, then calls the core, and then only
// pushes numbers and stores raw. In every function here, `self` is the object at stack index 1.
#pragma once

#include "binding/lua_api.h"
#include "binding/runtime.h"

typedef struct Class Class;
typedef struct Field Field;
typedef struct World World;

typedef struct Object {
    const void *signature; // tells these from other libraries' userdata, faster than a metatable can
    const Class *class;
    World *world; // a world's own is itself; null for a chain field
    uint32_t slot, generation;

    // See registry.h. Times count the world's snapshots.
    uint64_t made_at, entered_at;
    struct Object *older, *newer;
} Object;

struct World {
    Object object;
    LariatWorld *core; // null once destroyed
    Runtime *runtime;
    Object *newest; // in its registry
    uint64_t time;
    unsigned uses;    // changes with every call to the core, which is when the core's lists expire
    unsigned rewinds; // changes with every restore
    bool is_linked;   // to a love.physics World
};

// How a type words its refusals. Each is followed by a remedy.
typedef struct {
    const char *unknown_option;            // takes the key
    const char *unknown_field, *read_only; // take the type's name and the key
} Wording;

// A Lua type. A new one needs one of these in a file of its own, and a line in classes.h and module.c.
struct Class {
    const char *name;
    const Class *parent;     // whose methods and fields it also has
    const luaL_Reg *methods; // these two end with a null name
    const Field *fields;
    const char *remedy;                                     // for a write to a read-only field
    LariatStatus (*read)(LariatObject handle, void *state); // fills the struct that `fields` describes
    const Wording *wording;                                 // null for the usual

    // In place of `read` and the fields' `write`, for a type that belongs to no world. They raise on failure.
    void (*get_state)(lua_State *L, void *state);
    void (*set_state)(lua_State *L, const void *state);

    // Either the core's type of object, or, for memory that the userdata owns, its size and how to free it.
    LariatType type;
    size_t size;
    void (*release)(Object *object);
    bool (*is_released)(const Object *object);
};

// An object's Lua values (`data` and callbacks, by name) are in its user value, a table that also has these.
enum {
    VALUE_WORLD = 1,
    VALUE_OBJECTS,   // a world's objects by slot, or the set of those that a snapshot keeps
    VALUE_SNAPSHOTS, // a world's, as a weak set
    VALUE_DEFAULTS,  // a world's table for all its objects that have no values of their own yet
    VALUE_IS_SHARED, // true in that table
    VALUE_LINK,      // a world's and its link's: the state in lua/lariat/link
    VALUE_ALIAS,     // what fields give in this object's place
    VALUE_STEP,      // a link's: the adapter's function for a step
    VALUE_BUFFERS,   // a link's, from here on
};

extern const Class bind_object_class; // stands for any, and is the parent of all that is in a world

// Null if the value is not one of this module's objects.
static inline Object *bind_to_object(lua_State *L, int index) {
    Object *object = lua_touserdata(L, index);
    bool fits = object && lua_rawlen(L, index) >= sizeof(Object);
    return fits && object->signature == &bind_object_class ? object : NULL;
}

static inline bool bind_is_a(const Object *object, const Class *class) {
    for (const Class *ancestor = object->class; ancestor; ancestor = ancestor->parent) {
        if (ancestor == class) return true;
    }
    return class == &bind_object_class;
}

bool bind_is_destroyed(const Object *object);
_Noreturn void bind_raise_destroyed(lua_State *L, const Object *object);
_Noreturn void bind_raise_status(lua_State *L, const Object *self);

// The one way to the core. Raises if the world is gone; the core itself notices a destroyed object.
static inline LariatObject bind_handle(lua_State *L, const Object *object) {
    World *world = object->world;
    if (!world->core) bind_raise_destroyed(L, object);
    world->uses++;
    return (LariatObject){world->core, object->slot, object->generation};
}

// Raises the core's sentence if a call failed.
static inline void bind_check(lua_State *L, const Object *self, LariatStatus status) {
    if (status != LARIAT_OK) bind_raise_status(L, self);
}

// Pushes a zeroed object of self's world, to be given its handle by bind_register.
Object *bind_new_object(lua_State *L, const Class *class);
World *bind_new_world(lua_State *L);
Object *bind_new_object_of_no_world(lua_State *L, const Class *class);

// The method.
int bind_destroy(lua_State *L);

// Makes the object on top of the stack the userdata of a handle.
void bind_register(lua_State *L, LariatObject handle);

// Lets the collector have the object at `index`, which the core has destroyed.
void bind_forget(lua_State *L, int index);

// Pushes a handle's userdata, or nil if it has none. Allocates only for a living object that the core made
// unasked, such as a piece of a broken rope.
void bind_push_object(lua_State *L, LariatObject handle);

// Pushes one of the VALUE_ entries of the object at `index`, or of self's world.
void bind_push_world_entry(lua_State *L, int entry);
void bind_push_entry(lua_State *L, int index, int entry);

// Read and write `data` or a callback. The setters pop the value, and need a positive index.
void bind_push_value(lua_State *L, int index, const char *name);
void bind_set_value(lua_State *L, int index, const char *name);
void bind_set_entry(lua_State *L, int index, int entry);
