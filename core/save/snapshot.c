#include "save/snapshot.h"

#include "save/kept.h"
#include "save/mirror.h"

struct LariatSnapshot {
    State state;           // without what is mirrored
    Array(Kept *) objects; // all but the obstacles
    Mirror mirror;
    Memory memory;
    Lineage *lineage;
};

#define FOR_EACH_OBJECT(state, slot)                                                                         \
    for (int type = LARIAT_OBSTACLE + 1; type < TYPE_COUNT; type++)                                          \
        FOR_EACH_SLOT(state, type, slot)

bool lr_snapshot_is_of(const LariatSnapshot *snapshot, const LariatWorld *world) {
    return snapshot->lineage == world->lineage;
}

void lr_snapshot_free(LariatSnapshot *snapshot) {
    Memory memory = snapshot->memory;
    lr_record_free(&memory, lr_state_record(), &snapshot->state);
    for (uint32_t i = 0; i < snapshot->objects.count; i++)
        lr_kept_release(&memory, snapshot->objects.items[i]);
    array_free(&memory, &snapshot->objects);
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
    lr_record_unshare(memory, lr_state_record(), &snapshot->state);
    FOR_EACH_OBJECT(&world->state, slot) {
        Kept *kept = memory->failure ? NULL : lr_keep(world, slot);
        if (kept && array_push(memory, &snapshot->objects, kept)) kept->holders++;
    }
    if (!memory->failure) return snapshot;
    lr_snapshot_free(snapshot);
    return NULL;
}

// Sorts the snapshot's objects into those that the world still has, and copies of the others.
static void find_arrivals(LariatWorld *world, const LariatSnapshot *snapshot, Occupants *stayers,
                          Occupants *arrivals) {
    Memory *memory = world_memory(world);
    for (uint32_t i = 0; i < snapshot->objects.count && !memory->failure; i++) {
        const Kept *kept = snapshot->objects.items[i];
        if (lr_kept_is_current(world, kept)) {
            (void)array_push(memory, stayers, (Occupant){kept->index, world->state.slots.items[kept->index]});
        } else {
            lr_occupants_add(memory, arrivals, kept->index, &kept->slot);
            if (!memory->failure) lr_slot_add_caches(memory, &array_last(arrivals).slot);
        }
    }
}

void lr_snapshot_restore(LariatWorld *world, const LariatSnapshot *snapshot) {
    Memory *memory = world_memory(world);
    if (!lr_mirror_catch_up(world)) return;
    State state = snapshot->state;
    Occupants stayers = {0}, arrivals = {0};
    lr_record_unshare(memory, lr_state_record(), &state);
    find_arrivals(world, snapshot, &stayers, &arrivals);
    lr_mirror_prepare(world, &snapshot->mirror, &arrivals);
    if (memory->failure || !array_reserve(memory, &arrivals, arrivals.count + stayers.count)) {
        lr_record_free(memory, lr_state_record(), &state);
        lr_occupants_free(memory, &arrivals);
        array_free(memory, &stayers);
        return;
    }
    for (uint32_t i = 0; i < stayers.count; i++) {
        world->state.slots.items[stayers.items[i].index].object = NULL;
        arrivals.items[arrivals.count++] = stayers.items[i];
    }
    FOR_EACH_OBJECT(&world->state, slot) lr_slot_empty(memory, &world->state.slots.items[slot]);
    state.solids.revision = world->state.solids.revision + 1; // which outdates the caches of those that stay
    lr_mirror_rewind(world, &snapshot->mirror, &arrivals, &state);
    for (uint32_t i = 0; i < snapshot->objects.count; i++) lr_kept_adopt(world, snapshot->objects.items[i]);
    array_free(memory, &arrivals);
    array_free(memory, &stayers);
}

uint64_t lr_world_checksum(LariatWorld *world) {
    if (!lr_mirror_catch_up(world)) return 0;
    uint64_t hash = lr_record_hash(world, lr_state_record(), &world->state, 1, lr_mirror_hash(world->mirror));
    FOR_EACH_OBJECT(&world->state, slot) {
        Kept *kept = lr_keep(world, slot);
        if (!kept) return 0;
        const Record *record = lr_object_record(kept->slot.type);
        hash = lr_hash_join(hash, lr_record_hash_once(world, record, kept->slot.object, &kept->memo));
    }
    return hash;
}

void lr_world_free_state(LariatWorld *world) {
    Memory *memory = world_memory(world);
    State *state = &world->state;
    for (uint32_t i = 0; i < state->slots.count; i++) lr_slot_empty(memory, &state->slots.items[i]);
    changes_free(memory, &state->changed_slots);
    changes_free(memory, &state->objects.changed_nodes);
    changes_free(memory, &state->solids.tree.changed_nodes);
    changes_free(memory, &state->solids.changed_shapes);
    lr_record_free(memory, lr_state_record(), state);
    array_free(memory, &world->issued);
    for (uint32_t i = 0; i < world->kept.count; i++) lr_kept_release(memory, world->kept.items[i]);
    array_free(memory, &world->kept);
    if (world->mirror) lr_mirror_free(memory, world->mirror);
    lr_free(memory, world->mirror, sizeof(Mirror));
}
