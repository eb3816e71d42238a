#include "solve/outline.h"

#include "geometry/cast.h"

#define FINEST_STEP 0.004 // rad; an outline then stands off its arc by 2e-6 of the radius

// Finest steps on one arc, after which a stretch that is inside a solid gets no more. A buried coil would
// take 1,600 for each lap.
enum { MOST_BLOCKED = 64 };

// A pinch can leave an arc a few tolerances from a corner, which an outline must not take in. It stands off
// by radius * turn^2 / 8.
static bool may_squeeze_past(const Probe *probe, const Path *path, const Node *node, double turn, Vec from,
                             Vec to) {
    return node->radius * turn * turn > probe->tolerance && probe_is_open(probe, from, path->radius) &&
           probe_is_open(probe, to, path->radius);
}

void lr_arc_outline(const Probe *probe, const Path *path, const Node *node, double from, double to,
                    double step, Points *points) {
    double side = sign_of(node->reach);
    Node disc = *node; // whose skin may be of a finer tolerance
    disc.reach = side * max_of(fabs(node->reach), ROPE_SKIN * probe->tolerance);
    bool is_sharp = node->radius < fabs(disc.reach);
    double most = is_sharp ? PI / 2 : step;
    int blocked = 0;
    for (double left = fabs(to - from), turn = most; left > 0 && !probe_failed(probe);) {
        turn = left / ceil(left / turn);
        Vec direction = rotate(node[-1].direction, from_angle(to - side * left));
        Vec touch = node_contact(&disc, direction);
        Vec vertex = add_scaled(touch, direction, fabs(disc.reach) * lr_tan(turn / 2));
        Vec next = node_contact(&disc, rotate(direction, from_angle(side * turn)));
        bool is_buried = blocked >= MOST_BLOCKED && !probe_is_open(probe, touch, path->radius) &&
                         !probe_is_open(probe, next, path->radius);
        blocked += turn <= FINEST_STEP;
        if (!is_sharp && !is_buried &&
            !(lr_rope_fits(probe, touch, vertex, path->radius) &&
              lr_rope_fits(probe, vertex, next, path->radius)) &&
            (turn > FINEST_STEP || may_squeeze_past(probe, path, node, turn, touch, next))) {
            turn /= 2;
            continue;
        }
        (void)array_push(probe->memory, points, vertex);
        left -= turn;
        turn = min_of(2 * turn, most);
    }
}

void lr_path_outline(const Probe *probe, const Path *path, double from, double to, double step,
                     Points *points) {
    const Node *nodes = path->nodes.items;
    uint32_t first = from > 0 ? lr_path_locate(path, from) : 0, last = lr_path_locate(path, to);
    for (uint32_t i = first > 0 ? first : 1; i <= last; i++) {
        const Node *node = &nodes[i];
        double arc = node_arc(node), begin = i == first, end = 1;
        if (arc > 0) {
            begin = clamp((from - path_distance_to(path, node)) / arc, 0, 1);
            end = clamp((to - path_distance_to(path, node)) / arc, 0, 1);
        }
        lr_arc_outline(probe, path, node, begin * node->span, end * node->span, step, points);
    }
    (void)array_push(probe->memory, points, lr_path_place(path, to).point);
}

void lr_path_follow(Workspace *work, const Probe *probe, Path *path, const Path *guide, double from,
                    double to) {
    work->outline.count = 0;
    lr_path_outline(probe, guide, from, to, FOLLOW_STEP, &work->outline);
    lr_path_drag(probe, path, LARIAT_HAND, work->outline.items, work->outline.count);
}

void lr_path_lay_along(const Probe *probe, Path *path, Vec anchor, const Points *points) {
    if (probe_failed(probe) || !lr_path_lay(probe->memory, path, anchor, anchor)) return;
    lr_path_drag(probe, path, LARIAT_HAND, points->items, points->count);
}

void lr_path_tighten(Workspace *work, const Probe *probe, Path *path) {
    work->outline.count = 0;
    lr_path_outline(probe, path, 0, path_length(path), FOLLOW_STEP, &work->outline);
    lr_path_lay_along(probe, path, path_end(path, LARIAT_ANCHOR), &work->outline);
}
