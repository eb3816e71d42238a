// What every public call does first. This folder holds the lariat_* functions: each checks its arguments, has
// the layers below do the work as one edit, and reports how that went.
#pragma once

#include "world/world.h"

// Returns from a public call unless the condition holds.
#define REQUIRE(world, condition, why)                                                                       \
    do {                                                                                                     \
        if (!(condition)) return fail(world, LARIAT_INVALID, why);                                           \
    } while (0)

// Declares `Type *name` for a handle's object, or returns from the public call. It is stirred, unless it is
// an obstacle.
#define RESOLVE(Type, name, handle, type)                                                                    \
    RESOLVE_TO_READ(Type, name, handle, type);                                                               \
    if ((type) != LARIAT_OBSTACLE) world_stir((handle).world, (handle).slot)

// The same for a call that changes nothing, or only within an edit.
#define RESOLVE_TO_READ(Type, name, handle, type)                                                            \
    Type *name = world_find(handle, type); /* NOLINT(bugprone-macro-parentheses) */                          \
    if (!(name))                                                                                             \
    return fail((handle).world, LARIAT_DESTROYED, "the object has been destroyed; create a new one")

static inline bool is_size(double size) {
    return size >= 0 && size <= LARIAT_MAX_COORDINATE;
}

// Sizes, or no limit.
static inline bool is_limit(double limit) {
    return limit >= 0;
}

#define REQUIRE_PLACE(world, point)                                                                          \
    do {                                                                                                     \
        if (!is_place(point)) {                                                                              \
            return fail(world, isfinite((point).x + (point).y) ? LARIAT_LIMIT : LARIAT_INVALID,              \
                        "x and y must be numbers from -1e9 to 1e9");                                         \
        }                                                                                                    \
    } while (0)
