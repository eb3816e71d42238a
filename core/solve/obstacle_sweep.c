// A moving obstacle can catch or release any leg. Time advances in steps over which nothing of the kind can
// have happened; a step in doubt is halved until nothing in it moves further than the tolerance. Every corner
// is then still on the side that it came from, so the path can be mended by looking at it.
#include "solve/obstacle_sweep.h"

#include <float.h>
#include <string.h>

#include "geometry/cast.h"
#include "solve/clearance.h"
#include "solve/fold.h"

// In one step a leg turns by at most 0.1 rad, so a corner's way, as seen from it, bows by under a tenth of
// its length.
#define MAX_LEG_TURN_COSINE 0.995
#define MAX_BOW 0.1

#define LONG_STEP 1e-7 // of a piece; a calm step this long shows that the path is not stuck

enum {
    MAX_STALLS = 4096,    // short steps in a row, after which the path counts as pinched
    REFOLD_AFTER = 32,    // new wraps, most of which will be quiet
    CHANGES_FOR_EACH = 4, // node and corner, in one mending: more than any path that can be mended needs
    FEW_CORNERS = 48,     // of the mover, which cost less to look through than to search
    // Tolerances by which the mover stops short of a pinch. The path then has room on both sides, however
    // thin it is, unless the solids meet at a slant of under 1 in 50.
    PINCH_GAP = 1024,
};

typedef struct {
    Workspace *work;
    const Probe *probe;
    const Motion *motion;
    const Track **tracks;
    double then, now;     // the times of the path and of the trial
    bool needs_unfolding; // a release has come to a hinge, or the path has grown long
} Sweep;

// A corner at both times.
typedef struct {
    const Edge *edge;
    Vec then, now;
} Corner;

// The corners that can matter to one leg or arc: the mover's, and if that leg or arc moves, the still ones
// near it.
typedef struct {
    const Sweep *sweep;
    const Edges *moving, *still;
    uint32_t next;
} Corners;

// Each of the mover's corners in the region, as an edge from its first place to its last.
static void gather_corners(const Sweep *sweep, Region region, Edges *corners) {
    corners->count = 0;
    lr_shape_gather(sweep->probe->memory, sweep->motion->shape, &region, corners);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < corners->count; i++) {
        Edge edge = corners->items[i];
        edge.to = motion_vertex(sweep->motion, edge.id.vertex, 1);
        if (edge.has_corner) corners->items[kept++] = edge;
    }
    corners->count = kept;
}

// At least those that can have come into the region during this step.
static const Edges *moving_corners(const Sweep *sweep, Region region) {
    const Motion *motion = sweep->motion;
    Workspace *work = sweep->work;
    if (work->corners.count <= FEW_CORNERS || motion->scale != 1) return &work->corners;
    double reach =
        region.reach + motion->travel * (sweep->now - sweep->then) + END_SKIN * sweep->probe->tolerance;
    gather_corners(sweep,
                   (Region){lr_motion_undo(motion, region.from, sweep->now),
                            lr_motion_undo(motion, region.to, sweep->now), (1 + MAX_BOW) * reach},
                   &work->leg_corners);
    return &work->leg_corners;
}

static Corners corners_near(const Sweep *sweep, Region region, bool with_moving, bool with_still) {
    static const Edges none = {0};
    return (Corners){sweep, with_moving ? moving_corners(sweep, region) : &none,
                     with_still ? probe_edges(sweep->probe, region, 0) : &none, 0};
}

static bool next_corner(Corners *corners, Corner *corner) {
    const Sweep *sweep = corners->sweep;
    const Edges *moving = corners->moving;
    if (corners->next < moving->count) {
        const Edge *edge = &moving->items[corners->next++];
        Vec now = sweep->now == 1 ? edge->to : lerp(edge->from, edge->to, sweep->now);
        *corner =
            (Corner){edge, sweep->then == sweep->now ? now : lerp(edge->from, edge->to, sweep->then), now};
        return true;
    }
    while (corners->next - moving->count < corners->still->count) {
        const Edge *edge = &corners->still->items[corners->next++ - moving->count];
        *corner = (Corner){edge, edge->from, edge->from};
        if (edge->has_corner) return true;
    }
    return false;
}

