// A set of 64-bit hashes, by open addressing.
#pragma once

#include <string.h>

#include "base/memory.h"

// All zeros is empty.
typedef struct {
    uint64_t *places; // 0 where there is none
    size_t count, capacity;
} HashSet;

// Folds a word into a hash, with SplitMix64's finalizer.
static inline uint64_t hash_with(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) + 0x9e3779b97f4a7c15u;
    hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9u;
    hash = (hash ^ hash >> 27) * 0x94d049bb133111ebu;
    return hash ^ hash >> 31;
}

static inline uint64_t hash_point(uint64_t hash, LariatVec point) {
    uint64_t bits[2];
    memcpy(bits, &point, sizeof bits);
    return hash_with(hash_with(hash, bits[0]), bits[1]);
}

// False if it was there already, or memory runs out.
bool lr_hash_set_add(Memory *memory, HashSet *set, uint64_t hash);
bool lr_hash_set_has(const HashSet *set, uint64_t hash);
void lr_hash_set_add_all(Memory *memory, HashSet *set, const HashSet *others);
void lr_hash_set_free(Memory *memory, HashSet *set);
