// A call that takes several edits to find out that it must refuse, such as a grip that hauls bodies and still
// does not reach. It takes a snapshot first, so that a refusal leaves no trace.
#pragma once

#include "save/snapshot.h"

typedef struct {
    LariatSnapshot *before; // null if there is nothing to take back
    uint32_t events;
} Attempt;

// A snapshot uses up the stirring of the call's line and body, so they are stirred again.
static inline LariatStatus attempt_begin(LariatWorld *world, Attempt *attempt, uint32_t line, uint32_t body) {
    *attempt = (Attempt){lr_snapshot_take(world), world->events.count};
    world_stir(world, line);
    world_stir(world, body);
    return conclude(world);
}

// Returns the call's status. Unless the attempt is kept, pointers to objects are stale after this.
static inline LariatStatus attempt_end(LariatWorld *world, Attempt attempt, LariatStatus status,
                                       bool is_kept) {
    if (!attempt.before) return status;
    if (!is_kept) lr_snapshot_restore(world, attempt.before);
    if (!is_kept && !has_failed(world)) world->events.count = attempt.events;
    lr_snapshot_free(attempt.before);
    LariatStatus second = conclude(world);
    return status == LARIAT_OK ? second : status;
}