// Keeps the mover's corners that come near the path.
static void collect_corners(const Sweep *sweep, const Path *path) {
    const Motion *motion = sweep->motion;
    Box box = lr_path_box(path);
    for (int end = 0; end < 2; end++) {
        for (uint32_t i = 0; i < sweep->tracks[end]->count; i++)
            box = box_with(box, sweep->tracks[end]->items[i].point);
    }
    // A corner that catches the path drags it along, into the way of others.
    box = box_grown(box, 2 * motion->travel + motion->shape->radius + path->radius +
                             END_SKIN * sweep->probe->tolerance);
    gather_corners(sweep, region_of_box(box), &sweep->work->corners);
}

static bool has_moved(const Node *then, const Node *now) {
    return !same_point(then->center, now->center);
}

static double overlap_of(const Node *a, const Node *b) {
    return fabs(a->reach - b->reach) - distance(a->center, b->center);
}

static void pose(const Sweep *sweep, const Path *path, Path *trial) {
    const Node *old = path->nodes.items;
    Node *nodes = trial->nodes.items;
    uint32_t last = trial->nodes.count - 1;
    nodes[0].center = lr_track_at(sweep->tracks[LARIAT_ANCHOR], sweep->now);
    nodes[last].center = lr_track_at(sweep->tracks[LARIAT_HAND], sweep->now);
    for (uint32_t i = 1; i < last; i++) {
        if (!is_carried(sweep->motion->shape, &nodes[i])) continue;
        nodes[i].center = motion_vertex(sweep->motion, nodes[i].corner.vertex, sweep->now);
    }
    for (uint32_t i = 0; i < last; i++) {
        if (has_moved(&old[i], &nodes[i]) || has_moved(&old[i + 1], &nodes[i + 1]))
            lr_leg_refresh(&nodes[i], sweep->probe->tolerance);
    }
}

// A point as `x` along the leg that leaves the node and `y` across it.
static Vec seen_from_leg(const Node *node, Vec point) {
    Vec offset = sub(point, node->center);
    return (Vec){dot(node->direction, offset), cross(node->direction, offset) + node->reach};
}

// Tiles share corners, and a wrap on one of them stands for all.
static bool is_own_corner(const Sweep *sweep, const Node *then, const Node *now, const Corner *corner) {
    double tolerance = sweep->probe->tolerance;
    return now->reach != 0 && max_norm(sub(now->center, corner->now)) <= tolerance &&
           max_norm(sub(then->center, corner->then)) <= tolerance;
}

// Where solids have closed on the path their discs overlap, and there is no tangent on which to catch
// another.
static bool is_buried_in(const Sweep *sweep, const Node *node, const Node *wrap) {
    return node->reach != 0 && overlap_of(node, wrap) > sweep->probe->tolerance / 2;
}

// Whether a corner that is this far past an end of a leg at both times is also past it in between.
static bool stays_beyond(double before, double after, double doubt) {
    return min_of(before, after) > doubt + MAX_BOW * fabs(after - before);
}

// The side of a leg that a corner is on. One that lies close over an arc is outside the path, though it is
// beyond the leg's line, and stays outside when the arc unwinds past it.
static double side_of_leg(const Node *node, Vec corner, Vec seen) {
    const Node *beside = seen.x < 0 ? node : seen.x > node->leg ? node + 1 : NULL;
    bool is_over_arc =
        beside && fabs(seen.y) < beside->radius && distance(corner, beside->center) > beside->radius;
    return is_over_arc ? -sign_of(beside->reach) : sign_of(seen.y);
}

// The corner that may have sunk deepest into a leg, as the wrap that it would have made then. The leg is
// given at both times.
static bool find_intruder(const Sweep *sweep, const Path *path, const Node *then, const Node *now,
                          bool check_still, Node *wrap) {
    Region region = {node_contact(now, now->direction), node_contact(now + 1, now->direction), 0};
    region.reach = path->radius + max_of(distance(region.from, node_contact(then, then->direction)),
                                         distance(region.to, node_contact(then + 1, then->direction)));
    region.reach += MAX_BOW * (region.reach - path->radius);
    double tolerance = sweep->probe->tolerance, deepest = tolerance;
    bool move_as_one =
        is_carried(sweep->motion->shape, now) && is_carried(sweep->motion->shape, now + 1) && then != now;
    Corners corners = corners_near(sweep, region, !move_as_one, check_still);
    for (Corner corner; next_corner(&corners, &corner);) {
        Vec before = seen_from_leg(then, corner.then), after = seen_from_leg(now, corner.now);
        double side = then == now ? sign_of(before.y) : side_of_leg(then, corner.then, before),
               depth = corner_reach(sweep->probe, path, corner.edge) - side * after.y;
        if (depth <= deepest || is_own_corner(sweep, then, now, &corner) ||
            is_own_corner(sweep, then + 1, now + 1, &corner))
            continue;
        // A leg of no length cannot be crossed in a brief visit.
        double doubt = tolerance / 4 + (then->leg + now->leg > 0 ? MAX_BOW * fabs(after.y - before.y) : 0);
        if (stays_beyond(-before.x, -after.x, doubt) ||
            stays_beyond(before.x - then->leg, after.x - now->leg, doubt))
            continue;
        Node found = node_at_corner(sweep->probe, path, corner.edge, side);
        found.center = corner.then;
        if (is_buried_in(sweep, then, &found) || is_buried_in(sweep, then + 1, &found)) continue;
        deepest = depth;
        *wrap = found;
    }
    return deepest > tolerance;
}

