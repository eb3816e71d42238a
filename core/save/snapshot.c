#include "save/snapshot.h"

#include "save/mirror.h"

struct LariatSnapshot {
    State state; // without what is mirrored
    Mirror mirror;
    Memory memory;
    Lineage *lineage;
};

bool lr_snapshot_is_of(const LariatSnapshot *snapshot, const LariatWorld *world) {
    return snapshot->lineage == world->lineage;
}

void lr_snapshot_free(LariatSnapshot *snapshot) {
    Memory memory = snapshot->memory;
    lr_record_free(&memory, lr_state_record(), &snapshot->state);
    lr_mirror_free(&memory, &snapshot->mirror);
    lr_lineage_release(&memory, snapshot->lineage);
    lr_free(&memory, snapshot, sizeof *snapshot);
}

LariatSnapshot *lr_snapshot_take(LariatWorld *world) {
    Memory *memory = world_memory(world);
    LariatSnapshot *snapshot = lr_mirror_catch_up(world) ? lr_allocate(memory, sizeof *snapshot) : NULL;
    if (!snapshot) return NULL;
    *snapshot = (LariatSnapshot){.state = world->state,
                                 .mirror = lr_mirror_copy(world->mirror),
                                 .memory = *memory,
                                 .lineage = world->lineage};
    world->lineage->holders++;
    if (lr_record_unshare(memory, lr_state_record(), &snapshot->state)) return snapshot;
    lr_snapshot_free(snapshot);
    return NULL;
}

void lr_snapshot_restore(LariatWorld *world, const LariatSnapshot *snapshot) {
    if (!lr_mirror_catch_up(world)) return;
    State state = snapshot->state;
    state.solids.revision = world->state.solids.revision + 1; // which outdates the caches of those that stay
    if (!lr_record_unshare(world_memory(world), lr_state_record(), &state) ||
        !lr_mirror_rewind(world, &snapshot->mirror, &state))
        lr_record_free(world_memory(world), lr_state_record(), &state);
}

uint64_t lr_world_checksum(LariatWorld *world) {
    if (!lr_mirror_catch_up(world)) return 0;
    return lr_record_hash(lr_state_record(), &world->state, 1, lr_mirror_hash(world->mirror));
}

void lr_world_free_state(LariatWorld *world) {
    Memory *memory = world_memory(world);
    State *state = &world->state;
    for (uint32_t i = 0; i < state->slots.count; i++) lr_slot_empty(memory, &state->slots.items[i]);
    changes_free(memory, &state->changed_slots);
    changes_free(memory, &state->objects.changed_nodes);
    changes_free(memory, &state->solids.tree.changed_nodes);
    changes_free(memory, &state->solids.changed_objects);
    lr_record_free(memory, lr_state_record(), state);
    array_free(memory, &world->issued);
    if (world->mirror) lr_mirror_free(memory, world->mirror);
    lr_free(memory, world->mirror, sizeof(Mirror));
}
