#include "marks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "save/mirror.h"

static void require(bool holds, uint32_t slot, const char *fault) {
    if (holds) return;
    fprintf(stderr, "broken promise: slot %u: %s\n", (unsigned)slot, fault);
    abort();
}

static void compare_object(const LariatWorld *world, uint32_t index) {
    const Slot *slot = &world->state.slots.items[index];
    const KeptObject *kept =
        (const KeptObject *)lr_shared_list_get(world->mirror->lists[MIRRORED_OBJECTS], index);
    require(kept ? kept->slot.type == slot->type : !slot->object, index, "an object came or went unnoted");
    require(!kept || lr_record_is_same(lr_object_record(slot->type), slot->object, kept->slot.object), index,
            "an object changed without world_stir or note_object_change");
}

static void compare_pairs(LariatWorld *world, uint32_t index) {
    const SlotBlock *block =
        (const SlotBlock *)lr_shared_list_get(world->mirror->lists[MIRRORED_SLOTS], index);
    for (int set = 0; set < PAIR_SETS; set++) {
        const Pairs *pairs = mirrored_pairs(&world->state, set), *kept = &block->pairs[set];
        PairRun run = lr_mirror_pair_run(pairs, index);
        require(run.count == kept->count && (run.count == 0 || memcmp(pairs->items + run.start, kept->items,
                                                                      run.count * sizeof(Pair)) == 0),
                index * CHANGE_BLOCK, "a pair changed without toggle_pair");
    }
}

void require_true_mirror(LariatWorld *world) {
    require(lr_mirror_catch_up(world), 0, "memory ran out");
    for (uint32_t index = 0; index < world->state.slots.count; index++) {
        compare_object(world, index);
        if (index % CHANGE_BLOCK == 0) compare_pairs(world, index / CHANGE_BLOCK);
    }
}

void stir_everything(LariatWorld *world) {
    for (int type = LARIAT_OBSTACLE + 1; type < TYPE_COUNT; type++) {
        FOR_EACH_SLOT(&world->state, type, slot) world_stir(world, slot);
    }
}

size_t count_stirred(const LariatWorld *world) {
    size_t count = 0;
    for (int type = LARIAT_OBSTACLE + 1; type < TYPE_COUNT; type++) {
        FOR_EACH_STIRRED(world, type, slot) count++;
    }
    return count;
}
