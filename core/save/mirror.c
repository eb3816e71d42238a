#include "save/mirror.h"

#include <string.h>

// Neither holds a pointer into the world: a slot has no object, and a leaf has its owner's slot as a child.
typedef struct {
    Shared base;
    Slot slots[CHANGE_BLOCK];
} SlotBlock;

typedef struct {
    Shared base;
    TreeNode nodes[CHANGE_BLOCK];
} NodeBlock;

typedef struct {
    Shared base;
    Slot slot;
} KeptShape;

static Tree *tree_of(State *state, int list) {
    return list == MIRRORED_SOLID_NODES ? &state->solids.tree : &state->objects;
}

static Changes *changes_of(State *state, int list) {
    if (list == MIRRORED_SLOTS) return &state->changed_slots;
    return list == MIRRORED_SHAPES ? &state->solids.changed_shapes : &tree_of(state, list)->changed_nodes;
}

static uint32_t count_of(State *state, int list) {
    return list == MIRRORED_SLOTS || list == MIRRORED_SHAPES ? state->slots.count
                                                             : tree_of(state, list)->nodes.count;
}

// In the shared list, for this many in the world's.
static uint32_t items_for(int list, uint32_t count) {
    return list == MIRRORED_SHAPES ? count : (count + CHANGE_BLOCK - 1) / CHANGE_BLOCK;
}

static uint32_t size_of_block(uint32_t block, uint32_t count) {
    uint32_t left = count - block * CHANGE_BLOCK;
    return left < CHANGE_BLOCK ? left : CHANGE_BLOCK;
}

static uint64_t seed_of(int list, uint32_t index) {
    return (uint64_t)list << 32 | index;
}

static Shared *keep_slots(LariatWorld *world, int list, uint32_t index) {
    SlotBlock *block = lr_allocate(world_memory(world), sizeof *block);
    if (!block) return NULL;
    uint32_t size = size_of_block(index, world->state.slots.count);
    for (uint32_t i = 0; i < size; i++) {
        block->slots[i] = world->state.slots.items[index * CHANGE_BLOCK + i];
        block->slots[i].object = NULL;
    }
    block->base =
        (Shared){1, lr_record_hash(world, lr_slot_record(), block->slots, size, seed_of(list, index))};
    return &block->base;
}

static Shared *keep_nodes(LariatWorld *world, int list, uint32_t index) {
    NodeBlock *block = lr_allocate(world_memory(world), sizeof *block);
    if (!block) return NULL;
    const Tree *tree = tree_of(&world->state, list);
    uint32_t size = size_of_block(index, tree->nodes.count);
    for (uint32_t i = 0; i < size; i++) {
        TreeNode *node = &block->nodes[i];
        *node = tree->nodes.items[index * CHANGE_BLOCK + i];
        if (node->height > 0 || !node->item) continue;
        node->children[0] = list == MIRRORED_SOLID_NODES ? ((const Shape *)node->item)->obstacle
                                                         : ((const Object *)node->item)->slot;
    }
    block->base =
        (Shared){1, lr_record_hash(world, lr_tree_node_record(), block->nodes, size, seed_of(list, index))};
    return &block->base;
}

static void free_slots(Memory *memory, Shared *item) {
    lr_free(memory, item, sizeof(SlotBlock));
}

static void free_nodes(Memory *memory, Shared *item) {
    lr_free(memory, item, sizeof(NodeBlock));
}

static void free_shape(Memory *memory, Shared *item) {
    lr_slot_empty(memory, &((KeptShape *)item)->slot);
    lr_free(memory, item, sizeof(KeptShape));
}

static Shared *keep_shape(LariatWorld *world, int list, uint32_t index) {
    const Slot *slot = &world->state.slots.items[index];
    KeptShape *kept = slot->type == LARIAT_OBSTACLE ? lr_allocate(world_memory(world), sizeof *kept) : NULL;
    if (!kept) return NULL;
    *kept = (KeptShape){{1, lr_record_hash(world, lr_shape_record(), slot->object, 1, seed_of(list, index))},
                        *slot};
    if (lr_record_unshare(world_memory(world), lr_slot_record(), &kept->slot)) return &kept->base;
    free_shape(world_memory(world), &kept->base);
    return NULL;
}

static const struct {
    Shared *(*keep)(LariatWorld *world, int list, uint32_t index);
    SharedFree *free;
} classes[MIRRORED_LISTS] = {
    {keep_slots, free_slots}, {keep_nodes, free_nodes}, {keep_nodes, free_nodes}, {keep_shape, free_shape}};

// Makes these the items that changes are noted for. There must be room, and none listed.
static void track(Changes *changes, uint32_t count) {
    for (uint32_t i = changes->is_listed.count; i < count; i++) changes->is_listed.items[i] = false;
    changes->is_listed.count = count;
}

static bool catch_up_with(LariatWorld *world, int list) {
    Memory *memory = world_memory(world);
    Changes *changes = changes_of(&world->state, list);
    uint32_t count = count_of(&world->state, list), known = changes->is_listed.count,
             items = items_for(list, count);
    if (!array_reserve(memory, &changes->is_listed, items) || !array_reserve(memory, &changes->list, items))
        return false;
    track(changes, items);
    while (known < items) changes_note(changes, known++);
    for (; changes->list.count > 0; changes->list.count--) {
        uint32_t index = array_last(&changes->list);
        Shared *item = classes[list].keep(world, list, index);
        if (memory->failure ||
            !lr_shared_list_set(memory, &world->mirror->lists[list], index, item, classes[list].free))
            return false;
        changes->is_listed.items[index] = false;
    }
    world->mirror->counts[list] = count;
    return true;
}

