// How a polyline winds about a point, counted by its crossings of the ray from there to the left.
#pragma once

#include "base/memory.h"
#include "base/vec.h"

// 1 if the step crosses that ray clockwise on screen, and -1 if the other way.
static inline int ray_crossing(Vec center, Vec from, Vec to) {
    int rise = (to.y < center.y) - (from.y < center.y);
    return rise * cross(sub(from, center), sub(to, center)) > 0 ? rise : 0;
}

// The sum of those from one point to a later one.
static inline int ray_crossings(Vec center, const Vec *first, const Vec *last) {
    int sum = 0;
    for (; first < last; first++) sum += ray_crossing(center, first[0], first[1]);
    return sum;
}

// A binary tree of boxes round the parts of a polyline. A part that is clear of the point counts by its ends
// alone, so a query takes about log n.
typedef struct {
    const Points *line;
    Array(Box) boxes; // the root is at 1, and the children of i are at 2i and 2i + 1
} WindingTree;

// The line must not change while the tree is in use. If memory runs out, all queries give 0.
WindingTree lr_winding_tree(Memory *memory, const Points *line);

// As ray_crossings for the whole line. That is its winding number if it is closed.
int lr_winding_crossings(const WindingTree *tree, Vec center);

// The angle that the line goes through, in turns.
double lr_winding_turns(const WindingTree *tree, Vec center);

// The first point, from `index` on, whose step to the next may meet the box. If none does, it is past the
// last step.
uint32_t lr_winding_next_near(const WindingTree *tree, Box box, uint32_t index);

// Round the whole line.
static inline Box winding_tree_box(const WindingTree *tree) {
    return tree->boxes.items[1];
}

static inline void winding_tree_free(Memory *memory, WindingTree *tree) {
    array_free(memory, &tree->boxes);
}
