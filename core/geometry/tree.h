// A height-balanced tree of bounding boxes. Searches visit leaves in an order that does not depend on the
// region, which keeps results independent of what was cached.
#pragma once

#include "base/changes.h"
#include "geometry/region.h"

// Leaves are numbered from 1, and 0 is none.
typedef uint32_t Leaf;

typedef struct {
    float low_x, low_y, high_x, high_y;
    uint32_t parent; // or the next free node
    uint32_t height; // 0 for a leaf
    union {
        uint32_t children[2];
        void *item;
    };
} TreeNode;

// All zeros is an empty tree.
typedef struct {
    Array(TreeNode) nodes;
    Changes changed_nodes;
    uint32_t root, free;
    uint32_t rotations; // nothing else changes the order in which a search finds two leaves that stay put
} Tree;

typedef struct {
    const Tree *tree;
    Region region;
    Box bounds;
    bool is_thin; // a slanted region, much smaller than its bounds
    uint32_t depth, stack[64];
} TreeSearch;

// Yields 0 when memory runs out. Moving, removing and putting back never allocate.
Leaf lr_tree_insert(Memory *memory, Tree *tree, Box box, void *item);
void lr_tree_move(Tree *tree, Leaf leaf, Box box);
void lr_tree_remove(Tree *tree, Leaf leaf);

// At least as large as the box that was given.
static inline Box tree_box(const Tree *tree, Leaf leaf) {
    const TreeNode *node = &tree->nodes.items[leaf];
    return (Box){{node->low_x, node->low_y}, {node->high_x, node->high_y}};
}

static inline void tree_set_item(Tree *tree, Leaf leaf, void *item) {
    tree->nodes.items[leaf].item = item;
}

void lr_tree_search(TreeSearch *search, const Tree *tree, Region region);

// The next item whose box meets the region or is near it, or null.
void *lr_tree_next(TreeSearch *search);
