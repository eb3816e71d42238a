#include "base/hash_set.h"

enum { FIRST_CAPACITY = 64 }; // a power of two

static bool insert(HashSet *set, uint64_t hash) {
    size_t mask = set->capacity - 1, at = (size_t)(hash >> 1) & mask;
    while (set->places[at] && set->places[at] != hash) at = (at + 1) & mask;
    if (set->places[at]) return false;
    set->places[at] = hash;
    set->count++;
    return true;
}

bool lr_hash_set_add(Memory *memory, HashSet *set, uint64_t hash) {
    if (2 * set->count >= set->capacity) {
        HashSet larger = {.capacity = set->capacity ? 2 * set->capacity : FIRST_CAPACITY};
        larger.places = lr_allocate(memory, larger.capacity * sizeof(uint64_t));
        if (!larger.places) return false;
        for (size_t i = 0; i < set->capacity; i++) {
            if (set->places[i]) insert(&larger, set->places[i]);
        }
        lr_hash_set_free(memory, set);
        *set = larger;
    }
    return insert(set, hash | 1);
}

void lr_hash_set_free(Memory *memory, HashSet *set) {
    lr_free(memory, set->places, set->capacity * sizeof(uint64_t));
    *set = (HashSet){0};
}
