#include "base/hash_set.h"

enum { FIRST_CAPACITY = 64 }; // a power of two

// Where the hash is, or else where it would go.
static uint64_t *place_of(const HashSet *set, uint64_t hash) {
    size_t mask = set->capacity - 1, at = (size_t)(hash >> 1) & mask;
    while (set->places[at] && set->places[at] != hash) at = (at + 1) & mask;
    return &set->places[at];
}

static bool insert(HashSet *set, uint64_t hash) {
    uint64_t *place = place_of(set, hash);
    if (*place) return false;
    *place = hash;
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

bool lr_hash_set_has(const HashSet *set, uint64_t hash) {
    return set->count > 0 && *place_of(set, hash | 1) != 0;
}

void lr_hash_set_add_all(Memory *memory, HashSet *set, const HashSet *others) {
    for (size_t i = 0; i < others->capacity; i++) {
        if (others->places[i]) lr_hash_set_add(memory, set, others->places[i]);
    }
}

void lr_hash_set_free(Memory *memory, HashSet *set) {
    lr_free(memory, set->places, set->capacity * sizeof(uint64_t));
    *set = (HashSet){0};
}
