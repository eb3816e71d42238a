// A snapshot is a deep copy of the state, less its caches, on which no result depends.
#include "world/world.h"

struct LariatSnapshot {
    State state;
    Memory memory;
    Lineage *lineage;
};

void lr_lineage_release(Memory *memory, Lineage *lineage) {
    if (lineage && --lineage->holders == 0) lr_free(memory, lineage, sizeof *lineage);
}

static bool copy_object(Memory *memory, State *state, Slot *slot) {
    if (slot->type == LARIAT_OBSTACLE) {
        Shape *shape = slot->object = lr_duplicate(memory, slot->object, lr_shape_size(slot->object));
        if (shape) tree_set_item(&state->solids.tree, shape->leaf, shape);
        return shape != NULL;
    }
    const DwellerClass *class = lr_class_of(slot->type);
    Dweller *dweller = slot->object = lr_duplicate(memory, slot->object, class->size);
    if (dweller) tree_set_item(&state->dwellers, dweller->leaf, dweller);
    return dweller && class->unshare(memory, dweller);
}

static bool copy_state(Memory *memory, State *state, const State *source) {
    *state = *source;
    bool done = array_unshare(memory, &state->slots);
    done &= array_unshare(memory, &state->dwellers.nodes);
    done &= array_unshare(memory, &state->solids.tree.nodes);
    done &= array_unshare(memory, &state->solids.boundaries);
    for (uint32_t i = 0; i < state->slots.count; i++) {
        Slot *slot = &state->slots.items[i];
        if (!done) slot->object = NULL;
        if (slot->object) done = copy_object(memory, state, slot);
    }
    for (uint32_t i = 0; done && i < state->solids.boundaries.count; i++) {
        Shape **boundary = &state->solids.boundaries.items[i];
        *boundary = state->slots.items[(*boundary)->obstacle].object;
    }
    if (!done) lr_state_free(memory, state);
    return done;
}

LariatStatus lariat_world_snapshot(LariatWorld *world, LariatSnapshot **result) {
    REQUIRE(world, world && result, "a world and a place for the snapshot are needed");
    Memory *memory = world_memory(world);
    LariatSnapshot *snapshot = lr_allocate(memory, sizeof *snapshot);
    if (snapshot && copy_state(memory, &snapshot->state, &world->state)) {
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
    if (!copy_state(memory, &state, &snapshot->state)) return conclude(world);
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
