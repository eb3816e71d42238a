// A set of pairs of slots, as a sorted array. All the pairs that start with one slot lie together.
#pragma once

#include "base/memory.h"

typedef struct {
    uint32_t first, second;
} Pair;

typedef Array(Pair) Pairs;

// Where the pair is, or belongs.
uint32_t lr_pairs_locate(const Pairs *pairs, Pair pair);
bool lr_pairs_hold(const Pairs *pairs, Pair pair);

// Removes the pair if it is there, and otherwise adds it. False when memory runs out, which putting a pair
// back never does.
bool lr_pairs_toggle(Memory *memory, Pairs *pairs, Pair pair);
