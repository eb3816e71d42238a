// Snapshots and checksums. Each is the world's mirror, and the few members of the state that it lacks.
#pragma once

#include "world/world.h"

// These leave a failure in the world's memory, and then change nothing.
LariatSnapshot *lr_snapshot_take(LariatWorld *world);
void lr_snapshot_restore(LariatWorld *world, const LariatSnapshot *snapshot);
uint64_t lr_world_checksum(LariatWorld *world);

bool lr_snapshot_is_of(const LariatSnapshot *snapshot, const LariatWorld *world);
void lr_snapshot_free(LariatSnapshot *snapshot);

// Frees a world's state and its mirror.
void lr_world_free_state(LariatWorld *world);
