// The calls that take and restore a snapshot: a deep copy of the state.
#include "api/checks.h"

struct LariatSnapshot {
    State state;
    Memory memory;
    Lineage *lineage;
};

LariatStatus lariat_world_snapshot(LariatWorld *world, LariatSnapshot **result) {
    REQUIRE(world, world && result, "a world and a place for the snapshot are needed");
    Memory *memory = world_memory(world);
    LariatSnapshot *snapshot = lr_allocate(memory, sizeof *snapshot);
    if (snapshot && lr_state_copy(memory, &snapshot->state, &world->state)) {
        snapshot->memory = *memory;
        snapshot->lineage = world->lineage;
        world->lineage->holders++;
        *result = snapshot;
    } else {
        lr_free(memory, snapshot, sizeof *snapshot);
    }
    return conclude(world);
}

LariatStatus lariat_world_restore(LariatWorld *world, const LariatSnapshot *snapshot) {
    REQUIRE(world, world && snapshot && snapshot->lineage == world->lineage,
            "the snapshot is of another world; restore it in the world that took it");
    Memory *memory = world_memory(world);
    State *live = &world->state, state;
    if (!lr_state_copy(memory, &state, &snapshot->state)) return conclude(world);
    if (!array_reserve(memory, &state.slots, live->slots.count)) {
        lr_state_free(memory, &state);
        return conclude(world);
    }
    for (uint32_t i = 0; i < state.slots.count; i++)
        state.slots.items[i].issued = live->slots.items[i].issued;
    while (state.slots.count < live->slots.count)
        lr_state_add_free_slot(&state, live->slots.items[state.slots.count].issued);
    state.solids.revision = live->solids.revision + 1;
    lr_state_free(memory, live);
    *live = state;
    world->events.count = world->next_event = 0;
    return LARIAT_OK;
}

void lariat_snapshot_destroy(LariatSnapshot *snapshot) {
    if (!snapshot) return;
    Memory memory = snapshot->memory;
    lr_state_free(&memory, &snapshot->state);
    lr_lineage_release(&memory, snapshot->lineage);
    lr_free(&memory, snapshot, sizeof *snapshot);
}