// A smaller corner that has just come out from within a wrap's disc. When the two times are one, it must also
// lie under the arc, `angle` from its start.
static bool find_eruption(const Sweep *sweep, const Path *path, const Node *then, const Node *now,
                          bool check_still, Node *wrap, double *angle) {
    if (now->radius <= path->radius) return false;
    double tolerance = sweep->probe->tolerance, side = sign_of(now->reach);
    Region region = region_round(now->center, now->radius + distance(then->center, now->center));
    Corners corners = corners_near(sweep, region, true, check_still);
    for (Corner corner; next_corner(&corners, &corner);) {
        double depth = now->radius - corner_reach(sweep->probe, path, corner.edge);
        Vec outward = sub(corner.now, now->center);
        if (depth <= tolerance || norm(outward) <= depth + tolerance) continue;
        if (then != now) {
            if (distance(corner.then, then->center) <= depth + tolerance) return true;
            continue;
        }
        *angle = span_near(now[-1].direction, mul(perp(outward), side), side * PI);
        double margin = sqrt(2 * END_SKIN * tolerance / depth); // the part of the arc that it lifts
        if (norm(outward) > depth + ROPE_SKIN * tolerance) continue;
        if (fabs(*angle) < margin) *angle += side * 2 * PI;
        if (fabs(*angle) > fabs(now->span) - margin) continue;
        *wrap = node_at_corner(sweep->probe, path, corner.edge, side);
        wrap->center = corner.now;
        wrap->direction = mul(perp(unit_or(outward, outward)), side);
        return true;
    }
    return false;
}

// Where the rope arrives at a wrap (-1) or leaves it (+1).
static Vec contact_on(const Node *wrap, int side) {
    return node_contact(wrap, wrap[side < 0 ? -1 : 0].direction);
}

// Whether a point of the path can go from one place to the next. It may have gone round a corner that it lies
// on, where the chord cuts in by a little of the radius.
static bool can_pass(const Probe *probe, const Path *path, Vec from, Vec to) {
    return lr_rope_fits(probe, from, to, path->radius) ||
           (lr_rope_fits(probe, from, to, MAX_LEG_TURN_COSINE * path->radius) &&
            lr_rope_fits(probe, to, to, path->radius));
}

// Whether the mover may have come down on a wrap of another solid.
static bool is_pressing(const Sweep *sweep, const Path *path, const Node *then, const Node *now) {
    const Motion *motion = sweep->motion;
    double reach = now->radius + path->radius + END_SKIN * sweep->probe->tolerance;
    if (!boxes_overlap(motion->box, box_grown((Box){now->center, now->center}, reach))) return false;
    Ghost ghost = lr_motion_ghost(motion, sweep->now);
    Ghosts posed = {&ghost, 1, 1};
    Probe mover = workspace_probe(sweep->work, MOVER_CACHE, sweep->probe->viewer, sweep->probe->tolerance);
    mover.only = motion->shape;
    mover.ghosts = &posed;
    for (int side = -1; side <= 1; side += 2) {
        Vec held = lr_motion_undo(motion, contact_on(then, side), sweep->then);
        if (!can_pass(&mover, path, lr_motion_carry(motion, held, sweep->now), contact_on(now, side)))
            return true;
    }
    return lr_is_arc_covered(&mover, path, now);
}

// Whether the mover may have pressed the path into another solid.
static bool is_pinching(const Sweep *sweep, const Path *path, const Node *then, const Node *now) {
    if (!is_carried(sweep->motion->shape, now)) return is_pressing(sweep, path, then, now);
    for (int side = -1; side <= 1; side += 2) {
        if (now[side].reach * now->reach < 0 && overlap_of(now, now + side) > sweep->probe->tolerance)
            return true;
        if (!can_pass(sweep->probe, path, contact_on(then, side), contact_on(now, side))) return true;
    }
    return lr_is_arc_covered(sweep->probe, path, now);
}

