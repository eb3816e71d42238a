// The parts of a world that grow with its level: the slots, the nodes of its two trees and the obstacles'
// shapes. The world keeps a mirror of them in shared lists, and brings it up to date from its notes of what
// has changed. A snapshot just holds on to the mirror as it then is, and a restore puts back what differs.
#pragma once

#include "save/record.h"
#include "save/shared_list.h"

enum { MIRRORED_SLOTS, MIRRORED_SOLID_NODES, MIRRORED_OBJECT_NODES, MIRRORED_SHAPES, MIRRORED_LISTS };

struct Mirror {
    SharedList lists[MIRRORED_LISTS];
    uint32_t counts[MIRRORED_LISTS];
};

// Makes world->mirror match the world. False when memory runs out.
bool lr_mirror_catch_up(LariatWorld *world);

Mirror lr_mirror_copy(const Mirror *mirror);
void lr_mirror_free(Memory *memory, Mirror *mirror);
uint64_t lr_mirror_hash(const Mirror *mirror);

// Objects on their way into a world. Of each slot only `object` and `type` count.
typedef struct {
    uint32_t index;
    Slot slot;
} Occupant;

typedef Array(Occupant) Occupants;

// Appends a copy of the slot's object, if it has one.
void lr_occupants_add(Memory *memory, Occupants *occupants, uint32_t index, const Slot *slot);
void lr_occupants_free(Memory *memory, Occupants *occupants);

// A rewind of a mirror that has caught up comes in two halves. The first may fail and changes nothing: it
// adds copies of the shapes that differ to `arrivals`.
void lr_mirror_prepare(LariatWorld *world, const Mirror *past, Occupants *arrivals);

// The second needs a world with no objects but obstacles. It moves the arrivals in, and takes the mirrored
// parts of `state`, which becomes the world's.
void lr_mirror_rewind(LariatWorld *world, const Mirror *past, const Occupants *arrivals, State *state);
