#include "solve/fold.h"

#include <string.h>

#include "geometry/cast.h"

enum {
    MARGIN =
        6, // quiet nodes kept at each end of a fold, so that a few can be released before it must be opened
    SHORTEST_RUN = 2 * MARGIN + 4, // of quiet nodes that is worth folding
};

static void aim_leg(Node *node, double tolerance) {
    Tangent leg = tangent_between(node->center, node->reach, node[1].center, node[1].reach, node->direction);
    node->leg = leg.length;
    // Between two points that all but coincide, the direction is only rounding.
    if (leg.length > tolerance || distance(node->center, node[1].center) > tolerance / 4)
        node->direction = leg.direction;
}

static void refresh_span(Node *node) {
    if (node->reach != 0 && !is_hinge(node))
        node->span = span_near(node[-1].direction, node->direction, node->span);
}

void lr_leg_refresh(Node *node, double tolerance) {
    if (node->is_folded) return;
    aim_leg(node, tolerance);
    refresh_span(node);
    refresh_span(node + 1);
}

typedef struct {
    const Motion *motion;
    const Probe *others;
    Probe mover;
    double room;   // that a quiet leg needs beyond its wraps' discs
    bool is_alone; // no other solid is near the mover
} Surroundings;

// Whether both ends of the leg go with the mover and no other solid is near, or neither does and the mover is
// not.
static bool is_quiet(const Surroundings *around, const Node *node) {
    bool is_moving = is_carried(around->motion->shape, node);
    if (is_moving != is_carried(around->motion->shape, node + 1) || node->span * node->reach < 0)
        return false;
    if (is_moving && around->is_alone) return true;
    Region leg = {node->center, node[1].center, max_of(node->radius, node[1].radius) + around->room};
    if (!is_moving && !region_meets_box(&leg, around->motion->box)) return true;
    return lr_rope_fits(is_moving ? around->others : &around->mover, leg.from, leg.to, leg.reach);
}

static void find_folds(Workspace *work, const Probe *others, const Motion *motion, const Path *path) {
    // The boxes of a ghost's copy are those of its full size.
    double shrinkage = fabs(1 - motion->scale) * motion->reach;
    Surroundings around = {motion, others,
                           workspace_probe(work, MOVER_CACHE, others->viewer, others->tolerance),
                           path->radius + motion->travel + shrinkage + END_SLOP * others->tolerance, false};
    around.mover.only = motion->shape;
    around.is_alone = lr_path_wraps_obstacle(path, motion->shape->obstacle) &&
                      lr_probe_is_empty(others, box_grown(motion->box, path->radius + around.room));
    for (uint32_t first = 1, last = 1; last + 1 < path->nodes.count; last++) {
        if (last + 2 < path->nodes.count && is_quiet(&around, &path->nodes.items[last])) continue;
        if (last + 1 - first >= SHORTEST_RUN)
            (void)array_push(&work->memory, &work->folds, (Fold){first + MARGIN, last + 1 - MARGIN});
        first = last + 1;
    }
}

// There must be room.
static void append(Nodes *nodes, const Node *first, const Node *end) {
    memcpy(nodes->items + nodes->count, first, (size_t)(end - first) * sizeof *first);
    nodes->count += (uint32_t)(end - first);
}

bool lr_path_fold(Workspace *work, const Probe *others, const Motion *motion, const Path *path) {
    work->folds.count = 0;
    if (path_wrap_count(path) >= SHORTEST_RUN) find_folds(work, others, motion, path);
    Nodes *folded = &work->folded.nodes;
    if (probe_failed(others) || !array_reserve(&work->memory, folded, path->nodes.count)) return false;
    work->folded.radius = path->radius;
    folded->count = 0;
    const Node *nodes = path->nodes.items, *next = nodes;
    for (uint32_t i = 0; i < work->folds.count; i++) {
        append(folded, next, nodes + work->folds.items[i].first);
        array_last(folded).is_folded = true;
        next = nodes + work->folds.items[i].end;
    }
    append(folded, next, nodes + path->nodes.count);
    return true;
}

// Brings the nodes between two hinges up to `time`. Their spans change only while the mover is shrunk.
static void carry_fold(const Motion *motion, double time, bool is_rigid, double tolerance, Node *first,
                       Node *last) {
    first->is_folded = false;
    if (!is_carried(motion->shape, first)) return;
    for (Node *node = first + 1; node < last; node++)
        node->center = motion_vertex(motion, node->corner.vertex, time);
    for (Node *node = first; node < last; node++) aim_leg(node, tolerance);
    for (Node *node = first + 1; node < last && !is_rigid; node++) refresh_span(node);
    refresh_span(first);
    refresh_span(last);
}

void lr_path_unfold(Workspace *work, const Probe *others, const Motion *motion, double from, double to,
                    Path *path) {
    const Nodes *folded = &work->folded.nodes;
    if (work->folds.count == 0) {
        lr_path_copy(&work->memory, path, &work->folded);
        return;
    }
    uint32_t count = folded->count;
    for (uint32_t i = 0; i < work->folds.count; i++)
        count += work->folds.items[i].end - work->folds.items[i].first;
    if (count - 2 > LARIAT_MAX_WRAPS) work->memory.failure = LARIAT_LIMIT;
    Nodes *whole = &work->trial.nodes;
    if (work->memory.failure || !array_reserve(&work->memory, whole, count)) return;
    whole->count = 0;
    work->trial.radius = path->radius;
    const Fold *fold = work->folds.items;
    Node *hinge = NULL;
    for (const Node *node = folded->items; node <= &array_last(folded); node++) {
        append(whole, node, node + 1);
        if (hinge)
            carry_fold(motion, to, from == 0 && to == 1 && motion->scale == 1, others->tolerance, hinge,
                       &array_last(whole));
        hinge = node->is_folded ? &array_last(whole) : NULL;
        if (!hinge) continue;
        append(whole, path->nodes.items + fold->first, path->nodes.items + fold->end);
        fold++;
    }
    lr_path_copy(&work->memory, path, &work->trial);
}
