// Returns the core's lists as tables, in the `out` argument at stack index 2 if there is one.
//
// Making a table may run a finalizer that uses the world, and then the core's list has expired. These return
// false in that case, so a method asks the core again:
//
//     do {
//         bind_check(L, self, lariat_solver_nodes(solver_of(L, self), &nodes));
//     } while (!bind_fill_points(L, self, nodes));
//     return 1;
#pragma once

#include "binding/object.h"

bool bind_fill_numbers(lua_State *L, const Object *self, LariatNumbers numbers);
bool bind_fill_points(lua_State *L, const Object *self, LariatPoints points);
bool bind_fill_stroke(lua_State *L, const Object *self, LariatStroke stroke);
bool bind_fill_objects(lua_State *L, const Object *self, LariatObjects objects);
bool bind_fill_rings(lua_State *L, const Object *self, LariatRings rings); // refills those in `out`

// For a table that exists already, at any index.
void bind_refill(lua_State *L, int index, const double *numbers, size_t count);

// How a struct becomes a table.
typedef struct {
    const char *const *keys;
    int key_count;
    size_t size;
    void (*push_values)(lua_State *L, const void *item); // one for each key, without allocating
} Record;

// Refills the tables that `out` already holds.
bool bind_fill_records(lua_State *L, const Object *self, const Record *record, const void *items,
                       size_t count);
