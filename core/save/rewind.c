// A restore: puts back the items in which the world's mirror differs from a snapshot's.
#include <string.h>

#include "save/mirror.h"

// A copy on its way into the world. Of its slot only `object` and `type` count.
typedef struct {
    uint32_t index;
    Slot slot;
} Arrival;

typedef struct {
    LariatWorld *world;
    const Mirror *past;
    Array(Arrival) arrivals;
    int list;
    uint32_t slot_count; // before the rewind
    bool may_grow;       // a set of pairs
} Rewind;

static void for_each_difference(Rewind *rewind, int list, SharedDifference *visit) {
    rewind->list = list;
    lr_shared_list_compare(rewind->world->mirror->lists[list], rewind->past->lists[list], visit, rewind);
}

static void copy_object(void *context, uint32_t index, const Shared *item) {
    Rewind *rewind = context;
    Memory *memory = world_memory(rewind->world);
    if (!item || memory->failure ||
        !array_push(memory, &rewind->arrivals, (Arrival){index, ((const KeptObject *)item)->slot}))
        return;
    Slot *slot = &array_last(&rewind->arrivals).slot;
    if (lr_record_unshare(memory, lr_slot_record(), slot)) lr_slot_add_caches(memory, slot);
}

static void drop_object(void *context, uint32_t index, const Shared *item) {
    Rewind *rewind = context;
    if (index >= rewind->slot_count) return;
    Slot *slot = &rewind->world->state.slots.items[index];
    if (!item || ((const KeptObject *)item)->slot.generation != slot->generation)
        lr_rest_forget(rewind->world, index);
    lr_slot_empty(world_memory(rewind->world), slot);
}

static void stir_object(void *context, uint32_t index, const Shared *item) {
    (void)item;
    Rewind *rewind = context;
    lr_rest_rouse(rewind->world, index);
    world_stir(rewind->world, index);
}

static void put_slots_back(void *context, uint32_t index, const Shared *item) {
    Rewind *rewind = context;
    Slot *slots = rewind->world->state.slots.items;
    const SlotBlock *block = (const SlotBlock *)item;
    for (uint32_t i = 0; block && i < block->count; i++) {
        uint32_t at = index * CHANGE_BLOCK + i;
        void *object = at < rewind->slot_count ? slots[at].object : NULL;
        slots[at] = block->slots[i];
        slots[at].object = object;
    }
}

static void put_pairs_back(void *context, uint32_t index, const Shared *item) {
    Rewind *rewind = context;
    for (int set = 0; set < PAIR_SETS; set++) {
        Pairs *pairs = mirrored_pairs(&rewind->world->state, set),
              past = item ? ((const SlotBlock *)item)->pairs[set] : (Pairs){0};
        PairRun run = lr_mirror_pair_run(pairs, index);
        if (run.count + past.count == 0 || (past.count > run.count) != rewind->may_grow) continue;
        Pair *place = pairs->items + run.start;
        if (past.count != run.count)
            memmove(place + past.count, place + run.count,
                    (pairs->count - run.start - run.count) * sizeof *place);
        else if (memcmp(place, past.items, past.count * sizeof *place) == 0)
            continue;
        pairs->count = pairs->count - run.count + past.count;
        FOR_EACH_IN(const Pair, pair, past) {
            *place++ = *pair;
            if (set == PASSING) world_stir(rewind->world, pair->first); // it may be clear of the solid
        }
    }
}

static void put_nodes_back(void *context, uint32_t index, const Shared *item) {
    Rewind *rewind = context;
    State *state = &rewind->world->state;
    const NodeBlock *block = (const NodeBlock *)item;
    for (uint32_t i = 0; block && i < block->count; i++) {
        TreeNode node = block->nodes[i];
        if (node.height == 0) {
            const Slot *owner = &state->slots.items[node.children[0]];
            node.item = rewind->list == MIRRORED_SOLID_NODES ? slot_shape(owner) : owner->object;
        }
        mirrored_tree(state, rewind->list)->nodes.items[index * CHANGE_BLOCK + i] = node;
    }
}

// The past's state takes over the world's mirrored lists. They never give up room, so they have enough.
static void swap_in(LariatWorld *world, const Mirror *past, State *state) {
    State old = world->state;
    for (int list = 0; list < MIRRORED_LISTS; list++) {
        *lr_mirror_changes(state, list) = *lr_mirror_changes(&old, list);
        *lr_mirror_changes(&old, list) = (Changes){0};
        lr_mirror_track(state, list, past->counts[list]);
    }
    state->slots = old.slots;
    state->slots.count = past->counts[MIRRORED_SLOTS];
    memset(&old.slots, 0, sizeof old.slots);
    for (int list = MIRRORED_SOLID_NODES; list <= MIRRORED_OBJECT_NODES; list++) {
        mirrored_tree(state, list)->nodes = mirrored_tree(&old, list)->nodes;
        mirrored_tree(state, list)->nodes.count = past->counts[list];
        *mirrored_tree(&old, list) = (Tree){0};
    }
    for (int set = 0; set < PAIR_SETS; set++) {
        *mirrored_pairs(state, set) = *mirrored_pairs(&old, set);
        *mirrored_pairs(&old, set) = (Pairs){0};
    }
    world->state = *state;
    lr_record_free(world_memory(world), lr_state_record(), &old);
}

static void put_back(Rewind *rewind, State *state) {
    LariatWorld *world = rewind->world;
    for_each_difference(rewind, MIRRORED_OBJECTS, drop_object);
    swap_in(world, rewind->past, state);
    for_each_difference(rewind, MIRRORED_SLOTS, put_slots_back);
    FOR_EACH_IN(Arrival, arrival, rewind->arrivals)
        world->state.slots.items[arrival->index].object = arrival->slot.object;
    for_each_difference(rewind, MIRRORED_SOLID_NODES, put_nodes_back);
    for_each_difference(rewind, MIRRORED_OBJECT_NODES, put_nodes_back);
    FOR_EACH_IN(Arrival, arrival, rewind->arrivals) lr_state_link(&world->state, arrival->index);
    for_each_difference(rewind, MIRRORED_OBJECTS, stir_object);

    // A set shrinks before it grows, so that it stays within its room.
    for_each_difference(rewind, MIRRORED_SLOTS, put_pairs_back);
    rewind->may_grow = true;
    for_each_difference(rewind, MIRRORED_SLOTS, put_pairs_back);

    Mirror kept = lr_mirror_copy(rewind->past);
    lr_mirror_free(world_memory(world), world->mirror);
    *world->mirror = kept;
}

bool lr_mirror_rewind(LariatWorld *world, const Mirror *past, State *state) {
    Memory *memory = world_memory(world);
    Rewind rewind = {.world = world, .past = past, .slot_count = world->state.slots.count};
    for_each_difference(&rewind, MIRRORED_OBJECTS, copy_object);
    if (memory->failure) {
        FOR_EACH_IN(Arrival, arrival, rewind.arrivals) lr_slot_empty(memory, &arrival->slot);
    } else {
        put_back(&rewind, state);
    }
    array_free(memory, &rewind.arrivals);
    return !memory->failure;
}
