#include "solve/fold.h"

#include <string.h>

#include "geometry/cast.h"
#include "solve/bundles.h"
#include "solve/splice.h"

enum {
    MARGIN =
        6, // quiet nodes kept at each end of a fold, so that a few can be released before it must be opened
    LEAD =
        MARGIN + 2, // nodes at each end of a fold that never lag, since the next piece may open it that far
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

// Brings the nodes between two that are up to date to `time`. Their spans change only while the mover is
// shrunk.
static void carry(const Motion *motion, double time, double tolerance, Node *first, Node *last) {
    for (Node *node = first; node < last; node++) {
        if (node + 1 < last) node[1].center = motion_vertex(motion, node[1].corner.vertex, time);
        aim_leg(node, tolerance);
    }
}

void lr_path_catch_up(const Probe *others, const Motion *motion, Path *path) {
    if (!path_lags(path)) return;
    Node *nodes = path->nodes.items;
    carry(motion, 0, others->tolerance, nodes + path->aids->lagging.first - 1,
          nodes + path->aids->lagging.end);
    path->aids->lagging.end = 0;
}

typedef struct {
    const Motion *motion;
    const Probe *others;
    Probe mover;
    double room;  // that a quiet leg needs beyond its wraps' discs
    Region reach; // of the legs that the mover carries
    bool has_looked, is_alone;
} Surroundings;

// Whether no other solid is near the mover.
static bool is_alone(Surroundings *around) {
    if (!around->has_looked) around->is_alone = lr_probe_is_empty(around->others, around->reach);
    around->has_looked = true;
    return around->is_alone;
}

// Whether both ends of the leg go with the mover and no other solid is near, or neither does and the mover is
// not.
static bool is_quiet(Surroundings *around, const Node *node) {
    bool is_moving = is_carried(around->motion->shape, node);
    if (is_moving != is_carried(around->motion->shape, node + 1) || node->span * node->reach < 0)
        return false;
    if (is_moving && is_alone(around)) return true;
    Region leg = {node->center, node[1].center, max_of(node->radius, node[1].radius) + around->room};
    if (!is_moving && !region_meets_box(&leg, around->motion->box)) return true;
    return lr_rope_fits(is_moving ? around->others : &around->mover, leg.from, leg.to, leg.reach);
}

static void find_folds(Workspace *work, const Probe *others, const Motion *motion, Path *path) {
    // The boxes of a ghost's copy are those of its full size.
    double shrinkage = fabs(1 - motion->scale) * motion->reach;
    double room = path->radius + motion->travel + shrinkage + END_SLOP * others->tolerance;
    Surroundings around = {motion, others,
                           workspace_probe(work, MOVER_CACHE, others->viewer, others->tolerance), room,
                           .reach = region_of_shape(motion->box, motion->shape->pose.position, motion->reach,
                                                    path->radius + room)};
    around.mover.only = motion->shape;
    if (path_lags(path) && !is_alone(&around)) lr_path_catch_up(others, motion, path);
    Fold lagging = path_lags(path) ? path->aids->lagging : (Fold){0};
    Box near = box_grown(motion->box, room);
    for (uint32_t first = 1, last = 1; last + 1 < path->nodes.count; last++) {
        last = last == lagging.first ? lagging.end : path_skip_to(path, last, near);
        if (around.is_alone)
            last = path_coil_end(path, last, motion->shape,
                                 lagging.first > last ? lagging.first - 1 : path->nodes.count - 2);
        if (last + 2 < path->nodes.count && is_quiet(&around, &path->nodes.items[last])) continue;
        Fold fold = {first + MARGIN, last + 1 - MARGIN};
        bool is_lag_shown = fold.first > lagging.first || last + 1 < lagging.end + MARGIN;
        if (first <= lagging.first && last >= lagging.end && is_lag_shown)
            lr_path_catch_up(others, motion, path);
        if (last + 1 - first >= SHORTEST_RUN) (void)array_push(&work->memory, &work->folds, fold);
        first = last + 1;
    }
}

// There must be room.
static void append(Nodes *nodes, const Node *first, const Node *end) {
    memcpy(nodes->items + nodes->count, first, (size_t)(end - first) * sizeof *first);
    nodes->count += (uint32_t)(end - first);
}

bool lr_path_fold(Workspace *work, const Probe *others, const Motion *motion, Path *path) {
    work->folds.count = 0;
    if (path_wrap_count(path) >= SHORTEST_RUN) find_folds(work, others, motion, path);
    Nodes *folded = &work->folded.nodes;
    uint32_t count = path->nodes.count;
    FOR_EACH_IN(const Fold, fold, work->folds) count -= fold->end - fold->first;
    if (probe_failed(others) || !array_reserve(&work->memory, folded, count)) return false;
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

// Lists some of the folded nodes in work->trial, with those that they hide.
static bool spread(Workspace *work, const Path *path, const Node *first, const Node *end, const Fold *fold) {
    Nodes *whole = &work->trial.nodes;
    whole->count = 0;
    for (const Node *node = first; node < end; node++) {
        uint32_t hidden = node->is_folded && node + 1 < end ? fold->end - fold->first : 0;
        if (!array_reserve(&work->memory, whole, whole->count + 1 + hidden)) return false;
        append(whole, node, node + 1);
        if (hidden == 0) continue;
        append(whole, path->nodes.items + fold->first, path->nodes.items + fold->end);
        fold++;
    }
    return true;
}

// Puts the folded nodes in the place of all but the longest fold, which is not even copied. The hinges stay
// marked.
static bool put_back(Workspace *work, Path *path) {
    const Nodes *folded = &work->folded.nodes, *whole = &work->trial.nodes;
    const Fold *folds = work->folds.items, *kept = folds, *fold = folds;
    const Node *hinge = NULL;
    for (const Node *node = folded->items; node < &array_last(folded); node++) {
        if (!node->is_folded) continue;
        if (!hinge || fold->end - fold->first > kept->end - kept->first) hinge = node, kept = fold;
        fold++;
    }
    return hinge && spread(work, path, hinge + 1, folded->items + folded->count, kept + 1) &&
           lr_path_replace_tail(&work->memory, path, kept->end, whole->items, whole->count) &&
           spread(work, path, folded->items, hinge + 1, folds) &&
           lr_path_replace_head(&work->memory, path, kept->first, whole->items, whole->count);
}

// Brings the nodes after a hinge up to the end of a whole piece, but for their middle.
static void let_lag(const Motion *motion, double tolerance, Path *path, uint32_t hinge, uint32_t hidden) {
    path->aids->lagging = (Fold){hinge + 1 + LEAD, hinge + 1 + hidden - LEAD};
    Node *before = path->nodes.items + path->aids->lagging.first - 1,
         *after = path->nodes.items + path->aids->lagging.end;
    before->center = motion_vertex(motion, before->corner.vertex, 1);
    after->center = motion_vertex(motion, after->corner.vertex, 1);
    carry(motion, 1, tolerance, before - LEAD, before);
    carry(motion, 1, tolerance, after, after + LEAD);
}

void lr_path_unfold(Workspace *work, const Probe *others, const Motion *motion, double from, double to,
                    Path *path) {
    if (work->folds.count == 0) {
        if (lr_path_copy(&work->memory, path, &work->folded)) lr_path_measure(path);
        return;
    }
    if (!put_back(work, path)) return;
    path->aids->lagging.end = 0;
    bool is_rigid = from == 0 && to == 1 && motion->scale == 1, has_shrunk = false;
    const Fold *fold = work->folds.items;
    for (uint32_t i = 0; fold <= &array_last(&work->folds); i++) {
        Node *hinge = &path->nodes.items[i];
        if (!hinge->is_folded) continue;
        hinge->is_folded = false;
        uint32_t hidden = fold->end - fold->first;
        if (is_carried(motion->shape, hinge)) {
            path_touch(path, i);
            Node *last = hinge + hidden + 1;
            if (is_rigid && motion->has_sequel && hidden > 4 * LEAD && !path_lags(path)) {
                let_lag(motion, others->tolerance, path, i, hidden);
            } else {
                carry(motion, to, others->tolerance, hinge, last);
            }
            for (Node *node = hinge + 1; node < last && !is_rigid; node++) refresh_span(node);
            refresh_span(hinge);
            refresh_span(last);
            has_shrunk |= !is_rigid;
        }
        i += hidden;
        fold++;
    }
    if (has_shrunk) lr_path_measure(path);
}
