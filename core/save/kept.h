// The copies of a world's bodies, lines and grips that its snapshots hold. Too much code writes to those
// objects for the world to be told, so each is compared with its latest copy, which is shared while they are
// the same. That is several times faster than copying or hashing it, and one at rest takes no more memory.
#pragma once

#include "save/record.h"

struct Kept {
    size_t holders;
    uint32_t index;
    Slot slot; // only `object` and `type`
    HashMemo memo;
};

// The copy of the object that is now in a slot, which the world holds. Null when memory runs out.
Kept *lr_keep(LariatWorld *world, uint32_t index);

// Whether the world's slot has an object that is the same.
bool lr_kept_is_current(const LariatWorld *world, const Kept *kept);

// Makes it its slot's latest copy. The world must have kept an object of that slot before.
void lr_kept_adopt(LariatWorld *world, Kept *kept);

void lr_kept_release(Memory *memory, Kept *kept); // may be null
