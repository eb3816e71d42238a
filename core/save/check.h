// Whether a loaded state is one that the rest of the core can work on. A check returns why not, or null.
#pragma once

#include "save/record.h"

// Returns from a check unless the condition holds.
#define CHECK(condition, what)                                                                               \
    do {                                                                                                     \
        if (!(condition)) return IMPOSSIBLE what;                                                            \
    } while (0)

// Returns from a check if another finds a flaw.
#define CHECK_ALSO(check)                                                                                    \
    do {                                                                                                     \
        const char *flaw_ = (check);                                                                         \
        if (flaw_) return flaw_;                                                                             \
    } while (0)

// Also points the trees' leaves at their shapes and objects.
const char *lr_world_check_and_link(LariatWorld *world);

// In check_objects.c. Every number is in its range by now, and the slots and the trees are sound.
const char *lr_check_shape(const LariatWorld *world, const Shape *shape);
const char *lr_check_objects(LariatWorld *world);
const char *lr_check_grips(LariatWorld *world);

// A wrap of any number of laps takes a few bytes, but each lap takes time and memory to draw.
bool lr_world_has_too_many_laps(const LariatWorld *world);
#define TOO_MANY_LAPS "its lines wind more than 100,000 whole laps"

// Null past the last slot.
static inline const Slot *slot_at(const LariatWorld *world, uint32_t index) {
    return index < world->state.slots.count ? &world->state.slots.items[index] : NULL;
}
