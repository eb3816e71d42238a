// Turns any bytes into a sequence of calls on the C API, and checks the engine's promises after each with
// geometry of its own. The seeded tests and the fuzzer both drive it.
#pragma once

#include "lariat.h"

enum { STRESS_MAX_OBJECTS = 64, STRESS_MAX_MAPS = 2, STRESS_MAP_SIDE = 7 };

// The allocator of a world under test. Its `fail_at`th allocation fails; 0 means that none does.
typedef struct {
    size_t allocations, fail_at, bytes;

    // Called after each call of a run, if it is not null.
    void (*observe)(LariatWorld *world);
} Ledger;

void *ledger_allocate(void *context, void *block, size_t old_size, size_t new_size);

// Aborts with a message when a promise is broken. Set LARIAT_TRACE to have each call printed as Lua.
void stress_run(const uint8_t *bytes, size_t size, Ledger *ledger);

// The same for `size` bytes drawn from a seed.
void stress_run_seed(uint64_t seed, size_t size, Ledger *ledger);

// The first broken promise of any object in the world, or null. Slack is no longer than its material only
// `after_update`, and `is_new_room` excuses slack that a boundary has just left outside.
const char *stress_check(LariatWorld *world, bool is_still, bool after_update, bool is_new_room);

// Copies the first STRESS_MAX_OBJECTS of a type, and returns how many that is.
size_t stress_list(LariatWorld *world, LariatType type, LariatObject *objects);

// A hash of all that can be read from the world.
uint64_t stress_digest(LariatWorld *world);
