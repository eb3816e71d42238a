// The parts of a world that grow with it: the slots, the sets of pairs, the nodes of its two trees and the
// objects. The world keeps a mirror of them in shared lists, and brings it up to date from its notes of what
// has changed. A snapshot just holds on to the mirror as it then is, and a restore puts back what differs.
#pragma once

#include "save/record.h"
#include "save/shared_list.h"

enum { MIRRORED_SLOTS, MIRRORED_SOLID_NODES, MIRRORED_OBJECT_NODES, MIRRORED_OBJECTS, MIRRORED_LISTS };

struct Mirror {
    SharedList lists[MIRRORED_LISTS];
    uint32_t counts[MIRRORED_LISTS];
};

// The items of those lists. None holds a pointer into the world.

enum { EXCEPTIONS, PASSING, OVERLAPS, PAIR_SETS };

typedef struct {
    Shared base;
    uint32_t count;
    Slot slots[CHANGE_BLOCK]; // without their objects
    Pairs pairs[PAIR_SETS];   // that start with one of them
} SlotBlock;

typedef struct {
    Shared base;
    uint32_t count;
    TreeNode nodes[CHANGE_BLOCK]; // a leaf has its owner's slot as a child
} NodeBlock;

typedef struct {
    Shared base;
    Slot slot; // only `object`, `type` and `generation` count
} KeptObject;

static inline Tree *mirrored_tree(State *state, int list) {
    return list == MIRRORED_SOLID_NODES ? &state->solids.tree : &state->objects;
}

static inline Pairs *mirrored_pairs(State *state, int set) {
    if (set == OVERLAPS) return &state->sensors.overlaps;
    return set == PASSING ? &state->filters.passing : &state->filters.exceptions;
}

// The run of a set's pairs that belongs to a block of slots.
typedef struct {
    uint32_t start, count;
} PairRun;

PairRun lr_mirror_pair_run(const Pairs *pairs, uint32_t block);

Changes *lr_mirror_changes(State *state, int list);

// Makes the notes of a list cover this many of the world's items. There must be room, and none noted.
void lr_mirror_track(State *state, int list, uint32_t count);

// Makes world->mirror match the world. False when memory runs out.
bool lr_mirror_catch_up(LariatWorld *world);

Mirror lr_mirror_copy(const Mirror *mirror);
void lr_mirror_free(Memory *memory, Mirror *mirror);
uint64_t lr_mirror_hash(const Mirror *mirror);

// In rewind.c. Takes a world whose mirror has caught up to the past. `state` is the past's, without what is
// mirrored, and becomes the world's. False when memory runs out, and then nothing has changed.
bool lr_mirror_rewind(LariatWorld *world, const Mirror *past, State *state);
