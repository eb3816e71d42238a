#include "geometry/tree.h"

#include <float.h>

static float float_below(double x) {
    return (float)(x - fabs(x) * FLT_EPSILON) - FLT_MIN;
}

static void set_box(TreeNode *node, Box box) {
    node->low_x = float_below(box.low.x);
    node->low_y = float_below(box.low.y);
    node->high_x = -float_below(-box.high.x);
    node->high_y = -float_below(-box.high.y);
}

static TreeNode *to_change(Tree *tree, uint32_t index) {
    changes_note(&tree->changed_nodes, index / CHANGE_BLOCK);
    return &tree->nodes.items[index];
}

static double girth(Box box) {
    return box.high.x - box.low.x + box.high.y - box.low.y;
}

static void refit(Tree *tree, uint32_t index) {
    TreeNode *nodes = tree->nodes.items, *node = to_change(tree, index);
    uint32_t first = node->children[0], second = node->children[1];
    Box box = box_union(tree_box(tree, first), tree_box(tree, second));
    node->low_x = (float)box.low.x;
    node->low_y = (float)box.low.y;
    node->high_x = (float)box.high.x;
    node->high_y = (float)box.high.y;
    node->height =
        1 + (nodes[first].height > nodes[second].height ? nodes[first].height : nodes[second].height);
    if (nodes[first].parent != index) to_change(tree, first)->parent = index;
    if (nodes[second].parent != index) to_change(tree, second)->parent = index;
}

// Swaps a node's low child with the taller grandchild under its tall one.
static void balance(Tree *tree, uint32_t index) {
    TreeNode *nodes = tree->nodes.items;
    uint32_t *children = nodes[index].children;
    int tall = nodes[children[1]].height > nodes[children[0]].height;
    uint32_t low = children[!tall];
    if (nodes[children[tall]].height <= nodes[low].height + 1) return;
    uint32_t *grandchildren = nodes[children[tall]].children;
    int lifted = nodes[grandchildren[1]].height > nodes[grandchildren[0]].height;
    children[!tall] = grandchildren[lifted];
    grandchildren[lifted] = low;
    tree->rotations++;
    refit(tree, children[tall]);
}

static void repair_upward(Tree *tree, uint32_t index) {
    for (; index; index = tree->nodes.items[index].parent) {
        balance(tree, index);
        refit(tree, index);
    }
}

static void replace_child(Tree *tree, uint32_t parent, uint32_t from, uint32_t to) {
    to_change(tree, to)->parent = parent;
    if (!parent) {
        tree->root = to;
        return;
    }
    uint32_t *children = to_change(tree, parent)->children;
    children[children[1] == from] = to;
}

static uint32_t take_node(Tree *tree) {
    uint32_t index = tree->free;
    if (!index) return tree->nodes.count++;
    tree->free = tree->nodes.items[index].parent;
    return index;
}

static void release_node(Tree *tree, uint32_t index) {
    *to_change(tree, index) = (TreeNode){.parent = tree->free};
    tree->free = index;
}

#define SMALL_BOX_BIAS 0.001 // breaks the tie between two boxes that both hold the new one

static double cost_of_joining(const Tree *tree, uint32_t index, Box box) {
    Box own = tree_box(tree, index);
    return girth(box_union(own, box)) - (1 - SMALL_BOX_BIAS) * girth(own);
}

static void attach(Tree *tree, Leaf leaf) {
    TreeNode *nodes = tree->nodes.items;
    if (!tree->root) {
        replace_child(tree, 0, 0, leaf);
        return;
    }
    Box box = tree_box(tree, leaf);
    uint32_t sibling = tree->root;
    while (nodes[sibling].height > 0) {
        const uint32_t *children = nodes[sibling].children;
        sibling = children[cost_of_joining(tree, children[1], box) < cost_of_joining(tree, children[0], box)];
    }
    uint32_t joint = take_node(tree);
    replace_child(tree, nodes[sibling].parent, sibling, joint);
    nodes[joint].children[0] = sibling;
    nodes[joint].children[1] = leaf;
    repair_upward(tree, joint);
}

static void detach(Tree *tree, Leaf leaf) {
    TreeNode *nodes = tree->nodes.items;
    uint32_t joint = nodes[leaf].parent;
    if (!joint) {
        tree->root = 0;
        return;
    }
    uint32_t above = nodes[joint].parent;
    replace_child(tree, above, joint, nodes[joint].children[nodes[joint].children[0] == leaf]);
    release_node(tree, joint);
    repair_upward(tree, above);
}

Leaf lr_tree_insert(Memory *memory, Tree *tree, Box box, void *item) {
    if (tree->nodes.count == 0 && !array_push(memory, &tree->nodes, (TreeNode){0})) return 0;
    bool has_room = tree->free && (!tree->root || tree->nodes.items[tree->free].parent);
    if (!has_room && !array_reserve(memory, &tree->nodes, tree->nodes.count + 2u)) return 0;
    Leaf leaf = take_node(tree);
    *to_change(tree, leaf) = (TreeNode){.item = item};
    set_box(&tree->nodes.items[leaf], box);
    attach(tree, leaf);
    return leaf;
}

void lr_tree_move(Tree *tree, Leaf leaf, Box box) {
    detach(tree, leaf);
    set_box(to_change(tree, leaf), box);
    attach(tree, leaf);
}

void lr_tree_remove(Tree *tree, Leaf leaf) {
    detach(tree, leaf);
    release_node(tree, leaf);
}

void lr_tree_search(TreeSearch *search, const Tree *tree, Region region) {
    search->tree = tree;
    search->region = region;
    search->bounds = box_grown(box_of(region.from, region.to), region.reach);
    search->is_thin =
        min_of(fabs(region.to.x - region.from.x), fabs(region.to.y - region.from.y)) > 2 * region.reach;
    search->stack[0] = tree->root;
    search->depth = tree->root != 0;
}

void *lr_tree_next(TreeSearch *search) {
    const TreeNode *nodes = search->tree->nodes.items;
    uint32_t depth = search->depth;
    while (depth > 0) {
        uint32_t index = search->stack[--depth];
        Box box = tree_box(search->tree, index);
        if (!boxes_overlap(search->bounds, box)) continue;
        if (search->is_thin && !region_meets_box(&search->region, box)) continue;
        if (nodes[index].height == 0) {
            search->depth = depth;
            return nodes[index].item;
        }
        search->stack[depth++] = nodes[index].children[1];
        search->stack[depth++] = nodes[index].children[0];
    }
    search->depth = 0;
    return NULL;
}
