// A long list whose copies share all that they have in common: a tree of counted branches, in which a change
// copies only the branches above it. Items never change once they are in a list.
#pragma once

#include "base/memory.h"

// The start of every item, and of every branch.
typedef struct {
    size_t holders;
    uint64_t hash; // 0 until it is asked for; of a branch, the sum of its items'
} Shared;

typedef void SharedFree(Memory *memory, Shared *item);

// All zeros is a list of 2^24 null items.
typedef struct {
    Shared *root;
} SharedList;

static inline SharedList shared_list_copy(SharedList list) {
    if (list.root) list.root->holders++;
    return list;
}

const Shared *lr_shared_list_get(SharedList list, uint32_t index);

// Hashes only the items that no copy of the list has had hashed before.
typedef uint64_t SharedHash(const Shared *item, uint32_t index);
uint64_t lr_shared_list_hash(SharedList list, SharedHash *hash_item);

void lr_shared_list_free(Memory *memory, SharedList *list, SharedFree *free_item);

// Takes over the item, which may be null. When memory runs out, it frees the item and changes none.
bool lr_shared_list_set(Memory *memory, SharedList *list, uint32_t index, Shared *item,
                        SharedFree *free_item);

// Calls `visit` with each item of `to` that is not the very one that `from` has. Costs only as much as those.
typedef void SharedDifference(void *context, uint32_t index, const Shared *item);
void lr_shared_list_compare(SharedList from, SharedList to, SharedDifference *visit, void *context);