static bool is_pinched(const Sweep *sweep, const Path *path, const Path *trial) {
    for (uint32_t i = 1; i + 1 < trial->nodes.count; i++) {
        const Node *now = &trial->nodes.items[i];
        if (!is_hinge(now) && is_pinching(sweep, path, &path->nodes.items[i], now)) return true;
    }
    return false;
}

static bool is_calm(const Sweep *sweep, const Path *path, const Path *trial) {
    const Node *then = path->nodes.items, *now = trial->nodes.items;
    Node wrap;
    double angle;
    for (; now < &array_last(&trial->nodes); then++, now++) {
        if (is_hinge(now)) continue;
        bool moved = has_moved(then, now);
        if (now->span * now->reach < 0 || dot(then->direction, now->direction) < MAX_LEG_TURN_COSINE ||
            find_intruder(sweep, path, then, now, moved || has_moved(then + 1, now + 1), &wrap) ||
            find_eruption(sweep, path, then, now, moved, &wrap, &angle)) {
            return false;
        }
    }
    return !is_pinched(sweep, path, trial);
}

static bool insert(const Sweep *sweep, Path *path, uint32_t index, Node node) {
    Memory *memory = sweep->probe->memory;
    if (path_wrap_count(path) >= LARIAT_MAX_WRAPS) memory->failure = LARIAT_LIMIT;
    if (memory->failure || !array_reserve(memory, &path->nodes, path->nodes.count + 1u)) return false;
    Node *at = &path->nodes.items[index];
    memmove(at + 1, at, (path->nodes.count++ - index) * sizeof *at);
    *at = node;
    return true;
}

// Two wraps of one corner that this leaves side by side become one.
static void release(const Sweep *sweep, Path *path, uint32_t index) {
    Node *at = &path->nodes.items[index];
    bool merges = at[-1].reach * at[1].reach > 0 &&
                  distance(at[-1].center, at[1].center) <= sweep->probe->tolerance / 4;
    if (merges) {
        at[-1].span += at->span + at[1].span;
        at[-1].direction = at[1].direction;
    }
    path->nodes.count -= 1 + merges;
    memmove(at, at + 1 + merges, (path->nodes.count - index) * sizeof *at);
    lr_leg_refresh(at - 1, sweep->probe->tolerance);
}

static bool is_moving(const Sweep *sweep, const Node *node) {
    return node->reach == 0 || is_carried(sweep->motion->shape, node);
}

// Makes one change at this node or its leg, if one is due.
static bool mend_at(Sweep *sweep, Path *path, uint32_t index, bool may_catch) {
    Node *node = &path->nodes.items[index], wrap;
    double angle = 0;
    if (is_hinge(node)) return false;
    if (node->span * node->reach < 0) {
        bool is_at_fold = is_hinge(node - 1) || is_hinge(node + 1);
        sweep->needs_unfolding |= is_at_fold;
        if (!is_at_fold) release(sweep, path, index);
        return !is_at_fold;
    }
    if (!may_catch) return false;
    if (find_intruder(sweep, path, node, node, is_moving(sweep, node) || is_moving(sweep, node + 1), &wrap)) {
        wrap.direction = node->direction;
        if (!insert(sweep, path, index + 1, wrap)) return false;
    } else if (find_eruption(sweep, path, node, node, is_moving(sweep, node), &wrap, &angle)) {
        Node rest = *node;
        rest.span -= angle;
        node->span = angle;
        node->direction = wrap.direction;
        if (!insert(sweep, path, index + 1, rest) || !insert(sweep, path, index + 1, wrap)) return false;
    } else {
        return false;
    }
    lr_leg_refresh(&path->nodes.items[index], sweep->probe->tolerance);
    lr_leg_refresh(&path->nodes.items[index + 1], sweep->probe->tolerance);
    return true;
}

// Solids that overlap can ask for a catch that is released at once, for ever, so catches are rationed.
static void mend(Sweep *sweep, Path *path) {
    int64_t changes =
        CHANGES_FOR_EACH * ((int64_t)path->nodes.count + sweep->work->corners.count + CHANGES_FOR_EACH);
    for (uint32_t i = 0; i + 1 < path->nodes.count && !probe_failed(sweep->probe);) {
        if (!mend_at(sweep, path, i, changes > 0)) {
            i++;
            continue;
        }
        changes--;
        if (i > 0) i--;
    }
}

