#include "geometry/winding.h"

enum { LEAF_STEPS = 8 };

// Where a leaf starts. Those beyond the line's end hold only its last point.
static const Vec *leaf_start(const Points *line, uint32_t leaf) {
    size_t index = (size_t)leaf * LEAF_STEPS;
    return index < line->count ? &line->items[index] : &array_last(line);
}

WindingTree lr_winding_tree(Memory *memory, const Points *line) {
    WindingTree tree = {.line = line};
    uint32_t leaves = 1;
    while (leaves <= line->count / LEAF_STEPS) leaves *= 2;
    if (line->count == 0 || !array_reserve(memory, &tree.boxes, 2 * leaves)) return tree;
    tree.boxes.count = 2 * leaves;
    Box *boxes = tree.boxes.items;
    for (uint32_t leaf = 0; leaf < leaves; leaf++) {
        const Vec *point = leaf_start(line, leaf);
        Box box = {*point, *point};
        while (point < leaf_start(line, leaf + 1)) box = box_with(box, *++point);
        boxes[leaves + leaf] = box;
    }
    for (uint32_t i = leaves - 1; i > 0; i--) boxes[i] = box_union(boxes[2 * i], boxes[2 * i + 1]);
    return tree;
}

int lr_winding_crossings(const WindingTree *tree, Vec center) {
    uint32_t leaves = tree->boxes.count / 2;
    int sum = 0;
    for (uint32_t leaf = 0, span = leaves; leaf < leaves;) {
        Box box = tree->boxes.items[(leaves + leaf) / span];
        const Vec *first = leaf_start(tree->line, leaf), *last = leaf_start(tree->line, leaf + span);
        if (!box_holds(box, (Box){center, center})) {
            if (box.high.x < center.x) sum += (last->y < center.y) - (first->y < center.y);
        } else if (span == 1) {
            sum += ray_crossings(center, first, last);
        } else {
            span /= 2;
            continue;
        }
        leaf += span;
        span = leaf & -leaf; // the largest part that starts here
    }
    return sum;
}

uint32_t lr_winding_next_near(const WindingTree *tree, Box box, uint32_t index) {
    uint32_t leaves = tree->boxes.count / 2;
    for (uint32_t leaf = index / LEAF_STEPS, span = 1; leaf < leaves;) {
        if (!boxes_overlap(tree->boxes.items[(leaves + leaf) / span], box)) {
            leaf += span;
            span = leaf & -leaf;
        } else if (span == 1) {
            return leaf * LEAF_STEPS > index ? leaf * LEAF_STEPS : index;
        } else {
            span /= 2;
        }
    }
    return tree->line->count;
}

// It jumps by a turn just where ray_crossing counts one.
static double bearing(Vec center, Vec point) {
    Vec offset = sub(point, center);
    return (point.y < center.y ? -1 : 1) * angle_of((Vec){offset.x, fabs(offset.y)}) / (2 * PI);
}

double lr_winding_turns(const WindingTree *tree, Vec center) {
    if (tree->boxes.count == 0) return 0;
    return lr_winding_crossings(tree, center) +
           (bearing(center, array_last(tree->line)) - bearing(center, tree->line->items[0]));
}
