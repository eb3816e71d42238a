#include "save/mirror.h"

Changes *lr_mirror_changes(State *state, int list) {
    if (list == MIRRORED_SLOTS) return &state->changed_slots;
    return list == MIRRORED_OBJECTS ? &state->solids.changed_objects
                                    : &mirrored_tree(state, list)->changed_nodes;
}

static uint32_t count_of(State *state, int list) {
    return list == MIRRORED_SLOTS || list == MIRRORED_OBJECTS ? state->slots.count
                                                              : mirrored_tree(state, list)->nodes.count;
}

// In the shared list, for this many in the world's.
static uint32_t items_for(int list, uint32_t count) {
    return list == MIRRORED_OBJECTS ? count : (count + CHANGE_BLOCK - 1) / CHANGE_BLOCK;
}

static uint32_t size_of_block(uint32_t block, uint32_t count) {
    uint32_t left = count - block * CHANGE_BLOCK;
    return left < CHANGE_BLOCK ? left : CHANGE_BLOCK;
}

static uint64_t seed_of(int list, uint32_t index) {
    return (uint64_t)list << 32 | index;
}

// Slots ---------------------------------------------------------------------------------------------------

PairRun lr_mirror_pair_run(const Pairs *pairs, uint32_t block) {
    uint32_t start = lr_pairs_locate(pairs, (Pair){block * CHANGE_BLOCK, 0});
    return (PairRun){start, lr_pairs_locate(pairs, (Pair){(block + 1) * CHANGE_BLOCK, 0}) - start};
}

static void free_slots(Memory *memory, Shared *item) {
    for (int set = 0; set < PAIR_SETS; set++) array_free(memory, &((SlotBlock *)item)->pairs[set]);
    lr_free(memory, item, sizeof(SlotBlock));
}

static Shared *keep_slots(LariatWorld *world, int list, uint32_t index) {
    (void)list;
    Memory *memory = world_memory(world);
    SlotBlock *block = lr_allocate(memory, sizeof *block);
    if (!block) return NULL;
    block->count = size_of_block(index, world->state.slots.count);
    for (uint32_t i = 0; i < block->count; i++) {
        block->slots[i] = world->state.slots.items[index * CHANGE_BLOCK + i];
        block->slots[i].object = NULL;
    }
    for (int set = 0; set < PAIR_SETS; set++) {
        const Pairs *pairs = mirrored_pairs(&world->state, set);
        PairRun run = lr_mirror_pair_run(pairs, index);
        if (run.count > 0)
            array_copy(memory, &block->pairs[set], (&(Pairs){pairs->items + run.start, run.count, 0}));
    }
    return &block->base;
}

static uint64_t hash_slots(const Shared *item, uint32_t index) {
    const SlotBlock *block = (const SlotBlock *)item;
    uint64_t hash =
        lr_record_hash(lr_slot_record(), block->slots, block->count, seed_of(MIRRORED_SLOTS, index));
    for (const Pairs *pairs = block->pairs; pairs < block->pairs + PAIR_SETS; pairs++)
        hash = lr_record_hash(lr_pair_record(), pairs->items, pairs->count, hash + pairs->count);
    return hash;
}

// Nodes ---------------------------------------------------------------------------------------------------

static void free_nodes(Memory *memory, Shared *item) {
    lr_free(memory, item, sizeof(NodeBlock));
}

static Shared *keep_nodes(LariatWorld *world, int list, uint32_t index) {
    NodeBlock *block = lr_allocate(world_memory(world), sizeof *block);
    if (!block) return NULL;
    const Tree *tree = mirrored_tree(&world->state, list);
    block->count = size_of_block(index, tree->nodes.count);
    for (uint32_t i = 0; i < block->count; i++) {
        TreeNode *node = &block->nodes[i];
        *node = tree->nodes.items[index * CHANGE_BLOCK + i];
        if (node->height > 0 || !node->item) continue;
        node->children[0] = list == MIRRORED_SOLID_NODES ? ((const Shape *)node->item)->obstacle
                                                         : ((const Object *)node->item)->slot;
    }
    return &block->base;
}

static uint64_t hash_nodes(const Shared *item, uint32_t index) {
    const NodeBlock *block = (const NodeBlock *)item;
    return lr_record_hash(lr_tree_node_record(), block->nodes, block->count,
                          seed_of(MIRRORED_SOLID_NODES, index));
}

// Objects -------------------------------------------------------------------------------------------------

static void free_kept(Memory *memory, Shared *item) {
    lr_slot_empty(memory, &((KeptObject *)item)->slot);
    lr_free(memory, item, sizeof(KeptObject));
}