bool lr_mirror_catch_up(LariatWorld *world) {
    if (!world->mirror) world->mirror = lr_allocate(world_memory(world), sizeof(Mirror));
    for (int list = 0; list < MIRRORED_LISTS; list++) {
        if (!world->mirror || !catch_up_with(world, list)) return false;
    }
    return true;
}

Mirror lr_mirror_copy(const Mirror *mirror) {
    Mirror copy = *mirror;
    for (int list = 0; list < MIRRORED_LISTS; list++)
        copy.lists[list] = shared_list_copy(mirror->lists[list]);
    return copy;
}

void lr_mirror_free(Memory *memory, Mirror *mirror) {
    for (int list = 0; list < MIRRORED_LISTS; list++)
        lr_shared_list_free(memory, &mirror->lists[list], classes[list].free);
}

uint64_t lr_mirror_hash(const Mirror *mirror) {
    uint64_t hash = 0;
    for (int list = 0; list < MIRRORED_LISTS; list++) hash += shared_list_hash(mirror->lists[list]);
    return hash;
}

void lr_occupants_add(Memory *memory, Occupants *occupants, uint32_t index, const Slot *slot) {
    if (!memory->failure && array_push(memory, occupants, (Occupant){index, *slot}))
        lr_record_unshare(memory, lr_slot_record(), &array_last(occupants).slot);
}

void lr_occupants_free(Memory *memory, Occupants *occupants) {
    for (uint32_t i = 0; i < occupants->count; i++) lr_slot_empty(memory, &occupants->items[i].slot);
    array_free(memory, occupants);
}

typedef struct {
    LariatWorld *world;
    const Mirror *past;
    Occupants *arrivals;
    int list;
    uint32_t slot_count; // before the rewind
} Rewind;

static void for_each_difference(Rewind *rewind, int list, SharedDifference *visit) {
    rewind->list = list;
    lr_shared_list_compare(rewind->world->mirror->lists[list], rewind->past->lists[list], visit, rewind);
}

static void copy_shape(void *context, uint32_t index, const Shared *item) {
    Rewind *rewind = context;
    if (item)
        lr_occupants_add(world_memory(rewind->world), rewind->arrivals, index,
                         &((const KeptShape *)item)->slot);
}

void lr_mirror_prepare(LariatWorld *world, const Mirror *past, Occupants *arrivals) {
    for_each_difference(&(Rewind){.world = world, .past = past, .arrivals = arrivals}, MIRRORED_SHAPES,
                        copy_shape);
}

static void drop_shape(void *context, uint32_t index, const Shared *item) {
    (void)item;
    Rewind *rewind = context;
    if (index < rewind->slot_count)
        lr_slot_empty(world_memory(rewind->world), &rewind->world->state.slots.items[index]);
}

static void put_slots_back(void *context, uint32_t index, const Shared *item) {
    Rewind *rewind = context;
    State *state = &rewind->world->state;
    for (uint32_t i = 0; item && i < size_of_block(index, state->slots.count); i++) {
        uint32_t at = index * CHANGE_BLOCK + i;
        void *object = at < rewind->slot_count ? state->slots.items[at].object : NULL;
        state->slots.items[at] = ((const SlotBlock *)item)->slots[i];
        state->slots.items[at].object = object;
    }
}

static void put_nodes_back(void *context, uint32_t index, const Shared *item) {
    Rewind *rewind = context;
    State *state = &rewind->world->state;
    Tree *tree = tree_of(state, rewind->list);
    for (uint32_t i = 0; item && i < size_of_block(index, tree->nodes.count); i++) {
        TreeNode node = ((const NodeBlock *)item)->nodes[i];
        if (node.height == 0) {
            const Slot *owner = &state->slots.items[node.children[0]];
            node.item = rewind->list == MIRRORED_SOLID_NODES ? slot_shape(owner) : owner->object;
        }
        tree->nodes.items[index * CHANGE_BLOCK + i] = node;
    }
}

// The world's lists never give up room, so they have enough for any past.
void lr_mirror_rewind(LariatWorld *world, const Mirror *past, const Occupants *arrivals, State *state) {
    State *live = &world->state;
    Rewind rewind = {.world = world, .past = past, .slot_count = live->slots.count};
    for_each_difference(&rewind, MIRRORED_SHAPES, drop_shape);

    State old = *live;
    for (int list = 0; list < MIRRORED_LISTS; list++) {
        *changes_of(state, list) = *changes_of(&old, list);
        *changes_of(&old, list) = (Changes){0};
        track(changes_of(state, list), items_for(list, past->counts[list]));
    }
    state->slots = old.slots;
    state->slots.count = past->counts[MIRRORED_SLOTS];
    memset(&old.slots, 0, sizeof old.slots);
    for (int list = MIRRORED_SOLID_NODES; list <= MIRRORED_OBJECT_NODES; list++) {
        tree_of(state, list)->nodes = tree_of(&old, list)->nodes;
        tree_of(state, list)->nodes.count = past->counts[list];
        *tree_of(&old, list) = (Tree){0};
    }
    *live = *state;
    lr_record_free(world_memory(world), lr_state_record(), &old);

    for_each_difference(&rewind, MIRRORED_SLOTS, put_slots_back);
    const Occupant *arrived = arrivals->items;
    for (uint32_t i = 0; i < arrivals->count; i++)
        live->slots.items[arrived[i].index].object = arrived[i].slot.object;
    for_each_difference(&rewind, MIRRORED_SOLID_NODES, put_nodes_back);
    for_each_difference(&rewind, MIRRORED_OBJECT_NODES, put_nodes_back);
    for (uint32_t i = 0; i < arrivals->count; i++) lr_state_link(live, arrived[i].index);

    Mirror kept = lr_mirror_copy(past);
    lr_mirror_free(world_memory(world), world->mirror);
    *world->mirror = kept;
}
