#include "save/shared_list.h"

// A wider branch takes longer to copy, and a narrower one needs more levels.
enum { BITS = 4, WIDTH = 1 << BITS, LEVELS = 6 };

typedef struct {
    Shared base;
    Shared *children[WIDTH];
} Branch;

static Shared *child_of(const Shared *branch, uint32_t index) {
    return branch ? ((const Branch *)branch)->children[index] : NULL;
}

static void release(Memory *memory, Shared *shared, int levels, SharedFree *free_item) {
    if (!shared || --shared->holders > 0) return;
    if (levels == 0) {
        free_item(memory, shared);
        return;
    }
    for (uint32_t i = 0; i < WIDTH; i++) release(memory, child_of(shared, i), levels - 1, free_item);
    lr_free(memory, shared, sizeof(Branch));
}

void lr_shared_list_free(Memory *memory, SharedList *list, SharedFree *free_item) {
    release(memory, list->root, LEVELS, free_item);
    list->root = NULL;
}

// Makes the branch at `link` one that nothing else holds.
static Branch *own(Memory *memory, Shared **link) {
    Shared *old = *link;
    if (old && old->holders == 1) return (Branch *)old;
    Branch *branch = old ? lr_duplicate(memory, old, sizeof *branch) : lr_allocate(memory, sizeof *branch);
    if (!branch) return NULL;
    if (old) old->holders--;
    branch->base.holders = 1;
    for (uint32_t i = 0; i < WIDTH; i++) {
        if (branch->children[i]) branch->children[i]->holders++;
    }
    *link = &branch->base;
    return branch;
}

bool lr_shared_list_set(Memory *memory, SharedList *list, uint32_t index, Shared *item,
                        SharedFree *free_item) {
    Shared **link = &list->root;
    for (int level = LEVELS - 1; level >= 0; level--) {
        Branch *branch = own(memory, link);
        if (!branch) {
            release(memory, item, 0, free_item);
            return false;
        }
        branch->base.hash = 0;
        link = &branch->children[(index >> (BITS * level)) % WIDTH];
    }
    release(memory, *link, 0, free_item);
    *link = item;
    return true;
}

const Shared *lr_shared_list_get(SharedList list, uint32_t index) {
    const Shared *shared = list.root;
    for (int level = LEVELS - 1; level >= 0; level--)
        shared = child_of(shared, (index >> (BITS * level)) % WIDTH);
    return shared;
}

static uint64_t hash_of(Shared *shared, int levels, uint32_t index, SharedHash *hash_item) {
    if (!shared || shared->hash) return shared ? shared->hash : 0;
    if (levels == 0) return shared->hash = hash_item(shared, index);
    for (uint32_t i = 0; i < WIDTH; i++)
        shared->hash += hash_of(child_of(shared, i), levels - 1, index * WIDTH + i, hash_item);
    return shared->hash;
}

uint64_t lr_shared_list_hash(SharedList list, SharedHash *hash_item) {
    return hash_of(list.root, LEVELS, 0, hash_item);
}

static void compare(const Shared *from, const Shared *to, int levels, uint32_t index, SharedDifference *visit,
                    void *context) {
    if (from == to) return;
    if (levels == 0) visit(context, index, to);
    for (uint32_t i = 0; levels > 0 && i < WIDTH; i++)
        compare(child_of(from, i), child_of(to, i), levels - 1, index * WIDTH + i, visit, context);
}

void lr_shared_list_compare(SharedList from, SharedList to, SharedDifference *visit, void *context) {
    compare(from.root, to.root, LEVELS, 0, visit, context);
}