// Many that are stirred do not change, and then the last copy will do. An obstacle is only noted when it
// does.
static Shared *keep_object(LariatWorld *world, int list, uint32_t index) {
    const Slot *slot = &world->state.slots.items[index];
    if (!slot->object) return NULL;
    KeptObject *kept = (KeptObject *)lr_shared_list_get(world->mirror->lists[list], index);
    if (kept && slot->type != LARIAT_OBSTACLE && kept->slot.generation == slot->generation &&
        lr_record_is_same(lr_object_record(slot->type), slot->object, kept->slot.object))
        return &kept->base;
    kept = lr_allocate(world_memory(world), sizeof *kept);
    if (!kept) return NULL;
    kept->slot = *slot;
    lr_record_unshare(world_memory(world), lr_slot_record(), &kept->slot);
    return &kept->base;
}

// A map's blocks never change, so each is hashed only once.
static uint64_t hash_shape(const Shape *shape, uint64_t seed) {
    const Tiles *tiles = shape->kind == LARIAT_TILES ? shape_tiles(shape) : NULL;
    uint64_t sum = 0;
    for (size_t i = 0, count = tiles ? range_area(tiles->window) : 0; i < count; i++) {
        TileBlock *block = tiles->blocks[i];
        if (!block) continue;
        if (!block->hash) block->hash = lr_record_hash(lr_tile_block_record(), block, 1, i);
        sum += block->hash;
    }
    return lr_record_hash(lr_shape_record(), shape, 1, seed + sum);
}

static uint64_t hash_object(const Shared *item, uint32_t index) {
    const Slot *slot = &((const KeptObject *)item)->slot;
    uint64_t seed = seed_of(MIRRORED_OBJECTS, index);
    return slot->type == LARIAT_OBSTACLE
               ? hash_shape(slot->object, seed)
               : lr_record_hash(lr_object_record(slot->type), slot->object, 1, seed);
}

// The mirror ----------------------------------------------------------------------------------------------

// `keep` gives a new item with no holders, which is fit to be freed even if memory runs out; or the old one.
static const struct {
    Shared *(*keep)(LariatWorld *world, int list, uint32_t index);
    SharedFree *free;
    SharedHash *hash;
} classes[MIRRORED_LISTS] = {{keep_slots, free_slots, hash_slots},
                             {keep_nodes, free_nodes, hash_nodes},
                             {keep_nodes, free_nodes, hash_nodes},
                             {keep_object, free_kept, hash_object}};

void lr_mirror_track(State *state, int list, uint32_t count) {
    Changes *changes = lr_mirror_changes(state, list);
    uint32_t items = items_for(list, count);
    for (uint32_t i = changes->is_listed.count; i < items; i++) changes->is_listed.items[i] = false;
    changes->is_listed.count = items;
}

// So that the next write to each of them notes it again.
static bool pause_objects(LariatWorld *world, const Changes *changes) {
    FOR_EACH_IN(const uint32_t, slot, changes->list) lr_rest_pause(world, *slot);
    if (has_failed(world)) lr_rest_resume(world);
    return !has_failed(world);
}

static bool renew(LariatWorld *world, int list, uint32_t index) {
    Memory *memory = world_memory(world);
    Shared *item = classes[list].keep(world, list, index);
    if (item && item->holders > 0) return true;
    if (memory->failure) {
        if (item) classes[list].free(memory, item);
        return false;
    }
    if (item) item->holders = 1;
    return lr_shared_list_set(memory, &world->mirror->lists[list], index, item, classes[list].free);
}

static bool catch_up_with(LariatWorld *world, int list) {
    Memory *memory = world_memory(world);
    Changes *changes = lr_mirror_changes(&world->state, list);
    uint32_t count = count_of(&world->state, list), known = changes->is_listed.count,
             items = items_for(list, count);
    if (!array_reserve(memory, &changes->is_listed, items) || !array_reserve(memory, &changes->list, items))
        return false;
    lr_mirror_track(&world->state, list, count);
    while (known < items) changes_note(changes, known++);
    if (list == MIRRORED_OBJECTS && !pause_objects(world, changes)) return false;
    for (; changes->list.count > 0; changes->list.count--) {
        uint32_t index = array_last(&changes->list);
        if (!renew(world, list, index)) return false;
        changes->is_listed.items[index] = false;
    }
    world->mirror->counts[list] = count;
    return true;
}

bool lr_mirror_catch_up(LariatWorld *world) {
    bool is_first = !world->mirror;
    if (is_first) world->mirror = lr_allocate(world_memory(world), sizeof(Mirror));
    for (int list = 0; list < MIRRORED_LISTS; list++) {
        if (!world->mirror || !catch_up_with(world, list)) return false;
    }
    if (is_first) lr_mirror_hash(world->mirror); // so that only one call ever costs the whole level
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
    for (int list = 0; list < MIRRORED_LISTS; list++)
        hash = 3 * hash + lr_shared_list_hash(mirror->lists[list], classes[list].hash);
    return hash;
}