// The first key of either track after `time`, and how fast anything moves until then.
static double next_key(const Sweep *sweep, double time, double *speed) {
    double until = 1;
    *speed = sweep->motion->travel;
    for (int end = 0; end < 2; end++) {
        const Key *key = sweep->tracks[end]->items;
        while (key[1].time <= time) key++;
        until = min_of(until, key[1].time);
        *speed = max_of(*speed, distance(key->point, key[1].point) / (key[1].time - key->time));
    }
    return until;
}

void lr_path_rejoin(const Probe *others, const Shape *shape, Path *path) {
    path_touch(path, 0);
    for (Node *node = path->nodes.items + 1; node < &array_last(&path->nodes); node++) {
        if (node->corner.obstacle != shape->obstacle) continue;
        node->is_stranded = false;
        node->center = shape_corner(shape, node->corner.vertex);
        lr_leg_refresh(node - 1, others->tolerance);
        lr_leg_refresh(node, others->tolerance);
    }
}

void lr_path_let_through(const Probe *others, const Motion *motion, const Track *tracks[2], double from,
                         Path *path) {
    path_touch(path, 0);
    for (Node *node = path->nodes.items + 1; node < &array_last(&path->nodes); node++) {
        node->is_stranded |= node->corner.obstacle == motion->shape->obstacle;
    }
    lr_path_measure(path);
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        for (const Key *key = tracks[end]->items; key <= &array_last(tracks[end]); key++) {
            if (key->time > from && !same_point(key->point, path_end(path, end)))
                lr_path_drag(others, path, end, &key->point, 1);
        }
    }
}

// Sweeps until `end`, or until the path needs unfolding. False if it is pinched on the way.
static bool advance(Sweep *sweep, Path *path, double end) {
    const Probe *others = sweep->probe;
    Path *trial = &sweep->work->trial;
    double step = 1, last_event = sweep->then;
    uint32_t most_nodes = path->nodes.count + REFOLD_AFTER;
    sweep->needs_unfolding = false;
    for (int stalls = 0;
         sweep->then < end && !sweep->needs_unfolding && lr_path_copy(others->memory, trial, path);) {
        double speed, until = min_of(next_key(sweep, sweep->then, &speed), end);
        double shortest = max_of(others->tolerance / 4 / speed, DBL_EPSILON);
        sweep->now = min_of(sweep->then + max_of(step, shortest), until);
        step = sweep->now - sweep->then;
        pose(sweep, path, trial);
        bool calm = is_calm(sweep, path, trial);
        if (!calm && step > 2 * shortest) {
            step /= 2;
            continue;
        }
        // A path that never calms down is pinched in some way that has no other sign.
        stalls = calm && step > LONG_STEP ? 0 : stalls + 1;
        if (stalls > MAX_STALLS || (!calm && is_pinched(sweep, path, trial))) return false;
        sweep->then = sweep->now;
        if (!calm) mend(sweep, trial);
        if (probe_failed(others) || !lr_path_copy(others->memory, path, trial)) break;
        sweep->needs_unfolding |= path->nodes.count > most_nodes;
        // The next event is likely about as far off as this one was.
        step = sweep->now == until ? 1 : 2 * (calm ? step : sweep->now - last_event);
        if (!calm) last_event = sweep->now;
    }
    return true;
}

bool lr_path_sweep_obstacle(Workspace *work, const Probe *others, const Motion *motion,
                            const Track *tracks[2], Path *path, double *time) {
    Sweep sweep = {.work = work, .probe = others, .motion = motion, .tracks = tracks};
    if (probe_failed(others)) return true;
    bool is_clear = true;
    for (double end = 1; sweep.then < end && lr_path_fold(work, others, motion, path);) {
        double start = sweep.then;
        collect_corners(&sweep, &work->folded);
        if (advance(&sweep, &work->folded, end)) {
            lr_path_unfold(work, others, motion, start, sweep.then, path);
            continue;
        }
        double speed;
        next_key(&sweep, sweep.then, &speed);
        end = sweep.then - max_of(PINCH_GAP * others->tolerance / speed, DBL_EPSILON);
        sweep.then = start;
        is_clear = false;
    }
    if (!is_clear && !probe_failed(others)) lr_path_catch_up(others, motion, path);
    *time = sweep.then;
    return is_clear || probe_failed(others);
}
